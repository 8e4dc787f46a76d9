//! Notices when the process or the database stands still, and tells that from load.
//!
//! It has a thread of its own, since busy async workers would wake a task late.

use std::{
    fs,
    sync::{Arc, Mutex},
    thread,
    time::{Duration, Instant},
};

use cpu_time::ProcessTime;

use crate::{
    matches::{Millis, Time},
    runtime::support::{TimeSource, lock},
    store::{CommitTimer, Outage},
};

const TICK: Duration = Duration::from_millis(10);
/// On a healthy virtual machine, a timer may be some 25 ms late.
const MIN_PROCESS_STALL: Duration = Duration::from_millis(50);
/// Far longer than a healthy disk takes for one commit.
const MIN_COMMIT_STALL: Duration = Duration::from_millis(500);

pub struct StallMonitor {
    time: TimeSource,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// `None` until the monitor runs.
    last_tick: Option<Reading>,
    is_commit_stalled: bool,
    /// The stalls that the database does not have yet, oldest first.
    unrecorded: Vec<Outage>,
}

#[derive(Clone, Copy)]
struct Reading {
    instant: Instant,
    time: Time,
}

impl Reading {
    fn now(time: &TimeSource) -> Self {
        Self { instant: Instant::now(), time: time.now() }
    }

    /// The span up to `end`, if it is at least so long. `None` also if the time of day was stopped
    /// or set meanwhile, which says nothing of a stall.
    fn stall_until(self, end: Self, at_least: Duration) -> Option<Outage> {
        let passed = end.instant - self.instant;
        let agrees = passed.abs_diff(end.time.since(self.time).into()) < passed / 4;
        (passed >= at_least && agrees).then_some(Outage { began: self.time, ended: end.time })
    }
}

/// A commit that is under way.
struct Commit {
    began: Instant,
    first_seen: Reading,
    cpu_before: Duration,
}

impl Commit {
    /// A commit that is slow while the process is busy is slow from load.
    fn stall_until(&self, now: Reading) -> Option<Outage> {
        let stall = self.first_seen.stall_until(now, MIN_COMMIT_STALL)?;
        let cpu = ProcessTime::now().as_duration().saturating_sub(self.cpu_before);
        (cpu < (now.instant - self.first_seen.instant) / 2).then_some(stall)
    }
}

/// How long this thread has waited for a processor in all. Only Linux says.
fn time_in_run_queue() -> Duration {
    let numbers = fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    Duration::from_nanos(numbers.split(' ').nth(1).and_then(|it| it.parse().ok()).unwrap_or(0))
}

impl StallMonitor {
    pub fn new(time: &TimeSource) -> Self {
        Self { time: time.clone(), state: Mutex::default() }
    }

    /// Runs until the monitor is dropped. The database may stand still for `lead` before a commit
    /// begins and shows it.
    pub fn start(self: &Arc<Self>, commits: Arc<CommitTimer>, lead: Millis) {
        let (monitor, time) = (Arc::downgrade(self), self.time.clone());
        thread::spawn(move || {
            let (mut queued, mut last) = (time_in_run_queue(), Reading::now(&time));
            let (mut commit, mut was_commit_stalled) = (None::<Commit>, false);
            loop {
                thread::sleep(TICK);
                let Some(monitor) = monitor.upgrade() else { return };
                let (queued_next, now) = (time_in_run_queue(), Reading::now(&time));
                let load = || time_in_run_queue().saturating_sub(queued);
                let paused = last.stall_until(now, MIN_PROCESS_STALL);
                let paused = paused.and_then(|_| last.stall_until(now, MIN_PROCESS_STALL + load()));

                let running = commits.running_since();
                let ended = commit.take_if(|commit| Some(commit.began) != running);
                let waited = ended
                    .filter(|_| was_commit_stalled)
                    .map(|commit| Outage { began: commit.first_seen.time - lead, ended: now.time });
                if let (None, Some(began)) = (&commit, running) {
                    let cpu_before = ProcessTime::now().as_duration();
                    commit = Some(Commit { began, first_seen: last, cpu_before });
                }
                was_commit_stalled =
                    commit.as_ref().is_some_and(|it| it.stall_until(now).is_some());

                let mut state = lock(&monitor.state);
                state.unrecorded.extend(waited.into_iter().chain(paused));
                (state.last_tick, state.is_commit_stalled) = (Some(now), was_commit_stalled);
                (queued, last) = (queued_next, now);
            }
        });
    }

    /// Whether there is, or may be, a stall that is not recorded.
    pub fn suspects_stall(&self) -> bool {
        let state = lock(&self.state);
        !state.unrecorded.is_empty() || self.is_undecided(&state)
    }

    /// After a pause, other threads may run before the monitor's has seen it.
    fn is_undecided(&self, state: &State) -> bool {
        let is_late = |tick: Reading| {
            tick.instant.elapsed() >= MIN_PROCESS_STALL
                && tick.stall_until(Reading::now(&self.time), MIN_PROCESS_STALL).is_some()
        };
        state.is_commit_stalled || state.last_tick.is_some_and(is_late)
    }

    /// The stalls up to now that are not recorded. It waits for the end of one that is under way.
    pub async fn unrecorded(&self) -> Vec<Outage> {
        while self.is_undecided(&lock(&self.state)) {
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
        lock(&self.state).unrecorded.clone()
    }

    /// Forgets so many of the oldest stalls.
    pub fn mark_recorded(&self, count: usize) {
        lock(&self.state).unrecorded.drain(..count);
    }
}
