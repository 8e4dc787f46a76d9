//! Talk at a game's table. It is no part of the log, so it takes no game's lock and delays no move.

mod calls;
mod live;
mod watchers;

use std::sync::Arc;

pub use live::LiveChats;

use super::{
    accounts::Profiles,
    live::{LiveGame, LiveGames, Snapshot, parse_game_id},
    support::{Tasks, TimeSource},
};
use crate::{
    api as pb,
    matches::{Match, Refusal, Who},
    rules::Seat,
    store::{Store, StoredMessage},
};

pub fn show_message(message: &StoredMessage, name: String) -> pb::ChatMessage {
    pb::ChatMessage {
        number: message.number,
        time: Some(message.time.into()),
        player_id: message.author.to_string(),
        name,
        seat: message.seat,
        text: message.text.clone().unwrap_or_default(),
    }
}

/// Each file of this module adds its calls to it.
pub struct Chat {
    pub(super) store: Arc<Store>,
    pub(super) games: Arc<LiveGames>,
    pub(super) live: Arc<LiveChats>,
    pub(super) profiles: Arc<Profiles>,
    pub(super) time: TimeSource,
    pub(super) tasks: Tasks,
}

impl Chat {
    /// People can talk about a game whose rules this server lacks.
    async fn game_for(&self, who: &Who, id: &str) -> Result<(Arc<LiveGame>, Snapshot), Refusal> {
        let (live, game) = self.games.load(&parse_game_id(id)?).await?;
        game.state.check_admits(who).map(|()| (live, game))
    }

    /// With its author's name today, and their seat today, which StartGame may have numbered anew.
    async fn show(
        &self,
        message: &StoredMessage,
        game: &Match,
    ) -> Result<pb::ChatMessage, Refusal> {
        let name = self.profiles.get(&message.author).await?.map(|it| it.name).unwrap_or_default();
        let today = game.seats_of(&message.author).first().map(Seat::number);
        let seat = message.seat.map(|then| today.unwrap_or(then));
        Ok(pb::ChatMessage { seat, ..show_message(message, name) })
    }
}
