//! Responses whose messages are encoded already, and go past tonic.

use futures_util::{StreamExt, stream};
use tonic::{Response, Status};

use crate::{
    runtime::Encoded,
    server::messages::{EncodedReplies, Handover},
};

/// What tonic gets of a stream whose replies are encoded already.
pub type Bypassed<T> = stream::Empty<Result<T, Status>>;

/// The router sends these replies in place of the response's own.
pub fn encoded_stream<T>(replies: EncodedReplies) -> Response<Bypassed<T>> {
    let mut response = Response::new(stream::empty());
    Handover::put(response.extensions_mut(), replies);
    response
}

/// The same for one reply.
pub fn encoded<T: Default>(reply: Encoded) -> Response<T> {
    encoded_stream::<T>(stream::iter([Ok(reply)]).boxed()).map(|_| T::default())
}
