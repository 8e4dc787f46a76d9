//! ExportPlayer: what is stored about a player outside their games.

use async_stream::try_stream;
use futures_util::Stream;

use super::Players;
use crate::{
    api::{
        self as pb,
        export_player_response::{Device, Part, Said},
    },
    limits::MAX_PAGE_SIZE,
    matches::{PlayerId, Refusal, Who},
    runtime::{accounts::player_not_found, chat::show_message},
    store::{GameKey, TournamentKey},
};

impl Players {
    pub async fn export_player(
        &self,
        request: pb::ExportPlayerRequest,
    ) -> Result<impl Stream<Item = Result<pb::ExportPlayerResponse, Refusal>> + Send + use<>, Refusal>
    {
        if request.player_id.is_empty() {
            return Err(Refusal::invalid("player_id", "must name a player"));
        }
        let id = PlayerId::parse(&request.player_id).ok_or_else(player_not_found)?;
        let (player, store) =
            (self.describe(&Who::Player(id.clone()), &id).await?, self.store.clone());
        let part = |part| pb::ExportPlayerResponse { part: Some(part) };
        Ok(try_stream! {
            let name = player.name.clone();
            yield part(Part::Player(player));
            for token in store.tokens(&id).await? {
                yield part(Part::Device(Device { sign_in_time: token.signed_in.map(Into::into) }));
            }
            let mut next = Some((GameKey(i64::MIN), 0));
            while let Some(after) = next.take() {
                for (key, game, message) in store.messages_by(&id, after).await? {
                    next = Some((key, message.number));
                    if message.text.is_some() {
                        let message = Some(show_message(&message, name.clone()));
                        yield part(Part::Said(Said { game_id: game.to_string(), message }));
                    }
                }
            }
            let mut next = Some(TournamentKey(i64::MAX));
            while let Some(before) = next.take() {
                for (key, summary) in store.tournaments_with(&id, before, MAX_PAGE_SIZE).await? {
                    next = Some(key);
                    if let Some(summary) = summary {
                        yield part(Part::Tournament(summary));
                    }
                }
            }
        })
    }
}
