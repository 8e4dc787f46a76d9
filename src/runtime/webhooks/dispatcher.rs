//! Decides which server delivers, takes in the feed, and starts the games whose messages are due.
//!
//! The lease is renewed only while there is work, so an idle server writes nothing. Order does not
//! rest on it: no server sends a message before the one before it has been delivered or given up.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

use tokio::{
    sync::watch,
    task::{JoinError, JoinSet},
    time::{sleep, timeout},
};

use super::sender::Sender;
use crate::{
    limits::{
        DATABASE_RETRY_DELAY, FEED_PAUSE, MAX_WEBHOOK_RETRIES_AT_ONCE, MAX_WEBHOOKS_AT_ONCE,
        POLL_INTERVAL, WEBHOOK_LEASE,
    },
    matches::Refusal,
    runtime::{
        feed::FeedOrder,
        support::{Tasks, TimeSource},
    },
    store::{
        FeedCursor, FeedEntry, Lease, OpenError, Store, StoreError, SubjectKey, WebhookState, Write,
    },
};

/// While messages are under way, retries that have come due are looked for this often.
const BUSY_POLL_INTERVAL: Duration = Duration::from_millis(250);

pub struct Dispatcher {
    store: Arc<Store>,
    order: Arc<FeedOrder>,
    sender: Arc<Sender>,
    time: TimeSource,
    /// This server, as the holder of a lease.
    name: i64,
}

/// One spell of work by the lease's holder. Dropping it stops its games' tasks.
struct LeaseTerm {
    /// The lease and the last page taken in, as they are stored.
    stored: (Lease, i64),
    renewed: Option<Instant>,
    /// The end of that page. Later than that, if the pages after it have expired.
    cursor: FeedCursor,
    tasks: JoinSet<SubjectKey>,
    /// The games that have a task, and whether it began with a retry.
    sending: HashMap<SubjectKey, bool>,
}

impl LeaseTerm {
    fn end_task(&mut self, end: Result<SubjectKey, JoinError>) -> Result<(), Refusal> {
        let subject = end.map_err(|_| Refusal::try_again("sending a webhook failed"))?;
        self.sending.remove(&subject);
        Ok(())
    }
}

impl Dispatcher {
    /// The first start on a database marks where webhooks begin.
    pub async fn start(
        store: &Arc<Store>,
        order: &Arc<FeedOrder>,
        sender: Sender,
        time: &TimeSource,
        tasks: &Tasks,
    ) -> Result<Arc<Self>, OpenError> {
        let begin = async {
            if store.webhook_state().await?.is_none() {
                store.write(Write::default().begin_webhooks(order.catch_up().await?)).await?;
            }
            Ok::<_, StoreError>(())
        };
        begin.await.map_err(|error| OpenError::Unusable {
            database: "the database".into(),
            problem: format!("cannot be set up for webhooks: {error}"),
        })?;
        let dispatcher = Arc::new(Self {
            store: store.clone(),
            order: order.clone(),
            sender: sender.into(),
            time: time.clone(),
            name: rand::random_range(1..i64::MAX),
        });
        tasks.every(DATABASE_RETRY_DELAY, "webhooks", &dispatcher, Self::run);
        Ok(dispatcher)
    }

    /// Stores what has been delivered, and lets another server take over at once. Call it after the
    /// tasks have stopped.
    pub async fn hand_over(&self) -> Result<(), Refusal> {
        let WebhookState { lease, page, .. } = self.state().await?;
        if lease.holder == self.name {
            let write = Write::default().pass_webhooks((lease, page), (Lease::FREE, page));
            self.store.write(write.advance_webhooks(&self.sender.unstored_progress())).await?;
        }
        Ok(())
    }

    async fn state(&self) -> Result<WebhookState, Refusal> {
        let state = self.store.webhook_state().await?;
        state.ok_or_else(|| Refusal::corrupt("the webhooks have lost their place"))
    }

    async fn run(self: Arc<Self>) -> Result<(), Refusal> {
        if let Some(outcome) = self.sender.gone.run_until_cancelled(self.dispatch()).await {
            return outcome;
        }
        self.hand_over().await?;
        tracing::error!("the webhook's URL answered 410 Gone, so messages wait for the next start");
        std::future::pending().await
    }

    /// Ends only if the database fails, or another server has come first.
    async fn dispatch(&self) -> Result<(), Refusal> {
        let mut neglected = None;
        loop {
            let (state, now) = (self.state().await?, self.time.now());
            let until_due = state.next_due.map(|due| Duration::from(due.since(now)));
            let has_work =
                state.page < state.last_page_of_feed || until_due == Some(Duration::ZERO);
            let is_ours = !self.store.is_shared()
                || state.lease.holder == self.name
                || state.lease == Lease::FREE;
            if is_ours && !has_work {
                let pause = until_due.map_or(POLL_INTERVAL, |until| until.min(POLL_INTERVAL));
                let mut last_page = self.order.follow();
                let _ = timeout(pause, last_page.wait_for(|&last| last > state.page)).await;
            } else if is_ours || has_work && neglected == Some(state.lease) {
                self.work(state).await?;
            } else {
                // An idle holder's lease runs out too, so it gets one poll's time to take up new work.
                let is_neglected = (has_work || state.has_queued) && state.lease.until <= now;
                neglected = is_neglected.then_some(state.lease);
                if is_neglected {
                    self.order.catch_up().await?;
                }
                sleep(POLL_INTERVAL).await;
            }
        }
    }

    /// Returns once nothing is due or under way.
    async fn work(&self, state: WebhookState) -> Result<(), Refusal> {
        let mut last_page = self.order.follow();
        let cursor = self.store.feed_cursor_after(state.page).await?;
        if cursor.page > state.page {
            tracing::warn!("events expired from the feed while webhooks were off, and send none");
        }
        let mut term = LeaseTerm {
            stored: (state.lease, state.page),
            renewed: None,
            cursor,
            tasks: JoinSet::new(),
            sending: HashMap::new(),
        };
        loop {
            let has_news = term.cursor.page < state.last_page_of_feed.max(*last_page.borrow());
            self.record(&mut term, has_news).await?;
            self.start_due_games(&mut term).await?;
            // Gathers more work for each commit, and bounds how often this runs.
            sleep(FEED_PAUSE).await;
            if term.tasks.is_empty() {
                return Ok(());
            }
            Self::wait(&mut term, &mut last_page).await?;
        }
    }

    async fn wait(
        term: &mut LeaseTerm,
        last_page: &mut watch::Receiver<i64>,
    ) -> Result<(), Refusal> {
        let page = term.cursor.page;
        let news = async { last_page.wait_for(|&last| last > page).await.is_ok() };
        tokio::select! {
            Some(end) = term.tasks.join_next() => term.end_task(end)?,
            _ = timeout(BUSY_POLL_INTERVAL, news) => {}
        }
        while let Some(end) = term.tasks.try_join_next() {
            term.end_task(end)?;
        }
        Ok(())
    }

    /// One commit takes or renews the lease, takes in new events, and notes what has been sent.
    async fn record(&self, term: &mut LeaseTerm, has_news: bool) -> Result<(), Refusal> {
        let progress = self.sender.unstored_progress();
        let is_fresh = term.renewed.is_some_and(|then| then.elapsed() < WEBHOOK_LEASE / 4);
        if is_fresh && !has_news && progress.is_empty() {
            return Ok(());
        }
        let mut events = Vec::new();
        if has_news {
            let batch = self.order.batch_after(term.cursor).await?;
            for (entry, cursor) in batch.entries {
                if let FeedEntry::Event(subject, sequence) = entry {
                    events.push((subject, sequence, cursor));
                }
            }
            term.cursor = batch.end;
        }
        let (began, now) = (Instant::now(), self.time.now());
        let lease = Lease { holder: self.name, until: now + WEBHOOK_LEASE.into() };
        let next = (lease, term.cursor.page);
        let write = Write::default().pass_webhooks(term.stored, next);
        self.store.write(write.advance_webhooks(&progress).owe_webhooks(&events, now)).await?;
        self.sender.mark_stored(&progress);
        (term.stored, term.renewed) = (next, Some(began));
        Ok(())
    }

    async fn start_due_games(&self, term: &mut LeaseTerm) -> Result<(), Refusal> {
        if term.sending.len() >= MAX_WEBHOOKS_AT_ONCE {
            return Ok(());
        }
        // Those that are under way may be among them.
        let due = self.store.due_webhooks(self.time.now(), MAX_WEBHOOKS_AT_ONCE as u32).await?;
        let mut retries = term.sending.values().filter(|&&is_retry| is_retry).count();
        for next in due {
            let is_retry = next.failures > 0;
            let has_capacity = term.sending.len() < MAX_WEBHOOKS_AT_ONCE
                && (!is_retry || retries < MAX_WEBHOOK_RETRIES_AT_ONCE);
            if has_capacity && !term.sending.contains_key(&next.subject) {
                term.sending.insert(next.subject, is_retry);
                retries += usize::from(is_retry);
                let sending = self.sender.clone().send(next);
                term.tasks.spawn(async move {
                    if sending.await.is_err() {
                        // The database has failed it, and the game is still due.
                        sleep(DATABASE_RETRY_DELAY).await;
                    }
                    next.subject
                });
            }
        }
        Ok(())
    }
}
