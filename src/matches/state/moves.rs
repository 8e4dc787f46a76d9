//! Folds in what changes the board: moves, follow-ups and takebacks.

use super::{Due, Match, TakebackHistory, proposals::takebacks::Timing};
use crate::{
    api::{self as pb, event::Kind as EventKind, game::Status},
    limits::FULL_TAKEBACK_LOG_BYTES,
    rules::{MalformedEvent, Seat, Seats},
};

impl Match {
    pub(super) fn play(
        &mut self,
        seat: Option<Seat>,
        event_kind: &EventKind,
    ) -> Result<(), MalformedEvent> {
        let (on_turn, phase) = (self.on_turn(), self.phase().cloned());
        let mover = seat.filter(|_| self.status == Status::Playing);
        let is_optional = mover.is_some_and(|seat| !on_turn.contains(seat));
        let earns_increment = mover.is_some_and(|seat| !is_optional && self.earns_increment(seat));
        // Seats that share a turn do not make each other's moves stale. An optional move makes nobody's.
        let affected = match mover {
            None => self.seats(),
            Some(seat) if is_optional => seat.into(),
            Some(seat) if self.phase_time().is_some() => {
                self.seats().except(on_turn.and(self.seats_that_may_move())).with(seat)
            }
            Some(seat) => self.seats().except(on_turn).with(seat),
        };
        mover.inspect(|&seat| self.keep_for_takeback(seat, event_kind, earns_increment));
        if seat.is_none()
            && self.status == Status::Playing
            && !self.board.state().awaits_follow_up()
        {
            let stayed = self.seat_states.iter_mut().filter(|it| it.departure.is_none());
            stayed.for_each(|seat_state| seat_state.has_sat_through_a_phase = true);
        }
        self.has_inherited |= self.status == Status::Waiting;
        self.board.evolve(seat, event_kind)?;
        self.count_event(seat, event_kind);
        self.limit_takebacks(mover, event_kind)?;

        let is_new_phase = self.note_phase(phase);
        self.board_changed(if is_new_phase { self.seats() } else { affected });
        self.declined = Seats::NONE;
        self.note_eliminations();
        if let Some(seat) = mover {
            self.note_move(seat, !is_optional && !is_new_phase, earns_increment);
        }
        if !is_optional {
            self.note_rules_work();
        }
        Ok(())
    }

    fn keep_for_takeback(&mut self, seat: Seat, event_kind: &EventKind, earns_increment: bool) {
        if self.keeps_every_move() || self.kind().capabilities.has_undo {
            // A bot that plays a turn out does so without a rest between its moves.
            let played_in =
                if self.auto_moves > 0 { self.sequence - 1 } else { self.last_playable };
            let spent_in_turn = self.seat_states[seat.index()].clock.spent_in_turn(self.time);
            let timing = Timing { earned_increment: earns_increment, spent_in_turn };
            let takebacks =
                self.takebacks.get_or_insert_with(|| TakebackHistory::new(self.board.clone()));
            takebacks.push(played_in, seat, event_kind, timing);
        }
    }

    /// Without the rules, nobody knows whether the log will take a move back.
    fn keeps_every_move(&self) -> bool {
        self.allows_takebacks() || !self.kind().has_rules()
    }

    /// No takeback crosses chance or a follow-up, such as a new deal, since the players have seen it.
    fn limit_takebacks(
        &mut self,
        mover: Option<Seat>,
        event_kind: &EventKind,
    ) -> Result<(), MalformedEvent> {
        let is_kept = self.keeps_every_move() || self.board.state().is_undoable();
        if mover.is_none() || !is_kept || self.board.draws_chance(event_kind) {
            self.takebacks = None;
        }
        match &mut self.takebacks {
            Some(takebacks) if self.board_bytes > FULL_TAKEBACK_LOG_BYTES => {
                takebacks.trim(self.seat_states.len())
            }
            _ => Ok(()),
        }
    }

    fn note_eliminations(&mut self) {
        let eliminated = self.board.state().eliminated();
        for (seat, seat_state) in Seat::all(self.seat_states.len()).zip(&mut self.seat_states) {
            let since = seat_state.elimination.unwrap_or(self.sequence);
            seat_state.elimination = eliminated.contains(seat).then_some(since);
        }
    }

    /// A takeback by consent, or else an undo.
    pub(super) fn take_back(
        &mut self,
        taken_back: &pb::event::TakenBack,
    ) -> Result<(), MalformedEvent> {
        let (to_sequence, seats) = (taken_back.to_sequence, self.seat_states.len());
        let is_agreed = matches!(self.due(), Some(Due::TakeBack { .. }));
        let phase = self.phase().cloned();
        let takebacks = self.takebacks.as_mut().ok_or("there is no move to take back")?;
        let undone = Vec::from_iter(takebacks.moves_since(to_sequence, seats));
        let bytes = takebacks.move_bytes();
        self.board = takebacks.rewind(to_sequence, seats)?;
        if is_agreed {
            self.taken_back.add(undone.len(), bytes - takebacks.move_bytes());
            self.running_turns = Seats::NONE;
        }
        match undone[..] {
            [(seat, timing)] if !is_agreed => self.reopen_turn(seat, timing.spent_in_turn, phase),
            _ => _ = self.note_phase(phase),
        }
        if taken_back.restarts_turn {
            self.seats().iter().for_each(|seat| self.end_turn(seat));
        }
        // Release 0.1.0 left the clocks as they were.
        if taken_back.restarts_turn || !is_agreed {
            undone
                .into_iter()
                .rev()
                .for_each(|(seat, it)| self.note_undone_move(seat, it.earned_increment));
        }
        self.board_changed(self.seats());
        self.note_eliminations();
        Ok(())
    }
}
