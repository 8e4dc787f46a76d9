//! Puts replies in a response's body. tonic would copy each into a buffer for every reader.

use std::{convert::Infallible, pin::pin, sync::Arc};

use async_stream::stream;
use bytes::{BufMut, Bytes, BytesMut};
use futures_util::{Stream, StreamExt, TryStreamExt, future::poll_immediate, stream::BoxStream};
use http::HeaderMap;
use http_body::Frame;
use http_body_util::StreamBody;
use tokio::sync::Semaphore;
use tonic::{Status, body::Body};

use super::encoding::{Parts, protobuf_parts};
use crate::{codec::BATCH_BYTES, runtime::Encoded};

pub type EncodedReplies = BoxStream<'static, Result<Encoded, Status>>;

/// A large reply goes to its connection in slices of this size.
const SLICE_BYTES: usize = 64 << 10;

thread_local! {
    /// The turn to send a slice. Each async worker has one.
    static TURN: Arc<Semaphore> = Arc::new(Semaphore::new(1));
}

pub fn grpc_body(replies: EncodedReplies) -> Body {
    framed(replies.map_ok(protobuf_parts), |failure| {
        let mut trailers = HeaderMap::new();
        let _ = failure.unwrap_or_else(|| Status::ok("")).add_header(&mut trailers);
        Frame::trailers(trailers)
    })
}

/// Each message follows a byte of flags and four bytes of length.
pub fn enveloped(flags: u8, content: &[u8]) -> Bytes {
    [&[flags][..], &(content.len() as u32).to_be_bytes(), content].concat().into()
}

/// Small replies that are ready go together. `end` is told the failure, if there is one.
pub fn framed(
    replies: impl Stream<Item = Result<Parts, Status>> + Send + 'static,
    end: impl FnOnce(Option<Status>) -> Frame<Bytes> + Send + 'static,
) -> Body {
    let (mut replies, mut batch) = (Box::pin(replies), BytesMut::new());
    let frames = stream! {
        let failure = loop {
            let next = match batch.len() {
                0 => Some(replies.next().await),
                1..BATCH_BYTES => poll_immediate(replies.next()).await,
                _ => None,
            };
            let parts = match next {
                Some(Some(Ok(parts))) => parts,
                Some(last) => break last.and_then(Result::err),
                None => {
                    yield Frame::data(batch.split().freeze());
                    continue;
                }
            };
            batch.put_u8(0);
            batch.put_u32(parts.iter().map(Bytes::len).sum::<usize>() as u32);
            for part in parts {
                if part.len() < BATCH_BYTES {
                    batch.extend_from_slice(&part);
                    continue;
                }
                yield Frame::data(batch.split().freeze());
                let mut slices = pin!(paced(part));
                while let Some(slice) = slices.next().await {
                    yield Frame::data(slice);
                }
            }
        };
        drop(replies);
        if !batch.is_empty() {
            yield Frame::data(batch.freeze());
        }
        yield end(failure);
    };
    Body::new(StreamBody::new(frames.map(Ok::<_, Infallible>)))
}

/// The bytes in slices, each of which waits its turn. So a crowd's replies queue behind each other,
/// and not in the workers' own queues, where every other call would wait for them.
pub fn paced(mut bytes: Bytes) -> impl Stream<Item = Bytes> {
    stream! {
        let is_large = bytes.len() >= BATCH_BYTES;
        while !bytes.is_empty() {
            if is_large {
                let turn = TURN.with(Arc::clone);
                // In a task, since a stream whose client stops reading would keep the turn.
                let _ = tokio::spawn(async move {
                    let _turn = turn.acquire().await;
                    tokio::task::yield_now().await;
                })
                .await;
            }
            yield bytes.split_to(bytes.len().min(SLICE_BYTES));
        }
    }
}
