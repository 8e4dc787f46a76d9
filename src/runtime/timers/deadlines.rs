//! Fires deadlines: a clock that has run out, or a game that has waited too long for players.
//!
//! This only finds the games and sends each through the pipeline, which checks the time before
//! every command.

use std::{sync::Arc, time::Duration};

use futures_util::future::join_all;

use super::damaged::DamagedGames;
use crate::{
    matches::{GameId, Millis},
    runtime::{
        live::{Action, Command, Pipeline},
        support::{Tasks, TimeSource},
    },
    store::{DueGame, GameKey, Store, StoreError},
};

/// Leaves time to load a game and commit within a quarter of a second of its deadline.
const INTERVAL: Duration = Duration::from_millis(100);

pub struct Deadlines {
    store: Arc<Store>,
    pipeline: Arc<Pipeline>,
    time: TimeSource,
    waiting_timeout: Millis,
    damaged: DamagedGames,
}

impl Deadlines {
    pub fn start(
        store: &Arc<Store>,
        pipeline: &Arc<Pipeline>,
        time: &TimeSource,
        waiting_timeout: Millis,
        tasks: &Tasks,
    ) {
        let deadlines = Arc::new(Self {
            store: store.clone(),
            pipeline: pipeline.clone(),
            time: time.clone(),
            waiting_timeout,
            damaged: DamagedGames::default(),
        });
        tasks.every(INTERVAL, "deadlines", &deadlines, Self::fire_all);
    }

    async fn fire_all(self: Arc<Self>) -> Result<(), StoreError> {
        let now = self.time.now();
        let mut cursor = Some(DueGame::START);
        while let Some(after) = cursor {
            cursor = self.fire(self.store.overdue(now, after).await?).await;
        }
        cursor = Some(DueGame::START);
        while let Some(after) = cursor {
            let page = self.store.waiting_since(now - self.waiting_timeout, after).await?;
            cursor = self.fire(page).await;
        }
        Ok(())
    }

    /// Returns the cursor of the next page. `None` if this one is empty.
    async fn fire(&self, page: Vec<DueGame>) -> Option<(i64, GameKey)> {
        let cursor = page.last()?.cursor;
        let check_time = |id| async move {
            let checked = self.pipeline.run(&id, Command::by_server(Action::CheckTime)).await;
            self.damaged.note(&id, &checked);
        };
        let games: Vec<GameId> =
            page.into_iter().filter_map(|due| self.damaged.id_unless_damaged(due)).collect();
        join_all(games.into_iter().map(check_time)).await;
        Some(cursor)
    }
}
