//! FindGame: joins the longest-waiting game that suits, or starts one to wait in.

use std::sync::Arc;

use super::{
    Lobby,
    gaps::{check_gaps, recheck_if_stale},
    ladders::ladder_named_in,
    pools::pool_for,
};
use crate::{
    api::{self as pb, ErrorReason, settings::Visibility},
    limits::MAX_SEATS,
    matches::{
        Draft, GameId, Match, Occupant, PlayerId, Refusal, Registry, Setup, Time, Who, ladder,
        rating::Ladder,
    },
    rules::Seat,
    runtime::{
        live::{Action, Command, ExtraRow},
        rules_runner,
        support::{AttemptError, retry_on_conflict},
    },
    store::{GameKey, GameMetadata, Pool, RequestKey, SearchTerms, Seeker},
};

/// Games that a search passes over for a block before it creates one, since others wait for the pool.
const MAX_BARRED_GAMES: u32 = 16;

/// A checked `FindGameRequest`.
struct Search {
    /// The game to create if none suits. Its creator is the seeker.
    setup: Setup,
    ladder: Ladder,
    pool: Pool,
    terms: SearchTerms,
    key: Option<RequestKey>,
}

impl Search {
    fn new(
        registry: &Registry,
        player: &PlayerId,
        request: pb::FindGameRequest,
        key: Option<RequestKey>,
        now: Time,
    ) -> Result<Self, Refusal> {
        let count = if request.seat_count == 0 { 2 } else { request.seat_count as usize };
        let mut seats = vec![Occupant::Open; count.min(MAX_SEATS)];
        seats[0] = Occupant::Player(player.clone());
        let mut settings = request.settings.unwrap_or_default();
        if settings.join_by_code {
            return Err(Refusal::invalid(
                "settings.join_by_code",
                "must be unset, since seekers have no code",
            ));
        }
        match Visibility::try_from(settings.visibility) {
            Ok(Visibility::Unspecified) => settings.set_visibility(Visibility::Public),
            Ok(Visibility::Public | Visibility::Unlisted) => {}
            _ => {
                let problem = "must be public or unlisted, since a private game has no open seat";
                return Err(Refusal::invalid("settings.visibility", problem));
            }
        }
        let setup =
            Setup::new(registry, player, &settings, seats, None).map_err(
                |refusal| match refusal.field() {
                    Some("seats") => Refusal::invalid(
                        "seat_count",
                        format!("this game is not played by {count}"),
                    ),
                    _ => refusal,
                },
            )?;
        let pool = pool_for(registry, &setup, &settings)?.ok_or_else(|| {
            Refusal::invalid("settings.rules", "matchmaking takes no fixed deals")
        })?;
        let kind = registry.owner_of(&setup.settings);
        let ladder = kind.map(|kind| kind.ladder_for(&setup.settings)).unwrap_or_default();
        let terms = SearchTerms {
            gap: request.max_rating_gap,
            while_watching: request.while_watching.then_some(now),
        };
        Ok(Self { setup, ladder, pool, terms, key })
    }

    fn seeker(&self) -> &PlayerId {
        &self.setup.creator
    }

    fn receipt(&self) -> ExtraRow {
        ExtraRow::Receipt(self.seeker().clone(), self.key)
    }

    /// What is stored in the commit that seats the seeker.
    fn rows(&self, revision: i64) -> Vec<ExtraRow> {
        let (pool, seeker, terms) = (self.pool, self.seeker().clone(), self.terms);
        vec![
            ExtraRow::Seeker { pool, revision, seeker, terms },
            self.receipt(),
            ExtraRow::OpenLadder,
        ]
    }
}

impl Lobby {
    pub async fn find_game(
        self: &Arc<Self>,
        player: &PlayerId,
        mut request: pb::FindGameRequest,
    ) -> Result<pb::FindGameResponse, Refusal> {
        let key = RequestKey::new(player, &request.request_id, "FindGame", &request)?;
        if let Some(ladder) = ladder_named_in(&self.store, request.settings.as_ref()).await? {
            if request.seat_count > 0 {
                ladder::check_seat_count(&ladder, "seat_count", request.seat_count as usize)?;
            }
            (request.settings, request.seat_count) = (ladder.settings, ladder.seat_count);
        }
        let (games, seeker, now) = (self.registry.clone(), player.clone(), self.pipeline.now());
        let settings = request.settings.clone().unwrap_or_default();
        let read = move || Search::new(&games, &seeker, request, key, now);
        let (search, lobby) =
            (rules_runner::run_for(&self.registry, &settings, read).await?, self.clone());
        let rating = self.ratings.of(player, &search.ladder).await?.rating;
        let seeker = Seeker { player: player.clone(), rating, gap: search.terms.gap };
        let found = self.tasks.detach(async move {
            let _pool = lobby.pools.lock([search.pool.shard()].into()).await?;
            retry_on_conflict(|| lobby.find_or_create(&search, &seeker)).await
        });
        let state = found.await?;
        let seat = state.seats_of(player).first().map_or(0, Seat::number);
        let game = self.presenter.reply_to(player, &state, None).await?;
        Ok(pb::FindGameResponse { game: Some(game), seat })
    }

    async fn find_or_create(
        &self,
        search: &Search,
        seeker: &Seeker,
    ) -> Result<Arc<Match>, AttemptError> {
        let revision = self.store.pool_revision(search.pool).await?;
        if let Some(game) = self.retries.recall_game(search.seeker(), search.key).await? {
            return Ok(game.state);
        }
        self.eligibility.check_not_suspended(search.seeker()).await?;
        self.check_open(&search.ladder).await?;
        if let Some((state, terms)) = self.game_waited_in(search).await? {
            let mut write = ExtraRow::write_all(&[search.receipt()], &state);
            if terms != search.terms {
                write = write.change_pool(search.pool, revision).set_terms(
                    state.id(),
                    &seeker.player,
                    search.terms,
                );
            }
            if !write.is_empty() {
                self.store.write(write).await?;
            }
            return Ok(state);
        }
        self.eligibility.check_may_sit(search.seeker()).await?;
        let (mut after, mut barred) = (GameKey(0), 0);
        while barred < MAX_BARRED_GAMES
            && let Some((key, id)) =
                self.store.oldest_suitable(search.pool, search.ladder.kind, seeker, after).await?
        {
            match self.join_found(search, seeker, revision, &id).await {
                Err(AttemptError::Refused(refusal)) if refusal.is(ErrorReason::NotAllowed) => {
                    barred += 1
                }
                // The game is damaged, or has filled or ended since it was found.
                Err(AttemptError::Refused(refusal)) if !refusal.is(ErrorReason::TryAgain) => {}
                joined => return joined,
            }
            after = key;
        }
        let draft = Draft::create(&self.registry, search.setup.clone(), self.pipeline.now())?;
        let metadata = GameMetadata { pool: Some(search.pool), names: None };
        Ok(self.pipeline.create(draft, metadata, &search.rows(revision)).await?.state)
    }

    /// The game of this pool in which the seeker is waiting already, and their terms there.
    async fn game_waited_in(
        &self,
        search: &Search,
    ) -> Result<Option<(Arc<Match>, SearchTerms)>, Refusal> {
        for (id, terms) in self.store.waiting_for(search.pool, search.seeker()).await? {
            match self.pipeline.read(&Who::Operator, id.as_str()).await {
                Ok((_, game))
                    if !game.state.is_finished()
                        && !game.state.seats_of(search.seeker()).is_empty() =>
                {
                    return Ok(Some((game.state, terms)));
                }
                Err(refusal) if refusal.is(ErrorReason::TryAgain) => return Err(refusal),
                _ => {}
            }
        }
        Ok(None)
    }

    async fn join_found(
        &self,
        search: &Search,
        seeker: &Seeker,
        revision: i64,
        id: &GameId,
    ) -> Result<Arc<Match>, AttemptError> {
        let (live, game) = self.games.load(id).await?;
        for rival in game.state.occupants().filter_map(Occupant::player) {
            // A suspended player could not move, so this refusal passes their game over.
            self.eligibility.check_not_suspended(rival).await?;
        }
        self.eligibility.check_may_meet(&seeker.player, &game.state).await?;
        check_gaps(&self.store.seekers(game.key).await?, seeker)?;
        let join = Action::Join {
            player: seeker.player.clone(),
            seat: None,
            suited_at: Some(game.state.sequence()),
            version: search.setup.settings.change_to_version(),
        };
        let command = Command::by(&seeker.player, join).with_rows(search.rows(revision));
        let applied = self.pipeline.attempt(&live, &command).await.map_err(recheck_if_stale)?;
        // The seeker has just joined by another call, so nothing was stored, not even the receipt.
        if applied.events.is_empty() {
            return Err(AttemptError::Conflict);
        }
        Ok(applied.state)
    }
}
