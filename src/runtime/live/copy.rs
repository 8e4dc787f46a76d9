//! The one copy in memory of something stored, which all its readers and watchers share.

use std::sync::{
    self,
    atomic::{AtomicU64, Ordering::SeqCst},
};

use tokio::sync::{Mutex, MutexGuard};

use super::audience::Audience;
use crate::{
    api::ErrorReason,
    limits::DATABASE_RETRY_DELAY,
    matches::Refusal,
    runtime::support::{lock, lock_or_time_out},
};

/// Readers see a `T`. Whoever holds the lock may change it, and has an `L` to itself.
pub struct LiveCopy<T, L = ()> {
    latest: sync::Mutex<T>,
    pub(super) changing: Mutex<L>,
    pub audience: Audience,
    /// How often it has been marked stale, and how many of those marks a reload has covered.
    stale_marks: AtomicU64,
    covered_marks: AtomicU64,
}

impl<T: Default, L: Default> Default for LiveCopy<T, L> {
    /// It is not loaded yet, and so is stale.
    fn default() -> Self {
        let (latest, changing, audience, covered_marks) = Default::default();
        Self { latest, changing, audience, stale_marks: AtomicU64::new(1), covered_marks }
    }
}

impl<T, L> LiveCopy<T, L> {
    pub fn latest(&self) -> sync::MutexGuard<'_, T> {
        lock(&self.latest)
    }

    /// Whether the database may hold something that memory lacks.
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

    /// For a caller who will reload it, so that no watcher need wake.
    pub fn mark_stale_quietly(&self) {
        self.stale_marks.fetch_add(1, SeqCst);
    }

    /// Takes the lock if the caller is to reload it. Callers who ask at the same time share one read.
    pub async fn lock_if_stale(&self) -> Result<Option<MutexGuard<'_, L>>, Refusal> {
        let stale_marks = self.stale_marks();
        if self.has_covered(stale_marks) {
            return Ok(None);
        }
        let guard = lock_or_time_out(&self.changing).await?;
        Ok((!self.has_covered(stale_marks)).then_some(guard))
    }

    /// Take it before a reload, and hand it to [`Self::mark_fresh`] after.
    pub fn stale_marks(&self) -> u64 {
        self.stale_marks.load(SeqCst)
    }

    /// Notes that memory holds all that was on disk at this count of [`Self::stale_marks`].
    pub fn mark_fresh(&self, stale_marks: u64) {
        self.covered_marks.fetch_max(stale_marks, SeqCst);
    }

    fn has_covered(&self, stale_marks: u64) -> bool {
        self.covered_marks.load(SeqCst) >= stale_marks
    }
}

/// Runs a stream's read in a task, since a stream whose client stops reading would keep the locks.
/// A database that is down gives `None`, after a pause: the stream has missed nothing, and goes on.
pub async fn read_for_stream<T: Send + 'static>(
    read: impl Future<Output = Result<T, Refusal>> + Send + 'static,
) -> Result<Option<T>, Refusal> {
    match tokio::spawn(read).await.map_err(|_| Refusal::corrupt("it cannot be read"))? {
        Err(refusal) if refusal.is(ErrorReason::TryAgain) => {
            tokio::time::sleep(DATABASE_RETRY_DELAY).await;
            Ok(None)
        }
        outcome => outcome.map(Some),
    }
}
