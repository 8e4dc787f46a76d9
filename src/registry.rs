//! The built-in games, ready to be played.

use std::sync::LazyLock;

use crate::{entropy, games, matches::Registry};

/// The games that come with tidelog, with the operating system's randomness.
pub fn built_in() -> Registry {
    static GAMES: LazyLock<Registry> = LazyLock::new(|| games::registry(entropy::SYSTEM));
    GAMES.clone()
}
