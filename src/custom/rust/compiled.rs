//! The engine of a game in Rust: it turns JSON into the game's own types and back.

use std::{
    any::type_name,
    hash::Hasher,
    panic::{AssertUnwindSafe, catch_unwind},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::game::{Game, Level, Refusal};
use crate::{
    custom::{
        engine::{
            About, Engine, Fault, KeyHasher, MoveKey, Parts, Purpose, Question, Random, Session,
            Start,
        },
        error::LoadError,
        options,
    },
    limits::MAX_LISTED_MOVES,
    rules::Chance,
};

/// Rust has no steps to count, so each move counts as so many.
const WORK_PER_MOVE: u64 = 50;
/// And so many bytes of a state that is saved or loaded count as one, which bounds a search's memory.
const BYTES_PER_WORK: u64 = 4;

pub struct Compiled<G> {
    game: G,
    about: About,
}

/// Runs one part of the rules. Their panic is a fault of that part.
fn run<T>(part: &'static str, work: impl FnOnce() -> T) -> Result<T, Fault> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str);
        let message = message.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
        Fault::failed(part, format!("panicked: {message}"))
    })
}

/// The same for a part that the game was found to have.
fn run_optional<T>(part: &'static str, work: impl FnOnce() -> Option<T>) -> Result<T, Fault> {
    run(part, work)?.ok_or_else(|| Fault::failed(part, "must always return `Some`, or never"))
}

fn write(part: &'static str, value: impl Serialize) -> Result<Value, Fault> {
    let written = run(part, || serde_json::to_value(value))?;
    written.map_err(|why| Fault::failed(part, format!("gave something that is not JSON: {why}")))
}

fn read_view<V: DeserializeOwned>(view: &Value) -> Result<V, Fault> {
    V::deserialize(view).map_err(|why| Fault::failed("view", format!("cannot be read back: {why}")))
}

fn refused(Refusal(why): Refusal) -> Fault {
    Fault::Refused(why)
}

impl<G: Game> Compiled<G> {
    pub fn new(game: G) -> Result<Self, LoadError> {
        let about = About {
            name: G::NAME.into(),
            title: G::TITLE.into(),
            version: G::VERSION.into(),
            seats: G::SEATS,
            is_open: G::OPEN,
            has: Parts::default(),
            contract: 0,
            how_to_play: G::ABOUT.into(),
            options: Value::Null,
            is_cooperative: G::COOPERATIVE,
            meant: G::MEANT.iter().map(|&name| name.into()).collect(),
        };
        let mut compiled = Self { game, about };
        let options = run("options", || compiled.game.options());
        compiled.about.options =
            options.map_err(|fault| LoadError(fault.explain(&compiled)))?.unwrap_or_default();
        compiled.about.has = compiled.find_parts().map_err(|fault| {
            let fault = fault.unless_refused("setup", "the fewest seats with the default options");
            LoadError(fault.explain(&compiled))
        })?;
        Ok(compiled)
    }

    fn find_parts(&self) -> Result<Parts, Fault> {
        let (game, random) = (&self.game, &mut Random::new(Chance::seeded(0)));
        let start = Start {
            seats: *G::SEATS.start(),
            first: 0,
            options: options::defaults(&self.about.options),
        };
        let mut state = run("setup", || game.setup(&start, random))?.map_err(refused)?;
        let seat = run("to_move", || game.to_move(&state))?.first().copied().unwrap_or(0);
        let view = match (G::OPEN, run("view", || game.view(&state, Some(seat)))?) {
            (true, None) => read_view(&write("setup", &state)?)?,
            (false, Some(view)) => view,
            _ => return Err(Fault::failed("view", "is needed exactly where `OPEN` is false")),
        };
        // A default cannot panic.
        let has = |part: &mut dyn FnMut() -> bool| run("", part).unwrap_or(true);
        Ok(Parts {
            moves: has(&mut || game.moves(&state, seat).is_some()),
            parse: has(&mut || game.parse("", &view, seat).is_some()),
            draw: has(&mut || game.draw(&view, Some(seat)).is_some()),
            svg: has(&mut || game.svg(&view, Some(seat)).is_some()),
            guess: has(&mut || game.guess(&view, seat, random).is_some()),
            bot: has(&mut || game.bot(&view, seat, Level::Random, random).is_some()),
            winners: has(&mut || game.winners(&state).is_some()),
            leave: has(&mut || game.leave_with(&mut state, seat, random)),
            // The opening cannot tell whether a game has these, and their defaults cost nothing.
            may_move: true,
            phase: true,
            timeout: true,
            undoable: true,
            eliminated: true,
            teams: true,
            upgrade: true,
            names: true,
        })
    }
}

impl<G: Game> Engine for Compiled<G> {
    fn about(&self) -> &About {
        &self.about
    }

    fn locate(&self, _: &str, _: &str) -> String {
        type_name::<G>().into()
    }

    fn session(&self, _: Purpose) -> Result<Box<dyn Session + '_>, Fault> {
        Ok(Box::new(Typed { game: &self.game, state: None, listed: Vec::new(), work: 0 }))
    }
}

struct Typed<'a, G: Game> {
    game: &'a G,
    state: Option<G::State>,
    /// The moves that a search has listed last.
    listed: Vec<G::Move>,
    work: u64,
}

impl<G: Game> Typed<'_, G> {
    fn held(&mut self) -> Result<(&G, &mut G::State), Fault> {
        let state = self.state.as_mut().ok_or_else(|| Fault::failed("setup", "has not run"))?;
        Ok((self.game, state))
    }

    fn list(&mut self, seat: usize) -> Result<(), Fault> {
        let (game, state) = self.held()?;
        self.listed = run_optional("moves", || game.moves(state, seat))?;
        self.listed.truncate(MAX_LISTED_MOVES);
        self.work += self.listed.len() as u64;
        Ok(())
    }

    fn make(&mut self, seat: usize, chosen: G::Move, random: &mut Random) -> Result<Value, Fault> {
        self.work += WORK_PER_MOVE;
        let (game, state) = self.held()?;
        run("play", || game.play(state, seat, chosen, random))?.map_err(refused)
    }
}

impl<G: Game> Session for Typed<'_, G> {
    fn setup(&mut self, start: &Start, random: &mut Random) -> Result<(), Fault> {
        self.state = Some(run("setup", || self.game.setup(start, random))?.map_err(refused)?);
        Ok(())
    }

    fn guess(&mut self, view: &Value, seat: usize, random: &mut Random) -> Result<(), Fault> {
        let view = read_view(view)?;
        self.state = Some(run_optional("guess", || self.game.guess(&view, seat, random))?);
        Ok(())
    }

    fn load(&mut self, state: &str) -> Result<(), Fault> {
        self.work += state.len() as u64 / BYTES_PER_WORK;
        let unreadable = |why| Fault::failed("State", format!("cannot be read back: {why}"));
        self.state = Some(serde_json::from_str(state).map_err(unreadable)?);
        Ok(())
    }

    fn state(&mut self) -> Result<Value, Fault> {
        let written = write("State", &*self.held()?.1)?;
        // A state that was stored and cannot be read, such as one with NaN, would end its game.
        self.load(&written.to_string()).map(|()| written)
    }

    fn seats_to_move(&mut self) -> Result<Value, Fault> {
        let (game, state) = self.held()?;
        run("to_move", || game.to_move(state).into())
    }

    fn moves(&mut self, seat: usize) -> Result<Value, Fault> {
        let (game, state) = self.held()?;
        write("moves", run_optional("moves", || game.moves(state, seat))?)
    }

    fn play(&mut self, seat: usize, chosen: &Value, random: &mut Random) -> Result<Value, Fault> {
        let unknown = |why| Fault::Refused(format!("that is no move of this game: {why}"));
        self.make(seat, serde_json::from_value(chosen.clone()).map_err(unknown)?, random)
    }

    fn scores(&mut self) -> Result<Value, Fault> {
        let (game, state) = self.held()?;
        run("scores", || game.scores(state).into())
    }

    fn ask(&mut self, question: Question) -> Result<Value, Fault> {
        let (game, state) = self.held()?;
        run(question.part(), || match question {
            Question::MayMove => json!(game.may_move(state)),
            Question::Phase => json!(game.phase(state)),
            Question::Eliminated => json!(game.eliminated(state)),
            Question::Winners => json!(game.winners(state)),
            Question::Teams => json!(game.teams(state)),
        })
    }

    fn undoable(&mut self, seat: usize, chosen: &Value) -> Result<bool, Fault> {
        let ((game, state), chosen) = (self.held()?, G::Move::deserialize(chosen));
        run("undoable", || chosen.is_ok_and(|chosen| game.undoable(state, seat, &chosen)))
    }

    fn leave(&mut self, seat: usize, random: &mut Random) -> Result<(), Fault> {
        let (game, state) = self.held()?;
        run_optional("leave", || game.leave_with(state, seat, random).then_some(()))
    }

    fn timeout(&mut self, seats: &[usize], random: &mut Random) -> Result<(), Fault> {
        let (game, state) = self.held()?;
        run("timeout", || game.timeout(state, seats, random))
    }

    fn upgrade(&mut self, state: &str) -> Result<(), Fault> {
        let mut state = serde_json::from_str(state).map_err(|why| Fault::failed("upgrade", why))?;
        run("upgrade", || self.game.upgrade(&mut state))?;
        self.load(&state.to_string())
    }

    fn view(&mut self, seat: Option<usize>) -> Result<Value, Fault> {
        let (game, state) = self.held()?;
        write("view", run_optional("view", || game.view(state, seat))?)
    }

    fn parse(&mut self, text: &str, view: &Value, seat: usize) -> Result<Value, Fault> {
        let view = read_view(view)?;
        write(
            "parse",
            run_optional("parse", || self.game.parse(text, &view, seat))?.map_err(refused)?,
        )
    }

    fn texts(&mut self, moves: &[Value]) -> Result<Value, Fault> {
        let text = |chosen: &Value| {
            let typed = serde_json::from_value(chosen.clone()).ok();
            let own = run("text", || self.game.text(&typed?))?;
            Ok(own.or(chosen.as_str().map(String::from)).unwrap_or_else(|| chosen.to_string()))
        };
        moves.iter().map(text).collect()
    }

    fn draw(&mut self, view: &Value, seat: Option<usize>) -> Result<Value, Fault> {
        let view = read_view(view)?;
        run_optional("draw", || self.game.draw(&view, seat)).map(Value::from)
    }

    fn svg(&mut self, view: &Value, seat: Option<usize>) -> Result<Value, Fault> {
        let view = read_view(view)?;
        run_optional("svg", || self.game.svg(&view, seat)).map(Value::from)
    }

    fn bot(
        &mut self,
        view: &Value,
        seat: usize,
        level: Level,
        random: &mut Random,
    ) -> Result<Value, Fault> {
        let view = read_view(view)?;
        write("bot", run_optional("bot", || self.game.bot(&view, seat, level, random))?)
    }

    fn list_keys(&mut self, seat: usize, keys: &mut Vec<MoveKey>) -> Result<(), Fault> {
        self.list(seat)?;
        run("moves", || {
            keys.extend(self.listed.iter().map(|chosen| {
                let mut hasher = KeyHasher::default();
                // A move that is not JSON is refused once it is played in earnest.
                serde_json::to_writer(&mut hasher, chosen).ok();
                hasher.finish()
            }))
        })
    }

    fn play_listed(
        &mut self,
        seat: usize,
        at: usize,
        random: &mut Random,
    ) -> Result<Option<u16>, Fault> {
        // A move cannot be cloned, so playing one uses the list up.
        if self.listed.is_empty() {
            self.list(seat)?;
        }
        let chosen = self.listed.drain(..).nth(at);
        let changed = || Fault::failed("moves", "gave two different lists for one state");
        self.make(seat, chosen.ok_or_else(changed)?, random)?;
        let (game, state) = self.held()?;
        let bits = |seats: Vec<usize>| {
            seats.iter().try_fold(0u16, |bits, &seat| (seat < 16).then(|| bits | (1 << seat)))
        };
        let named = bits(run("to_move", || game.to_move(state))?);
        let eliminated = bits(run("eliminated", || game.eliminated(state))?);
        Ok(named.zip(eliminated).map(|(named, eliminated)| named & !eliminated))
    }

    fn save(&mut self) -> Result<String, Fault> {
        let state = &*self.held()?.1;
        let saved = run("State", || serde_json::to_string(state))?;
        let saved = saved.map_err(|why| Fault::failed("State", format!("is not JSON: {why}")))?;
        self.work += saved.len() as u64 / BYTES_PER_WORK;
        Ok(saved)
    }

    fn work(&self) -> u64 {
        self.work
    }
}
