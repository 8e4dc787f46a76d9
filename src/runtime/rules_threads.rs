//! The threads that run one custom game's rules. Each takes job after job from one queue, so that it
//! need not be woken for each, and its interpreter stays in the processor's cache.

use std::{
    collections::VecDeque,
    num::NonZeroUsize,
    sync::{Arc, LazyLock, Mutex},
    thread,
    time::Duration,
};

use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore, oneshot},
    task::spawn_blocking,
    time::{Instant, sleep, timeout_at},
};

use super::support::{Cache, lock};
use crate::limits::{RULES_STANDSTILL, RULES_THREADS_PER_GAME};

/// By the game's name. They are the process's, as the cores are.
static OF_GAME: LazyLock<Cache<String, RulesThreads>> = LazyLock::new(|| Cache::new(0));
static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));

pub struct RulesThreads {
    queue: Mutex<Queue>,
    /// A permit for each thread that the game may still have.
    spare: Arc<Semaphore>,
    /// Held by the one caller who checks that the queue moves.
    lookout: tokio::sync::Mutex<()>,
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
    NotBegun,
    /// The work keeps its thread until it ends.
    NotEnded,
}

impl RulesThreads {
    pub fn of(name: &String) -> Arc<Self> {
        OF_GAME.entry(name, || Self {
            queue: Mutex::default(),
            spare: Semaphore::new(RULES_THREADS_PER_GAME).into(),
            lookout: ().into(),
        })
    }

    /// Counts a thread as the game's, if it may have another.
    pub fn reserve(&self) -> Option<OwnedSemaphorePermit> {
        self.spare.clone().try_acquire_owned().ok()
    }

    /// Waits for `work`, which must not panic. Once it has begun, it may take as long as `limit`.
    pub async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        begin_by: Instant,
        limit: Duration,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Late> {
        let (answer, answered) = oneshot::channel();
        let ticket = self.enqueue(Box::new(move || drop(answer.send(work()))));
        let overdue = async {
            if timeout_at(begin_by, self.keep_moving(&ticket)).await.is_err() {
                return Late::NotBegun;
            }
            sleep(limit).await;
            Late::NotEnded
        };
        tokio::select! {
            biased;
            Ok(answer) = answered => Ok(answer),
            late = overdue => Err(late),
        }
    }

    fn enqueue(self: &Arc<Self>, job: Box<dyn FnOnce() + Send>) -> Ticket<'_> {
        let mut queue = lock(&self.queue);
        let number = queue.tickets;
        queue.tickets += 1;
        queue.jobs.push_back((number, job));
        let has_idle_core = queue.threads < *CORES;
        drop(queue);
        if has_idle_core {
            self.add_thread();
        }
        Ticket(&self.queue, number)
    }

    /// Adds a thread whenever slow rules hold up the queue, until this ticket's job has begun.
    async fn keep_moving(self: &Arc<Self>, ticket: &Ticket<'_>) {
        let _lookout = self.lookout.lock().await;
        let first = || lock(&self.queue).jobs.front().map(|job| job.0);
        while let Some(waiting) = first().filter(|&first| first <= ticket.1) {
            sleep(RULES_STANDSTILL).await;
            if first() == Some(waiting) {
                self.add_thread();
            }
        }
    }

    fn add_thread(self: &Arc<Self>) {
        let Some(permit) = self.reserve() else { return };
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

    const LONG: Duration = Duration::from_secs(60);

    /// Has so many jobs hang until `gate` is free, and waits until all have been given up.
    async fn hang(threads: &Arc<RulesThreads>, jobs: usize, gate: &'static RwLock<()>) {
        let hanging = || drop(gate.read());
        let run = |_| threads.run(Instant::now() + LONG, Duration::ZERO, hanging);
        for outcome in join_all((0..jobs).map(run)).await {
            assert_eq!(outcome, Err(Late::NotEnded));
        }
    }

    #[tokio::test]
    #[expect(clippy::await_holding_lock, reason = "only the rules' threads wait for it")]
    async fn jobs_pass_those_that_hang_until_no_thread_is_left() {
        static GATE: RwLock<()> = RwLock::new(());
        let (threads, closed) = (RulesThreads::of(&"hanging".into()), GATE.write());
        hang(&threads, RULES_THREADS_PER_GAME - 1, &GATE).await;
        assert_eq!(threads.run(Instant::now() + LONG, LONG, || 7).await, Ok(7));

        hang(&threads, 1, &GATE).await;
        let (ran, has_run) = mpsc::channel();
        let soon = Instant::now() + 3 * RULES_STANDSTILL;
        assert_eq!(threads.run(soon, LONG, move || ran.send(())).await, Err(Late::NotBegun));
        assert_eq!(has_run.try_recv(), Err(mpsc::TryRecvError::Disconnected));

        drop(closed);
        assert_eq!(threads.run(Instant::now() + LONG, LONG, || 8).await, Ok(8));
    }
}
