//! Bots and reviews for any custom game that lists its moves.

pub mod bots;
mod graph;
pub mod judge;
mod playout;
mod root;
mod simulation;
mod threats;
mod tree;
pub mod trials;
