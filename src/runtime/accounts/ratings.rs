//! Changes the players' ratings in the commit that ends a rated game.

use std::sync::Arc;

use tokio::sync::MutexGuard;

use crate::{
    api as pb,
    matches::{
        Draft, Match, PlayerId, Refusal,
        rating::{self, Ladder},
    },
    runtime::support::ShardedLock,
    store::{Store, Write},
};

pub struct Ratings {
    store: Arc<Store>,
    /// Lets one game at a time rate a player. The database would catch a race, but many games that
    /// end together would keep losing it.
    players: ShardedLock,
}

impl Ratings {
    pub fn new(store: &Arc<Store>) -> Self {
        Self { store: store.clone(), players: ShardedLock::default() }
    }

    pub async fn of(&self, player: &PlayerId, ladder: &Ladder) -> Result<pb::Rating, Refusal> {
        Ok(self.stored(player, ladder).await?.unwrap_or_else(|| rating::newcomer(ladder)))
    }

    async fn stored(
        &self,
        player: &PlayerId,
        ladder: &Ladder,
    ) -> Result<Option<pb::Rating>, Refusal> {
        Ok(self.store.ratings(player).await?.into_iter().find(|it| Ladder::of(it) == *ladder))
    }

    /// The rating that a player of this game has, or had when they were erased.
    async fn in_game(&self, player: &PlayerId, state: &Match) -> Result<pb::Rating, Refusal> {
        let ladder = &state.kind().ladder();
        if let Some(stored) = self.stored(player, ladder).await? {
            return Ok(stored);
        }
        let mut unstored = rating::newcomer(ladder);
        if let Some(kept) = self.store.erased_rating(state.id(), player).await? {
            (unstored.rating, unstored.uncertainty) = kept;
        }
        Ok(unstored)
    }

    pub fn are_changed_by(state: &Match) -> bool {
        !state.rated_seats().is_empty()
    }

    /// Adds the new ratings to `write`, and their changes to the draft's last event. Hold the
    /// returned locks until the write is committed.
    pub async fn update(
        &self,
        draft: &mut Draft,
        write: Write,
    ) -> Result<(Write, Vec<MutexGuard<'_, ()>>), Refusal> {
        let state = draft.state().clone();
        let Some(outcome) = state.outcome() else { return Ok((write, Vec::new())) };
        let shard = |player: &PlayerId| player.as_str().bytes().fold(0, u8::wrapping_add);
        let locks = self.players.lock(state.members().map(shard).collect()).await?;

        let seats = state.rated_seats();
        let players: Vec<_> =
            seats.iter().filter_map(|seat| state.occupant(seat).player()).collect();
        let mut before = Vec::new();
        for player in &players {
            before.push(self.in_game(player, &state).await?);
        }
        let after = rating::after(&before, &outcome.among(seats));
        let mut changes = vec![0.0; state.seats().len()];
        for (seat, (old, new)) in seats.iter().zip(before.iter().zip(&after)) {
            changes[seat.index()] = new.rating - old.rating;
        }
        draft.rate(changes);
        let mut rated: Vec<_> = players.into_iter().zip(after).collect();
        // Servers that lock rows in the same order do not deadlock over them.
        rated.sort_by_key(|&(player, _)| player);
        Ok((rated.iter().fold(write, |write, (player, new)| write.rate(player, new)), locks))
    }
}
