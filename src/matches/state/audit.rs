//! Checks that an event could truly have happened, for logs that this server did not just write.

use super::{Due, Match, Occupant};
use crate::{
    api::{
        self as pb,
        event::{Finished, Kind as EventKind, Paused},
        game::Status,
        outcome::Reason,
    },
    matches::{BadEvent, PlayerId, Time},
    rules::{IllegalEvent, Seat},
};

fn illegal(why: impl Into<IllegalEvent>) -> BadEvent {
    BadEvent::Illegal(why.into())
}

fn ensure(holds: bool, otherwise: &str) -> Result<(), BadEvent> {
    if holds { Ok(()) } else { Err(illegal(otherwise)) }
}

impl pb::Event {
    /// Whether this is one of a game's own events, and not one that all games have.
    pub(crate) fn is_on_board(&self) -> bool {
        !matches!(
            self.kind,
            None | Some(
                EventKind::Created(_)
                    | EventKind::Joined(_)
                    | EventKind::Left(_)
                    | EventKind::RulesChanged(_)
                    | EventKind::Reseated(_)
                    | EventKind::Started(_)
                    | EventKind::Resigned(_)
                    | EventKind::TimedOut(_)
                    | EventKind::Proposed(_)
                    | EventKind::Answered(_)
                    | EventKind::TakenBack(_)
                    | EventKind::TimeCredited(_)
                    | EventKind::TimeGiven(_)
                    | EventKind::Paused(_)
                    | EventKind::Resumed(_)
                    | EventKind::Finished(_)
            )
        )
    }

    /// The settings that the game is created with, if this is its first event.
    pub(crate) fn settings(&self) -> Option<&pb::Settings> {
        match &self.kind {
            Some(EventKind::Created(created)) => created.settings.as_ref(),
            _ => None,
        }
    }

    /// Whether a seat leaves a running game by this event.
    pub(crate) fn is_departure(&self) -> bool {
        matches!(
            self.kind,
            Some(
                EventKind::Resigned(_)
                    | EventKind::TimedOut(pb::event::TimedOut { forfeited: true })
            )
        )
    }
}

impl Match {
    /// Like [`Self::apply`], but also holds the event to the rules.
    pub fn audit_and_apply(&mut self, event: &pb::Event) -> Result<(), BadEvent> {
        let time = event.time.as_ref().and_then(Time::read);
        // An event that is out of order or incomplete is left for `apply` to refuse.
        if let (Some(event_kind), Some(time)) = (&event.kind, time)
            && event.sequence == self.sequence + 1
            && !self.is_finished()
        {
            ensure(time >= self.time, "it is dated before the event that it follows")?;
            let seat = self.read_seat(event)?;
            match self.due() {
                _ if self.is_inheriting() && (event.is_on_board() || event.is_departure()) => {
                    self.audit_inherited(seat, event, event_kind)?;
                }
                _ if self.is_inheriting() && event.new_version().is_some() => {}
                Some(due) if self.is_older_timeout(due, seat, event) => {}
                Some(Due::Forfeit(_)) if event.is_on_board() && self.ending.is_none() => {
                    // Up to release 0.2.0, the rules heard of each forfeit before the next.
                    self.audit_due(Due::FollowUp, seat, event_kind, time)?;
                }
                Some(due) => self.audit_due(due, seat, event_kind, time)?,
                None if self.status == Status::Waiting => self.audit_seating(seat, event_kind)?,
                None => self.audit_play(seat, event_kind, time)?,
            }
        }
        self.apply(event)?;
        let to_move = self.seats_to_move().numbers();
        if event.seats_to_move != to_move {
            return Err(illegal(format!("the seats to move after it are {to_move:?}")));
        }
        Ok(())
    }

    /// Up to release 0.2.0, the last seat forfeited too if its time was up when the server looked,
    /// and a game that had no seat left was always aborted.
    fn is_older_timeout(&self, due: Due, seat: Option<Seat>, event: &pb::Event) -> bool {
        due == Due::Finish(Reason::Timeout)
            && match (seat, &event.kind) {
                (Some(seat), Some(EventKind::TimedOut(timed_out))) => {
                    timed_out.forfeited && self.overdue(self.time).contains(seat)
                }
                (None, Some(EventKind::Finished(told))) => {
                    self.remaining().is_empty()
                        && self.audit_end(self.finish(Reason::Aborted), told).is_ok()
                }
                _ => false,
            }
    }

    /// Whether this may be a fork whose log is still repeating its parent's moves.
    fn is_inheriting(&self) -> bool {
        self.status == Status::Waiting
            && !self.creation.parent_id.is_empty()
            && self.ending.is_none()
    }

    fn audit_inherited(
        &self,
        seat: Option<Seat>,
        event: &pb::Event,
        event_kind: &EventKind,
    ) -> Result<(), BadEvent> {
        ensure(!self.board.state().is_over(), "the game is over")?;
        let board = self.board.state();
        let to_move = board.seats_to_move().and(board.seats_that_may_move());
        match seat {
            Some(seat) if event.is_departure() => {
                let stays = self.remaining().contains(seat) && self.remaining().len() > 2;
                return ensure(stays, "a fork cannot begin with this departure");
            }
            Some(seat) => ensure(to_move.contains(seat), "it is not that seat's turn")?,
            None => {
                ensure(board.awaits_follow_up() || self.phase_time().is_some(), "it names no seat")?
            }
        }
        self.board.audit(seat, event_kind)
    }

    fn audit_due(
        &self,
        due: Due,
        seat: Option<Seat>,
        event_kind: &EventKind,
        time: Time,
    ) -> Result<(), BadEvent> {
        match (due, seat, event_kind) {
            (Due::Start, None, EventKind::Started(started)) => {
                // A fork's board was laid out for the seat in its settings.
                let inherited = (self.revision > 0).then(Seat::default);
                let chosen = self.chosen_first_seat().or(inherited).map(Seat::number);
                let agrees = chosen.is_none_or(|chosen| chosen == started.first_seat);
                ensure(agrees, "the settings name another first seat")
            }
            (Due::Forfeit(late), Some(seat), EventKind::TimedOut(timed_out)) => {
                ensure(seat == late && timed_out.forfeited, "the other seat forfeits too")
            }
            (Due::AllowanceSpent(spender), Some(seat), EventKind::Resigned(resigned)) => {
                ensure(seat == spender && resigned.allowance_spent, "a seat's allowance is spent")
            }
            (Due::AutoMove(late), Some(seat), _) if seat == late => {
                self.board.audit(Some(seat), event_kind)
            }
            (Due::Answer { seat: asked, accepted }, Some(seat), EventKind::Answered(answered)) => {
                ensure((seat, answered.accepted) == (asked, accepted), "another answer is due")
            }
            (Due::TakeBack { to_sequence }, _, EventKind::TakenBack(taken_back)) => {
                ensure(taken_back.to_sequence == to_sequence, "it goes back to the wrong event")
            }
            (Due::Pause(length), Some(_), EventKind::Paused(paused)) => {
                let agreed = Paused { until: Some((time + length).into()), rules_failed: false };
                ensure(*paused == agreed, "another pause was agreed")
            }
            (Due::Resume, _, EventKind::Resumed(_)) => Ok(()),
            (Due::FollowUp, None, _) => self.board.audit(None, event_kind),
            (Due::Finish(reason), None, EventKind::Finished(finished)) => {
                self.audit_end(self.finish(reason), finished)
            }
            (Due::Finish(_), ..) => Err(illegal("the game is over, so `finished` must come here")),
            _ => Err(illegal("the rules call for another event here")),
        }
    }

    fn audit_end(&self, truth: Finished, told: &Finished) -> Result<(), BadEvent> {
        let truth = if told.scores.is_empty() { truth } else { self.end_as_released(truth) };
        let outcome = told.outcome.clone();
        let outcome = outcome.map(|outcome| pb::Outcome { rating_changes: Vec::new(), ..outcome });
        ensure(outcome == truth.outcome, "its outcome is not the one that the game had")?;
        ensure(told.scores == truth.scores, "its scores are not those that the moves earn")
    }

    /// Only `AdjudicateGame` ends a running game whose end is not due.
    fn audit_adjudication(&self, told: &Finished) -> Result<(), BadEvent> {
        let outcome = told.outcome.clone().unwrap_or_default();
        let is_verdict = matches!(outcome.reason(), Reason::Adjudicated | Reason::Aborted);
        ensure(is_verdict, "the game is not over")?;
        let truth = self.adjudication(&outcome.ranks).map_err(|why| illegal(why.to_string()))?;
        self.audit_end(truth, told)
    }

    fn audit_seating(&self, seat: Option<Seat>, event_kind: &EventKind) -> Result<(), BadEvent> {
        match (seat.map(|seat| self.occupant(seat)), event_kind) {
            (Some(occupant), EventKind::Joined(joined)) => {
                let kept = Occupant::Invited(PlayerId::logged(&joined.player_id));
                ensure([Occupant::Open, kept].contains(occupant), "the seat is taken")
            }
            (Some(occupant), EventKind::Left(left)) => {
                let leaver = occupant.person().ok_or_else(|| illegal("nobody sits there"))?;
                let may_have_created = self.is_imported() || leaver == self.creator();
                ensure(
                    !left.keeps_waiting || may_have_created && self.seats_others(leaver),
                    "`keeps_waiting` is for a creator who leaves other players waiting",
                )
            }
            (None, EventKind::RulesChanged(_)) => Ok(()),
            (None, EventKind::Reseated(_)) => {
                ensure(!self.is_rated(), "a rated game keeps its seats")
            }
            (None, EventKind::Finished(finished)) => {
                self.audit_end(self.finish(Reason::Aborted), finished)
            }
            _ => Err(illegal("the game has not started")),
        }
    }

    fn audit_play(
        &self,
        seat: Option<Seat>,
        event_kind: &EventKind,
        time: Time,
    ) -> Result<(), BadEvent> {
        let seat = match (seat, event_kind) {
            (None, EventKind::Finished(finished)) => return self.audit_adjudication(finished),
            (_, EventKind::Finished(_)) => return Err(illegal("the game is not over")),
            (None, EventKind::TimeCredited(_)) => {
                return ensure(self.deadline().is_some(), "no clock runs");
            }
            (None, EventKind::Paused(paused)) => {
                let is_late = self.deadline().is_some_and(|deadline| deadline <= time);
                let may_fail = is_late || self.is_paused_by_its_rules();
                return ensure(!paused.rules_failed || may_fail, "no time has run out");
            }
            (None, EventKind::Resumed(_)) => {
                return ensure(self.paused_until().is_some(), "the game is not paused");
            }
            (None, EventKind::RulesChanged(_)) => return Ok(()),
            (None, _) if self.phase_deadline().is_some_and(|deadline| deadline <= time) => {
                return self.board.audit(None, event_kind);
            }
            (None, _) => return Err(illegal("it names no seat")),
            (Some(seat), _) => seat,
        };
        ensure(self.remaining().contains(seat), "that seat is out of the game")?;
        match event_kind {
            EventKind::Resigned(resigned) => {
                ensure(self.active().contains(seat), "that seat is out of the game")?;
                ensure(!resigned.allowance_spent, "that seat's allowance is not spent")
            }
            EventKind::TakenBack(undone) => ensure(
                self.undoable_move() == Some((seat, undone.to_sequence)) && !undone.restarts_turn,
                "that move cannot be undone",
            ),
            EventKind::TimeGiven(gift) => {
                self.check_gift(seat, gift).map(drop).map_err(|why| illegal(why.to_string()))
            }
            EventKind::TimedOut(timed_out) => {
                ensure(self.overdue(time).contains(seat), "that seat's time is not up")?;
                // Up to release 0.2.0, seats that were all late forfeited, whatever their
                // deadlines.
                let all_were_late = timed_out.forfeited && self.overdue(time) == self.remaining();
                ensure(
                    timed_out.forfeited == self.forfeits(seat) || all_were_late,
                    "`forfeited` is false to the clock",
                )
            }
            EventKind::Proposed(proposed) => {
                ensure(self.active().contains(seat), "that seat is out of the game")?;
                ensure(proposed.check().is_ok(), "it proposes nothing known")?;
                self.check_proposal(seat, proposed.kind()).map_err(|why| illegal(why.to_string()))
            }
            EventKind::Answered(_) => {
                ensure(self.undecided().contains(seat), "that seat was not asked")
            }
            _ => {
                let movers = self.seats_to_move().and(self.seats_that_may_move());
                ensure(movers.contains(seat), "it is not that seat's turn")?;
                self.board.audit(Some(seat), event_kind)
            }
        }
    }
}
