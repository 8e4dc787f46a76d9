//! A failed call, taken apart, and the checks that every refusal must pass.

use std::{collections::BTreeMap, fmt::Debug};

use tonic::Code;
use tonic_types::StatusExt;

use crate::proto::{ErrorReason, play_response};

pub type Reply<T> = Result<T, Refusal>;

#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    pub code: Code,
    /// Unspecified where the failure is not the service's own, such as a broken connection.
    pub reason: ErrorReason,
    pub message: String,
    pub metadata: BTreeMap<String, String>,
    /// The fields that a `BadRequest` names.
    pub fields: Vec<String>,
}

impl From<tonic::Status> for Refusal {
    fn from(status: tonic::Status) -> Self {
        let info = status.get_details_error_info().filter(|info| info.domain == "tidelog");
        let (reason, metadata) = info.map(|info| (info.reason, info.metadata)).unwrap_or_default();
        let violations = status.get_details_bad_request().map(|bad| bad.field_violations);
        Self {
            code: status.code(),
            reason: ErrorReason::from_str_name(&format!("ERROR_REASON_{reason}"))
                .unwrap_or_default(),
            message: status.message().to_owned(),
            metadata: metadata.into_iter().collect(),
            fields: violations.into_iter().flatten().map(|violation| violation.field).collect(),
        }
    }
}

/// It names no fields.
impl From<play_response::Refused> for Refusal {
    fn from(refused: play_response::Refused) -> Self {
        Self {
            code: (refused.code as i32).into(),
            reason: ErrorReason::from_str_name(&format!("ERROR_REASON_{}", refused.reason))
                .unwrap(),
            message: refused.message,
            metadata: refused.metadata,
            fields: Vec::new(),
        }
    }
}

impl Refusal {
    #[track_caller]
    pub fn saying(self, words: &str) -> Self {
        assert!(self.message.contains(words), "{:?} does not say {words:?}", self.message);
        self
    }
}

pub trait Refused {
    /// Asserts the reason, and the status code and details that the contract gives it.
    fn refused(self, reason: ErrorReason) -> Refusal;

    /// Asserts INVALID_FIELD, for a field whose path holds `field`.
    fn invalid(self, field: &str) -> Refusal;
}

impl<T: Debug> Refused for Reply<T> {
    #[track_caller]
    fn refused(self, reason: ErrorReason) -> Refusal {
        let refusal = match self {
            Ok(reply) => panic!("expected {reason:?}, got {reply:?}"),
            Err(refusal) => refusal,
        };
        assert_eq!((refusal.reason, refusal.code), (reason, code_of(reason)), "{refusal:?}");
        assert!(!refusal.message.is_empty(), "{refusal:?} says nothing");
        if reason == ErrorReason::InvalidField {
            assert!(!refusal.fields.is_empty(), "{refusal:?} names no field");
        }
        refusal
    }

    #[track_caller]
    fn invalid(self, field: &str) -> Refusal {
        let refusal = self.refused(ErrorReason::InvalidField);
        let named = refusal.fields.iter().any(|path| path.contains(field));
        assert!(named, "{refusal:?} does not name {field}");
        refusal
    }
}

fn code_of(reason: ErrorReason) -> Code {
    use ErrorReason::*;
    match reason {
        Unspecified => Code::Unknown,
        InvalidField | IllegalMove | RequestIdReused | InvalidRecord => Code::InvalidArgument,
        InvalidToken => Code::Unauthenticated,
        NotYourSeat | NotAllowed | Suspended => Code::PermissionDenied,
        GameNotFound | PlayerNotFound | TournamentNotFound => Code::NotFound,
        NotYourTurn | WrongStatus | SeatTaken | ProposalUnavailable | UnknownRules => {
            Code::FailedPrecondition
        }
        StaleSequence => Code::Aborted,
        SequenceOutOfRange | CursorExpired => Code::OutOfRange,
        LimitReached => Code::ResourceExhausted,
        TryAgain => Code::Unavailable,
        RulesFailed => Code::Internal,
        CorruptLog => Code::DataLoss,
    }
}
