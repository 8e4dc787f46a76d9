//! One game in memory. It is only a cache of the log, and can be rebuilt at any time.

use std::{
    collections::VecDeque,
    sync::{
        self, Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::SeqCst},
    },
};

use tokio::sync::{Mutex, MutexGuard};

use super::audience::{Audience, Published};
use crate::{
    limits::RECENT_EVENTS,
    matches::{GameId, Match, Refusal, Step},
    runtime::support::{lock, lock_or_time_out},
    store::{GameKey, LogEnd},
};

/// A game as it is on disk.
#[derive(Clone)]
pub struct Snapshot {
    pub key: GameKey,
    pub state: Arc<Match>,
    pub end: LogEnd,
    /// How often the game in memory had to go back, because the database had lost its last events.
    pub rewinds: u32,
    pub rematch: Option<GameId>,
    pub is_annulled: bool,
    /// The seats' names, in an imported game.
    pub names: Option<Arc<[String]>>,
}

/// What readers see of a game.
#[derive(Default)]
pub struct Latest {
    /// `None` before the game is loaded, and after it is erased.
    pub snapshot: Option<Snapshot>,
    /// The last few events. Empty while nobody watches.
    pub recent: VecDeque<Arc<Published>>,
    /// The `rewinds` of the snapshot, which outlast it.
    pub(super) rewinds: u32,
}

pub struct LiveGame {
    pub id: GameId,
    /// Serialises the game's commands and reloads. It holds 32 bits of each stored request key, so
    /// that a new request needs no look-up of its receipt.
    seen_requests: Mutex<Vec<u32>>,
    latest: sync::Mutex<Latest>,
    pub audience: Audience,
    /// How often the game has been marked stale, and how many of those marks a reload has covered.
    stale_marks: AtomicU64,
    covered_marks: AtomicU64,
    /// The count of prunes that was last noted.
    prunes: AtomicU64,
    /// Whether a task is playing this game's bots.
    pub has_bot_task: AtomicBool,
}

impl LiveGame {
    /// A game that is not loaded yet, and so is stale.
    pub(super) fn new(id: GameId) -> Self {
        Self {
            id,
            seen_requests: Mutex::default(),
            latest: sync::Mutex::default(),
            audience: Audience::default(),
            stale_marks: AtomicU64::new(1),
            covered_marks: AtomicU64::new(0),
            prunes: AtomicU64::new(0),
            has_bot_task: AtomicBool::new(false),
        }
    }

    pub fn snapshot(&self) -> Result<Snapshot, Refusal> {
        self.latest().snapshot.clone().ok_or_else(Refusal::game_not_found)
    }

    pub fn latest(&self) -> sync::MutexGuard<'_, Latest> {
        lock(&self.latest)
    }

    pub(super) async fn lock(self: &Arc<Self>) -> Result<LockedGame<'_>, Refusal> {
        Ok(LockedGame { game: self, seen_requests: lock_or_time_out(&self.seen_requests).await? })
    }

    /// Whether the database may hold events that memory lacks.
    pub fn is_stale(&self) -> bool {
        !self.has_covered(self.stale_marks())
    }

    /// Makes the next use read the database first, and wakes the watchers to do so.
    pub fn mark_stale(&self) {
        self.mark_stale_quietly();
        // A watcher who is just joining takes this lock too, so it either sees the mark or is woken.
        drop(self.latest());
        self.audience.wake();
    }

    /// For a caller who will reload the game itself, so that no watcher need wake.
    pub(super) fn mark_stale_quietly(&self) {
        self.stale_marks.fetch_add(1, SeqCst);
    }

    /// Marks the game stale if `tidelog prune` has run since the last call, or may be running.
    pub(super) fn note_prunes(&self, count: Option<u64>) {
        if count != Some(self.prunes.load(SeqCst)) {
            self.mark_stale_quietly();
            count.inspect(|&count| self.prunes.store(count, SeqCst));
        }
    }

    pub(super) fn stale_marks(&self) -> u64 {
        self.stale_marks.load(SeqCst)
    }

    /// Whether memory holds all that was on disk when [`Self::stale_marks`] gave this count.
    pub(super) fn has_covered(&self, stale_marks: u64) -> bool {
        self.covered_marks.load(SeqCst) >= stale_marks
    }
}

/// A game whose lock is held. Only through this can its memory change.
pub struct LockedGame<'a> {
    pub game: &'a Arc<LiveGame>,
    seen_requests: MutexGuard<'a, Vec<u32>>,
}

impl LockedGame<'_> {
    pub fn note_request(&mut self, request: i64) {
        // Grown in small steps, not by doubling: every game in memory has this list.
        if self.seen_requests.len() == self.seen_requests.capacity() {
            self.seen_requests.reserve_exact(16);
        }
        self.seen_requests.push(request as u32);
    }

    /// `false` is certain. `true` must be confirmed by the database.
    pub fn may_have_seen(&self, request: i64) -> bool {
        self.seen_requests.contains(&(request as u32))
    }

    /// Notes that memory holds all that was on disk at this count of [`LiveGame::stale_marks`].
    pub fn mark_fresh(&self, stale_marks: u64) {
        self.game.covered_marks.fetch_max(stale_marks, SeqCst);
    }

    /// Shows readers what is now on disk, and wakes the watchers. `None` if the game is gone.
    pub fn publish(&self, snapshot: Option<Snapshot>, steps: &[Step]) {
        let mut latest = self.game.latest();
        // A game that is gone may come back from a backup.
        let rewinds = snapshot.as_ref().map_or(latest.rewinds.wrapping_add(1), |it| it.rewinds);
        if std::mem::replace(&mut latest.rewinds, rewinds) != rewinds {
            latest.recent.clear();
        }
        latest.snapshot = snapshot;
        if self.game.audience.is_empty() {
            latest.recent = VecDeque::new();
            return;
        }
        latest.recent.extend(steps.iter().map(|step| Published::new(step.clone()).into()));
        let surplus = latest.recent.len().saturating_sub(RECENT_EVENTS);
        latest.recent.drain(..surplus);
        drop(latest);
        self.game.audience.wake();
    }
}
