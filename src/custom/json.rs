//! JSON values: their limits, and their form on the wire.

use std::io;

use prost_types::{ListValue, Struct, value::Kind};
use serde_json::{Number, Value};

use crate::limits::MAX_JSON_DEPTH;

/// Up to here, a double holds every whole number.
const LARGEST_EXACT: f64 = 9_007_199_254_740_992.0;

/// The error ends a sentence that begins with the value's name.
pub fn check_size(value: &Value, max_bytes: usize) -> Result<(), String> {
    match most_bytes(value, MAX_JSON_DEPTH) {
        None => Err(format!("is nested deeper than the limit of {MAX_JSON_DEPTH} levels")),
        Some(most) if most > max_bytes && size(value) > max_bytes => {
            Err(format!("is larger than the limit of {max_bytes} bytes of JSON"))
        }
        Some(_) => Ok(()),
    }
}

/// No less than the value's [`size`], and far quicker to find. `None` if it has more levels.
fn most_bytes(value: &Value, levels: usize) -> Option<usize> {
    // With its quotes, and every byte written as an escape.
    let quoted = |text: &str| 2 + "\\u0000".len() * text.len();
    let inside = |value| most_bytes(value, levels - 1);
    match value {
        Value::Array(_) | Value::Object(_) if levels == 0 => None,
        Value::Array(items) => items.iter().try_fold(2, |sum, item| Some(sum + inside(item)? + 1)),
        Value::Object(fields) => {
            fields.iter().try_fold(2, |sum, (key, it)| Some(sum + quoted(key) + inside(it)? + 2))
        }
        Value::String(text) => Some(quoted(text)),
        _ => Some("-2.2250738585072014e-308".len()),
    }
}

/// In bytes of compact JSON.
pub fn size(value: &impl serde::Serialize) -> usize {
    struct Count(usize);
    impl io::Write for Count {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 += bytes.len();
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut count = Count(0);
    serde_json::to_writer(&mut count, value).map_or(usize::MAX, |()| count.0)
}

/// About how much memory the value takes.
pub fn parsed_bytes(value: &Value) -> usize {
    // A map allocates room for eleven entries at a time.
    const MAP_BYTES: usize = 11 * size_of::<(String, Value)>();
    size_of::<Value>()
        + match value {
            Value::Array(items) => items.iter().map(parsed_bytes).sum(),
            Value::Object(fields) if !fields.is_empty() => {
                let field = |(key, it): (&String, _)| 32 + key.len() + parsed_bytes(it);
                MAP_BYTES + fields.iter().map(field).sum::<usize>()
            }
            Value::String(text) => text.len(),
            _ => 0,
        }
}

/// The wire has only doubles, but serde tells 3 from 3.0. `None` for NaN and the infinities.
pub fn number(double: f64) -> Option<Number> {
    let is_whole = double.fract() == 0.0 && double.abs() <= LARGEST_EXACT;
    if is_whole { Some((double as i64).into()) } else { Number::from_f64(double) }
}

/// Gives each number the form that it has after a trip over the wire, so that equal moves compare equal.
pub fn normalise(value: &mut Value) {
    match value {
        Value::Number(own) => {
            if let Some(normal) = own.as_f64().and_then(number) {
                *own = normal;
            }
        }
        Value::Array(items) => items.iter_mut().for_each(normalise),
        Value::Object(fields) => fields.values_mut().for_each(normalise),
        _ => {}
    }
}

pub fn read(value: &prost_types::Value) -> Result<Value, &'static str> {
    Ok(match value.kind.as_ref().ok_or("holds a value of no kind")? {
        Kind::NullValue(_) => Value::Null,
        Kind::BoolValue(truth) => Value::Bool(*truth),
        Kind::NumberValue(double) => number(*double).ok_or("holds NaN or an infinity")?.into(),
        Kind::StringValue(text) => Value::String(text.clone()),
        Kind::ListValue(list) => list.values.iter().map(read).collect::<Result<_, _>>()?,
        Kind::StructValue(object) => read_object(object)?,
    })
}

pub fn read_or_null(value: Option<&prost_types::Value>) -> Value {
    value.and_then(|value| read(value).ok()).unwrap_or_default()
}

pub fn read_object(object: &Struct) -> Result<Value, &'static str> {
    object.fields.iter().map(|(key, value)| Ok((key.as_str(), read(value)?))).collect()
}

pub fn write(value: &Value) -> prost_types::Value {
    let kind = match value {
        Value::Null => Kind::NullValue(0),
        Value::Bool(truth) => Kind::BoolValue(*truth),
        Value::Number(number) => Kind::NumberValue(number.as_f64().unwrap_or_default()),
        Value::String(text) => Kind::StringValue(text.clone()),
        Value::Array(items) => {
            Kind::ListValue(ListValue { values: items.iter().map(write).collect() })
        }
        Value::Object(_) => Kind::StructValue(write_object(value)),
    };
    prost_types::Value { kind: Some(kind) }
}

pub fn write_object(object: &Value) -> Struct {
    let fields = object.as_object().into_iter().flatten();
    Struct { fields: fields.map(|(key, value)| (key.clone(), write(value))).collect() }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_limit_on_size_holds_to_the_byte() {
        let numbers = json!([-f64::MIN_POSITIVE, i64::MIN, -0.000012345678901234567]);
        for value in [numbers, json!({ "\u{1}": "\u{1}" }), json!([[], {}]), json!(-f64::MAX)] {
            assert_eq!(check_size(&value, size(&value)), Ok(()));
            assert!(check_size(&value, size(&value) - 1).is_err(), "{value}");
        }
    }
}
