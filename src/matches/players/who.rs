//! Who asks to see or change a match.

use crate::matches::PlayerId;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Who {
    /// A caller with no token.
    Anonymous,
    Player(PlayerId),
    Operator,
}

impl Who {
    pub fn player(&self) -> Option<&PlayerId> {
        if let Self::Player(player) = self { Some(player) } else { None }
    }
}
