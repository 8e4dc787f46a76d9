//! A draft judges commands and writes their events, which take effect once they are committed.

mod arbitration;
mod pauses;
mod play;
mod proposals;
mod seating;
#[cfg(test)]
mod tests;
mod versions;

use std::sync::Arc;

use super::{Match, PackedEvent, Refusal, Registry, Setup, Time, state::Due};
use crate::{
    api::{
        self as pb,
        event::{self, Kind as EventKind},
    },
    limits::MAX_FOLLOW_UPS,
    rules::{RulesFailed, Seat},
};

/// An event with all its secrets, and the match after it.
#[derive(Clone)]
pub struct Step {
    pub event: pb::Event,
    pub state: Arc<Match>,
}

/// How much a draft asks of the rules by itself. After they have failed, it is tried with less.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FallbackLevel {
    #[default]
    Full,
    /// A late seat's move is chosen at random.
    NoSearch,
    /// No late seat gets a move, and a departure ends the game.
    NoRules,
}

/// Events to append to a log. Dropping a draft discards them, and changes nothing.
#[derive(Clone)]
pub struct Draft {
    state: Arc<Match>,
    /// The events before `steps` in a fork or an import. Nobody watches a game before it exists,
    /// so they come without positions.
    inherited: Vec<PackedEvent>,
    steps: Vec<Step>,
    now: Time,
    pub fallback_level: FallbackLevel,
}

impl Draft {
    pub fn new(state: Arc<Match>, now: Time) -> Self {
        // Events must not go back in time, even if the system clock does.
        Self {
            now: now.max(state.time()),
            state,
            inherited: Vec::new(),
            steps: Vec::new(),
            fallback_level: FallbackLevel::Full,
        }
    }

    /// The log of a new game.
    pub fn create(games: &Registry, setup: Setup, now: Time) -> Result<Self, Refusal> {
        let kind = Some(EventKind::Created(setup.into_event(games)));
        let event = pb::Event { sequence: 1, time: Some(now.into()), kind, ..pb::Event::default() };
        let state =
            Arc::new(Match::open(games, games.new_game_id(), &event).map_err(Refusal::corrupt)?);
        Ok(Self { steps: vec![Step { event, state: state.clone() }], ..Self::new(state, now) })
    }

    /// A draft of a whole log that has passed its audit. `state` is the match after its last event.
    pub(super) fn from_audited_log(events: Vec<PackedEvent>, state: Match) -> Self {
        Self { inherited: events, ..Self::new(state.into(), Time::default()) }
    }

    /// The match after the events so far.
    pub fn state(&self) -> &Arc<Match> {
        &self.state
    }

    /// Dates the events to come no earlier than `now`.
    pub fn advance_to(&mut self, now: Time) {
        self.now = self.now.max(now);
    }

    /// All of its events, also those that it inherited.
    pub fn log(&self) -> Vec<PackedEvent> {
        let own = self.steps.iter().map(|step| PackedEvent::of(&step.event));
        self.inherited.iter().cloned().chain(own).collect()
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn into_steps(self) -> Vec<Step> {
        self.steps
    }

    /// Writes the rating changes, by seat, into the last event, which finished the game.
    pub fn rate(&mut self, changes: Vec<f64>) {
        let Some(Step { event, state }) = self.steps.last_mut() else { return };
        if let Some(EventKind::Finished(event::Finished { outcome: Some(outcome), .. })) =
            &mut event.kind
        {
            outcome.rating_changes = changes;
            Arc::make_mut(&mut self.state).set_outcome(outcome.clone());
            *state = self.state.clone();
        }
    }

    pub(super) fn push(
        &mut self,
        seat: Option<Seat>,
        event_kind: EventKind,
    ) -> Result<(), Refusal> {
        let mut state = Match::clone(&self.state);
        let event = Self::apply(&mut state, seat, event_kind, self.now)?;
        self.state = Arc::new(state);
        self.steps.push(Step { event, state: self.state.clone() });
        Ok(())
    }

    /// Like [`Self::push`], for an event that a new game takes from another's log.
    pub(super) fn push_inherited(
        &mut self,
        seat: Option<Seat>,
        event_kind: EventKind,
    ) -> Result<(), Refusal> {
        self.inherited.extend(self.steps.drain(..).map(|step| PackedEvent::of(&step.event)));
        let event = Self::apply(Arc::make_mut(&mut self.state), seat, event_kind, self.now)?;
        self.inherited.push(PackedEvent::of(&event));
        Ok(())
    }

    fn apply(
        state: &mut Match,
        seat: Option<Seat>,
        event_kind: EventKind,
        now: Time,
    ) -> Result<pb::Event, Refusal> {
        let mut event = pb::Event {
            sequence: state.sequence() + 1,
            time: Some(now.into()),
            seat: seat.map(Seat::number),
            seats_to_move: Vec::new(),
            kind: Some(event_kind),
        };
        state.apply(&event).map_err(Refusal::corrupt)?;
        event.seats_to_move = state.seats_to_move().numbers();
        Ok(event)
    }

    fn proposer(&self) -> Option<Seat> {
        self.state.proposal().map(|proposal| proposal.proposer)
    }

    /// Writes an event and all that follow by themselves, except `started`: that needs the players'
    /// ages, so the caller passes them to [`Self::start`].
    fn push_with_follow_ups(
        &mut self,
        seat: Option<Seat>,
        event_kind: EventKind,
    ) -> Result<(), Refusal> {
        self.push(seat, event_kind)?;
        for _ in 0..MAX_FOLLOW_UPS {
            let Some(due) = self.state.due() else { return Ok(()) };
            let (seat, event_kind) = match due {
                Due::Start => return Ok(()),
                Due::Forfeit(seat) => {
                    (Some(seat), EventKind::TimedOut(event::TimedOut { forfeited: true }))
                }
                Due::AllowanceSpent(seat) => {
                    (Some(seat), EventKind::Resigned(event::Resigned { allowance_spent: true }))
                }
                Due::AutoMove(seat) => (Some(seat), self.auto_move(seat)?),
                Due::Answer { seat, accepted } => {
                    (Some(seat), EventKind::Answered(event::Answered { accepted }))
                }
                Due::TakeBack { to_sequence } => {
                    let taken_back = event::TakenBack { to_sequence, restarts_turn: true };
                    (self.proposer(), EventKind::TakenBack(taken_back))
                }
                Due::Pause(length) => (self.proposer(), self.paused(length, false)),
                Due::Resume => (self.proposer(), EventKind::Resumed(event::Resumed {})),
                Due::FollowUp if self.fallback_level == FallbackLevel::NoRules => {
                    (None, self.state.board().give_up().ok_or(RulesFailed)?)
                }
                Due::FollowUp => {
                    let mut chance = self.state.chance("follow-up", self.state.revision().into());
                    let event_kind = self.state.board().follow_up(&mut chance)?;
                    (None, event_kind.ok_or_else(|| Refusal::corrupt("the game cannot go on"))?)
                }
                Due::Finish(reason) => (None, EventKind::Finished(self.state.finish(reason))),
            };
            self.push(seat, event_kind)?;
        }
        tracing::error!(game = %self.state.id(), "the rules' follow-up events do not end");
        Err(RulesFailed.into())
    }
}
