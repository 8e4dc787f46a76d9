//! `TournamentService`: hands each call to the runtime.

use tonic::Request;

use super::{
    acts::Act,
    calls::{Api, Reply},
    streams::Replies,
};
use crate::api::{self as pb, tournament_service_server::TournamentService};

#[tonic::async_trait]
impl TournamentService for Api {
    async fn create_tournament(
        &self,
        request: Request<pb::CreateTournamentRequest>,
    ) -> Reply<pb::CreateTournamentResponse> {
        self.call("CreateTournament", request, |caller, request| async move {
            let call = self.runtime.tournaments.founding.create_tournament(&caller, request);
            let note = |act: Act, reply: &pb::CreateTournamentResponse| {
                act.on_tournament(reply.tournament.as_ref().map_or("", |it| &it.id))
            };
            Act::new(&caller, "CreateTournament").create(call, note).await
        })
        .await
    }

    async fn join_tournament(
        &self,
        request: Request<pb::JoinTournamentRequest>,
    ) -> Reply<pb::JoinTournamentResponse> {
        self.call("JoinTournament", request, |caller, request| async move {
            self.runtime.tournaments.commands.join_tournament(&caller, request).await
        })
        .await
    }

    async fn leave_tournament(
        &self,
        request: Request<pb::LeaveTournamentRequest>,
    ) -> Reply<pb::LeaveTournamentResponse> {
        self.call("LeaveTournament", request, |caller, request| async move {
            let act = Act::new(&caller, "LeaveTournament").withdrawing(&request);
            act.run(self.runtime.tournaments.commands.leave_tournament(&caller, request)).await
        })
        .await
    }

    async fn start_tournament(
        &self,
        request: Request<pb::StartTournamentRequest>,
    ) -> Reply<pb::StartTournamentResponse> {
        self.call("StartTournament", request, |caller, request| async move {
            let act = Act::new(&caller, "StartTournament").on_tournament(&request.tournament_id);
            act.run(self.runtime.tournaments.commands.start_tournament(&caller, request)).await
        })
        .await
    }

    async fn set_result(
        &self,
        request: Request<pb::SetResultRequest>,
    ) -> Reply<pb::SetResultResponse> {
        self.call("SetResult", request, |caller, request| async move {
            let act = Act::new(&caller, "SetResult").setting_result(&request);
            act.run(self.runtime.tournaments.commands.set_result(&caller, request)).await
        })
        .await
    }

    async fn cancel_tournament(
        &self,
        request: Request<pb::CancelTournamentRequest>,
    ) -> Reply<pb::CancelTournamentResponse> {
        self.call("CancelTournament", request, |caller, request| async move {
            let act = Act::new(&caller, "CancelTournament").on_tournament(&request.tournament_id);
            act.run(self.runtime.tournaments.commands.cancel_tournament(&caller, request)).await
        })
        .await
    }

    async fn delete_tournament(
        &self,
        request: Request<pb::DeleteTournamentRequest>,
    ) -> Reply<pb::DeleteTournamentResponse> {
        self.call("DeleteTournament", request, |caller, request| async move {
            caller.check_operator("only the operator and the back-end erase a tournament")?;
            let act = Act::new(&caller, "DeleteTournament").on_tournament(&request.tournament_id);
            act.run(self.runtime.tournaments.commands.delete_tournament(request)).await
        })
        .await
    }

    async fn get_tournament(
        &self,
        request: Request<pb::GetTournamentRequest>,
    ) -> Reply<pb::GetTournamentResponse> {
        self.call("GetTournament", request, |caller, request| async move {
            self.runtime.tournaments.reads.get_tournament(&caller.who, request).await
        })
        .await
    }

    async fn list_tournaments(
        &self,
        request: Request<pb::ListTournamentsRequest>,
    ) -> Reply<pb::ListTournamentsResponse> {
        self.call("ListTournaments", request, |caller, request| async move {
            self.runtime.tournaments.reads.list_tournaments(&caller.who, request).await
        })
        .await
    }

    type WatchTournamentStream = Replies<pb::WatchTournamentResponse>;

    async fn watch_tournament(
        &self,
        request: Request<pb::WatchTournamentRequest>,
    ) -> Reply<Self::WatchTournamentStream> {
        self.call("WatchTournament", request, |caller, request| async move {
            let permit = self.admit_stream(&caller, request.heartbeat)?;
            let watchers = &self.runtime.tournaments.watchers;
            let updates = watchers.watch_tournament(&caller.who, request).await?;
            Ok(self.stream(caller, permit, updates))
        })
        .await
    }
}
