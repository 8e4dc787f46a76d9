//! The time that a restarted server takes to let its players back in, which counts as part of the
//! outage. Only the first minute can, or anyone could stop the clocks by crowding the server.
//!
//! It is not stored: a game is credited when its player gets in, or when its deadline comes.

use std::time::Duration;

use crate::{limits::MAX_RETURN_TIME, matches::Time, store::Outage};

/// A crowd's first calls wait in sockets before the server can count them.
const LEAD: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Crowd {
    /// When a crowd counts. `None` if no clock ran as the server started.
    window: Option<Outage>,
    /// When the crowd that is being served arrived.
    arrived: Option<Time>,
    /// Oldest first, and without overlaps.
    served: Vec<Outage>,
}

impl Crowd {
    pub fn expect(&mut self, now: Time) {
        self.window = Some(Outage { began: now, ended: now + MAX_RETURN_TIME.into() });
    }

    pub fn note(&mut self, is_crowded: bool, now: Time) {
        self.served.extend(self.being_served(|| now));
        let window = self.window.filter(|window| is_crowded && now < window.ended);
        self.arrived = window.map(|window| window.began.max(now - LEAD.into()));
        if let Some(arrived) = self.arrived {
            self.arrived =
                Some(self.served.pop_if(|it| arrived <= it.ended).map_or(arrived, |it| it.began));
        }
    }

    /// The spans that end after `then`, oldest first.
    pub fn after(&self, then: Time, now: impl FnOnce() -> Time) -> Vec<Outage> {
        let spans = self.served.iter().copied().chain(self.being_served(now));
        spans.filter(|span| then < span.ended).collect()
    }

    fn being_served(&self, now: impl FnOnce() -> Time) -> Option<Outage> {
        let span = Outage { began: self.arrived?, ended: self.window?.ended.min(now()) };
        (span.began < span.ended).then_some(span)
    }
}
