//! What a Play stream sends, on its way to becoming a `PlayResponse`.

use crate::{
    api::{self as pb, play_response::Kind},
    matches::Refusal,
    runtime::Encoded,
    server::status,
};

/// The numbers of the fields of `PlayResponse`.
const WATCHED_FIELD: u32 = 2;
const MOVED_FIELD: u32 = 3;
const MY_GAMES_FIELD: u32 = 6;
const TOURNAMENT_FIELD: u32 = 7;
const CHAT_FIELD: u32 = 8;
const PRESENCE_FIELD: u32 = 9;

/// Its messages are encoded, since a decoded position may be a hundred times its size.
#[derive(Debug)]
pub enum Answer {
    /// A `WatchGameResponse`.
    Watched(Encoded),
    /// A `MakeMoveResponse`, or `None` if a watch has brought the move's events.
    Moved(Option<Encoded>),
    /// A `WatchMyGamesResponse`.
    MyGames(Encoded),
    /// A `WatchTournamentResponse`.
    Tournament(Encoded),
    /// A `WatchChatResponse`.
    Chat(Encoded),
    /// A `WatchPresenceResponse`.
    Presence(Encoded),
    Done,
    Refused(Box<Refusal>),
}

impl Answer {
    /// The bytes of its message.
    pub(super) fn size(&self) -> usize {
        match self {
            Self::Watched(it)
            | Self::MyGames(it)
            | Self::Tournament(it)
            | Self::Chat(it)
            | Self::Presence(it) => it.size(),
            Self::Moved(moved) => moved.as_ref().map_or(0, Encoded::size),
            Self::Done | Self::Refused(_) => 0,
        }
    }

    pub(super) fn encode(self, tag: u32) -> Encoded {
        let response = |kind| pb::PlayResponse { tag, kind };
        match self {
            Self::Watched(watched) => watched.inside(&response(None), WATCHED_FIELD),
            Self::Moved(moved) => moved.unwrap_or_default().inside(&response(None), MOVED_FIELD),
            Self::MyGames(games) => games.inside(&response(None), MY_GAMES_FIELD),
            Self::Tournament(update) => update.inside(&response(None), TOURNAMENT_FIELD),
            Self::Chat(said) => said.inside(&response(None), CHAT_FIELD),
            Self::Presence(present) => present.inside(&response(None), PRESENCE_FIELD),
            Self::Done => Encoded::of(&response(Some(Kind::Done(true)))),
            Self::Refused(refusal) => {
                Encoded::of(&response(Some(Kind::Refused(status::refused(&refusal)))))
            }
        }
    }
}
