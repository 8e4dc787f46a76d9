//! Other states that a position might have had, to find out what a viewer can tell apart.

use serde_json::Value;

use crate::{
    custom::{
        board::{Position, State},
        engine::{Fault, Purpose},
    },
    rules::Seat,
};

/// Deep enough for `state.G.players[0].hand`.
const DEPTH: usize = 4;
/// Bounds the work on a large state.
const MOST_VARIANTS: usize = 120;

/// A place in a state.
#[derive(Clone, Default)]
pub struct Place {
    /// As an author writes it: `state.hands[1]`.
    pub words: String,
    /// The same as a JSON pointer.
    pub pointer: String,
    /// The keys that lead to it, without seats: `hands`.
    pub field: String,
    /// Whether it is one seat's item of a list, or lies in one.
    pub is_of_a_seat: bool,
    depth: usize,
}

impl Place {
    fn key(&self, key: &str) -> Self {
        let field =
            if self.field.is_empty() { key.into() } else { format!("{}.{key}", self.field) };
        let step = key.replace('~', "~0").replace('/', "~1");
        Self { field, ..self.inner(&format!(".{key}"), &step) }
    }

    fn seat(&self, seat: usize) -> Self {
        Self { is_of_a_seat: true, ..self.inner(&format!("[{seat}]"), &seat.to_string()) }
    }

    fn inner(&self, words: &str, step: &str) -> Self {
        let (words, pointer) = (self.words.clone() + words, format!("{}/{step}", self.pointer));
        Self { words, pointer, depth: self.depth + 1, ..self.clone() }
    }
}

/// A position with other contents in one place. No game may reach it, so a fault in it says nothing.
pub struct Variant {
    pub place: Place,
    pub position: Position,
}

/// `twin` is the state of another opening. Each list keeps its length, which is seldom a secret.
pub fn variants(position: &Position, twin: &Value) -> Result<Vec<Variant>, Fault> {
    let (state, mut found) = (position.state.value()?, Vec::new());
    let root = Place { words: "state".into(), ..Place::default() };
    vary(&state, &[twin], &root, position.start.seats, &mut found);
    let step = found.len().div_ceil(MOST_VARIANTS).max(1);
    let variant = |(place, value): (Place, Value)| {
        let mut other = state.clone();
        *other.pointer_mut(&place.pointer)? = value;
        let mut position = position.clone();
        position.state = State::of(&other);
        Some(Variant { place, position })
    };
    Ok(found.into_iter().step_by(step).filter_map(variant).collect())
}

fn vary(
    value: &Value,
    donors: &[&Value],
    place: &Place,
    seats: usize,
    found: &mut Vec<(Place, Value)>,
) {
    if let Some(fields) = value.as_object().filter(|_| place.depth < DEPTH) {
        for (key, field) in fields {
            let donors = Vec::from_iter(donors.iter().filter_map(|donor| donor.get(key)));
            vary(field, &donors, &place.key(key), seats, found);
        }
        return;
    }
    let items = value.as_array().map_or(&[][..], Vec::as_slice);
    if items.len() == seats && !place.is_of_a_seat && place.depth < DEPTH {
        for (at, item) in items.iter().enumerate() {
            // A neighbour has a hand to lend where the opening has none.
            let lent = donors.iter().filter_map(|donor| donor.get(at));
            let donors = Vec::from_iter(lent.chain([&items[(at + 1) % seats]]));
            vary(item, &donors, &place.seat(at), seats, found);
        }
    }
    let reversed = value.is_array().then(|| items.iter().rev().cloned().collect());
    let mut others = Vec::new();
    for other in donors.iter().map(|donor| blend(value, donor)).chain(reversed) {
        if other != *value && !others.contains(&other) {
            others.push(other);
        }
    }
    found.extend(others.into_iter().map(|other| (place.clone(), other)));
}

/// The shape of `value`, filled from `donor` as far as that goes.
fn blend(value: &Value, donor: &Value) -> Value {
    let or_own = |own: &Value, lent: Option<&Value>| lent.map_or(own.clone(), |it| blend(own, it));
    match value {
        Value::Array(items) => (0..).zip(items).map(|(at, it)| or_own(it, donor.get(at))).collect(),
        Value::Object(fields) => {
            fields.iter().map(|(key, it)| (key.as_str(), or_own(it, donor.get(key)))).collect()
        }
        _ if value.is_null() || donor.is_null() || donor.is_array() || donor.is_object() => {
            value.clone()
        }
        _ => donor.clone(),
    }
}

pub fn view(position: &Position, seat: Option<Seat>) -> Result<Value, Fault> {
    position.loaded(Purpose::Call)?.view(seat)
}
