//! The threads that run one custom game's rules. Each takes job after job from one queue, so that it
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
    time::{Instant, sleep, sleep_until, timeout_at},
};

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

/// A permit for each further thread that this game may have.
pub fn spare_threads(name: &str) -> Arc<Semaphore> {
    SPARE.entry(&name.into(), || Semaphore::new(RULES_THREADS_PER_GAME))
}

pub struct RulesThreads {
    queue: Mutex<Queue>,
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
    pub fn of(name: &str) -> Arc<Self> {
        QUEUES.entry(&(Handle::current().id(), name.into()), || Self {
            queue: Mutex::default(),
            spare: spare_threads(name),
            lookout: ().into(),
        })
    }

    /// Waits for `work`, which must not panic. Once it has begun, it may take as long as `limit`.
    pub async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        begin_by: Instant,
        limit: Duration,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Late> {
        let ((begin, began), (answer, answered)) = (oneshot::channel(), oneshot::channel());
        let ticket = self.enqueue(Box::new(move || {
            let _ = begin.send(Instant::now());
            let _ = answer.send(work());
        }));
        let overdue = async {
            // No job is late sooner than this, and most are done, so their start need wake no task.
            sleep_until(begin_by.min(Instant::now() + limit)).await;
            let Ok(Ok(began)) = timeout_at(begin_by, began).await else { return Late::NotBegun };
            sleep_until(began + limit).await;
            Late::NotEnded
        };
        tokio::select! {
            biased;
            Ok(answer) = answered => Ok(answer),
            late = overdue => Err(late),
            never = self.keep_moving(&ticket) => match never {},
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
        let lookout = self.lookout.lock().await;
        let first = || lock(&self.queue).jobs.front().map(|job| job.0);
        while let Some(waiting) = first().filter(|&first| first <= ticket.1) {
            sleep(RULES_STANDSTILL).await;
            if first() == Some(waiting) {
                self.add_thread();
            }
        }
        drop(lookout);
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

    const LONG: Duration = Duration::from_secs(60);

    /// Starts jobs that block on `gate`, and waits until each has timed out.
    async fn hang(threads: &Arc<RulesThreads>, jobs: usize, gate: &'static RwLock<()>) {
        let hanging = || drop(gate.read());
        let run = |_| threads.run(Instant::now() + LONG, Duration::ZERO, hanging);
        for outcome in join_all((0..jobs).map(run)).await {
            assert_eq!(outcome, Err(Late::NotEnded));
        }
    }

    #[tokio::test]
    async fn jobs_pass_those_that_hang_until_no_thread_is_left() {
        static GATE: RwLock<()> = RwLock::new(());
        let (threads, closed) = (RulesThreads::of("hanging"), GATE.write());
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
