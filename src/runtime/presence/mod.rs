//! Who is at each game now. It lives in memory alone, so a server that dies takes its part with it.

mod attendance;
mod gossip;
mod watchers;

pub use attendance::{Attendance, Visit};
pub use gossip::Gossip;
pub use watchers::PresenceWatchers;
