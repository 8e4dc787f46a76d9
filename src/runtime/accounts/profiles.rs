//! Players' profiles, cached because every shown game needs the names.

use std::sync::Arc;

use crate::{
    api::ErrorReason,
    limits::CACHED_PLAYERS,
    matches::{PlayerId, Refusal, profile::Profile},
    runtime::support::{Cache, CachedRead, Tasks},
    store::{Store, StoreError, Write},
};

pub struct Profiles {
    store: Arc<Store>,
    tasks: Tasks,
    cache: Cache<PlayerId, CachedRead<Option<Profile>>>,
}

impl Profiles {
    pub fn new(store: &Arc<Store>, tasks: &Tasks) -> Self {
        Self { store: store.clone(), tasks: tasks.clone(), cache: Cache::new(CACHED_PLAYERS) }
    }

    /// `None` if the player never existed, or was erased.
    pub async fn get(&self, player: &PlayerId) -> Result<Option<Profile>, Refusal> {
        let entry = self.cache.entry(player, CachedRead::default);
        let read = || async {
            // Not kept for an unknown id, of which a caller can make up any number.
            let profile = self.store.profile(player).await?;
            Ok::<_, Refusal>(profile.inspect(|_| self.cache.keep(player, &entry)))
        };
        entry.get(self.store.is_shared(), read).await
    }

    /// Saves the first read of a new player, whose id nobody knows yet.
    pub fn note_new(&self, player: &PlayerId, profile: &Profile) {
        self.cache.keep(player, &CachedRead::of(Some(profile.clone())).into());
    }

    pub async fn check_not_suspended(&self, player: &PlayerId) -> Result<(), Refusal> {
        if self.get(player).await?.is_some_and(|profile| profile.is_suspended) {
            let message = "the player is suspended, and may only read and erase their account";
            return Err(Refusal::new(ErrorReason::Suspended, message));
        }
        Ok(())
    }

    async fn has_blocks(&self, player: &PlayerId) -> Result<bool, Refusal> {
        Ok(self.get(player).await?.is_some_and(|profile| profile.has_blocks))
    }

    /// In order.
    pub async fn blocked_by(&self, player: &PlayerId) -> Result<Vec<PlayerId>, Refusal> {
        match self.has_blocks(player).await? {
            true => Ok(self.store.blocked_by(player).await?),
            false => Ok(Vec::new()),
        }
    }

    /// Whether either has blocked the other.
    pub async fn are_kept_apart(&self, one: &PlayerId, other: &PlayerId) -> Result<bool, Refusal> {
        for (player, blocked) in [(one, other), (other, one)] {
            if self.has_blocks(player).await? && self.store.has_blocked(player, blocked).await? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Stores a write that changes these players' profiles. The outer error is for a database that
    /// has stalled.
    pub async fn write(
        self: &Arc<Self>,
        write: Write,
        changed: impl IntoIterator<Item = PlayerId>,
    ) -> Result<Result<(), StoreError>, Refusal> {
        let (profiles, changed) = (self.clone(), Vec::from_iter(changed));
        let store = async move {
            let stored = profiles.store.write(write).await;
            changed.iter().for_each(|player| profiles.invalidate(player));
            Ok(stored.map(drop))
        };
        self.tasks.detach(store).await
    }

    /// Call it after any write that may have changed the profile, also one that seemed to fail.
    pub fn invalidate(&self, player: &PlayerId) {
        self.cache.peek(player).inspect(|entry| entry.invalidate());
    }
}
