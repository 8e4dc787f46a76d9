//! A tournament's rules: who enters, who meets whom, and who leads. Nothing here does I/O or reads
//! a clock, and `runtime/tournaments` drives it.
//!
//! [`Tournament::advance`] is where one step leads to the next. Each format has a file that pairs a
//! round from the rounds before it.

mod audit;
mod entries;
mod knockout;
mod pairing;
mod progress;
mod results;
mod round_robin;
mod setup;
mod show;
mod standings;
mod starts;
mod state;
mod swiss;
#[cfg(test)]
mod tests;

pub use pairing::{Pairing, PairingResult};
pub use progress::Absences;
pub use results::{GameResult, result_of};
pub use setup::{check_settings, read_players};
pub use state::{Entrant, Tournament, tournament_not_found};
