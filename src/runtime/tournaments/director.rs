//! Takes a tournament through every step that is due.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
    time::Duration,
};

use tokio::{sync::Semaphore, time::sleep};

use super::{games::TournamentGames, live::LiveTournaments};
use crate::{
    api::{ErrorReason, tournament::Status},
    limits::POLL_INTERVAL,
    matches::{Match, PlayerId, Refusal, TournamentId},
    runtime::{
        accounts::Ratings,
        feed::FeedOrder,
        live::{Change, Subscriber},
        support::{AttemptError, Tally, Tasks, TimeSource},
    },
    store::{Store, StoredTournament},
    tournaments::{Entrant, Tournament},
};

/// How long this server leaves a tournament alone that it cannot run.
const FAILURE_PAUSE: Duration = Duration::from_secs(15);

pub struct Director {
    pub(super) store: Arc<Store>,
    pub(super) live: Arc<LiveTournaments>,
    pub(super) games: TournamentGames,
    pub(super) ratings: Arc<Ratings>,
    pub(super) feed: Arc<FeedOrder>,
    pub(super) time: TimeSource,
    pub(super) tasks: Tasks,
    /// Those for whose lock a task waits already, so that a burst of results starts only one.
    pub(super) queued: Tally<TournamentId>,
    pub(super) permits: Semaphore,
}

/// The tournament whose game the change ends.
fn tournament_ended_in(change: Change<'_>) -> Option<&TournamentId> {
    change.before?.tournament().filter(|_| change.after.is_none_or(Match::is_finished))
}

impl Subscriber for Director {
    fn committed(self: Arc<Self>, change: Change) {
        let Some(id) = tournament_ended_in(change) else { return };
        if change.after.is_some_and(Match::was_aborted_by_its_rules) {
            let game = &change.game.id;
            tracing::warn!(tournament = %id, %game, "its rules aborted a game: set its result");
        }
        self.live.note_change(id);
        let (director, id) = (self.clone(), id.clone());
        // If this fails, the timer tries again and reports why.
        self.tasks.in_background(async move { drop(director.run_if_due(id).await) });
    }

    fn maybe_committed(&self, change: Change) {
        tournament_ended_in(change).inspect(|id| self.live.note_change(id));
    }
}

/// Pairing a large field takes too long for an async thread.
async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Refusal> {
    let failed = |_| Refusal::corrupt("the tournament's next round cannot be paired");
    tokio::task::spawn_blocking(work).await.map_err(failed)
}

impl Director {
    /// For the timer, which has found the tournament due.
    pub async fn on_timer(self: Arc<Self>, id: TournamentId) -> Result<(), Refusal> {
        let outcome = match self.is_left_to_another_server(&id).await {
            Ok(false) => self.run_if_due(id.clone()).await,
            other => other.map(drop),
        };
        if let Err(refusal) = &outcome
            && !refusal.is(ErrorReason::TryAgain)
        {
            tracing::warn!(tournament = %id, "this server cannot go on with a tournament: {refusal}");
            sleep(FAILURE_PAUSE).await;
        }
        outcome
    }

    /// Work that is due at once is left to the server that caused it, for as long as that gets on.
    async fn is_left_to_another_server(&self, id: &TournamentId) -> Result<bool, Refusal> {
        let head = self.store.tournament_head(id).await?;
        let Some(before) = head.filter(|it| it.has_work() && self.store.is_shared()) else {
            return Ok(false);
        };
        sleep(POLL_INTERVAL).await;
        Ok(self.store.tournament_head(id).await?.is_none_or(|it| it.version != before.version))
    }

    async fn run_if_due(self: &Arc<Self>, id: TournamentId) -> Result<(), Refusal> {
        let Some(queued) = self.queued.count_up_to(&id, 1) else { return Ok(()) };
        let director = self.clone();
        let run = async move {
            let live = director.live.entry(&id);
            let _deciding = live.deciding.lock().await;
            drop(queued);
            let due = director.store.tournament_head(&id).await?.and_then(|head| head.due);
            if due.is_none_or(|due| due > director.time.now()) {
                return Ok(());
            }
            let _permit = director.permits.acquire().await;
            match director.take_due_steps(&id).await {
                Err(AttemptError::Refused(why)) if !why.is(ErrorReason::TournamentNotFound) => {
                    Err(why)
                }
                // After a conflict, the server that came first goes on with it.
                _ => Ok(()),
            }
        };
        self.tasks.detach(run).await
    }

    /// Each step is read from the database and committed by itself, so it may stop anywhere: the
    /// tournament stays due until nothing is left to do. Call it in a detached task that holds the
    /// tournament's lock.
    pub(super) async fn take_due_steps(&self, id: &TournamentId) -> Result<(), AttemptError> {
        let steps = async {
            let mut stored = self.live.load(id).await?.stored;
            // First, so that a server without the game's rules touches nothing.
            let mut setup = self.games.common_setup(&stored.state).await?;
            let ladder = &setup.settings.ladder;
            if !ladder.is_empty() && self.store.ladder(ladder).await?.is_none_or(|it| it.closed) {
                // A closed ladder takes no more games, so the rest are played unrated.
                (setup.settings.ladder, setup.settings.rated) = (String::new(), false);
            }
            let mut stopped = HashSet::new();
            while self.games.stop(&stored.state, &mut stopped).await?
                || self.take_step(&stored).await?
                || self.games.start(&stored, &setup).await?
            {
                stored = self.live.load(id).await?.stored;
            }
            Ok::<_, AttemptError>(self.store.mark_tournament_idle(&stored).await?)
        };
        let outcome = steps.await;
        self.live.note_change(id);
        outcome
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
        if let Some(kind) = self.games.registry.owner_of(&state.settings) {
            for Entrant { player, .. } in &state.entrants {
                ratings.insert(
                    player.clone(),
                    self.ratings.of(player, &kind.ladder_for(&state.settings)).await?.rating,
                );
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
        let changed = self.live.change(stored, next).await;
        if is_news {
            self.feed.note_commit();
        }
        changed
    }
}
