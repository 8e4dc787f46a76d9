//! Reads the messages in a Connect request's body, none beyond the limit.

use bytes::{Buf, Bytes, BytesMut};
use http_body_util::BodyExt;
use tonic::{Status, body::Body};

use crate::{limits::MAX_MESSAGE_BYTES, matches::Refusal};

/// In a stream, each message follows a byte of flags and four bytes of length.
const PREFIX_BYTES: usize = 5;
const COMPRESSED: u8 = 1;

pub struct Upload {
    body: Body,
    unread: BytesMut,
    /// Whether the headers announce gzip. A stream then flags each message that uses it.
    has_gzip: bool,
}

/// A message as it was sent.
pub struct Sent {
    pub bytes: Bytes,
    pub is_gzipped: bool,
}

pub fn too_large() -> Status {
    let message = format!("the request is larger than the limit of {MAX_MESSAGE_BYTES} bytes");
    Refusal::limit(message).into()
}

pub fn malformed(problem: impl ToString) -> Status {
    Refusal::invalid("request", problem.to_string()).into()
}

pub fn not_enveloped() -> Status {
    malformed("must be a zero byte, the message's length in four bytes, and then the message")
}

impl Upload {
    pub fn new(body: Body, has_gzip: bool) -> Self {
        Self { body, unread: BytesMut::new(), has_gzip }
    }

    /// The message of a unary call, which is the whole body.
    pub async fn whole(mut self) -> Result<Sent, Status> {
        if self.fill(MAX_MESSAGE_BYTES + 1).await? {
            return Err(self.refuse_as_too_large().await);
        }
        Ok(Sent { bytes: self.unread.freeze(), is_gzipped: self.has_gzip })
    }

    /// The next message of a streaming call, or `None` at the body's end.
    pub async fn next(&mut self) -> Result<Option<Sent>, Status> {
        if !self.fill(PREFIX_BYTES).await? {
            return if self.unread.is_empty() { Ok(None) } else { Err(not_enveloped()) };
        }
        let (flags, length) = (self.unread.get_u8(), self.unread.get_u32() as usize);
        let is_gzipped = flags == COMPRESSED && self.has_gzip;
        if flags != 0 && !is_gzipped {
            return Err(not_enveloped());
        }
        if length > MAX_MESSAGE_BYTES {
            return Err(self.refuse_as_too_large().await);
        }
        if !self.fill(length).await? {
            return Err(malformed(format!("ends before the {length} bytes that it announces")));
        }
        Ok(Some(Sent { bytes: self.unread.split_to(length).freeze(), is_gzipped }))
    }

    /// Skips some of the rest first: many clients read no answer until they have sent everything.
    async fn refuse_as_too_large(&mut self) -> Status {
        for _ in 0..16 {
            self.unread.clear();
            if !self.fill(MAX_MESSAGE_BYTES).await.unwrap_or(false) {
                break;
            }
        }
        too_large()
    }

    /// Reads until there are so many unread bytes. `false` if the body ends first.
    async fn fill(&mut self, length: usize) -> Result<bool, Status> {
        while self.unread.len() < length {
            let Some(frame) = self.body.frame().await else { return Ok(false) };
            self.unread.extend_from_slice(&frame?.into_data().unwrap_or_default());
        }
        Ok(true)
    }
}
