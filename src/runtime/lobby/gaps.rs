//! Holds a newcomer to the rating gaps of the players who wait in a game, whichever way they come.

use crate::{api::ErrorReason, matches::Refusal, runtime::support::AttemptError, store::Seeker};

/// Checks that the newcomer and everyone who waits suit each other.
pub fn check_gaps(waiting: &[Seeker], newcomer: &Seeker) -> Result<(), Refusal> {
    if let Some(other) = waiting.iter().find(|other| !other.suits(newcomer)) {
        return Err(Refusal::not_allowed(format!(
            "a player in this game accepts only ratings within {} of their {:.0}, and yours is {:.0}",
            other.gap, other.rating, newcomer.rating
        )));
    }
    Ok(())
}

/// A join is stale if someone has come or gone since the check, which must then be made again.
pub fn recheck_if_stale(error: impl Into<AttemptError>) -> AttemptError {
    match error.into() {
        AttemptError::Refused(refusal) if refusal.is(ErrorReason::StaleSequence) => {
            AttemptError::Conflict
        }
        other => other,
    }
}
