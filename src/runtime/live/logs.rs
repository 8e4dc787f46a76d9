//! Reads stored logs, and folds them into past positions.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use futures_util::future::OptionFuture;
use tokio::sync::Semaphore;
use tokio_util::task::AbortOnDropHandle;

use super::game::Snapshot;
use crate::{
    api as pb,
    limits::LOG_PAGE_EVENTS,
    matches::{GameId, Match, PackedEvent, Refusal, Registry},
    runtime::{stored_scripts::StoredScripts, support::share},
    store::Store,
};

/// A long log is read and folded a page at a time, so that other calls get the connection and the
/// thread in between.
pub fn pages(after: u32, to: u32) -> impl Iterator<Item = (u32, u32)> {
    let page = move |after: u32| (after, to.min(after.saturating_add(LOG_PAGE_EVENTS)));
    (after..to).step_by(LOG_PAGE_EVENTS as usize).map(page)
}

pub struct Logs {
    store: Arc<Store>,
    registry: Registry,
    pub scripts: StoredScripts,
}

impl Logs {
    pub fn new(store: &Arc<Store>, registry: &Registry, scripts: StoredScripts) -> Self {
        Self { store: store.clone(), registry: registry.clone(), scripts }
    }

    /// The events after one sequence and up to another, with their secrets.
    pub async fn events(
        &self,
        game: &Snapshot,
        after: u32,
        to: u32,
    ) -> Result<Vec<PackedEvent>, Refusal> {
        let mut events = Vec::new();
        for (after, to) in pages(after, to) {
            events.extend(self.read_page(game, after, to).await?);
        }
        // An upgraded game needs its earlier rules too. The last that were used stay loaded.
        self.scripts.fetch_each_for_log(&events).await?;
        Ok(events)
    }

    /// Waits for one of the caller's turns, so that their reads cannot crowd out anyone else's.
    async fn read_page(
        &self,
        game: &Snapshot,
        after: u32,
        to: u32,
    ) -> Result<Vec<PackedEvent>, Refusal> {
        let (store, turns) = (self.store.clone(), share::current().map(|share| share.log_turns()));
        let (key, end) = (game.key, game.end);
        // In a task, since a stream whose client stops reading is no longer polled, and would keep
        // its turn and its connection.
        let reading = AbortOnDropHandle::new(tokio::spawn(async move {
            let _turn = OptionFuture::from(turns.map(Semaphore::acquire_owned)).await;
            store.events(key, end, after, to).await
        }));
        reading.await.map_err(|_| Refusal::try_again("the log could not be read"))?
    }

    /// The match after an event that the log has.
    pub async fn state_at(&self, game: &Snapshot, sequence: u32) -> Result<Arc<Match>, Refusal> {
        if sequence == game.state.sequence() {
            return Ok(game.state.clone());
        }
        let mut state = None;
        for (after, to) in pages(0, sequence) {
            for event in self.events(game, after, to).await? {
                self.fold(&mut state, game.state.id(), &event.build())?;
            }
        }
        state.ok_or_else(|| Refusal::corrupt("it has no events"))
    }

    /// Folds a log's next event into `state`, which is `None` before the first. A panic in the
    /// rules is an error for this game alone. The game's script must have been fetched.
    pub fn fold(
        &self,
        state: &mut Option<Arc<Match>>,
        id: &GameId,
        event: &pb::Event,
    ) -> Result<(), Refusal> {
        // Protobuf drops an arm that it does not know, such as a later release's game.
        if state.is_none() && event.settings().is_some_and(|settings| settings.rules.is_none()) {
            return Err(Refusal::unknown_rules("this server lacks the rules of this game"));
        }
        let folded = catch_unwind(AssertUnwindSafe(|| match state {
            Some(state) => Arc::make_mut(state).apply(event),
            None => Match::open(&self.registry, id.clone(), event)
                .map(|first| *state = Some(first.into())),
        }));
        // Only `tidelog verify` tells the cause, since it may quote a secret.
        let damaged = || Refusal::corrupt(format!("it makes no sense at event {}", event.sequence));
        folded.ok().and_then(Result::ok).ok_or_else(damaged)
    }
}
