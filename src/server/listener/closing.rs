//! Ends the streams of health and reflection when the server stops. Their libraries keep them open
//! for as long as the client does, and a graceful shutdown would wait for them.

use async_stream::stream;
use http::{HeaderMap, Response};
use http_body::{Body as _, Frame};
use http_body_util::{BodyExt, StreamBody};
use tokio_util::sync::CancellationToken;
use tonic::{Status, body::Body};

use crate::matches::Refusal;

/// Once `closing` is cancelled, the response sends what it has ready, and ends with TRY_AGAIN.
pub fn end_on(closing: CancellationToken, response: Response<Body>) -> Response<Body> {
    if response.body().is_end_stream() {
        return response;
    }
    response.map(|mut body| {
        Body::new(StreamBody::new(stream! {
            loop {
                let frame = tokio::select! {
                    biased;
                    frame = body.frame() => frame,
                    () = closing.cancelled() => Some(stopping().map(Frame::trailers)),
                };
                let Some(frame) = frame else { break };
                let is_last = !frame.as_ref().is_ok_and(Frame::is_data);
                yield frame;
                if is_last {
                    break;
                }
            }
        }))
    })
}

fn stopping() -> Result<HeaderMap, Status> {
    let mut trailers = HeaderMap::new();
    Status::from(Refusal::try_again("the server is stopping")).add_header(&mut trailers)?;
    Ok(trailers)
}
