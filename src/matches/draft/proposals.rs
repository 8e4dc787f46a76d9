//! Offers of a draw, an abort, a takeback, a pause or its end.

use super::Draft;
use crate::{
    api::{self as pb, ErrorReason, event, event::Kind as EventKind},
    matches::{PlayerId, Refusal},
};

fn unavailable(message: impl Into<String>) -> Refusal {
    Refusal::new(ErrorReason::ProposalUnavailable, message)
}

impl Draft {
    pub fn propose(
        &mut self,
        player: &PlayerId,
        request: &pb::ProposeRequest,
    ) -> Result<(), Refusal> {
        let proposed = event::Proposed { kind: request.kind, pause: request.pause };
        proposed.check()?;
        let seat = self.active_seat(player, request.seat)?;
        self.state.check_proposal(seat, request.kind())?;
        self.state.check_proposal_limits(seat, request.kind())?;
        self.push_with_follow_ups(Some(seat), EventKind::Proposed(proposed))
    }

    pub fn answer(
        &mut self,
        player: &PlayerId,
        request: &pb::AnswerProposalRequest,
    ) -> Result<(), Refusal> {
        let state = &self.state;
        let own = state.seats_meant(state.seats_of(player), request.seat)?;
        state.check_playing()?;
        let open = state.proposal().ok_or_else(|| unavailable("no proposal awaits an answer"))?;
        if open.sequence != request.proposal_sequence {
            let (open, meant) = (open.sequence, request.proposal_sequence);
            return Err(unavailable(format!("the open proposal has sequence {open}, not {meant}")));
        }
        // A player's other seats follow the first answer, so any of them will do.
        let seat = own.filter(|seat| state.undecided().contains(seat)).first();
        let seat = seat.ok_or_else(|| unavailable("the proposal does not await your answer"))?;
        self.push_with_follow_ups(
            Some(seat),
            EventKind::Answered(event::Answered { accepted: request.accept }),
        )
    }
}
