//! One game in memory. It is only a cache of the log, and can be rebuilt at any time.

use std::{
    ops::Deref,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::SeqCst},
    },
};

use tokio::sync::MutexGuard;

use super::{
    audience::{Published, Recent},
    copy::LiveCopy,
};
use crate::{
    matches::{GameId, Match, Refusal, Step},
    runtime::support::lock_or_time_out,
    store::{GameKey, LogEnd},
};

/// Sizes are rounded up to this, so that few moves need tell the cache of a new one.
const SIZE_STEP_BYTES: usize = 512;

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
    pub recent: Recent,
    /// The `rewinds` of the snapshot, which outlast it.
    pub(super) rewinds: u32,
}

pub struct LiveGame {
    pub id: GameId,
    /// Its lock serialises the game's commands and reloads, and holds 32 bits of each stored request
    /// key in order, so that a new request needs no look-up of its receipt.
    copy: LiveCopy<Latest, Vec<u32>>,
    /// The count of prunes that was last noted.
    prunes: AtomicU64,
    /// The size that the cache was last told.
    pub(super) counted_bytes: AtomicUsize,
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
        let (copy, prunes, counted_bytes, has_bot_task) = Default::default();
        Self { id, copy, prunes, counted_bytes, has_bot_task }
    }

    pub fn snapshot(&self) -> Result<Snapshot, Refusal> {
        self.latest().snapshot.clone().ok_or_else(Refusal::game_not_found)
    }

    /// Whether it is loaded, but with a stand-in for its rules.
    pub(super) fn lacks_rules(&self) -> bool {
        self.latest().snapshot.as_ref().is_some_and(|it| !it.state.kind().has_rules())
    }

    /// About how much memory it takes. `None` if it is not loaded.
    pub(super) fn bytes(&self) -> Option<usize> {
        let latest = self.latest();
        let state = &latest.snapshot.as_ref()?.state;
        let requests = size_of::<u32>() * state.sequence() as usize;
        let bytes = size_of::<Self>() + state.bytes() + requests + latest.recent.bytes();
        Some(bytes.next_multiple_of(SIZE_STEP_BYTES))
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
        let seen = &mut *self.seen_requests;
        if seen.len() == seen.capacity() {
            seen.reserve_exact(16 + seen.len() / 16);
        }
        seen.insert(seen.partition_point(|&other| other < request as u32), request as u32);
    }

    pub fn note_requests(&mut self, requests: &[i64]) {
        self.seen_requests.reserve_exact(requests.len());
        self.seen_requests.extend(requests.iter().map(|&request| request as u32));
        self.seen_requests.sort();
    }

    /// `false` is certain. `true` must be confirmed by the database.
    pub fn may_have_seen(&self, request: i64) -> bool {
        self.seen_requests.binary_search(&(request as u32)).is_ok()
    }

    /// Shows readers what is now on disk, and wakes the watchers. `None` if the game is gone.
    pub fn publish(&self, snapshot: Option<Snapshot>, steps: &[Step]) {
        let mut latest = self.game.latest();
        // A game that is gone may come back from a backup.
        let rewinds = snapshot.as_ref().map_or(latest.rewinds.wrapping_add(1), |it| it.rewinds);
        if std::mem::replace(&mut latest.rewinds, rewinds) != rewinds {
            latest.recent = Recent::default();
        }
        latest.snapshot = snapshot;
        if self.game.audience.is_empty() {
            latest.recent = Recent::default();
            return;
        }
        steps.iter().for_each(|step| latest.recent.push(Published::new(step)));
        drop(latest);
        self.game.audience.wake();
    }
}
