//! What a position says of its phase.

use crate::api::{self as pb, custom_event::Cause, event::Kind as EventKind};

pub fn custom_state(game: &pb::Game) -> Option<&pb::CustomState> {
    if let Some(pb::game::State::Custom(state)) = &game.state { Some(state) } else { None }
}

/// Empty if there is no phase.
pub fn name(game: &pb::Game) -> &str {
    custom_state(game).map_or("", |state| &state.phase)
}

/// Unset in a pause, and between the events of one command.
pub fn deadline(game: &pb::Game) -> Option<prost_types::Timestamp> {
    custom_state(game)?.phase_deadline
}

/// Whether a spectator's position is in a phase in which nobody is seen to be able to move.
pub fn hides_movers(game: &pb::Game) -> bool {
    let is_timed =
        deadline(game).is_some() || game.paused_until.is_some() && !name(game).is_empty();
    is_timed && game.seats_to_move.is_empty() && game.seats_that_may_move.is_empty()
}

pub fn is_timeout(event: &pb::Event) -> bool {
    matches!(&event.kind, Some(EventKind::Custom(it)) if it.cause() == Cause::PhaseTimeout)
}

/// Whether the event says no more than that an unnamed seat has acted.
pub fn is_anonymous(event: &pb::Event) -> bool {
    match &event.kind {
        Some(EventKind::Custom(it)) => it.cause() == Cause::HiddenMove && it.lines.is_empty(),
        Some(EventKind::TakenBack(_)) => event.seat.is_none(),
        _ => false,
    }
}
