//! The board of every custom game, whose states, moves and views are JSON. Each event keeps what
//! the rules changed, so a log is folded without them.

mod edits;
mod position;
mod state;
pub mod typed;
mod wording;

pub use position::{Change, Effect, Position, check_legal};
pub use state::State;
pub use wording::some_of;
