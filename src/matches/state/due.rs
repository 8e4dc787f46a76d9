//! The events that follow by themselves, with no command.

use super::{Match, Proposal};
use crate::{
    api::{game::Status, outcome::Reason, proposal::Kind},
    matches::Millis,
    rules::{Seat, Seats},
};

/// An event that comes before anyone may act again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Due {
    Start,
    /// The seat ran out of time together with the one that just forfeited.
    Forfeit(Seat),
    AutoMove(Seat),
    /// The seat is out, since it has spent its allowance far ahead of the others.
    AllowanceSpent(Seat),
    Answer {
        seat: Seat,
        accepted: bool,
    },
    TakeBack {
        to_sequence: u32,
    },
    Pause(Millis),
    Resume,
    /// An event of the game's rules that no seat makes, such as scoring a phase.
    FollowUp,
    Finish(Reason),
}

impl Match {
    pub(in crate::matches) fn due(&self) -> Option<Due> {
        match (self.status, self.ending) {
            (Status::Finished, _) => None,
            _ if !self.pending_forfeits.is_empty() => {
                self.pending_forfeits.first().map(Due::Forfeit)
            }
            (_, Some(reason)) => Some(Due::Finish(reason)),
            (Status::Playing, None) => self.due_in_play(),
            (_, None) => self.occupants().all(|seat| seat.is_seated()).then_some(Due::Start),
        }
    }

    fn due_in_play(&self) -> Option<Due> {
        if let Some(seat) = self.pending_auto_move {
            Some(Due::AutoMove(seat))
        } else if let Some(proposal) = &self.proposal {
            self.due_for(proposal)
        } else if self.board.state().is_over() {
            Some(Due::Finish(Reason::Completed))
        } else if self.board.state().awaits_follow_up() {
            Some(Due::FollowUp)
        } else if self.has_mended_rules() {
            Some(Due::Resume)
        } else {
            self.due_for_allowance()
        }
    }

    fn due_for(&self, proposal: &Proposal) -> Option<Due> {
        let undecided = self.undecided();
        if undecided.is_empty() {
            return match proposal.kind {
                Kind::Draw => Some(Due::Finish(Reason::DrawAgreed)),
                Kind::Takeback => {
                    let to_sequence =
                        self.takebacks.as_ref()?.before_last_move(proposal.proposer)?;
                    Some(Due::TakeBack { to_sequence })
                }
                Kind::Pause => Some(Due::Pause(proposal.pause.unwrap_or_default())),
                Kind::Resume => Some(Due::Resume),
                _ => Some(Due::Finish(Reason::Aborted)),
            };
        }
        undecided.iter().find_map(|seat| {
            let occupant = self.occupant(seat);
            if occupant.bot().is_some() {
                return Some(Due::Answer { seat, accepted: proposal.kind != Kind::Draw });
            }
            let has_agreed = proposal.agreed.iter().any(|&other| self.occupant(other) == occupant);
            has_agreed.then_some(Due::Answer { seat, accepted: true })
        })
    }

    /// The seats whose answer the open proposal still needs.
    pub(in crate::matches) fn undecided(&self) -> Seats {
        let Some(proposal) = &self.proposal else { return Seats::NONE };
        self.active().filter(|seat| !proposal.agreed.contains(&seat))
    }
}
