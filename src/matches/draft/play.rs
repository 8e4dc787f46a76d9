//! Moves, departures and the passing of time.

use super::{Draft, FallbackLevel};
use crate::{
    api::{
        self as pb, ErrorReason,
        event::{self, Kind as EventKind},
        game::Status,
        r#move::Kind as Move,
    },
    matches::{
        Millis, PlayerId, Refusal,
        kinds::board::{check_text_length, given_move},
    },
    rules::{RulesFailed, Seat, Seats},
};

impl Draft {
    /// A player's move. `arrival` is the match's sequence at the time that the request came in.
    pub fn make_move(
        &mut self,
        player: &PlayerId,
        request: &pb::MakeMoveRequest,
        arrival: u32,
    ) -> Result<(), Refusal> {
        let chosen = given_move(request.r#move.as_ref(), "move")?;
        let state = &self.state;
        let meant = state.seats_meant(state.seats_of(player), request.seat)?;
        if ![0, state.sequence()].contains(&request.expected_sequence) {
            return Err(Refusal::stale(request.expected_sequence, state.sequence()));
        }
        self.check_seen(meant, request.seen_sequence)?;
        if (request.seen_sequence, request.expected_sequence) == (0, 0) {
            self.check_no_missed_turn(meant)?;
        }
        let seat = state.seat_for_move(player, request.seat)?;
        // If the seat timed out while the request waited, its move must not land on a later turn.
        if meant.iter().any(|seat| state.last_timeout(seat) > arrival) {
            let message = "the move came too late: its turn has timed out";
            return Err(Refusal::new(ErrorReason::NotYourTurn, message));
        }
        check_text_length(chosen, "move")?;
        if request.validate_only {
            return state.board().validate(seat, chosen);
        }
        self.play(seat, chosen)
    }

    /// Refuses a move for one of the `meant` seats that was chosen in a position that has passed.
    fn check_seen(&self, meant: Seats, seen: u32) -> Result<(), Refusal> {
        if seen == 0 {
            return Ok(());
        }
        let state = &self.state;
        if seen > state.sequence() {
            return Err(Refusal::stale(seen, state.sequence()));
        }
        let to_move = meant.filter(|seat| state.seats_to_move().contains(seat));
        let movers = if to_move.is_empty() { meant } else { to_move };
        if movers.iter().any(|seat| state.has_changed_since(seat, seen)) {
            return Err(Refusal::changed_since(seen, state.sequence()));
        }
        Ok(())
    }

    /// For a move that does not say what it saw, and so may be meant for a turn that timed out.
    fn check_no_missed_turn(&self, meant: Seats) -> Result<(), Refusal> {
        let state = &self.state;
        let is_late = |seat| state.has_missed_a_turn(seat) && state.remaining().contains(seat);
        match meant.filter(is_late).first() {
            Some(seat) if !state.is_finished() => Err(Refusal::missed_turn(seat, state.sequence())),
            _ => Ok(()),
        }
    }

    /// A move by one of the seats to move.
    pub fn play(&mut self, seat: Seat, chosen: &Move) -> Result<(), Refusal> {
        self.push_with_follow_ups(Some(seat), self.decide(seat, chosen)?)
    }

    fn decide(&self, seat: Seat, chosen: &Move) -> Result<EventKind, Refusal> {
        self.state.board().decide(seat, chosen, &mut self.state.chance_for(seat, "move"))
    }

    pub(super) fn auto_move(&self, seat: Seat) -> Result<EventKind, Refusal> {
        let level = match self.fallback_level {
            FallbackLevel::Full => pb::BotLevel::Casual,
            FallbackLevel::NoSearch => pb::BotLevel::Random,
            FallbackLevel::NoRules => return Err(RulesFailed.into()),
        };
        let (think, mut chance) = self.state.bot_search(seat, level, "auto-move");
        let play = |chosen: Move| self.decide(seat, &chosen).ok();
        let last_resort = || {
            let is_last = self.fallback_level == FallbackLevel::NoSearch;
            is_last.then(|| self.state.board().working_move(seat)).flatten().and_then(play)
        };
        let thought = think(&mut chance).and_then(|(chosen, _)| play(chosen));
        thought.or_else(last_resort).ok_or(RulesFailed.into())
    }

    /// Takes back the seat's last move, with nobody's consent.
    pub fn undo(&mut self, player: &PlayerId, named: Option<u32>) -> Result<(), Refusal> {
        let own = self.state.seats_meant(self.state.seats_of(player), named)?;
        self.state.check_playing()?;
        let undoable = self.state.undoable_move().filter(|&(seat, _)| own.contains(seat));
        let (seat, to_sequence) = undoable.ok_or_else(|| {
            let why = "you have no move to undo: the rules must allow that, and it must be the \
                       game's last, have drawn no chance, and have left you to move";
            Refusal::new(ErrorReason::ProposalUnavailable, why)
        })?;
        let taken_back = event::TakenBack { to_sequence, restarts_turn: false };
        self.push_with_follow_ups(Some(seat), EventKind::TakenBack(taken_back))?;
        if self.state.next_to_time_out(self.now) == Some(seat) {
            let why = "undoing that move would leave you no time";
            return Err(Refusal::new(ErrorReason::ProposalUnavailable, why));
        }
        Ok(())
    }

    pub fn resign(&mut self, player: &PlayerId, named: Option<u32>) -> Result<(), Refusal> {
        // A seat that the rules have put out has nothing left to give up.
        let own = self.state.seats_meant(self.state.seats_of(player), named)?;
        if own.except(self.state.eliminated()).is_empty() {
            return self.state.check_playing();
        }
        let seat = self.active_seat(player, named)?;
        self.push_with_follow_ups(Some(seat), EventKind::Resigned(event::Resigned::default()))
    }

    pub(super) fn active_seat(
        &self,
        player: &PlayerId,
        named: Option<u32>,
    ) -> Result<Seat, Refusal> {
        let seat = self.state.acting_seat(player, named, self.state.active())?;
        seat.ok_or_else(|| Refusal::wrong_status("your seat is out of the game already"))
    }

    /// Takes a player out of the game in whatever way its status allows. `by_search` is as in
    /// [`Self::leave`].
    pub fn withdraw(&mut self, player: &PlayerId, by_search: bool) -> Result<(), Refusal> {
        for seat in self.state.seats().iter() {
            let named = Some(seat.number());
            match self.state.status() {
                _ if self.state.occupant(seat).person() != Some(player) => {}
                Status::Waiting => self.leave(player, named, by_search)?,
                Status::Playing if self.state.remaining().contains(seat) => {
                    self.resign(player, named)?
                }
                _ => {}
            }
        }
        if self.state.status() == Status::Waiting && self.state.is_host(player) {
            self.abort()?;
        }
        Ok(())
    }

    /// Gives the running clocks back the time that they lost while the service was down.
    pub fn credit(&mut self, credit: Millis) -> Result<(), Refusal> {
        self.push_with_follow_ups(
            None,
            EventKind::TimeCredited(event::TimeCredited { credit: Some(credit.into()) }),
        )
    }

    /// Times out the phase, or every seat, whose time is up.
    pub fn time_out(&mut self) -> Result<(), Refusal> {
        if self.state.phase_deadline().is_some_and(|deadline| deadline <= self.now) {
            if self.fallback_level != FallbackLevel::Full {
                return Err(RulesFailed.into());
            }
            let mut chance = self.state.chance("follow-up", self.state.revision().into());
            let event_kind = self.state.board().time_out_phase(&mut chance)?;
            self.push_with_follow_ups(None, event_kind)?;
        }
        while let Some(seat) = self.state.next_to_time_out(self.now) {
            let forfeited = self.state.forfeits(seat);
            self.push_with_follow_ups(
                Some(seat),
                EventKind::TimedOut(event::TimedOut { forfeited }),
            )?;
        }
        Ok(())
    }
}
