//! Calls the gRPC services in this process, with messages that are already encoded.

use bytes::{Buf, BufMut, Bytes};
use futures_util::{StreamExt, TryStreamExt, stream::BoxStream};
use http::{request::Parts, uri::PathAndQuery};
use tonic::{
    Request, Status,
    client::Grpc,
    codec::{Codec, DecodeBuf, Decoder, EncodeBuf, Encoder},
    metadata::MetadataMap,
};

use crate::{
    runtime::Encoded,
    server::{
        messages::{EncodedReplies, Handover},
        router::{Router, TakesEncoded},
    },
};

/// A request with the caller's headers, and with the extensions, which hold the caller's address.
pub fn on_behalf_of<T>(mut caller: Parts, message: T) -> Request<T> {
    // They describe the bytes that the caller sends and takes, which the services never see.
    for name in ["content-length", "content-encoding", "grpc-encoding", "grpc-accept-encoding"] {
        caller.headers.remove(name);
    }
    Request::from_parts(MetadataMap::from_headers(caller.headers), caller.extensions, message)
}

/// Calls the method at the caller's path. A unary call is a stream of one message each way.
pub async fn call(
    router: Router,
    mut caller: Parts,
    requests: BoxStream<'static, Bytes>,
) -> Result<EncodedReplies, Status> {
    let path = PathAndQuery::try_from(caller.uri.path());
    let path = path.map_err(|error| Status::unimplemented(error.to_string()))?;
    let mut client = Grpc::new(router).max_decoding_message_size(usize::MAX);
    caller.extensions.insert(TakesEncoded);
    let mut response = client.streaming(on_behalf_of(caller, requests), path, Unchanged).await?;
    Ok(Handover::take(response.extensions_mut()).unwrap_or_else(|| {
        response.into_inner().map_ok(|head| Encoded { head, tail: None }).boxed()
    }))
}

struct Unchanged;

impl Codec for Unchanged {
    type Encode = Bytes;
    type Decode = Bytes;
    type Encoder = Self;
    type Decoder = Self;

    fn encoder(&mut self) -> Self {
        Self
    }

    fn decoder(&mut self) -> Self {
        Self
    }
}

impl Encoder for Unchanged {
    type Item = Bytes;
    type Error = Status;

    fn encode(&mut self, message: Bytes, buffer: &mut EncodeBuf<'_>) -> Result<(), Status> {
        buffer.put(message);
        Ok(())
    }
}

impl Decoder for Unchanged {
    type Item = Bytes;
    type Error = Status;

    fn decode(&mut self, buffer: &mut DecodeBuf<'_>) -> Result<Option<Bytes>, Status> {
        Ok(Some(buffer.copy_to_bytes(buffer.remaining())))
    }
}
