//! Catches what a script prints and how its rules fail, which otherwise go to the server's log.

use std::{
    fmt, mem,
    sync::{Arc, Mutex, PoisonError},
};

use tracing::{
    Event, Level, Subscriber,
    field::{Field, Visit},
};
use tracing_subscriber::{Layer, layer::Context, prelude::*};

/// A bot's search may print from thousands of moves.
const MOST_LINES: usize = 200;

#[derive(Clone, Default)]
pub struct Console {
    pub lines: Vec<String>,
    /// Each with its file and line, and its stack on further lines.
    pub errors: Vec<String>,
}

impl Console {
    /// Adds what `work` prints on this thread.
    pub fn during<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let shared = Arc::new(Mutex::new(mem::take(self)));
        let catcher = tracing_subscriber::registry().with(Catcher(shared.clone()));
        let result = tracing::subscriber::with_default(catcher, work);
        *self = mem::take(&mut shared.lock().unwrap_or_else(PoisonError::into_inner));
        result
    }
}

struct Catcher(Arc<Mutex<Console>>);

impl<S: Subscriber> Layer<S> for Catcher {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        let (mut fields, is_error) = (Fields::default(), *event.metadata().level() == Level::ERROR);
        event.record(&mut fields);
        let Console { lines, errors } = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let error =
            [fields.message].into_iter().chain(fields.frames).collect::<Vec<_>>().join("\n");
        match fields.line {
            Some(line) if lines.len() < MOST_LINES => lines.push(line),
            Some(_) if lines.len() == MOST_LINES => lines.push("… and more".into()),
            None if is_error && errors.len() < MOST_LINES && !errors.contains(&error) => {
                errors.push(error)
            }
            _ => {}
        }
    }
}

#[derive(Default)]
struct Fields {
    message: String,
    line: Option<String>,
    frames: Vec<String>,
}

impl Visit for Fields {
    fn record_str(&mut self, field: &Field, value: &str) {
        let is_authors = |frame: &&str| !frame.contains("(host:");
        match field.name() {
            "line" => self.line = Some(value.into()),
            "stack" => self.frames = value.lines().filter(is_authors).map(String::from).collect(),
            _ => {}
        }
    }

    fn record_debug(&mut self, field: &Field, value: &dyn fmt::Debug) {
        if field.name() == "message" {
            self.message = format!("{value:?}");
        }
    }
}
