//! WatchMyGames: a stream of the games that one player has a part in.

use std::{
    collections::{HashMap, VecDeque},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
};

use async_stream::try_stream;
use futures_util::Stream;
use tokio::sync::Notify;

use crate::{
    api::{self as pb, ErrorReason},
    limits::{DATABASE_RETRY_DELAY, MAX_INBOX_BACKLOG},
    matches::{GameId, PlayerId, Refusal, Registry, Who},
    runtime::{
        live::{Change, LiveGames, Subscriber},
        presenter::Presenter,
        support::lock,
    },
    store::{Store, StoreError},
};

/// What a stream has yet to send.
#[derive(Default)]
struct Changes {
    /// The games that have changed since the stream last read them, each listed once.
    games: Mutex<VecDeque<GameId>>,
    arrived: Notify,
    /// The unfinished games that were sent, and at which sequence.
    sent: Mutex<HashMap<GameId, u32>>,
    /// Whether the games that there were at the start have been sent.
    is_caught_up: AtomicBool,
}

impl Changes {
    fn add(&self, id: &GameId) {
        let mut games = lock(&self.games);
        if games.len() <= MAX_INBOX_BACKLOG && !games.contains(id) {
            games.push_back(id.clone());
            self.arrived.notify_one();
        }
    }

    /// Adds the games whose stored state is not what was sent.
    fn add_differences(&self, stored: &[(GameId, u32)]) {
        let mut sent = lock(&self.sent).clone();
        let changed = stored.iter().filter(|(id, sequence)| sent.remove(id) != Some(*sequence));
        changed.for_each(|(id, _)| self.add(id));
        sent.keys().for_each(|id| self.add(id));
    }
}

pub struct Inboxes {
    store: Arc<Store>,
    registry: Registry,
    games: Arc<LiveGames>,
    presenter: Arc<Presenter>,
    /// One for each open stream of the player.
    open: Mutex<HashMap<PlayerId, Vec<Arc<Changes>>>>,
}

impl Subscriber for Inboxes {
    fn committed(self: Arc<Self>, change: Change) {
        self.notify(&change.game.id, change.members());
    }

    fn maybe_committed(&self, change: Change) {
        self.notify(&change.game.id, change.members());
    }
}

impl Inboxes {
    pub fn new(
        store: &Arc<Store>,
        registry: &Registry,
        games: &Arc<LiveGames>,
        presenter: &Arc<Presenter>,
    ) -> Self {
        Self {
            store: store.clone(),
            registry: registry.clone(),
            games: games.clone(),
            presenter: presenter.clone(),
            open: Mutex::default(),
        }
    }

    /// Has these players' streams read the game again.
    pub(super) fn notify<'a>(
        &self,
        game: &GameId,
        players: impl IntoIterator<Item = &'a PlayerId>,
    ) {
        let open = lock(&self.open);
        if !open.is_empty() {
            let streams = players.into_iter().filter_map(|player| open.get(player)).flatten();
            streams.for_each(|changes| changes.add(game));
        }
    }

    /// Makes up for other servers' lost notifications, with one read for all streams.
    pub(super) async fn poll(self: Arc<Self>) -> Result<(), StoreError> {
        let players: Vec<PlayerId> = lock(&self.open).keys().cloned().collect();
        let stored = self.store.unfinished_games_of_each(&players, &self.registry.kinds()).await?;
        for (player, games) in players.iter().zip(stored) {
            let streams = lock(&self.open).get(player).cloned().unwrap_or_default();
            let caught_up = streams.iter().filter(|changes| changes.is_caught_up.load(SeqCst));
            caught_up.for_each(|changes| changes.add_differences(&games));
        }
        Ok(())
    }

    pub async fn watch_my_games(
        self: &Arc<Self>,
        player: &PlayerId,
    ) -> Result<impl Stream<Item = Result<pb::WatchMyGamesResponse, Refusal>> + Send + use<>, Refusal>
    {
        // Listening first, so that no change falls between the list and the stream.
        let mut inbox = Inbox::open(self, player);
        let existing = self.store.unfinished_games(player, &self.registry.kinds()).await?;
        Ok(try_stream! {
            for (id, _) in existing {
                if let Some(news) = inbox.news_of(&id).await? {
                    yield news;
                }
            }
            inbox.changes.is_caught_up.store(true, SeqCst);
            yield pb::WatchMyGamesResponse { caught_up: true, ..Default::default() };
            loop {
                yield inbox.next().await?;
            }
        })
    }
}

/// One stream.
struct Inbox {
    inboxes: Arc<Inboxes>,
    player: PlayerId,
    changes: Arc<Changes>,
    /// The last few games that were sent as finished, so that a late notification does not repeat them.
    finished: VecDeque<GameId>,
}

const FINISHED_REMEMBERED: usize = 32;

impl Inbox {
    fn open(inboxes: &Arc<Inboxes>, player: &PlayerId) -> Self {
        let changes = Arc::<Changes>::default();
        lock(&inboxes.open).entry(player.clone()).or_default().push(changes.clone());
        Self {
            inboxes: inboxes.clone(),
            player: player.clone(),
            changes,
            finished: VecDeque::new(),
        }
    }

    /// What to send about a game, if anything is new.
    async fn news_of(&mut self, id: &GameId) -> Result<Option<pb::WatchMyGamesResponse>, Refusal> {
        let game = match self.inboxes.games.load(id).await {
            Ok((_, game)) => Some(game).filter(|game| game.state.involves(&self.player)),
            Err(refusal) if refusal.is(ErrorReason::GameNotFound) => None,
            Err(refusal) if refusal.is_unplayable() => return Ok(None),
            Err(refusal) => return Err(refusal),
        };
        let sent = &self.changes.sent;
        let Some(game) = game else {
            let was_sent = lock(sent).remove(id).is_some() || self.finished.contains(id);
            self.finished.retain(|finished| finished != id);
            let removed_game_id = id.to_string();
            return Ok(was_sent
                .then(|| pb::WatchMyGamesResponse { removed_game_id, ..Default::default() }));
        };
        // A restore of the database may have made it unfinished again.
        self.finished.retain(|finished| finished != id || game.state.is_finished());
        if lock(sent).get(id) == Some(&game.state.sequence()) || self.finished.contains(id) {
            return Ok(None);
        }
        let who = Who::Player(self.player.clone());
        let join_code = game.state.join_code_for(&who, None);
        let summary = pb::Game { join_code, ..game.state.summary_for(game.state.viewer(&who)) };
        let summary = self.inboxes.presenter.present(summary, &game).await?;
        if game.state.is_finished() {
            lock(sent).remove(id);
            self.finished.truncate(FINISHED_REMEMBERED);
            self.finished.push_front(id.clone());
        } else {
            lock(sent).insert(id.clone(), game.state.sequence());
        }
        Ok(Some(pb::WatchMyGamesResponse { game: Some(summary), ..Default::default() }))
    }

    async fn next(&mut self) -> Result<pb::WatchMyGamesResponse, Refusal> {
        loop {
            if lock(&self.changes.games).len() > MAX_INBOX_BACKLOG {
                let behind =
                    format!("the stream fell behind by the limit of {MAX_INBOX_BACKLOG} games");
                return Err(Refusal::try_again(&behind));
            }
            let next = lock(&self.changes.games).pop_front();
            let Some(id) = next else {
                self.changes.arrived.notified().await;
                continue;
            };
            match self.news_of(&id).await {
                Ok(Some(news)) => return Ok(news),
                Ok(None) => {}
                Err(_) => {
                    self.changes.add(&id);
                    tokio::time::sleep(DATABASE_RETRY_DELAY).await;
                }
            }
        }
    }
}

impl Drop for Inbox {
    fn drop(&mut self) {
        let mut open = lock(&self.inboxes.open);
        let Some(streams) = open.get_mut(&self.player) else { return };
        streams.retain(|changes| !Arc::ptr_eq(changes, &self.changes));
        if streams.is_empty() {
            open.remove(&self.player);
        }
    }
}
