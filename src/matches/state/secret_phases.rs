//! In a secret phase, each seat alone may know that it is to move, or has moved.

use std::sync::Arc;

use super::Match;
use crate::{
    api as pb,
    rules::{Seat, Seats, Viewer},
};

/// The events at which secret phases began and ended, in turn. A match keeps them all, since it
/// redacts its earlier events too.
#[derive(Clone, Default)]
pub struct SecretPhases(Option<Arc<[u32]>>);

impl SecretPhases {
    fn bounds(&self) -> &[u32] {
        self.0.as_deref().unwrap_or_default()
    }

    pub fn note(&mut self, sequence: u32, is_secret: bool) {
        if is_secret != self.hold_after(sequence) {
            self.0 = Some([self.bounds(), &[sequence]].concat().into());
        }
    }

    fn hold_after(&self, sequence: u32) -> bool {
        self.bounds().partition_point(|&bound| bound <= sequence) % 2 == 1
    }
}

impl Match {
    pub(in crate::matches) fn is_in_secret_phase(&self) -> bool {
        self.secret_phases.hold_after(self.sequence)
    }

    /// Of these seats that can move now, those that the viewer may know of.
    pub(in crate::matches) fn known_to(&self, viewer: Viewer, seats: Seats) -> Seats {
        if self.is_in_secret_phase() { seats.filter(|seat| viewer.sees(seat)) } else { seats }
    }

    /// Returns whether the event's seat was taken out.
    pub(super) fn hide_movers(&self, event: &mut pb::Event, viewer: Viewer) -> bool {
        let seats = self.seat_states.len();
        let sees = |&number: &u32| Seat::new(number, seats).is_some_and(|seat| viewer.sees(seat));
        if self.secret_phases.hold_after(event.sequence) {
            event.seats_to_move.retain(sees);
        }
        // Leaving and proposing are public acts, which show in the game itself.
        self.secret_phases.hold_after(event.sequence.saturating_sub(1))
            && (event.is_on_board() || matches!(event.kind, Some(pb::event::Kind::TakenBack(_))))
            && event.seat.take_if(|seat| !sees(seat)).is_some()
    }
}
