//! Reads the messages in a request's body, none beyond the limit.

use std::io::Read;

use bytes::{Buf, Bytes, BytesMut};
use flate2::read::{MultiGzDecoder, ZlibDecoder};
use http_body_util::BodyExt;
use tonic::body::Body;

use super::offload::on_a_thread;
use crate::{limits::MAX_MESSAGE_BYTES, matches::Refusal};

/// In a stream, each message follows a byte of flags and four bytes of length.
const PREFIX_BYTES: usize = 5;
const COMPRESSED: u8 = 1;

#[derive(Clone, Copy)]
pub enum Compression {
    Gzip,
    Deflate,
}

pub struct Upload {
    body: Body,
    pub(super) unread: BytesMut,
    /// What the headers announce. A stream then flags each message that uses it.
    pub(super) compression: Option<Compression>,
}

/// A message as it was sent.
pub struct Sent {
    pub bytes: Bytes,
    pub compression: Option<Compression>,
}

pub fn too_large(limit: usize) -> Refusal {
    Refusal::limit(format!("the request is larger than the limit of {limit} bytes"))
}

pub fn malformed(problem: impl ToString) -> Refusal {
    Refusal::invalid("request", problem.to_string())
}

pub fn not_enveloped() -> Refusal {
    malformed("must be a zero byte, the message's length in four bytes, and then the message")
}

pub fn cut_short(length: usize) -> Refusal {
    malformed(format!("ends before the {length} bytes that it announces"))
}

impl Sent {
    /// Without its compression. `None` if that is larger than `limit`.
    pub async fn inflate(&self, limit: usize) -> Result<Option<Bytes>, Refusal> {
        let sent = self.bytes.clone();
        let Some(compression) = self.compression.filter(|_| !sent.is_empty()) else {
            return Ok(Some(sent).filter(|sent| sent.len() <= limit));
        };
        on_a_thread(move || {
            let (decoder, name): (Box<dyn Read>, _) = match compression {
                Compression::Gzip => (Box::new(MultiGzDecoder::new(&*sent)), "gzip"),
                Compression::Deflate => (Box::new(ZlibDecoder::new(&*sent)), "deflate"),
            };
            let mut bytes = Vec::new();
            let read = decoder.take(limit as u64 + 1).read_to_end(&mut bytes);
            let length = read.map_err(|why| malformed(format!("is not {name}: {why}")))?;
            Ok((length <= limit).then(|| bytes.into()))
        })
        .await
    }
}

impl Upload {
    pub fn new(body: Body, compression: Option<Compression>) -> Self {
        Self { body, unread: BytesMut::new(), compression }
    }

    /// The message of a unary call, which is the whole body.
    pub async fn whole(mut self) -> Result<Sent, Refusal> {
        if self.fill(MAX_MESSAGE_BYTES + 1).await? {
            return Err(self.refuse_as_too_large().await);
        }
        Ok(Sent { bytes: self.unread.freeze(), compression: self.compression })
    }

    /// The next message of a streaming call, or `None` at the body's end.
    pub async fn next(&mut self) -> Result<Option<Sent>, Refusal> {
        let Some((length, compression)) = self.prefix().await? else { return Ok(None) };
        if length > MAX_MESSAGE_BYTES {
            return Err(self.refuse_as_too_large().await);
        }
        if !self.fill(length).await? {
            return Err(cut_short(length));
        }
        Ok(Some(Sent { bytes: self.unread.split_to(length).freeze(), compression }))
    }

    /// The length and compression of the next message, or `None` at the body's end.
    pub(super) async fn prefix(&mut self) -> Result<Option<(usize, Option<Compression>)>, Refusal> {
        if !self.fill(PREFIX_BYTES).await? {
            return if self.unread.is_empty() { Ok(None) } else { Err(not_enveloped()) };
        }
        let (flags, length) = (self.unread.get_u8(), self.unread.get_u32() as usize);
        let compression = self.compression.filter(|_| flags == COMPRESSED);
        if flags != 0 && compression.is_none() {
            return Err(not_enveloped());
        }
        Ok(Some((length, compression)))
    }

    async fn refuse_as_too_large(&mut self) -> Refusal {
        self.skip(16 * MAX_MESSAGE_BYTES).await;
        too_large(MAX_MESSAGE_BYTES)
    }

    /// Drops up to so many bytes: many clients read no answer until they have sent everything.
    pub(super) async fn skip(&mut self, mut bytes: usize) {
        self.unread = BytesMut::new();
        while bytes > 0
            && let Some(Ok(frame)) = self.body.frame().await
        {
            bytes = bytes.saturating_sub(frame.data_ref().map_or(0, Bytes::len));
        }
    }

    /// Reads until there are so many unread bytes. `false` if the body ends first.
    pub(super) async fn fill(&mut self, length: usize) -> Result<bool, Refusal> {
        while self.unread.len() < length {
            let Some(frame) = self.body.frame().await else { return Ok(false) };
            let frame = frame.map_err(|broken| malformed(broken.message()))?;
            self.unread.extend_from_slice(&frame.into_data().unwrap_or_default());
        }
        Ok(true)
    }
}
