//! Writes a message of any size as JSON. prost-reflect builds a tree that takes some 900 bytes for
//! each value, so it gets a large message in small pieces, and no custom game's values at all.

use std::collections::BTreeMap;

use prost::Message;
use prost_reflect::{Kind, MessageDescriptor};
use prost_types::value::Kind as ValueKind;
use serde::{
    Serialize, Serializer,
    ser::{Error, SerializeMap},
};

use super::fields::Field;
use crate::server::json::WithZeroes;

/// A message up to this size is given to prost-reflect whole.
const PIECE_BYTES: usize = 2 << 10;

/// Serialises as [`WithZeroes`] does, though with its keys in another order. It takes only what
/// this server has encoded, where a field that is no list occurs once.
pub struct InPieces<'a>(pub &'a MessageDescriptor, pub &'a [u8]);

impl Serialize for InPieces<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self(of, mut protobuf) = self;
        if of.full_name() == "google.protobuf.Value" {
            let value = prost_types::Value::decode(protobuf).map_err(S::Error::custom)?;
            return Value(&value).serialize(serializer);
        }
        // The other well-known types are not written as objects of their fields.
        if protobuf.len() <= PIECE_BYTES || of.package_name() == "google.protobuf" {
            return WithZeroes::decode(of, protobuf)
                .map_err(S::Error::custom)?
                .serialize(serializer);
        }
        let (mut scalars, mut messages) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        while !protobuf.is_empty() {
            let field = Field::take(&mut protobuf).map_err(S::Error::custom)?;
            let known = of.get_field(field.number).filter(|known| !known.is_map());
            match (known.map(|known| known.kind()), field.content) {
                (Some(Kind::Message(_)), Some(content)) => {
                    messages.entry(field.number).or_default().push(content);
                }
                _ => scalars.extend_from_slice(field.whole),
            }
        }
        let scalars = WithZeroes::decode(of, &scalars).map_err(S::Error::custom)?;
        let scalars = serde_json::to_value(scalars).map_err(S::Error::custom)?;
        let mut object = serializer.serialize_map(None)?;
        for field in of.fields() {
            let name = field.json_name();
            match (field.kind(), messages.get(&field.number()), scalars.get(name)) {
                (Kind::Message(of), Some(items), _) if field.is_list() => {
                    let items = Vec::from_iter(items.iter().map(|item| InPieces(&of, item)));
                    object.serialize_entry(name, &items)?;
                }
                (Kind::Message(of), Some(only), _) => {
                    object.serialize_entry(name, &InPieces(&of, only[0]))?;
                }
                (.., Some(scalar)) => object.serialize_entry(name, scalar)?,
                _ => {}
            }
        }
        object.end()
    }
}

struct Value<'a>(&'a prost_types::Value);

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0.kind {
            None | Some(ValueKind::NullValue(_)) => serializer.serialize_none(),
            Some(ValueKind::BoolValue(truth)) => serializer.serialize_bool(*truth),
            Some(ValueKind::NumberValue(number)) => serializer.serialize_f64(*number),
            Some(ValueKind::StringValue(text)) => serializer.serialize_str(text),
            Some(ValueKind::ListValue(list)) => {
                serializer.collect_seq(list.values.iter().map(Value))
            }
            Some(ValueKind::StructValue(object)) => {
                serializer.collect_map(object.fields.iter().map(|(key, it)| (key, Value(it))))
            }
        }
    }
}
