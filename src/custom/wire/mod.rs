//! A custom game in the API's messages, as the registry and a match need it.

mod board;
mod kind;

#[cfg(test)]
pub use board::set_up_with;
pub use board::write_move;
pub use kind::{kind, listing, offer, stand_in};
