//! Takes a tournament through every step that is due.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use super::{games::TournamentGames, live::TournamentCopies};
use crate::{
    api::tournament::Status,
    matches::{PlayerId, Refusal, Registry, TournamentId},
    runtime::{
        accounts::Ratings,
        feed::FeedOrder,
        support::{AttemptError, TimeSource},
    },
    store::{Store, StoredTournament},
    tournaments::{Entrant, Tournament},
};

pub struct Director {
    store: Arc<Store>,
    registry: Registry,
    copies: Arc<TournamentCopies>,
    games: TournamentGames,
    ratings: Arc<Ratings>,
    feed: Arc<FeedOrder>,
    time: TimeSource,
}

/// Pairing a large field takes too long for an async thread.
async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Refusal> {
    let failed = |_| Refusal::corrupt("the tournament's next round cannot be paired");
    tokio::task::spawn_blocking(work).await.map_err(failed)
}

impl Director {
    pub fn new(
        store: &Arc<Store>,
        registry: &Registry,
        copies: &Arc<TournamentCopies>,
        games: TournamentGames,
        ratings: &Arc<Ratings>,
        feed: &Arc<FeedOrder>,
        time: &TimeSource,
    ) -> Self {
        Self {
            store: store.clone(),
            registry: registry.clone(),
            copies: copies.clone(),
            games,
            ratings: ratings.clone(),
            feed: feed.clone(),
            time: time.clone(),
        }
    }

    /// Each step is read from the database and committed by itself, so it may stop anywhere: the
    /// tournament stays due until nothing is left to do. Call it in a detached task that holds the
    /// tournament's lock.
    pub(super) async fn settle(&self, id: &TournamentId) -> Result<(), AttemptError> {
        let mut stored = self.copies.load(id).await?;
        // First, so that a server without the game's rules touches nothing.
        let setup = self.games.common_setup(&stored.state).await?;
        let mut stopped = HashSet::new();
        while self.games.stop(&stored.state, &mut stopped).await?
            || self.take_step(&stored).await?
            || self.games.start(&stored, &setup).await?
        {
            stored = self.copies.load(id).await?;
        }
        Ok(self.store.rest_tournament(&stored).await?)
    }

    /// Returns whether one was due.
    async fn take_step(&self, stored: &StoredTournament) -> Result<bool, AttemptError> {
        let (mut next, now) = (stored.state.clone(), self.time.now());
        if next.is_due_to_start(now) {
            match self.started(stored).await? {
                Ok(started) => next = started,
                Err(_too_few) => next.cancel(now)?,
            }
        } else if next.status == Status::Running {
            let absences = self.store.absences(stored.key).await?;
            let advance = move || {
                next.advance(&absences, now);
                next
            };
            next = off_thread(advance).await?;
        }
        let is_due = next != stored.state;
        if is_due {
            self.commit(stored, next).await?;
        }
        Ok(is_due)
    }

    /// The tournament with its first round paired. The inner error says why it cannot start.
    pub(super) async fn started(
        &self,
        stored: &StoredTournament,
    ) -> Result<Result<Tournament, Refusal>, Refusal> {
        let mut next = stored.state.clone();
        self.games.common_setup(&next).await?;
        let ratings = self.ratings_of(&next).await?;
        let (absences, now) = (self.store.absences(stored.key).await?, self.time.now());
        off_thread(move || next.start(&ratings, &absences, now).map(|()| next)).await
    }

    async fn ratings_of(&self, state: &Tournament) -> Result<HashMap<PlayerId, f64>, Refusal> {
        let mut ratings = HashMap::new();
        if let Some(kind) = self.registry.owner_of(&state.settings) {
            for Entrant { player, .. } in &state.entrants {
                ratings
                    .insert(player.clone(), self.ratings.of(player, &kind.ladder()).await?.rating);
            }
        }
        Ok(ratings)
    }

    pub(super) async fn commit(
        &self,
        stored: &StoredTournament,
        next: Tournament,
    ) -> Result<(), AttemptError> {
        let is_news = next.announcements != stored.state.announcements;
        let changed = self.copies.change(stored, next).await;
        if is_news {
            self.feed.note_commit();
        }
        changed
    }
}
