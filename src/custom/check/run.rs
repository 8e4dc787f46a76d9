//! Plays one seeded game at random, with a look at each position.

use std::{collections::BTreeSet, sync::Arc};

use serde_json::Value;

use super::{clicks, leaks, purity};
use crate::{
    api::BotLevel,
    custom::{
        board::{Position, typed},
        engine::{About, Engine, Fault, Purpose, Random, Start},
        json::size,
        render::Pictures,
        search::bots::{choose, offered},
    },
    limits::LogSize,
    rules::{Chance, GameState, Medium, Seat, Seats},
};

/// Of each ten seeds, one gets the costly checks, and one a game with another first seat and a
/// departure.
const THOROUGH: u64 = 1;
const WITH_DEPARTURE: u64 = 2;
const MOVES_BEFORE_DEPARTURE: usize = 3;
/// About one in so many moves is an optional one, and a timed phase ends in place of one in so many.
const MOVES_PER_OPTIONAL_MOVE: usize = 4;
const MOVES_PER_TIMEOUT: usize = 16;
/// The costly checks stop after so many moves of a game.
const THOROUGH_MOVES: usize = 200;

/// One seeded game, whatever came of it.
#[derive(Default)]
pub struct Playthrough {
    /// Each move and departure, in words.
    pub story: Vec<String>,
    /// Each seat's share of the win, if seat 0 started and the game was played to its end.
    pub shares: Option<Vec<f64>>,
    /// What ended the game early.
    pub fault: Option<String>,
    /// What may be meant.
    pub doubts: BTreeSet<String>,
}

/// Whether the game has a bot that can play it.
pub fn can_play(engine: &dyn Engine) -> bool {
    !offered(engine.about()).0.is_empty()
}

/// The optional parts that were found, so that a misspelt one is missed, and the bots they give.
pub fn summary(engine: &dyn Engine) -> String {
    let About { title, has, is_open, is_cooperative, options, how_to_play, contract, .. } =
        engine.about();
    // A game in Rust has those parts by default, and the compiler finds a misspelt one.
    let is_script = *contract > 0;
    let parts = [
        ("open", *is_open),
        ("view", !is_open),
        ("moves", has.moves),
        ("leave", has.leave),
        ("parse", has.parse),
        ("draw", has.draw),
        ("svg", has.svg),
        ("guess", has.guess),
        ("bot", has.bot),
        ("mayMove", is_script && has.may_move),
        ("phase", is_script && has.phase),
        ("timeout", is_script && has.timeout),
        ("undoable", is_script && has.undoable),
        ("eliminated", is_script && has.eliminated),
        ("teams", is_script && has.teams),
        ("winners", has.winners),
        ("cooperative", *is_cooperative),
        ("options", !options.is_null()),
        ("about", !how_to_play.is_empty()),
    ];
    let parts = Vec::from_iter(parts.into_iter().filter(|&(_, has)| has).map(|(part, _)| part));
    let bots = match offered(engine.about()) {
        ([], why) => format!("no bot, since {why}"),
        ([_], why) => format!("only the random bot, since {why}"),
        _ => "bots of every level".into(),
    };
    format!("{title} has {}. It gets {bots}.", parts.join(", "))
}

/// Everything about the game depends on the seed alone.
pub fn play(engine: &Arc<dyn Engine>, options: &Value, seed: u64) -> Playthrough {
    let range = &engine.about().seats;
    let counts = Vec::from_iter(range.clone());
    // By tens, so that each number of seats gets each kind of game.
    let seats = counts[(seed / 10) as usize % counts.len()];
    let first = if seed % 10 == WITH_DEPARTURE { seats - 1 } else { 0 };
    let position = Position::new(engine.clone(), Start { seats, first, options: options.clone() });
    let mut run = Run {
        position,
        seed,
        game: Playthrough::default(),
        spent: vec![LogSize::default(); seats],
        timeouts: LogSize::default(),
    };
    let fault = run.play().err();
    Playthrough { fault: fault.map(|fault| fault.explain(&**engine)), ..run.game }
}

fn pick(seats: Seats, random: &mut Random) -> Option<Seat> {
    seats.iter().nth(random.int(seats.len().max(1)))
}

struct Run {
    position: Position,
    seed: u64,
    game: Playthrough,
    /// Of each seat's allowance.
    spent: Vec<LogSize>,
    timeouts: LogSize,
}

impl Run {
    fn play(&mut self) -> Result<(), Fault> {
        let random = &mut Random::new(Chance::seeded(self.seed));
        let twin = self.set_up(random)?;
        if !can_play(&*self.position.engine) {
            return self.look(&twin);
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
            self.look(&twin)?;
            let has_departure = self.seed % 10 == WITH_DEPARTURE && self.position.start.seats > 2;
            let is_late = self.position.is_timed() && random.int(MOVES_PER_TIMEOUT) == 0;
            match (self.optional_mover(random)?, pick(self.position.seats_to_move(), random)) {
                (_, Some(seat)) if has_departure && moves == MOVES_BEFORE_DEPARTURE => {
                    self.leave(seat, random)?
                }
                (Some(seat), _) | (_, Some(seat)) if !is_late => self.make_move(seat, random)?,
                _ => self.time_out(random)?,
            }
        }
        self.look(&twin)?;
        let shares = self.position.shares_of_win();
        self.game.shares = (self.seed % 10 != WITH_DEPARTURE).then_some(shares);
        Ok(())
    }

    fn is_thorough(&self) -> bool {
        self.seed % 10 == THOROUGH && self.game.story.len() < THOROUGH_MOVES
    }

    /// Returns the state of another opening, in which chance fell otherwise.
    fn set_up(&mut self, random: &mut Random) -> Result<Value, Fault> {
        let before = self.position.clone();
        let opening = |random: &mut Random| {
            let effect = before.set_up(&mut before.unloaded(Purpose::Call)?, random);
            effect.map_err(|fault| fault.unless_refused("setup", "the options"))
        };
        let effect = opening(random)?;
        if self.is_thorough() {
            purity::check_setup(&before, &effect)?;
        }
        self.position.advance(None, &effect.change)?;
        let mut twin = before.clone();
        let other = opening(&mut Random::new(Chance::seeded(!self.seed)))?;
        twin.advance(None, &other.change)?;
        let state = twin.state.value()?;
        if self.is_thorough() && !before.engine.about().is_open {
            self.game.doubts.extend(leaks::doubt_opening(&self.position, &state)?);
            let openings = [(&self.position, &effect), (&twin, &other)];
            self.game.doubts.extend(leaks::doubt_opening_lines(openings)?);
        }
        Ok(state)
    }

    fn make_move(&mut self, seat: Seat, random: &mut Random) -> Result<(), Fault> {
        let position = self.position.clone();
        let chosen = choose(&position, seat, BotLevel::Random, random)?;
        random.take_log();
        let rules = &mut position.loaded(Purpose::Call)?;
        let text = rules.text(&chosen)?;
        self.game.story.push(format!("{seat}: {text}"));
        if self.is_thorough() {
            self.game.doubts.extend(clicks::doubt(&position, seat)?);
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
            self.game.doubts.extend(leaks::check_move(&position, seat, &chosen, &effect)?);
        }
        let is_state =
            |value: &Value| position.state.value().is_ok_and(|it| leaks::has_keys_of(value, &it));
        if effect.change.edits.is_empty() && is_state(&effect.announcement) {
            let problem =
                "returned a new state, which is only announced; change the state in place";
            self.game.doubts.insert(Fault::failed("play", problem).explain(&*position.engine));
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
    fn look(&self, twin: &Value) -> Result<(), Fault> {
        let position = &self.position;
        // A server goes on without scores, but a resignation here would then have no winner.
        position.loaded(Purpose::Call)?.scores()?;
        if position.engine.about().has.teams {
            position.loaded(Purpose::Call)?.teams()?;
        }
        let is_open = position.engine.about().is_open;
        let viewers = Seat::all(position.start.seats).map(Some).chain([None]);
        for seat in viewers.filter(|_| !is_open || self.is_thorough()) {
            let view = position.view(&mut position.loaded(Purpose::Call)?, seat)?;
            if !self.is_thorough() {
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
                leaks::check(position, seat, &view, twin, self.seed)?;
            }
        }
        Ok(())
    }
}
