//! What is sent without a call for each message: a game's events and a player's games. `peers.rs`
//! wakes every kind of stream for what other servers commit.

mod cursor;
mod inboxes;
mod peers;
mod replays;
mod views;
mod watchers;

pub use inboxes::Inboxes;
pub use peers::Peers;
pub use replays::Replays;
pub use views::Views;
pub use watchers::{Watched, Watchers};
