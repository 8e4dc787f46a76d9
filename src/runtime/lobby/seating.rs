//! JoinGame, LeaveGame and StartGame.

use std::sync::Arc;

use super::{
    Lobby,
    gaps::{check_gaps, recheck_if_stale},
};
use crate::{
    api::{self as pb, ErrorReason, game::Status},
    matches::{GameId, JoinCode, Match, PlayerId, Refusal, Who, read_bot_level},
    rules::Seat,
    runtime::{
        live::{Action, Command, parse_game_id},
        support::{AttemptError, retry_on_conflict},
    },
    store::{RequestKey, Seeker},
};

impl Lobby {
    pub async fn join_game(
        &self,
        player: &PlayerId,
        request: pb::JoinGameRequest,
    ) -> Result<pb::JoinGameResponse, Refusal> {
        let code = (!request.code.is_empty()).then(|| JoinCode::read(&request.code)).transpose()?;
        let id = match code.filter(|_| request.game_id.is_empty()) {
            Some(code) => {
                self.store.game_with_code(code, &self.registry.kinds()).await?.ok_or_else(|| {
                    Refusal::new(ErrorReason::GameNotFound, "no game has this code; check the code")
                })?
            }
            None => parse_game_id(&request.game_id)?,
        };
        let state = retry_on_conflict(|| self.join(player, &id, request.seat, code)).await?;
        let seat = request.seat.or(state.seats_of(player).first().map(Seat::number));
        let game = Some(self.presenter.reply_to(player, &state, None).await?);
        Ok(pb::JoinGameResponse { game, seat: seat.unwrap_or_default() })
    }

    async fn join(
        &self,
        player: &PlayerId,
        id: &GameId,
        seat: Option<u32>,
        code: Option<JoinCode>,
    ) -> Result<Arc<Match>, AttemptError> {
        let (live, game) = self.pipeline.read(&Who::Player(player.clone()), id.as_str()).await?;
        let state = &game.state;
        state.check_may_join(player, seat, code)?;
        let is_new = state.status() == Status::Waiting && state.seats_of(player).is_empty();
        if is_new && !(state.creator() == player && state.involves(player)) {
            self.eligibility.check_may_sit(player).await?;
        }
        if is_new {
            self.eligibility.check_may_meet(player, state).await?;
        }
        // Invitations are older than the seekers' gaps.
        let mut suited_at = None;
        if is_new && !state.invitees().any(|invitee| invitee == player) {
            let waiting = self.store.seekers(game.key).await?;
            if waiting.iter().any(|seeker| seeker.gap > 0) {
                let rating = self.ratings.of(player, &state.ladder()).await?.rating;
                check_gaps(&waiting, &Seeker { player: player.clone(), rating, gap: 0 })?;
            }
            suited_at = Some(state.sequence());
        }
        let join = Action::Join { player: player.clone(), seat, suited_at, version: None };
        let joined = self.pipeline.run(&live.id, Command::by(player, join)).await;
        Ok(joined.map_err(recheck_if_stale)?.state)
    }

    pub async fn leave_game(
        &self,
        player: &PlayerId,
        request: pb::LeaveGameRequest,
    ) -> Result<pb::LeaveGameResponse, Refusal> {
        let id = parse_game_id(&request.game_id)?;
        let by_search = self.store.came_by_search(&id, player).await?;
        let leave = Action::Leave { player: player.clone(), seat: request.seat, by_search };
        self.pipeline.run(&id, Command::by(player, leave)).await?;
        Ok(pb::LeaveGameResponse {})
    }

    /// For the back-end, `player` is [`PlayerId::nobody`].
    pub async fn start_game(
        &self,
        player: &PlayerId,
        request: pb::StartGameRequest,
    ) -> Result<pb::StartGameResponse, Refusal> {
        let key = RequestKey::new(player, &request.request_id, "StartGame", &request)?;
        let (id, bot) = (parse_game_id(&request.game_id)?, read_bot_level(request.bot));
        if bot.is_none() && request.bot != i32::from(pb::BotLevel::Unspecified) {
            return Err(Refusal::invalid("bot", "must be unset, random, casual, strong or expert"));
        }
        let by_search = self.store.came_by_search(&id, player).await?;
        let reseat = Action::Reseat { player: player.clone(), bot, by_search };
        let command = if player.is_nobody() {
            Command::by_server(reseat)
        } else {
            Command::by(player, reseat)
        };
        let state = self.pipeline.run(&id, command.keyed(key)).await?.state;
        Ok(pb::StartGameResponse {
            game: Some(self.presenter.reply_to(player, &state, None).await?),
        })
    }
}
