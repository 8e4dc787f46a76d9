//! Tells the other servers on the database what this one has changed. `streams/peers.rs` listens.

use std::{collections::BTreeSet, sync::Arc};

use tokio::sync::mpsc;

use super::subscribers::{Change, Subscriber};
use crate::{
    limits::MAX_QUEUED_WRITES,
    matches::{GameId, Match, PlayerId},
    runtime::support::{Job, Tasks},
    store::Store,
};

/// A line with 17 players is under 610 bytes, and a PostgreSQL notification holds 8,000.
const LINES_PER_NOTIFICATION: usize = 13;

/// A notification is the sender's name, and then a line for each change. A game's is its id, its
/// sequence and its players' ids, separated by spaces. Any other is a word for its kind, and an id.
pub struct Notifier {
    /// Lets this server skip its own notifications.
    pub name: String,
    /// `None` on SQLite, which has no notifications.
    outbox: Option<mpsc::Sender<String>>,
}

impl Subscriber for Notifier {
    fn committed(self: Arc<Self>, change: Change) {
        self.send(|| {
            // An erased game's sequence is ahead of any copy, so that every server reloads it.
            let sequence = change.after.map_or(u32::MAX, Match::sequence);
            let players: BTreeSet<&str> = change.members().map(PlayerId::as_str).collect();
            format!("{} {sequence} {}", change.game.id, Vec::from_iter(players).join(" "))
        });
    }
}

impl Notifier {
    pub fn start(store: &Arc<Store>, tasks: &Tasks) -> Arc<Self> {
        let (name, store) = (GameId::draw().to_string(), store.clone());
        let (outbox, queue) =
            store.has_notifications().then(|| mpsc::channel(MAX_QUEUED_WRITES)).unzip();
        if let Some(mut queue) = queue {
            let (job, mut lines) = (Job::new("notify"), vec![name.clone()]);
            tasks.in_background(async move {
                while queue.recv_many(&mut lines, LINES_PER_NOTIFICATION).await > 0 {
                    job.report(store.announce(lines.join("\n")).await);
                    lines.truncate(1);
                }
            });
        }
        Arc::new(Self { name, outbox })
    }

    /// The line may be lost, which the others' polls make up for.
    pub fn send(&self, line: impl FnOnce() -> String) {
        if let Some(outbox) = &self.outbox {
            let _ = outbox.try_send(line());
        }
    }
}
