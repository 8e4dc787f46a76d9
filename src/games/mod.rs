//! The registry of games, and one folder a game.

pub mod arena;
mod battleship;
mod blue_lagoon;
mod cell;
mod commitment;
mod names;
mod svg;
