//! Tournaments, with their entrants, pairings and announcements.
//!
//! A tournament is changed by decisions, each guarded by its revision, and by the commits that start
//! and end its games. Every such write takes the tournament's own row first, which puts them in order.

mod games;
mod reads;
mod rows;
mod writes;

pub(super) use rows::{ENTRANTS, HEAD, PAIRINGS};
pub use rows::{StoredTournament, TournamentHead};
