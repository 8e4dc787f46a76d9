//! The API's messages as canonical protobuf JSON.

use prost::Message;
use prost_reflect::{DynamicMessage, MessageDescriptor};
use serde_json::Value;

use crate::{
    cli::failure::Failure,
    games::names::printable,
    server::json::{self, DESCRIPTORS, WithZeroes},
};

/// Converts the messages of one type.
pub struct Json(MessageDescriptor);

impl Json {
    pub fn of(message_name: &str) -> Result<Self, Failure> {
        let name = format!("tidelog.v1.{message_name}");
        let descriptor = DESCRIPTORS.get_message_by_name(&name);
        descriptor.map(Self).ok_or_else(|| Failure::new(format!("the API has no {name}")))
    }

    /// Its keys are sorted, so the same message always gives the same text.
    pub fn write(&self, message: &impl Message) -> Result<Value, Failure> {
        let message = DynamicMessage::decode(self.0.clone(), &*message.encode_to_vec())?;
        Ok(serde_json::to_value(message)?)
    }

    pub fn write_all(&self, messages: &[impl Message]) -> Result<Value, Failure> {
        messages.iter().map(|message| self.write(message)).collect()
    }

    /// One line of JSON Lines, with its zeroes and its end.
    pub fn line(&self, message: &impl Message) -> Result<String, Failure> {
        Ok(self.compact(message)? + "\n")
    }

    /// With its zeroes, and no line break.
    pub fn compact(&self, message: &impl Message) -> Result<String, Failure> {
        let message = WithZeroes::decode(&self.0, &message.encode_to_vec())?;
        Ok(escaped(serde_json::to_string(&message)?))
    }

    /// The error names the line and the column.
    pub fn read<M: Message + Default>(&self, text: &str) -> Result<M, String> {
        let message = json::read(&self.0, text.as_bytes());
        message.map_err(|why| why.to_string())?.transcode_to().map_err(|why| why.to_string())
    }
}

/// Indented, and safe to print.
pub fn pretty(value: &Value) -> String {
    escaped(format!("{value:#}\n"))
}

/// The JSON with an escape for each character that could steer a terminal.
pub fn escaped(json: String) -> String {
    let mut text = String::with_capacity(json.len());
    for c in json.chars() {
        if c < '\x7f' || printable(c.encode_utf8(&mut [0; 4])).starts_with(c) {
            text.push(c);
        } else {
            text += &format!("\\u{:04x}", u32::from(c));
        }
    }
    text
}
