//! Carries a Play stream over a WebSocket, in one task.

use std::{
    future::{pending, poll_fn},
    pin::{Pin, pin},
    sync::{
        Arc, LazyLock, Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    task::{Context, Poll},
    time::Duration,
};

use bytes::Bytes;
use futures_util::{
    FutureExt, SinkExt, Stream, StreamExt,
    future::{poll_immediate, try_join},
    stream,
};
use prost_reflect::MessageDescriptor;
use tokio::{
    io::{AsyncRead, AsyncWrite, ReadBuf},
    time::{sleep, timeout},
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        Error, Message,
        protocol::{
            CloseFrame, Role, WebSocketConfig,
            frame::{
                Frame,
                coding::{CloseCode, Data, OpCode},
            },
        },
    },
};
use tonic::Request;

use super::{Admitted, Answer, Requests};
use crate::{
    api::{self as pb, ErrorReason, play_request::Kind},
    codec::BATCH_BYTES,
    limits::{HANDSHAKE_TIMEOUT, MAX_MESSAGE_BYTES, MAX_REQUEST_VALUES, SOCKET_PING_INTERVAL},
    matches::Refusal,
    runtime::lock,
    server::{
        admission::{Api, Call, invalid_token},
        json::descriptor,
        messages::{Encoding, Parts, Sent, decode, malformed, paced, too_large},
    },
};

/// It is zeroed before each read, so tungstenite's own 128 KiB would double the cost of a move.
const READ_BUFFER_BYTES: usize = 1 << 10;
/// Replies wait before they fill it. It bounds the pongs to a client that pings and never reads.
const MAX_WRITE_BUFFER_BYTES: usize = 8 * BATCH_BYTES;
/// How long the client has to hang up, once it has been told why.
const LINGER: Duration = Duration::from_secs(1);

static REQUEST: LazyLock<MessageDescriptor> = LazyLock::new(|| descriptor("PlayRequest"));
static RESPONSE: LazyLock<MessageDescriptor> = LazyLock::new(|| descriptor("PlayResponse"));

pub struct Socket<S> {
    /// Shared by the reading, the writing and the pings, which take turns within the task.
    stream: Mutex<WebSocketStream<S>>,
    encoding: Encoding,
    /// Whether the client has shown life since the last ping.
    was_heard: AtomicBool,
}

impl<S: AsyncRead + AsyncWrite + Unpin + Send + 'static> Socket<S> {
    /// Takes a connection whose handshake is done.
    pub async fn new(connection: S, encoding: Encoding) -> Arc<Self> {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .write_buffer_size(BATCH_BYTES)
            .max_write_buffer_size(MAX_WRITE_BUFFER_BYTES)
            .max_frame_size(Some(MAX_MESSAGE_BYTES))
            .max_message_size(Some(MAX_MESSAGE_BYTES));
        let stream = WebSocketStream::from_raw_socket(connection, Role::Server, Some(config)).await;
        Arc::new(Self { stream: stream.into(), encoding, was_heard: true.into() })
    }

    /// `handshake` has the headers and address of the request that opened the socket.
    pub async fn serve(self: Arc<Self>, api: Arc<Api>, handshake: Box<Request<()>>) {
        let admitting = api.runtime.closing().run_until_cancelled(self.admit(&api, handshake));
        // Boxed, as is the close, so that an idle socket keeps neither in memory.
        let admitting = Box::pin(admitting);
        let playing = async {
            let stopping = || Err(Refusal::try_again("the server is stopping"));
            match admitting.await.unwrap_or_else(stopping) {
                Ok((admitted, requests)) => self.play(admitted, requests).await,
                Err(refusal) => Box::pin(self.close(refusal)).await,
            }
        };
        let ticks = stream::repeat(SOCKET_PING_INTERVAL).then(sleep);
        tokio::select! {
            biased;
            () = playing => {}
            () = self.ping_until_gone(ticks) => {}
        }
    }

    /// Goes by the handshake's `authorization`, or else by a first request that is a token.
    async fn admit(
        self: &Arc<Self>,
        api: &Arc<Api>,
        mut handshake: Box<Request<()>>,
    ) -> Result<(Admitted, Requests), Refusal> {
        if handshake.metadata().contains_key("authorization") {
            return Ok((Admitted::by(api, *handshake).await?, self.requests(None)));
        }
        let first = tokio::select! {
            biased;
            first = self.next_request() => first?,
            refusal = count_as_spectator(api, &handshake) => return Err(refusal),
        };
        let Some(Kind::Token(token)) = &first.kind else {
            return Ok((Admitted::by(api, *handshake).await?, self.requests(Some(first))));
        };
        let bearer = format!("Bearer {}", token.trim()).try_into();
        let bearer = bearer.map_err(|_| invalid_token("the token is unknown"))?;
        handshake.metadata_mut().insert("authorization", bearer);
        let admitted = Admitted::by(api, *handshake).await?;
        self.queue_answer(first.tag, Answer::Done).await?;
        Ok((admitted, self.requests(None)))
    }

    /// Answers the requests until they break off, the token ends or the server stops.
    pub async fn play(&self, admitted: Admitted, requests: Requests) {
        let (work, answers) = admitted.answer(requests);
        // When the work fails, its answers are still sent. When sending fails, the work is dropped.
        let ended = try_join(work.map(Ok), self.send(answers)).await;
        if let Err(why) = ended.and_then(|(worked, ())| worked) {
            Box::pin(self.close(why)).await;
        }
    }

    /// They end only in an error, since a WebSocket cannot be half closed.
    pub fn requests(self: &Arc<Self>, first: Option<pb::PlayRequest>) -> Requests {
        let later = stream::unfold(self.clone(), |socket| async {
            Some((socket.next_request().await, socket))
        });
        stream::iter(first.map(Ok)).chain(later).boxed()
    }

    async fn next_request(&self) -> Result<pb::PlayRequest, Refusal> {
        let protobuf = loop {
            match (self.next_message().await, self.encoding) {
                (Some(Ok(Message::Binary(protobuf))), Encoding::Protobuf) => break protobuf,
                (Some(Ok(Message::Text(text))), Encoding::Json) => {
                    let sent = Sent { bytes: text.into(), compression: None };
                    break Box::pin(self.encoding.read(REQUEST.clone(), sent)).await?;
                }
                (Some(Ok(Message::Binary(_) | Message::Text(_))), _) => {
                    return Err(malformed(
                        "must be JSON in a text frame, or under the subprotocol tidelog.proto, \
                         protobuf in a binary frame",
                    ));
                }
                (Some(Ok(Message::Close(_))) | None, _) => {
                    return Err(Refusal::try_again("the client has closed the socket"));
                }
                (Some(Ok(_ping_or_pong)), _) => {}
                (Some(Err(Error::Capacity(_))), _) => return Err(too_large(MAX_MESSAGE_BYTES)),
                (Some(Err(broken)), _) => return Err(malformed(broken)),
            }
        };
        decode(pb::PlayRequest::NAME, &protobuf, MAX_REQUEST_VALUES)
    }

    async fn next_message(&self) -> Option<Result<Message, Error>> {
        let message = poll_fn(|cx| lock(&self.stream).poll_next_unpin(cx)).await;
        self.was_heard.store(true, Relaxed);
        message
    }

    /// Answers that are ready go out together.
    async fn send(
        &self,
        mut answers: impl Stream<Item = Result<(u32, Answer), Refusal>> + Unpin,
    ) -> Result<(), Refusal> {
        loop {
            let next = match poll_immediate(answers.next()).await {
                Some(next) => next,
                None => {
                    self.flush().await;
                    answers.next().await
                }
            };
            let Some((tag, answer)) = next.transpose()? else { return Ok(()) };
            self.queue_answer(tag, answer).await?;
        }
    }

    async fn queue_answer(&self, tag: u32, answer: Answer) -> Result<(), Refusal> {
        let response = answer.encode(tag);
        let is_plain = response.tail.is_none() && response.size() < BATCH_BYTES;
        if is_plain && self.encoding == Encoding::Protobuf {
            self.queue(Message::Binary(response.head)).await;
            return Ok(());
        }
        Box::pin(async {
            self.queue_parts(self.encoding.write(RESPONSE.clone(), response).await?).await;
            Ok(())
        })
        .await
    }

    /// A long message goes in fragments, so that no socket holds a copy of what many readers share.
    async fn queue_parts(&self, parts: Parts) {
        let mut kind = if self.encoding == Encoding::Json { Data::Text } else { Data::Binary };
        let mut left: usize = parts.iter().map(Bytes::len).sum();
        if left < BATCH_BYTES {
            return self.queue(frame(parts.concat().into(), kind, true)).await;
        }
        let mut slices = pin!(stream::iter(parts).flat_map(paced));
        while let Some(slice) = slices.next().await {
            left -= slice.len();
            self.queue(frame(slice, kind, left == 0)).await;
            kind = Data::Continue;
        }
    }

    /// A broken connection is left for the reading to notice, so that the requests that came before
    /// the break are still carried out.
    async fn queue(&self, mut message: Message) {
        while self.when_written(|stream, cx| stream.poll_ready_unpin(cx)).await.is_ok() {
            let queued = lock(&self.stream).start_send_unpin(message);
            // Pongs can fill the buffer.
            let Err(Error::WriteBufferFull(unsent)) = queued else { return };
            message = *unsent;
            if self.when_written(|stream, cx| stream.poll_flush_unpin(cx)).await.is_err() {
                return;
            }
        }
    }

    async fn flush(&self) {
        let _ = self.when_written(|stream, cx| stream.poll_flush_unpin(cx)).await;
    }

    /// A client that makes room in a full connection is alive, though our ping has yet to reach it.
    fn when_written(
        &self,
        write: impl Fn(&mut WebSocketStream<S>, &mut Context) -> Poll<Result<(), Error>>,
    ) -> impl Future<Output = Result<(), Error>> {
        let mut was_full = false;
        poll_fn(move |cx| {
            let written = write(&mut lock(&self.stream), cx);
            if was_full && matches!(written, Poll::Ready(Ok(()))) {
                self.was_heard.store(true, Relaxed);
            }
            was_full = written.is_pending();
            written
        })
    }

    pub(super) async fn ping_until_gone(&self, ticks: impl Stream<Item = ()>) {
        let mut ticks = pin!(ticks);
        ticks.next().await;
        loop {
            self.was_heard.store(false, Relaxed);
            let ping = async {
                self.queue(Message::Ping(Bytes::new())).await;
                self.flush().await;
                pending().await
            };
            tokio::select! {
                biased;
                () = ping => {}
                _ = ticks.next() => {}
            }
            if !self.was_heard.load(Relaxed) {
                return;
            }
        }
    }

    async fn close(&self, why: Refusal) {
        let code = if why.is(ErrorReason::TryAgain) { CloseCode::Again } else { CloseCode::Policy };
        let _ = self.queue_answer(0, Answer::Refused(why.into())).await;
        self.queue(Message::Close(Some(CloseFrame { code, reason: "".into() }))).await;
        self.flush().await;
        let _ = timeout(LINGER, self.read_to_end()).await;
    }

    /// Closing with bytes unread would reset the connection, and the client might lose the reason.
    async fn read_to_end(&self) {
        while let Some(Ok(_)) = self.next_message().await {}
        let _ = poll_fn(|cx| Pin::new(lock(&self.stream).get_mut()).poll_shutdown(cx)).await;
        let mut unread = [0; READ_BUFFER_BYTES];
        loop {
            let mut unread = ReadBuf::new(&mut unread);
            let read =
                poll_fn(|cx| Pin::new(lock(&self.stream).get_mut()).poll_read(cx, &mut unread));
            if read.await.is_err() || unread.filled().is_empty() {
                return;
            }
        }
    }
}

/// A socket that is slow to say who it is counts as a spectator's stream, until this is dropped.
async fn count_as_spectator(api: &Arc<Api>, handshake: &Request<()>) -> Refusal {
    sleep(HANDSHAKE_TIMEOUT).await;
    let (headers, extensions) = (handshake.metadata().clone(), handshake.extensions().clone());
    match Admitted::by(api, Request::from_parts(headers, extensions, ())).await {
        Ok(_counted) => pending().await,
        Err(refusal) => refusal,
    }
}

fn frame(bytes: Bytes, kind: Data, is_last: bool) -> Message {
    Message::Frame(Frame::message(bytes, OpCode::Data(kind), is_last))
}
