//! The chats that are being read. All readers who keep up share one read of each change.

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering::SeqCst},
};

use tokio::sync::Mutex;

use crate::{
    limits::CHAT_PAGE_MESSAGES,
    matches::{GameId, Refusal},
    runtime::{
        live::{Change, LiveCopy, LiveGame, LiveGames, Notifier, Subscriber},
        support::{Cache, Tally, lock_or_time_out},
    },
    store::{ChatCursor, Store, StoreError, StoredMessage},
};

/// The messages that were sent or erased after a cursor.
pub struct Page {
    after: ChatCursor,
    pub messages: Vec<StoredMessage>,
}

impl Page {
    pub fn is_last(&self) -> bool {
        self.messages.len() < CHAT_PAGE_MESSAGES as usize
    }
}

#[derive(Default)]
pub struct LiveChat {
    /// The last page that reached the chat's end.
    pub copy: LiveCopy<Option<Arc<Page>>>,
    reading: Mutex<()>,
    /// Held while sending, so that this server does not race itself for the next number.
    pub sending: Mutex<()>,
    /// The revision that the last poll found.
    polled: AtomicU32,
}

pub struct LiveChats {
    store: Arc<Store>,
    games: Arc<LiveGames>,
    notifier: Arc<Notifier>,
    /// It keeps none, so each lives only while it is in use.
    cache: Cache<GameId, LiveChat>,
    pub(super) watched: Tally<GameId>,
}

impl Subscriber for LiveChats {
    fn committed(self: Arc<Self>, change: Change) {
        if change.after.is_none() {
            self.mark_stale(&change.game.id);
        }
    }
}

impl LiveChats {
    /// Begins a notification's line about a chat.
    pub const PREFIX: &str = "chat ";

    pub fn new(store: &Arc<Store>, games: &Arc<LiveGames>, notifier: &Arc<Notifier>) -> Self {
        Self {
            store: store.clone(),
            games: games.clone(),
            notifier: notifier.clone(),
            cache: Cache::new(0),
            watched: Tally::default(),
        }
    }

    pub(super) fn entry(&self, id: &GameId) -> Arc<LiveChat> {
        self.cache.entry(id, LiveChat::default)
    }

    pub fn mark_stale(&self, id: &GameId) {
        self.cache.peek(id).inspect(|chat| chat.copy.mark_stale());
    }

    /// For a change that may touch any chat. Other servers find it by their polls.
    pub fn mark_all_stale(&self) {
        self.watched.keys().iter().for_each(|id| self.mark_stale(id));
    }

    /// Wakes its readers on every server. Call it after a write that may have changed it.
    pub(super) fn note_change(&self, id: &GameId) {
        self.mark_stale(id);
        self.notifier.send(|| format!("{}{id}", Self::PREFIX));
    }

    /// Makes up for other servers' lost notifications, with one read for all chats.
    pub async fn poll(self: Arc<Self>) -> Result<(), StoreError> {
        let known = |id| {
            Some((self.games.peek(&id)?.snapshot().ok().map(|it| it.key), self.cache.peek(&id)?))
        };
        let watched: Vec<_> = self.watched.keys().into_iter().filter_map(known).collect();
        let keys: Vec<_> = watched.iter().filter_map(|(key, _)| *key).collect();
        let revisions = self.store.chat_revisions(&keys).await?;
        for (key, chat) in watched {
            let revision = key.and_then(|key| revisions.get(&key));
            if revision.is_none_or(|&now| chat.polled.swap(now, SeqCst) != now) {
                chat.copy.mark_stale();
            }
        }
        Ok(())
    }

    /// Afterwards the game in memory is at least as new as the page, so it tells who may read it.
    pub(super) async fn page(
        self: Arc<Self>,
        game: Arc<LiveGame>,
        after: ChatCursor,
    ) -> Result<Arc<Page>, Refusal> {
        let chat = self.entry(&game.id);
        let _reading = lock_or_time_out(&chat.reading).await?;
        let known = chat.copy.latest().clone();
        if let Some(page) = known.filter(|page| page.after == after && !chat.copy.is_stale()) {
            return Ok(page);
        }
        let stale_marks = chat.copy.stale_marks();
        let key = game.snapshot()?.key;
        let page = Arc::new(Page { after, messages: self.store.chat_changes(key, after).await? });
        self.games.load_without_rules(&game.id).await?;
        if page.is_last() {
            *chat.copy.latest() = Some(page.clone());
            chat.copy.mark_fresh(stale_marks);
        }
        Ok(page)
    }
}
