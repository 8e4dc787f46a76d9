//! Withdraws the invitations of suspended and blocked players, which aborts the games that they were for.

use std::sync::Arc;

use super::sweep::sweep;
use crate::{
    matches::{GameId, PlayerId, Refusal, Registry},
    runtime::{
        live::{Action, Pipeline},
        support::Tasks,
    },
    store::Store,
};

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

    pub async fn withdraw_between(&self, one: &PlayerId, other: &PlayerId) -> Result<(), Refusal> {
        for (sender, invitee) in [(one, other), (other, one)] {
            self.withdraw(self.store.invitations(sender, invitee, &self.registry.kinds()).await?)
                .await?;
        }
        Ok(())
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
        sweep(&self.pipeline, games, || Action::WithdrawInvitations).await
    }
}
