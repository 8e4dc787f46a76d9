//! The board of every custom game, whose states, moves and views are JSON. Each event keeps what
//! the rules changed, so a log is folded without them.

mod change;
pub mod edits;
mod effects;
mod position;
mod state;
pub mod typed;
mod wording;

pub use change::Change;
pub use effects::Effect;
pub use position::{Position, check_legal, shares_of_win};
pub use state::State;
pub use wording::some_of;
