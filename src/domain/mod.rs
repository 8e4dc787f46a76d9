//! What all games share: seats, chance, viewers, and the traits that a game implements.

mod chance;
mod rules;
mod seat;
mod viewer;
mod wire;

pub use chance::Chance;
pub use rules::{IllegalMove, Merit, Rules};
pub use seat::{Seat, Seats};
pub use viewer::Viewer;
pub use wire::{InvalidField, Wire};
