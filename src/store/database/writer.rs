//! The one writer. It commits all waiting writes together, so that they share an fsync.

use std::{pin::pin, sync::Arc, time::Instant};

use tokio::sync::{Notify, mpsc, oneshot};
use tokio_util::sync::CancellationToken;

use super::{
    failures::{CommitTimer, Failures},
    sql::{Connection, in_time},
    sqlite::wal::Wal,
    target::Target,
    write::{self, Batched, Write},
};
use crate::{
    limits::{DATABASE_TIMEOUT, MAX_COMMIT_GROUP, MAX_QUEUED_WRITES},
    store::StoreError,
};

struct Job<A: Batched> {
    write: Write<A>,
    done: oneshot::Sender<Result<Option<A::Key>, StoreError>>,
}

pub struct Writer<A: Batched> {
    jobs: mpsc::Sender<Job<A>>,
    closing: CancellationToken,
    closed: CancellationToken,
    failures: Arc<Failures>,
}

impl<A: Batched> Writer<A> {
    pub fn start(target: Target, connection: Connection, wal: Option<Wal>) -> Self {
        let (jobs, queue) = mpsc::channel(MAX_QUEUED_WRITES);
        let (closing, closed) = (CancellationToken::new(), CancellationToken::new());
        let failures = Arc::<Failures>::default();
        let committer =
            Committer { target, connection: Some(connection), wal, failures: failures.clone() };
        let work = committer.run(queue, closing.clone());
        let on_exit = closed.clone().drop_guard();
        tokio::spawn(async move {
            work.await;
            drop(on_exit);
        });
        Self { jobs, closing, closed, failures }
    }

    pub async fn write(&self, write: Write<A>) -> Result<Option<A::Key>, StoreError> {
        let closed = || StoreError::Unavailable("it has been closed".into());
        let (done, outcome) = oneshot::channel();
        self.jobs.try_send(Job { write, done }).map_err(|error| match error {
            mpsc::error::TrySendError::Full(_) => StoreError::Overloaded,
            mpsc::error::TrySendError::Closed(_) => closed(),
        })?;
        outcome.await.map_err(|_| closed())?
    }

    pub fn failures(&self) -> u64 {
        self.failures.count()
    }

    pub fn note_lost_commits(&self) {
        self.failures.note_lost();
    }

    pub fn stalls(&self) -> Arc<Notify> {
        self.failures.stalls.clone()
    }

    pub fn commit_timer(&self) -> Arc<CommitTimer> {
        self.failures.commit_timer.clone()
    }

    pub async fn close(&self) {
        self.closing.cancel();
        self.closed.cancelled().await;
    }
}

struct Committer {
    target: Target,
    /// `None` after a failure, which may have left it in any state.
    connection: Option<Connection>,
    /// Only on SQLite.
    wal: Option<Wal>,
    failures: Arc<Failures>,
}

impl Committer {
    async fn run<A: Batched>(
        mut self,
        mut queue: mpsc::Receiver<Job<A>>,
        closing: CancellationToken,
    ) {
        loop {
            let mut group = Vec::new();
            tokio::select! {
                biased;
                count = queue.recv_many(&mut group, MAX_COMMIT_GROUP) => if count == 0 { break },
                () = closing.cancelled() => break,
            }
            group.sort_by_key(|job| job.write.append.as_ref().map(A::key));
            self.commit_group(group, &mut queue).await;
        }
        if let Some(connection) = self.connection
            && let Err(error) = connection.close().await
        {
            tracing::warn!(%error, "cannot close the database");
        }
    }

    /// Commits a group. Where one write is at fault, halving the group finds it and spares the rest.
    async fn commit_group<A: Batched>(
        &mut self,
        group: Vec<Job<A>>,
        queue: &mut mpsc::Receiver<Job<A>>,
    ) {
        let mut groups = vec![group];
        while let Some(mut group) = groups.pop() {
            let began = Instant::now();
            let writes: Vec<&Write<A>> = group.iter().map(|job| &job.write).collect();
            let (is_sqlite, failures) =
                (matches!(self.target, Target::Sqlite(_)), self.failures.clone());
            failures.commit_timer.set(Some(began));
            let commit = self.commit(&writes);
            #[cfg(test)]
            let commit =
                super::faults::around(commit, writes.iter().map(|it| it.outline()).collect());
            let outcome = match is_sqlite {
                true => wait_out(commit, queue, &failures).await,
                // It may never answer. Should the commit land later, the polls for other servers'
                // commits find it too.
                false => in_time(commit).await,
            };
            failures.commit_timer.set(None);
            match outcome {
                Ok(keys) => {
                    self.note_success(group.len(), began);
                    for (job, key) in group.into_iter().zip(keys) {
                        let _ = job.done.send(Ok(key));
                    }
                }
                Err(StoreError::Conflict | StoreError::Damaged(_) | StoreError::Unstorable)
                    if group.len() > 1 =>
                {
                    let second_half = group.split_off(group.len() / 2);
                    groups.extend([second_half, group]);
                }
                Err(error) => {
                    if let StoreError::Unavailable(cause) = &error {
                        self.failures.note(cause);
                        group.extend(groups.drain(..).flatten());
                    }
                    for job in group {
                        let _ = job.done.send(Err(error.clone()));
                    }
                }
            }
        }
    }

    async fn commit<A: Batched>(
        &mut self,
        writes: &[&Write<A>],
    ) -> Result<Vec<Option<A::Key>>, StoreError> {
        let mut connection = match self.connection.take() {
            Some(connection) => connection,
            None => self.target.connect().await?,
        };
        if let Some(wal) = &mut self.wal {
            wal.keep_short(&mut connection).await?;
        }
        let outcome = write::commit(&mut connection, writes).await;
        if matches!(outcome, Ok(_) | Err(StoreError::Conflict | StoreError::Unstorable)) {
            self.connection = Some(connection);
        }
        outcome
    }

    fn note_success(&mut self, writes: usize, began: Instant) {
        metrics::histogram!("tidelog_commit_seconds").record(began.elapsed());
        metrics::histogram!("tidelog_commit_group_size").record(writes as f64);
        self.failures.note_end();
    }
}

/// Waits for a SQLite commit however long it takes. It cannot be called off: SQLite's thread would
/// go on, and the commit would land with nobody to publish it.
///
/// Once it is overdue, callers are told to try again, and further writes are refused.
async fn wait_out<T, A: Batched>(
    commit: impl Future<Output = T>,
    queue: &mut mpsc::Receiver<Job<A>>,
    failures: &Failures,
) -> T {
    let overdue = tokio::time::sleep(DATABASE_TIMEOUT);
    #[cfg(test)]
    let overdue = super::faults::or_on_cue(overdue);
    let mut commit = pin!(commit);
    tokio::select! {
        biased;
        outcome = &mut commit => return outcome,
        () = overdue => {}
    }
    let cause = "it did not answer in time";
    failures.note(cause);
    failures.stalls.notify_waiters();
    loop {
        tokio::select! {
            biased;
            outcome = &mut commit => return outcome,
            Some(job) = queue.recv() => drop(job.done.send(Err(StoreError::Unavailable(cause.into())))),
        }
    }
}
