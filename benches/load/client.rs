//! gRPC straight on h2. The generator shares its cores with the server, so it must be cheap.

use std::net::SocketAddr;

use bytes::{Buf, BufMut, Bytes, BytesMut};
use h2::client::{ResponseFuture, SendRequest};
use http::{HeaderMap, HeaderValue, Request, Uri};
use prost::Message;
use tokio::net::TcpStream;

use crate::{Result, proto as pb};

/// A flag and a length come before each message.
const PREFIX_BYTES: usize = 5;
const WINDOW_BYTES: u32 = 1 << 22;

/// A connection, with the token of a player once one has signed up.
#[derive(Clone)]
pub struct Client {
    requests: SendRequest<Bytes>,
    origin: Uri,
    authorization: Option<HeaderValue>,
    pub player_id: String,
}

impl Client {
    pub async fn connect(address: SocketAddr) -> Result<Self> {
        let socket = TcpStream::connect(address).await?;
        socket.set_nodelay(true)?;
        let handshake = h2::client::Builder::new()
            .initial_connection_window_size(WINDOW_BYTES)
            // A crowd leaves its events unread, and h2 would take that many for an attack.
            .data_frame_budget(1 << 30)
            .handshake(socket);
        let (requests, connection) = handshake.await?;
        tokio::spawn(connection);
        let origin = format!("http://{address}").parse()?;
        Ok(Self { requests, origin, authorization: None, player_id: String::new() })
    }

    /// A new player on the same connection.
    pub async fn sign_up(&self) -> Result<Self> {
        let request = pb::CreatePlayerRequest { name: "Player".into(), ..Default::default() };
        let reply: pb::CreatePlayerResponse =
            self.call("/tidelog.v1.PlayerService/CreatePlayer", &request).await?;
        let player_id = reply.player.unwrap_or_default().id;
        Ok(Self { player_id, ..self.with_token(&reply.token)? })
    }

    pub fn with_token(&self, token: &str) -> Result<Self> {
        Ok(Self { authorization: Some(format!("Bearer {token}").parse()?), ..self.clone() })
    }

    pub fn token(&self) -> &str {
        let bearer = self.authorization.as_ref().and_then(|it| it.to_str().ok());
        bearer.unwrap_or_default().trim_start_matches("Bearer ")
    }

    /// The same connection, with a token that nobody has.
    pub fn with_wrong_token(&self, number: u64) -> Result<Self> {
        Ok(Self { authorization: Some(format!("Bearer tl_{number:x}").parse()?), ..self.clone() })
    }

    /// The same player on another connection.
    pub fn through(&self, other: &Self) -> Self {
        Self { requests: other.requests.clone(), origin: other.origin.clone(), ..self.clone() }
    }

    pub async fn call<T: Message + Default>(
        &self,
        path: &'static str,
        request: &impl Message,
    ) -> Result<T> {
        self.send(path, request).await?.only().await
    }

    pub async fn send(&self, path: &'static str, message: &impl Message) -> Result<Replies> {
        let (mut requests, replies) = self.open(path).await?;
        requests.0.send_data(frame(message)?, true)?;
        Ok(replies)
    }

    /// Begins a call that may take any number of requests.
    pub async fn open(&self, path: &'static str) -> Result<(Requests, Replies)> {
        self.open_as("application/grpc", path).await
    }

    /// Sends a whole body in any protocol.
    pub async fn post(
        &self,
        content_type: &'static str,
        path: &'static str,
        body: impl Into<Bytes>,
    ) -> Result<Replies> {
        let (mut requests, replies) = self.open_as(content_type, path).await?;
        requests.0.send_data(body.into(), true)?;
        Ok(replies)
    }

    async fn open_as(
        &self,
        content_type: &'static str,
        path: &'static str,
    ) -> Result<(Requests, Replies)> {
        let mut uri = self.origin.clone().into_parts();
        uri.path_and_query = Some(http::uri::PathAndQuery::from_static(path));
        let mut request = Request::post(Uri::from_parts(uri)?).body(())?;
        let headers = request.headers_mut();
        headers.insert("content-type", HeaderValue::from_static(content_type));
        headers.insert("te", HeaderValue::from_static("trailers"));
        headers
            .extend(self.authorization.clone().map(|value| (http::header::AUTHORIZATION, value)));
        let (response, body) = self.requests.clone().ready().await?.send_request(request, false)?;
        Ok((Requests(body), Replies { response, body: None, buffer: BytesMut::new(), bytes: 0 }))
    }
}

fn frame(message: &impl Message) -> Result<Bytes> {
    let mut frame = BytesMut::with_capacity(PREFIX_BYTES + message.encoded_len());
    frame.put_u8(0);
    frame.put_u32(message.encoded_len() as u32);
    message.encode(&mut frame)?;
    Ok(frame.freeze())
}

/// The sending half of a call. It buffers what flow control holds back.
pub struct Requests(h2::SendStream<Bytes>);

impl Requests {
    pub fn send(&mut self, message: &impl Message) -> Result<()> {
        Ok(self.0.send_data(frame(message)?, false)?)
    }

    /// Announces a message of this length, and sends none of it.
    pub fn announce(&mut self, length: u32) -> Result<()> {
        Ok(self.0.send_data([&[0][..], &length.to_be_bytes()].concat().into(), false)?)
    }

    pub fn finish(&mut self) -> Result<()> {
        Ok(self.0.send_data(Bytes::new(), true)?)
    }
}

/// The messages that answer one call.
pub struct Replies {
    response: ResponseFuture,
    body: Option<h2::RecvStream>,
    buffer: BytesMut,
    /// Received so far, with their prefixes.
    pub bytes: usize,
}

fn check_status(headers: &HeaderMap) -> Result<()> {
    match tonic::Status::from_header_map(headers) {
        Some(status) if status.code() != tonic::Code::Ok => Err(status.into()),
        _ => Ok(()),
    }
}

impl Replies {
    /// Waits until the server has taken the call.
    pub async fn open(&mut self) -> Result<()> {
        if self.body.is_none() {
            let response = (&mut self.response).await?;
            check_status(response.headers())?;
            self.body = Some(response.into_body());
        }
        Ok(())
    }

    pub async fn next<T: Message + Default>(&mut self) -> Result<Option<T>> {
        self.open().await?;
        let body = self.body.as_mut().ok_or("no response")?;
        loop {
            let length =
                self.buffer.get(1..PREFIX_BYTES).map(|mut length| length.get_u32() as usize);
            if let Some(length) = length.filter(|length| PREFIX_BYTES + length <= self.buffer.len())
            {
                self.bytes += PREFIX_BYTES + length;
                let message = T::decode(&self.buffer[PREFIX_BYTES..][..length])?;
                self.buffer.advance(PREFIX_BYTES + length);
                return Ok(Some(message));
            }
            let Some(chunk) = body.data().await.transpose()? else {
                check_status(&body.trailers().await?.ok_or("no trailers")?)?;
                return Ok(None);
            };
            body.flow_control().release_capacity(chunk.len())?;
            self.buffer.extend_from_slice(&chunk);
        }
    }

    /// Reads past the next message, in any encoding, and returns its length.
    pub async fn skip(&mut self) -> Result<usize> {
        self.open().await?;
        let body = self.body.as_mut().ok_or("no response")?;
        let (mut length, mut skipped) = (None, 0);
        loop {
            if length.is_none() && self.buffer.len() >= PREFIX_BYTES {
                self.buffer.advance(1);
                length = Some(self.buffer.get_u32() as usize);
            }
            if let Some(length) = length {
                let more = self.buffer.len().min(length - skipped);
                self.buffer.advance(more);
                skipped += more;
                if skipped == length {
                    return Ok(length);
                }
            }
            let chunk = body.data().await.ok_or("the stream has ended")??;
            body.flow_control().release_capacity(chunk.len())?;
            self.buffer.extend_from_slice(&chunk);
        }
    }

    /// The HTTP status and the body of a call over Connect.
    pub async fn whole(self) -> Result<(u16, Vec<u8>)> {
        let (head, mut body) = self.response.await?.into_parts();
        let mut bytes = Vec::new();
        while let Some(chunk) = body.data().await.transpose()? {
            body.flow_control().release_capacity(chunk.len())?;
            bytes.extend_from_slice(&chunk);
        }
        Ok((head.status.as_u16(), bytes))
    }

    /// The one reply of a call that succeeded.
    pub async fn only<T: Message + Default>(&mut self) -> Result<T> {
        let reply = self.next().await?.ok_or("no reply")?;
        self.next::<T>().await?.map_or(Ok(reply), |_| Err("a second reply".into()))
    }
}
