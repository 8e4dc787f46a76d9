//! Tournaments in memory. A copy is used only while the database still has its version.

use std::{
    collections::HashMap,
    sync::{self, Arc},
    time::{Duration, Instant},
};

use tokio::sync::{Mutex, Notify};

use crate::{
    api as pb,
    limits::{CACHED_TOURNAMENTS, MAX_ROUND_START_WAIT},
    matches::{Refusal, TournamentId},
    runtime::{
        accounts::Profiles,
        support::{AttemptError, Cache, lock, retry_on_conflict},
    },
    store::{Store, StoredTournament},
    tournaments::{Tournament, tournament_not_found},
};

/// How often a reader looks whether a round has got its games.
const WORK_POLL_INTERVAL: Duration = Duration::from_millis(20);

pub fn parse_tournament_id(id: &str) -> Result<TournamentId, Refusal> {
    if id.is_empty() {
        return Err(Refusal::invalid("tournament_id", "must name a tournament"));
    }
    TournamentId::parse(id).ok_or_else(tournament_not_found)
}

#[derive(Default)]
pub struct Slot {
    /// Held while deciding, so that this server does not race itself.
    pub deciding: Mutex<()>,
    /// Tells the task that serves its watchers that it may have changed.
    pub changed: Notify,
    copy: sync::Mutex<Option<Arc<StoredTournament>>>,
}

pub struct TournamentCopies {
    store: Arc<Store>,
    profiles: Arc<Profiles>,
    cache: Cache<TournamentId, Slot>,
}

impl TournamentCopies {
    pub fn new(store: &Arc<Store>, profiles: &Arc<Profiles>) -> Self {
        Self {
            store: store.clone(),
            profiles: profiles.clone(),
            cache: Cache::new(CACHED_TOURNAMENTS),
        }
    }

    pub(super) fn slot(&self, id: &TournamentId) -> Arc<Slot> {
        self.cache.entry(id, Slot::default)
    }

    pub(super) fn note_change(&self, id: &TournamentId) {
        self.cache.peek(id).inspect(|slot| slot.changed.notify_one());
    }

    /// The tournament with everything that any server has acknowledged so far.
    pub(super) async fn load(&self, id: &TournamentId) -> Result<Arc<StoredTournament>, Refusal> {
        retry_on_conflict(|| self.try_to_load(id, None)).await
    }

    /// Waits a little for work that is under way, so that a reader finds a round with its games.
    pub(super) async fn load_at_rest(
        &self,
        id: &TournamentId,
    ) -> Result<Arc<StoredTournament>, Refusal> {
        let patience = Some(Instant::now() + MAX_ROUND_START_WAIT);
        retry_on_conflict(|| self.try_to_load(id, patience)).await
    }

    async fn try_to_load(
        &self,
        id: &TournamentId,
        patience: Option<Instant>,
    ) -> Result<Arc<StoredTournament>, AttemptError> {
        let head = loop {
            let Some(head) = self.store.tournament_head(id).await? else {
                self.cache.release(id);
                return Err(tournament_not_found().into());
            };
            if !head.has_work() || patience.is_none_or(|until| until <= Instant::now()) {
                break head;
            }
            tokio::time::sleep(WORK_POLL_INTERVAL).await;
        };
        let known = lock(&self.slot(id).copy).clone();
        match known.filter(|copy| copy.version == head.version) {
            Some(copy) => Ok(copy),
            None => Ok(self.keep(self.store.tournament(head).await?)),
        }
    }

    /// Stores a decision.
    pub(super) async fn change(
        &self,
        stored: &StoredTournament,
        after: Tournament,
    ) -> Result<(), AttemptError> {
        let changed = self.store.change_tournament(stored, after).await.map(|it| self.keep(it));
        self.note_change(&stored.state.id);
        Ok(changed.map(drop)?)
    }

    fn keep(&self, stored: StoredTournament) -> Arc<StoredTournament> {
        let (slot, stored) = (self.slot(&stored.state.id), Arc::new(stored));
        *lock(&slot.copy) = Some(stored.clone());
        self.cache.keep(&stored.state.id, &slot);
        stored
    }

    /// With its standings and pairings, and today's names.
    pub(super) async fn show(&self, stored: &StoredTournament) -> Result<pb::Tournament, Refusal> {
        // Among several servers profiles expire each second, and one query is better than a thousand.
        match self.store.is_shared() {
            true => Ok(stored.state.show(&self.store.entrants_names(stored.key).await?)),
            false => self.show_by_profiles(&stored.state).await,
        }
    }

    pub(super) async fn show_by_profiles(
        &self,
        state: &Tournament,
    ) -> Result<pb::Tournament, Refusal> {
        let mut names = HashMap::with_capacity(state.entrants.len());
        for entrant in &state.entrants {
            let profile = self.profiles.get(&entrant.player).await?;
            names.extend(profile.map(|profile| (entrant.player.clone(), profile.name)));
        }
        Ok(state.show(&names))
    }
}
