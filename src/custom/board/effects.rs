//! Asks the rules what the set-up, a move, a departure, a timeout or an upgrade makes of a position.

use serde_json::Value;

use super::{
    change::Change,
    edits::{self, Edit},
    position::Position,
    state::apply_change,
};
use crate::{
    api::custom_event::Line,
    custom::{
        engine::{CheckedRules, Fault, Purpose, Random},
        json::check_size,
    },
    limits::{MAX_DRAWS, MAX_LINES, MAX_LINES_BYTES, MAX_STATE_BYTES},
    rules::{Chance, GameState, Phase, Seat, Seats},
};

#[derive(Debug, Default, PartialEq)]
pub struct Effect {
    pub change: Change,
    pub announcement: Value,
    pub draws: Vec<u32>,
    pub lines: Vec<Line>,
}

impl Position {
    pub fn set_up(&self, rules: &mut CheckedRules, random: &mut Random) -> Result<Effect, Fault> {
        rules.session.setup(&self.start, random)?;
        self.effect(rules, "setup", random.take_log())
    }

    /// `rules` hold this position, and the move has passed [`super::check_legal`].
    pub fn play(
        &self,
        rules: &mut CheckedRules,
        seat: Seat,
        chosen: &Value,
        random: &mut Random,
    ) -> Result<Effect, Fault> {
        let tells_nothing =
            rules.about.has.undoable && rules.session.undoable(seat.index(), chosen)?;
        let played = rules.play(seat, chosen, random);
        let (draws, lines) = random.take_log();
        let announcement = played.map_err(|fault| match draws.is_empty() {
            true => fault,
            false => fault.unless_refused("play", "after a draw of chance"),
        })?;
        let mut effect = Effect { announcement, ..self.effect(rules, "play", (draws, lines))? };
        effect.change.is_undoable = tells_nothing
            && effect.draws.is_empty()
            && effect.change.to_move.contains(&seat.number())
            && !self.restarts_a_timer(&effect.change);
        Ok(effect)
    }

    /// Doing and undoing such a move would hold the game up for ever.
    fn restarts_a_timer(&self, change: &Change) -> bool {
        let after = change.phase.clone().map(Phase::from);
        let is_timed = self.is_timed() || after.as_ref().is_some_and(|it| it.time.is_some());
        is_timed && after.as_ref().map(|it| &it.name) != self.phase().map(|it| &it.name)
    }

    /// `rules` hold this position.
    pub fn leave(
        &self,
        rules: &mut CheckedRules,
        seat: Seat,
        random: &mut Random,
    ) -> Result<Effect, Fault> {
        if rules.about.has.leave {
            rules.session.leave(seat.index(), random)?;
            return self.effect(rules, "leave", random.take_log());
        }
        let (scores, teams) = (Some(rules.scores()?), self.if_new_teams(rules.teams()?));
        Ok(Effect { change: Change { scores, teams, ..Change::default() }, ..Effect::default() })
    }

    /// `rules` hold this position, whose phase has a timer.
    pub fn time_out(&self, rules: &mut CheckedRules, random: &mut Random) -> Result<Effect, Fault> {
        let late = Vec::from_iter(self.seats_to_move().except(self.out).iter().map(Seat::index));
        rules.session.timeout(&late, random)?;
        let effect = self.effect(rules, "timeout", random.take_log())?;
        let name = effect.change.phase.clone().map(|phase| Phase::from(phase).name);
        if name.as_ref() == self.phase().map(|it| &it.name) && !effect.change.ends_the_game() {
            return Err(Fault::failed(
                "timeout",
                "must lead to a phase of another name, or end the game",
            ));
        }
        Ok(effect)
    }

    /// For a position that these rules have taken over. They must be able to show it to everyone.
    pub fn upgrade(&self) -> Result<Effect, Fault> {
        let rules = &mut self.unloaded(Purpose::Call)?;
        rules.session.upgrade(&self.state.text()?.0)?;
        let effect = self.effect(rules, "upgrade", Default::default())?;
        rules.scores()?;
        if !rules.about.is_open {
            let viewers = Seat::all(self.start.seats).map(Some).chain([None]);
            viewers.map(|seat| rules.view(seat)).try_for_each(|view| view.map(drop))?;
        }
        Ok(effect)
    }

    /// The first listed move that works, or else the last one's fault.
    pub fn find_a_working_move(&self, seat: Seat) -> Result<Value, Fault> {
        let mut fault = Fault::no_move(seat.index());
        let legal = self.loaded(Purpose::Call)?.listed_moves(seat)?;
        for chosen in legal {
            let (rules, random) =
                (&mut self.loaded(Purpose::Call)?, &mut Random::new(Chance::seeded(0)));
            match self.play(rules, seat, &chosen, random).and_then(|_| rules.text(&chosen)) {
                Ok(_) => return Ok(chosen),
                Err(why) => fault = why,
            }
        }
        Err(fault)
    }

    fn effect(
        &self,
        rules: &mut CheckedRules,
        part: &'static str,
        (draws, lines): (Vec<u32>, Vec<Line>),
    ) -> Result<Effect, Fault> {
        self.check_log(&draws, &lines).map_err(|problem| Fault::failed(part, problem))?;
        let edits = match self.confirm_recorded_edits(rules) {
            Some(edits) => edits,
            None => edits::between(&self.state_before(rules)?, &rules.state_after(part)?),
        };
        let eliminated = rules.eliminated()?;
        let to_move = rules.seats_to_move(self.known_to_be_out().and(eliminated))?;
        let mut change = Change {
            edits,
            to_move: to_move.numbers(),
            phase: rules.phase()?.map(Into::into),
            eliminated: (eliminated != self.eliminated()).then(|| eliminated.numbers()),
            ..Change::default()
        };
        if change.ends_the_game() {
            change.scores = Some(rules.scores()?);
            change.winners = rules.winners()?.map(Seats::numbers);
            change.teams = self.if_new_teams(rules.teams()?);
        } else {
            change.may_move = rules.seats_that_may_move()?.except(to_move).numbers();
            // The game can go on without these. They are kept in case it ends without the rules.
            change.scores = rules.scores().map_err(|fault| fault.logged(&*self.engine)).ok();
            change.teams = rules.teams().ok().and_then(|teams| self.if_new_teams(teams));
        }
        Ok(Effect { change, draws, lines, announcement: Value::Null })
    }

    fn if_new_teams(&self, teams: Vec<Seats>) -> Option<Vec<Vec<u32>>> {
        (teams != self.teams).then(|| teams.into_iter().map(Seats::numbers).collect())
    }

    fn check_log(&self, draws: &[u32], lines: &[Line]) -> Result<(), String> {
        let bytes: usize = lines.iter().map(|line| line.text.len()).sum();
        if draws.len() > MAX_DRAWS {
            Err(format!("drew more than the limit of {MAX_DRAWS} random numbers"))
        } else if lines.len() > MAX_LINES || bytes > MAX_LINES_BYTES {
            Err(format!("said more than the limit of {MAX_LINES} lines or {MAX_LINES_BYTES} bytes"))
        } else if lines.iter().any(|line| Seats::numbered(&line.to, self.start.seats).is_none()) {
            Err("said a line to a seat that is not there".into())
        } else {
            Ok(())
        }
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
}
