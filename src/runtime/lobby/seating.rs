//! JoinGame and LeaveGame.

use std::sync::Arc;

use super::{
    Lobby,
    gaps::{check_gaps, recheck_if_stale},
};
use crate::{
    api::{self as pb, game::Status},
    matches::{Match, PlayerId, Refusal, Who},
    rules::Seat,
    runtime::{
        live::{Action, Command, parse_game_id},
        support::{AttemptError, retry_on_conflict},
    },
    store::Seeker,
};

impl Lobby {
    pub async fn join_game(
        &self,
        player: &PlayerId,
        request: pb::JoinGameRequest,
    ) -> Result<pb::JoinGameResponse, Refusal> {
        let state = retry_on_conflict(|| self.join(player, &request)).await?;
        let seat = request.seat.or(state.seats_of(player).first().map(Seat::number));
        let game = Some(self.presenter.reply_to(player, &state, None).await?);
        Ok(pb::JoinGameResponse { game, seat: seat.unwrap_or_default() })
    }

    async fn join(
        &self,
        player: &PlayerId,
        request: &pb::JoinGameRequest,
    ) -> Result<Arc<Match>, AttemptError> {
        let (live, game) =
            self.pipeline.read(&Who::Player(player.clone()), &request.game_id).await?;
        let (state, seat) = (&game.state, request.seat);
        let is_new = state.status() == Status::Waiting && state.seats_of(player).is_empty();
        if is_new && !(state.creator() == player && state.involves(player)) {
            self.eligibility.check_may_sit(player).await?;
        }
        // Invitations are older than the seekers' gaps.
        let mut suited_at = None;
        if is_new && !state.invitees().any(|invitee| invitee == player) {
            let waiting = self.store.seekers(game.key).await?;
            if waiting.iter().any(|seeker| seeker.gap > 0) {
                let rating = self.ratings.of(player, &state.kind().ladder()).await?.rating;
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
}
