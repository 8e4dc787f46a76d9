//! Keeps games and tournaments going while nobody calls, from the alarms in the database.

mod absent_seekers;
mod damaged;
mod deadlines;
mod dropped_bot_turns;

pub use absent_seekers::AbsentSeekers;
pub use deadlines::Deadlines;
pub use dropped_bot_turns::DroppedBotTurns;
