//! What other tables know a game or a tournament by. A newer one has a higher key.

use super::database::sql::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameKey(pub i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TournamentKey(pub i64);

/// A game or a tournament, for the tables that hold both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SubjectKey {
    Game(GameKey),
    Tournament(TournamentKey),
}

impl SubjectKey {
    /// A tournament is stored as its key with a minus sign.
    pub(super) fn stored(self) -> i64 {
        match self {
            Self::Game(GameKey(key)) => key,
            Self::Tournament(TournamentKey(key)) => key.wrapping_neg(),
        }
    }

    pub(super) fn from_stored(value: i64) -> Self {
        match value {
            0.. => Self::Game(GameKey(value)),
            _ => Self::Tournament(TournamentKey(value.wrapping_neg())),
        }
    }
}

impl From<GameKey> for Value {
    fn from(GameKey(key): GameKey) -> Self {
        key.into()
    }
}

impl From<TournamentKey> for Value {
    fn from(TournamentKey(key): TournamentKey) -> Self {
        key.into()
    }
}
