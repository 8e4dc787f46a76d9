//! Starts tasks, and waits for them when the server stops.

use std::{fmt::Display, sync::Arc, time::Duration};

use tokio::sync::Notify;
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use tracing::Instrument;

use super::{job::Job, share};
use crate::matches::Refusal;

#[derive(Clone)]
pub struct Tasks {
    commands: TaskTracker,
    background: TaskTracker,
    closing: CancellationToken,
    stalls: Arc<Notify>,
}

impl Tasks {
    /// `stalls` is notified when a commit is overdue.
    pub fn new(stalls: Arc<Notify>) -> Self {
        let (commands, background, closing) = Default::default();
        Self { commands, background, closing, stalls }
    }

    /// Runs `work` to its end, even if the caller goes away or is told to try again because the
    /// database has stalled. Every write for a call goes through here, so that whatever follows the
    /// write in memory happens however late it lands. The work keeps its caller's share, or a client
    /// could pile up work by cancelling its calls.
    pub fn detach<T, F>(&self, work: F) -> impl Future<Output = Result<T, Refusal>> + use<'_, T, F>
    where
        T: Send + 'static,
        F: Future<Output = Result<T, Refusal>> + Send + 'static,
    {
        let (stalled, share) = (self.stalls.notified(), share::current());
        // Spawned at once, or the caller's own future would have to hold all of `work`.
        let task = self.commands.spawn(share::charged_to(share, work.in_current_span()));
        async {
            tokio::select! {
                biased;
                ended = task => ended.map_err(|_| Refusal::try_again("the server failed on this call"))?,
                () = stalled => Err(Refusal::try_again("the database is unavailable")),
            }
        }
    }

    /// Runs `work` until it ends or the server stops.
    pub fn in_background(&self, work: impl Future<Output = ()> + Send + 'static) {
        self.background.spawn(self.closing.clone().run_until_cancelled_owned(work));
    }

    /// Repeats a [`Job`] on its `owner`, with a pause after each run.
    pub fn every<T, E, F>(
        &self,
        pause: Duration,
        name: &'static str,
        owner: &Arc<T>,
        run: fn(Arc<T>) -> F,
    ) where
        T: Send + Sync + 'static,
        E: Display + 'static,
        F: Future<Output = Result<(), E>> + Send + 'static,
    {
        let (job, owner) = (Job::new(name), owner.clone());
        self.in_background(async move {
            loop {
                job.report(run(owner.clone()).await);
                tokio::time::sleep(pause).await;
            }
        });
    }

    /// Cancelled once the server has begun to stop.
    pub fn closing(&self) -> &CancellationToken {
        &self.closing
    }

    /// Ends the background work, and waits for the commands that have begun.
    pub async fn stop(&self) {
        self.closing.cancel();
        for tasks in [&self.background, &self.commands] {
            tasks.close();
            tasks.wait().await;
        }
    }
}
