//! Plays one seeded game at random, with a look at each position.

use std::{collections::BTreeSet, sync::Arc};

use serde_json::Value;

use super::{leaks, purity};
use crate::{
    api::BotLevel,
    custom::{
        board::{Position, typed},
        engine::{About, Engine, Fault, Purpose, Random, Start},
        json::size,
        render::Pictures,
        search::{
            bots::{choose, offered},
            tree::shares_of_win,
        },
    },
    limits::LogSize,
    rules::{Chance, GameState, Medium, Seat, Seats},
};

/// Of each ten seeds, one gets the costly checks, and one a game with another first seat and a
/// departure.
const THOROUGH: u64 = 1;
const WITH_DEPARTURE: u64 = 2;
const MOVES_BEFORE_DEPARTURE: usize = 3;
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
    let About { title, has, is_open, .. } = engine.about();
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
}

impl Run {
    fn play(&mut self) -> Result<(), Fault> {
        let random = &mut Random::new(Chance::seeded(self.seed));
        let twin = self.set_up(random)?;
        if !can_play(&*self.position.engine) {
            return self.look(&twin);
        }
        while let Some(seat) = pick(self.position.seats_to_move(), random) {
            let moves = self.game.story.len();
            if let Some(spender) = self.spent.iter().position(|it| it.has_spent_allowance()) {
                let problem = format!(
                    "never ends the game: after {moves} moves, seat {spender} has spent its \
                     allowance of moves or bytes"
                );
                return Err(Fault::failed("toMove", problem));
            }
            self.look(&twin)?;
            let has_departure = self.seed % 10 == WITH_DEPARTURE && self.position.start.seats > 2;
            if has_departure && moves == MOVES_BEFORE_DEPARTURE {
                self.leave(seat)?;
            } else {
                self.make_move(seat, random)?;
            }
        }
        self.look(&twin)?;
        let shares = shares_of_win(&self.position.scores, Seats::NONE);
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
        self.position.advance(None, effect)?;
        let mut twin = before.clone();
        twin.advance(None, opening(&mut Random::new(Chance::seeded(!self.seed)))?)?;
        let twin = twin.state.value()?;
        if self.is_thorough() && !before.engine.about().is_open {
            self.game.doubts.extend(leaks::doubt_opening(&self.position, &twin)?);
        }
        Ok(twin)
    }

    fn make_move(&mut self, seat: Seat, random: &mut Random) -> Result<(), Fault> {
        let position = self.position.clone();
        let chosen = choose(&position, seat, BotLevel::Random, random)?;
        random.take_draws();
        let rules = &mut position.loaded(Purpose::Call)?;
        let text = rules.text(&chosen)?;
        self.game.story.push(format!("{seat}: {text}"));
        if self.is_thorough() {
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
        self.position.advance(Some(seat), effect)
    }

    fn leave(&mut self, seat: Seat) -> Result<(), Fault> {
        self.game.story.push(format!("{seat} resigns"));
        self.position.depart(seat);
        let effect = self.position.leave(&mut self.position.loaded(Purpose::Call)?, seat)?;
        self.position.advance(None, effect)
    }

    /// Shows the position to everyone.
    fn look(&self, twin: &Value) -> Result<(), Fault> {
        let position = &self.position;
        // A server goes on without scores, but a resignation here would then have no winner.
        position.loaded(Purpose::Call)?.scores()?;
        let is_open = position.engine.about().is_open;
        let viewers = Seat::all(position.start.seats).map(Some).chain([None]);
        for seat in viewers.filter(|_| !is_open || self.is_thorough()) {
            let view = position.view(&mut position.loaded(Purpose::Call)?, seat)?;
            if !self.is_thorough() {
                continue;
            }
            for medium in [Medium::Text, Medium::Svg] {
                Pictures(position.engine.clone()).draw(&view, seat.map(Seat::index), medium)?;
            }
            if !is_open {
                purity::check_view(position, seat, &view)?;
                leaks::check(position, seat, &view, twin, self.seed)?;
            }
        }
        Ok(())
    }
}
