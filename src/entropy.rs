//! The operating system's randomness. The pure layers never reach for it: they get it with the
//! registry of games.

use crate::{
    matches::{GameId, PlayerId, TournamentId},
    rules::{Chance, Entropy, Seed},
};

pub const SYSTEM: Entropy = rand::random;

impl Chance {
    /// Numbers that nobody can foresee.
    pub fn fresh() -> Self {
        Self::new(Seed::Random(SYSTEM), "", 0)
    }
}

macro_rules! draw {
    ($($id:ident),+) => {$(
        impl $id {
            /// A new id that nobody can guess.
            pub fn draw() -> Self {
                Self::from_chance(&mut Chance::fresh())
            }
        }
    )+};
}

draw!(GameId, PlayerId, TournamentId);
