//! What all games share: seats, chance, viewers, and the traits that a game implements.

mod bots;
mod chance;
mod depict;
mod history;
mod rules;
mod seat;
mod viewer;
mod wire;

pub use bots::Bots;
pub use chance::Chance;
pub use depict::Depict;
pub use history::History;
pub use rules::{IllegalMove, Merit, Rules};
pub use seat::{Seat, Seats};
pub use viewer::Viewer;
pub use wire::{InvalidField, Wire};
