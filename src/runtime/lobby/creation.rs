//! CreateGame, ForkGame and ImportGame. For the back-end, `player` is [`PlayerId::nobody`].

use std::sync::Arc;

use super::{Lobby, ladders::ladder_named_in, pools::pool_for};
use crate::{
    api::{self as pb, settings::Visibility},
    limits::MAX_SEATS,
    matches::{Draft, Occupant, PackedImport, PlayerId, Refusal, Setup, Who, fork, ladder},
    runtime::{
        live::{ExtraRow, Snapshot},
        rules_runner,
        support::AttemptError,
    },
    store::{GameMetadata, RequestKey},
};

/// A new game's log, and what is stored beside it.
type NewGame = (Draft, GameMetadata);

fn settings_on_ladder(
    creator: &PlayerId,
    seats: &[Occupant],
    ladder: pb::Ladder,
) -> Result<pb::Settings, Refusal> {
    if !creator.is_nobody() {
        return Err(Refusal::not_allowed(
            "nobody chooses their opponent on a ladder; use FindGame",
        ));
    }
    ladder::check_open(&ladder)?;
    ladder::check_seat_count(&ladder, "seats", seats.len())?;
    if seats.iter().any(|seat| seat.player().is_none()) {
        return Err(Refusal::invalid("seats", "a ladder's game needs a `player_id` for each"));
    }
    Ok(ladder.settings.unwrap_or_default())
}

impl Lobby {
    pub async fn create_game(
        self: &Arc<Self>,
        player: &PlayerId,
        request: pb::CreateGameRequest,
    ) -> Result<pb::CreateGameResponse, Refusal> {
        let key = RequestKey::new(player, &request.request_id, "CreateGame", &request)?;
        let game = self.store_once(player, key, self.draft_game(player, request)).await?;
        Ok(pb::CreateGameResponse { game: Some(game) })
    }

    pub async fn fork_game(
        self: &Arc<Self>,
        player: &PlayerId,
        request: pb::ForkGameRequest,
    ) -> Result<pb::ForkGameResponse, Refusal> {
        let key = RequestKey::new(player, &request.request_id, "ForkGame", &request)?;
        let game = self.store_once(player, key, self.draft_fork(player, request)).await?;
        Ok(pb::ForkGameResponse { game: Some(game) })
    }

    pub async fn import_game(
        self: &Arc<Self>,
        player: &PlayerId,
        request: PackedImport,
    ) -> Result<pb::ImportGameResponse, Refusal> {
        let key = RequestKey::new(player, &request.request_id, "ImportGame", &request)?;
        let game = self.store_once(player, key, self.draft_import(player, request)).await?;
        Ok(pb::ImportGameResponse { game: Some(game) })
    }

    async fn draft_game(
        &self,
        player: &PlayerId,
        request: pb::CreateGameRequest,
    ) -> Result<NewGame, Refusal> {
        let default_seats = vec![Occupant::Player(player.clone()), Occupant::Open];
        let seats = self.read_seats(player, &request.seats, default_seats).await?;
        let settings = match ladder_named_in(&self.store, request.settings.as_ref()).await? {
            Some(ladder) => settings_on_ladder(player, &seats, ladder)?,
            None => request.settings.unwrap_or_default(),
        };
        let (games, creator, asked) = (self.registry.clone(), player.clone(), settings.clone());
        let check = move || Setup::new(&games, &creator, &asked, seats, request.seed);
        let setup = rules_runner::run_for(&self.registry, &settings, check).await?;
        // Any other game is for those who are given its id or code, so no search may find it.
        let pool = match setup.settings.visibility() {
            Visibility::Public if !settings.join_by_code => {
                pool_for(&self.registry, &setup, &settings)?
            }
            _ => None,
        };
        let draft = Draft::create(&self.registry, setup, self.pipeline.now())?;
        Ok((draft, GameMetadata { pool, names: None }))
    }

    async fn draft_fork(
        &self,
        player: &PlayerId,
        request: pb::ForkGameRequest,
    ) -> Result<NewGame, Refusal> {
        let who = if player.is_nobody() { Who::Operator } else { Who::Player(player.clone()) };
        let (_, parent) = self.pipeline.read(&who, &request.game_id).await?;
        fork::check_forkable(&parent.state)?;
        let default_seats = vec![Occupant::Player(player.clone()); parent.state.seats().len()];
        let seats = self.read_seats(player, &request.seats, default_seats).await?;
        let end = parent.state.sequence_or_last(request.at_sequence)?;
        let (log, now) = (self.logs.events(&parent, 0, end).await?, self.pipeline.now());
        let (games, creator, asked) = (self.registry.clone(), player.clone(), request.settings);
        let fork = move || fork::fork(&games, &parent.state, &log, &creator, seats, asked, now);
        Ok((rules_runner::off_the_workers(fork).await?, GameMetadata::default()))
    }

    async fn draft_import(
        &self,
        player: &PlayerId,
        request: PackedImport,
    ) -> Result<NewGame, Refusal> {
        let record = request.record.ok_or_else(|| Refusal::invalid("record", "must be given"))?;
        let _versions =
            self.logs.scripts.fetch_each_for_log(&Vec::from_iter(record.events())).await?;
        let (draft, names) = rules_runner::import(&self.registry, record, player).await?;
        Ok((draft, GameMetadata { pool: None, names: Some(names) }))
    }

    /// Drafts and stores the game, unless the request was committed before.
    async fn store_once(
        self: &Arc<Self>,
        player: &PlayerId,
        key: Option<RequestKey>,
        drafting: impl Future<Output = Result<NewGame, Refusal>>,
    ) -> Result<pb::Game, Refusal> {
        let game = match self.retries.recall_game(player, key).await? {
            Some(game) => game,
            None => {
                self.eligibility.check_not_suspended(player).await?;
                let new_game = drafting.await?;
                if !new_game.0.state().is_finished() {
                    self.eligibility.check_new_game(new_game.0.state()).await?;
                }
                self.tasks.detach(self.clone().store_game(player.clone(), key, new_game)).await?
            }
        };
        self.presenter.reply_to(player, &game.state, game.names.as_deref()).await
    }

    async fn store_game(
        self: Arc<Self>,
        player: PlayerId,
        key: Option<RequestKey>,
        (draft, metadata): NewGame,
    ) -> Result<Snapshot, Refusal> {
        let state = draft.state().clone();
        let rows = [
            ExtraRow::Receipt(player.clone(), key),
            ExtraRow::Invitations(self.registry.kinds()),
            ExtraRow::OpenLadder,
        ];
        match self.pipeline.create(draft, metadata, &rows).await {
            Ok(game) => Ok(game),
            Err(AttemptError::Refused(refusal)) => Err(refusal),
            Err(AttemptError::Conflict) => {
                // The same request, sent twice at once, may have stored its receipt first.
                if let Some(stored) = self.retries.recall_game(&player, key).await? {
                    return Ok(stored);
                }
                self.eligibility.check_not_suspended(&player).await?;
                self.eligibility.check_may_invite(&state).await?;
                self.check_open(&state.ladder()).await?;
                Err(Refusal::try_again("the game could not be stored"))
            }
        }
    }

    async fn read_seats(
        &self,
        player: &PlayerId,
        requests: &[pb::SeatRequest],
        default_seats: Vec<Occupant>,
    ) -> Result<Vec<Occupant>, Refusal> {
        if requests.len() > MAX_SEATS {
            let problem = format!("no game has more than {MAX_SEATS} seats");
            return Err(Refusal::invalid("seats", problem));
        }
        if requests.is_empty() && player.is_nobody() {
            return Err(Refusal::invalid("seats", "must be given, since the back-end takes none"));
        }
        let seats =
            if requests.is_empty() { default_seats } else { Setup::read_seats(requests, player)? };
        self.eligibility.check_invitees(&seats).await?;
        Ok(seats)
    }
}
