//! Bots and reviews for any custom game that lists its moves.

pub mod bots;
pub mod judge;
pub mod tree;
pub mod trials;
