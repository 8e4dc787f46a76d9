//! The WebSocket: a player's own, or one that carries many of a player's games.

use std::{
    collections::HashMap,
    net::SocketAddr,
    sync::{Arc, Mutex},
};

use futures_util::{SinkExt, StreamExt};
use prost::Message as _;
use serde::{Deserialize, de::IgnoredAny};
use tokio::{
    net::TcpStream,
    sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel},
};
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config,
    tungstenite::{ClientRequestBuilder, Message, protocol::WebSocketConfig},
};

use crate::{
    Result,
    proto::{self as pb, battleship_move::Action, r#move, play_request, play_response::Kind},
};

/// An answer, with its size on the wire.
pub type Received = (pb::PlayResponse, usize);
/// Before a message of up to 125 bytes. A longer one has two more.
const HEADER_BYTES: usize = 2;

pub struct Socket {
    frames: WebSocketStream<TcpStream>,
    is_json: bool,
}

impl Socket {
    /// Opens it as a page does, with the token as its first request.
    pub async fn open(address: SocketAddr, token: &str, is_json: bool) -> Result<Self> {
        let connection = TcpStream::connect(address).await?;
        connection.set_nodelay(true)?;
        let mut request = ClientRequestBuilder::new(format!("ws://{address}/v1/play").parse()?);
        if !is_json {
            request = request.with_sub_protocol("tidelog.proto");
        }
        let config = WebSocketConfig::default().read_buffer_size(1 << 10);
        let (frames, _) = client_async_with_config(request, connection, Some(config)).await?;
        let mut socket = Self { frames, is_json };
        let kind = Some(play_request::Kind::Token(token.into()));
        socket.send(&pb::PlayRequest { tag: 0, kind }).await?;
        match socket.next().await?.0.kind {
            Some(Kind::Done(_)) => Ok(socket),
            other => Err(format!("the token was answered by {other:?}").into()),
        }
    }

    pub async fn send(&mut self, request: &pb::PlayRequest) -> Result<()> {
        let frame = match self.is_json {
            true => Message::from(json_of(request).ok_or("the generator has no JSON for this")?),
            false => Message::from(request.encode_to_vec()),
        };
        Ok(self.frames.send(frame).await?)
    }

    pub async fn next(&mut self) -> Result<Received> {
        loop {
            let frame = self.frames.next().await.ok_or("the socket has closed")??;
            let bytes = frame.len() + HEADER_BYTES * if frame.len() > 125 { 2 } else { 1 };
            match frame {
                Message::Binary(protobuf) => {
                    return Ok((pb::PlayResponse::decode(protobuf)?, bytes));
                }
                Message::Text(text) => return Ok((read_json(&text)?, bytes)),
                _ => {}
            }
        }
    }

    pub async fn close(&mut self) -> Result<()> {
        self.frames.close(None).await?;
        while let Some(Ok(_)) = self.frames.next().await {}
        Ok(())
    }
}

fn json_of(pb::PlayRequest { tag, kind }: &pb::PlayRequest) -> Option<String> {
    let field = match kind.as_ref()? {
        play_request::Kind::Token(token) => format!(r#""token":"{token}""#),
        play_request::Kind::Watch(pb::WatchGameRequest { game_id, after_sequence, .. }) => {
            format!(r#""watch":{{"gameId":"{game_id}","afterSequence":{after_sequence}}}"#)
        }
        play_request::Kind::Move(pb::MakeMoveRequest { game_id, request_id, r#move, .. }) => {
            let r#move::Kind::Battleship(shot) = r#move.as_ref()?.kind.as_ref()? else {
                return None;
            };
            let Action::Fire(fire) = shot.action.as_ref()? else { return None };
            let pb::Cell { row, column } = fire.targets.first()?;
            format!(
                r#""move":{{"gameId":"{game_id}","requestId":"{request_id}","move":{{"battleship":{{"fire":{{"targets":[{{"row":{row},"column":{column}}}]}}}}}}}}"#
            )
        }
        _ => return None,
    };
    Some(format!(r#"{{"tag":{tag},{field}}}"#))
}

/// Only the fields that the generator goes by.
fn read_json(text: &str) -> Result<pb::PlayResponse> {
    #[derive(Deserialize)]
    struct Response {
        tag: u32,
        watched: Option<Watched>,
        moved: Option<IgnoredAny>,
        done: Option<bool>,
    }
    #[derive(Deserialize)]
    struct Watched {
        event: Event,
    }
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Event {
        sequence: u32,
        seats_to_move: Vec<u32>,
    }
    let Response { tag, watched, moved, done } = serde_json::from_str(text)?;
    let kind = match (watched, moved, done) {
        (Some(Watched { event: Event { sequence, seats_to_move } }), ..) => {
            let event = Some(pb::Event { sequence, seats_to_move, ..Default::default() });
            Kind::Watched(pb::WatchGameResponse { event, ..Default::default() })
        }
        (_, Some(_), _) => Kind::Moved(Default::default()),
        (.., Some(done)) => Kind::Done(done),
        _ => return Err(text.into()),
    };
    Ok(pb::PlayResponse { tag, kind: Some(kind) })
}

type Routes = Arc<Mutex<HashMap<u32, UnboundedSender<Received>>>>;

/// A binary socket whose answers go to each game by their tag.
#[derive(Clone)]
pub struct SharedSocket {
    pub requests: UnboundedSender<pb::PlayRequest>,
    routes: Routes,
}

impl SharedSocket {
    pub fn new(socket: Socket) -> Self {
        let (routes, (requests, unsent)) = (Routes::default(), unbounded_channel());
        tokio::spawn(relay(socket, unsent, routes.clone()));
        Self { requests, routes }
    }

    pub fn answers_to(&self, tag: u32) -> UnboundedReceiver<Received> {
        let (route, answers) = unbounded_channel();
        self.routes.lock().unwrap().insert(tag, route);
        answers
    }
}

/// Requests that are ready go out together. If the socket breaks, every game's answers end.
async fn relay(mut socket: Socket, mut unsent: UnboundedReceiver<pb::PlayRequest>, routes: Routes) {
    let mut requests = Vec::new();
    loop {
        tokio::select! {
            biased;
            received = async { socket.next().await.ok() } => {
                let Some(received) = received else { break };
                let (mut routes, tag) = (routes.lock().unwrap(), received.0.tag);
                let is_last = matches!(received.0.kind, Some(Kind::Done(_)));
                if let Some(route) = routes.get(&tag) {
                    let _ = route.send(received);
                }
                if is_last {
                    routes.remove(&tag);
                }
            }
            count = unsent.recv_many(&mut requests, usize::MAX) => {
                for request in requests.drain(..) {
                    let _ = socket.frames.feed(request.encode_to_vec().into()).await;
                }
                if count == 0 || socket.frames.flush().await.is_err() {
                    break;
                }
            }
        }
    }
    routes.lock().unwrap().clear();
}
