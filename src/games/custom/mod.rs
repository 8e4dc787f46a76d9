//! Games that the operator adds. All of them share this one board, whose states, moves and views are
//! JSON. An [`Engine`] runs the author's rules, and each event keeps what they changed, so a log is
//! folded without them.
//!
//! | File | Job |
//! |---|---|
//! | `engine` | What a script and a game in Rust both provide |
//! | `guest` | Calls the rules, and holds their answers to shapes and limits |
//! | `position` | Sets up, plays a move, takes a seat out, and folds in what those changed |
//! | `board`, `kind` | All that in the API's messages, as a match needs it |
//! | `bots`, `judge`, `search` | Bots and reviews for any game that lists its moves |
//! | `check`, `trials` | `tidelog check` and `tidelog arena` |

mod board;
mod bots;
pub mod check;
mod edits;
mod engine;
mod guest;
mod json;
mod judge;
mod kind;
mod position;
mod random;
mod render;
mod search;
mod secrets;
mod state;
mod svg;
mod trials;
mod typed;
mod wording;

#[cfg(test)]
pub use board::set_up_with;
pub use bots::can_search;
pub use engine::{About, Engine, Fault, Parts, Purpose, Session, Start};
pub use json::write_object;
pub use kind::{kind, listing, stand_in};
pub use random::Random;
pub use trials::trials;
