//! Reads an `ImportGameRequest`, the one request that may pass 1 MiB.
//!
//! tonic would reserve all that a caller announces, and decode it on an async worker before anyone
//! knows who calls. So tonic gets an empty request, and the handler gets the body.

use std::sync::Arc;

use http::Request;
use http_body_util::Full;
use prost::Message;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::timeout,
};
use tonic::body::Body;

use super::{
    encoding::{Encoding, json_text, not_json},
    frames::enveloped,
    handover::Handover,
    offload::{offload, on_a_thread},
    record_json,
    uploads::{Compression, Sent, Upload, cut_short, malformed, not_enveloped, too_large},
    values::{check_json, decode},
};
use crate::{
    api as pb,
    limits::{
        LARGE_IMPORT_BYTES_AT_ONCE, MAX_DECODED_IMPORT_BYTES, MAX_IMPORT_BYTES, MAX_MESSAGE_BYTES,
        MAX_RECORD_EVENTS, MAX_REQUEST_VALUES, MAX_UPLOAD_PAUSE, NARROW_LANE_CALLS,
        REQUEST_BYTES_PER_CALL,
    },
    matches::{PackedEvent, PackedImport, Refusal},
};

pub const IMPORT_PATH: &str = "/tidelog.v1.GameService/ImportGame";
/// Less than an event's sequence, time and kind take. Even an empty one takes memory.
const MIN_EVENT_BYTES: usize = 8;

/// What all imports of over 1 MiB share.
pub struct LargeImports {
    /// For the bytes that have arrived, and are not decoded yet.
    arrived: Semaphore,
    /// For the bytes of those that are being checked and stored, which takes several copies.
    decoded: Arc<Semaphore>,
}

impl Default for LargeImports {
    fn default() -> Self {
        let arrived = Semaphore::new(LARGE_IMPORT_BYTES_AT_ONCE);
        Self { arrived, decoded: Semaphore::new(MAX_DECODED_IMPORT_BYTES).into() }
    }
}

pub struct RecordUpload {
    upload: Upload,
    encoding: Encoding,
    /// Whether its length comes first, as in gRPC. Otherwise it is the whole body.
    is_enveloped: bool,
    /// `None` until it is known.
    length: Option<usize>,
}

impl RecordUpload {
    pub fn over_connect(upload: Upload, encoding: Encoding) -> Self {
        Self { upload, encoding, is_enveloped: false, length: None }
    }

    /// Takes the body out of an import that came over gRPC. Any other request stays as it is.
    pub fn hand_over(request: Request<Body>) -> Request<Body> {
        if request.uri().path() != IMPORT_PATH
            || request.extensions().get::<Handover<Self>>().is_some()
        {
            return request;
        }
        let (mut head, body) = request.into_parts();
        let compression = match head.headers.get("grpc-encoding").map(|it| it.as_bytes()) {
            Some(b"gzip") => Some(Compression::Gzip),
            Some(b"deflate") => Some(Compression::Deflate),
            _ => None,
        };
        let (upload, encoding) = (Upload::new(body, compression), Encoding::Protobuf);
        let upload = Self { upload, encoding, is_enveloped: true, length: None };
        Handover::put(&mut head.extensions, upload);
        Request::from_parts(head, Body::new(Full::new(enveloped(0, &[]))))
    }

    /// Reads no more than any other request may hold. Returns the bytes to charge the call for,
    /// which for a large record are enough to make it run alone in its caller's lane.
    pub async fn begin(&mut self) -> Result<usize, Refusal> {
        if self.is_enveloped {
            let (length, compression) = self.upload.prefix().await?.ok_or_else(not_enveloped)?;
            (self.length, self.upload.compression) = (Some(length), compression);
        }
        match self.length {
            Some(length) if length > MAX_IMPORT_BYTES => Err(too_large(MAX_IMPORT_BYTES)),
            Some(length) if length > MAX_MESSAGE_BYTES => {
                Ok(self.upload.unread.len().max(NARROW_LANE_CALLS * REQUEST_BYTES_PER_CALL))
            }
            _ => self.read_on().await.map(|()| self.upload.unread.len()),
        }
    }

    /// Reads the rest. A large record comes with a permit, which must be held until it is stored.
    pub async fn finish(
        &mut self,
        large: &LargeImports,
    ) -> Result<(PackedImport, Option<OwnedSemaphorePermit>), Refusal> {
        let mut held = Vec::new();
        while self.length.is_none_or(|length| self.upload.unread.len() < length) {
            let more = large.arrived.try_acquire_many(MAX_MESSAGE_BYTES as u32);
            let full =
                |_| Refusal::overloaded(LARGE_IMPORT_BYTES_AT_ONCE, "bytes of large imports");
            held.push(more.map_err(full)?);
            let slow = |_| Refusal::try_again("the record arrives too slowly");
            timeout(MAX_UPLOAD_PAUSE, self.read_on()).await.map_err(slow)??;
            if self.length.is_none() && self.upload.unread.len() > MAX_IMPORT_BYTES {
                return Err(too_large(MAX_IMPORT_BYTES));
            }
        }
        let mut bytes = std::mem::take(&mut self.upload.unread).freeze();
        bytes.truncate(self.length.unwrap_or_default());
        let (sent, encoding) =
            (Sent { bytes, compression: self.upload.compression }, self.encoding);
        if let Some(small) = sent.inflate(MAX_MESSAGE_BYTES).await? {
            return Ok((offload(small.len(), move || parse(encoding, &small)).await?, None));
        }
        // A compressed one may turn out to be of any size.
        let size = if sent.compression.is_some() { MAX_IMPORT_BYTES } else { sent.bytes.len() };
        let size = size.min(MAX_DECODED_IMPORT_BYTES) as u32;
        let permit = large.decoded.clone().acquire_many_owned(size).await.ok();
        let bytes = sent.inflate(MAX_IMPORT_BYTES).await?;
        let bytes = bytes.ok_or_else(|| too_large(MAX_IMPORT_BYTES))?;
        on_a_thread(move || Ok((parse(encoding, &bytes)?, permit))).await
    }

    /// Lets a client that is still sending get to its refusal. One of gRPC reads while it sends.
    pub fn skip_rest(mut self) {
        if self.length.is_none() {
            let skipping = async move { self.upload.skip(MAX_IMPORT_BYTES).await };
            tokio::spawn(timeout(MAX_UPLOAD_PAUSE, skipping));
        }
    }

    /// Reads another MiB, or to the end.
    async fn read_on(&mut self) -> Result<(), Refusal> {
        let goal = self.upload.unread.len() + MAX_MESSAGE_BYTES;
        if !self.upload.fill(self.length.map_or(goal, |length| length.min(goal))).await? {
            if let Some(length) = self.length {
                return Err(cut_short(length));
            }
            self.length = Some(self.upload.unread.len());
        }
        Ok(())
    }
}

fn parse(encoding: Encoding, bytes: &[u8]) -> Result<PackedImport, Refusal> {
    let values = MAX_REQUEST_VALUES + MAX_RECORD_EVENTS.min(bytes.len() / MIN_EVENT_BYTES);
    if encoding == Encoding::Protobuf {
        return decode("ImportGame", bytes, values).and_then(repack);
    }
    check_json(json_text(bytes), values, true)?;
    record_json::read(json_text(bytes)).map_err(|why| not_json("ImportGameRequest", why))
}

/// Refuses what is no event, and gives a retry the same bytes however its client orders fields.
fn repack(mut request: PackedImport) -> Result<PackedImport, Refusal> {
    let Some(record) = request.record.take() else { return Ok(request) };
    let built = record.events().map(|event| pb::Event::decode(&**event.protobuf()));
    let events: Result<Vec<_>, _> = built.map(|it| it.map(|it| PackedEvent::of(&it))).collect();
    Ok(PackedImport { record: Some(record.with_events(events.map_err(malformed)?)), ..request })
}
