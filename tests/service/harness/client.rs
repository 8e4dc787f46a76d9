//! A caller of the API, with short forms of the commonest requests.

use std::{
    collections::BTreeSet,
    sync::{Arc, RwLock},
};

use tonic::{Request, transport::Channel};

use super::{Reply, Rpc, Stream, default, patiently};
use crate::proto::{seat_request::Occupant, *};

#[derive(Clone, Debug)]
pub struct Client {
    /// The player's id. Empty for the operator and for callers with no token.
    pub id: String,
    pub token: Option<String>,
    /// Sent as `tidelog-act-as`.
    pub act_as: Vec<String>,
    /// Shared by all the clients of one server, so that they follow it across a restart.
    server: Arc<RwLock<(String, Channel)>>,
}

fn server_at(address: &str) -> (String, Channel) {
    (address.into(), Channel::from_shared(format!("http://{address}")).unwrap().connect_lazy())
}

impl Client {
    /// A caller with no token, for the server at `HOST:PORT`.
    pub fn new(address: &str) -> Self {
        let server = Arc::new(RwLock::new(server_at(address)));
        Self { id: default(), token: None, act_as: Vec::new(), server }
    }

    /// Sends this client, and all that were made from it, to another address.
    pub fn redirect(&self, address: &str) {
        *self.server.write().unwrap() = server_at(address);
    }

    pub fn channel(&self) -> Channel {
        self.server.read().unwrap().1.clone()
    }

    pub fn address(&self) -> String {
        self.server.read().unwrap().0.clone()
    }

    pub fn with_token(&self, token: &str) -> Self {
        Self { token: Some(token.to_owned()), ..self.clone() }
    }

    pub async fn call<R: Rpc>(&self, message: R) -> Reply<R::Response> {
        let mut request = Request::new(message);
        if let Some(token) = &self.token {
            let bearer = format!("Bearer {token}").parse().unwrap();
            request.metadata_mut().insert("authorization", bearer);
        }
        for id in &self.act_as {
            request.metadata_mut().append("tidelog-act-as", id.parse().unwrap());
        }
        // Boxed, or a test of many calls outgrows its stack in a debug build.
        patiently("the reply", Box::pin(R::send(request, self.channel()))).await
    }

    /// Sends a request again for as long as it gets TRY_AGAIN.
    pub async fn insist<R: Rpc + Clone>(&self, message: R) -> Reply<R::Response> {
        let trying = async {
            loop {
                match self.call(message.clone()).await {
                    Err(refusal) if refusal.reason == ErrorReason::TryAgain => (),
                    reply => return reply,
                }
            }
        };
        patiently("a reply other than TRY_AGAIN", trying).await
    }

    /// Creates a player, and returns a client that speaks for them.
    pub async fn sign_up(&self, name: &str) -> Self {
        let reply =
            self.call(CreatePlayerRequest { name: name.into(), ..default() }).await.unwrap();
        Self { id: reply.player.unwrap().id, ..self.with_token(&reply.token) }
    }

    /// Looks up a player, or the caller if `id` is empty.
    pub async fn player(&self, id: &str) -> Reply<Player> {
        Ok(self.call(GetPlayerRequest { player_id: id.into(), ..default() }).await?.player.unwrap())
    }

    pub async fn create(&self, settings: Settings, seats: &[SeatRequest]) -> Reply<Game> {
        let request =
            CreateGameRequest { settings: Some(settings), seats: seats.to_vec(), ..default() };
        Ok(self.call(request).await?.game.unwrap())
    }

    pub async fn join(&self, id: &str) -> Reply<JoinGameResponse> {
        self.call(JoinGameRequest { game_id: id.into(), ..default() }).await
    }

    pub async fn leave(&self, id: &str) -> Reply<LeaveGameResponse> {
        self.call(LeaveGameRequest { game_id: id.into(), seat: None }).await
    }

    /// Calls FindGame, and checks that the reply names the caller's seat.
    pub async fn find(&self, request: FindGameRequest) -> Game {
        let reply = self.call(request).await.unwrap();
        let game = reply.game.unwrap();
        assert_eq!(game.seats[reply.seat as usize].occupant, seated(self));
        game
    }

    /// Opens the player's inbox, and returns it with the ids that it held.
    pub async fn inbox(&self) -> (Stream<WatchMyGamesResponse>, BTreeSet<String>) {
        let mut inbox = self.call(WatchMyGamesRequest::default()).await.unwrap();
        let mut ids = BTreeSet::new();
        loop {
            let message = inbox.next().await;
            if message.caught_up {
                return (inbox, ids);
            }
            assert!(ids.insert(message.game.unwrap().id));
        }
    }

    pub async fn get(&self, id: &str) -> Reply<Game> {
        self.get_at(id, 0, None).await
    }

    pub async fn get_at(&self, id: &str, at: u32, viewpoint: Option<Viewpoint>) -> Reply<Game> {
        let request = GetGameRequest { game_id: id.into(), at_sequence: at, viewpoint };
        Ok(self.call(request).await?.game.unwrap())
    }

    /// The ids on one page of a listing.
    pub async fn list(&self, request: ListGamesRequest) -> Reply<Vec<String>> {
        Ok(self.call(request).await?.games.into_iter().map(|game| game.id).collect())
    }

    pub async fn play(&self, id: &str, text: &str) -> Reply<Vec<Event>> {
        Ok(self.call(text_move(id, text)).await?.events)
    }

    pub async fn undo(&self, id: &str) -> Reply<Game> {
        Ok(self.call(UndoMoveRequest { game_id: id.into(), ..default() }).await?.game.unwrap())
    }

    /// Each event's sentence.
    pub async fn sentences(&self, id: &str) -> Vec<String> {
        let request = ReplayGameRequest { game_id: id.into(), include_text: true, ..default() };
        self.call(request)
            .await
            .unwrap()
            .rest()
            .await
            .unwrap()
            .into_iter()
            .map(|it| it.text)
            .collect()
    }

    pub async fn resign(&self, id: &str) -> Reply<Game> {
        Ok(self.call(ResignRequest { game_id: id.into(), ..default() }).await?.game.unwrap())
    }

    pub async fn propose(&self, id: &str, kind: proposal::Kind) -> Reply<Game> {
        let request = ProposeRequest { game_id: id.into(), kind: kind.into(), ..default() };
        Ok(self.call(request).await?.game.unwrap())
    }

    /// Answers the proposal that `game` shows.
    pub async fn answer(&self, game: &Game, accept: bool) -> Reply<Game> {
        let proposal_sequence = game.proposal.as_ref().expect("an open proposal").sequence;
        let game_id = game.id.clone();
        let request = AnswerProposalRequest { game_id, proposal_sequence, accept, ..default() };
        Ok(self.call(request).await?.game.unwrap())
    }

    pub async fn watch(&self, id: &str, after_sequence: u32) -> Reply<Stream<WatchGameResponse>> {
        self.call(WatchGameRequest { game_id: id.into(), after_sequence, ..default() }).await
    }

    /// All that the feed has after the cursor, and last the response that says `caught_up`.
    pub async fn feed(&self, cursor: &str) -> Reply<Vec<WatchAllGamesResponse>> {
        let request =
            WatchAllGamesRequest { cursor: cursor.into(), until_caught_up: true, ..default() };
        self.call(request).await?.rest().await
    }

    /// The position after each event.
    pub async fn positions(&self, id: &str) -> Reply<Vec<Game>> {
        let stream = self.call(ReplayGameRequest { game_id: id.into(), ..default() }).await?;
        Ok(stream.rest().await?.into_iter().map(|step| step.game.unwrap()).collect())
    }

    pub async fn log(&self, id: &str) -> Reply<Vec<Event>> {
        let request = ReplayGameRequest { game_id: id.into(), events_only: true, ..default() };
        let steps = self.call(request).await?.rest().await?;
        Ok(steps.into_iter().map(|step| step.event.unwrap()).collect())
    }

    /// Forks a game, taking every seat.
    pub async fn fork(&self, id: &str, at_sequence: u32) -> Reply<Game> {
        let request = ForkGameRequest { game_id: id.into(), at_sequence, ..default() };
        Ok(self.call(request).await?.game.unwrap())
    }

    pub async fn rematch(&self, id: &str) -> Reply<Game> {
        Ok(self.call(RematchGameRequest { game_id: id.into() }).await?.game.unwrap())
    }

    pub async fn export(&self, id: &str) -> Reply<GameRecord> {
        Ok(self.call(ExportGameRequest { game_id: id.into() }).await?.record.unwrap())
    }

    pub async fn import(&self, record: GameRecord) -> Reply<Game> {
        Ok(self.call(ImportGameRequest { record: Some(record), ..default() }).await?.game.unwrap())
    }
}

pub fn text_move(id: &str, text: &str) -> MakeMoveRequest {
    let chosen = Move { kind: Some(r#move::Kind::Text(text.into())) };
    MakeMoveRequest { game_id: id.into(), r#move: Some(chosen), ..default() }
}

pub fn seek(settings: Settings) -> FindGameRequest {
    FindGameRequest { settings: Some(settings), ..default() }
}

pub fn me() -> SeatRequest {
    SeatRequest { occupant: Some(Occupant::Caller(true)) }
}

pub fn open() -> SeatRequest {
    SeatRequest { occupant: None }
}

pub fn invite(player: &Client) -> SeatRequest {
    SeatRequest { occupant: Some(Occupant::InvitedPlayerId(player.id.clone())) }
}

pub fn bot(level: BotLevel) -> SeatRequest {
    SeatRequest { occupant: Some(Occupant::Bot(level.into())) }
}

/// The occupant of a seat in which this player sits.
pub fn seated(player: &Client) -> Option<seat::Occupant> {
    Some(seat::Occupant::PlayerId(player.id.clone()))
}

pub fn as_seat(seat: u32) -> Option<Viewpoint> {
    Some(Viewpoint { kind: Some(viewpoint::Kind::Seat(seat)) })
}

pub fn as_spectator() -> Option<Viewpoint> {
    Some(Viewpoint { kind: Some(viewpoint::Kind::Spectator(true)) })
}
