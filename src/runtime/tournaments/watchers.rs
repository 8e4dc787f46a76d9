//! WatchTournament. One task reads each watched tournament for all its watchers, who hold only the
//! latest of what it has read.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use async_stream::try_stream;
use futures_util::Stream;
use tokio::{
    sync::watch,
    time::{sleep, timeout},
};

use super::live::{TournamentCopies, parse_tournament_id};
use crate::{
    api::{self as pb, ErrorReason},
    limits::{MAX_TOURNAMENT_UPDATE_PAUSE, POLL_INTERVAL, TOURNAMENT_UPDATE_PAUSE_PER_ROW},
    matches::{Refusal, TournamentId, Who},
    runtime::support::{Tasks, lock},
    store::{StoredTournament, Version},
};

/// Reading a tournament from the database costs about as much as sending it to so many watchers.
const WATCHERS_PER_READ: usize = 10;

struct Update {
    version: Version,
    has_ended: bool,
    shown: pb::Tournament,
}

/// `None` until the task has read the tournament.
type Latest = Option<Result<Arc<Update>, Refusal>>;

pub struct TournamentWatchers {
    copies: Arc<TournamentCopies>,
    tasks: Tasks,
    watched: Mutex<HashMap<TournamentId, watch::Sender<Latest>>>,
}

/// Every update is the whole tournament, so a large or popular one is sent less often.
fn pause_after(update: &Update, watchers: usize) -> Duration {
    let rows = update.shown.standings.len() + update.shown.pairings.len();
    let rows = u32::try_from(rows * (watchers + WATCHERS_PER_READ)).unwrap_or(u32::MAX);
    (TOURNAMENT_UPDATE_PAUSE_PER_ROW * rows).min(MAX_TOURNAMENT_UPDATE_PAUSE)
}

impl TournamentWatchers {
    pub fn new(copies: &Arc<TournamentCopies>, tasks: &Tasks) -> Self {
        Self { copies: copies.clone(), tasks: tasks.clone(), watched: Mutex::default() }
    }

    pub async fn watch_tournament(
        self: &Arc<Self>,
        who: &Who,
        request: pb::WatchTournamentRequest,
    ) -> Result<
        impl Stream<Item = Result<pb::WatchTournamentResponse, Refusal>> + Send + use<>,
        Refusal,
    > {
        let id = parse_tournament_id(&request.tournament_id)?;
        let stored = self.copies.load_at_rest(&id).await?;
        stored.state.check_admits(who)?;
        let (mut updates, mut sent) = (self.subscribe(&id), self.update(&stored).await?);
        Ok(try_stream! {
            loop {
                yield pb::WatchTournamentResponse { tournament: Some(sent.shown.clone()) };
                if sent.has_ended {
                    break;
                }
                sent = next_after(&sent, &mut updates).await?;
            }
        })
    }

    fn subscribe(self: &Arc<Self>, id: &TournamentId) -> watch::Receiver<Latest> {
        let mut watched = lock(&self.watched);
        let sender = watched.entry(id.clone()).or_insert_with(|| {
            let sender = watch::Sender::default();
            self.tasks.in_background(self.clone().serve(id.clone(), sender.clone()));
            sender
        });
        sender.subscribe()
    }

    async fn serve(self: Arc<Self>, id: TournamentId, sender: watch::Sender<Latest>) {
        let (slot, mut known) = (self.copies.slot(&id), None);
        while self.is_still_watched(&id, &sender) {
            match self.read_if_changed(&id, known).await {
                Ok(None) => {}
                Ok(Some(update)) => {
                    let pause = pause_after(&update, sender.receiver_count());
                    known = Some(update.version);
                    sender.send_replace(Some(Ok(update)));
                    sleep(pause).await;
                }
                // A database that is down does not end the streams, which have missed nothing.
                Err(refusal) if refusal.is(ErrorReason::TryAgain) => {}
                Err(refusal) => drop(sender.send_replace(Some(Err(refusal)))),
            }
            // The poll finds what other servers have changed.
            let _ = timeout(POLL_INTERVAL, slot.changed.notified()).await;
        }
    }

    fn is_still_watched(&self, id: &TournamentId, sender: &watch::Sender<Latest>) -> bool {
        let mut watched = lock(&self.watched);
        let is_watched = sender.receiver_count() > 0;
        if !is_watched {
            watched.remove(id);
        }
        is_watched
    }

    async fn read_if_changed(
        &self,
        id: &TournamentId,
        known: Option<Version>,
    ) -> Result<Option<Arc<Update>>, Refusal> {
        let stored = self.copies.load_at_rest(id).await?;
        if known == Some(stored.version) {
            return Ok(None);
        }
        self.update(&stored).await.map(Some)
    }

    async fn update(&self, stored: &StoredTournament) -> Result<Arc<Update>, Refusal> {
        let (version, has_ended) = (stored.version, stored.state.has_ended());
        Ok(Arc::new(Update { version, has_ended, shown: self.copies.show(stored).await? }))
    }
}

/// The next update that is newer than the one that was sent, and shows something else.
async fn next_after(
    sent: &Update,
    updates: &mut watch::Receiver<Latest>,
) -> Result<Arc<Update>, Refusal> {
    let is_news = |latest: &Latest| match latest {
        Some(Ok(update)) => update.version > sent.version && update.shown != sent.shown,
        other => other.is_some(),
    };
    let latest = updates.wait_for(is_news).await.ok().and_then(|latest| latest.clone());
    latest.unwrap_or_else(|| Err(Refusal::try_again("the server is stopping")))
}
