//! Keeps games and tournaments going while nobody calls, from the alarms in the database.

mod damaged;
mod deadlines;
mod dropped_bot_turns;

pub use deadlines::Deadlines;
pub use dropped_bot_turns::DroppedBotTurns;
