//! Each part of the rules as a call into `host.js`.

use rquickjs::Ctx;
use serde::Serialize;
use serde_json::Value;

use super::{
    interpreter::{Interpreter, read_complaint},
    pool::Pool,
    shortcuts::{Answer, Shortcuts},
};
use crate::{
    api::BotLevel,
    custom::engine::{Fault, MoveKey, Question, Random, Session, Start},
    limits::MAX_LISTED_MOVES,
};

/// What a call costs beyond its steps, and each so many bytes of JSON that it is given, in steps.
const WORK_PER_CALL: u64 = 60;
const BYTES_PER_WORK: u64 = 2;
const WORK_PER_SHORTCUT: u64 = 4;

pub struct ScriptSession<'a> {
    /// Found at their first use. They come first, to be dropped first.
    shortcuts: Option<Shortcuts>,
    /// Taken only when this is dropped.
    interpreter: Option<Interpreter>,
    /// Where the interpreter goes back to.
    pool: Option<&'a Pool>,
    uncounted_work: u64,
}

impl<'a> ScriptSession<'a> {
    /// Without a pool, it is for a search.
    pub fn new(interpreter: Interpreter, pool: Option<&'a Pool>) -> Self {
        interpreter.meter.restart_time();
        Self { shortcuts: None, interpreter: Some(interpreter), pool, uncounted_work: 0 }
    }

    /// `arguments` is a tuple.
    fn call(
        &mut self,
        part: &'static str,
        arguments: impl Serialize,
        random: Option<&mut Random>,
    ) -> Result<Value, Fault> {
        let arguments =
            serde_json::to_string(&arguments).map_err(|why| Fault::failed(part, why))?;
        self.send(part, &arguments, random)
    }

    fn send(
        &mut self,
        part: &'static str,
        arguments: &str,
        random: Option<&mut Random>,
    ) -> Result<Value, Fault> {
        let interpreter =
            self.interpreter.as_mut().ok_or_else(|| Fault::failed(part, "is gone"))?;
        if self.pool.is_none() {
            interpreter.meter.restart_time_at_next_tick();
        }
        self.uncounted_work += WORK_PER_CALL + arguments.len() as u64 / BYTES_PER_WORK;
        interpreter.call(part, arguments, random)
    }

    fn shortcut<T>(
        &mut self,
        part: &'static str,
        random: Option<&mut Random>,
        call: impl FnOnce(&Shortcuts, &Ctx) -> Answer<T>,
    ) -> Result<T, Fault> {
        let interpreter =
            self.interpreter.as_mut().ok_or_else(|| Fault::failed(part, "is gone"))?;
        interpreter.meter.restart_time_at_next_tick();
        self.uncounted_work += WORK_PER_SHORTCUT;
        let shortcuts = match &self.shortcuts {
            Some(shortcuts) => shortcuts,
            None => self.shortcuts.insert(interpreter.shortcuts()?),
        };
        let answer = interpreter.run(part, random, |js| call(shortcuts, js))?;
        answer.map_err(|complaint| read_complaint(part, &complaint))
    }
}

impl Drop for ScriptSession<'_> {
    fn drop(&mut self) {
        self.shortcuts = None;
        if let (Some(pool), Some(interpreter)) = (self.pool, self.interpreter.take())
            && interpreter.is_reusable()
        {
            pool.put(interpreter);
        }
    }
}

impl Session for ScriptSession<'_> {
    fn setup(&mut self, start: &Start, random: &mut Random) -> Result<(), Fault> {
        self.call("setup", (start,), Some(random)).map(drop)
    }

    fn guess(&mut self, view: &Value, seat: usize, random: &mut Random) -> Result<(), Fault> {
        self.call("guess", (view, seat), Some(random)).map(drop)
    }

    fn load(&mut self, state: &str) -> Result<(), Fault> {
        self.send("load", &format!("[{state}]"), None).map(drop)
    }

    fn state(&mut self) -> Result<Value, Fault> {
        self.send("state", "[]", None)
    }

    fn holds(&mut self, state: &Value) -> bool {
        self.interpreter.as_ref().is_some_and(|interpreter| interpreter.holds(state))
    }

    fn seats_to_move(&mut self) -> Result<Value, Fault> {
        self.send("toMove", "[]", None)
    }

    fn moves(&mut self, seat: usize) -> Result<Value, Fault> {
        self.call("moves", (seat,), None)
    }

    fn moves_or_only(&mut self, seat: usize, chosen: &Value) -> Result<Value, Fault> {
        self.call("moves", (seat, chosen, MAX_LISTED_MOVES), None)
    }

    fn play(&mut self, seat: usize, chosen: &Value, random: &mut Random) -> Result<Value, Fault> {
        self.call("play", (seat, chosen), Some(random))
    }

    fn scores(&mut self) -> Result<Value, Fault> {
        self.send("scores", "[]", None)
    }

    fn ask(&mut self, question: Question) -> Result<Value, Fault> {
        self.send(question.part(), "[]", None)
    }

    fn undoable(&mut self, seat: usize, chosen: &Value) -> Result<bool, Fault> {
        Ok(self.call("undoable", (seat, chosen), None)? == true)
    }

    fn leave(&mut self, seat: usize, random: &mut Random) -> Result<(), Fault> {
        self.call("leave", (seat,), Some(random)).map(drop)
    }

    fn timeout(&mut self, seats: &[usize], random: &mut Random) -> Result<(), Fault> {
        self.call("timeout", (seats,), Some(random)).map(drop)
    }

    fn upgrade(&mut self, state: &str) -> Result<(), Fault> {
        self.load(state)?;
        self.send("upgrade", "[]", None).map(drop)
    }

    fn view(&mut self, seat: Option<usize>) -> Result<Value, Fault> {
        self.call("view", (seat,), None)
    }

    fn parse(&mut self, text: &str, view: &Value, seat: usize) -> Result<Value, Fault> {
        self.call("parse", (text, view, seat), None)
    }

    fn texts(&mut self, moves: &[Value]) -> Result<Value, Fault> {
        self.call("text", (moves,), None)
    }

    fn draw(&mut self, view: &Value, seat: Option<usize>) -> Result<Value, Fault> {
        self.call("draw", (view, seat), None)
    }

    fn svg(&mut self, view: &Value, seat: Option<usize>) -> Result<Value, Fault> {
        self.call("svg", (view, seat), None)
    }

    fn bot(
        &mut self,
        view: &Value,
        seat: usize,
        level: BotLevel,
        random: &mut Random,
    ) -> Result<Value, Fault> {
        self.call("bot", (view, seat, format!("{level:?}").to_lowercase()), Some(random))
    }

    fn list_keys(&mut self, seat: usize, keys: &mut Vec<MoveKey>) -> Result<(), Fault> {
        self.shortcut("moves", None, |it, js| it.list(js, seat, keys, MAX_LISTED_MOVES))?;
        self.uncounted_work += keys.len() as u64;
        Ok(())
    }

    fn play_listed(
        &mut self,
        seat: usize,
        at: usize,
        random: &mut Random,
    ) -> Result<Option<u16>, Fault> {
        self.shortcut("play", Some(random), |it, js| it.play(js, seat, at))
    }

    fn save(&mut self) -> Result<String, Fault> {
        let saved = self.shortcut("state", None, Shortcuts::save)?;
        self.uncounted_work += saved.len() as u64 / BYTES_PER_WORK;
        Ok(saved)
    }

    fn work(&self) -> u64 {
        self.interpreter.as_ref().map_or(0, |it| it.meter.steps()) + self.uncounted_work
    }
}
