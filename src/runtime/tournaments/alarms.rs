//! Finds the tournaments that are due, and has the director settle each.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use tokio::{
    sync::{Notify, Semaphore},
    time::{sleep, timeout},
};

use super::{director::Director, live::TournamentCopies};
use crate::{
    api::ErrorReason,
    limits::{FEED_PAUSE, POLL_INTERVAL, TOURNAMENTS_AT_ONCE},
    matches::{Match, Refusal, TournamentId},
    runtime::{
        live::{Change, Subscriber},
        support::{AttemptError, Job, Tasks, TimeSource, lock},
    },
    store::{Store, Version},
};

/// How late a start or the end of a break may be.
const INTERVAL: Duration = Duration::from_millis(250);
/// How long this server leaves a tournament alone that it cannot run.
const FAILURE_PAUSE: Duration = Duration::from_secs(15);

pub struct TournamentAlarms {
    store: Arc<Store>,
    copies: Arc<TournamentCopies>,
    director: Arc<Director>,
    time: TimeSource,
    tasks: Tasks,
    /// Those in which this server has ended a game since it last looked.
    touched: Mutex<HashSet<TournamentId>>,
    hurry: Notify,
    /// Those that have a task.
    busy: Mutex<HashSet<TournamentId>>,
    turns: Semaphore,
}

/// Since when each tournament with work to do has had its version.
type Sightings = HashMap<TournamentId, (Version, Instant)>;

impl Subscriber for TournamentAlarms {
    fn committed(self: Arc<Self>, change: Change) {
        self.maybe_committed(change);
    }

    fn maybe_committed(&self, change: Change) {
        let has_ended = change.after.is_none_or(Match::is_finished);
        if let Some(id) = change.before.and_then(Match::tournament).filter(|_| has_ended) {
            if change.after.is_some_and(Match::was_aborted_by_its_rules) {
                let game = &change.game.id;
                tracing::warn!(tournament = %id, %game, "its rules aborted a game: set its result");
            }
            self.copies.note_change(id);
            lock(&self.touched).insert(id.clone());
            self.hurry.notify_one();
        }
    }
}

impl TournamentAlarms {
    pub fn new(
        store: &Arc<Store>,
        copies: &Arc<TournamentCopies>,
        director: &Arc<Director>,
        time: &TimeSource,
        tasks: &Tasks,
    ) -> Self {
        Self {
            store: store.clone(),
            copies: copies.clone(),
            director: director.clone(),
            time: time.clone(),
            tasks: tasks.clone(),
            touched: Mutex::default(),
            hurry: Notify::new(),
            busy: Mutex::default(),
            turns: Semaphore::new(TOURNAMENTS_AT_ONCE),
        }
    }

    pub fn start(self: &Arc<Self>) {
        let alarms = self.clone();
        self.tasks.in_background(async move {
            let (job, mut seen) = (Job::new("tournaments"), Sightings::new());
            loop {
                seen = job.report(alarms.fire_all(seen).await).unwrap_or_default();
                sleep(FEED_PAUSE).await;
                let _ = timeout(INTERVAL, alarms.hurry.notified()).await;
            }
        });
    }

    async fn fire_all(self: &Arc<Self>, seen: Sightings) -> Result<Sightings, Refusal> {
        let (touched, mut sightings) =
            (std::mem::take(&mut *lock(&self.touched)), Sightings::new());
        for (id, version) in self.store.due_tournaments(self.time.now()).await? {
            // Work that another server has caused is left to it, for as long as it gets on.
            if let Some(version) = version.filter(|_| self.store.is_shared()) {
                let unchanged = seen.get(&id).filter(|(known, _)| *known == version);
                let since = unchanged.map_or_else(Instant::now, |&(_, since)| since);
                sightings.insert(id.clone(), (version, since));
                if !touched.contains(&id) && since.elapsed() < POLL_INTERVAL {
                    continue;
                }
            }
            if lock(&self.busy).insert(id.clone()) {
                self.tasks.in_background(self.clone().fire(id));
            } else if touched.contains(&id) {
                lock(&self.touched).insert(id);
            }
        }
        Ok(sightings)
    }

    async fn fire(self: Arc<Self>, id: TournamentId) {
        if let Err(refusal) = self.tasks.detach(self.clone().settle(id.clone())).await
            && !refusal.is(ErrorReason::TryAgain)
            && !refusal.is(ErrorReason::TournamentNotFound)
        {
            tracing::warn!(tournament = %id, "this server cannot go on with a tournament: {refusal}");
            sleep(FAILURE_PAUSE).await;
        }
        lock(&self.busy).remove(&id);
    }

    async fn settle(self: Arc<Self>, id: TournamentId) -> Result<(), Refusal> {
        let slot = self.copies.slot(&id);
        let _deciding = slot.deciding.lock().await;
        let _turn = self.turns.acquire().await;
        match self.director.settle(&id).await {
            // Whoever came first goes on with it.
            Ok(()) | Err(AttemptError::Conflict) => Ok(()),
            Err(AttemptError::Refused(refusal)) => Err(refusal),
        }
    }
}
