//! Games in Rust: the public trait, and its engine.

mod compiled;
mod game;

pub use compiled::Compiled;
pub use game::{Game, Level, Phase, Refusal};
