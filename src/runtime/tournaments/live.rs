//! Tournaments in memory. As with a game, all readers and watchers share one copy.

use std::sync::{Arc, Weak};

use prost::Message;
use tokio::{
    sync::Mutex,
    task::spawn_blocking,
    time::{Instant, timeout_at},
};

use crate::{
    limits::{CACHED_TOURNAMENTS, MAX_ROUND_START_WAIT},
    matches::{Refusal, TournamentId},
    runtime::{
        live::{LiveCopy, Notifier},
        support::{AttemptError, Cache, Encoded, Shared, Tally, retry_on_conflict},
    },
    store::{Store, StoredTournament},
    tournaments::{Tournament, tournament_not_found},
};

pub fn parse_tournament_id(id: &str) -> Result<TournamentId, Refusal> {
    if id.is_empty() {
        return Err(Refusal::invalid("tournament_id", "must name a tournament"));
    }
    TournamentId::parse(id).ok_or_else(tournament_not_found)
}

/// A tournament as it was on disk at one time.
#[derive(Clone)]
pub struct Snapshot {
    pub stored: Arc<StoredTournament>,
    /// Whether the director has work to do at once, such as creating a round's games.
    pub has_work: bool,
    pub time: Instant,
}

/// A tournament as all its readers get it.
pub struct Shown {
    encoded: Shared,
    /// Its standings and pairings.
    pub rows: usize,
}

impl Shown {
    /// Any response that holds only a tournament, which is its field 1.
    pub fn response(self: &Arc<Self>) -> Encoded {
        Encoded::from(self.encoded.keeping(self.clone())).inside(&(), 1)
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.encoded.protobuf == other.encoded.protobuf
    }
}

#[derive(Default)]
pub struct LiveTournament {
    /// `None` before it is loaded, and after it is erased.
    pub copy: LiveCopy<Option<Snapshot>>,
    /// Held while deciding, so that this server does not race itself. Readers do not wait for it.
    pub deciding: Mutex<()>,
    /// What was last shown, while any reader holds it, and the time of its snapshot.
    shown: Mutex<(Weak<Shown>, Option<Instant>)>,
}

pub struct LiveTournaments {
    store: Arc<Store>,
    notifier: Arc<Notifier>,
    cache: Cache<TournamentId, LiveTournament>,
    /// Counts the watchers, and the readers who wait for a round's games.
    pub(super) watched: Tally<TournamentId>,
}

impl LiveTournaments {
    /// Begins a notification's line about a tournament.
    pub const PREFIX: &str = "tournament ";

    pub fn new(store: &Arc<Store>, notifier: &Arc<Notifier>) -> Self {
        Self {
            store: store.clone(),
            notifier: notifier.clone(),
            cache: Cache::new(CACHED_TOURNAMENTS),
            watched: Tally::default(),
        }
    }

    pub(super) fn entry(&self, id: &TournamentId) -> Arc<LiveTournament> {
        self.cache.entry(id, LiveTournament::default)
    }

    pub fn watched(&self) -> Vec<TournamentId> {
        self.watched.keys()
    }

    pub fn mark_stale(&self, id: &TournamentId) {
        self.cache.peek(id).inspect(|live| live.copy.mark_stale());
    }

    /// Wakes its watchers on every server. Call it after a write that may have changed it.
    pub(super) fn note_change(&self, id: &TournamentId) {
        self.mark_stale(id);
        self.notifier.send(|| format!("{}{id}", Self::PREFIX));
    }

    /// The tournament with everything that any server has acknowledged so far.
    pub(super) async fn load(&self, id: &TournamentId) -> Result<Snapshot, Refusal> {
        let live = self.entry(id);
        live.copy.mark_stale_quietly();
        if let Some(_reloading) = live.copy.lock_if_stale().await? {
            let stale_marks = live.copy.stale_marks();
            let snapshot = retry_on_conflict(|| self.read(id, &live)).await?;
            match snapshot {
                Some(_) => self.cache.keep(id, &live),
                None => self.cache.release(id),
            }
            let stage =
                |it: &Option<Snapshot>| it.as_ref().map(|it| (it.stored.version, it.has_work));
            let before = std::mem::replace(&mut *live.copy.latest(), snapshot.clone());
            live.copy.mark_fresh(stale_marks);
            if stage(&before) != stage(&snapshot) {
                live.copy.audience.wake();
            }
        }
        live.copy.latest().clone().ok_or_else(tournament_not_found)
    }

    /// Reads only the tournament's own row, if memory has its version.
    async fn read(
        &self,
        id: &TournamentId,
        live: &LiveTournament,
    ) -> Result<Option<Snapshot>, AttemptError> {
        let Some(head) = self.store.tournament_head(id).await? else { return Ok(None) };
        let (has_work, known) = (head.has_work(), live.copy.latest().clone());
        let stored = match known.filter(|it| it.stored.version == head.version) {
            Some(known) => known.stored,
            None => self.store.tournament(head).await?.into(),
        };
        Ok(Some(Snapshot { stored, has_work, time: Instant::now() }))
    }

    /// Waits a little for the director's work, so that a reader finds a round with its games.
    pub(super) async fn load_when_idle(&self, id: &TournamentId) -> Result<Snapshot, Refusal> {
        let (live, deadline) = (self.entry(id), Instant::now() + MAX_ROUND_START_WAIT);
        let (changes, _waiting) = (live.copy.audience.join(true), self.watched.count_up_to(id, 0));
        loop {
            let mark = changes.mark();
            let snapshot = self.load(id).await?;
            if !snapshot.has_work || deadline <= Instant::now() {
                return Ok(snapshot);
            }
            let _ = timeout_at(deadline, changes.raised_since(mark)).await;
        }
    }

    /// Stores a decision.
    pub(super) async fn change(
        &self,
        before: &StoredTournament,
        after: Tournament,
    ) -> Result<(), AttemptError> {
        let changed = self.store.change_tournament(before, after).await.map(|after| {
            // Spares the next load its rows. Until then, watchers must take it for unfinished work.
            if let Some(known) = self.entry(&after.state.id).copy.latest().as_mut()
                && known.stored.version == before.version
            {
                *known = Snapshot { stored: after.into(), has_work: true, time: Instant::now() };
            }
        });
        self.note_change(&before.state.id);
        Ok(changed?)
    }

    /// With its standings, pairings and today's names. Those who show one snapshot share the work.
    pub(super) async fn show(&self, snapshot: &Snapshot) -> Result<Arc<Shown>, Refusal> {
        let state = &snapshot.stored.state;
        let live = self.entry(&state.id);
        let mut last = live.shown.lock().await;
        let held = last.0.upgrade();
        if let Some(held) = held.clone().filter(|_| last.1 == Some(snapshot.time)) {
            return Ok(held);
        }
        let (stored, names) =
            (snapshot.stored.clone(), self.store.names_of(&state.entrants).await?);
        let encode = move || {
            let shown = stored.state.show(&names);
            let rows = shown.standings.len() + shown.pairings.len();
            let shown = Shown { encoded: Shared::new(shown.encode_to_vec()), rows };
            held.filter(|held| held.is_same_as(&shown)).unwrap_or_else(|| shown.into())
        };
        let shown = spawn_blocking(encode).await;
        let shown = shown.map_err(|_| Refusal::try_again("the tournament could not be shown"))?;
        *last = (Arc::downgrade(&shown), Some(snapshot.time));
        Ok(shown)
    }
}
