//! Tells this server's streams what other servers on the same database commit. Hints make that
//! fast, and a poll makes up for lost hints. Commands and reads need neither, since they ask the
//! database first.

use std::{collections::BTreeSet, sync::Arc};

use tokio::sync::mpsc;

use super::{inboxes::Inboxes, watchers::Watchers};
use crate::{
    limits::{DATABASE_RETRY_DELAY, MAX_QUEUED_WRITES, POLL_INTERVAL},
    matches::{GameId, Match, PlayerId},
    runtime::{
        feed::FeedOrder,
        live::{Change, LiveGames, Subscriber},
        support::{Job, Tasks},
    },
    store::{Store, StoreError},
};

/// A hint with nine players is under 350 bytes, and a PostgreSQL notification holds 8,000.
const HINTS_PER_NOTIFICATION: usize = 22;

/// A notification is the sender's name, and then a hint on each line: a game's id, its sequence
/// and its players' ids, separated by spaces.
pub struct Peers {
    store: Arc<Store>,
    games: Arc<LiveGames>,
    watchers: Arc<Watchers>,
    inboxes: Arc<Inboxes>,
    feed: Arc<FeedOrder>,
    /// Lets this server skip its own notifications.
    name: String,
    /// `None` on SQLite, which has no notifications.
    outbox: Option<mpsc::Sender<String>>,
}

impl Subscriber for Peers {
    fn committed(self: Arc<Self>, change: Change) {
        let Some(outbox) = &self.outbox else { return };
        // An erased game's hint is ahead of any copy, so that every server reloads it.
        let sequence = change.after.map_or(u32::MAX, Match::sequence);
        let players: BTreeSet<&str> = change.members().map(PlayerId::as_str).collect();
        let players = Vec::from_iter(players).join(" ");
        let _ = outbox.try_send(format!("{} {sequence} {players}", change.game.id));
    }
}

impl Peers {
    pub fn start(
        store: &Arc<Store>,
        games: &Arc<LiveGames>,
        watchers: &Arc<Watchers>,
        inboxes: &Arc<Inboxes>,
        feed: &Arc<FeedOrder>,
        tasks: &Tasks,
    ) -> Arc<Self> {
        let (outbox, hints) =
            store.has_notifications().then(|| mpsc::channel(MAX_QUEUED_WRITES)).unzip();
        let peers = Arc::new(Self {
            store: store.clone(),
            games: games.clone(),
            watchers: watchers.clone(),
            inboxes: inboxes.clone(),
            feed: feed.clone(),
            name: GameId::draw().to_string(),
            outbox,
        });
        if store.is_shared() {
            tasks.every(POLL_INTERVAL, "watched_games", &peers, Self::poll_watched_games);
            tasks.every(POLL_INTERVAL, "inboxes", inboxes, Inboxes::poll);
        }
        if let Some(hints) = hints {
            tasks.every(DATABASE_RETRY_DELAY, "listen", &peers, Self::listen);
            tasks.in_background(peers.clone().send(hints));
        }
        peers
    }

    async fn send(self: Arc<Self>, mut hints: mpsc::Receiver<String>) {
        let (job, mut lines) = (Job::new("notify"), vec![self.name.clone()]);
        while hints.recv_many(&mut lines, HINTS_PER_NOTIFICATION).await > 0 {
            job.report(self.store.announce(lines.join("\n")).await);
            lines.truncate(1);
        }
    }

    /// Takes in hints until the connection is lost.
    async fn listen(self: Arc<Self>) -> Result<(), StoreError> {
        let mut notifications = self.store.listen().await?;
        // Makes up for the hints that were sent while this server was not listening.
        self.clone().poll_watched_games().await?;
        while let Some(notification) = notifications.next().await {
            let mut lines = notification.lines();
            if lines.next() != Some(&self.name) {
                self.feed.note_commit();
                lines.filter_map(|hint| self.take_hint(hint)).for_each(drop);
            }
        }
        Ok(())
    }

    fn take_hint(&self, hint: &str) -> Option<()> {
        let mut words = hint.split(' ');
        let (id, sequence) = (GameId::parse(words.next()?)?, words.next()?.parse::<u32>().ok()?);
        self.inboxes.notify(&id, &words.filter_map(PlayerId::parse).collect::<Vec<_>>());
        let live = self.games.peek(&id)?;
        let is_behind = live.snapshot().ok().is_none_or(|game| game.state.sequence() < sequence);
        is_behind.then(|| live.mark_stale())
    }

    async fn poll_watched_games(self: Arc<Self>) -> Result<(), StoreError> {
        let known = |id| {
            let live = self.games.peek(&id)?;
            Some((live.snapshot().ok()?, live))
        };
        let watched: Vec<_> = self.watchers.watched_games().into_iter().filter_map(known).collect();
        let keys: Vec<_> = watched.iter().map(|(game, _)| game.key).collect();
        let stored = self.store.log_ends(&keys).await?;
        for (game, live) in watched {
            if stored.get(&game.key) != Some(&game.end) {
                live.mark_stale();
            }
        }
        Ok(())
    }
}
