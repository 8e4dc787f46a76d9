//! Who may say and read what at a match's table.

use super::{Match, Refusal, Who};
use crate::{
    api::game::Status,
    limits::{
        MAX_CHAT_CHARS, MAX_MESSAGES_PER_OPEN_CHANNEL, MAX_MESSAGES_PER_SEATED_PLAYER,
        MAX_MESSAGES_PER_SPECTATOR,
    },
    rules::appearance::is_invisible,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Channel {
    Seats,
    Spectators,
}

/// The text to store.
pub fn read_text(text: &str) -> Result<String, Refusal> {
    let text = text.replace("\r\n", "\n");
    let problem = if text.chars().count() > MAX_CHAT_CHARS {
        format!("is longer than the limit of {MAX_CHAT_CHARS} characters")
    } else if text.chars().any(|it| it.is_control() && !matches!(it, '\n' | '\t')) {
        "must not hold control characters, other than line breaks and tabs".into()
    } else if is_invisible(&text) {
        "must hold a character that can be seen".into()
    } else {
        return Ok(text);
    };
    Err(Refusal::invalid("text", problem))
}

impl Channel {
    /// That of a message with this seat.
    pub fn of<S>(seat: Option<S>) -> Self {
        if seat.is_some() { Self::Seats } else { Self::Spectators }
    }

    /// Spectators could tell a seated player what to play.
    pub fn is_read_by(self, who: &Who, game: &Match) -> bool {
        let is_seated = matches!(who, Who::Player(player) if !game.seats_of(player).is_empty());
        *who == Who::Operator
            || match self {
                Self::Seats => is_seated,
                Self::Spectators => !is_seated || game.is_finished(),
            }
    }

    /// Takes the messages so far of the author, and of the whole channel. Once a game has started,
    /// nothing that others say counts against a seated player.
    pub fn check_has_room(self, game: &Match, own: u32, all: u32) -> Result<(), Refusal> {
        let (limit, is_open) = match self {
            Self::Seats => (MAX_MESSAGES_PER_SEATED_PLAYER, game.status() == Status::Waiting),
            Self::Spectators => (MAX_MESSAGES_PER_SPECTATOR, true),
        };
        if own >= limit {
            Err(Refusal::limit(format!("you have sent the limit of {limit} messages in this game")))
        } else if is_open && all >= MAX_MESSAGES_PER_OPEN_CHANNEL {
            let limit = MAX_MESSAGES_PER_OPEN_CHANNEL;
            Err(Refusal::limit(format!("this channel has reached the limit of {limit} messages")))
        } else {
            Ok(())
        }
    }
}
