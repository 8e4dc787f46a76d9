//! Gives committed events their places in the feed, tells its followers, and lets old ones expire.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    time::Duration,
};

use tokio::{
    sync::{Mutex, Notify, watch},
    time::{sleep, timeout},
};

use crate::{
    api::ErrorReason,
    limits::{FEED_PAUSE, MAX_ATTEMPTS, POLL_INTERVAL},
    matches::{Millis, Refusal, Time},
    runtime::{
        live::{Change, Subscriber},
        support::{Job, Tasks, TimeSource},
    },
    store::{FeedCursor, FeedEntry, Store, StoreError},
};

/// How long past its retention a page may stay. A short retention is looked after more often.
const EXPIRY_INTERVAL: Duration = Duration::from_secs(60);

#[derive(Clone, Copy)]
pub struct Retention {
    pub span: Duration,
    /// Whether a page stays, however old, until the webhooks have taken it in.
    pub waits_for_webhooks: bool,
}

/// Some whole pages of the feed, less the entries before a cursor.
pub struct FeedBatch {
    /// Each with the cursor after it.
    pub entries: Vec<(FeedEntry, FeedCursor)>,
    pub end: FeedCursor,
}

pub struct FeedOrder {
    store: Arc<Store>,
    time: TimeSource,
    /// The feed's last page, as far as this server knows. Whoever follows the feed has a receiver.
    last_page: watch::Sender<i64>,
    /// Whether the queue may hold something.
    has_news: AtomicBool,
    hurry: Notify,
    /// Held while pages are added, so that this server does not race itself.
    adding: Mutex<()>,
}

impl Subscriber for FeedOrder {
    fn committed(self: Arc<Self>, _: Change) {
        self.note_commit();
    }

    fn maybe_committed(&self, _: Change) {
        self.note_commit();
    }
}

impl FeedOrder {
    pub fn new(store: &Arc<Store>, time: &TimeSource) -> Self {
        Self {
            store: store.clone(),
            time: time.clone(),
            last_page: watch::Sender::new(0),
            // The last server may have left something.
            has_news: true.into(),
            hurry: Notify::new(),
            adding: Mutex::default(),
        }
    }

    pub fn start(self: &Arc<Self>, retention: Retention, tasks: &Tasks) {
        tasks.in_background(self.clone().keep_up());
        tasks.in_background(self.clone().keep_expiring(retention));
    }

    /// Call it for a commit of any server. While nobody follows, the news waits for the next poll.
    pub fn note_commit(&self) {
        if !self.has_news.swap(true, SeqCst) && self.is_followed() {
            self.hurry.notify_one();
        }
    }

    /// Tells the number of the feed's last page. While it is held, events get their places at once.
    pub fn follow(&self) -> watch::Receiver<i64> {
        let follower = self.last_page.subscribe();
        if self.has_news.load(SeqCst) {
            self.hurry.notify_one();
        }
        follower
    }

    fn is_followed(&self) -> bool {
        self.last_page.receiver_count() > 0
    }

    async fn keep_up(self: Arc<Self>) {
        let job = Job::new("feed");
        loop {
            let _ = timeout(POLL_INTERVAL, self.hurry.notified()).await;
            // For followers the poll makes up for lost notifications, and for commits by other programs.
            let is_due = self.has_news.swap(false, SeqCst) || self.is_followed();
            if is_due && job.report(self.catch_up().await).is_none() {
                self.has_news.store(true, SeqCst);
            }
            sleep(FEED_PAUSE).await;
        }
    }

    /// Gives a place to all that was committed before the call, and returns the last page.
    pub async fn catch_up(&self) -> Result<i64, StoreError> {
        let _adding = self.adding.lock().await;
        let (mut newest_row, mut races_lost) = (None, 0);
        while races_lost < MAX_ATTEMPTS {
            let queued = self.store.queued_for_feed().await?;
            self.reach(queued.last_page);
            // What is committed meanwhile is left to the next call, so that this one ends.
            let goal = *newest_row.get_or_insert(queued.newest_row);
            if queued.rows.first().is_none_or(|&first| first > goal) {
                return Ok(queued.last_page);
            }
            if !self.store.add_feed_page(&queued, self.time.now()).await? {
                races_lost += 1;
                continue;
            }
            self.reach(queued.last_page + 1);
            if queued.rows.last() >= Some(&goal) {
                return Ok(queued.last_page + 1);
            }
        }
        Err(StoreError::Unavailable("other servers keep adding to the feed first".into()))
    }

    fn reach(&self, page: i64) {
        self.last_page.send_if_modified(|known| std::mem::replace(known, page) != page);
    }

    /// The entries that come next, if any.
    pub async fn batch_after(&self, cursor: FeedCursor) -> Result<FeedBatch, Refusal> {
        let pages = self.store.feed_pages(cursor).await?.ok_or_else(|| {
            let message = "the feed no longer reaches back to this cursor, or it is of another \
                           database; start again without one";
            Refusal::new(ErrorReason::CursorExpired, message)
        })?;
        let mut batch = FeedBatch { entries: Vec::new(), end: cursor };
        for page in pages {
            let had = if page.number == cursor.page { cursor.entry as usize } else { 0 };
            let entries = page.entries.iter().enumerate().skip(had);
            batch.entries.extend(entries.map(|(at, it)| (it.clone(), page.cursor_after(at + 1))));
            batch.end = page.end();
        }
        Ok(batch)
    }

    async fn keep_expiring(self: Arc<Self>, retention: Retention) {
        let interval = Millis::from(EXPIRY_INTERVAL.min(retention.span / 4));
        let (job, mut last_done) = (Job::new("feed_expiry"), Time(0));
        loop {
            let now = self.time.now();
            if now.since(last_done) >= interval
                && job.report(self.expire(retention, now).await).is_some()
            {
                last_done = now;
            }
            sleep(POLL_INTERVAL).await;
        }
    }

    async fn expire(&self, retention: Retention, now: Time) -> Result<(), StoreError> {
        let at_most = match retention.waits_for_webhooks {
            true => self.store.webhook_state().await?.map_or(i64::MAX, |state| state.page),
            false => i64::MAX,
        };
        while self.store.expire_feed_pages(now - retention.span.into(), at_most).await? {}
        Ok(())
    }
}
