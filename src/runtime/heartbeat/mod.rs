//! Notices outages: time in which no server could commit, and which no player's clock is charged.
//!
//! While clocks run, servers keep writing the current time to the database. That is the heartbeat.
//! While none runs they only read, which is enough to tell whether the database is there.
//! A server that has just started, has failed to commit, or has missed its beats records the time
//! since the last heartbeat of any server as an outage. Shorter stalls come from [`StallMonitor`],
//! and the wait of a crowd that comes back after a restart from [`Crowd`].

mod crowd;
mod stall_monitor;

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use tokio::sync::watch;

use self::{crowd::Crowd, stall_monitor::StallMonitor};
use super::support::{Tasks, TimeSource, lock, lock_or_time_out};
use crate::{
    limits::{BRIEF_STALL, DATABASE_TIMEOUT, MAX_HEARTBEAT_GAP},
    matches::{Millis, Refusal, Time},
    store::{Outage, Store, StoreError, Write},
};

/// A crash is counted from the last beat, so it may be overestimated by this much.
const BEAT_INTERVAL: Duration = Duration::from_millis(250);
/// With several servers, a heartbeat this recent shows that another one kept running.
const SHARED_SLACK: Duration = Duration::from_secs(1);
/// Brief stalls are forgotten after this long, since a busy host may cause thousands a day.
const BRIEF_STALL_AGE: Duration = Duration::from_secs(3600);

pub struct Heartbeat {
    store: Arc<Store>,
    time: TimeSource,
    stalls: Arc<StallMonitor>,
    state: Mutex<State>,
    /// Held while a beat is written, so that an outage is recorded once.
    beating: tokio::sync::Mutex<()>,
    is_healthy: watch::Sender<bool>,
}

#[derive(Default)]
struct State {
    last_beat: Option<Instant>,
    /// The last heartbeat that this server wrote.
    written: Option<Time>,
    /// The store's count at the last beat.
    failed_commits: u64,
    /// Oldest first, and without overlaps.
    outages: Vec<Outage>,
    crowd: Crowd,
}

impl Heartbeat {
    pub fn new(store: &Arc<Store>, time: &TimeSource) -> Self {
        Self {
            store: store.clone(),
            time: time.clone(),
            stalls: StallMonitor::new(time).into(),
            state: Mutex::default(),
            beating: ().into(),
            is_healthy: watch::Sender::new(true),
        }
    }

    /// Records the time since the last server stopped, and then keeps beating. If that first write
    /// fails, no clock is judged until a later one succeeds.
    pub async fn start(self: &Arc<Self>, tasks: &Tasks) {
        let _ = self.beat().await;
        if self.may_have_clocks().await {
            lock(&self.state).crowd.expect(self.time.now());
        }
        // A move on PostgreSQL waits for a read, and so does a beat before it commits.
        let lead = if self.store.is_shared() { 2 * BEAT_INTERVAL } else { Duration::ZERO };
        self.stalls.start(self.store.commit_timer(), lead.into());
        tasks.every(BEAT_INTERVAL, "heartbeat", self, |it| async move { it.beat().await });
    }

    /// Whether the database works, as far as the last beat showed.
    pub fn health(&self) -> watch::Receiver<bool> {
        self.is_healthy.subscribe()
    }

    /// The time lost to outages since `then`, and when the last of them ended.
    pub fn time_lost_since(&self, then: Time) -> Option<(Millis, Time)> {
        let state = lock(&self.state);
        let later = &state.outages[state.outages.partition_point(|outage| outage.ended <= then)..];
        let mut with_crowd = state.crowd.after(then, || self.time.now());
        if !with_crowd.is_empty() {
            with_crowd.extend(later);
            with_crowd.sort_by_key(|outage| outage.began);
            with_crowd = merge_overlaps(with_crowd);
        }
        let later = if with_crowd.is_empty() { later } else { &with_crowd };
        let lost = later.iter().map(|outage| outage.ended.since(outage.began.max(then)));
        Some((lost.fold(Millis::ZERO, |sum, lost| sum + lost), later.last()?.ended))
    }

    /// Call it when a crowd of callers arrives, and when it has been served.
    pub fn note_crowd(&self, is_crowded: bool) {
        lock(&self.state).crowd.note(is_crowded, self.time.now());
    }

    /// Whether there may have been an outage that is not recorded yet.
    pub fn suspects_outage(&self) -> bool {
        self.has_missed_beats() || self.stalls.suspects_stall()
    }

    fn has_missed_beats(&self) -> bool {
        let state = lock(&self.state);
        state.failed_commits != self.store.failed_commits()
            || state.last_beat.is_none_or(|beat| beat.elapsed() > MAX_HEARTBEAT_GAP)
    }

    /// Must succeed before a clock is judged, or a player could lose on time to an outage.
    pub async fn record_suspected_outage(&self) -> Result<(), Refusal> {
        if self.suspects_outage() {
            let _beating = lock_or_time_out(&self.beating).await?;
            if self.suspects_outage() {
                self.write_in_time().await?;
            }
        }
        Ok(())
    }

    pub async fn beat(&self) -> Result<(), Refusal> {
        let _beating = lock_or_time_out(&self.beating).await?;
        let beat = self.write_in_time().await;
        self.is_healthy.send_if_modified(|was| std::mem::replace(was, beat.is_ok()) != *was);
        beat
    }

    /// A beat that lands late needs nothing done after it, so it can simply be given up.
    async fn write_in_time(&self) -> Result<(), Refusal> {
        let written = tokio::time::timeout(DATABASE_TIMEOUT, self.write()).await;
        written.unwrap_or_else(|_| Err(Refusal::try_again("the database is unavailable")))
    }

    async fn write(&self) -> Result<(), Refusal> {
        let stalls = self.stalls.unrecorded().await;
        let (began, failed_commits) = (Instant::now(), self.store.failed_commits());
        let (now, is_shared) = (self.time.now(), self.store.is_shared());
        let has_missed_beats = self.has_missed_beats();
        if has_missed_beats || !stalls.is_empty() {
            let note = |write: Write, &stall| write.note_stall(stall, SHARED_SLACK.into());
            let mut write = stalls.iter().fold(Write::default(), note);
            if has_missed_beats {
                let slack = if is_shared { SHARED_SLACK.into() } else { Millis::ZERO };
                write = write.note_outage(now, slack);
            }
            let write = write.forget_outages(BRIEF_STALL.into(), now - BRIEF_STALL_AGE.into());
            self.store.write(write.heartbeat(now)).await?;
            lock(&self.state).written = Some(now);
            let outages = merge_overlaps(self.store.outages().await?);
            lock(&self.state).outages = outages;
            self.stalls.mark_recorded(stalls.len());
        } else if self.may_have_clocks().await {
            let last = lock(&self.state).written.filter(|_| is_shared);
            let write = last.into_iter().fold(Write::default(), Write::require_heartbeat);
            match self.store.write(write.heartbeat(now)).await {
                // The database was restored. The next beat records the time since as an outage.
                Err(StoreError::Conflict) => self.store.note_lost_commits(),
                written => lock(&self.state).written = written.map(|_| Some(now))?,
            }
        }
        let mut state = lock(&self.state);
        (state.last_beat, state.failed_commits) = (Some(began), failed_commits);
        Ok(())
    }

    /// If the database does not say so at once, the beat is written. Then slow reads cannot pass
    /// for an outage, and a real one shows as a failed commit.
    async fn may_have_clocks(&self) -> bool {
        let answer = tokio::time::timeout(BEAT_INTERVAL, self.store.any_clock_runs()).await;
        !matches!(answer, Ok(Ok(false)))
    }
}

/// Several servers may record one stall, each with its own ends. `outages` is sorted by `began`.
fn merge_overlaps(mut outages: Vec<Outage>) -> Vec<Outage> {
    outages.dedup_by(|next, kept| {
        let overlaps = next.began <= kept.ended;
        if overlaps {
            kept.ended = kept.ended.max(next.ended);
        }
        overlaps
    });
    outages
}
