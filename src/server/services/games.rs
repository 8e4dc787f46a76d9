//! `GameService`.

use std::sync::Arc;

use futures_util::{StreamExt, TryStreamExt};
use tonic::{Request, Response, Status, Streaming};

use super::{
    act_log::Act,
    encoded::{Bypassed, encoded_stream},
    handler_macro::handlers,
    records,
};
use crate::{
    api::{self as pb, game_service_server::GameService},
    server::{
        admission::{Api, Replies, read_heartbeat},
        play, status,
    },
};

#[tonic::async_trait]
impl GameService for Arc<Api> {
    type ReviewGameStream = Replies<pb::ReviewGameResponse>;
    type WatchGameStream = Bypassed<pb::WatchGameResponse>;
    type PlayStream = Bypassed<pb::PlayResponse>;
    type WatchMyGamesStream = Replies<pb::WatchMyGamesResponse>;
    type WatchAllGamesStream = Replies<pb::WatchAllGamesResponse>;
    type WatchPresenceStream = Replies<pb::WatchPresenceResponse>;
    type ReplayGameStream = Bypassed<pb::ReplayGameResponse>;

    handlers! {
        |api, caller, request, slots|

        create_game(pb::CreateGameRequest) -> pb::CreateGameResponse {
            let creator = caller.creator()?;
            let act = Act::new(&caller, &request);
            let call = api.runtime.lobby.create_game(&creator, request);
            act.create(call, |act, reply| act.made(reply.game.as_ref())).await
        }

        join_game(pb::JoinGameRequest) -> pb::JoinGameResponse {
            api.runtime.lobby.join_game(caller.player()?, request).await
        }

        leave_game(pb::LeaveGameRequest) -> pb::LeaveGameResponse {
            api.runtime.lobby.leave_game(caller.player()?, request).await
        }

        start_game(pb::StartGameRequest) -> pb::StartGameResponse {
            let act = Act::new(&caller, &request).on_game(&request.game_id);
            act.run(api.runtime.lobby.start_game(&caller.creator()?, request)).await
        }

        find_game(pb::FindGameRequest) -> pb::FindGameResponse {
            api.runtime.lobby.find_game(caller.player()?, request).await
        }

        get_game(pb::GetGameRequest) -> pb::GetGameResponse {
            api.runtime.reads.get_game(&caller.who, request).await
        }

        list_games(pb::ListGamesRequest) -> pb::ListGamesResponse {
            api.runtime.lobby.list_games(&caller, request).await
        }

        list_custom_games(pb::ListCustomGamesRequest) -> pb::ListCustomGamesResponse {
            Ok(api.runtime.lobby.list_custom_games())
        }

        make_move(pb::MakeMoveRequest) -> pb::MakeMoveResponse {
            api.runtime.actions.make_move(caller.player()?, request).await
        }

        suggest_move(pb::SuggestMoveRequest) -> pb::SuggestMoveResponse {
            api.runtime.hints.suggest_move(caller.player()?, request).await
        }

        analyze_position(pb::AnalyzePositionRequest) -> pb::AnalyzePositionResponse {
            api.runtime.reviews.analyze_position(&caller, request).await
        }

        review_game(pb::ReviewGameRequest) -> Self::ReviewGameStream {
            let moves = api.runtime.reviews.review_game(&caller, request).await?;
            // A caller who has the summaries may ask for the next review at once.
            let mut hint = slots.hint.take();
            let moves = moves.inspect_ok(move |it| drop(hint.take_if(|_| !it.summaries.is_empty())));
            Ok(api.stream(caller, slots, None, moves))
        }

        undo_move(pb::UndoMoveRequest) -> pb::UndoMoveResponse {
            api.runtime.actions.undo_move(caller.player()?, request).await
        }

        resign(pb::ResignRequest) -> pb::ResignResponse {
            api.runtime.actions.resign(caller.player()?, request).await
        }

        propose(pb::ProposeRequest) -> pb::ProposeResponse {
            api.runtime.actions.propose(caller.player()?, request).await
        }

        answer_proposal(pb::AnswerProposalRequest) -> pb::AnswerProposalResponse {
            api.runtime.actions.answer_proposal(caller.player()?, request).await
        }

        watch_game(pb::WatchGameRequest) -> Self::WatchGameStream as encoded_stream {
            let heartbeat = read_heartbeat(request.heartbeat)?;
            let events = api.runtime.watchers.watch_game(&caller.who, request).await?;
            Ok(api.stream(caller, slots, heartbeat, events).map_ok(|it| it.response).boxed())
        }

        watch_my_games(pb::WatchMyGamesRequest) -> Self::WatchMyGamesStream {
            let heartbeat = read_heartbeat(request.heartbeat)?;
            let games = api.runtime.inboxes.watch_my_games(caller.player()?).await?;
            Ok(api.stream(caller, slots, heartbeat, games))
        }

        watch_all_games(pb::WatchAllGamesRequest) -> Self::WatchAllGamesStream {
            let heartbeat = read_heartbeat(request.heartbeat)?;
            let (events, bookmark) = api.runtime.feed.watch_all_games(request).await?;
            let replies = api.stream(caller, slots, heartbeat, events);
            Ok(replies.map_ok(move |reply| bookmark.complete(reply)).boxed())
        }

        watch_presence(pb::WatchPresenceRequest) -> Self::WatchPresenceStream {
            let heartbeat = read_heartbeat(request.heartbeat)?;
            let changes = api.runtime.presence.watch_presence(&caller.who, request).await?;
            Ok(api.stream(caller, slots, heartbeat, changes))
        }

        replay_game(pb::ReplayGameRequest) -> Self::ReplayGameStream as encoded_stream {
            let events = api.runtime.replays.replay_game(&caller.who, request).await?;
            Ok(api.stream(caller, slots, None, events))
        }

        render_game(pb::RenderGameRequest) -> pb::RenderGameResponse {
            api.runtime.reads.render_game(&caller.who, request).await
        }

        fork_game(pb::ForkGameRequest) -> pb::ForkGameResponse {
            let creator = caller.creator()?;
            let act = Act::new(&caller, &request);
            let call = api.runtime.lobby.fork_game(&creator, request);
            act.create(call, |act, reply| act.made(reply.game.as_ref())).await
        }

        rematch_game(pb::RematchGameRequest) -> pb::RematchGameResponse {
            api.runtime.lobby.rematch_game(caller.player()?, request).await
        }

        export_game(pb::ExportGameRequest) -> pb::ExportGameResponse as encoded {
            records::export_game(api, &caller, request).await
        }

        delete_game(pb::DeleteGameRequest) -> pb::DeleteGameResponse {
            api.runtime.erasure.check_may_delete(&caller, &request.game_id).await?;
            let act = Act::new(&caller, &request).on_game(&request.game_id);
            act.run(api.runtime.erasure.delete_game(request)).await
        }

        adjudicate_game(pb::AdjudicateGameRequest) -> pb::AdjudicateGameResponse {
            let act = Act::new(&caller, &request).adjudicating(&request);
            act.run(api.runtime.arbiter.adjudicate_game(&caller, request)).await
        }

        annul_game(pb::AnnulGameRequest) -> pb::AnnulGameResponse {
            let act = Act::new(&caller, &request).on_game(&request.game_id);
            act.run(api.runtime.arbiter.annul_game(&caller, request)).await
        }

        pause_game(pb::PauseGameRequest) -> pb::PauseGameResponse {
            let act = Act::new(&caller, &request).pausing(&request);
            act.run(api.runtime.arbiter.pause_game(&caller, request)).await
        }

        upgrade_games(pb::UpgradeGamesRequest) -> pb::UpgradeGamesResponse {
            let act = Act::new(&caller, &request);
            act.create(api.runtime.lobby.upgrade_games(request), Act::upgraded).await
        }

        give_time(pb::GiveTimeRequest) -> pb::GiveTimeResponse {
            let act = Act::new(&caller, &request).giving(&request);
            act.run(api.runtime.arbiter.give_time(&caller, request)).await
        }
    }

    async fn import_game(
        &self,
        request: Request<pb::ImportGameRequest>,
    ) -> Result<Response<pb::ImportGameResponse>, Status> {
        Ok(Response::new(records::import_game(self, request).await?))
    }

    async fn play(
        &self,
        request: Request<Streaming<pb::PlayRequest>>,
    ) -> Result<Response<Self::PlayStream>, Status> {
        let request = request.map(|requests| requests.map_err(status::unreadable_request).boxed());
        Ok(encoded_stream(play::serve(self, request).await?.err_into().boxed()))
    }
}
