//! Ranks the seats when a game ends.

use super::Match;
use crate::{
    api::outcome::Reason,
    rules::{Ending, Merit, Seat},
};

/// From the worst to the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    /// At this event, so later leavers rank above earlier ones.
    Left(u32),
    /// A partner has left, or the others have agreed a draw without it.
    Beaten,
    /// With its merit, if the game was played to its end.
    Stayed(Option<Merit>),
    /// The rules say so.
    Won,
}

impl Match {
    pub(super) fn ranks(&self, reason: Reason) -> Vec<u32> {
        let ending = self.board.state().ending();
        let own = |seat| self.standing(seat, reason, &ending);
        // A team shares its best member's rank, apart from those who left.
        let shared = |seat: Seat| {
            let team = ending.teams.iter().find(|team| team.contains(seat));
            let team = team.filter(|_| self.remaining().contains(seat));
            team.and_then(|team| team.iter().map(own).max()).unwrap_or(own(seat))
        };
        let standings = Vec::from_iter(self.seats().iter().map(shared));
        let rank = |own| 1 + standings.iter().filter(|&other| other > own).count() as u32;
        standings.iter().map(rank).collect()
    }

    fn standing(&self, seat: Seat, reason: Reason, ending: &Ending) -> Standing {
        match (self.seat_states[seat.index()].departure, reason) {
            (Some(sequence), _) => Standing::Left(sequence),
            _ if ending.let_down.contains(seat) => Standing::Beaten,
            (_, Reason::DrawAgreed) if self.eliminated().contains(seat) => Standing::Beaten,
            _ if ending.winners.is_some_and(|winners| winners.contains(seat)) => Standing::Won,
            _ => Standing::Stayed(
                (reason == Reason::Completed).then(|| self.board.state().merit(seat)),
            ),
        }
    }

    /// Whether the seats that rank first have won.
    pub(super) fn has_winners(&self, reason: Reason) -> bool {
        let Ending { winners, let_down, .. } = self.board.state().ending();
        let contenders = self.remaining().except(let_down);
        match (reason, winners) {
            (Reason::DrawAgreed, _) => false,
            (Reason::Adjudicated, _) => true,
            (_, Some(winners)) => winners.iter().any(|seat| contenders.contains(seat)),
            _ => !contenders.is_empty() && !self.kind().capabilities.is_cooperative,
        }
    }
}
