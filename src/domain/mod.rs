//! What all games share: seats, lifecycle, clocks, proposals, viewers, and the traits that a game
//! implements. Nothing here does I/O or reads a clock.
//!
//! A [`Table`] is a game after some event. A [`Draft`] judges a command against a table and writes
//! the events that it causes.

mod board;
mod bots;
mod chance;
mod clock;
mod depict;
mod draft;
pub mod fork;
mod history;
mod id;
mod kind;
pub mod profile;
pub mod rating;
pub mod record;
mod refusal;
mod rules;
mod seat;
mod setup;
mod table;
mod time;
mod viewer;
mod wire;

pub use board::Thinker;
pub use bots::Bots;
pub use chance::Chance;
pub use depict::Depict;
pub use draft::{Draft, Step};
pub use history::History;
pub use id::{GameId, PlayerId};
pub use kind::{Kind, KindOf, Registry};
pub use refusal::Refusal;
pub use rules::{IllegalMove, Merit, Rules};
pub use seat::{Seat, Seats};
pub use setup::{Setup, check_labels, read_bot_level};
pub use table::{Occupant, Table};
pub use time::{Millis, Time};
pub use viewer::{Viewer, Who};
pub use wire::{InvalidField, Wire};
