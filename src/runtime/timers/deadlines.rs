//! Fires deadlines: a clock that has run out, or a game that has waited too long for players.
//!
//! This only finds the games and sends each through the pipeline, which checks the time before
//! every command.

use std::{
    error::Error,
    sync::{Arc, Mutex},
    time::Duration,
};

use futures_util::future::join_all;
use tokio::{sync::oneshot, time::timeout};

use super::damaged::DamagedGames;
use crate::{
    api::ErrorReason,
    matches::{GameId, Millis, Refusal},
    runtime::{
        live::{Action, Command, Pipeline},
        support::{Tally, Tasks, TimeSource, lock},
    },
    store::{DueGame, GameKey, Store},
};

/// Leaves time to load a game and commit within a quarter of a second of its deadline.
const INTERVAL: Duration = Duration::from_millis(100);
/// How long a page of games holds up the next. Any that take longer go on by themselves.
const PAGE_WAIT: Duration = Duration::from_millis(25);

pub struct Deadlines {
    store: Arc<Store>,
    pipeline: Arc<Pipeline>,
    time: TimeSource,
    waiting_timeout: Millis,
    damaged: DamagedGames,
    /// The games that are being checked.
    checking: Tally<GameId>,
    /// Why one of those checks failed, until a run reports it.
    failure: Mutex<Option<Refusal>>,
    tasks: Tasks,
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
            checking: Tally::default(),
            failure: Mutex::default(),
            tasks: tasks.clone(),
        });
        tasks.every(INTERVAL, "deadlines", &deadlines, Self::fire_all);
    }

    async fn fire_all(self: Arc<Self>) -> Result<(), Box<dyn Error + Send + Sync>> {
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
        lock(&self.failure).take().map_or(Ok(()), |refusal| Err(refusal.into()))
    }

    /// Returns the cursor of the next page. `None` if this one is empty.
    async fn fire(self: &Arc<Self>, page: Vec<DueGame>) -> Option<(i64, GameKey)> {
        let cursor = page.last()?.cursor;
        let games = page.into_iter().filter_map(|due| self.damaged.id_unless_damaged(due));
        let checks = join_all(games.filter_map(|id| self.start_check(id)));
        let _ = timeout(PAGE_WAIT, checks).await;
        Some(cursor)
    }

    /// The result tells when the check has ended. `None` if the game's last one has not.
    fn start_check(self: &Arc<Self>, id: GameId) -> Option<oneshot::Receiver<()>> {
        let checking = self.checking.count_up_to(&id, 1)?;
        let (deadlines, (end, ended)) = (self.clone(), oneshot::channel());
        self.tasks.in_background(async move {
            let checked = deadlines.pipeline.run(&id, Command::by_server(Action::CheckTime)).await;
            deadlines.damaged.note(&id, &checked);
            if let Some(refusal) = checked.err().filter(|it| !it.is(ErrorReason::GameNotFound)) {
                *lock(&deadlines.failure) = Some(refusal);
            }
            drop((checking, end));
        });
        Some(ended)
    }
}
