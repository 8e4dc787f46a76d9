//! A custom game's state. Folding a log only collects its edits, and they are applied when the rules
//! next need the state. So a fold costs what its events hold, however large the state is.

use std::sync::{Arc, OnceLock};

use serde_json::Value;

use super::edits::{self, Edit};
use crate::custom::engine::Fault;

#[derive(Clone)]
pub struct State {
    /// An earlier state, as JSON text: a parsed one takes ten times the memory.
    earlier: Arc<str>,
    edits_since: Vec<Arc<[Edit]>>,
    /// Shared with clones, so that whoever works it out does so for all.
    current: Arc<OnceLock<Arc<str>>>,
}

impl State {
    /// The state before the set-up.
    pub fn null() -> Self {
        Self { earlier: "null".into(), edits_since: Vec::new(), current: Arc::default() }
    }

    pub fn edit(&mut self, edits: Vec<Edit>) {
        if let Some(current) = std::mem::take(&mut self.current).get() {
            (self.earlier, self.edits_since) = (current.clone(), Vec::new());
        }
        self.edits_since.push(edits.into());
    }

    /// Also gives the value, if that had to be worked out first.
    pub fn text(&self) -> Result<(&str, Option<Value>), Fault> {
        let value = self.current.get().is_none().then(|| self.value()).transpose()?;
        Ok((self.current.get().ok_or_else(damaged)?, value))
    }

    pub fn value(&self) -> Result<Value, Fault> {
        if let Some(current) = self.current.get() {
            return serde_json::from_str(current).map_err(|_| damaged());
        }
        let mut value = serde_json::from_str(&self.earlier).map_err(|_| damaged())?;
        let mut edits = self.edits_since.iter().flat_map(|edits| edits.iter());
        edits.try_for_each(|edit| edits::apply(edit, &mut value)).ok_or_else(damaged)?;
        let text = serde_json::to_string(&value).map_err(|_| damaged())?;
        self.current.get_or_init(|| text.into());
        Ok(value)
    }
}

fn damaged() -> Fault {
    Fault::failed("state", "cannot be rebuilt from the log; run `tidelog verify`")
}
