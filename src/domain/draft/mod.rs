//! Commands. A draft judges them and writes their events, which count once they are committed.

mod play;
mod proposals;
mod seating;

use std::sync::Arc;

use super::{GameId, Refusal, Registry, Seat, Setup, Table, Time, table::Due};
use crate::{
    limits::MAX_EVENTS,
    proto::{self as pb, event, event::Kind as Fact},
};

/// An event with all its secrets, and the table after it.
#[derive(Clone)]
pub struct Step {
    pub event: pb::Event,
    pub table: Arc<Table>,
}

/// Events to append to a log. Dropping it leaves no trace.
pub struct Draft {
    table: Arc<Table>,
    steps: Vec<Step>,
    now: Time,
}

impl Draft {
    pub fn new(table: Arc<Table>, now: Time) -> Self {
        // A system clock that steps back must not make time negative.
        Self { now: now.max(table.time()), table, steps: Vec::new() }
    }

    /// The log of a new game.
    pub fn create(games: Registry, setup: Setup, now: Time) -> Result<Self, Refusal> {
        let kind = Some(Fact::Created(setup.into_event()));
        let event = pb::Event { sequence: 1, time: Some(now.into()), kind, ..pb::Event::default() };
        let table = Arc::new(Table::open(games, GameId::draw(), &event).map_err(Refusal::corrupt)?);
        Ok(Self { steps: vec![Step { event, table: table.clone() }], table, now })
    }

    /// A whole log that has been checked, ending in `table`.
    pub(super) fn whole(events: Vec<pb::Event>, table: Table) -> Self {
        let table = Arc::new(table);
        // Nobody watches a game before it exists, so the earlier positions are not needed.
        let steps = events.into_iter().map(|event| Step { event, table: table.clone() }).collect();
        Self { now: table.time(), table, steps }
    }

    /// The table after the events so far.
    pub fn table(&self) -> &Arc<Table> {
        &self.table
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn into_steps(self) -> Vec<Step> {
        self.steps
    }

    /// Writes the rating changes, by seat, into the last event, which finished the game.
    pub fn rate(&mut self, changes: Vec<f64>) {
        let Some(Step { event, table }) = self.steps.last_mut() else { return };
        if let Some(Fact::Finished(event::Finished { outcome: Some(outcome), .. })) =
            &mut event.kind
        {
            outcome.rating_changes = changes;
            Arc::make_mut(&mut self.table).set_outcome(outcome.clone());
            *table = self.table.clone();
        }
    }

    pub(super) fn push(&mut self, seat: Option<Seat>, fact: Fact) -> Result<(), Refusal> {
        let mut event = pb::Event {
            sequence: self.table.sequence() + 1,
            time: Some(self.now.into()),
            seat: seat.map(Seat::number),
            seats_to_move: Vec::new(),
            kind: Some(fact),
        };
        let mut table = Table::clone(&self.table);
        table.apply(&event).map_err(Refusal::corrupt)?;
        event.seats_to_move = table.seats_to_move().numbers();
        self.table = Arc::new(table);
        self.steps.push(Step { event, table: self.table.clone() });
        Ok(())
    }

    /// Writes an event, and all that follows from it short of the start, which needs the ages.
    fn record(&mut self, seat: Option<Seat>, fact: Fact) -> Result<(), Refusal> {
        self.push(seat, fact)?;
        while let Some(due) = self.table.due() {
            let (seat, fact) = match due {
                Due::Start => break,
                Due::Forfeit(seat) => {
                    (Some(seat), Fact::TimedOut(event::TimedOut { forfeited: true }))
                }
                Due::AutoMove(seat) => (Some(seat), self.auto_move(seat)?),
                Due::Answer { seat, accepted } => {
                    (Some(seat), Fact::Answered(event::Answered { accepted }))
                }
                Due::TakeBack { to_sequence } => {
                    let proposer = self.table.proposal().map(|proposal| proposal.proposer);
                    (proposer, Fact::TakenBack(event::TakenBack { to_sequence }))
                }
                Due::FollowUp => {
                    let mut chance = self.table.chance("follow-up", self.table.revision().into());
                    let fact = self.table.board().follow_up(&mut chance);
                    (None, fact.ok_or_else(|| Refusal::corrupt("the game cannot go on"))?)
                }
                Due::Finish(reason) => (None, Fact::Finished(self.table.finish(reason))),
            };
            self.push(seat, fact)?;
        }
        Ok(())
    }

    /// For the commands that could repeat without end.
    fn check_room(&self) -> Result<(), Refusal> {
        if self.table.sequence() >= MAX_EVENTS {
            return Err(Refusal::limit(format!(
                "this game has reached the limit of {MAX_EVENTS} events, and takes no more joins \
                 or proposals"
            )));
        }
        Ok(())
    }
}
