//! Changes the players' ratings in the commit that ends a rated game, or that annuls one.

use std::{collections::BTreeMap, sync::Arc};

use tokio::sync::MutexGuard;

use crate::{
    api as pb,
    matches::{
        Draft, Match, PlayerId, Refusal,
        rating::{self, Ladder, precision},
    },
    runtime::support::{AttemptError, ShardedLock},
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
        let ladder = &state.ladder();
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
        let locks = self.lock_players(&state).await?;

        let seats = state.rated_seats();
        let players: Vec<_> =
            seats.iter().filter_map(|seat| state.occupant(seat).player()).collect();
        let mut before = Vec::new();
        for player in &players {
            before.push(self.in_game(player, &state).await?);
        }
        let after = rating::after(&before, &outcome.among(seats));
        let mut changes = vec![0.0; state.seats().len()];
        let mut gains = changes.clone();
        for (seat, (old, new)) in seats.iter().zip(before.iter().zip(&after)) {
            changes[seat.index()] = new.rating - old.rating;
            gains[seat.index()] = precision(new) - precision(old);
        }
        draft.rate(changes);
        let write = write.keep_precision_gains(state.id(), &gains);
        Ok((replace(write, players.into_iter().zip(before.into_iter().zip(after))), locks))
    }

    /// Commits a finished game's annulment. A player who has been erased has no rating to restore.
    pub async fn annul(&self, state: &Match, outcome: &pb::Outcome) -> Result<(), AttemptError> {
        let _locks = self.lock_players(state).await?;
        let (ladder, gains) = (state.ladder(), self.store.precision_gains(state.id()).await?);
        let mut restored = Vec::new();
        for seat in state.seats_that_were_rated().iter() {
            let Some(player) = state.occupant(seat).player() else { continue };
            let Some(now) = self.stored(player, &ladder).await? else { continue };
            let [change, gain] = [&outcome.rating_changes, &gains]
                .map(|by_seat| by_seat.get(seat.index()).copied().unwrap_or_default());
            let won = outcome.winners.contains(&seat.number());
            let without = rating::without_game(&now, change, gain, won);
            restored.push((player, (now, without)));
        }
        self.store.write(replace(Write::default().annul(state.id()), restored)).await?;
        Ok(())
    }

    async fn lock_players(&self, state: &Match) -> Result<Vec<MutexGuard<'_, ()>>, Refusal> {
        let shard = |player: &PlayerId| player.as_str().bytes().fold(0, u8::wrapping_add);
        self.players.lock(state.members().map(shard).collect()).await
    }
}

/// Adds the change from each player's old rating to their new one.
fn replace<'a>(
    write: Write,
    ratings: impl IntoIterator<Item = (&'a PlayerId, (pb::Rating, pb::Rating))>,
) -> Write {
    // Servers that lock rows in the same order do not deadlock over them.
    let sorted = BTreeMap::from_iter(ratings);
    sorted.iter().fold(write, |write, (player, (old, new))| write.replace_rating(player, old, new))
}
