//! `GameService`: says who may make each call, and hands it to the runtime.

use std::sync::Arc;

use futures_util::{StreamExt, TryStreamExt};
use tonic::{Request, Streaming};

use super::{
    acts::Act,
    calls::{Api, Reply, payer},
    play_stream,
    streams::Replies,
};
use crate::{
    api::{self as pb, game_service_server::GameService, render_game_request::Format},
    matches::Who,
};

#[tonic::async_trait]
impl GameService for Arc<Api> {
    async fn create_game(
        &self,
        request: Request<pb::CreateGameRequest>,
    ) -> Reply<pb::CreateGameResponse> {
        self.call("CreateGame", request, |caller, request| async move {
            let creator = caller.creator()?;
            let call = self.runtime.creation.create_game(&creator, request);
            let act = Act::new(&caller, "CreateGame");
            act.create(call, |act, reply| act.made(reply.game.as_ref())).await
        })
        .await
    }

    async fn join_game(
        &self,
        request: Request<pb::JoinGameRequest>,
    ) -> Reply<pb::JoinGameResponse> {
        self.call("JoinGame", request, |caller, request| async move {
            self.runtime.seating.join_game(caller.player()?, request).await
        })
        .await
    }

    async fn leave_game(
        &self,
        request: Request<pb::LeaveGameRequest>,
    ) -> Reply<pb::LeaveGameResponse> {
        self.call("LeaveGame", request, |caller, request| async move {
            self.runtime.seating.leave_game(caller.player()?, request).await
        })
        .await
    }

    async fn find_game(
        &self,
        request: Request<pb::FindGameRequest>,
    ) -> Reply<pb::FindGameResponse> {
        self.call("FindGame", request, |caller, request| async move {
            self.runtime.matchmaking.find_game(caller.player()?, request).await
        })
        .await
    }

    async fn get_game(&self, request: Request<pb::GetGameRequest>) -> Reply<pb::GetGameResponse> {
        self.call("GetGame", request, |caller, request| async move {
            self.runtime.reads.get_game(&caller.who, request).await
        })
        .await
    }

    async fn list_games(
        &self,
        request: Request<pb::ListGamesRequest>,
    ) -> Reply<pb::ListGamesResponse> {
        self.call("ListGames", request, |caller, request| async move {
            self.runtime.lists.list_games(&caller, request).await
        })
        .await
    }

    async fn list_custom_games(
        &self,
        request: Request<pb::ListCustomGamesRequest>,
    ) -> Reply<pb::ListCustomGamesResponse> {
        self.call("ListCustomGames", request, |_, _| async {
            Ok(self.runtime.lists.list_custom_games())
        })
        .await
    }

    async fn make_move(
        &self,
        request: Request<pb::MakeMoveRequest>,
    ) -> Reply<pb::MakeMoveResponse> {
        self.call("MakeMove", request, |caller, request| async move {
            self.runtime.actions.make_move(caller.player()?, request).await
        })
        .await
    }

    async fn suggest_move(
        &self,
        request: Request<pb::SuggestMoveRequest>,
    ) -> Reply<pb::SuggestMoveResponse> {
        self.call("SuggestMove", request, |caller, request| async move {
            self.runtime.hints.suggest_move(caller.player()?, request).await
        })
        .await
    }

    async fn analyze_position(
        &self,
        request: Request<pb::AnalyzePositionRequest>,
    ) -> Reply<pb::AnalyzePositionResponse> {
        self.call("AnalyzePosition", request, |caller, request| async move {
            self.runtime.reviews.analyze_position(&caller, request).await
        })
        .await
    }

    type ReviewGameStream = Replies<pb::ReviewGameResponse>;

    async fn review_game(
        &self,
        request: Request<pb::ReviewGameRequest>,
    ) -> Reply<Self::ReviewGameStream> {
        self.call("ReviewGame", request, |caller, request| async move {
            let permit = self.admit_stream(&caller, None)?;
            let moves = self.runtime.reviews.review_game(&caller, request).await?;
            Ok(self.stream(caller, permit, moves))
        })
        .await
    }

    async fn resign(&self, request: Request<pb::ResignRequest>) -> Reply<pb::ResignResponse> {
        self.call("Resign", request, |caller, request| async move {
            self.runtime.actions.resign(caller.player()?, request).await
        })
        .await
    }

    async fn propose(&self, request: Request<pb::ProposeRequest>) -> Reply<pb::ProposeResponse> {
        self.call("Propose", request, |caller, request| async move {
            self.runtime.actions.propose(caller.player()?, request).await
        })
        .await
    }

    async fn answer_proposal(
        &self,
        request: Request<pb::AnswerProposalRequest>,
    ) -> Reply<pb::AnswerProposalResponse> {
        self.call("AnswerProposal", request, |caller, request| async move {
            self.runtime.actions.answer_proposal(caller.player()?, request).await
        })
        .await
    }

    type WatchGameStream = Replies<pb::WatchGameResponse>;

    async fn watch_game(
        &self,
        request: Request<pb::WatchGameRequest>,
    ) -> Reply<Self::WatchGameStream> {
        self.call("WatchGame", request, |caller, request| async move {
            let permit = self.admit_stream(&caller, request.heartbeat)?;
            let events = self.runtime.watchers.watch_game(&caller.who, request).await?;
            Ok(self.stream(caller, permit, events).map_ok(|watched| *watched).boxed())
        })
        .await
    }

    type PlayStream = Replies<pb::PlayResponse>;

    async fn play(&self, request: Request<Streaming<pb::PlayRequest>>) -> Reply<Self::PlayStream> {
        let (metadata, extensions, requests) = request.into_parts();
        self.call("Play", Request::from_parts(metadata, extensions, ()), |caller, ()| async move {
            play_stream::open(self, caller, requests)
        })
        .await
    }

    type WatchMyGamesStream = Replies<pb::WatchMyGamesResponse>;

    async fn watch_my_games(
        &self,
        request: Request<pb::WatchMyGamesRequest>,
    ) -> Reply<Self::WatchMyGamesStream> {
        self.call("WatchMyGames", request, |caller, request| async move {
            let permit = self.admit_stream(&caller, request.heartbeat)?;
            let games = self.runtime.inboxes.watch_my_games(caller.player()?).await?;
            Ok(self.stream(caller, permit, games))
        })
        .await
    }

    type WatchAllGamesStream = Replies<pb::WatchAllGamesResponse>;

    async fn watch_all_games(
        &self,
        request: Request<pb::WatchAllGamesRequest>,
    ) -> Reply<Self::WatchAllGamesStream> {
        self.call("WatchAllGames", request, |caller, request| async move {
            caller.check_operator("only the operator and the back-end may watch all games")?;
            let permit = self.admit_stream(&caller, request.heartbeat)?;
            let (events, bookmark) = self.runtime.feed.watch_all_games(request).await?;
            let replies = self.stream(caller, permit, events);
            Ok(replies.map_ok(move |reply| bookmark.complete(reply)).boxed())
        })
        .await
    }

    type ReplayGameStream = Replies<pb::ReplayGameResponse>;

    async fn replay_game(
        &self,
        request: Request<pb::ReplayGameRequest>,
    ) -> Reply<Self::ReplayGameStream> {
        self.call("ReplayGame", request, |caller, request| async move {
            let permit = self.admit_stream(&caller, None)?;
            let events = self.runtime.replays.replay_game(&caller.who, request).await?;
            Ok(self.stream(caller, permit, events))
        })
        .await
    }

    async fn render_game(
        &self,
        request: Request<pb::RenderGameRequest>,
    ) -> Reply<pb::RenderGameResponse> {
        self.call("RenderGame", request, |caller, request| async move {
            if request.format() == Format::Png
                && matches!(caller.who, Who::Player(_) | Who::Anonymous)
            {
                self.pictures.check(&payer(&caller))?;
            }
            self.runtime.reads.render_game(&caller.who, request).await
        })
        .await
    }

    async fn fork_game(
        &self,
        request: Request<pb::ForkGameRequest>,
    ) -> Reply<pb::ForkGameResponse> {
        self.call("ForkGame", request, |caller, request| async move {
            let creator = caller.creator()?;
            let call = self.runtime.creation.fork_game(&creator, request);
            let act = Act::new(&caller, "ForkGame");
            act.create(call, |act, reply| act.made(reply.game.as_ref())).await
        })
        .await
    }

    async fn rematch_game(
        &self,
        request: Request<pb::RematchGameRequest>,
    ) -> Reply<pb::RematchGameResponse> {
        self.call("RematchGame", request, |caller, request| async move {
            self.runtime.rematches.rematch_game(caller.player()?, request).await
        })
        .await
    }

    async fn export_game(
        &self,
        request: Request<pb::ExportGameRequest>,
    ) -> Reply<pb::ExportGameResponse> {
        self.call("ExportGame", request, |caller, request| async move {
            self.runtime.reads.export_game(&caller.who, request).await
        })
        .await
    }

    async fn import_game(
        &self,
        request: Request<pb::ImportGameRequest>,
    ) -> Reply<pb::ImportGameResponse> {
        self.call("ImportGame", request, |caller, request| async move {
            self.runtime.creation.import_game(caller.player()?, request).await
        })
        .await
    }

    async fn delete_game(
        &self,
        request: Request<pb::DeleteGameRequest>,
    ) -> Reply<pb::DeleteGameResponse> {
        self.call("DeleteGame", request, |caller, request| async move {
            self.runtime.erasure.check_may_delete(&caller, &request.game_id).await?;
            let act = Act::new(&caller, "DeleteGame").on_game(&request.game_id);
            act.run(self.runtime.erasure.delete_game(request)).await
        })
        .await
    }

    async fn adjudicate_game(
        &self,
        request: Request<pb::AdjudicateGameRequest>,
    ) -> Reply<pb::AdjudicateGameResponse> {
        self.call("AdjudicateGame", request, |caller, request| async move {
            let act = Act::new(&caller, "AdjudicateGame").adjudicating(&request);
            act.run(self.runtime.arbiter.adjudicate_game(&caller, request)).await
        })
        .await
    }

    async fn annul_game(
        &self,
        request: Request<pb::AnnulGameRequest>,
    ) -> Reply<pb::AnnulGameResponse> {
        self.call("AnnulGame", request, |caller, request| async move {
            let act = Act::new(&caller, "AnnulGame").on_game(&request.game_id);
            act.run(self.runtime.arbiter.annul_game(&caller, request)).await
        })
        .await
    }

    async fn give_time(
        &self,
        request: Request<pb::GiveTimeRequest>,
    ) -> Reply<pb::GiveTimeResponse> {
        self.call("GiveTime", request, |caller, request| async move {
            let act = Act::new(&caller, "GiveTime").giving(&request);
            act.run(self.runtime.arbiter.give_time(&caller, request)).await
        })
        .await
    }
}
