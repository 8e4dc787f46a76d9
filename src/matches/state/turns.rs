//! When a seat's turn begins and ends. A turn is one move, or within a phase all the moves of a seat
//! that stays to move. It has one increment, one limit of time, and one webhook.

use std::sync::Arc;

use super::Match;
use crate::{
    limits::MAX_AUTO_MOVES_PER_TURN,
    matches::{Millis, clocks::seat_clock::SeatClock},
    rules::{Phase, Seat, Seats},
};

impl Match {
    /// The seats to tell that their turn has begun with the last event. In a secret phase that is
    /// every seat that is still in the game, once.
    pub fn turns_begun(&self) -> Seats {
        self.turns_begun
    }

    /// For a match that is at rest.
    pub(super) fn begin_turns(&mut self) {
        let awaited = if self.is_in_secret_phase() { self.active() } else { self.on_turn() };
        self.turns_begun = awaited.except(self.running_turns);
        self.running_turns = awaited;
    }

    /// For the next move of a seat that is to move. No clock changes in a phase with a timer.
    pub(super) fn earns_increment(&self, seat: Seat) -> bool {
        self.phase_time().is_none() && !self.seat_states[seat.index()].has_moved_in_turn
    }

    /// Returns whether the phase has another name than `before`, which ends every turn.
    pub(super) fn note_phase(&mut self, before: Option<Arc<Phase>>) -> bool {
        let is_new = before.as_ref().map(|it| &it.name) != self.phase().map(|it| &it.name);
        if is_new {
            self.seats().iter().for_each(|seat| self.end_turn(seat));
            (self.running_turns, self.phase_clock) = (Seats::NONE, SeatClock::new(None, false));
        }
        is_new
    }

    /// Call it once the move is on the board. `is_in_turn` is false for an optional move, and for
    /// one that has ended its phase.
    pub(super) fn note_move(&mut self, seat: Seat, is_in_turn: bool, earns_increment: bool) {
        let is_by_bot = self.pending_auto_move.take() == Some(seat);
        let auto_moves = if is_by_bot { self.auto_moves + 1 } else { 0 };
        let goes_on = self.phase().is_some()
            && self.on_turn().contains(seat)
            && auto_moves < MAX_AUTO_MOVES_PER_TURN;
        self.auto_moves = 0;
        if is_in_turn && goes_on {
            self.seat_states[seat.index()].has_moved_in_turn = true;
            (self.pending_auto_move, self.auto_moves) = (is_by_bot.then_some(seat), auto_moves);
        } else if is_in_turn {
            self.end_turn(seat);
            if !self.is_in_secret_phase() {
                self.running_turns = self.running_turns.without(seat);
            }
        }
        let seat_state = &mut self.seat_states[seat.index()];
        seat_state.moves += 1;
        if !is_by_bot {
            seat_state.timeouts_in_a_row = 0;
        }
        if let Some(control) = self.creation.clock.as_ref().filter(|_| earns_increment) {
            seat_state.clock.add_increment(control);
        }
    }

    /// After an undo. If the move had ended a turn, that turn goes on with all the time that has gone
    /// since it began, or doing and undoing would never run out of `per_move`.
    pub(super) fn reopen_turn(
        &mut self,
        seat: Seat,
        spent: Millis,
        left_phase: Option<Arc<Phase>>,
    ) {
        let since = self.seat_states[seat.index()].clock.spent_in_turn(self.time);
        if self.note_phase(left_phase) || self.phase().is_none() {
            self.end_turn(seat);
            self.seat_states[seat.index()].clock.reopen_turn(spent + since);
        }
    }

    pub(super) fn note_undone_move(&mut self, seat: Seat, had_earned_increment: bool) {
        let seat_state = &mut self.seat_states[seat.index()];
        seat_state.has_moved_in_turn = !had_earned_increment;
        if let Some(control) = self.creation.clock.as_ref().filter(|_| had_earned_increment) {
            seat_state.clock.remove_increment(control);
        }
    }

    /// If the seat is still to move, [`Self::run_clocks`] gives it a whole new turn.
    pub(super) fn end_turn(&mut self, seat: Seat) {
        let seat_state = &mut self.seat_states[seat.index()];
        seat_state.has_moved_in_turn = false;
        if let Some(control) = &self.creation.clock {
            seat_state.clock.stop(control, self.time);
        }
    }

    /// Sets each clock running, paused or stopped, as the last event has left the match.
    pub(super) fn run_clocks(&mut self) {
        let (now, is_paused) = (self.time, self.pause.is_some());
        let run = |clock: &mut SeatClock| if is_paused { clock.pause(now) } else { clock.run(now) };
        if self.phase().is_some() && self.first_seat.is_some() {
            run(&mut self.phase_clock);
        }
        let on_the_clock = if self.phase_time().is_some() { Seats::NONE } else { self.on_turn() };
        for seat in self.seats().iter() {
            if !on_the_clock.contains(seat) {
                self.end_turn(seat);
            } else if self.creation.clock.is_some() {
                run(&mut self.seat_states[seat.index()].clock);
            }
        }
    }
}
