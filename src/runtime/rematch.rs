//! RematchGame: one new game for the same players, however many of them ask.

use std::sync::Arc;

use super::{
    Runtime,
    command::{Order, Setback, persist},
};
use crate::{
    domain::{Draft, GameId, PlayerId, Refusal, Table, Who, fork},
    games::GAMES,
    proto::{self as pb, ErrorReason, game::Status},
    store::{Founding, Write},
};

impl Runtime {
    pub async fn rematch_game(
        self: &Arc<Self>,
        player: &PlayerId,
        request: pb::RematchGameRequest,
    ) -> Result<pb::RematchGameResponse, Refusal> {
        let asker = player.clone();
        let rematch = self.detach(|runtime| async move {
            persist(|| runtime.try_rematch(&asker, &request.game_id)).await
        });
        let table = rematch.await?;
        Ok(pb::RematchGameResponse { game: Some(self.show_to(player, &table, None).await?) })
    }

    async fn try_rematch(
        self: &Arc<Self>,
        asker: &PlayerId,
        id: &str,
    ) -> Result<Arc<Table>, Setback> {
        let (live, parent) = self.read(&Who::Player(asker.clone()), id).await?;
        let setup = fork::rematch(&parent.table, asker)?;
        if let Some(id) = &parent.rematch
            && let Some(joined) = self.join_rematch(asker, id).await?
        {
            return Ok(joined);
        }
        self.check_invitees(&setup.seats).await?;
        self.check_may_sit(asker).await?;
        let claim = |new: &Table| {
            Write::default().set_rematch(parent.key, parent.rematch.as_ref(), new.id())
        };
        let founded = self
            .commit_new(Draft::create(GAMES, setup, self.now())?, Founding::default(), claim)
            .await;
        live.doubt();
        Ok(founded?.table)
    }

    /// `None` if that rematch came to nothing, so that another may be asked for.
    async fn join_rematch(
        self: &Arc<Self>,
        asker: &PlayerId,
        id: &GameId,
    ) -> Result<Option<Arc<Table>>, Refusal> {
        let (live, game) = match self.load(id).await {
            Err(refusal) if refusal.is(ErrorReason::GameNotFound) => return Ok(None),
            loaded => loaded?,
        };
        if game.table.status() == Status::Waiting && game.table.seats_of(asker).is_empty() {
            self.check_may_sit(asker).await?;
        }
        let invitee = asker.clone();
        let join = move |draft: &mut Draft, _| match draft.table().status() {
            Status::Waiting => draft.accept_invitations(&invitee),
            _ => Ok(()),
        };
        let table = self.command(live, Order::by_server(), join).await?.table;
        Ok(Some(table).filter(|table| !table.is_finished() || table.first_seat().is_some()))
    }
}
