//! Each part of the rules as a call into `host.js`.

use cpu_time::ThreadTime;
use serde::Serialize;
use serde_json::Value;

use super::{interpreter::Interpreter, pool::Pool};
use crate::{
    api::BotLevel,
    custom::engine::{Fault, Question, Random, Session, Start},
    limits::{MAX_LISTED_MOVES, MAX_SEARCH_CPU},
    rules::Seats,
};

/// What a call costs beyond its steps, and each so many bytes of JSON that it is given, in steps.
const WORK_PER_CALL: u64 = 60;
const BYTES_PER_WORK: u64 = 2;

enum Use<'a> {
    /// The interpreter goes back to this pool.
    Call(&'a Pool),
    Search {
        began: ThreadTime,
    },
}

pub struct ScriptSession<'a> {
    /// Taken only when this is dropped.
    interpreter: Option<Interpreter>,
    used_for: Use<'a>,
    uncounted_work: u64,
}

impl<'a> ScriptSession<'a> {
    /// Without a pool, it is for a search.
    pub fn new(interpreter: Interpreter, pool: Option<&'a Pool>) -> Self {
        interpreter.meter.restart_time();
        let used_for = pool.map_or_else(|| Use::Search { began: ThreadTime::now() }, Use::Call);
        Self { interpreter: Some(interpreter), used_for, uncounted_work: 0 }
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
        if matches!(self.used_for, Use::Search { .. }) {
            interpreter.meter.restart_time_at_next_tick();
        }
        self.uncounted_work += WORK_PER_CALL + arguments.len() as u64 / BYTES_PER_WORK;
        interpreter.call(part, arguments, random)
    }
}

impl Drop for ScriptSession<'_> {
    fn drop(&mut self) {
        if let (Use::Call(pool), Some(interpreter)) = (&self.used_for, self.interpreter.take())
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

    fn play_out(&mut self, moves: u32, out: Seats, random: &mut Random) -> Result<bool, Fault> {
        Ok(self.call("a playout", (moves, out.bits()), Some(random))? == true)
    }

    fn work(&self) -> u64 {
        self.interpreter.as_ref().map_or(0, |it| it.meter.steps()) + self.uncounted_work
    }

    fn is_out_of_time(&self) -> bool {
        matches!(self.used_for, Use::Search { began } if began.elapsed() > MAX_SEARCH_CPU)
    }
}
