//! A custom game's picture.

mod clean;
mod css;
mod text;

pub use clean::clean;
pub use text::of_text;
