//! Withdraws the invitations of suspended players, which aborts the games that they were for.

use std::sync::Arc;

use futures_util::{StreamExt, TryStreamExt, stream};

use crate::{
    api::ErrorReason,
    matches::{GameId, PlayerId, Refusal, Registry},
    runtime::{
        live::{Action, Command, Pipeline},
        support::Tasks,
    },
    store::Store,
};

/// Enough to share commits, and few enough that other games' moves get in between.
const WITHDRAWALS_AT_ONCE: usize = 32;

pub struct Invitations {
    store: Arc<Store>,
    registry: Registry,
    pipeline: Arc<Pipeline>,
}

impl Invitations {
    pub fn new(store: &Arc<Store>, registry: &Registry, pipeline: &Arc<Pipeline>) -> Self {
        Self { store: store.clone(), registry: registry.clone(), pipeline: pipeline.clone() }
    }

    pub async fn withdraw_all_by(&self, sender: &PlayerId) -> Result<(), Refusal> {
        self.withdraw(self.store.waiting_games_by(sender, &self.registry.kinds()).await?).await
    }

    /// Withdraws those that a crash, or an earlier release, left open after a suspension.
    pub fn withdraw_leftovers(self: Arc<Self>, tasks: &Tasks) {
        tasks.in_background(async move {
            let withdrawn = async {
                let kinds = self.registry.kinds();
                self.withdraw(self.store.waiting_games_by_the_suspended(&kinds).await?).await
            };
            if let Err(error) = withdrawn.await {
                tracing::warn!(%error, "cannot withdraw the invitations of suspended players");
            }
        });
    }

    async fn withdraw(&self, games: Vec<GameId>) -> Result<(), Refusal> {
        let withdrawals = stream::iter(games).map(|id| self.withdraw_from(id));
        withdrawals.buffer_unordered(WITHDRAWALS_AT_ONCE).try_collect().await
    }

    async fn withdraw_from(&self, game: GameId) -> Result<(), Refusal> {
        match self.pipeline.run(&game, Command::by_server(Action::WithdrawInvitations)).await {
            Err(refusal) if refusal.is(ErrorReason::TryAgain) => Err(refusal),
            // Nobody can join a game that is damaged or gone.
            _ => Ok(()),
        }
    }
}
