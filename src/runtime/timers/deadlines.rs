//! Fires deadlines: a clock that has run out, a game that has waited too long for players, or a
//! tournament that is due.
//!
//! This only finds them. A game goes through the pipeline, which checks the time before every
//! command, and a tournament to its director.

use std::{
    error::Error,
    hash::Hash,
    sync::{Arc, Mutex},
    time::Duration,
};

use futures_util::future::join_all;
use tokio::{sync::oneshot, time::timeout};

use super::damaged::DamagedGames;
use crate::{
    api::ErrorReason,
    matches::{GameId, Millis, Refusal, TournamentId},
    runtime::{
        live::{Action, Command, Pipeline},
        support::{Tally, Tasks, TimeSource, lock},
        tournaments::Director,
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
    director: Arc<Director>,
    time: TimeSource,
    waiting_timeout: Millis,
    damaged: DamagedGames,
    /// The games and tournaments that are being checked.
    games: Tally<GameId>,
    tournaments: Tally<TournamentId>,
    /// Why one of those checks failed, until a run reports it.
    failure: Mutex<Option<Refusal>>,
    tasks: Tasks,
}

impl Deadlines {
    pub fn start(
        store: &Arc<Store>,
        pipeline: &Arc<Pipeline>,
        director: &Arc<Director>,
        time: &TimeSource,
        waiting_timeout: Millis,
        tasks: &Tasks,
    ) {
        let deadlines = Arc::new(Self {
            store: store.clone(),
            pipeline: pipeline.clone(),
            director: director.clone(),
            time: time.clone(),
            waiting_timeout,
            damaged: DamagedGames::default(),
            games: Tally::default(),
            tournaments: Tally::default(),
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
        for id in self.store.due_tournaments(now).await? {
            self.start_check(&self.tournaments, id, |it, id| it.director.clone().on_timer(id));
        }
        lock(&self.failure).take().map_or(Ok(()), |refusal| Err(refusal.into()))
    }

    /// Returns the cursor of the next page. `None` if this one is empty.
    async fn fire(self: &Arc<Self>, page: Vec<DueGame>) -> Option<(i64, GameKey)> {
        let cursor = page.last()?.cursor;
        let games = page.into_iter().filter_map(|due| self.damaged.id_unless_damaged(due));
        let checks = games.filter_map(|id| {
            self.start_check(&self.games, id, |deadlines, id| async move {
                let command = Command::by_server(Action::CheckTime);
                let checked = deadlines.pipeline.run(&id, command).await;
                deadlines.damaged.note(&id, &checked);
                checked.map(drop)
            })
        });
        let _ = timeout(PAGE_WAIT, join_all(checks)).await;
        Some(cursor)
    }

    /// The result tells when the check has ended. `None` if the last one for this id has not.
    fn start_check<Id, F>(
        self: &Arc<Self>,
        running: &Tally<Id>,
        id: Id,
        check: impl FnOnce(Arc<Self>, Id) -> F,
    ) -> Option<oneshot::Receiver<()>>
    where
        Id: Hash + Eq + Clone + Send + 'static,
        F: Future<Output = Result<(), Refusal>> + Send + 'static,
    {
        let running = running.count_up_to(&id, 1)?;
        let (deadlines, (end, ended)) = (self.clone(), oneshot::channel());
        let check = check(self.clone(), id);
        self.tasks.in_background(async move {
            if let Some(refusal) = check.await.err().filter(|it| !it.is(ErrorReason::GameNotFound))
            {
                *lock(&deadlines.failure) = Some(refusal);
            }
            drop((running, end));
        });
        Some(ended)
    }
}
