//! One game in memory. It is only a cache of the log, and can be rebuilt at any time.

use std::{
    collections::VecDeque,
    ops::Deref,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::SeqCst},
    },
};

use tokio::sync::MutexGuard;

use super::{audience::Published, copy::LiveCopy};
use crate::{
    limits::RECENT_EVENTS,
    matches::{GameId, Match, Refusal, Step},
    runtime::support::lock_or_time_out,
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
    /// Its lock serialises the game's commands and reloads, and holds 32 bits of each stored request
    /// key, so that a new request needs no look-up of its receipt.
    copy: LiveCopy<Latest, Vec<u32>>,
    /// The count of prunes that was last noted.
    prunes: AtomicU64,
    /// Whether a task is playing this game's bots.
    pub has_bot_task: AtomicBool,
}

impl Deref for LiveGame {
    type Target = LiveCopy<Latest, Vec<u32>>;

    fn deref(&self) -> &Self::Target {
        &self.copy
    }
}

impl LiveGame {
    pub(super) fn new(id: GameId) -> Self {
        let (copy, prunes, has_bot_task) = Default::default();
        Self { id, copy, prunes, has_bot_task }
    }

    pub fn snapshot(&self) -> Result<Snapshot, Refusal> {
        self.latest().snapshot.clone().ok_or_else(Refusal::game_not_found)
    }

    pub(super) async fn lock(self: &Arc<Self>) -> Result<LockedGame<'_>, Refusal> {
        Ok(LockedGame { game: self, seen_requests: lock_or_time_out(&self.changing).await? })
    }

    /// Marks the game stale if `tidelog prune` has run since the last call, or may be running.
    pub(super) fn note_prunes(&self, count: Option<u64>) {
        if count != Some(self.prunes.load(SeqCst)) {
            self.mark_stale_quietly();
            count.inspect(|&count| self.prunes.store(count, SeqCst));
        }
    }
}

/// A game whose lock is held. Only through this can its memory change.
pub struct LockedGame<'a> {
    pub game: &'a Arc<LiveGame>,
    pub(super) seen_requests: MutexGuard<'a, Vec<u32>>,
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
