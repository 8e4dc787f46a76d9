//! Sends one game's messages in order, and decides when a failed one is tried again.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use tokio_util::sync::CancellationToken;

use super::messages::{Undelivered, WebhookMessage, WebhookReceiver, messages_of};
use crate::{
    limits::{FIRST_WEBHOOK_RETRY, MAX_WEBHOOK_RETRY_DELAY, WEBHOOK_GIVE_UP},
    matches::Refusal,
    runtime::{
        feed::FeedEvents,
        support::{TimeSource, lock},
    },
    store::{Delivery, FeedCursor, Store, SubjectKey, TournamentKey},
};

/// After so many events, a game lets the others that wait go first.
const EVENTS_IN_A_ROW: u32 = 16;
/// A receiver that is down would otherwise cost a line for each attempt.
const WARNING_INTERVAL: Duration = Duration::from_secs(60);

pub struct Sender {
    store: Arc<Store>,
    events: Arc<FeedEvents>,
    receiver: Arc<dyn WebhookReceiver>,
    time: TimeSource,
    /// Each game's next message, where the database has an earlier one.
    progress: Mutex<HashMap<SubjectKey, Delivery>>,
    last_warning: Mutex<Option<Instant>>,
    /// Cancelled once the receiver wants no more messages.
    pub(super) gone: CancellationToken,
}

fn count(outcome: &'static str, messages: u64) {
    metrics::counter!("tidelog_webhooks_total", "outcome" => outcome).increment(messages);
}

/// Doubles with each failure, give or take a fifth, so that games do not all come back at once.
fn retry_delay(failures: u32, asked: Option<Duration>) -> Duration {
    let doubled = FIRST_WEBHOOK_RETRY.saturating_mul(2_u32.saturating_pow(failures - 1));
    let spread = doubled.min(MAX_WEBHOOK_RETRY_DELAY).mul_f64(rand::random_range(0.8..1.2));
    spread.max(asked.unwrap_or_default()).min(MAX_WEBHOOK_RETRY_DELAY)
}

impl Sender {
    pub fn new(
        store: &Arc<Store>,
        events: &Arc<FeedEvents>,
        receiver: Arc<dyn WebhookReceiver>,
        time: &TimeSource,
    ) -> Self {
        // Exported at 0, or an alert on an increase would miss the first.
        ["delivered", "failed", "given_up", "gone"]
            .into_iter()
            .for_each(|outcome| count(outcome, 0));
        Self {
            store: store.clone(),
            events: events.clone(),
            receiver,
            time: time.clone(),
            progress: Mutex::default(),
            last_warning: Mutex::default(),
            gone: CancellationToken::new(),
        }
    }

    /// Sends from `next` on, until a message fails or the game has had its turn.
    pub(super) async fn send(self: Arc<Self>, mut next: Delivery) -> Result<(), Refusal> {
        let subject = next.subject;
        let owed = self.store.webhook_events(subject, EVENTS_IN_A_ROW).await?;
        if owed.is_empty() {
            // Storing it removes the game's row, which would otherwise stay due for ever.
            self.note(next);
            return Ok(());
        }
        let game = match subject {
            SubjectKey::Game(game) => game,
            SubjectKey::Tournament(key) => return self.send_announcement(key, next, owed[0]).await,
        };
        let entries: Vec<_> = owed.iter().map(|&(sequence, _)| (game, sequence)).collect();
        let events = self.events.read(&entries).await?;
        for (found, (sequence, cursor)) in events.into_iter().zip(owed) {
            if next.sequence != sequence {
                next = Delivery::new(subject, sequence, 0, self.time.now());
            }
            if let Some(found) = found {
                for (kind, seat) in messages_of(&found).into_iter().skip(next.message as usize) {
                    let id = format!("msg_{}_{sequence}_{}", found.state.id(), next.message);
                    let data = self.events.respond(&found, cursor).await?;
                    next = self.attempt(next, WebhookMessage { id, kind, seat, data }).await;
                    self.note(next);
                    if next.failures > 0 {
                        return Ok(());
                    }
                }
            }
            next = Delivery::new(subject, sequence.saturating_add(1), 0, self.time.now());
            self.note(next);
        }
        Ok(())
    }

    /// Sends the first that a tournament owes. Each has one message.
    async fn send_announcement(
        &self,
        tournament: TournamentKey,
        mut next: Delivery,
        (sequence, cursor): (u32, FeedCursor),
    ) -> Result<(), Refusal> {
        if next.sequence != sequence {
            next = Delivery::new(next.subject, sequence, 0, self.time.now());
        }
        let data = self.events.announcement(tournament, sequence, cursor).await?;
        let failed = match data.and_then(|data| WebhookMessage::of_tournament(sequence, data)) {
            Some(message) => Some(self.attempt(next, message).await).filter(|it| it.failures > 0),
            None => None,
        };
        let following = Delivery::new(next.subject, sequence.saturating_add(1), 0, self.time.now());
        self.note(failed.unwrap_or(following));
        Ok(())
    }

    /// Returns what the game is to send next: the following message, or this one again.
    async fn attempt(&self, this: Delivery, message: WebhookMessage) -> Delivery {
        let (id, kind) = (message.id.clone(), message.kind);
        let outcome = self.receiver.deliver(message, self.time.now()).await;
        let now = self.time.now();
        let following = Delivery::new(this.subject, this.sequence, this.message + 1, now);
        let (cause, retry_after) = match outcome {
            Ok(()) => {
                count("delivered", 1);
                return following;
            }
            Err(Undelivered::Failed { cause, retry_after }) => (cause, retry_after),
            Err(Undelivered::Gone) => {
                count("gone", 1);
                self.gone.cancel();
                // The dispatcher ends this task, and the message stays owed.
                return std::future::pending().await;
            }
        };
        count("failed", 1);
        let failures = this.failures.saturating_add(1);
        let first_failure = if this.failures == 0 { now } else { this.first_failure };
        if now.since(first_failure) >= WEBHOOK_GIVE_UP.into() {
            count("given_up", 1);
            tracing::error!(id, kind, failures, cause, "a webhook is given up after a day");
            return following;
        }
        let mut last_warning = lock(&self.last_warning);
        if last_warning.is_none_or(|last| last.elapsed() >= WARNING_INTERVAL) {
            *last_warning = Some(Instant::now());
            tracing::warn!(id, kind, failures, cause, "a webhook failed, and will be sent again");
        }
        let due = now + retry_delay(failures, retry_after).into();
        Delivery { failures, first_failure, due, ..this }
    }

    fn note(&self, next: Delivery) {
        lock(&self.progress).insert(next.subject, next);
    }

    pub(super) fn unstored_progress(&self) -> Vec<Delivery> {
        lock(&self.progress).values().copied().collect()
    }

    /// Forgets what has been stored, unless the game has moved on since.
    pub(super) fn mark_stored(&self, stored: &[Delivery]) {
        lock(&self.progress).retain(|_, next| !stored.contains(next));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retries_back_off_from_a_second_to_five_minutes() {
        let seconds = |failures, asked: Option<u64>| {
            retry_delay(failures, asked.map(Duration::from_secs)).as_secs_f64()
        };
        assert!((0.8..=1.2).contains(&seconds(1, None)));
        assert!((6.4..=9.6).contains(&seconds(4, None)));
        assert!((240.0..=300.0).contains(&seconds(u32::MAX, None)));
        assert_eq!([seconds(1, Some(30)), seconds(1, Some(u64::MAX))], [30.0, 300.0]);
    }
}
