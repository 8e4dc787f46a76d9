//! CreateTournament.

use std::sync::Arc;

use super::live::LiveTournaments;
use crate::{
    api::{self as pb, ErrorReason},
    matches::{PlayerId, Refusal, Registry, TournamentId, Who, ladder},
    runtime::{
        accounts::{Caller, Profiles},
        lobby::{Eligibility, ladder_named_in},
        rules_runner,
        support::{AttemptError, Tasks, TimeSource, retry_on_conflict},
    },
    store::{RequestKey, Store},
    tournaments::{Tournament, check_settings, read_players, tournament_not_found},
};

pub struct CreateTournament {
    pub(super) store: Arc<Store>,
    pub(super) registry: Registry,
    pub(super) live: Arc<LiveTournaments>,
    pub(super) profiles: Arc<Profiles>,
    pub(super) eligibility: Arc<Eligibility>,
    pub(super) time: TimeSource,
    pub(super) tasks: Tasks,
}

impl CreateTournament {
    pub async fn create_tournament(
        &self,
        caller: &Caller,
        request: pb::CreateTournamentRequest,
    ) -> Result<pb::CreateTournamentResponse, Refusal> {
        // A conflict is the same request, sent twice at once.
        let created = retry_on_conflict(|| self.recall_or_create(caller, &request)).await?;
        let tournament = Some(created.show(&self.store.names_of(&created.entrants).await?));
        Ok(pb::CreateTournamentResponse { tournament })
    }

    /// Returns the tournament as it was when it was created.
    async fn recall_or_create(
        &self,
        caller: &Caller,
        request: &pb::CreateTournamentRequest,
    ) -> Result<Tournament, AttemptError> {
        let (organiser, sender) = match caller.role() {
            Some(role) => (PlayerId::nobody(), PlayerId::logged(role)),
            None => (caller.player()?.clone(), caller.player()?.clone()),
        };
        let draft =
            |id, settings| Tournament::new(id, request, settings, organiser, caller.is_backend());
        let key = RequestKey::new(&sender, &request.request_id, "CreateTournament", request)?;
        if let Some(key) = key
            && let Some((id, _)) = self.store.receipt_for_game(&sender, key).await?
        {
            let id = TournamentId::parse(id.as_str()).ok_or_else(tournament_not_found)?;
            let settings = self.live.load(&id).await?.stored.state.settings.clone();
            return Ok(draft(id, settings)?);
        }

        let mut settings = request.settings.clone().unwrap_or_default();
        if let Some(ladder) = ladder_named_in(&self.store, Some(&settings)).await? {
            ladder::check_open(&ladder)?;
            ladder::check_seat_count(&ladder, "settings.ladder", 2)?;
            settings = ladder.settings.unwrap_or_default();
        }
        if let Who::Player(player) = &caller.who {
            self.profiles.check_not_suspended(player).await?;
            self.eligibility.check_may_enter(player).await?;
        }
        if settings.rated {
            caller.check_operator("only the operator and the back-end make a tournament rated")?;
        }
        let (games, asked) = (self.registry.clone(), settings.clone());
        let checked = rules_runner::run_for(&self.registry, &settings, move || {
            check_settings(&games, &asked)
        });
        let new = draft(TournamentId::draw(), checked.await?)?;
        if new.is_due_to_start(self.time.now()) && new.entrants.len() < 2 {
            let problem = "has passed, so nobody could join in time";
            return Err(Refusal::invalid("start_time", problem).into());
        }
        for (at, player) in read_players(request)?.into_iter().enumerate() {
            let named =
                |why: Refusal| Refusal::new(why.reason(), format!("player_ids[{at}]: {why}"));
            self.check_named(&player, caller).await.map_err(named)?;
        }
        let store = self.store.clone();
        let add = async move { Ok(store.add_tournament(&new, &sender, key).await.map(|()| new)) };
        Ok(self.tasks.detach(add).await??)
    }

    async fn check_named(&self, player: &PlayerId, caller: &Caller) -> Result<(), Refusal> {
        if self.profiles.get(player).await?.is_none() {
            return Err(Refusal::new(ErrorReason::PlayerNotFound, "there is no such player"));
        }
        if let Who::Player(organiser) = &caller.who
            && self.profiles.are_kept_apart(organiser, player).await?
        {
            return Err(Refusal::not_allowed("you cannot invite this player"));
        }
        if caller.is_backend() {
            self.profiles.check_not_suspended(player).await?;
            self.eligibility.check_may_enter(player).await?;
        }
        Ok(())
    }
}
