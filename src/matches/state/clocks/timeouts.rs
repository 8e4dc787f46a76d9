//! Whose time is up, and what that costs them.

use crate::{
    api::{game::Status, outcome::Reason},
    limits::TIMEOUTS_TO_FORFEIT,
    matches::{Millis, Time, clocks::seat_clock::TimeControl, state::Match},
    rules::{Chance, Seat, Seats},
};

impl Match {
    /// When time next changes the match: a pause ends, or a phase's or a seat's time runs out.
    pub fn deadline(&self) -> Option<Time> {
        let of_seats = self.seats().iter().filter_map(|seat| self.deadline_of(seat));
        self.paused_until().or_else(|| of_seats.chain(self.phase_deadline()).min())
    }

    pub(in crate::matches::state) fn phase_time(&self) -> Option<Millis> {
        self.phase()?.time.map(Into::into)
    }

    pub fn phase_deadline(&self) -> Option<Time> {
        let control = TimeControl::per_move(self.phase_time()?);
        self.phase_clock.deadline(&control).filter(|_| self.status == Status::Playing)
    }

    /// Whether time has run out where the rules offer no way on. It runs them. In a pause for their
    /// failure, it tells whether that is still so.
    pub fn is_stuck(&self, now: Time) -> bool {
        let is_waiting = self.is_paused_by_its_rules();
        if self.phase_time().is_some() {
            return is_waiting && self.board.time_out_phase(&mut Chance::seeded(0)).is_err();
        }
        let late = if is_waiting { self.on_turn() } else { self.overdue(now) };
        self.kind().capabilities.may_get_stuck
            && late.iter().any(|seat| self.board.working_move(seat).is_none())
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

    pub(in crate::matches) fn has_auto_move(&self) -> bool {
        self.creation.clock.is_some_and(|control| control.auto_move)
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
