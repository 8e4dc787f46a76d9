//! A game's primary key.

use super::database::sql::Value;

/// What other tables know a game by. A newer game has a higher key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameKey(pub i64);

impl From<GameKey> for Value {
    fn from(GameKey(key): GameKey) -> Self {
        key.into()
    }
}
