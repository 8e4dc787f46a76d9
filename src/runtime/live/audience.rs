//! The watchers of a copy in memory, and a game's events that they have yet to send.

use std::{
    collections::VecDeque,
    sync::{Arc, OnceLock},
    time::Duration,
};

use crate::{
    api as pb,
    limits::{RECENT_BYTES, RECENT_EVENTS},
    matches::{Match, PackedEvent, Step},
    rules::Viewer,
    runtime::support::Signal,
};

/// Spectators are woken this much later, so that the players do not queue behind a crowd.
const SPECTATOR_DELAY: Duration = Duration::from_millis(1);

/// Each watcher holds a clone of one of the two signals, so their counts tell whether anyone watches.
#[derive(Default)]
pub struct Audience {
    players: OnceLock<Arc<Signal>>,
    spectators: OnceLock<Arc<Signal>>,
}

fn if_held(signal: &OnceLock<Arc<Signal>>) -> Option<&Arc<Signal>> {
    signal.get().filter(|signal| Arc::strong_count(signal) > 1)
}

impl Audience {
    pub fn join(&self, is_member: bool) -> Arc<Signal> {
        if is_member { &self.players } else { &self.spectators }.get_or_init(Arc::default).clone()
    }

    pub fn is_empty(&self) -> bool {
        if_held(&self.players).or(if_held(&self.spectators)).is_none()
    }

    pub fn wake(&self) {
        if_held(&self.players).inspect(|players| players.raise());
        if let Some(spectators) = if_held(&self.spectators).cloned() {
            tokio::spawn(async move {
                tokio::time::sleep(SPECTATOR_DELAY).await;
                spectators.raise();
            });
        }
    }
}

/// An event on its way to the watchers. All spectators share one redaction of it.
pub struct Published {
    /// The match after it.
    pub state: Arc<Match>,
    event: PackedEvent,
    public_event: OnceLock<PackedEvent>,
    /// About how much memory it takes, once a spectator has had it.
    bytes: usize,
}

impl Published {
    pub fn new(Step { event, state }: &Step) -> Self {
        let event = PackedEvent::of(event);
        let bytes = state.bytes() + 2 * event.protobuf().len();
        Self { state: state.clone(), event, public_event: OnceLock::new(), bytes }
    }

    pub fn sequence(&self) -> u32 {
        self.state.sequence()
    }

    pub fn event(&self, viewer: Viewer) -> pb::Event {
        let redact = || self.state.redact(self.event.build(), viewer);
        if viewer != Viewer::SPECTATOR {
            return redact();
        }
        self.public_event.get_or_init(|| PackedEvent::of(&redact())).build()
    }
}

/// A game's last few events.
#[derive(Default)]
pub struct Recent {
    events: VecDeque<Arc<Published>>,
    /// Kept as a sum, since the older events have left the processor's cache by the next move.
    bytes: usize,
}

impl Recent {
    pub fn push(&mut self, published: Published) {
        self.bytes += published.bytes;
        while (self.events.len() >= RECENT_EVENTS || self.bytes > RECENT_BYTES)
            && let Some(oldest) = self.events.pop_front()
        {
            self.bytes -= oldest.bytes;
        }
        self.events.push_back(published.into());
    }

    pub fn get(&self, sequence: u32) -> Option<&Arc<Published>> {
        self.events.iter().rfind(|event| event.sequence() == sequence)
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}
