//! When a proposal may be made, and when a move may be undone without one.

pub mod takebacks;

use super::Match;
use crate::{
    api::{self as pb, ErrorReason, proposal::Kind},
    limits::{MAX_AGREED_PAUSE, MAX_PROPOSALS_PER_SEAT},
    matches::{Millis, Refusal},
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
    #[error("no move is taken back that drew chance, or came before one that did")]
    ChanceTakeback,
    #[error("{0} has no move to take back since the start, a new phase or a departure")]
    NothingToTakeBack(Seat),
    #[error("no other seat is left in the game to agree")]
    NobodyToAgree,
    #[error("in a tournament, only the operator pauses a game")]
    TournamentPause,
    #[error("the game is not paused")]
    NotPaused,
    #[error("players can change only a pause that they agreed")]
    NotTheirPause,
}

impl From<ProposalRefused> for Refusal {
    fn from(why: ProposalRefused) -> Self {
        Self::new(ErrorReason::ProposalUnavailable, why.to_string())
    }
}

impl Match {
    pub(super) fn allows_takebacks(&self) -> bool {
        !self.is_rated() && self.tournament().is_none() && !self.kind().info.seats_keep_secrets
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
        } else if kind == Kind::Pause {
            self.check_pause_limit()
        } else {
            Ok(())
        }
    }

    /// The seat that can undo the last move, and the position that it was made in.
    pub(in crate::matches) fn undoable_move(&self) -> Option<(Seat, u32)> {
        let takebacks = self.takebacks.as_ref().filter(|_| self.board.state().is_undoable())?;
        takebacks.last_move(self.seat_states.len()).filter(|_| self.is_at_rest())
    }

    fn check_pause_proposal(&self, kind: Kind) -> Result<(), ProposalRefused> {
        match self.paused_until() {
            None if kind == Kind::Resume => Err(ProposalRefused::NotPaused),
            _ if kind == Kind::Pause && self.tournament().is_some() => {
                Err(ProposalRefused::TournamentPause)
            }
            Some(_) if !self.is_paused_by_agreement() => Err(ProposalRefused::NotTheirPause),
            _ => Ok(()),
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
        } else if self.active().len() == 1 && !self.eliminated().is_empty() {
            Err(ProposalRefused::NobodyToAgree)
        } else if matches!(kind, Kind::Pause | Kind::Resume) {
            self.check_pause_proposal(kind)
        } else if kind != Kind::Takeback {
            Ok(())
        } else if self.is_rated() {
            Err(ProposalRefused::RatedTakeback)
        } else if self.tournament().is_some() {
            Err(ProposalRefused::TournamentTakeback)
        } else if !self.allows_takebacks() {
            Err(ProposalRefused::SecretTakeback { game: self.kind().info.name.clone() })
        } else if last_move().is_none() && self.board.has_drawn() {
            Err(ProposalRefused::ChanceTakeback)
        } else if last_move().is_none() {
            Err(ProposalRefused::NothingToTakeBack(seat))
        } else {
            Ok(())
        }
    }
}

impl pb::event::Proposed {
    /// Checks that it is of a known kind, and has a length exactly if it is for a pause.
    pub(in crate::matches) fn check(&self) -> Result<(), Refusal> {
        let is_fitting = |pause| pause > Millis::ZERO && pause <= MAX_AGREED_PAUSE.into();
        let (field, problem) = match (self.kind(), &self.pause) {
            (Kind::Unspecified, _) => {
                ("kind", "must be a draw, an abort, a takeback, a pause or to resume")
            }
            (Kind::Pause, pause)
                if pause.as_ref().and_then(Millis::read).is_some_and(is_fitting) =>
            {
                return Ok(());
            }
            (Kind::Pause, _) => ("pause", "must be from a millisecond to the limit of 30 days"),
            (_, Some(_)) => ("pause", "is only for a proposal to pause"),
            (_, None) => return Ok(()),
        };
        Err(Refusal::invalid(field, problem))
    }
}
