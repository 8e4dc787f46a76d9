//! A custom game's position in the API's messages.

use std::any::Any;

use serde_json::Value;

use crate::{
    api::{
        self as pb, custom_event::Cause, custom_state::Choices, event::Kind as EventKind,
        r#move::Kind as Move,
    },
    custom::{
        board::{Change, Effect, Position, State, check_legal, typed},
        engine::{CheckedRules, Fault, Purpose, Random, Start},
        json,
        search::{bots, judge::judge},
    },
    games::names::printable,
    matches::{BadEvent, Board, BotSearch, Refusal, ViewContext, WrittenMove},
    rules::{
        Chance, GameState, IllegalEvent, IllegalMove, Judgement, MalformedEvent, Seat, Seats,
        Viewer,
    },
};

pub fn write_move(chosen: &Value) -> pb::CustomMove {
    pb::CustomMove { value: Some(json::write(chosen)) }
}

fn read_move(chosen: &pb::CustomMove) -> Result<Value, Fault> {
    let value = chosen.value.as_ref().ok_or("has no value").and_then(json::read);
    value.map_err(|why| Fault::Refused(format!("the move {why}")))
}

fn write_event(effect: Effect) -> pb::CustomEvent {
    let Effect { change, announcement, draws, lines } = effect;
    pb::CustomEvent {
        announcement: (!announcement.is_null()).then(|| json::write(&announcement)),
        change: change.write(),
        draws,
        lines,
        ..Default::default()
    }
}

fn read_event(kind: &EventKind) -> Result<&pb::CustomEvent, MalformedEvent> {
    let EventKind::Custom(event) = kind else { return Err("it belongs to another game".into()) };
    Ok(event)
}

fn read_change(event: &pb::CustomEvent) -> Result<Change, MalformedEvent> {
    Ok(serde_json::from_slice(&event.change).map_err(|_| "its change is malformed")?)
}

impl Position {
    fn refusal(&self, fault: Fault) -> Refusal {
        match fault {
            Fault::Refused(why) => IllegalMove(printable(&why)).into(),
            failed => failed.logged(&*self.engine).into(),
        }
    }

    /// `rules` hold this position.
    pub(super) fn legal_move(
        &self,
        rules: &mut CheckedRules,
        seat: Seat,
        chosen: &Move,
    ) -> Result<Value, Fault> {
        let (legal, chosen) = match chosen {
            Move::Text(text) => {
                let legal = rules.moves(seat)?;
                let chosen = typed::read(self, rules, seat, text, legal.as_deref())?;
                (legal, chosen)
            }
            Move::Custom(chosen) => {
                let chosen = read_move(chosen)?;
                // Its size is checked before the rules get it.
                check_legal(&chosen, None)?;
                (rules.moves_or_only(seat, &chosen)?, chosen)
            }
            _ => return Err(Fault::Refused("that is a move of another game".into())),
        };
        check_legal(&chosen, legal.as_deref()).map(|()| chosen)
    }

    /// `recorded` is the change that an audit expects.
    fn move_event(
        &self,
        seat: Seat,
        chosen: &Move,
        random: &mut Random,
        recorded: Option<&[u8]>,
    ) -> Result<pb::CustomEvent, Fault> {
        let rules = &mut self.loaded(Purpose::Call)?;
        rules.recorded_change = recorded.map(Into::into);
        let chosen = self.legal_move(rules, seat, chosen)?;
        let event = write_event(self.play(rules, seat, &chosen, random)?);
        Ok(pb::CustomEvent {
            r#move: Some(write_move(&chosen)),
            move_text: rules.text(&chosen)?,
            ..event
        })
    }

    /// The set-up, or the effect of an upgrade, a departure or the phase's timeout.
    fn seatless_event(&self, random: &mut Random) -> Result<pb::CustomEvent, Fault> {
        let effect = match self.next_to_leave() {
            _ if !self.is_set_up() => self.set_up(&mut self.unloaded(Purpose::Call)?, random),
            _ if self.is_upgrading => self.upgrade(),
            Some(seat) => self.leave(&mut self.loaded(Purpose::Call)?, seat, random),
            None => {
                let effect = self.time_out(&mut self.loaded(Purpose::Call)?, random)?;
                return Ok(write_event(effect).with_cause(Cause::PhaseTimeout));
            }
        };
        effect.map(write_event)
    }

    fn shown(&self, viewer: Viewer, context: ViewContext) -> Result<pb::CustomState, Fault> {
        let (Viewer::Seated(own) | Viewer::Hindsight(own)) = viewer;
        let own_among = |seats: Seats| own.filter(|seat| seats.contains(seat)).first();
        let seat = own_among(context.to_move).or(own_among(context.may_move)).or(own.first());
        let rules = &mut self.loaded(Purpose::Call)?;
        let (view, is_open) = (self.view(rules, seat)?, rules.about.is_open);
        let mut choices = Vec::new();
        for seat in
            context.to_move.and(context.may_move).filter(|seat| is_open || viewer.sees(seat)).iter()
        {
            // The view is worth showing without them.
            let listed = list_choices(rules, seat).map_err(|fault| fault.logged(&*self.engine));
            choices.extend(listed.ok().flatten());
        }
        let shows_state = !is_open && matches!(viewer, Viewer::Hindsight(_));
        Ok(pb::CustomState {
            view: Some(json::write(&view)),
            choices,
            state: shows_state.then(|| self.state.value()).transpose()?.as_ref().map(json::write),
            seat: seat.map(Seat::number),
            phase: self.phase().map(|phase| phase.name.clone()).unwrap_or_default(),
            phase_deadline: context.phase_deadline.map(Into::into),
            can_undo: seat.is_some() && seat == context.can_undo,
        })
    }

    /// Whether two changes lead to the same position, however their edits are spelled.
    fn leads_alike(&self, told: Change, truth: Change) -> Result<bool, Fault> {
        // `scores` may have run out of time in a game that went on.
        let lacks_scores = told.scores.is_none() && !told.ends_the_game();
        let state_after = |change: Change| {
            let mut state = self.state.clone();
            state.edit(&change.write());
            state.value()
        };
        let rest = |change: &Change| Change { edits: Vec::new(), scores: None, ..change.clone() };
        Ok(rest(&told) == rest(&truth)
            && (told.scores == truth.scores || lacks_scores)
            && (told.edits == truth.edits || state_after(told)? == state_after(truth)?))
    }
}

fn list_choices(rules: &mut CheckedRules, seat: Seat) -> Result<Option<Choices>, Fault> {
    let Some(moves) = rules.moves(seat)? else { return Ok(None) };
    let texts = rules.texts(&moves)?;
    Ok(Some(Choices { seat: seat.number(), moves: moves.iter().map(write_move).collect(), texts }))
}

impl Board for Position {
    fn duplicate(&self) -> Box<dyn Board> {
        Box::new(self.clone())
    }

    fn restart(&self, seats: usize, first: Seat) -> Box<dyn Board> {
        let start = Start { seats, first: first.index(), options: self.start.options.clone() };
        Box::new(Self::new(self.engine.clone(), start))
    }

    fn rules(&self) -> pb::settings::Rules {
        let (about, options) = (self.engine.about(), json::write_object(&self.start.options));
        pb::settings::Rules::Custom(pb::CustomRules {
            name: about.name.clone(),
            options: Some(options).filter(|options| !options.fields.is_empty()),
            version: about.version.clone(),
            contract: about.contract,
        })
    }

    fn state(&self) -> &dyn GameState {
        self
    }

    fn state_mut(&mut self) -> &mut dyn GameState {
        self
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + json::parsed_bytes(&self.start.options) + self.state.bytes()
    }

    fn keep_only_summary(&mut self) {
        self.state = State::ABSENT;
    }

    fn json_bytes(&self, kind: &EventKind) -> usize {
        let Ok(event) = read_event(kind) else { return 0 };
        let chosen = event.r#move.as_ref().and_then(|chosen| chosen.value.as_ref());
        let values = [chosen, event.announcement.as_ref()].map(|it| json::read(it?).ok());
        let lines =
            Vec::from_iter(event.lines.iter().map(|line| ("text to", &line.text, &line.to)));
        json::size(&(values, &event.move_text, &event.draws, lines)) + event.change.len() * 4 / 3 // In Base64.
    }

    fn try_start(&self) -> Result<(), Refusal> {
        let opening =
            Self::new(self.engine.clone(), Start { first: 0, ..Start::clone(&self.start) });
        match opening.seatless_event(&mut Random::new(Chance::seeded(0))) {
            Err(Fault::Refused(why)) => {
                Err(Refusal::invalid("settings.custom.options", printable(&why)))
            }
            tried => tried.map(drop).map_err(|fault| self.refusal(fault)),
        }
    }

    fn has_drawn(&self) -> bool {
        self.has_drawn
    }

    fn draws_chance(&self, kind: &EventKind) -> bool {
        read_event(kind).is_ok_and(|event| !event.draws.is_empty())
    }

    fn working_move(&self, seat: Seat) -> Option<Move> {
        let found = self.engine.about().has.moves.then(|| self.find_a_working_move(seat))?;
        let chosen = found.map_err(|fault| fault.logged(&*self.engine)).ok()?;
        Some(Move::Custom(write_move(&chosen)))
    }

    fn take_over(&mut self, old: &dyn Board) -> Result<(), MalformedEvent> {
        let old: &Self = (old as &dyn Any).downcast_ref().ok_or("it is of another game")?;
        *self = old.taken_over_by(self.engine.clone());
        Ok(())
    }

    fn time_out_phase(&self, chance: &mut Chance) -> Result<EventKind, Refusal> {
        let event = Random::borrowing(chance, |random| self.seatless_event(random));
        Ok(EventKind::Custom(event.map_err(|fault| fault.logged(&*self.engine))?))
    }

    fn decide(&self, seat: Seat, chosen: &Move, chance: &mut Chance) -> Result<EventKind, Refusal> {
        let event = Random::borrowing(chance, |random| self.move_event(seat, chosen, random, None));
        event.map(EventKind::Custom).map_err(|fault| self.refusal(fault))
    }

    fn validate(&self, seat: Seat, chosen: &Move) -> Result<(), Refusal> {
        let about = self.engine.about();
        if about.has.moves {
            let rules = self.loaded(Purpose::Call);
            let judged = rules.and_then(|mut rules| self.legal_move(&mut rules, seat, chosen));
            judged.map(drop).map_err(|fault| self.refusal(fault))
        } else if about.is_open {
            self.decide(seat, chosen, &mut Chance::seeded(0)).map(drop)
        } else {
            Err(Refusal::not_allowed(
                "`validate_only` could tell a secret in this game, which does not list its moves",
            ))
        }
    }

    fn follow_up(&self, chance: &mut Chance) -> Result<Option<EventKind>, Refusal> {
        if !self.awaits_follow_up() {
            return Ok(None);
        }
        if self.is_given_up() && !self.is_upgrading {
            return Ok(self.give_up());
        }
        let event = Random::borrowing(chance, |random| self.seatless_event(random));
        let event = event.map_err(|fault| {
            fault.unless_refused("setup", "options that it had accepted").logged(&*self.engine)
        });
        event.map(EventKind::Custom).or_else(|failed| self.give_up().ok_or(failed.into())).map(Some)
    }

    /// Anyone may leave a broken game. It ends without scores, and so without a winner.
    fn give_up(&self) -> Option<EventKind> {
        self.next_to_leave().map(|_| EventKind::Custom(write_event(Effect::default())))
    }

    fn evolve(&mut self, seat: Option<Seat>, kind: &EventKind) -> Result<(), MalformedEvent> {
        let event = read_event(kind)?;
        self.apply(seat, &event.change, !event.draws.is_empty())
    }

    fn audit(&self, seat: Option<Seat>, kind: &EventKind) -> Result<(), BadEvent> {
        let told = read_event(kind)?;
        let change = read_change(told)?;
        // Rules that ran out of time need not do so again.
        if seat.is_none() && self.give_up().as_ref() == Some(kind) {
            return Ok(());
        }
        let random = &mut Random::replaying(told.draws.clone());
        let chosen = Move::Custom(told.r#move.clone().unwrap_or_default());
        let truth = match seat {
            Some(seat) => self.move_event(seat, &chosen, random, Some(&told.change)),
            None => self.seatless_event(random),
        };
        let truth = truth.map_err(|fault| IllegalEvent::from(self.refusal(fault).to_string()))?;
        let is_alike = *told
            == pb::CustomEvent { change: told.change.clone(), cause: told.cause, ..truth.clone() }
            && self.leads_alike(change, read_change(&truth)?) == Ok(true);
        let differs = IllegalEvent::from("the rules give another result for it");
        if is_alike { Ok(()) } else { Err(differs.into()) }
    }

    fn redraw(&self, kind: &EventKind, _: &mut Chance) -> Result<EventKind, MalformedEvent> {
        // A game that can be forked has no secret left.
        Ok(kind.clone())
    }

    fn score(&self, seat: Seat) -> pb::Score {
        pb::Score { total: self.scores.get(seat.index()).copied().unwrap_or(0), detail: None }
    }

    fn has_scores(&self) -> bool {
        self.has_scores
    }

    fn view(&self, viewer: Viewer, context: ViewContext) -> Option<pb::game::State> {
        if !self.is_set_up() {
            return None;
        }
        let shown = self.shown(viewer, context).map_err(|fault| fault.logged(&*self.engine));
        shown.ok().map(pb::game::State::Custom)
    }

    fn judge(
        &self,
        seat: Seat,
        wanted: usize,
        played: Option<&EventKind>,
    ) -> Result<Option<Judgement<WrittenMove>>, Refusal> {
        if !bots::can_search(self.engine.about()) {
            return Err(Refusal::not_allowed(
                "this game's moves cannot be judged: its rules need `moves`, and `open` or `guess`",
            ));
        }
        let played = played.map(read_event).transpose().map_err(Refusal::corrupt)?;
        let played = played.and_then(|event| read_move(event.r#move.as_ref()?).ok());
        let judgement = judge(self, seat, wanted, played.as_ref());
        let judgement = judgement.map_err(|fault| fault.logged(&*self.engine))?;
        Ok(Some(judgement.map(|(chosen, text)| (Move::Custom(write_move(&chosen)), text))))
    }

    fn bot_search(&self, seat: Seat, level: pb::BotLevel) -> BotSearch {
        let position = self.clone();
        Box::new(move |chance| {
            let think = |random: &mut Random| {
                let chosen = bots::choose(&position, seat, level, random)?;
                let text = position.unloaded(Purpose::Call)?.text(&chosen)?;
                Ok::<_, Fault>((Move::Custom(write_move(&chosen)), text))
            };
            Random::borrowing(chance, think).map_err(|it| it.logged(&*position.engine)).ok()
        })
    }
}

/// The set-up that these draws give.
#[cfg(test)]
pub fn set_up_with(
    engine: std::sync::Arc<dyn crate::custom::engine::Engine>,
    seats: usize,
    first: Seat,
    draws: Vec<u32>,
) -> EventKind {
    let start = Start { seats, first: first.index(), options: serde_json::json!({}) };
    EventKind::Custom(
        Position::new(engine, start).seatless_event(&mut Random::replaying(draws)).unwrap(),
    )
}
