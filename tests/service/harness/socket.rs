//! A client's end of the WebSocket.

use std::{collections::HashSet, sync::LazyLock};

use futures_util::{SinkExt, StreamExt};
use prost::Message as _;
use prost_reflect::{DescriptorPool, DynamicMessage, MessageDescriptor};
use tokio::{
    net::TcpStream,
    sync::mpsc::{UnboundedReceiver, unbounded_channel},
};
pub use tokio_tungstenite::tungstenite::Message as Frame;
use tokio_tungstenite::{
    WebSocketStream, client_async,
    tungstenite::{ClientRequestBuilder, Error},
};

use super::{Answer, Ask, Client, Refusal, Reply, Stream, Transport, patiently};
use crate::proto::{DESCRIPTORS, PlayRequest, PlayResponse};

fn descriptor(name: &str) -> MessageDescriptor {
    static POOL: LazyLock<DescriptorPool> =
        LazyLock::new(|| DescriptorPool::decode(DESCRIPTORS).unwrap());
    POOL.get_message_by_name(name).unwrap()
}

#[derive(Debug)]
pub struct Socket {
    pub frames: WebSocketStream<TcpStream>,
    transport: Transport,
}

impl Socket {
    /// The error is the status of a handshake that was refused.
    pub async fn open(
        address: &str,
        transport: Transport,
        headers: &[(&str, &str)],
    ) -> Result<Self, u16> {
        let url = format!("ws://{address}/v1/play").parse().unwrap();
        let mut request = ClientRequestBuilder::new(url);
        if transport == Transport::Binary {
            request = request.with_sub_protocol("chat").with_sub_protocol("tidelog.proto");
        }
        let request =
            headers.iter().fold(request, |it, &(name, value)| it.with_header(name, value));
        let connection = TcpStream::connect(address).await.unwrap();
        connection.set_nodelay(true).unwrap();
        match patiently("the handshake", client_async(request, connection)).await {
            Ok((frames, _)) => Ok(Self { frames, transport }),
            Err(Error::Http(response)) => Err(response.status().as_u16()),
            Err(other) => panic!("{other}"),
        }
    }

    /// Sends the client's token, if it has one, as the first request.
    pub async fn of(client: &Client, transport: Transport) -> Reply<Self> {
        let mut socket = Self::open(&client.address(), transport, &[]).await.unwrap();
        if let Some(token) = &client.token {
            socket.send(77, Ask::Token(token.clone())).await;
            let done = PlayResponse { tag: 77, kind: Some(Answer::Done(true)) };
            assert_eq!(socket.next().await?, done);
        }
        Ok(socket)
    }

    pub async fn send(&mut self, tag: u32, kind: impl Into<Option<Ask>>) {
        let protobuf = PlayRequest { tag, kind: kind.into() }.encode_to_vec();
        let frame = match self.transport {
            Transport::Json => {
                let of = descriptor("tidelog.v1.PlayRequest");
                serde_json::to_string(&DynamicMessage::decode(of, &*protobuf).unwrap())
                    .unwrap()
                    .into()
            }
            _ => Frame::from(protobuf),
        };
        // A socket that has ended says so in its answers.
        let _ = self.frames.send(frame).await;
    }

    /// The next answer, or the refusal that ends the socket.
    pub async fn next(&mut self) -> Reply<PlayResponse> {
        let frame = patiently("the socket's next frame", self.next_frame()).await;
        self.read(frame).await
    }

    async fn next_frame(&mut self) -> Frame {
        loop {
            match self.frames.next().await.expect("the socket goes on").unwrap() {
                Frame::Ping(_) => {}
                frame => return frame,
            }
        }
    }

    async fn read(&mut self, frame: Frame) -> Reply<PlayResponse> {
        let answer = match (frame, self.transport) {
            (Frame::Binary(protobuf), Transport::Binary) => PlayResponse::decode(protobuf),
            (Frame::Text(text), Transport::Json) => {
                let (of, mut json) = (
                    descriptor("tidelog.v1.PlayResponse"),
                    serde_json::Deserializer::from_str(&text),
                );
                DynamicMessage::deserialize(of, &mut json).unwrap().transcode_to()
            }
            other => panic!("unexpected: {other:?}"),
        };
        match answer.unwrap() {
            PlayResponse { tag: 0, kind: Some(Answer::Refused(why)) } => {
                assert!(patiently("the close frame", self.next_frame()).await.is_close());
                Err(Refusal::from(why))
            }
            answer => Ok(answer),
        }
    }

    /// Behaves as a gRPC stream: once the requests have ended and all are answered, so has it.
    pub fn relay(mut self, mut requests: UnboundedReceiver<PlayRequest>) -> Stream<PlayResponse> {
        let (answers, received) = unbounded_channel();
        tokio::spawn(async move {
            let (mut unanswered, mut watches, mut has_sent_all) = (0, HashSet::new(), false);
            while !has_sent_all || unanswered > 0 {
                tokio::select! {
                    biased;
                    request = requests.recv(), if !has_sent_all => {
                        let Some(PlayRequest { tag, kind }) = request else {
                            has_sent_all = true;
                            continue;
                        };
                        if matches!(kind, Some(Ask::Watch(_) | Ask::MyGames(_) | Ask::Tournament(_))) {
                            watches.insert(tag);
                        }
                        // The end of its watch answers an unwatch.
                        if kind != Some(Ask::Unwatch(true)) || !watches.remove(&tag) {
                            unanswered += 1;
                        }
                        self.send(tag, kind).await;
                    }
                    () = answers.closed() => return,
                    frame = self.next_frame() => {
                        let answer = self.read(frame).await;
                        let kind = answer.as_ref().map(|it| it.kind.clone().unwrap()).ok();
                        let _ = answers.send(answer);
                        match kind {
                            Some(Answer::Moved(_) | Answer::Done(_) | Answer::Refused(_)) => unanswered -= 1,
                            Some(_) => {}
                            None => return,
                        }
                    }
                }
            }
        });
        Stream::Socket(received)
    }
}
