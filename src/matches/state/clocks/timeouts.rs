//! Whose time is up, and what that costs them.

use crate::{
    api::outcome::Reason,
    limits::TIMEOUTS_TO_FORFEIT,
    matches::{Time, state::Match},
    rules::{Seat, Seats},
};

impl Match {
    /// When the first running clock runs out.
    pub fn deadline(&self) -> Option<Time> {
        self.seats().iter().filter_map(|seat| self.deadline_of(seat)).min()
    }

    fn deadline_of(&self, seat: Seat) -> Option<Time> {
        self.seat_states[seat.index()].clock.runs_out(self.creation.clock.as_ref()?)
    }

    /// The seats whose time is up.
    pub(in crate::matches::state) fn overdue(&self, now: Time) -> Seats {
        let now = now.max(self.time);
        self.seats().filter(|seat| self.deadline_of(seat).is_some_and(|deadline| deadline <= now))
    }

    /// The seats whose time runs out at the same moment as this seat's, itself included.
    fn sharing_deadline(&self, seat: Seat) -> Seats {
        let deadline = self.deadline_of(seat);
        self.seats().filter(|other| deadline.is_some() && self.deadline_of(other) == deadline)
    }

    /// The earliest deadline goes first, so the result is the same however late it is noticed.
    /// Of seats that share it, those that forfeit go before a bot's move can end their turn.
    pub(in crate::matches) fn next_to_time_out(&self, now: Time) -> Option<Seat> {
        self.overdue(now).iter().min_by_key(|&seat| (self.deadline_of(seat), !self.forfeits(seat)))
    }

    /// Whether timing out puts the seat out of the match. If not, a bot moves for it.
    pub(in crate::matches) fn forfeits(&self, seat: Seat) -> bool {
        let seat_state = &self.seat_states[seat.index()];
        let nobody_is_there = self.sharing_deadline(seat) == self.remaining();
        self.creation.clock.is_none_or(|control| {
            !control.auto_move
                || nobody_is_there
                || seat_state.clock.is_on_last_time(&control)
                || seat_state.timeouts_in_a_row >= TIMEOUTS_TO_FORFEIT - 1
        })
    }

    /// Whether the seat has timed out, and has made no move of its own since.
    pub(in crate::matches) fn has_missed_a_turn(&self, seat: Seat) -> bool {
        self.seat_states[seat.index()].timeouts_in_a_row > 0
    }

    /// Folds in a timeout. `pending` is what [`Self::pending_forfeits`] was before it.
    ///
    /// Seats that go out together have their timeouts in a row, before the rules hear of any.
    /// Older logs have the rules' answer in between, and so keep their ranks.
    pub(in crate::matches::state) fn time_out(
        &mut self,
        seat: Seat,
        forfeited: bool,
        pending: Seats,
    ) {
        if forfeited {
            // A fork inherits timeouts without their clocks, so there only the board can tell.
            let joins_others = !pending.is_empty() || self.board.state().awaits_follow_up();
            let last_departure = self.seat_states.iter().filter_map(|it| it.departure).max();
            let (together, departure) = match last_departure {
                Some(departure) if joins_others => (pending, departure),
                _ => (self.sharing_deadline(seat).filter(|it| self.forfeits(it)), self.sequence),
            };
            self.pending_forfeits = together.without(seat);
            self.depart(seat, Reason::Timeout, departure);
        } else {
            self.pending_auto_move = Some(seat);
        }
        let seat_state = &mut self.seat_states[seat.index()];
        seat_state.last_timeout = self.sequence;
        seat_state.timeouts_in_a_row = seat_state.timeouts_in_a_row.saturating_add(1);
    }
}
