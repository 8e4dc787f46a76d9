//! How the modules that follow a commit hear of it, so that the pipeline names none of them.

use std::sync::{Arc, OnceLock, Weak};

use super::game::LiveGame;
use crate::matches::{Match, PlayerId};

/// One game's part of a commit.
#[derive(Clone, Copy)]
pub struct Change<'a> {
    pub game: &'a Arc<LiveGame>,
    /// `None` for a new game, and for an erased one that could not be read.
    pub before: Option<&'a Match>,
    /// `None` for an erased game.
    pub after: Option<&'a Match>,
}

impl Change<'_> {
    /// Everyone who had a part in the game before the change, or has one after it. One player may
    /// come several times.
    pub fn members(&self) -> impl Iterator<Item = &PlayerId> {
        self.before.into_iter().chain(self.after).flat_map(Match::members)
    }
}

/// Told of each commit under the game's lock, and so in order. It must not block.
pub trait Subscriber: Send + Sync {
    /// The change is on disk, and readers of the game see it.
    fn committed(self: Arc<Self>, change: Change);

    /// The commit failed in such a way that the change may be on disk all the same.
    fn maybe_committed(&self, _change: Change) {}
}

/// Held weakly, since a subscriber may hold the pipeline to send commands of its own.
#[derive(Default)]
pub struct Subscribers(OnceLock<Vec<Weak<dyn Subscriber>>>);

impl Subscribers {
    /// Only the first call counts.
    pub fn set(&self, subscribers: &[Arc<dyn Subscriber>]) {
        self.0.get_or_init(|| subscribers.iter().map(Arc::downgrade).collect());
    }

    pub fn iter(&self) -> impl Iterator<Item = Arc<dyn Subscriber>> {
        self.0.get().into_iter().flatten().filter_map(Weak::upgrade)
    }
}
