//! Nim: two seats take one to three stones in turn, and whoever takes the last one wins.

mod bots;
mod render;
mod rules;
mod wire;

pub struct Nim;
