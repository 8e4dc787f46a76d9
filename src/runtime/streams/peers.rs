//! Tells this server's streams what other servers on the same database commit. Notifications make
//! that fast, and a poll makes up for lost ones. Commands and reads need neither, since they ask the
//! database first.

use std::{collections::BTreeSet, sync::Arc};

use super::{inboxes::Inboxes, watchers::Watchers};
use crate::{
    limits::{DATABASE_RETRY_DELAY, POLL_INTERVAL},
    matches::{GameId, PlayerId, TournamentId},
    runtime::{
        chat::LiveChats,
        feed::FeedOrder,
        live::{LiveGames, Notifier},
        presence::{Gossip, PresenceWatchers},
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
    pub chats: Arc<LiveChats>,
    pub presence: Arc<PresenceWatchers>,
    pub gossip: Arc<Gossip>,
    pub feed: Arc<FeedOrder>,
}

impl Peers {
    pub fn start(self, tasks: &Tasks) {
        let peers = Arc::new(self);
        if peers.store.is_shared() {
            tasks.every(POLL_INTERVAL, "watched_games", &peers, Self::poll_watched);
            tasks.every(POLL_INTERVAL, "inboxes", &peers.inboxes, Inboxes::poll);
            tasks.every(POLL_INTERVAL, "chats", &peers.chats, LiveChats::poll);
        }
        if peers.store.has_notifications() {
            tasks.every(DATABASE_RETRY_DELAY, "listen", &peers, Self::listen);
            peers.gossip.start(tasks);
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
            let (sender, lines) = notification.split_once('\n').unwrap_or_default();
            if let Some(announcement) = lines.strip_prefix(Gossip::PREFIX) {
                self.gossip.hear(sender, announcement);
            } else if sender != self.notifier.name {
                self.feed.note_commit();
                lines.lines().filter_map(|line| self.take_line(line)).for_each(drop);
            }
        }
        Ok(())
    }

    fn take_line(&self, line: &str) -> Option<()> {
        if let Some(id) = line.strip_prefix(LiveTournaments::PREFIX) {
            return TournamentId::parse(id).map(|id| self.tournaments.mark_stale(&id));
        }
        if let Some(id) = line.strip_prefix(LiveChats::PREFIX) {
            return GameId::parse(id).map(|id| self.chats.mark_stale(&id));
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
        let ids = self.watchers.watched_games().into_iter().chain(self.presence.watched_games());
        let watched: Vec<_> = BTreeSet::from_iter(ids).into_iter().filter_map(known).collect();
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
