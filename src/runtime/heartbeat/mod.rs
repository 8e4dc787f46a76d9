//! Notices outages: time in which no server could commit, and which no player's clock is charged.
//!
//! While clocks run, servers keep writing the current time to the database. That is the heartbeat.
//! While none runs they only read, which is enough to tell whether the database is there.
//! A server that has just started, has failed to commit, or was paused records the time since the
//! last heartbeat of any server as an outage.

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use tokio::sync::watch;

use super::support::{Tasks, TimeSource, lock, lock_or_time_out};
use crate::{
    limits::{DATABASE_TIMEOUT, MAX_UNCREDITED_STALL},
    matches::{Millis, Refusal, Time},
    store::{Outage, Store, Write},
};

/// A crash is counted from the last beat, so it may be overestimated by this much.
const BEAT_INTERVAL: Duration = Duration::from_millis(250);
/// With several servers, a heartbeat this recent shows that another one kept running.
const SHARED_SLACK: Duration = Duration::from_secs(1);

pub struct Heartbeat {
    store: Arc<Store>,
    time: TimeSource,
    state: Mutex<State>,
    /// Held while a beat is written, so that an outage is recorded once.
    beating: tokio::sync::Mutex<()>,
    is_healthy: watch::Sender<bool>,
}

#[derive(Default)]
struct State {
    last_beat: Option<Instant>,
    /// The store's count at the last beat.
    failed_commits: u64,
    /// Oldest first.
    outages: Vec<Outage>,
}

impl Heartbeat {
    pub fn new(store: &Arc<Store>, time: &TimeSource) -> Self {
        Self {
            store: store.clone(),
            time: time.clone(),
            state: Mutex::default(),
            beating: ().into(),
            is_healthy: watch::Sender::new(true),
        }
    }

    /// Records the time since the last server stopped, and then keeps beating. If that first write
    /// fails, no clock is judged until a later one succeeds.
    pub async fn start(self: &Arc<Self>, tasks: &Tasks) {
        let _ = self.beat().await;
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
        let lost = later.iter().map(|outage| outage.ended.since(outage.began.max(then)));
        Some((lost.fold(Millis::ZERO, |sum, lost| sum + lost), later.last()?.ended))
    }

    /// Whether there may have been an outage that is not recorded yet.
    pub fn suspects_outage(&self) -> bool {
        let state = lock(&self.state);
        state.failed_commits != self.store.failed_commits()
            || state.last_beat.is_none_or(|beat| beat.elapsed() > MAX_UNCREDITED_STALL)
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
        let (began, failed_commits) = (Instant::now(), self.store.failed_commits());
        let (now, is_shared) = (self.time.now(), self.store.is_shared());
        if self.suspects_outage() {
            let slack = if is_shared { SHARED_SLACK.into() } else { Millis::ZERO };
            self.store.write(Write::default().note_outage(now, slack).heartbeat(now)).await?;
            let outages = self.store.outages().await?;
            lock(&self.state).outages = outages;
        } else if self.may_have_clocks().await {
            self.store.write(Write::default().heartbeat(now)).await?;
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
