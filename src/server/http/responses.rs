//! Builds responses, and sets their headers.

use std::convert::Infallible;

use bytes::Bytes;
use futures_util::{StreamExt, stream};
use http::{
    HeaderName, HeaderValue, Response, StatusCode,
    header::{ALLOW, CACHE_CONTROL, CONTENT_LENGTH, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS},
};
use http_body::Frame;
use http_body_util::{Full, StreamBody};
use tonic::body::Body;

use crate::{codec::BATCH_BYTES, server::messages::paced};

pub const TEXT: &str = "text/plain; charset=utf-8";

/// No cache may keep it, unless the caller sets another `cache-control`.
pub fn whole(
    status: StatusCode,
    content_type: &'static str,
    content: impl Into<Bytes>,
) -> Response<Body> {
    let content = content.into();
    let length = content.len();
    let mut response = Response::new(Body::new(Full::new(content)));
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_LENGTH, length.into());
    let always = [(CACHE_CONTROL, "no-store"), (X_CONTENT_TYPE_OPTIONS, "nosniff")];
    with_headers(with_headers(response, always), [(CONTENT_TYPE, content_type)])
}

/// The same for a reply whose large parts are not to be copied.
pub fn in_parts(content_type: &'static str, parts: [Bytes; 3]) -> Response<Body> {
    let length: usize = parts.iter().map(Bytes::len).sum();
    if length < BATCH_BYTES {
        return whole(StatusCode::OK, content_type, parts.concat());
    }
    let frames = stream::iter(parts).flat_map(paced).map(|it| Ok::<_, Infallible>(Frame::data(it)));
    let mut response = whole(StatusCode::OK, content_type, "");
    response.headers_mut().insert(CONTENT_LENGTH, length.into());
    response.map(|_| Body::new(StreamBody::new(frames)))
}

pub fn text(status: StatusCode, content: impl Into<Bytes>) -> Response<Body> {
    whole(status, TEXT, content)
}

pub fn wrong_method(allowed: &'static str, help: &'static str) -> Response<Body> {
    with_headers(text(StatusCode::METHOD_NOT_ALLOWED, help), [(ALLOW, allowed)])
}

pub fn with_headers(
    mut response: Response<Body>,
    headers: impl IntoIterator<Item = (HeaderName, &'static str)>,
) -> Response<Body> {
    for (name, value) in headers {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// nginx holds a response back until it fills a buffer, unless this header tells it not to.
pub fn unbuffered<B>(mut response: Response<B>) -> Response<B> {
    let content_type = response.headers().get(CONTENT_TYPE).map_or(&[][..], HeaderValue::as_bytes);
    if content_type.starts_with(b"application/grpc-web")
        || content_type.starts_with(b"application/connect+")
    {
        response.headers_mut().insert("x-accel-buffering", HeaderValue::from_static("no"));
    }
    response
}
