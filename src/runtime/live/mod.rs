//! Games in memory, and the one pipeline that changes them. Start at [`Pipeline::attempt`].

mod audience;
mod command;
mod copy;
mod game;
mod games;
mod log_ends;
mod logs;
mod notifier;
mod pipeline;
mod retries;
mod subscribers;
#[cfg(test)]
mod tests;
mod timekeeper;

pub use audience::Published;
pub use command::{Action, Command, ExtraRow};
pub use copy::{LiveCopy, read_for_stream};
pub use game::{LiveGame, Snapshot};
pub use games::{LiveGames, parse_game_id};
pub use logs::Logs;
pub use notifier::Notifier;
pub use pipeline::Pipeline;
pub use retries::Retries;
pub use subscribers::{Change, Subscriber};
pub use timekeeper::Timekeeper;
