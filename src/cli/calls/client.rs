//! Calls the service, on a running server or in this process, and retries transient failures.

use std::{cell::Cell, error::Error, time::Duration};

use rand::RngExt;
use tokio::time::timeout;
use tonic::{Code, Request, Response, Status, body::Body, metadata::AsciiMetadataValue};
use tonic_types::StatusExt;
use tower::{BoxError, Service, ServiceExt, util::BoxCloneSyncService};

use super::{backoff::Backoff, remote::root_cause};
use crate::{
    api::{
        self as pb, ErrorReason, chat_service_client::ChatServiceClient,
        game_service_client::GameServiceClient, ladder_service_client::LadderServiceClient,
        player_service_client::PlayerServiceClient,
        tournament_service_client::TournamentServiceClient, viewpoint,
    },
    cli::failure::Failure,
    custom::with_stand_ins,
    games::{names::printable, picture},
    limits::{CLIENT_TIMEOUT, MAX_IMPORT_BYTES, MAX_PAGE_SIZE, MAX_SCRIPT_CPU},
    rules::Chance,
};

type Link = BoxCloneSyncService<http::Request<Body>, http::Response<Body>, BoxError>;
pub type Games = GameServiceClient<Link>;
type Chat = ChatServiceClient<Link>;
pub type Ladders = LadderServiceClient<Link>;
pub type Players = PlayerServiceClient<Link>;
pub type Tournaments = TournamentServiceClient<Link>;

/// Why a call failed. `reason` is `None` if the call never reached the service.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct CallError {
    pub reason: Option<ErrorReason>,
    message: String,
    code: Code,
}

impl From<Status> for CallError {
    fn from(status: Status) -> Self {
        let reason = status.get_details_error_info().and_then(|info| reason_named(&info.reason));
        let cause = status.source().map_or_else(|| status.message().into(), root_cause);
        let message = match reason {
            Some(_) => cause,
            None if cause.is_empty() => format!("no tidelog server answers: {}", status.code()),
            None => format!("no tidelog server answers: {cause}"),
        };
        Self { reason, message, code: status.code() }
    }
}

impl From<pb::play_response::Refused> for CallError {
    fn from(refused: pb::play_response::Refused) -> Self {
        let (reason, code) = (reason_named(&refused.reason), Code::from(refused.code as i32));
        Self { reason, message: refused.message, code }
    }
}

fn reason_named(name: &str) -> Option<ErrorReason> {
    ErrorReason::from_str_name(&format!("ERROR_REASON_{name}"))
}

impl CallError {
    pub fn is(&self, reason: ErrorReason) -> bool {
        self.reason == Some(reason)
    }

    /// Whether it met a rate, and not a limit that waiting does not lift.
    pub fn is_too_fast(&self) -> bool {
        self.is(ErrorReason::LimitReached) && self.message.contains("slow down")
    }

    /// Whether the same call may succeed later. tonic has several codes for a broken connection,
    /// and a proxy that tires of waiting says CANCELLED or DEADLINE_EXCEEDED.
    pub fn is_transient(&self) -> bool {
        use Code::{Cancelled, DeadlineExceeded, Internal, Unavailable, Unknown};

        let is_lost =
            matches!(self.code, Unavailable | Unknown | Internal | Cancelled | DeadlineExceeded);
        self.reason.map_or(is_lost, |reason| reason == ErrorReason::TryAgain)
    }
}

/// Makes calls with one token, or none, and retries those that fail for a while.
#[derive(Clone)]
pub struct Client {
    link: Link,
    authorization: Option<AsciiMetadataValue>,
    /// Until the service has answered once, a failed call likely means a wrong address, and is not
    /// retried.
    has_reached_service: Cell<bool>,
}

impl Client {
    pub fn new<S>(service: S) -> Self
    where
        S: Service<http::Request<Body>, Response = http::Response<Body>>,
        S: Clone + Send + Sync + 'static,
        S::Error: Into<BoxError>,
        S::Future: Send,
    {
        let link = Link::new(service.map_err(Into::into));
        Self { link, authorization: None, has_reached_service: Cell::new(false) }
    }

    pub fn with_token(&self, token: &str) -> Result<Self, Failure> {
        let header = format!("Bearer {}", token.trim()).parse::<AsciiMetadataValue>();
        let mut header = header.map_err(|_| Failure::new("the token is not plain ASCII"))?;
        header.set_sensitive(true);
        Ok(Self { authorization: Some(header), ..self.clone() })
    }

    /// Calls a method of `GameService`: `client.games(Games::get_game, request)`.
    pub async fn games<M: Clone, R>(
        &self,
        method: impl AsyncFn(&mut Games, Request<M>) -> Result<Response<R>, Status>,
        message: M,
    ) -> Result<R, CallError> {
        // An export may be far larger than tonic's default allows.
        let stub = Games::new(self.link.clone()).max_decoding_message_size(MAX_IMPORT_BYTES);
        self.call_with_retries(stub, method, message, CLIENT_TIMEOUT).await
    }

    /// `ImportGame`, with time for a custom game's rules to play each event.
    pub async fn import(&self, request: pb::ImportGameRequest) -> Result<pb::Game, CallError> {
        let events = request.record.as_ref().map_or(&[][..], |record| &record.events);
        let played = events.iter().filter(|it| matches!(it.kind, Some(pb::event::Kind::Custom(_))));
        let limit = CLIENT_TIMEOUT + MAX_SCRIPT_CPU * played.count() as u32;
        let stub = Games::new(self.link.clone());
        let reply = self.call_with_retries(stub, Games::import_game, request, limit).await?;
        Ok(reply.game.unwrap_or_default())
    }

    pub async fn players<M: Clone, R>(
        &self,
        method: impl AsyncFn(&mut Players, Request<M>) -> Result<Response<R>, Status>,
        message: M,
    ) -> Result<R, CallError> {
        self.call_with_retries(Players::new(self.link.clone()), method, message, CLIENT_TIMEOUT)
            .await
    }

    pub async fn tournaments<M: Clone, R>(
        &self,
        method: impl AsyncFn(&mut Tournaments, Request<M>) -> Result<Response<R>, Status>,
        message: M,
    ) -> Result<R, CallError> {
        self.call_with_retries(Tournaments::new(self.link.clone()), method, message, CLIENT_TIMEOUT)
            .await
    }

    pub async fn ladders<M: Clone, R>(
        &self,
        method: impl AsyncFn(&mut Ladders, Request<M>) -> Result<Response<R>, Status>,
        message: M,
    ) -> Result<R, CallError> {
        self.call_with_retries(Ladders::new(self.link.clone()), method, message, CLIENT_TIMEOUT)
            .await
    }

    pub async fn say(&self, game_id: &str, text: &str) -> Result<pb::ChatMessage, CallError> {
        let (game_id, text, request_id) = (game_id.into(), text.into(), fresh_id());
        let request = pb::SendMessageRequest { game_id, text, request_id };
        let stub = Chat::new(self.link.clone());
        let sent = self.call_with_retries(stub, Chat::send_message, request, CLIENT_TIMEOUT).await;
        Ok(sent?.message.unwrap_or_default())
    }

    pub async fn tournament(&self, id: &str) -> Result<pb::Tournament, CallError> {
        let request = pb::GetTournamentRequest { tournament_id: id.into() };
        Ok(self
            .tournaments(Tournaments::get_tournament, request)
            .await?
            .tournament
            .unwrap_or_default())
    }

    /// Every page of the list.
    pub async fn all_tournaments(&self) -> Result<Vec<pb::Tournament>, CallError> {
        let mut request = pb::ListTournamentsRequest::default().with_page_size(MAX_PAGE_SIZE);
        let mut all = Vec::new();
        loop {
            let page = self.tournaments(Tournaments::list_tournaments, request.clone()).await?;
            all.extend(page.tournaments);
            if page.next_page_token.is_empty() {
                return Ok(all);
            }
            request.page_token = page.next_page_token;
        }
    }

    /// The game after an event, or after its latest if that is 0.
    pub async fn game(
        &self,
        id: &str,
        at_sequence: u32,
        viewpoint: Option<pb::Viewpoint>,
    ) -> Result<pb::Game, CallError> {
        let request = pb::GetGameRequest { game_id: id.into(), at_sequence, viewpoint };
        Ok(self.games(Games::get_game, request).await?.game.unwrap_or_default())
    }

    /// The board of a position that was shown from this viewpoint. Only the server has a custom
    /// game's rules, so it draws that one.
    pub async fn board(
        &self,
        game: &pb::Game,
        viewpoint: Option<pb::Viewpoint>,
    ) -> Result<String, CallError> {
        let own = picture::board(&with_stand_ins(), game);
        if game.kind() != pb::GameKind::Custom || game.state.is_none() {
            return Ok(own);
        }
        let (game_id, at_sequence) = (game.id.clone(), game.sequence);
        let request =
            pb::RenderGameRequest { game_id, at_sequence, viewpoint, ..Default::default() };
        match self.games(Games::render_game, request).await {
            Err(error) if error.is(ErrorReason::RulesFailed) => Ok(own),
            drawn => {
                let mut lines = Vec::from_iter(drawn?.content.lines().map(printable));
                // The last line says how the game stands.
                lines.pop();
                Ok(lines.join("\n"))
            }
        }
    }

    /// The whole of a replay.
    pub async fn replay(
        &self,
        mut request: pb::ReplayGameRequest,
    ) -> Result<Vec<pb::ReplayGameResponse>, CallError> {
        let mut steps = Vec::new();
        loop {
            let mut stream = self.games(Games::replay_game, request.clone()).await?;
            let error = loop {
                match stream.message().await {
                    Ok(Some(step)) => steps.push(step),
                    Ok(None) => return Ok(steps),
                    Err(status) => break CallError::from(status),
                }
            };
            // Resume only if this stream brought new events, so that the loop ends.
            let last = steps.last().and_then(|step| step.event.as_ref());
            match last.filter(|last| last.sequence > request.after_sequence) {
                Some(last) if error.is_transient() => request.after_sequence = last.sequence,
                _ => return Err(error),
            }
        }
    }

    /// Every try sends the same message, so its request id keeps it from counting twice.
    async fn call_with_retries<S, M: Clone, R>(
        &self,
        mut stub: S,
        method: impl AsyncFn(&mut S, Request<M>) -> Result<Response<R>, Status>,
        message: M,
        limit: Duration,
    ) -> Result<R, CallError> {
        let mut backoff = Backoff::start();
        loop {
            let mut request = Request::new(message.clone());
            if let Some(header) = &self.authorization {
                request.metadata_mut().insert("authorization", header.clone());
            }
            let silence = |_| Err(Status::deadline_exceeded("the call timed out"));
            let reply = timeout(limit, method(&mut stub, request)).await.unwrap_or_else(silence);
            let reply = reply.map(Response::into_inner).map_err(CallError::from);
            if reply.as_ref().err().is_none_or(|error| error.reason.is_some()) {
                self.has_reached_service.set(true);
            }
            match reply {
                Err(error) if self.has_reached_service.get() && error.is_transient() => {
                    backoff.wait_out(error).await?;
                }
                reply => return reply,
            }
        }
    }
}

/// 128 random bits, for a request id or a token.
pub fn fresh_id() -> String {
    hex::encode(Chance::fresh().random::<[u8; 16]>())
}

pub fn as_seat(seat: u32) -> Option<pb::Viewpoint> {
    Some(pb::Viewpoint { kind: Some(viewpoint::Kind::Seat(seat)) })
}

pub fn as_spectator() -> Option<pb::Viewpoint> {
    Some(pb::Viewpoint { kind: Some(viewpoint::Kind::Spectator(true)) })
}
