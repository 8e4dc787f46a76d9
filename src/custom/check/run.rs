//! Plays one seeded game at random, with a look at each position.

use std::{collections::BTreeSet, sync::Arc};

use serde_json::Value;

use super::{
    clicks, leaks, older, parts, purity,
    report::{Doubt, Playthrough},
    summary::can_play,
    turns::TellingTurns,
    variants::{Variant, variants},
    viewers::{self, Openings},
};
use crate::{
    api::BotLevel,
    custom::{
        board::{Position, typed},
        engine::{Engine, Fault, Purpose, Random, Start},
        json::size,
        render::Pictures,
        search::bots::choose,
    },
    limits::LogSize,
    rules::{Chance, GameState, Medium, Seat, Seats},
};

/// A round has one game for each number of seats. Of each ten rounds, one gets the costly checks,
/// one has another first seat and a departure, and in one the seats are often late.
const THOROUGH: u64 = 0;
const WITH_DEPARTURE: u64 = 1;
const OFTEN_LATE: u64 = 2;
const MOVES_BEFORE_DEPARTURE: usize = 3;
/// About one in so many moves is an optional one, and a timed phase ends in place of one in so many.
const MOVES_PER_OPTIONAL_MOVE: usize = 4;
const MOVES_PER_TIMEOUT: usize = 16;
/// The costly checks stop after so many moves of a game.
const THOROUGH_MOVES: usize = 200;

/// Everything about the game depends on the seed alone. With an `older` version, that plays the
/// first moves, and the game is then upgraded.
pub fn play(
    engine: &Arc<dyn Engine>,
    older: Option<&Arc<dyn Engine>>,
    options: &Value,
    seed: u64,
) -> Playthrough {
    let opener = older.unwrap_or(engine);
    let counts = Vec::from_iter(opener.about().seats.clone());
    let (game, in_a_round) = (seed.wrapping_sub(1), counts.len() as u64);
    let (seats, round) = (counts[(game % in_a_round) as usize], game / in_a_round % 10);
    let first = if round == WITH_DEPARTURE { seats - 1 } else { 0 };
    let mut run = Run {
        position: Position::new(opener.clone(), Start { seats, first, options: options.clone() }),
        seed,
        round,
        openings: Openings { own: Value::Null, twin: Value::Null },
        variants: Vec::new(),
        shows_spectators_all: None,
        telling_turns: TellingTurns::default(),
        game: Playthrough::default(),
        doubts: BTreeSet::new(),
        spent: vec![LogSize::default(); seats],
        timeouts: LogSize::default(),
    };
    let fault = run.play(older.map(|_| engine)).err();
    let engine = &*run.position.engine;
    let unmeant = run.doubts.into_iter().filter(|it| !engine.about().meant.contains(&it.name));
    let doubts = unmeant.map(|it| it.explain(engine)).collect();
    Playthrough { fault: fault.map(|fault| fault.explain(engine)), doubts, ..run.game }
}

fn pick(seats: Seats, random: &mut Random) -> Option<Seat> {
    seats.iter().nth(random.int(seats.len().max(1)))
}

struct Run {
    position: Position,
    seed: u64,
    round: u64,
    openings: Openings,
    /// Of the position, where it gets the costly checks and has secrets.
    variants: Vec<Variant>,
    /// In every unfinished position that was checked. One alone may just have no secret yet.
    shows_spectators_all: Option<bool>,
    telling_turns: TellingTurns,
    game: Playthrough,
    doubts: BTreeSet<Doubt>,
    /// Of each seat's allowance.
    spent: Vec<LogSize>,
    timeouts: LogSize,
}

impl Run {
    fn play(&mut self, upgrade_to: Option<&Arc<dyn Engine>>) -> Result<(), Fault> {
        let random = &mut Random::new(Chance::seeded(self.seed));
        let twin = self.set_up(random, upgrade_to.is_none())?;
        let mut openings = [self.position.clone(), twin];
        if let Some(engine) = upgrade_to {
            older::play_some(&mut self.position, &mut self.game.story, random)?;
            self.game.story.push("the game is upgraded".into());
            for position in [&mut self.position].into_iter().chain(&mut openings) {
                *position = position.taken_over_by(engine.clone());
                let effect = position.upgrade()?;
                position.advance(None, &effect.change)?;
            }
        }
        self.openings =
            Openings { own: openings[0].state.value()?, twin: openings[1].state.value()? };
        if !can_play(&*self.position.engine) {
            return self.look().and_then(|()| self.check_hides_something());
        }
        while !self.position.is_over() {
            let moves = self.game.story.len();
            if self.timeouts.has_spent_allowance() {
                return Err(Fault::failed("timeout", "never ends the game, though nobody moves"));
            }
            if let Some(spender) = self.spent.iter().position(|it| it.has_spent_allowance()) {
                let problem = format!(
                    "never ends the game: after {moves} moves, seat {spender} has spent its \
                     allowance of moves or bytes"
                );
                return Err(Fault::failed("toMove", problem));
            }
            self.look()?;
            let has_departure = self.round == WITH_DEPARTURE && self.position.start.seats > 2;
            let odds = if self.round == OFTEN_LATE { 2 } else { MOVES_PER_TIMEOUT };
            let is_late = self.position.is_timed() && random.int(odds) == 0;
            match (self.optional_mover(random)?, pick(self.position.seats_to_move(), random)) {
                (_, Some(seat)) if has_departure && moves == MOVES_BEFORE_DEPARTURE => {
                    self.leave(seat, random)?
                }
                (Some(seat), _) | (_, Some(seat)) if !is_late => self.make_move(seat, random)?,
                _ => self.time_out(random)?,
            }
        }
        self.look()?;
        self.check_hides_something()?;
        self.doubts.extend(self.telling_turns.judge(&self.position, &self.openings)?);
        self.doubts.extend(parts::doubt_teams(&self.position));
        let was_often_late = self.round == OFTEN_LATE && self.position.engine.about().has.timeout;
        let is_usual = self.round != WITH_DEPARTURE && !was_often_late;
        self.game.shares = is_usual.then(|| self.position.shares_of_win());
        Ok(())
    }

    fn check_hides_something(&self) -> Result<(), Fault> {
        let problem = "looks like a leak: it shows a spectator the whole state; \
                       leave the secrets out, or write open: true if there are none";
        if self.shows_spectators_all == Some(true) {
            Err(Fault::failed("view", problem))
        } else {
            Ok(())
        }
    }

    fn is_thorough(&self) -> bool {
        self.round == THOROUGH && self.game.story.len() < THOROUGH_MOVES
    }

    /// Returns another opening, in which chance fell otherwise.
    fn set_up(&mut self, random: &mut Random, is_checked: bool) -> Result<Position, Fault> {
        let is_thorough = is_checked && self.is_thorough();
        let before = self.position.clone();
        let opening = |random: &mut Random| {
            let effect = before.set_up(&mut before.unloaded(Purpose::Call)?, random);
            effect.map_err(|fault| fault.unless_refused("setup", "the options"))
        };
        let effect = opening(random)?;
        if is_thorough {
            purity::check_setup(&before, &effect)?;
        }
        self.position.advance(None, &effect.change)?;
        let mut twin = before.clone();
        let other = opening(&mut Random::new(Chance::seeded(!self.seed)))?;
        twin.advance(None, &other.change)?;
        if is_thorough && !before.engine.about().is_open {
            self.doubts.extend(leaks::doubt_opening(&self.position, &twin.state.value()?)?);
            let openings = [(&self.position, &effect), (&twin, &other)];
            self.doubts.extend(leaks::doubt_opening_lines(openings)?);
        }
        Ok(twin)
    }

    fn make_move(&mut self, seat: Seat, random: &mut Random) -> Result<(), Fault> {
        let position = self.position.clone();
        let chosen = match position.seats_to_move().contains(seat) {
            true => choose(&position, seat, BotLevel::Random, random)?,
            // Bots make no optional move, so `bot` need not have one.
            false => {
                let mut legal = position.loaded(Purpose::Call)?.listed_moves(seat)?;
                legal.swap_remove(random.int(legal.len()))
            }
        };
        random.take_log();
        let rules = &mut position.loaded(Purpose::Call)?;
        let text = rules.text(&chosen)?;
        self.game.story.push(format!("{seat}: {text}"));
        if self.is_thorough() {
            self.doubts.extend(clicks::doubt(&position, seat)?);
            let legal = rules.moves(seat)?;
            let read = typed::read(&position, rules, seat, &text, legal.as_deref());
            if read.map_err(|it| it.unless_refused("parse", &format!("{text:?}")))? != chosen {
                let part = if rules.about.has.parse { "parse" } else { "text" };
                return Err(Fault::failed(
                    part,
                    format!("makes {text:?} another move than {chosen}"),
                ));
            }
        }
        let source = if rules.about.has.moves { "`moves` lists" } else { "`bot` chose" };
        let effect = position.play(rules, seat, &chosen, random).map_err(|fault| {
            fault.unless_refused("play", &format!("the move {chosen}, which {source}"))
        })?;
        if self.is_thorough() {
            purity::check_move(&position, seat, &chosen, &effect)?;
        }
        if self.is_thorough() && !rules.about.is_open {
            self.doubts.extend(leaks::check_move(&position, seat, &chosen, &effect)?);
            viewers::check_spectator_of_move(&position, seat, &chosen, &effect)?;
            let made = (seat, &chosen, &effect);
            self.telling_turns.look_at_move(&position, made, &self.variants, &self.openings)?;
            if effect.change.is_undoable {
                let doubt = parts::check_undo(&position, made, &self.variants, &self.openings)?;
                self.doubts.extend(doubt);
            }
        }
        let is_state =
            |value: &Value| position.state.value().is_ok_and(|it| leaks::has_keys_of(value, &it));
        if effect.change.edits.is_empty() && is_state(&effect.announcement) {
            let problem =
                "returned a new state, which is only announced; change the state in place";
            self.doubts.insert(Doubt::new("returned-state", "play", problem));
        }
        let bytes = size(&(&chosen, &text, &effect.announcement, &effect.draws));
        self.spent[seat.index()].add_move(bytes + size(&effect.change) * 4 / 3);
        self.position.advance(Some(seat), &effect.change)
    }

    /// Now and then, a seat that may move and has a move.
    fn optional_mover(&self, random: &mut Random) -> Result<Option<Seat>, Fault> {
        let seats = self.position.seats_that_may_move().except(self.position.out);
        if seats.is_empty() || random.int(MOVES_PER_OPTIONAL_MOVE) > 0 {
            return Ok(None);
        }
        let Some(seat) = pick(seats, random) else { return Ok(None) };
        let legal = self.position.loaded(Purpose::Call)?.moves(seat)?;
        Ok(legal.is_some_and(|legal| !legal.is_empty()).then_some(seat))
    }

    fn time_out(&mut self, random: &mut Random) -> Result<(), Fault> {
        self.game.story.push("the phase times out".into());
        random.take_log();
        let effect = self.position.time_out(&mut self.position.loaded(Purpose::Call)?, random)?;
        self.timeouts.add_move(size(&effect.change));
        self.position.advance(None, &effect.change)
    }

    fn leave(&mut self, seat: Seat, random: &mut Random) -> Result<(), Fault> {
        random.take_log();
        self.game.story.push(format!("{seat} resigns"));
        self.position.depart(seat);
        let effect =
            self.position.leave(&mut self.position.loaded(Purpose::Call)?, seat, random)?;
        self.position.advance(None, &effect.change)
    }

    /// Shows the position to everyone.
    fn look(&mut self) -> Result<(), Fault> {
        let position = &self.position;
        // A server goes on without scores, but a resignation here would then have no winner.
        position.loaded(Purpose::Call)?.scores()?;
        if position.engine.about().has.teams {
            position.loaded(Purpose::Call)?.teams()?;
        }
        let is_open = position.engine.about().is_open;
        let viewers = Seat::all(position.start.seats).map(Some).chain([None]);
        let is_thorough = self.is_thorough();
        for seat in viewers.filter(|_| !is_open || is_thorough) {
            let view = position.view(&mut position.loaded(Purpose::Call)?, seat)?;
            if !is_thorough {
                continue;
            }
            for medium in [Medium::Text, Medium::Svg] {
                Pictures(position.engine.clone()).draw(
                    &view,
                    seat.map(Seat::index),
                    medium,
                    &Default::default(),
                )?;
            }
            if !is_open {
                purity::check_view(position, seat, &view)?;
                leaks::check(position, seat, &view, &self.openings.twin, self.seed)?;
                if seat.is_none() && !position.is_over() {
                    *self.shows_spectators_all.get_or_insert(true) &=
                        leaks::is_whole_state(&view, &position.state.value()?);
                }
            }
        }
        if self.is_thorough() && !position.is_over() { self.look_closely() } else { Ok(()) }
    }

    fn look_closely(&mut self) -> Result<(), Fault> {
        let (position, openings) = (&self.position, &self.openings);
        let seed = self.seed.wrapping_add(self.game.story.len() as u64);
        if position.is_timed() {
            parts::try_timeout(position, seed)?;
        }
        parts::try_optional_moves(position, seed)?;
        if position.engine.about().has.upgrade {
            self.doubts.extend(parts::try_upgrade(position)?);
        }
        if !position.engine.about().is_open {
            self.variants = variants(position, &openings.twin)?;
            self.doubts.extend(viewers::check_spectator(position, &self.variants, openings)?);
            self.telling_turns.look(position, &self.variants, openings)?;
        }
        Ok(())
    }
}
