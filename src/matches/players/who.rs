//! Who asks to see or change a match.

use super::PlayerId;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Who {
    /// A caller with no token.
    Anonymous,
    Player(PlayerId),
    Operator,
}
