//! One match of any game, as a fold of its log: seating, clocks, proposals, outcome, forks and
//! records. Nothing here does I/O or reads a clock.
//!
//! A [`Match`] is one match after some event. A [`Draft`] judges a command against it, and
//! writes the events that it causes.

mod bad_log;
pub mod chat;
mod clocks;
mod code;
mod draft;
pub mod fork;
mod id;
mod kinds;
pub mod ladder;
#[cfg(all(test, feature = "server"))]
mod leak_tests;
mod packed;
mod players;
pub mod record;
mod refusal;
mod review;
mod setup;
mod state;

pub use bad_log::{BadEvent, BadLog};
pub use clocks::time::{Millis, Time};
pub use code::{JoinCode, SignInCode};
pub use draft::{Draft, FallbackLevel, Step};
pub use id::{GameId, PlayerId, TournamentId};
pub use kinds::board::{Board, BotSearch, ViewContext, WrittenMove};
pub use kinds::capabilities::Capabilities;
pub use kinds::kind::{Kind, Opening};
pub use kinds::registry::{Registry, VersionedGames};
pub use packed::{PackedEvent, PackedImport, PackedRecord};
pub use players::occupant::{Occupant, read_bot_level};
pub use players::who::Who;
pub use players::{profile, rating};
pub use refusal::Refusal;
pub use review::Review;
pub use review::analysis::analyze;
pub use setup::{Setup, check_labels};
pub use state::Match;
