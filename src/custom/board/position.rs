//! A position of a custom game. The rules say what an event changes, and folding it in needs no rules.

use std::sync::Arc;

use serde::de::IgnoredAny;
use serde_json::Value;

use super::{change::Change, state::State, wording::some_of};
use crate::{
    custom::{
        engine::{CheckedRules, Engine, Fault, Purpose, Start, read_teams},
        json::check_size,
    },
    limits::MAX_MOVE_BYTES,
    rules::{Ending, GameState, MalformedEvent, Merit, Phase, Seat, Seats},
};

#[derive(Clone)]
pub struct Position {
    pub engine: Arc<dyn Engine>,
    pub start: Arc<Start>,
    pub state: State,
    is_set_up: bool,
    pub is_upgrading: bool,
    to_move: Seats,
    may_move: Seats,
    phase: Option<Arc<Phase>>,
    eliminated: Seats,
    pub(super) teams: Vec<Seats>,
    winners: Option<Seats>,
    is_undoable: bool,
    /// All 0 where the rules gave none.
    pub scores: Vec<i32>,
    pub has_scores: bool,
    /// The seats that have left.
    pub out: Seats,
    /// Of those, the ones that the rules have yet to hear of.
    leaving: Seats,
    pub has_drawn: bool,
}

impl Position {
    /// The position before the set-up.
    pub fn new(engine: Arc<dyn Engine>, start: Start) -> Self {
        Self {
            engine,
            scores: vec![0; start.seats],
            has_scores: true,
            start: start.into(),
            state: State::null(),
            is_set_up: false,
            is_upgrading: false,
            to_move: Seats::NONE,
            may_move: Seats::NONE,
            phase: None,
            eliminated: Seats::NONE,
            teams: Vec::new(),
            winners: None,
            is_undoable: false,
            out: Seats::NONE,
            leaving: Seats::NONE,
            has_drawn: false,
        }
    }

    /// A session of the rules, which holds no state yet.
    pub fn unloaded(&self, purpose: Purpose) -> Result<CheckedRules<'_>, Fault> {
        CheckedRules::new(&*self.engine, purpose, self.start.seats)
    }

    /// A session that holds this position.
    pub fn loaded(&self, purpose: Purpose) -> Result<CheckedRules<'_>, Fault> {
        let mut rules = self.unloaded(purpose)?;
        let (text, value) = self.state.text()?;
        rules.session.load(&text)?;
        rules.loaded = value;
        Ok(rules)
    }

    /// `rules` hold this position.
    pub fn view(&self, rules: &mut CheckedRules, seat: Option<Seat>) -> Result<Value, Fault> {
        if rules.about.is_open { self.state.value() } else { rules.view(seat) }
    }

    /// The seat whose departure is the next event, if the set-up is not.
    pub fn next_to_leave(&self) -> Option<Seat> {
        self.leaving.first().filter(|_| self.is_set_up)
    }

    /// Of seats that go out together, the rules may still wait for those not yet reported.
    pub(super) fn known_to_be_out(&self) -> Seats {
        self.out.except(self.next_to_leave().map_or(Seats::NONE, |seat| self.leaving.without(seat)))
    }

    /// The same position under these rules, which have yet to upgrade it.
    pub fn taken_over_by(&self, engine: Arc<dyn Engine>) -> Self {
        Self { engine, is_upgrading: true, is_undoable: false, ..self.clone() }
    }

    /// Folds in the `CustomEvent.change` of a move by `seat`, or else of an event that no seat made.
    pub fn apply(
        &mut self,
        seat: Option<Seat>,
        written: &[u8],
        has_drawn: bool,
    ) -> Result<(), MalformedEvent> {
        let change: Change<IgnoredAny> =
            serde_json::from_slice(written).map_err(|_| "its change is malformed")?;
        let seats = self.start.seats;
        let read = |numbers: &[u32]| {
            Seats::numbered(numbers, seats).ok_or("it names a seat that is not there")
        };
        let was_timed = self.is_timed();
        (self.to_move, self.may_move) = (read(&change.to_move)?, read(&change.may_move)?);
        (self.phase, self.is_undoable) =
            (change.phase.map(|it| Arc::new(it.into())), change.is_undoable);
        self.winners = change.winners.as_deref().map(read).transpose()?;
        if let Some(eliminated) = &change.eliminated {
            self.eliminated = read(eliminated)?;
        }
        if let Some(teams) = &change.teams {
            self.teams = read_teams(teams, seats).ok_or("its teams do not hold each seat once")?;
        }
        self.has_scores = change.scores.is_some();
        self.scores = change.scores.unwrap_or_else(|| vec![0; seats]);
        if self.scores.len() != seats {
            return Err("it does not have a score for each seat".into());
        }
        match (seat, self.next_to_leave()) {
            (None, _) if !self.is_set_up => self.is_set_up = true,
            (None, _) if self.is_upgrading => self.is_upgrading = false,
            (None, None) if was_timed => {}
            (None, Some(_)) if self.has_ended() => self.leaving = Seats::NONE,
            (None, Some(leaver)) => self.leaving = self.leaving.without(leaver),
            (Some(_), None) if self.is_set_up => self.has_drawn |= has_drawn,
            _ => return Err("the rules call for another event here".into()),
        }
        self.state.edit(written);
        Ok(())
    }

    /// [`Self::apply`], for a change that the rules have just given.
    pub fn advance(&mut self, seat: Option<Seat>, change: &Change) -> Result<(), Fault> {
        let applied = self.apply(seat, &change.write(), false);
        applied.map_err(|why| Fault::failed("play", why))
    }

    /// Whether the rules have failed at a departure, which ends the game.
    pub fn is_given_up(&self) -> bool {
        self.has_ended() && !self.has_scores
    }

    /// Each seat's share of the win, in a game that its rules have ended.
    pub fn shares_of_win(&self) -> Vec<f64> {
        let nobody = self.engine.about().is_cooperative.then_some(Seats::NONE);
        shares_of_win(&self.scores, self.winners.or(nobody), &self.teams, self.out)
    }

    /// Whether its phase has a timer.
    pub fn is_timed(&self) -> bool {
        self.phase.as_ref().is_some_and(|phase| phase.time.is_some())
    }

    fn has_ended(&self) -> bool {
        self.to_move.is_empty() && !self.is_timed()
    }

    pub fn is_set_up(&self) -> bool {
        self.is_set_up
    }
}

/// By seat. Those who win together each have a whole win, and sides with equal scores share one.
pub fn shares_of_win(
    scores: &[i32],
    winners: Option<Seats>,
    teams: &[Seats],
    out: Seats,
) -> Vec<f64> {
    let staying = Seats::from_iter(Seat::all(scores.len())).except(out);
    let highest = staying.iter().map(|seat| scores[seat.index()]).max();
    let best = winners.unwrap_or_else(|| staying.filter(|it| Some(scores[it.index()]) == highest));
    let best_teams = teams.iter().copied().filter(|team| team.except(best) != *team);
    let sides = match winners {
        Some(_) => 1,
        None if teams.is_empty() => best.len(),
        None => best_teams.clone().count(),
    };
    let winners = best_teams.fold(best, Seats::and).except(out);
    let share = |seat| if winners.contains(seat) { 1.0 / sides as f64 } else { 0.0 };
    Seat::all(scores.len()).map(share).collect()
}

/// Refuses a move that is too large, or not among the `legal` ones where those are listed.
pub fn check_legal(chosen: &Value, legal: Option<&[Value]>) -> Result<(), Fault> {
    check_size(chosen, MAX_MOVE_BYTES).map_err(|why| Fault::Refused(format!("the move {why}")))?;
    if let Some(legal) = legal.filter(|legal| !legal.contains(chosen)) {
        let (chosen, legal) =
            (chosen.to_string(), Vec::from_iter(legal.iter().map(Value::to_string)));
        let (chosen, legal) = (some_of(&[chosen]), some_of(&legal));
        return Err(Fault::Refused(format!("{chosen} is not among your legal moves: {legal}")));
    }
    Ok(())
}

impl GameState for Position {
    fn seats_to_move(&self) -> Seats {
        self.to_move
    }

    fn seats_that_may_move(&self) -> Seats {
        self.may_move
    }

    fn eliminated(&self) -> Seats {
        self.eliminated
    }

    fn phase(&self) -> Option<&Arc<Phase>> {
        self.phase.as_ref()
    }

    fn is_undoable(&self) -> bool {
        self.is_undoable
    }

    fn ending(&self) -> Ending {
        // Rules without `leave` cannot play on, so a leaver's whole team loses.
        let has_lost =
            |team: &Seats| !self.engine.about().has.leave && team.except(self.out) != *team;
        let let_down = self.teams.iter().copied().filter(has_lost).fold(Seats::NONE, Seats::and);
        Ending { winners: self.winners, teams: self.teams.clone(), let_down }
    }

    fn awaits_follow_up(&self) -> bool {
        !self.is_set_up || self.is_upgrading || !self.leaving.is_empty()
    }

    fn depart(&mut self, seat: Seat) {
        (self.out, self.leaving) = (self.out.with(seat), self.leaving.with(seat));
    }

    fn is_over(&self) -> bool {
        !self.awaits_follow_up() && self.has_ended()
    }

    fn merit(&self, seat: Seat) -> Merit {
        (self.scores.get(seat.index()).map_or(0, |&score| score.into()), 0)
    }
}
