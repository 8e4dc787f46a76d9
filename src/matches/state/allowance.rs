//! What each seat may add to the log of a game that may never end. Only its own moves count, so
//! nothing that another seat does spends it.

use super::{Due, Match};
use crate::{
    api::{event::Kind as EventKind, outcome::Reason},
    limits::{ALLOWANCE, FAR_AHEAD_FACTOR, LogSize, MAX_TAKEN_BACK},
    rules::Seat,
};

impl LogSize {
    pub fn add_move(&mut self, bytes: usize) {
        self.add(1, bytes);
    }

    pub(super) fn add(&mut self, moves: usize, bytes: usize) {
        self.moves = self.moves.saturating_add(moves as u32);
        self.bytes = self.bytes.saturating_add(bytes as u32);
    }

    pub fn has_spent_allowance(self) -> bool {
        self.has_reached(ALLOWANCE, 1)
    }

    /// Whether it has reached one `divisor`th of either part of the limit.
    fn has_reached(self, limit: Self, divisor: u32) -> bool {
        self.moves >= limit.moves / divisor || self.bytes >= limit.bytes / divisor
    }
}

impl Match {
    /// Counts an event on the board: a move by `seat`, or a follow-up.
    pub(super) fn count_event(&mut self, seat: Option<Seat>, event_kind: &EventKind) {
        if self.kind().capabilities.always_ends {
            return;
        }
        let bytes = event_kind.encoded_len();
        self.board_bytes = self.board_bytes.saturating_add(bytes as u32);
        if let Some(seat) = seat {
            let bytes = bytes.max(self.board.json_bytes(event_kind));
            self.seat_states[seat.index()].spent.add_move(bytes);
        } else {
            self.spent_by_rules.add_move(bytes);
        }
    }

    pub(super) fn has_spent_an_allowance(&self) -> bool {
        self.seat_without_allowance().is_some() || self.spent_by_rules.has_spent_allowance()
    }

    fn seat_without_allowance(&self) -> Option<Seat> {
        let has_spent = |seat: &Seat| self.seat_states[seat.index()].spent.has_spent_allowance();
        self.seats().iter().filter(has_spent).find(|&seat| self.remaining().contains(seat))
    }

    /// A seat that has spent its allowance far ahead of all its opponents is out. Otherwise the
    /// game has run its length, and the scores decide it.
    pub(super) fn due_for_allowance(&self) -> Option<Due> {
        let end =
            Due::Finish(if self.board.has_scores() { Reason::Completed } else { Reason::Aborted });
        let Some(seat) = self.seat_without_allowance() else {
            // Phases may time out for ever, with nobody there.
            return self.spent_by_rules.has_spent_allowance().then_some(end);
        };
        // Partners and a person's other seats are no opponents, or two of them could cut a game short.
        let person = self.occupant(seat).person();
        let is_opponent = |other| person.is_none() || self.occupant(other).person() != person;
        let team = match self.kind().capabilities.is_cooperative {
            true => Some(self.seats()),
            false => self.board.state().ending().teams.into_iter().find(|it| it.contains(seat)),
        };
        let opponents = self.remaining().except(team.unwrap_or(seat.into())).filter(is_opponent);
        let is_near = |other: Seat| {
            self.seat_states[other.index()].spent.has_reached(ALLOWANCE, FAR_AHEAD_FACTOR)
        };
        Some(if !opponents.is_empty() && !opponents.iter().any(is_near) {
            Due::AllowanceSpent(seat)
        } else {
            end
        })
    }

    /// Moves that were taken back stay in the log, and so in their seats' allowances.
    pub(in crate::matches) fn has_used_up_takebacks(&self) -> bool {
        self.taken_back.has_reached(MAX_TAKEN_BACK, 1)
    }
}
