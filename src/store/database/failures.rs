//! Counts and logs the commits that fail or stall.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering},
    },
    time::Instant,
};

use tokio::sync::Notify;

#[derive(Default)]
pub struct Failures {
    count: AtomicU64,
    /// Whether the last commit failed, so that an outage is logged once.
    is_ongoing: AtomicBool,
    /// Notified when a commit becomes overdue.
    pub stalls: Arc<Notify>,
    pub commit_timer: Arc<CommitTimer>,
}

/// When the commit that is under way began.
#[derive(Default)]
pub struct CommitTimer(Mutex<Option<Instant>>);

impl CommitTimer {
    pub fn running_since(&self) -> Option<Instant> {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn set(&self, began: Option<Instant>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = began;
    }
}

impl Failures {
    pub fn count(&self) -> u64 {
        self.count.load(Ordering::Relaxed)
    }

    pub fn note(&self, cause: &str) {
        self.count.fetch_add(1, Ordering::Relaxed);
        metrics::counter!("tidelog_commit_failures_total").increment(1);
        if !self.is_ongoing.swap(true, Ordering::Relaxed) {
            tracing::warn!(cause, "the database takes no commits");
        }
    }

    pub fn note_lost(&self) {
        self.count.fetch_add(1, Ordering::Relaxed);
    }

    pub fn note_end(&self) {
        if self.is_ongoing.swap(false, Ordering::Relaxed) {
            tracing::info!("the database takes commits again");
        }
    }
}
