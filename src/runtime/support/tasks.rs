//! Starts tasks, and waits for them when the server stops.

use std::{sync::Arc, time::Duration};

use tokio::sync::Notify;
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use tracing::Instrument;

use super::share;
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
        // Spawned at once, or the caller's own future would keep room for all of `work`.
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

    /// Repeats a room's chore, with a pause after each run. A run that fails is not reported,
    /// since the next one does its work.
    pub fn every<Room, F>(&self, pause: Duration, room: &Arc<Room>, chore: fn(Arc<Room>) -> F)
    where
        Room: Send + Sync + 'static,
        F: Future<Output = Result<(), Refusal>> + Send + 'static,
    {
        let room = room.clone();
        self.in_background(async move {
            loop {
                let _ = chore(room.clone()).await;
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
