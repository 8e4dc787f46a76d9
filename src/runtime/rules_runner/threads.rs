//! The threads that run one game's rules. Each takes job after job from one queue, so that it
//! need not be woken for each, and its interpreter stays in the processor's cache.

use std::{
    collections::VecDeque,
    convert::Infallible,
    future::pending,
    num::NonZeroUsize,
    sync::{Arc, LazyLock, Mutex},
    thread,
    time::Duration,
};

use tokio::{
    runtime::{self, Handle},
    sync::{Semaphore, oneshot},
    task::spawn_blocking,
    time::sleep,
};

use super::own_time::OwnTime;
use crate::{
    limits::{RULES_STANDSTILL, RULES_THREADS_PER_GAME},
    runtime::support::{Cache, lock},
};

/// By the game's name. The limit is the whole process's, as the cores are.
static SPARE: LazyLock<Cache<String, Semaphore>> = LazyLock::new(|| Cache::new(0));
/// Each tokio runtime has its own, since it waits for its threads when it is dropped.
static QUEUES: LazyLock<Cache<(runtime::Id, String), RulesThreads>> =
    LazyLock::new(|| Cache::new(0));
static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));

/// How often a job that has not answered is looked at.
const CHECK_INTERVAL: Duration = Duration::from_millis(50);

pub struct RulesThreads {
    queue: Mutex<Queue>,
    /// A permit for each further thread that this game may have.
    spare: Arc<Semaphore>,
    /// Held by the one caller who checks that the queue moves.
    stall_monitor: tokio::sync::Mutex<()>,
}

#[derive(Default)]
struct Queue {
    /// Each with its ticket, in ascending order.
    jobs: VecDeque<(u64, Box<dyn FnOnce() + Send>)>,
    tickets: u64,
    threads: usize,
}

/// Takes its job out of the queue when it is dropped, unless a thread has done so.
struct Ticket<'a>(&'a Mutex<Queue>, u64);

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        let jobs = &mut lock(self.0).jobs;
        if let Ok(at) = jobs.binary_search_by_key(&self.1, |job| job.0) {
            jobs.remove(at);
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Late {
    /// Others kept the threads busy, which is no fault of this job's.
    NotBegun,
    /// The job used up its [`OwnTime`]. It keeps its thread until it ends.
    NotEnded,
}

#[derive(Clone, Copy)]
pub struct Limits {
    /// For the wait until the job begins.
    pub queued: Duration,
    pub own_time: Duration,
}

impl Limits {
    /// Returns once a limit is passed. It counts checks, so a stall is one interval however long.
    async fn passed(self, job: &Mutex<Option<OwnTime>>) -> Late {
        let mut queued = Duration::ZERO;
        loop {
            sleep(CHECK_INTERVAL).await;
            queued += CHECK_INTERVAL;
            match lock(job).as_mut().map(|time| time.sample(CHECK_INTERVAL)) {
                None if queued >= self.queued => return Late::NotBegun,
                Some(used) if used >= self.own_time => return Late::NotEnded,
                _ => {}
            }
        }
    }
}

impl RulesThreads {
    pub fn of(name: &str) -> Arc<Self> {
        QUEUES.entry(&(Handle::current().id(), name.into()), || Self {
            queue: Mutex::default(),
            spare: SPARE.entry(&name.into(), || Semaphore::new(RULES_THREADS_PER_GAME)),
            stall_monitor: ().into(),
        })
    }

    /// Waits for `permit` and then for `work`, which must not panic.
    pub async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        permit: impl Future<Output: Send>,
        limits: Limits,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Late> {
        let own_time = Arc::new(Mutex::new(None));
        let answer = async {
            let _permit = permit.await;
            let ((answer, answered), own_time) = (oneshot::channel(), own_time.clone());
            let ticket = self.enqueue(Box::new(move || {
                *lock(&own_time) = Some(OwnTime::start());
                let _ = answer.send(work());
            }));
            tokio::select! {
                biased;
                Ok(answer) = answered => answer,
                never = self.keep_moving(&ticket) => match never {},
            }
        };
        tokio::select! {
            biased;
            answer = answer => Ok(answer),
            late = limits.passed(&own_time) => Err(late),
        }
    }

    fn enqueue(self: &Arc<Self>, job: Box<dyn FnOnce() + Send>) -> Ticket<'_> {
        let mut queue = lock(&self.queue);
        // The first in line waits for no thread, since all of them may hang.
        let needs_thread = queue.jobs.is_empty() || queue.threads < *CORES;
        let number = queue.tickets;
        queue.tickets += 1;
        queue.jobs.push_back((number, job));
        drop(queue);
        if needs_thread {
            self.add_thread();
        }
        Ticket(&self.queue, number)
    }

    /// Adds a thread whenever slow rules hold up the queue, until this ticket's job has begun.
    async fn keep_moving(self: &Arc<Self>, ticket: &Ticket<'_>) -> Infallible {
        let stall_monitor = self.stall_monitor.lock().await;
        let first = || lock(&self.queue).jobs.front().map(|job| job.0);
        while let Some(waiting) = first().filter(|&first| first <= ticket.1) {
            sleep(RULES_STANDSTILL).await;
            if first() == Some(waiting) {
                self.add_thread();
            }
        }
        drop(stall_monitor);
        pending().await
    }

    fn add_thread(self: &Arc<Self>) {
        let Ok(permit) = self.spare.clone().try_acquire_owned() else { return };
        lock(&self.queue).threads += 1;
        let threads = self.clone();
        spawn_blocking(move || {
            let _permit = permit;
            while let Some(job) = threads.next_job() {
                job();
            }
        });
    }

    /// `None` tells the thread to end.
    fn next_job(&self) -> Option<Box<dyn FnOnce() + Send>> {
        let mut queue = lock(&self.queue);
        let job = queue.jobs.pop_front().map(|(_, job)| job);
        queue.threads -= usize::from(job.is_none());
        job
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{RwLock, mpsc};

    use futures_util::future::join_all;

    use super::*;

    const LONG: Limits =
        Limits { queued: Duration::from_secs(60), own_time: Duration::from_secs(60) };

    /// Starts jobs that block on `gate`, and waits until each has timed out.
    async fn hang(threads: &Arc<RulesThreads>, jobs: usize, gate: &'static RwLock<()>) {
        let hanging = || drop(gate.read());
        let run = |_| threads.run(async {}, Limits { own_time: Duration::ZERO, ..LONG }, hanging);
        for outcome in join_all((0..jobs).map(run)).await {
            assert_eq!(outcome, Err(Late::NotEnded));
        }
    }

    #[tokio::test]
    async fn jobs_pass_those_that_hang_until_no_thread_is_left() {
        static GATE: RwLock<()> = RwLock::new(());
        let (threads, closed) = (RulesThreads::of("hanging"), GATE.write());
        hang(&threads, RULES_THREADS_PER_GAME - 1, &GATE).await;
        assert_eq!(threads.run(async {}, LONG, || 7).await, Ok(7));

        hang(&threads, 1, &GATE).await;
        let (ran, has_run) = mpsc::channel();
        let soon = Limits { queued: 3 * RULES_STANDSTILL, ..LONG };
        assert_eq!(threads.run(async {}, soon, move || ran.send(())).await, Err(Late::NotBegun));
        assert_eq!(has_run.try_recv(), Err(mpsc::TryRecvError::Disconnected));

        drop(closed);
        assert_eq!(threads.run(async {}, LONG, || 8).await, Ok(8));
    }
}
