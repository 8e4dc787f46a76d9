//! The registry of games, and one folder a game.

mod battleship;
mod blue_lagoon;
mod cell;
mod commitment;
mod names;
mod svg;
