//! The built-in games, a folder each, and what works on any of them.

pub mod arena;
mod battleship;
mod blue_lagoon;
pub mod narration;
pub mod picture;
pub mod presets;
pub mod review_trials;
#[cfg(any(test, fuzzing))]
pub mod samples;
mod shared;

pub use shared::{names, svg, typed};

use self::arena::{Trial, Trials};
use crate::{
    matches::{Kind, Registry},
    rules::Entropy,
};

/// Defines `registry` and `trials` from one list of games. The `mod` lines stay outside,
/// where rustfmt can follow them.
macro_rules! registry {
    ($($game:path,)+) => {
        /// The games that come with tidelog.
        pub fn registry(entropy: Entropy) -> Registry {
            Registry::new([$(Kind::of($game)),+], entropy)
        }

        /// What `tidelog arena` can measure.
        pub fn trials() -> Vec<Trial> {
            [$(<$game>::trials()),+].into_iter().flatten().collect()
        }
    };
}

registry! {
    battleship::Battleship,
    blue_lagoon::BlueLagoon,
}
