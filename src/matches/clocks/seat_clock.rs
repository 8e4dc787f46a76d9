//! The seats' clocks. They never read the real time: each call is told it.

use crate::{
    api::{self as pb, clock::OnTimeout},
    limits::MAX_CLOCK_SPAN,
    matches::{Millis, Time},
    rules::InvalidField,
};

/// A checked `Clock`: at least one of `initial` and `per_move` is set.
#[derive(Clone, Copy, Debug)]
pub struct TimeControl {
    initial: Option<Millis>,
    increment: Option<Millis>,
    per_move: Option<Millis>,
    pub auto_move: bool,
}

impl TimeControl {
    pub fn read(clock: &pb::Clock) -> Result<Self, InvalidField> {
        let invalid = |field, problem| InvalidField::new(format!("settings.clock{field}"), problem);
        let span = |field, span: &Option<prost_types::Duration>| {
            let fitting = |span| Millis::read(span).filter(|&span| span <= MAX_CLOCK_SPAN.into());
            let problem = "must not be negative, or longer than the limit of 365 days";
            span.as_ref().map(|span| fitting(span).ok_or(invalid(field, problem))).transpose()
        };
        let limit = |field, limit| match span(field, limit)? {
            Some(Millis::ZERO) => Err(invalid(field, "must be a millisecond or more, or unset")),
            limit => Ok(limit),
        };
        let on_timeout = OnTimeout::try_from(clock.on_timeout)
            .map_err(|_| invalid(".on_timeout", "must be forfeit or auto-move"))?;
        let control = Self {
            initial: limit(".initial", &clock.initial)?,
            increment: span(".increment", &clock.increment)?,
            per_move: limit(".per_move", &clock.per_move)?,
            auto_move: on_timeout == OnTimeout::AutoMove,
        };
        match (control.initial, control.per_move) {
            (None, None) => {
                Err(invalid("", "needs `initial` or `per_move`; unset it for no limit"))
            }
            (None, _) if control.increment > Some(Millis::ZERO) => {
                Err(invalid(".increment", "needs `initial` to add to"))
            }
            _ => Ok(control),
        }
    }

    /// A limit on each turn, and nothing else.
    pub fn per_move(limit: Millis) -> Self {
        Self { initial: None, increment: None, per_move: Some(limit), auto_move: false }
    }

    pub fn write(&self) -> pb::Clock {
        let on_timeout = if self.auto_move { OnTimeout::AutoMove } else { OnTimeout::Forfeit };
        pb::Clock {
            initial: self.initial.map(Into::into),
            increment: self.increment.filter(|&span| span > Millis::ZERO).map(Into::into),
            per_move: self.per_move.map(Into::into),
            on_timeout: on_timeout.into(),
        }
    }
}

/// One seat's clock.
#[derive(Clone, Copy, Debug)]
pub struct SeatClock {
    /// What remains of `initial`, not counting the running turn.
    pub left: Option<Millis>,
    pub running_since: Option<Time>,
    /// A free clock shows the turn, but is charged nothing and never runs out. Bots have one, since
    /// their time goes in waiting for the server.
    is_free: bool,
    /// Time given during the running turn, by which it may outlast `per_move`.
    given: Millis,
    /// Set in a turn that a pause or an undone move has interrupted: how much of it went before.
    spent: Option<Millis>,
}

impl SeatClock {
    pub fn new(control: Option<&TimeControl>, is_free: bool) -> Self {
        Self {
            left: control.and_then(|control| control.initial),
            running_since: None,
            is_free,
            given: Millis::ZERO,
            spent: None,
        }
    }

    pub fn deadline(&self, control: &TimeControl) -> Option<Time> {
        Some(self.running_since? + self.left.into_iter().chain(self.turn_limit(control)).min()?)
    }

    /// The deadline, if reaching it times the seat out.
    pub fn runs_out(&self, control: &TimeControl) -> Option<Time> {
        self.deadline(control).filter(|_| !self.is_free)
    }

    /// Whether reaching the deadline uses up all the seat's time, not just this move's.
    pub fn is_on_last_time(&self, control: &TimeControl) -> bool {
        self.left.is_some_and(|left| self.turn_limit(control).is_none_or(|limit| left <= limit))
    }

    pub fn run(&mut self, now: Time) {
        self.running_since.get_or_insert(now);
    }

    /// Stops the clock and deducts the running turn. Time past the deadline is not deducted, so a
    /// seat loses nothing if the server notices a timeout late.
    pub fn stop(&mut self, control: &TimeControl, now: Time) {
        let end = self.deadline(control).map_or(now, |deadline| deadline.min(now));
        if let Some(start) = self.running_since.take().filter(|_| !self.is_free) {
            self.left = self.left.map(|left| left - end.since(start));
        }
        self.forget_turn();
    }

    /// Stops the clock, and deducts nothing.
    pub fn forget_turn(&mut self) {
        (self.running_since, self.given, self.spent) = (None, Millis::ZERO, None);
    }

    /// Stops the clock within a turn, which [`Self::run`] goes on with.
    pub fn pause(&mut self, now: Time) {
        let start = self.running_since.take().filter(|_| !self.is_free);
        let used = start.map_or(Millis::ZERO, |start| now.since(start));
        self.left = self.left.map(|left| left - used);
        self.spent = Some(self.spent.unwrap_or_default() + used);
    }

    /// How much of the running turn has gone.
    pub fn spent_in_turn(&self, now: Time) -> Millis {
        self.spent.unwrap_or_default() + self.running_since.map_or(Millis::ZERO, |it| now.since(it))
    }

    /// For a stopped clock: [`Self::run`] goes on with a turn of which so much has gone.
    pub fn reopen_turn(&mut self, spent: Millis) {
        self.spent = Some(spent);
    }

    fn is_in_turn(&self) -> bool {
        self.running_since.is_some() || self.spent.is_some()
    }

    pub fn add_increment(&mut self, control: &TimeControl) {
        self.left = self.left.map(|left| left + control.increment.unwrap_or_default());
    }

    /// Takes away what a move earned, once that move is undone.
    pub fn remove_increment(&mut self, control: &TimeControl) {
        self.left = self.left.map(|left| left - control.increment.unwrap_or_default());
    }

    pub fn credit(&mut self, credit: Millis, now: Time) {
        self.running_since = self.running_since.map(|start| now.min(start + credit));
    }

    pub fn give(&mut self, time: Millis) {
        self.left = self.left.map(|left| left + time);
        if self.is_in_turn() {
            self.given = self.given + time;
        }
    }

    /// The longest of the spans that [`Self::give`] would add to. `None` if it would add to none.
    pub fn longest_span(&self, control: &TimeControl) -> Option<Millis> {
        self.left.max(self.turn_limit(control).filter(|_| self.is_in_turn()))
    }

    fn turn_limit(&self, control: &TimeControl) -> Option<Millis> {
        control.per_move.map(|per_move| per_move + self.given - self.spent.unwrap_or_default())
    }
}
