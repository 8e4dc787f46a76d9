//! Who sits in a seat.

use crate::{
    api::{self as pb, seat},
    matches::PlayerId,
    rules::MalformedEvent,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Occupant {
    Open,
    Invited(PlayerId),
    Player(PlayerId),
    Bot(pb::BotLevel),
}

impl Occupant {
    pub fn read(seat: &pb::Seat) -> Result<Self, MalformedEvent> {
        Ok(match &seat.occupant {
            None => Self::Open,
            Some(seat::Occupant::InvitedPlayerId(id)) => Self::Invited(PlayerId::logged(id)),
            Some(seat::Occupant::PlayerId(id)) => Self::Player(PlayerId::logged(id)),
            Some(seat::Occupant::Bot(level)) => {
                Self::Bot(read_bot_level(*level).ok_or("a bot has an unknown level")?)
            }
        })
    }

    pub fn write(&self) -> pb::Seat {
        let occupant = match self {
            Self::Open => None,
            Self::Invited(id) => Some(seat::Occupant::InvitedPlayerId(id.to_string())),
            Self::Player(id) => Some(seat::Occupant::PlayerId(id.to_string())),
            Self::Bot(level) => Some(seat::Occupant::Bot((*level).into())),
        };
        pb::Seat { occupant, ..pb::Seat::default() }
    }

    /// The player who sits here.
    pub fn player(&self) -> Option<&PlayerId> {
        if let Self::Player(id) = self { Some(id) } else { None }
    }

    /// The player who sits here or is invited to.
    pub fn person(&self) -> Option<&PlayerId> {
        if let Self::Player(id) | Self::Invited(id) = self { Some(id) } else { None }
    }

    pub fn bot(&self) -> Option<pb::BotLevel> {
        if let Self::Bot(level) = self { Some(*level) } else { None }
    }

    pub fn is_seated(&self) -> bool {
        matches!(self, Self::Player(_) | Self::Bot(_))
    }
}

/// `None` if the level is unspecified or unknown.
pub fn read_bot_level(level: i32) -> Option<pb::BotLevel> {
    pb::BotLevel::try_from(level).ok().filter(|&level| level != pb::BotLevel::Unspecified)
}
