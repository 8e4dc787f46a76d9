//! `TournamentService`.

use std::sync::Arc;

use super::{act_log::Act, encoded::Bypassed, handler_macro::handlers};
use crate::{
    api::{self as pb, tournament_service_server::TournamentService},
    server::admission::{Api, read_heartbeat},
};

impl TournamentService for Arc<Api> {
    type WatchTournamentStream = Bypassed<pb::WatchTournamentResponse>;

    handlers! {
        |api, caller, request, slots|

        create_tournament(pb::CreateTournamentRequest) -> pb::CreateTournamentResponse {
            let act = Act::new(&caller, &request);
            let call = api.runtime.tournaments.creation.create_tournament(&caller, request);
            let note = |act: Act, reply: &pb::CreateTournamentResponse| {
                act.on_tournament(reply.tournament.as_ref().map_or("", |it| &it.id))
            };
            act.create(call, note).await
        }

        join_tournament(pb::JoinTournamentRequest) -> pb::JoinTournamentResponse as encoded {
            api.runtime.tournaments.commands.join_tournament(&caller, request).await
        }

        leave_tournament(pb::LeaveTournamentRequest) -> pb::LeaveTournamentResponse {
            let act = Act::new(&caller, &request).withdrawing(&request);
            act.run(api.runtime.tournaments.commands.leave_tournament(&caller, request)).await
        }

        start_tournament(pb::StartTournamentRequest) -> pb::StartTournamentResponse as encoded {
            let act = Act::new(&caller, &request).on_tournament(&request.tournament_id);
            act.run(api.runtime.tournaments.commands.start_tournament(&caller, request)).await
        }

        set_result(pb::SetResultRequest) -> pb::SetResultResponse as encoded {
            let act = Act::new(&caller, &request).setting_result(&request);
            act.run(api.runtime.tournaments.commands.set_result(&caller, request)).await
        }

        cancel_tournament(pb::CancelTournamentRequest) -> pb::CancelTournamentResponse {
            let act = Act::new(&caller, &request).on_tournament(&request.tournament_id);
            act.run(api.runtime.tournaments.commands.cancel_tournament(&caller, request)).await
        }

        delete_tournament(pb::DeleteTournamentRequest) -> pb::DeleteTournamentResponse {
            let act = Act::new(&caller, &request).on_tournament(&request.tournament_id);
            act.run(api.runtime.tournaments.commands.delete_tournament(request)).await
        }

        get_tournament(pb::GetTournamentRequest) -> pb::GetTournamentResponse as encoded {
            api.runtime.tournaments.reads.get_tournament(&caller.who, request).await
        }

        list_tournaments(pb::ListTournamentsRequest) -> pb::ListTournamentsResponse {
            api.runtime.tournaments.reads.list_tournaments(&caller.who, request).await
        }

        watch_tournament(pb::WatchTournamentRequest) -> Self::WatchTournamentStream as encoded_stream {
            let heartbeat = read_heartbeat(request.heartbeat)?;
            let watchers = &api.runtime.tournaments.watchers;
            let updates = watchers.watch_tournament(&caller.who, request).await?;
            Ok(api.stream(caller, slots, heartbeat, updates))
        }
    }
}
