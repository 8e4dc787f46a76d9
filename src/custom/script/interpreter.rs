//! One QuickJS runtime that has loaded one script, within the limits of time, memory and stack.

use std::{
    mem,
    sync::{Arc, Mutex, PoisonError},
};

use rquickjs::{
    Coerced, Context, Ctx, Function, Module, Object, Runtime,
    context::{EvalOptions, intrinsic},
};
use serde_json::Value;

use super::{compare::is_same, meter::Meter, portable, shortcuts::Shortcuts, source::Source};
use crate::{
    custom::engine::{Fault, Random},
    games::names::shorten,
    limits::{
        MAX_LINES_BYTES, MAX_SCRIPT_CPU, MAX_SCRIPT_MEMORY_BYTES, MAX_SCRIPT_STACK_BYTES,
        MAX_STATE_BYTES,
    },
    rules::Chance,
};

/// The global under which the function of `host.js` is kept. No script's variable can have it.
const HOST: &str = "tidelog host";
/// The most of a script's message or stack that goes into one line of the log.
const LOGGED_COLUMNS: usize = 2000;
/// Measuring a heap walks all of it, so it is done once in so many uses.
const USES_PER_MEASUREMENT: u32 = 256;

/// All of the language but what reads the time or watches the garbage collector.
type Intrinsics = (
    intrinsic::Date,
    intrinsic::Eval,
    intrinsic::RegExpCompiler,
    intrinsic::RegExp,
    intrinsic::Json,
    intrinsic::Proxy,
    intrinsic::MapSet,
    intrinsic::TypedArrays,
    intrinsic::Promise,
);

pub struct Interpreter {
    context: Context,
    pub meter: Arc<Meter>,
    /// What `random.int` draws from. A call lends its own.
    random: Arc<Mutex<Random>>,
    has_failed: bool,
    uses: u32,
    measured_bytes: usize,
}

impl Interpreter {
    pub fn start(source: &Source, contract: u32) -> Result<Self, Fault> {
        let cannot_start = |error| Fault::failed("script", format!("cannot be started: {error}"));
        let (runtime, meter) = (Runtime::new().map_err(cannot_start)?, Arc::<Meter>::default());
        runtime.set_memory_limit(MAX_SCRIPT_MEMORY_BYTES);
        runtime.set_max_stack_size(MAX_SCRIPT_STACK_BYTES);
        let ticking = meter.clone();
        runtime.set_interrupt_handler(Some(Box::new(move || ticking.tick())));
        let interpreter = Self {
            context: Context::custom::<Intrinsics>(&runtime).map_err(cannot_start)?,
            meter,
            random: Mutex::new(Random::new(Chance::seeded(0))).into(),
            has_failed: false,
            uses: 0,
            measured_bytes: 0,
        };
        interpreter.context.with(|js| {
            interpreter
                .load(&js, source, contract)
                .map_err(|error| interpreter.fault("script", &js, error))
        })?;
        Ok(interpreter)
    }

    fn load(&self, js: &Ctx, source: &Source, contract: u32) -> rquickjs::Result<()> {
        if contract > 0 {
            portable::install(js)?;
        }
        let random = self.random.clone();
        let tell = Function::new(js.clone(), move |text: String, to: Option<Vec<usize>>| {
            let mut random = random.lock().unwrap_or_else(PoisonError::into_inner);
            match to {
                Some(seats) => random.say_to(&seats, text),
                None => random.say(text),
            }
        })?;
        let (random, script) = (self.random.clone(), source.file_name.clone());
        let draw = Function::new(js.clone(), move |n: u32| {
            let drawn =
                random.lock().unwrap_or_else(PoisonError::into_inner).int(n.max(1) as usize);
            // Release 0.2.0 made a draw above 2^31 negative, and its games must replay.
            if contract > 0 { drawn as f64 } else { f64::from(drawn as i32) }
        })?;
        let log = Function::new(js.clone(), move |line: String| {
            tracing::debug!(script, line = shorten(&line, LOGGED_COLUMNS), "console");
        })?;
        let mut options = EvalOptions::default();
        options.filename = Some("host".into());
        let prepare: Function = js.eval_with_options(include_str!("host.js"), options)?;
        let serve: Function = prepare.call((draw, log, tell, contract, MAX_LINES_BYTES))?;

        let module = Module::declare(js.clone(), &*source.file_name, &*source.text)?;
        let (module, evaluated) = module.eval()?;
        evaluated.finish::<()>()?;
        js.globals().set(HOST, serve.call::<_, Function>((module.namespace()?,))?)
    }

    /// Calls a part of `host.js` with a JSON array of arguments.
    pub fn call(
        &mut self,
        part: &'static str,
        arguments: &str,
        random: Option<&mut Random>,
    ) -> Result<Value, Fault> {
        let answer = self.run(part, random, |js| {
            js.globals().get::<_, Function>(HOST)?.call::<_, String>((part, arguments))
        })?;
        let answer = read_answer(part, &answer);
        self.has_failed |= matches!(answer, Err(Fault::Failed { .. }));
        answer
    }

    pub fn shortcuts(&mut self) -> Result<Shortcuts, Fault> {
        self.run("script", None, |js| Shortcuts::find(js, js.globals().get(HOST)?))
    }

    /// Lends the script `random` for the work. What it throws is a fault of the part.
    pub fn run<T>(
        &mut self,
        part: &'static str,
        mut random: Option<&mut Random>,
        work: impl FnOnce(&Ctx) -> rquickjs::Result<T>,
    ) -> Result<T, Fault> {
        let mut trade_random = || {
            if let Some(random) = &mut random {
                mem::swap(*random, &mut self.random.lock().unwrap_or_else(PoisonError::into_inner));
            }
        };
        trade_random();
        let answer =
            self.context.with(|js| work(&js).map_err(|error| self.fault(part, &js, error)));
        trade_random();
        self.has_failed |= answer.is_err();
        answer
    }

    /// As [`Session::holds`](crate::custom::engine::Session::holds).
    pub fn holds(&self, state: &Value) -> bool {
        self.context.with(|js| {
            let host = js.globals().get::<_, Function>(HOST);
            let own = host.and_then(|host| host.call(("the state itself",)));
            own.and_then(|own| is_same(&js, &own, state)).unwrap_or_else(|_| {
                js.catch();
                false
            })
        })
    }

    /// About the size of its heap. Call it after each use.
    pub fn bytes(&mut self) -> usize {
        // The first state comes with the second use.
        if self.uses < 2 || self.uses.is_multiple_of(USES_PER_MEASUREMENT) {
            self.measured_bytes = self.context.runtime().memory_usage().malloc_size as usize;
        }
        self.uses = self.uses.wrapping_add(1);
        self.measured_bytes
    }

    /// A fault may leave a script's globals half changed, and promises would pile up.
    pub fn is_reusable(&self) -> bool {
        !self.has_failed && !self.meter.has_stopped() && !self.context.runtime().is_job_pending()
    }

    fn fault(&self, part: &'static str, js: &Ctx, error: rquickjs::Error) -> Fault {
        if !error.is_exception() {
            return Fault::failed(part, format!("cannot be run: {error}"));
        }
        let thrown = js.catch();
        let stack = thrown.as_object().and_then(|it: &Object| it.get::<_, String>("stack").ok());
        let text = thrown.get::<Coerced<String>>().map(|it| it.0).unwrap_or_default();
        let problem = if self.meter.has_stopped() {
            format!("ran for longer than the limit of {MAX_SCRIPT_CPU:?}")
        } else if thrown.is_null() || text.contains("out of memory") {
            // With no memory for an error, QuickJS throws null.
            format!("passed the limit of {} MiB of memory", MAX_SCRIPT_MEMORY_BYTES >> 20)
        } else {
            format!("threw {}", shorten(&text, LOGGED_COLUMNS))
        };
        Fault::Failed { part, problem, stack: shorten(&stack.unwrap_or_default(), LOGGED_COLUMNS) }
    }
}

/// `!` and a refusal, or `?` and what is wrong with the part's result.
pub fn read_complaint(part: &'static str, answer: &str) -> Fault {
    match answer.strip_prefix('!') {
        Some(why) => Fault::Refused(shorten(why, LOGGED_COLUMNS)),
        None => {
            Fault::failed(part, shorten(answer.strip_prefix('?').unwrap_or(answer), LOGGED_COLUMNS))
        }
    }
}

/// JSON, or a complaint.
fn read_answer(part: &'static str, answer: &str) -> Result<Value, Fault> {
    if answer.starts_with(['!', '?']) {
        Err(read_complaint(part, answer))
    } else if answer.len() > 4 * MAX_STATE_BYTES {
        // Not worth parsing, only to be refused for its size.
        Err(Fault::failed(part, format!("gave more than the limit of {MAX_STATE_BYTES} bytes")))
    } else {
        serde_json::from_str(answer)
            .map_err(|why| Fault::failed(part, format!("gave bad JSON: {why}")))
    }
}
