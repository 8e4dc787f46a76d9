//! A position of a custom game. The rules say what an event changes, and folding it in needs no rules.

use std::sync::Arc;

use serde::{Deserialize, Serialize, de::IgnoredAny};
use serde_json::Value;

use super::{
    edits::{self, Edit},
    state::{State, apply_change},
    wording::some_of,
};
use crate::{
    custom::{
        engine::{CheckedRules, Engine, Fault, Purpose, Random, Start},
        json::check_size,
    },
    limits::{MAX_DRAWS, MAX_MOVE_BYTES, MAX_STATE_BYTES},
    rules::{GameState, MalformedEvent, Merit, Seat, Seats},
};

/// `CustomEvent.change`, which holds it as JSON. Logs keep it, so its fields can never change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Change<Edits = Vec<Edit>> {
    #[serde(rename = "e")]
    pub edits: Edits,
    #[serde(rename = "m")]
    pub to_move: Vec<u32>,
    /// Kept for every position, since a game may end in any. `None` where the rules gave none.
    #[serde(rename = "s")]
    pub scores: Option<Vec<i32>>,
}

impl Change {
    pub fn write(&self) -> Vec<u8> {
        serde_json::to_vec(self).unwrap_or_default()
    }
}

/// What the rules made of the set-up, a move or a departure.
#[derive(Debug, Default, PartialEq)]
pub struct Effect {
    pub change: Change,
    pub announcement: Value,
    pub draws: Vec<u32>,
}

#[derive(Clone)]
pub struct Position {
    pub engine: Arc<dyn Engine>,
    pub start: Arc<Start>,
    pub state: State,
    is_set_up: bool,
    to_move: Seats,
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
            to_move: Seats::NONE,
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

    pub fn set_up(&self, rules: &mut CheckedRules, random: &mut Random) -> Result<Effect, Fault> {
        rules.session.setup(&self.start, random)?;
        self.effect(rules, "setup", random.take_draws())
    }

    /// `rules` hold this position, and the move has passed [`check_legal`].
    pub fn play(
        &self,
        rules: &mut CheckedRules,
        seat: Seat,
        chosen: &Value,
        random: &mut Random,
    ) -> Result<Effect, Fault> {
        let played = rules.play(seat, chosen, random);
        let draws = random.take_draws();
        let announcement = played.map_err(|fault| match draws.is_empty() {
            true => fault,
            false => fault.unless_refused("play", "after a draw of chance"),
        })?;
        Ok(Effect { announcement, ..self.effect(rules, "play", draws)? })
    }

    /// `rules` hold this position.
    pub fn leave(&self, rules: &mut CheckedRules, seat: Seat) -> Result<Effect, Fault> {
        if rules.about.has.leave {
            rules.session.leave(seat.index())?;
            return self.effect(rules, "leave", Vec::new());
        }
        let change = Change { scores: Some(rules.scores()?), ..Change::default() };
        Ok(Effect { change, ..Effect::default() })
    }

    fn effect(
        &self,
        rules: &mut CheckedRules,
        part: &'static str,
        draws: Vec<u32>,
    ) -> Result<Effect, Fault> {
        if draws.len() > MAX_DRAWS {
            let problem = format!("drew more than the limit of {MAX_DRAWS} random numbers");
            return Err(Fault::failed(part, problem));
        }
        let edits = match self.confirm_recorded_edits(rules) {
            Some(edits) => edits,
            None => edits::between(&self.state_before(rules)?, &rules.state_after(part)?),
        };
        // Of seats that go out together, the rules may still wait for those not yet reported.
        let unreported =
            self.next_to_leave().map_or(Seats::NONE, |seat| self.leaving.without(seat));
        let to_move = rules.seats_to_move(self.out.filter(|seat| !unreported.contains(seat)))?;
        // The game can go on without scores, but cannot end without them.
        let scores = match rules.scores() {
            Err(fault) if to_move.is_empty() => return Err(fault),
            scores => scores.map_err(|fault| fault.logged(&*self.engine)).ok(),
        };
        let change = Change { edits, to_move: to_move.numbers(), scores };
        Ok(Effect { change, draws, announcement: Value::Null })
    }

    fn state_before(&self, rules: &mut CheckedRules) -> Result<Value, Fault> {
        rules.loaded.take().map_or_else(|| self.state.value(), Ok)
    }

    /// In an audit, the record's edits, if they lead to the state that the rules hold. That is far
    /// quicker to check than the edits are to find.
    fn confirm_recorded_edits(&self, rules: &mut CheckedRules) -> Option<Vec<Edit>> {
        let (change, mut state) = (rules.recorded_change.take()?, self.state_before(rules).ok()?);
        let edits = apply_change(&change, &mut state)?;
        let is_sound = state.is_object() && check_size(&state, MAX_STATE_BYTES).is_ok();
        (is_sound && rules.session.holds(&state)).then(|| {
            self.state.expect(change, state);
            edits
        })
    }

    /// Folds in the `CustomEvent.change` of a move by `seat`, or else of the set-up or a departure.
    pub fn apply(
        &mut self,
        seat: Option<Seat>,
        written: &[u8],
        has_drawn: bool,
    ) -> Result<(), MalformedEvent> {
        let change: Change<IgnoredAny> =
            serde_json::from_slice(written).map_err(|_| "its change is malformed")?;
        let seats = self.start.seats;
        let to_move = change.to_move.iter().map(|&number| Seat::new(number, seats));
        self.to_move = to_move.collect::<Option<_>>().ok_or("it names a seat that is not there")?;
        self.has_scores = change.scores.is_some();
        self.scores = change.scores.unwrap_or_else(|| vec![0; seats]);
        if self.scores.len() != seats {
            return Err("it does not have a score for each seat".into());
        }
        match (seat, self.next_to_leave()) {
            (None, _) if !self.is_set_up => self.is_set_up = true,
            (None, Some(_)) if self.to_move.is_empty() => self.leaving = Seats::NONE,
            (None, Some(leaver)) => self.leaving = self.leaving.without(leaver),
            (Some(_), None) if self.is_set_up => self.has_drawn |= has_drawn,
            _ => return Err("the rules call for another event here".into()),
        }
        self.state.edit(written);
        Ok(())
    }

    /// [`Self::apply`], for an effect that the rules have just given.
    pub fn advance(&mut self, seat: Option<Seat>, effect: Effect) -> Result<(), Fault> {
        let applied = self.apply(seat, &effect.change.write(), !effect.draws.is_empty());
        applied.map_err(|why| Fault::failed("play", why))
    }

    /// Whether the rules have failed at a departure, which ends the game.
    pub fn is_given_up(&self) -> bool {
        self.to_move.is_empty() && !self.has_scores
    }

    pub fn is_set_up(&self) -> bool {
        self.is_set_up
    }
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

    fn awaits_follow_up(&self) -> bool {
        !self.is_set_up || !self.leaving.is_empty()
    }

    fn depart(&mut self, seat: Seat) {
        (self.out, self.leaving) = (self.out.with(seat), self.leaving.with(seat));
    }

    fn is_over(&self) -> bool {
        self.is_set_up && self.leaving.is_empty() && self.to_move.is_empty()
    }

    fn merit(&self, seat: Seat) -> Merit {
        (self.scores.get(seat.index()).map_or(0, |&score| score.into()), 0)
    }
}
