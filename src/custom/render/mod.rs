//! A custom game in pictures and words.

mod names;
mod pictures;
mod secrets;
pub mod svg;

pub use pictures::Pictures;
