//! Compares a script's value with JSON in place. That takes a fraction of the time of checking it in
//! JavaScript, writing it as text and parsing that.

use rquickjs::{Array, Ctx, Object, Result, Value as JsValue};
use serde_json::Value;

use crate::custom::json::number;

/// `true` only if the value is plain data whose JSON is `json`. `false` proves nothing.
pub fn is_same<'js>(js: &Ctx<'js>, value: &JsValue<'js>, json: &Value) -> Result<bool> {
    let (object, array) = (Object::new(js.clone())?, Array::new(js.clone())?);
    // An array inherits from both prototypes.
    if array.as_object().contains_key("toJSON")? {
        return Ok(false);
    }
    Prototypes { object: object.get_prototype(), array: array.as_object().get_prototype() }
        .is_same(value, json)
}

struct Prototypes<'js> {
    object: Option<Object<'js>>,
    array: Option<Object<'js>>,
}

impl<'js> Prototypes<'js> {
    fn is_same(&self, value: &JsValue<'js>, json: &Value) -> Result<bool> {
        Ok(match json {
            Value::Null => value.is_null(),
            Value::Bool(truth) => value.as_bool() == Some(*truth),
            Value::Number(told) => {
                // JavaScript rounds the digits of a larger whole number.
                let is_exact = |it: &serde_json::Number| {
                    !it.is_f64() || it.as_f64().is_some_and(|it| it.fract() != 0.0)
                };
                value.as_number().and_then(number).is_some_and(|it| it == *told && is_exact(&it))
            }
            Value::String(text) => match value.as_string() {
                Some(own) => own.to_string()? == *text,
                None => false,
            },
            Value::Array(items) => {
                let Some(array) = value.as_array() else { return Ok(false) };
                let length: f64 = array.as_object().get("length")?;
                if length != items.len() as f64 || array.as_object().get_prototype() != self.array {
                    return Ok(false);
                }
                for (at, item) in items.iter().enumerate() {
                    if !self.is_same(&array.get(at)?, item)? {
                        return Ok(false);
                    }
                }
                true
            }
            Value::Object(fields) => {
                let Some(object) = value.as_object().filter(|it| !it.is_proxy()) else {
                    return Ok(false);
                };
                if object.get_prototype() != self.object || object.len() != fields.len() {
                    return Ok(false);
                }
                for (key, field) in fields {
                    if !self.is_same(&object.get(key.as_str())?, field)? {
                        return Ok(false);
                    }
                }
                true
            }
        })
    }
}
