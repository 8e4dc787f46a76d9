//! Builds responses, and sets their headers.

use bytes::Bytes;
use http::{
    HeaderName, HeaderValue, Response, StatusCode,
    header::{ALLOW, CACHE_CONTROL, CONTENT_LENGTH, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS},
};
use http_body_util::Full;
use tonic::body::Body;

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
