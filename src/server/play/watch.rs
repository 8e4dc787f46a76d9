//! Keeps a watch in step with the moves that its stream makes in the same game: a move's events come
//! before its answer, and that comes before the watch's `done`.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::SeqCst};

use futures_util::future::AbortHandle;

use crate::runtime::Signal;

pub struct Watch {
    pub tag: u32,
    /// The last event that the client has, or that is on its way.
    sent: AtomicU32,
    /// Whether a move's answer is still to come. A game has one move under way at a time.
    has_move: AtomicBool,
    changed: Signal,
    sending: AbortHandle,
}

impl Watch {
    pub fn new(tag: u32, after_sequence: u32, sending: AbortHandle) -> Self {
        let (has_move, changed) = Default::default();
        Self { tag, sent: after_sequence.into(), has_move, changed, sending }
    }

    pub fn note_sent(&self, sequence: u32) {
        self.sent.store(sequence, SeqCst);
        self.changed.raise();
    }

    /// Sends no more events.
    pub fn stop(&self) {
        self.sending.abort();
        self.changed.raise();
    }

    /// Returns `false` if the watch is over. Otherwise [`Self::end_move`] must follow.
    pub fn begin_move(&self) -> bool {
        let is_open = !self.sending.is_aborted();
        self.has_move.store(is_open, SeqCst);
        is_open
    }

    pub fn end_move(&self) {
        self.has_move.store(false, SeqCst);
        self.changed.raise();
    }

    /// Waits until it has sent this event or is over, and returns whether it has sent it.
    pub async fn sends(&self, sequence: u32) -> bool {
        let has_sent = || self.sent.load(SeqCst) >= sequence;
        self.until(|| has_sent() || self.sending.is_aborted()).await;
        has_sent()
    }

    pub async fn move_is_answered(&self) {
        self.until(|| !self.has_move.load(SeqCst)).await;
    }

    async fn until(&self, holds: impl Fn() -> bool) {
        loop {
            let mark = self.changed.mark();
            if holds() {
                return;
            }
            self.changed.raised_since(mark).await;
        }
    }
}
