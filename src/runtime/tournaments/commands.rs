//! The calls that change a tournament.

use std::sync::Arc;

use super::{
    director::Director,
    live::{LiveTournaments, parse_tournament_id},
};
use crate::{
    api::{self as pb, ErrorReason, tournament::Status},
    matches::{PlayerId, Refusal, TournamentId, Who},
    runtime::{
        accounts::Caller,
        lobby::Eligibility,
        support::{AttemptError, Encoded, Tasks, TimeSource, lock_or_time_out, retry_on_conflict},
    },
    store::{Store, StoredTournament},
    tournaments::{PairingResult, Tournament},
};

enum Decision {
    Join(PlayerId),
    Leave(PlayerId),
    Disqualify(PlayerId),
    Start,
    SetResult(u32, PairingResult),
    Cancel,
}

pub struct TournamentCommands {
    pub(super) store: Arc<Store>,
    pub(super) live: Arc<LiveTournaments>,
    pub(super) director: Arc<Director>,
    pub(super) eligibility: Arc<Eligibility>,
    pub(super) time: TimeSource,
    pub(super) tasks: Tasks,
}

impl TournamentCommands {
    pub async fn join_tournament(
        self: &Arc<Self>,
        caller: &Caller,
        request: pb::JoinTournamentRequest,
    ) -> Result<Encoded, Refusal> {
        let join = Decision::Join(caller.player()?.clone());
        let id = self.call(caller, &request.tournament_id, join).await?;
        self.show(&id).await
    }

    pub async fn leave_tournament(
        self: &Arc<Self>,
        caller: &Caller,
        request: pb::LeaveTournamentRequest,
    ) -> Result<pb::LeaveTournamentResponse, Refusal> {
        let player = caller.named_or_self(&request.player_id)?;
        let leave =
            if request.disqualify { Decision::Disqualify(player) } else { Decision::Leave(player) };
        self.call(caller, &request.tournament_id, leave).await?;
        Ok(pb::LeaveTournamentResponse {})
    }

    pub async fn start_tournament(
        self: &Arc<Self>,
        caller: &Caller,
        request: pb::StartTournamentRequest,
    ) -> Result<Encoded, Refusal> {
        let id = self.call(caller, &request.tournament_id, Decision::Start).await?;
        self.show(&id).await
    }

    pub async fn set_result(
        self: &Arc<Self>,
        caller: &Caller,
        request: pb::SetResultRequest,
    ) -> Result<Encoded, Refusal> {
        let set = Decision::SetResult(request.pairing_number, request.result());
        let id = self.call(caller, &request.tournament_id, set).await?;
        self.show(&id).await
    }

    pub async fn cancel_tournament(
        self: &Arc<Self>,
        caller: &Caller,
        request: pb::CancelTournamentRequest,
    ) -> Result<pb::CancelTournamentResponse, Refusal> {
        self.call(caller, &request.tournament_id, Decision::Cancel).await?;
        Ok(pb::CancelTournamentResponse {})
    }

    pub async fn delete_tournament(
        &self,
        request: pb::DeleteTournamentRequest,
    ) -> Result<pb::DeleteTournamentResponse, Refusal> {
        let id = parse_tournament_id(&request.tournament_id)?;
        let stored = self.live.load_when_idle(&id).await?.stored;
        if !stored.state.has_ended() {
            return Err(Refusal::wrong_status("the tournament has not ended; cancel it first"));
        }
        let store = self.store.clone();
        self.tasks.detach(async move { Ok(store.erase_tournament(stored.key).await?) }).await?;
        Ok(pb::DeleteTournamentResponse {})
    }

    /// Takes a player who is being erased out of every tournament.
    pub async fn withdraw_everywhere(self: &Arc<Self>, player: &PlayerId) -> Result<(), Refusal> {
        for id in self.store.tournaments_of(player).await? {
            match self.clone().run(Who::Operator, id, Decision::Leave(player.clone())).await {
                Err(refusal) if refusal.is(ErrorReason::TryAgain) => return Err(refusal),
                // A tournament that is damaged or over must not keep a player from being erased.
                _ => {}
            }
        }
        Ok(())
    }

    async fn call(
        self: &Arc<Self>,
        caller: &Caller,
        id: &str,
        decision: Decision,
    ) -> Result<TournamentId, Refusal> {
        if caller.who != Who::Operator {
            self.eligibility.check_not_suspended(caller.player()?).await?;
        }
        let id = parse_tournament_id(id)?;
        self.tasks.detach(self.clone().run(caller.who.clone(), id.clone(), decision)).await?;
        Ok(id)
    }

    async fn run(
        self: Arc<Self>,
        who: Who,
        id: TournamentId,
        decision: Decision,
    ) -> Result<(), Refusal> {
        let live = self.live.entry(&id);
        let _deciding = lock_or_time_out(&live.deciding)
            .await
            .map_err(|_| Refusal::try_again("too many calls wait for the same tournament"))?;
        if retry_on_conflict(|| self.attempt(&who, &id, &decision)).await? {
            // The decision stands either way, and the timer sees to what this leaves undone.
            let _ = self.director.take_due_steps(&id).await;
        }
        Ok(())
    }

    /// Returns whether the decision may have left something to do.
    async fn attempt(
        &self,
        who: &Who,
        id: &TournamentId,
        decision: &Decision,
    ) -> Result<bool, AttemptError> {
        let stored = self.live.load(id).await?.stored;
        stored.state.check_admits(who)?;
        let next = self.decide(who, &stored, decision).await?;
        if next == stored.state {
            return Ok(false);
        }
        let has_begun = next.status != Status::Open;
        self.director.commit(&stored, next).await.map(|()| has_begun)
    }

    async fn decide(
        &self,
        who: &Who,
        stored: &StoredTournament,
        decision: &Decision,
    ) -> Result<Tournament, Refusal> {
        let mut next = stored.state.clone();
        match decision {
            Decision::Join(player) => {
                next.join(player)?;
                if !stored.state.has_player(player) && *player != next.organiser {
                    self.eligibility.check_may_enter(player).await?;
                }
            }
            Decision::Leave(player) => {
                if *who != Who::Player(player.clone()) {
                    next.check_organiser(who, "take another player out")?;
                }
                next.leave(player)?;
            }
            Decision::Disqualify(player) => {
                next.check_organiser(who, "disqualify a player")?;
                next.disqualify(player)?;
            }
            Decision::Start => {
                next.check_organiser(who, "start a tournament")?;
                next = self.director.started(stored).await??;
            }
            Decision::SetResult(number, result) => {
                next.check_organiser(who, "set a result")?;
                next.set_result(*number, *result)?;
            }
            Decision::Cancel => {
                next.check_organiser(who, "cancel a tournament")?;
                next.cancel(self.time.now())?;
            }
        }
        Ok(next)
    }

    async fn show(&self, id: &TournamentId) -> Result<Encoded, Refusal> {
        Ok(self.live.show(&self.live.load_when_idle(id).await?).await?.response())
    }
}
