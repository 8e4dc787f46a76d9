//! What is sent without a call for each message: a game's events and a player's games. `peers.rs`
//! wakes every kind of stream for what other servers commit.

mod cursor;
mod inboxes;
mod peers;
mod replays;
mod watchers;

pub use inboxes::Inboxes;
pub use peers::Peers;
pub use replays::Replays;
pub use watchers::Watchers;
