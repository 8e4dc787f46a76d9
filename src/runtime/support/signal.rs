//! Wakes the tasks that wait for a change. Every game and token in memory has a signal, so it
//! matters that it is a fraction of the size of a watch channel or a cancellation token.

use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use tokio::sync::Notify;

#[derive(Default)]
pub struct Signal {
    raised: AtomicU64,
    waiters: Notify,
}

/// How often a signal had been raised at some moment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Mark(u64);

impl Signal {
    /// Take the mark before reading what may change, so that a change after the read is not missed.
    pub fn mark(&self) -> Mark {
        Mark(self.raised.load(SeqCst))
    }

    pub fn raise(&self) {
        self.raised.fetch_add(1, SeqCst);
        self.waiters.notify_waiters();
    }

    pub async fn raised_since(&self, Mark(then): Mark) {
        // `notified` receives `notify_waiters` from its creation, even before it is polled.
        let next = self.waiters.notified();
        if self.raised.load(SeqCst) == then {
            next.await;
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_raise_is_heard_whether_it_comes_before_the_wait_or_during_it() {
        let signal = Signal::default();
        let mark = signal.mark();
        let mut waiting = Box::pin(signal.raised_since(mark));
        assert!((&mut waiting).now_or_never().is_none());
        signal.raise();
        assert!(waiting.now_or_never().is_some());
        assert!(signal.raised_since(mark).now_or_never().is_some());
        assert!(signal.raised_since(signal.mark()).now_or_never().is_none());
    }
}
