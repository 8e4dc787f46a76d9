//! Tells this server's streams what other servers on the same database commit. Notifications make
//! that fast, and a poll makes up for lost ones. Commands and reads need neither, since they ask the
//! database first.

use std::sync::Arc;

use super::{inboxes::Inboxes, watchers::Watchers};
use crate::{
    limits::{DATABASE_RETRY_DELAY, POLL_INTERVAL},
    matches::{GameId, PlayerId, TournamentId},
    runtime::{
        feed::FeedOrder,
        live::{LiveGames, Notifier},
        support::Tasks,
        tournaments::LiveTournaments,
    },
    store::{Store, StoreError},
};

pub struct Peers {
    pub store: Arc<Store>,
    pub notifier: Arc<Notifier>,
    pub games: Arc<LiveGames>,
    pub tournaments: Arc<LiveTournaments>,
    pub watchers: Arc<Watchers>,
    pub inboxes: Arc<Inboxes>,
    pub feed: Arc<FeedOrder>,
}

impl Peers {
    pub fn start(self, tasks: &Tasks) {
        let peers = Arc::new(self);
        if peers.store.is_shared() {
            tasks.every(POLL_INTERVAL, "watched_games", &peers, Self::poll_watched);
            tasks.every(POLL_INTERVAL, "inboxes", &peers.inboxes, Inboxes::poll);
        }
        if peers.store.has_notifications() {
            tasks.every(DATABASE_RETRY_DELAY, "listen", &peers, Self::listen);
            let revoke = |store: Arc<Store>| async move { store.revoke_default_grants().await };
            tasks.every(POLL_INTERVAL, "grants", &peers.store, revoke);
        }
    }

    /// Takes in notifications until the connection is lost.
    async fn listen(self: Arc<Self>) -> Result<(), StoreError> {
        let mut notifications = self.store.listen().await?;
        // Makes up for those that were sent while this server was not listening.
        self.clone().poll_watched().await?;
        while let Some(notification) = notifications.next().await {
            let mut lines = notification.lines();
            if lines.next() != Some(&self.notifier.name) {
                self.feed.note_commit();
                lines.filter_map(|line| self.take_line(line)).for_each(drop);
            }
        }
        Ok(())
    }

    fn take_line(&self, line: &str) -> Option<()> {
        if let Some(id) = line.strip_prefix(LiveTournaments::PREFIX) {
            return TournamentId::parse(id).map(|id| self.tournaments.mark_stale(&id));
        }
        let mut words = line.split(' ');
        let (id, sequence) = (GameId::parse(words.next()?)?, words.next()?.parse::<u32>().ok()?);
        self.inboxes.notify(&id, &words.filter_map(PlayerId::parse).collect::<Vec<_>>());
        let live = self.games.peek(&id)?;
        let is_behind = live.snapshot().ok().is_none_or(|game| game.state.sequence() < sequence);
        is_behind.then(|| live.mark_stale())
    }

    async fn poll_watched(self: Arc<Self>) -> Result<(), StoreError> {
        self.tournaments.watched().iter().for_each(|id| self.tournaments.mark_stale(id));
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
