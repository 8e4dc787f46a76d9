//! The commands for someone who writes a game.

pub mod arena;
pub mod check;
pub mod dev;
pub mod new;
mod project;
