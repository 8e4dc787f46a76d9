//! Finds the fields of a protobuf message without building it.

use prost::{
    DecodeError,
    encoding::{DecodeContext, WireType, decode_key, decode_varint, skip_field},
};

pub struct Field<'a> {
    pub number: u32,
    /// `None` unless it has a length, as messages and strings do.
    pub content: Option<&'a [u8]>,
    /// That, or else the bytes of its number.
    pub value: &'a [u8],
}

impl<'a> Field<'a> {
    /// Takes the first field off `message`, which an error leaves as it was.
    pub fn take(message: &mut &'a [u8]) -> Result<Self, DecodeError> {
        let mut rest = *message;
        let (number, wire_type) = decode_key(&mut rest)?;
        let mut value = rest;
        skip_field(wire_type, number, &mut rest, DecodeContext::default())?;
        let has_length = wire_type == WireType::LengthDelimited;
        if has_length {
            decode_varint(&mut value)?;
        }
        let value = &value[..value.len() - rest.len()];
        *message = rest;
        Ok(Self { number, content: has_length.then_some(value), value })
    }
}
