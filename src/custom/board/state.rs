//! A custom game's state, kept as text: parsed, it takes twenty times the memory. Folding a log only
//! collects its changes, which are applied when the rules need the state or they have piled up. So a
//! fold costs what its events hold, however large the state is.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Deserialize;
use serde_json::Value;

use super::edits::{self, Edit};
use crate::custom::engine::Fault;

/// Changes pile up to this many bytes more than half of the state.
const SPARE_BYTES: usize = 2048;
/// What keeping a change costs beyond its text.
const BYTES_PER_CHANGE: usize = 40;

/// `None` if it is not kept, or its log's edits do not fit. Clones share it, so that whoever applies
/// the changes does so for all.
#[derive(Clone)]
pub struct State(Option<Arc<Mutex<Stored>>>);

#[derive(Default)]
struct Stored {
    earlier: Arc<str>,
    /// Each `CustomEvent.change` since then.
    changes: Vec<Arc<[u8]>>,
    change_bytes: usize,
    /// Only in an audit, which so parses the state once and not for each move: the value after
    /// `changes`, and the change that comes next with the value after that.
    parsed: Option<Value>,
    next: Option<(Arc<[u8]>, Value)>,
}

fn lock(stored: &Mutex<Stored>) -> MutexGuard<'_, Stored> {
    stored.lock().unwrap_or_else(PoisonError::into_inner)
}

impl State {
    pub const ABSENT: Self = Self(None);

    /// The state before the set-up.
    pub fn null() -> Self {
        Self(Some(Mutex::new(Stored { earlier: "null".into(), ..Stored::default() }).into()))
    }

    pub fn of(value: &Value) -> Self {
        let earlier = value.to_string().into();
        Self(Some(Mutex::new(Stored { earlier, ..Stored::default() }).into()))
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        self.0.as_deref().map(lock).map_or(0, |it| it.earlier.len() + it.change_bytes)
    }

    /// `change` is a `CustomEvent.change`.
    pub fn edit(&mut self, change: &[u8]) {
        let Some(shared) = self.0.take() else { return };
        let (is_shared, mut old) = (Arc::strong_count(&shared) > 1, lock(&shared));
        let mut changes =
            if is_shared { old.changes.clone() } else { std::mem::take(&mut old.changes) };
        changes.push(change.into());
        let change_bytes = old.change_bytes + change.len() + BYTES_PER_CHANGE;
        // The set-up is a change as large as the state.
        let (earlier, first) = (old.earlier.clone(), changes[0].len());
        let has_piled_up = change_bytes - first > SPARE_BYTES + earlier.len().max(first) / 2;
        let parsed = old.next.take().filter(|(next, _)| **next == *change).map(|(_, it)| it);
        drop(old);
        let new = Stored { earlier, changes, change_bytes, parsed, next: None };
        self.0 = Some(Mutex::new(new).into());
        if has_piled_up && self.text().is_err() {
            *self = Self::ABSENT;
        }
    }

    /// Tells it the value after a change that is about to be folded in.
    pub fn expect(&self, change: Arc<[u8]>, after: Value) {
        if let Some(stored) = &self.0 {
            lock(stored).next = Some((change, after));
        }
    }

    /// Also gives the value, if that had to be worked out first.
    pub fn text(&self) -> Result<(Arc<str>, Option<Value>), Fault> {
        let shared = self.0.as_ref().ok_or_else(damaged)?;
        // The lock is not held for the work, since others ask for the size.
        let (earlier, changes, parsed) = match &mut *lock(shared) {
            stored if stored.changes.is_empty() => return Ok((stored.earlier.clone(), None)),
            stored => (stored.earlier.clone(), stored.changes.clone(), stored.parsed.take()),
        };
        let value = parsed.or_else(|| rebuild(&earlier, &changes)).ok_or_else(damaged)?;
        let text: Arc<str> = serde_json::to_string(&value).map_err(|_| damaged())?.into();
        *lock(shared) = Stored { earlier: text.clone(), ..Stored::default() };
        Ok((text, Some(value)))
    }

    pub fn value(&self) -> Result<Value, Fault> {
        let (text, value) = self.text()?;
        value.or_else(|| serde_json::from_str(&text).ok()).ok_or_else(damaged)
    }
}

fn rebuild(earlier: &str, changes: &[Arc<[u8]>]) -> Option<Value> {
    let mut value = serde_json::from_str(earlier).ok()?;
    changes.iter().try_for_each(|change| apply_change(change, &mut value).map(drop))?;
    Some(value)
}

/// Applies the edits of a `CustomEvent.change`, and returns them. `None` if they do not fit.
pub fn apply_change(change: &[u8], value: &mut Value) -> Option<Vec<Edit>> {
    #[derive(Deserialize)]
    struct Edits {
        e: Vec<Edit>,
    }
    let Edits { e: edits } = serde_json::from_slice(change).ok()?;
    edits.iter().try_for_each(|edit| edits::apply(edit, value)).map(|()| edits)
}

fn damaged() -> Fault {
    Fault::failed("state", "cannot be rebuilt from the log; run `tidelog verify`")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn set(key: &str, value: Value) -> Vec<u8> {
        json!({ "e": [[[key], value]] }).to_string().into()
    }

    #[test]
    fn it_stays_near_the_size_of_its_text_however_long_the_log() {
        let mut state = State::null();
        state.edit(json!({ "e": [[[], { "map": vec![0; 20_000] }]] }).to_string().as_bytes());
        let opening = state.clone();
        for turn in 0..5000 {
            state.edit(&set("turn", turn.into()));
            assert!(state.bytes() < 64_000, "{} bytes at turn {turn}", state.bytes());
        }
        assert_eq!(state.value().unwrap()["turn"], 4999);
        assert_eq!(state.bytes(), state.text().unwrap().0.len());
        assert_eq!(opening.value().unwrap().get("turn"), None);
    }

    #[test]
    fn a_value_that_was_expected_of_another_change_is_not_used() {
        let mut state = State::null();
        state.edit(br#"{"e":[[[],{}]]}"#);
        state.expect(set("a", 1.into()).into(), json!({ "a": 1 }));
        state.edit(&set("a", 2.into()));
        assert_eq!(state.value(), Ok(json!({ "a": 2 })));
    }
}
