//! A game's `options`: a small part of JSON Schema for each.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::json::{check_size, normalise};
use crate::{games::names::quoted, limits::MAX_OPTION_SCHEMAS_BYTES};

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Type {
    Integer,
    Number,
    Boolean,
    String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Schema {
    r#type: Option<Type>,
    minimum: Option<f64>,
    maximum: Option<f64>,
    r#enum: Option<Vec<Value>>,
    default: Value,
    #[serde(rename = "title")]
    _title: Option<String>,
    #[serde(rename = "description")]
    _description: Option<String>,
}

impl Schema {
    fn read(schema: &Value) -> Result<Self, String> {
        let mut schema = schema.clone();
        normalise(&mut schema);
        Self::deserialize(&schema).map_err(|why| format!("is no schema that is supported: {why}"))
    }

    /// The error ends a sentence that begins with the option's name.
    fn check(&self, value: &Value) -> Result<(), String> {
        let number = value.as_f64();
        // Without a type, a value is of the same kind as the default.
        let of_default = match self.default {
            Value::Bool(_) => Type::Boolean,
            Value::Number(_) => Type::Number,
            _ => Type::String,
        };
        let (fits, wanted) = match self.r#type.unwrap_or(of_default) {
            _ if self.r#type.is_none() && self.r#enum.is_some() => (true, ""),
            Type::Integer => (number.is_some_and(|it| it.fract() == 0.0), "a whole number"),
            Type::Number => (number.is_some(), "a number"),
            Type::Boolean => (value.is_boolean(), "true or false"),
            Type::String => (value.is_string(), "a string"),
        };
        if !fits {
            Err(format!("must be {wanted}"))
        } else if let Some(allowed) = self.r#enum.as_ref().filter(|it| !it.contains(value)) {
            Err(format!("must be one of {}", Value::from(allowed.clone())))
        } else if let Some((least, _)) = self.minimum.zip(number).filter(|(least, it)| it < least) {
            Err(format!("must be at least {least}"))
        } else if let Some((most, _)) = self.maximum.zip(number).filter(|(most, it)| it > most) {
            Err(format!("must be at most {most}"))
        } else {
            Ok(())
        }
    }
}

/// The error ends a sentence that begins with "`options`".
pub fn check_schemas(schemas: &Value) -> Result<(), String> {
    if !schemas.is_null() && !schemas.is_object() {
        return Err("must be an object, with a schema for each option".into());
    }
    check_size(schemas, MAX_OPTION_SCHEMAS_BYTES)?;
    for (name, schema) in schemas.as_object().into_iter().flatten() {
        let schema = Schema::read(schema).map_err(|why| format!("has {name:?}, which {why}"))?;
        schema
            .check(&schema.default)
            .map_err(|why| format!("has {name:?}, whose default {why}"))?;
    }
    Ok(())
}

pub fn defaults(schemas: &Value) -> Value {
    let schemas = schemas.as_object().into_iter().flatten();
    let defaults = schemas.map(|(name, schema)| (name.clone(), schema["default"].clone()));
    let mut defaults = Map::from_iter(defaults).into();
    normalise(&mut defaults);
    defaults
}

/// The `given` options, with the defaults of the others. A game without schemas takes any.
pub fn complete(schemas: &Value, mut given: Value) -> Result<Value, String> {
    let Some(known) = schemas.as_object() else { return Ok(given) };
    normalise(&mut given);
    let mut options = defaults(schemas);
    for (name, value) in given.as_object().into_iter().flatten() {
        let Some(schema) = known.get(name) else {
            let names = Vec::from_iter(known.keys().map(|name| quoted(name))).join(", ");
            let names = if names.is_empty() { "none" } else { &names };
            return Err(format!("there is no option {}; this game has {names}", quoted(name)));
        };
        Schema::read(schema)?.check(value).map_err(|why| format!("{} {why}", quoted(name)))?;
        options[name] = value.clone();
    }
    Ok(options)
}
