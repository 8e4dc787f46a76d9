//! Ties each request to its RPC, so that one `Client::call` makes them all.

use tokio::sync::mpsc::UnboundedReceiver;
use tonic::{Request, Streaming, transport::Channel};

use super::{Refusal, Reply, patiently};
use crate::proto::{
    chat_service_client::ChatServiceClient, game_service_client::GameServiceClient,
    ladder_service_client::LadderServiceClient, player_service_client::PlayerServiceClient,
    tournament_service_client::TournamentServiceClient, *,
};

pub trait Rpc: Sized {
    type Response;

    fn send(
        request: Request<Self>,
        channel: Channel,
    ) -> impl Future<Output = Reply<Self::Response>> + Send;
}

macro_rules! rpcs {
    ($client:ident { $($method:ident($request:ty) -> $response:ty;)* }) => {$(
        impl Rpc for $request {
            type Response = $response;

            async fn send(request: Request<Self>, channel: Channel) -> Reply<$response> {
                let mut client = $client::new(channel).max_decoding_message_size(usize::MAX);
                Ok(client.$method(request).await?.into_inner().into())
            }
        }
    )*};
}

rpcs!(PlayerServiceClient {
    create_player(CreatePlayerRequest) -> CreatePlayerResponse;
    get_player(GetPlayerRequest) -> GetPlayerResponse;
    update_player(UpdatePlayerRequest) -> UpdatePlayerResponse;
    rotate_token(RotateTokenRequest) -> RotateTokenResponse;
    delete_player(DeletePlayerRequest) -> DeletePlayerResponse;
    list_leaders(ListLeadersRequest) -> ListLeadersResponse;
    create_sign_in_code(CreateSignInCodeRequest) -> CreateSignInCodeResponse;
    sign_in(SignInRequest) -> SignInResponse;
    sign_out(SignOutRequest) -> SignOutResponse;
    link_jwt(LinkJwtRequest) -> LinkJwtResponse;
    block_player(BlockPlayerRequest) -> BlockPlayerResponse;
    list_players(ListPlayersRequest) -> ListPlayersResponse;
    export_player(ExportPlayerRequest) -> Stream<ExportPlayerResponse>;
});

rpcs!(ChatServiceClient {
    send_message(SendMessageRequest) -> SendMessageResponse;
    watch_chat(WatchChatRequest) -> Stream<WatchChatResponse>;
    delete_message(DeleteMessageRequest) -> DeleteMessageResponse;
});

rpcs!(LadderServiceClient {
    create_ladder(CreateLadderRequest) -> CreateLadderResponse;
    close_ladder(CloseLadderRequest) -> CloseLadderResponse;
    list_ladders(ListLaddersRequest) -> ListLaddersResponse;
});

rpcs!(GameServiceClient {
    create_game(CreateGameRequest) -> CreateGameResponse;
    join_game(JoinGameRequest) -> JoinGameResponse;
    leave_game(LeaveGameRequest) -> LeaveGameResponse;
    start_game(StartGameRequest) -> StartGameResponse;
    watch_presence(WatchPresenceRequest) -> Stream<WatchPresenceResponse>;
    find_game(FindGameRequest) -> FindGameResponse;
    get_game(GetGameRequest) -> GetGameResponse;
    list_games(ListGamesRequest) -> ListGamesResponse;
    list_custom_games(ListCustomGamesRequest) -> ListCustomGamesResponse;
    make_move(MakeMoveRequest) -> MakeMoveResponse;
    suggest_move(SuggestMoveRequest) -> SuggestMoveResponse;
    analyze_position(AnalyzePositionRequest) -> AnalyzePositionResponse;
    review_game(ReviewGameRequest) -> Stream<ReviewGameResponse>;
    resign(ResignRequest) -> ResignResponse;
    propose(ProposeRequest) -> ProposeResponse;
    answer_proposal(AnswerProposalRequest) -> AnswerProposalResponse;
    watch_game(WatchGameRequest) -> Stream<WatchGameResponse>;
    watch_my_games(WatchMyGamesRequest) -> Stream<WatchMyGamesResponse>;
    watch_all_games(WatchAllGamesRequest) -> Stream<WatchAllGamesResponse>;
    replay_game(ReplayGameRequest) -> Stream<ReplayGameResponse>;
    render_game(RenderGameRequest) -> RenderGameResponse;
    fork_game(ForkGameRequest) -> ForkGameResponse;
    rematch_game(RematchGameRequest) -> RematchGameResponse;
    export_game(ExportGameRequest) -> ExportGameResponse;
    import_game(ImportGameRequest) -> ImportGameResponse;
    delete_game(DeleteGameRequest) -> DeleteGameResponse;
    adjudicate_game(AdjudicateGameRequest) -> AdjudicateGameResponse;
    annul_game(AnnulGameRequest) -> AnnulGameResponse;
    undo_move(UndoMoveRequest) -> UndoMoveResponse;
    pause_game(PauseGameRequest) -> PauseGameResponse;
    upgrade_games(UpgradeGamesRequest) -> UpgradeGamesResponse;
    give_time(GiveTimeRequest) -> GiveTimeResponse;
});

rpcs!(TournamentServiceClient {
    create_tournament(CreateTournamentRequest) -> CreateTournamentResponse;
    join_tournament(JoinTournamentRequest) -> JoinTournamentResponse;
    leave_tournament(LeaveTournamentRequest) -> LeaveTournamentResponse;
    start_tournament(StartTournamentRequest) -> StartTournamentResponse;
    set_result(SetResultRequest) -> SetResultResponse;
    cancel_tournament(CancelTournamentRequest) -> CancelTournamentResponse;
    delete_tournament(DeleteTournamentRequest) -> DeleteTournamentResponse;
    get_tournament(GetTournamentRequest) -> GetTournamentResponse;
    list_tournaments(ListTournamentsRequest) -> ListTournamentsResponse;
    watch_tournament(WatchTournamentRequest) -> Stream<WatchTournamentResponse>;
});

/// The messages that a streaming call sends.
#[derive(Debug)]
pub enum Stream<T> {
    Grpc(Box<Streaming<T>>),
    Socket(UnboundedReceiver<Reply<T>>),
}

impl<T> From<Streaming<T>> for Stream<T> {
    fn from(streaming: Streaming<T>) -> Self {
        Self::Grpc(streaming.into())
    }
}

impl<T> Stream<T> {
    /// The next message, or `None` once the stream has ended with OK.
    pub async fn try_next(&mut self) -> Reply<Option<T>> {
        let what = "the stream's next message";
        match self {
            Self::Grpc(stream) => patiently(what, stream.message()).await.map_err(Refusal::from),
            Self::Socket(messages) => patiently(what, messages.recv()).await.transpose(),
        }
    }

    pub async fn next(&mut self) -> T {
        self.try_next().await.unwrap().expect("the stream goes on")
    }

    /// Skips to the first message that is wanted.
    pub async fn until(&mut self, wanted: impl Fn(&T) -> bool) -> T {
        loop {
            let message = self.next().await;
            if wanted(&message) {
                return message;
            }
        }
    }

    /// Everything up to the end, if that is OK.
    pub async fn rest(mut self) -> Reply<Vec<T>> {
        let mut messages = Vec::new();
        while let Some(message) = self.try_next().await? {
            messages.push(message);
        }
        Ok(messages)
    }
}

impl Stream<WatchGameResponse> {
    /// Waits for the game to finish, and returns it.
    pub async fn finish(self) -> Game {
        let last = self.rest().await.unwrap().pop().expect("a last event");
        last.game.expect("`finished` comes with the game")
    }
}
