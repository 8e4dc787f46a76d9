//! A gRPC status as the Connect protocol writes it.

use base64::{Engine, prelude::BASE64_STANDARD_NO_PAD};
use http::{HeaderName, HeaderValue, Response, StatusCode, header::RETRY_AFTER};
use prost::Message;
use serde_json::{Value, json};
use tonic::{Code, Status, body::Body};

use super::responses::whole;
use crate::server::json::{DESCRIPTORS, WithZeroes};

/// The code's name, and its HTTP status.
fn translate(code: Code) -> (&'static str, u16) {
    match code {
        Code::Cancelled => ("canceled", 499),
        Code::Ok | Code::Unknown => ("unknown", 500),
        Code::InvalidArgument => ("invalid_argument", 400),
        Code::DeadlineExceeded => ("deadline_exceeded", 504),
        Code::NotFound => ("not_found", 404),
        Code::AlreadyExists => ("already_exists", 409),
        Code::PermissionDenied => ("permission_denied", 403),
        Code::ResourceExhausted => ("resource_exhausted", 429),
        Code::FailedPrecondition => ("failed_precondition", 400),
        Code::Aborted => ("aborted", 409),
        Code::OutOfRange => ("out_of_range", 400),
        Code::Unimplemented => ("unimplemented", 501),
        Code::Internal => ("internal", 500),
        Code::Unavailable => ("unavailable", 503),
        Code::DataLoss => ("data_loss", 500),
        Code::Unauthenticated => ("unauthenticated", 401),
    }
}

pub fn to_json(status: &Status) -> Value {
    let details = tonic_types::Status::decode(status.details()).unwrap_or_default().details;
    json!({
        "code": translate(status.code()).0,
        "message": status.message(),
        "details": Vec::from_iter(details.iter().map(detail)),
    })
}

/// Connect's libraries read `value`. `debug` is the same for a client with no protobuf.
fn detail(detail: &prost_types::Any) -> Value {
    let name = detail.type_url.rsplit('/').next().unwrap_or_default();
    let descriptor = DESCRIPTORS.get_message_by_name(name);
    let readable = descriptor.and_then(|of| WithZeroes::decode(&of, &detail.value).ok());
    json!({
        "type": name,
        "value": BASE64_STANDARD_NO_PAD.encode(&detail.value),
        "debug": serde_json::to_value(readable).unwrap_or_default(),
    })
}

pub fn to_response(status: &Status) -> Response<Body> {
    let code = StatusCode::from_u16(translate(status.code()).1);
    let code = code.unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    let mut response = whole(code, "application/json", to_json(status).to_string());
    response.headers_mut().extend(retry_after(status));
    response
}

pub fn retry_after(status: &Status) -> Option<(HeaderName, HeaderValue)> {
    Some((RETRY_AFTER, status.metadata().as_ref().get(RETRY_AFTER)?.clone()))
}
