//! Refusals as gRPC statuses.

use std::{collections::HashMap, time::Duration};

use tonic::{Code, Status, metadata::MetadataMap};
use tonic_types::{BadRequest, ErrorDetail, ErrorInfo, RetryInfo, StatusExt};

use crate::{
    api::{ErrorReason, play_response::Refused},
    limits::{MAX_ERROR_MESSAGE_CHARS, MAX_MESSAGE_BYTES},
    matches::Refusal,
};

/// The status code, with its name.
fn code(reason: ErrorReason) -> (Code, &'static str) {
    use ErrorReason::*;
    match reason {
        Unspecified => (Code::Unknown, "UNKNOWN"),
        InvalidField | IllegalMove | RequestIdReused | InvalidRecord => {
            (Code::InvalidArgument, "INVALID_ARGUMENT")
        }
        InvalidToken => (Code::Unauthenticated, "UNAUTHENTICATED"),
        NotYourSeat | NotAllowed | Suspended => (Code::PermissionDenied, "PERMISSION_DENIED"),
        GameNotFound | PlayerNotFound | TournamentNotFound => (Code::NotFound, "NOT_FOUND"),
        NotYourTurn | WrongStatus | SeatTaken | ProposalUnavailable | UnknownRules => {
            (Code::FailedPrecondition, "FAILED_PRECONDITION")
        }
        StaleSequence => (Code::Aborted, "ABORTED"),
        SequenceOutOfRange | CursorExpired => (Code::OutOfRange, "OUT_OF_RANGE"),
        LimitReached => (Code::ResourceExhausted, "RESOURCE_EXHAUSTED"),
        TryAgain => (Code::Unavailable, "UNAVAILABLE"),
        RulesFailed => (Code::Internal, "INTERNAL"),
        CorruptLog => (Code::DataLoss, "DATA_LOSS"),
    }
}

pub fn code_name(reason: Option<ErrorReason>) -> &'static str {
    reason.map_or("OK", |reason| code(reason).1)
}

pub fn reason_name(reason: ErrorReason) -> &'static str {
    reason.as_str_name().trim_start_matches("ERROR_REASON_")
}

/// A refusal as Play tells it, with all that its status would hold but the field.
pub fn refused(refusal: &Refusal) -> Refused {
    let numbers =
        [("sequence", refusal.sequence()), ("retry_after", refusal.retry_after_seconds())];
    let entry = |(name, number): (&str, Option<u32>)| Some((name.into(), number?.to_string()));
    Refused {
        code: code(refusal.reason()).0 as u32,
        reason: reason_name(refusal.reason()).into(),
        message: refusal.to_string().chars().take(MAX_ERROR_MESSAGE_CHARS).collect(),
        metadata: numbers.into_iter().filter_map(entry).collect(),
    }
}

impl From<Refusal> for Status {
    fn from(refusal: Refusal) -> Self {
        let Refused { reason, message, metadata, .. } = refused(&refusal);
        // Clients that read JSON look for the reason in the first detail.
        let mut details: Vec<ErrorDetail> =
            vec![ErrorInfo::new(reason, "tidelog", HashMap::from_iter(metadata)).into()];
        details.extend(refusal.field().map(|it| BadRequest::with_violation(it, &message).into()));
        let mut headers = MetadataMap::new();
        if let Some(seconds) = refusal.retry_after_seconds() {
            details.push(RetryInfo::new(Some(Duration::from_secs(seconds.into()))).into());
            headers.insert("retry-after", seconds.into());
        }
        let code = code(refusal.reason()).0;
        Self::with_error_details_vec_and_metadata(code, message, details, headers)
    }
}

/// Why tonic could not read a request, if the request is at fault.
fn fault_in_request(status: &Status) -> Option<Refusal> {
    let says = |start| status.message().starts_with(start);
    if status.code() == Code::OutOfRange || says("Error decompressing: size limit") {
        let message = format!("the request is larger than the limit of {MAX_MESSAGE_BYTES} bytes");
        Some(Refusal::limit(message))
    } else if says("failed to decode Protobuf message") || says("Error decompressing") {
        Some(Refusal::invalid("request", status.message()))
    } else {
        None
    }
}

/// The same for one request of many on a stream.
pub fn unreadable_request(status: Status) -> Refusal {
    fault_in_request(&status).unwrap_or_else(|| match status.code() {
        Code::ResourceExhausted => Refusal::limit(status.message()),
        _ => Refusal::invalid("request", status.message().trim_start_matches("request: ")),
    })
}

/// Gives a reason to the refusals that tonic makes by itself, before any handler runs.
pub fn explain<B>(mut response: http::Response<B>) -> http::Response<B> {
    let bare =
        Status::from_header_map(response.headers()).filter(|status| status.details().is_empty());
    if let Some(refusal) = bare.as_ref().and_then(fault_in_request) {
        let headers = Status::from(refusal).into_http::<()>().into_parts().0.headers;
        response.headers_mut().extend(headers);
    }
    response
}
