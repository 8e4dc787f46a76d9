//! Holds a newcomer to the rating gaps of the players who wait in a game, whichever way they come.

use crate::{
    api::ErrorReason,
    matches::Refusal,
    runtime::{live::Snapshot, support::AttemptError},
    store::{Seeker, Store},
};

/// Checks that the newcomer and everyone who waits suit each other. Returns the sequence at which
/// that holds.
pub async fn check_gaps(store: &Store, game: &Snapshot, newcomer: &Seeker) -> Result<u32, Refusal> {
    let waiting = store.seekers(game.key).await?;
    if let Some(other) = waiting.iter().find(|other| !other.suits(newcomer)) {
        return Err(Refusal::not_allowed(format!(
            "a player in this game accepts only ratings within {} of their {:.0}, and yours is {:.0}",
            other.gap, other.rating, newcomer.rating
        )));
    }
    Ok(game.state.sequence())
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
