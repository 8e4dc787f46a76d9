//! The calls about one game that has been created: acting in it, and looking at it.

mod actions;
mod arbiter;
mod fonts;
mod png;
mod reads;

pub use actions::Actions;
pub use arbiter::Arbiter;
pub use reads::Reads;
