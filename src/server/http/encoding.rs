//! Translates messages between what a Connect client speaks and the protobuf of the services.

use std::io::Read;

use bytes::Bytes;
use flate2::read::MultiGzDecoder;
use prost::Message;
use prost_reflect::MessageDescriptor;
use tokio::sync::Semaphore;
use tonic::Status;

use super::uploads::{Sent, malformed, too_large};
use crate::{
    limits::MAX_MESSAGE_BYTES,
    server::json::{self, WithZeroes},
};

/// A message up to this size is translated on the async worker. A larger one would delay others.
const SMALL_BYTES: usize = 16 << 10;
/// Large messages that are translated at once. Parsed, one may be fifty times its size.
static LARGE_MESSAGES: Semaphore = Semaphore::const_new(2);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Json,
    Protobuf,
}

impl Encoding {
    pub const ALL: [Self; 2] = [Self::Json, Self::Protobuf];

    pub fn content_type(self, is_stream: bool) -> &'static str {
        match (self, is_stream) {
            (Self::Json, false) => "application/json",
            (Self::Protobuf, false) => "application/proto",
            (Self::Json, true) => "application/connect+json",
            (Self::Protobuf, true) => "application/connect+proto",
        }
    }

    /// A request, as protobuf.
    pub async fn read(self, of: MessageDescriptor, sent: Sent) -> Result<Bytes, Status> {
        let Sent { mut bytes, is_gzipped } = sent;
        if is_gzipped && !bytes.is_empty() {
            bytes = tokio::task::spawn_blocking(move || gunzip(&bytes)).await.map_err(failed)??;
        }
        // Some Windows tools begin with a byte order mark.
        let translate = move |text: &[u8]| match text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(text)
        {
            [] => Ok(Vec::new()),
            text => json::read(&of, text)
                .map(|it| it.encode_to_vec())
                .map_err(|why| malformed(format!("is not the JSON of a {}: {why}", of.name()))),
        };
        self.if_json(bytes, translate).await
    }

    /// A reply, from protobuf.
    pub async fn write(self, of: MessageDescriptor, protobuf: Bytes) -> Result<Bytes, Status> {
        let translate = move |protobuf: &[u8]| {
            let message = WithZeroes::decode(&of, protobuf).map_err(failed)?;
            json::write(&message).map_err(failed)
        };
        self.if_json(protobuf, translate).await
    }

    async fn if_json(
        self,
        bytes: Bytes,
        translate: impl FnOnce(&[u8]) -> Result<Vec<u8>, Status> + Send + 'static,
    ) -> Result<Bytes, Status> {
        match self {
            Self::Protobuf => Ok(bytes),
            Self::Json if bytes.len() <= SMALL_BYTES => translate(&bytes).map(Bytes::from),
            Self::Json => {
                let permit = LARGE_MESSAGES.acquire().await;
                let translating = tokio::task::spawn_blocking(move || {
                    let _permit = permit;
                    translate(&bytes)
                });
                translating.await.map_err(failed)?.map(Bytes::from)
            }
        }
    }
}

fn gunzip(gzipped: &[u8]) -> Result<Bytes, Status> {
    let mut bytes = Vec::new();
    let read =
        MultiGzDecoder::new(gzipped).take(MAX_MESSAGE_BYTES as u64 + 1).read_to_end(&mut bytes);
    match read {
        Ok(..=MAX_MESSAGE_BYTES) => Ok(bytes.into()),
        Ok(_) => Err(too_large()),
        Err(why) => Err(malformed(format!("is not gzip: {why}"))),
    }
}

fn failed(why: impl std::fmt::Display) -> Status {
    Status::internal(format!("the message cannot be translated: {why}"))
}
