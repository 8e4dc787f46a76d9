//! When a draw, an abort or a takeback may be proposed.

pub mod takebacks;

use super::Match;
use crate::{
    api::{ErrorReason, proposal::Kind},
    limits::MAX_PROPOSALS_PER_SEAT,
    matches::Refusal,
    rules::Seat,
};

/// Why a seat may not make a proposal now.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProposalRefused {
    #[error("another proposal awaits answers")]
    AnotherIsOpen,
    #[error("{0} was declined, and may propose again after the next move")]
    JustDeclined(Seat),
    #[error("no move is taken back in a rated game")]
    RatedTakeback,
    #[error("no move is taken back in a tournament")]
    TournamentTakeback,
    #[error("no move is taken back in {game}: it may have told a secret")]
    SecretTakeback { game: String },
    #[error("no move is taken back once a move has drawn chance")]
    ChanceTakeback,
    #[error("{0} has no move to take back since the start, a new phase or a departure")]
    NothingToTakeBack(Seat),
}

impl From<ProposalRefused> for Refusal {
    fn from(why: ProposalRefused) -> Self {
        Self::new(ErrorReason::ProposalUnavailable, why.to_string())
    }
}

impl Match {
    pub(super) fn allows_takebacks(&self) -> bool {
        !self.is_rated()
            && self.tournament().is_none()
            && !self.kind().info.seats_keep_secrets
            && !self.board.has_drawn()
    }

    /// An audit leaves this out, since older logs may hold more.
    pub(in crate::matches) fn check_proposal_limits(
        &self,
        seat: Seat,
        kind: Kind,
    ) -> Result<(), Refusal> {
        if self.seat_states[seat.index()].proposals >= MAX_PROPOSALS_PER_SEAT {
            let limit = MAX_PROPOSALS_PER_SEAT;
            Err(Refusal::limit(format!("{seat} has made the limit of {limit} proposals")))
        } else if kind == Kind::Takeback && self.has_used_up_takebacks() {
            Err(Refusal::limit("the moves taken back have reached their limit"))
        } else {
            Ok(())
        }
    }

    pub(in crate::matches) fn check_proposal(
        &self,
        seat: Seat,
        kind: Kind,
    ) -> Result<(), ProposalRefused> {
        let last_move =
            || self.takebacks.as_ref().and_then(|takebacks| takebacks.before_last_move(seat));
        if self.proposal.is_some() {
            Err(ProposalRefused::AnotherIsOpen)
        } else if self.declined.contains(seat) {
            Err(ProposalRefused::JustDeclined(seat))
        } else if kind != Kind::Takeback {
            Ok(())
        } else if self.is_rated() {
            Err(ProposalRefused::RatedTakeback)
        } else if self.tournament().is_some() {
            Err(ProposalRefused::TournamentTakeback)
        } else if self.board.has_drawn() {
            Err(ProposalRefused::ChanceTakeback)
        } else if !self.allows_takebacks() {
            Err(ProposalRefused::SecretTakeback { game: self.kind().info.name.clone() })
        } else if last_move().is_none() {
            Err(ProposalRefused::NothingToTakeBack(seat))
        } else {
            Ok(())
        }
    }
}
