//! Recognises a request that is sent again, and rebuilds its first reply from the log.

use std::sync::Arc;

use super::{
    command::Applied,
    game::{LockedGame, Snapshot},
    games::LiveGames,
    logs::{Logs, pages},
};
use crate::{
    matches::{PlayerId, Refusal},
    store::{RequestKey, Store},
};

pub struct Retries {
    store: Arc<Store>,
    games: Arc<LiveGames>,
    logs: Arc<Logs>,
}

impl Retries {
    pub fn new(store: &Arc<Store>, games: &Arc<LiveGames>, logs: &Arc<Logs>) -> Self {
        Self { store: store.clone(), games: games.clone(), logs: logs.clone() }
    }

    /// The first event of the command with this key, if it was committed.
    pub(super) async fn first_event(
        &self,
        locked: &LockedGame<'_>,
        key: Option<RequestKey>,
    ) -> Result<Option<u32>, Refusal> {
        match key.filter(|key| locked.may_have_seen(key.request)) {
            Some(key) => {
                Box::pin(self.store.receipt_in_game(locked.game.snapshot()?.key, key)).await
            }
            None => Ok(None),
        }
    }

    /// What the command did whose first event this is.
    pub(super) async fn recall_command(
        &self,
        game: &Snapshot,
        first: u32,
    ) -> Result<Applied, Refusal> {
        let before = first.saturating_sub(1);
        let (mut state, mut events) = (Some(self.logs.state_at(game, before).await?), Vec::new());
        for (after, to) in pages(before, game.state.sequence()) {
            for event in self.logs.events(game, after, to).await? {
                let event = event.build();
                self.logs.fold(&mut state, game.state.id(), &event)?;
                events.push(event);
                if let Some(state) = state.take_if(|state| state.is_between_commands()) {
                    return Ok(Applied { events, state });
                }
            }
        }
        Err(Refusal::try_again("the game changed while it was being read"))
    }

    /// The game that the request with this key created or found, as it stood then.
    pub async fn recall_game(
        &self,
        player: &PlayerId,
        key: Option<RequestKey>,
    ) -> Result<Option<Snapshot>, Refusal> {
        let Some(key) = key else { return Ok(None) };
        let Some((id, sequence)) = self.store.receipt_for_game(player, key).await? else {
            return Ok(None);
        };
        let (live, _) = self.games.load(&id).await?;
        // The receipt is on disk, but its command may still hold the lock and not have published.
        drop(live.lock().await?);
        let (_, game) = self.games.load(&id).await?;
        Ok(Some(Snapshot { state: self.logs.state_at(&game, sequence).await?, ..game }))
    }
}
