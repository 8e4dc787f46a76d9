//! Why a request was refused.

use std::{num::NonZeroU32, time::Duration};

use crate::{
    api::ErrorReason,
    rules::{IllegalMove, InvalidField, RulesFailed, Seat},
};

/// A refused request: a reason for programs, and a message that tells a person what to fix.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    reason: ErrorReason,
    message: String,
    field: Option<String>,
    sequence: Option<u32>,
    retry_after_seconds: Option<NonZeroU32>,
}

impl Refusal {
    /// Why, as the API's `ErrorInfo` says it.
    pub fn reason(&self) -> ErrorReason {
        self.reason
    }

    /// The path of the request's field that is at fault, if one is.
    pub fn field(&self) -> Option<&str> {
        self.field.as_deref()
    }

    /// The game's sequence, if the request was stale.
    pub fn sequence(&self) -> Option<u32> {
        self.sequence
    }

    pub(crate) fn new(reason: ErrorReason, message: impl Into<String>) -> Self {
        Self {
            reason,
            message: message.into(),
            field: None,
            sequence: None,
            retry_after_seconds: None,
        }
    }

    pub(crate) fn invalid(field: impl Into<String>, problem: impl Into<String>) -> Self {
        InvalidField::new(field, problem).into()
    }

    pub(crate) fn wrong_status(message: impl Into<String>) -> Self {
        Self::new(ErrorReason::WrongStatus, message)
    }

    pub(crate) fn not_allowed(message: impl Into<String>) -> Self {
        Self::new(ErrorReason::NotAllowed, message)
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorReason::LimitReached, message)
    }

    /// A rate is exceeded, and allows the next call after `wait`.
    pub(crate) fn too_fast(message: &str, wait: Duration) -> Self {
        let seconds = NonZeroU32::MIN.saturating_add(wait.as_secs() as u32);
        Self { retry_after_seconds: Some(seconds), ..Self::limit(message) }
    }

    pub(crate) fn retry_after_seconds(&self) -> Option<u32> {
        self.retry_after_seconds.map(NonZeroU32::get)
    }

    pub(crate) fn try_again(cause: &str) -> Self {
        Self::new(ErrorReason::TryAgain, format!("{cause}; try again, with the same request id"))
    }

    pub(crate) fn corrupt(damage: impl std::fmt::Display) -> Self {
        Self::new(ErrorReason::CorruptLog, format!("this game's stored log is damaged: {damage}"))
    }

    pub(crate) fn unknown_rules(message: impl Into<String>) -> Self {
        Self::new(ErrorReason::UnknownRules, message)
    }

    pub(crate) fn overloaded(limit: usize, of_what: &str) -> Self {
        Self::try_again(&format!("the server is overloaded, at the limit of {limit} {of_what}"))
    }

    /// The same words for a private game as for none, so that nobody can tell them apart.
    pub(crate) fn game_not_found() -> Self {
        Self::new(ErrorReason::GameNotFound, "there is no such game; check the game id")
    }

    pub(crate) fn stale(expected: u32, sequence: u32) -> Self {
        let message = format!("the log ends at event {sequence}, not {expected}; catch up first");
        Self { sequence: Some(sequence), ..Self::new(ErrorReason::StaleSequence, message) }
    }

    pub(crate) fn changed_since(seen: u32, sequence: u32) -> Self {
        let message = format!(
            "the board or the turn has changed since event {seen}; catch up to event {sequence}"
        );
        Self { message, ..Self::stale(seen, sequence) }
    }

    pub(crate) fn missed_turn(seat: Seat, sequence: u32) -> Self {
        let message = format!(
            "{seat} timed out and a bot moved for it; catch up to event {sequence}, and send \
             `seen_sequence` with the move"
        );
        Self { message, ..Self::stale(0, sequence) }
    }

    /// The database was restored, or failed over, and the game's log now ends at `sequence`.
    pub(crate) fn events_lost(sequence: u32) -> Self {
        let message = "the database has gone back to an earlier state, and has lost events of this \
                       game; forget those that you have, and read it again from its start";
        Self { sequence: Some(sequence), ..Self::new(ErrorReason::StaleSequence, message) }
    }

    /// Whether a stored game is damaged, or needs rules that this server lacks.
    pub(crate) fn is_unplayable(&self) -> bool {
        matches!(self.reason, ErrorReason::CorruptLog | ErrorReason::UnknownRules)
    }

    pub(crate) fn is(&self, reason: ErrorReason) -> bool {
        self.reason == reason
    }
}

impl From<InvalidField> for Refusal {
    fn from(invalid: InvalidField) -> Self {
        let refusal = Self::new(ErrorReason::InvalidField, invalid.to_string());
        Self { field: Some(invalid.field), ..refusal }
    }
}

impl From<IllegalMove> for Refusal {
    fn from(IllegalMove(why): IllegalMove) -> Self {
        Self::new(ErrorReason::IllegalMove, why)
    }
}

impl From<RulesFailed> for Refusal {
    fn from(failed: RulesFailed) -> Self {
        Self::new(ErrorReason::RulesFailed, failed.to_string())
    }
}
