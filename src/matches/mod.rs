//! One match of any game, as a fold of its log: seating, clocks, proposals, outcome, forks and
//! records. Nothing here does I/O or reads a clock.
//!
//! A [`Match`] is one match after some event. A [`Draft`] judges a command against it, and
//! writes the events that it causes.

mod analysis;
mod bad_log;
mod board;
mod capabilities;
mod clock;
mod draft;
pub mod fork;
mod id;
mod kind;
#[cfg(test)]
mod leak_tests;
mod occupant;
pub mod profile;
pub mod rating;
pub mod record;
mod refusal;
mod registry;
mod review;
mod setup;
mod state;
mod time;
mod turns;
mod who;

pub use analysis::analyze;
pub use bad_log::{BadEvent, BadLog};
pub use board::{Board, Stage, Thinker, WrittenMove};
pub use capabilities::Capabilities;
pub use draft::{Draft, FallbackLevel, Step};
pub use id::{GameId, PlayerId, TournamentId};
pub use kind::{Kind, Opening};
pub use occupant::{Occupant, read_bot_level};
pub use refusal::Refusal;
pub use registry::{Registry, VersionedGames};
pub use review::Review;
pub use setup::{Setup, check_labels};
pub use state::Match;
pub use time::{Millis, Time};
pub use turns::Turns;
pub use who::Who;
