//! Whose secrets someone may see.

use super::{Seat, Seats};

/// Whose secrets a view may show. There is no default, so that each caller must choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Viewer {
    /// Knows what these seats know.
    Seated(Seats),
    /// Had these seats, and looks back on a finished game, in which no seat has secrets any more.
    Hindsight(Seats),
}

impl Viewer {
    pub const SPECTATOR: Self = Self::Seated(Seats::NONE);
    pub const HINDSIGHT: Self = Self::Hindsight(Seats::NONE);

    pub fn seat(seat: Seat) -> Self {
        Self::Seated(seat.into())
    }

    /// Whether this viewer may see what `seat` keeps secret.
    pub fn sees(self, seat: Seat) -> bool {
        match self {
            Self::Seated(seats) => seats.contains(seat),
            Self::Hindsight(_) => true,
        }
    }
}
