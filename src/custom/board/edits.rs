//! The difference between two JSON values. A log keeps these in place of states.
//!
//! JSON Patch has no edit for part of a string, and its libraries rewrite a whole deck to take off
//! the top card, so this is a format of its own.

use serde::{Deserialize, Serialize};
use serde_json::{Value, from_value};

use crate::{custom::json::size, limits::MAX_JSON_DEPTH};

/// So many equal items in a row show that two lists are in step again.
const RUN: usize = 3;
/// How many items may be added and removed in one place, if the rest is to be recognised.
const WINDOW: usize = 48;
/// A shorter string is written whole.
const LONG_STRING: usize = 32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, try_from = "Value")]
pub enum Step {
    Index(usize),
    Key(String),
}

/// Stored as a JSON array, whose length tells the kind. Logs hold it, so it can never change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, try_from = "Vec<Value>")]
pub enum Edit {
    /// Removes a key.
    Remove((Vec<Step>,)),
    Set(Vec<Step>, Value),
    /// At an index of a list or a byte of a string, removes so many and inserts the value's.
    Splice(Vec<Step>, usize, usize, Value),
}

// serde's untagged enums try each variant and build an error for each miss, which is slow.
impl TryFrom<Value> for Step {
    type Error = serde_json::Error;

    fn try_from(step: Value) -> Result<Self, Self::Error> {
        match step {
            Value::String(key) => Ok(Self::Key(key)),
            index => from_value(index).map(Self::Index),
        }
    }
}

impl TryFrom<Vec<Value>> for Edit {
    type Error = serde_json::Error;

    fn try_from(parts: Vec<Value>) -> Result<Self, Self::Error> {
        match parts.len() {
            1 => from_value(parts.into()).map(Self::Remove),
            2 => from_value(parts.into()).map(|(path, value)| Self::Set(path, value)),
            _ => from_value(parts.into())
                .map(|(path, at, removed, added)| Self::Splice(path, at, removed, added)),
        }
    }
}

/// Never much larger than `new` itself.
pub fn between(old: &Value, new: &Value) -> Vec<Edit> {
    let mut edits = Vec::new();
    compare(&mut Vec::new(), old, new, &mut edits);
    if edits.len() > RUN && size(&edits) > size(new) {
        return vec![Edit::Set(Vec::new(), new.clone())];
    }
    edits
}

fn compare(path: &mut Vec<Step>, old: &Value, new: &Value, edits: &mut Vec<Edit>) {
    match (old, new) {
        _ if old == new => {}
        (Value::Object(old), Value::Object(new)) => {
            for key in old.keys().filter(|&key| !new.contains_key(key)) {
                edits.push(Edit::Remove(([&path[..], &[Step::Key(key.clone())]].concat(),)));
            }
            for (key, value) in new.iter().filter(|&(key, value)| old.get(key) != Some(value)) {
                path.push(Step::Key(key.clone()));
                match old.get(key) {
                    Some(before) => compare(path, before, value, edits),
                    None => edits.push(Edit::Set(path.clone(), value.clone())),
                }
                path.pop();
            }
        }
        (Value::Array(old), Value::Array(new)) => {
            for (mut at, mut removed, mut added) in gaps(old, new) {
                while let ([before, later @ ..], [after, rest @ ..]) = (removed, added)
                    && is_worth_entering(before)
                {
                    path.push(Step::Index(at));
                    compare(path, before, after, edits);
                    path.pop();
                    (at, removed, added) = (at + 1, later, rest);
                }
                if !removed.is_empty() || !added.is_empty() {
                    edits.push(Edit::Splice(path.clone(), at, removed.len(), added.into()));
                }
            }
        }
        (Value::String(before), Value::String(after)) if is_worth_entering(old) => {
            let (before, after) = (Vec::from_iter(before.chars()), Vec::from_iter(after.chars()));
            let bytes = |letters: &[char]| letters.iter().map(|it| it.len_utf8()).sum::<usize>();
            let (mut passed, mut offset) = (0, 0);
            for (at, removed, added) in gaps(&before, &after) {
                (passed, offset) = (at, offset + bytes(&after[passed..at]));
                let added = String::from_iter(added).into();
                edits.push(Edit::Splice(path.clone(), offset, bytes(removed), added));
            }
        }
        _ => edits.push(Edit::Set(path.clone(), new.clone())),
    }
}

fn is_worth_entering(value: &Value) -> bool {
    value.is_object() || value.is_array() || value.as_str().is_some_and(|it| it.len() > LONG_STRING)
}

/// Each stretch in which the lists differ: its index in `new`, and what each list has there.
fn gaps<'a, T: PartialEq>(old: &'a [T], new: &'a [T]) -> Vec<(usize, &'a [T], &'a [T])> {
    let same_end = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
    let (mut old, mut new) = (&old[..old.len() - same_end], &new[..new.len() - same_end]);
    let (mut found, mut at) = (Vec::new(), 0);
    loop {
        let same = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        (old, new, at) = (&old[same..], &new[same..], at + same);
        if old.is_empty() && new.is_empty() {
            return found;
        }
        let (removed, added) = next_in_step(old, new);
        found.push((at, &old[..removed], &new[..added]));
        (old, new, at) = (&old[removed..], &new[added..], at + added);
    }
}

/// How many items to skip in each list, until they are in step again or both have ended.
fn next_in_step<T: PartialEq>(old: &[T], new: &[T]) -> (usize, usize) {
    let run = |list: &'_ [T], skipped: usize| skipped..list.len().min(skipped + RUN);
    let is_in_step = |&(a, b): &(usize, usize)| {
        a < old.len() && b < new.len() && old[run(old, a)] == new[run(new, b)]
    };
    // Most changes keep the length, so those come first, and are looked for at any distance.
    let overwritten = |most: usize| (1..most).map(|n| (n, n));
    let shifted = (1..=WINDOW.min(old.len() + new.len()))
        .flat_map(|sum| (0..=sum).map(move |a| (a, sum - a)));
    let near = overwritten(if old.len() == new.len() { RUN } else { 0 });
    let mut tried = near.chain(shifted).chain(overwritten(old.len()));
    tried.find(is_in_step).unwrap_or((old.len(), new.len()))
}

/// `None` if the edit does not fit the value, which may then be half changed.
pub fn apply(edit: &Edit, root: &mut Value) -> Option<()> {
    match edit {
        Edit::Remove((path,)) => {
            let (Step::Key(key), parents) = path.split_last()? else { return None };
            find(root, parents)?.as_object_mut()?.remove(key).map(drop)
        }
        Edit::Set(path, value) => {
            match path.split_last() {
                Some((Step::Key(key), parents)) => {
                    find(root, parents)?.as_object_mut()?.insert(key.clone(), value.clone());
                }
                _ => find(root, path)?.clone_from(value),
            }
            Some(())
        }
        Edit::Splice(path, at, removed, added) => {
            let range = *at..at.checked_add(*removed)?;
            match (find(root, path)?, added) {
                (Value::Array(items), Value::Array(added)) if range.end <= items.len() => {
                    items.splice(range, added.iter().cloned());
                }
                (Value::String(text), Value::String(added)) => {
                    text.get(range.clone())?;
                    text.replace_range(range, added);
                }
                _ => return None,
            }
            Some(())
        }
    }
}

fn find<'a>(root: &'a mut Value, path: &[Step]) -> Option<&'a mut Value> {
    // Or a series of edits could nest a value until dropping it overflows the stack.
    if path.len() > MAX_JSON_DEPTH {
        return None;
    }
    path.iter().try_fold(root, |value, step| match step {
        Step::Index(index) => value.get_mut(index),
        Step::Key(key) => value.get_mut(key),
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;

    /// The size of the stored edits, which must lead from one value to the other.
    fn stored_size(old: &Value, new: &Value) -> usize {
        let stored = serde_json::to_string(&between(old, new)).unwrap();
        let mut value = old.clone();
        for edit in serde_json::from_str::<Vec<Edit>>(&stored).unwrap() {
            apply(&edit, &mut value).unwrap();
        }
        assert_eq!(&value, new);
        stored.len()
    }

    fn any_value() -> impl Strategy<Value = Value> {
        let leaf = prop_oneof![
            Just(Value::Null),
            (0..3).prop_map(Value::from),
            "[aé🦈]{0,40}".prop_map(Value::from),
        ];
        leaf.prop_recursive(3, 40, 8, |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..8).prop_map(Value::from),
                prop::collection::btree_map("[a-c0]", inner, 0..4).prop_map(Value::from_iter),
            ]
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..Default::default()
        })]

        #[test]
        fn edits_lead_from_any_value_to_any_other(
            old in prop::collection::vec(any_value(), 0..6),
            new in prop::collection::vec(any_value(), 0..6),
            other in any_value(),
        ) {
            let (old, new) = (Value::from(old), Value::from(new));
            stored_size(&old, &new);
            // They may not fit another value, but never panic on it.
            between(&old, &new).iter().for_each(|edit| _ = apply(edit, &mut other.clone()));
        }
    }

    #[test]
    fn a_small_change_to_a_large_state_is_small() {
        let old = json!({
            "deck": Vec::from_iter(0..5000),
            "cells": vec![0; 5000],
            "rows": vec![vec!["sea"; 70]; 70],
            "board": "é.".repeat(2500),
        });
        let changes: [fn(&mut Value); 6] = [
            |state| drop(state["deck"].as_array_mut().unwrap().remove(0)),
            |state| state["deck"].as_array_mut().unwrap().rotate_left(2),
            |state| state["deck"].as_array_mut().unwrap().swap(7, 4000),
            |state| (state["cells"][3], state["cells"][4444]) = (json!(1), json!(2)),
            |state| (state["rows"][1][9], state["rows"][2][60]) = (json!(1), json!(2)),
            |state| state["board"] = json!(format!("x.{}éx", "é.".repeat(2498))),
        ];
        for (at, change) in changes.into_iter().enumerate() {
            let mut new = old.clone();
            change(&mut new);
            assert!(stored_size(&old, &new) < 100, "change {at}");
        }
    }

    #[test]
    fn the_stored_form_stays_readable() {
        let stored = r#"[[["a"]], [["b"], null], [["c", 0], 1, 1, [7, 8]], [["d"], 2, 0, "!"]]"#;
        let mut state = json!({ "a": 1, "c": [[1, 2, 3]], "d": "é?" });
        for edit in serde_json::from_str::<Vec<Edit>>(stored).unwrap() {
            apply(&edit, &mut state).unwrap();
        }
        assert_eq!(state, json!({ "b": null, "c": [[1, 7, 8, 3]], "d": "é!?" }));
        for malformed in ["[]", "[[], 0, 0]", "[[], 0, 0, [], 0]", "[[-1], 0]", "[[[]]]", "[0, 0]"]
        {
            assert!(serde_json::from_str::<Edit>(malformed).is_err(), "{malformed}");
        }
    }
}
