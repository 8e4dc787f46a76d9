//! RematchGame: one new game for the same players, however many of them ask.

use std::sync::Arc;

use super::Lobby;
use crate::{
    api::{self as pb, ErrorReason, game::Status},
    matches::{Draft, GameId, Match, PlayerId, Refusal, Who, fork},
    runtime::{
        live::{Action, Command, ExtraRow},
        rules_runner,
        support::{AttemptError, retry_on_conflict},
    },
    store::GameMetadata,
};

impl Lobby {
    pub async fn rematch_game(
        self: &Arc<Self>,
        player: &PlayerId,
        request: pb::RematchGameRequest,
    ) -> Result<pb::RematchGameResponse, Refusal> {
        self.eligibility.check_not_suspended(player).await?;
        let (lobby, asker) = (self.clone(), player.clone());
        let rematch = self.tasks.detach(async move {
            retry_on_conflict(|| lobby.join_or_create_rematch(&asker, &request.game_id)).await
        });
        let state = rematch.await?;
        let game = self.presenter.reply_to(player, &state, None).await?;
        Ok(pb::RematchGameResponse { game: Some(game) })
    }

    async fn join_or_create_rematch(
        &self,
        asker: &PlayerId,
        id: &str,
    ) -> Result<Arc<Match>, AttemptError> {
        let (live, parent) = self.pipeline.read(&Who::Player(asker.clone()), id).await?;
        let setup = fork::rematch(&parent.state, asker)?;
        if let Some(id) = &parent.rematch
            && let Some(joined) = self.join_rematch(asker, id).await?
        {
            return Ok(joined);
        }
        self.eligibility.check_invitees(&setup.seats).await?;
        self.eligibility.check_may_sit(asker).await?;
        let games = self.registry.clone();
        let setup = rules_runner::run(parent.state.kind(), move || setup.renewed(&games)).await?;
        let draft = Draft::create(&self.registry, setup, self.pipeline.now())?;
        self.eligibility.check_may_invite(draft.state()).await?;
        let rows = [
            ExtraRow::RematchOf { parent: parent.key, previous: parent.rematch },
            ExtraRow::Invitations(self.registry.kinds()),
        ];
        let created = self.pipeline.create(draft, GameMetadata::default(), &rows).await;
        // The parent's row may name a rematch now, by this write or by a rival's.
        live.mark_stale();
        Ok(created?.state)
    }

    /// `None` if that rematch was called off or erased, so that another may be asked for.
    async fn join_rematch(
        &self,
        asker: &PlayerId,
        id: &GameId,
    ) -> Result<Option<Arc<Match>>, Refusal> {
        let (live, game) = match self.games.load(id).await {
            Err(refusal) if refusal.is(ErrorReason::GameNotFound) => return Ok(None),
            loaded => loaded?,
        };
        if game.state.status() == Status::Waiting && game.state.seats_of(asker).is_empty() {
            self.eligibility.check_may_sit(asker).await?;
            self.eligibility.check_may_meet(asker, &game.state).await?;
        }
        let accept = Command::by_server(Action::AcceptInvitations(asker.clone()));
        let state = self.pipeline.run(&live.id, accept).await?.state;
        Ok(Some(state).filter(|state| !state.is_finished() || state.first_seat().is_some()))
    }
}
