//! Blue Lagoon: two to four seats explore a map of islands, and then settle it.

mod bots;
mod deal;
mod history;
mod map;
mod notation;
mod position;
mod render;
mod rules;
mod scoring;
mod settings;
mod wire;

/// The game, as the registry knows it.
pub struct BlueLagoon;
