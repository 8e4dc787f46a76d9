//! Two players who meet in a round, and what came of it.

pub use crate::api::pairing::Result as PairingResult;
use crate::matches::GameId;

/// A player's place in the field at the start, from 0 for the best rated. Latecomers follow.
pub type Seed = usize;

#[derive(Clone, Debug, PartialEq)]
pub struct Pairing {
    pub round: u32,
    /// Sits in seat 0, and starts.
    pub first: Seed,
    /// `None` in a bye.
    pub second: Option<Seed>,
    /// `None` until the game is created, and for ever if it is decided without one.
    pub game: Option<GameId>,
    /// Whether the game goes on, which it may for a moment after the pairing is decided.
    pub is_running: bool,
    pub result: PairingResult,
    pub set_by_organiser: bool,
    /// A loser never moved.
    pub is_forfeit: bool,
    /// Set where both lost a knockout's game under release 0.2.0, whose rule this was.
    pub higher_seed_goes_on: bool,
}

impl Pairing {
    pub fn new(round: u32, first: Seed, second: Option<Seed>) -> Self {
        let result = if second.is_some() { PairingResult::Unspecified } else { PairingResult::Bye };
        Self {
            round,
            first,
            second,
            game: None,
            is_running: false,
            result,
            set_by_organiser: false,
            is_forfeit: false,
            higher_seed_goes_on: false,
        }
    }

    pub fn players(&self) -> impl Iterator<Item = Seed> + use<> {
        [self.first].into_iter().chain(self.second)
    }

    /// The same for both orders of the seats.
    pub fn meeting(&self) -> (Seed, Option<Seed>) {
        match self.second {
            Some(second) if second < self.first => (second, Some(self.first)),
            second => (self.first, second),
        }
    }

    pub fn is_decided(&self) -> bool {
        self.result != PairingResult::Unspecified
    }

    pub fn awaits_its_game(&self) -> bool {
        !self.is_decided() && self.game.is_none()
    }

    /// What each seat has earned, in half points. `None` for a bye, and until it is decided.
    pub fn half_points(&self) -> Option<[(Seed, u32); 2]> {
        let (first, second) = match self.result {
            PairingResult::FirstWins => (2, 0),
            PairingResult::SecondWins => (0, 2),
            PairingResult::Draw => (1, 1),
            PairingResult::BothLose => (0, 0),
            PairingResult::Unspecified | PairingResult::Bye => return None,
        };
        Some([(self.first, first), (self.second?, second)])
    }
}
