//! Writes a reply's protobuf as JSON, without building it. prost-reflect would first build a tree,
//! which takes some 900 bytes for each value, and half as long as all the rest of a move.

use std::{collections::HashMap, sync::LazyLock};

use base64::{Engine, prelude::BASE64_STANDARD};
use prost::{Message, encoding::decode_varint};
use prost_reflect::{FieldDescriptor, Kind, MessageDescriptor};
use serde::{Serialize, Serializer, ser::Error};

use super::fields::Field;
use crate::server::json::{DESCRIPTORS, WithZeroes};

/// Each message's fields. Asking its descriptor takes a count that all threads share.
static MEMBERS: LazyLock<HashMap<String, Vec<Member>>> = LazyLock::new(|| {
    let members = |of: MessageDescriptor| of.fields().map(Member::from).collect();
    DESCRIPTORS.all_messages().map(|of| (of.full_name().into(), members(of))).collect()
});

struct Member {
    field: FieldDescriptor,
    number: u32,
    kind: Kind,
    /// It is left out when unset. Any other is written with its zero.
    is_optional: bool,
}

impl From<FieldDescriptor> for Member {
    fn from(field: FieldDescriptor) -> Self {
        let (number, kind) = (field.number(), field.kind());
        Self { number, kind, is_optional: field.supports_presence(), field }
    }
}

/// A message's values on the wire, each with the number of its field.
type Values<'a> = [(u32, &'a [u8])];

fn values_in(mut message: &[u8]) -> Result<Vec<(u32, &[u8])>, prost::DecodeError> {
    let mut values = Vec::new();
    while !message.is_empty() {
        let field = Field::take(&mut message)?;
        values.push((field.number, field.value));
    }
    Ok(values)
}

/// Serialises as [`WithZeroes`] does. It takes only what this server has encoded, where a field
/// that is no list occurs once, and lists of numbers are packed.
pub struct ReplyJson<'a>(pub &'a MessageDescriptor, pub &'a [u8]);

impl Serialize for ReplyJson<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let &Self(of, protobuf) = self;
        let broken = S::Error::custom;
        let well_known = of.full_name().strip_prefix("google.protobuf.");
        match well_known {
            Some("Timestamp") => {
                return to.collect_str(&prost_types::Timestamp::decode(protobuf).map_err(broken)?);
            }
            None | Some("Value" | "Struct" | "ListValue") => {}
            Some(_) => return WithZeroes::decode(of, protobuf).map_err(broken)?.serialize(to),
        }
        let values = values_in(protobuf).map_err(broken)?;
        let is_set = |member: &Member| values.iter().any(|&(number, _)| number == member.number);
        let members = MEMBERS.get(of.full_name()).into_iter().flatten();
        let mut written = members.filter(|member| !member.is_optional || is_set(member));
        if well_known.is_some() {
            // These stand for their one field.
            return written.next().map(|member| FieldJson(member, &values)).serialize(to);
        }
        to.collect_map(written.map(|member| (member.field.json_name(), FieldJson(member, &values))))
    }
}

struct FieldJson<'a>(&'a Member, &'a Values<'a>);

impl Serialize for FieldJson<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self(Member { field, number, kind, .. }, values) = self;
        let mut own = values.iter().filter(|it| it.0 == *number).map(|it| it.1);
        let item = |value| ValueJson(kind, value);
        match kind {
            Kind::Message(entry) if field.is_map() => {
                let Some([key, value]) = MEMBERS.get(entry.full_name()).map(Vec::as_slice) else {
                    return Err(S::Error::custom("a map's entry has a key and a value"));
                };
                let entries: Vec<_> =
                    own.map(values_in).collect::<Result<_, _>>().map_err(S::Error::custom)?;
                to.collect_map(entries.iter().map(|it| (FieldJson(key, it), FieldJson(value, it))))
            }
            _ if !field.is_list() => item(own.next().unwrap_or_default()).serialize(to),
            Kind::Message(_) | Kind::String | Kind::Bytes => to.collect_seq(own.map(item)),
            Kind::Double => to.collect_seq(own.flat_map(|packed| packed.chunks(8)).map(item)),
            _ => to.collect_seq(own.flat_map(|it| it.split_inclusive(|&b| b < 0x80)).map(item)),
        }
    }
}

/// No bytes stand for zero.
struct ValueJson<'a>(&'a Kind, &'a [u8]);

impl Serialize for ValueJson<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let &Self(kind, bytes) = self;
        let varint = || decode_varint(&mut { bytes }).unwrap_or_default();
        match kind {
            Kind::Message(of) => ReplyJson(of, bytes).serialize(to),
            Kind::String => to.serialize_str(str::from_utf8(bytes).map_err(S::Error::custom)?),
            Kind::Bytes => to.serialize_str(&BASE64_STANDARD.encode(bytes)),
            Kind::Bool => to.serialize_bool(varint() != 0),
            Kind::Uint32 => to.serialize_u32(varint() as u32),
            Kind::Int32 => to.serialize_i32(varint() as i32),
            Kind::Uint64 => to.collect_str(&varint()),
            Kind::Double => match f64::from_le_bytes(bytes.try_into().unwrap_or_default()) {
                f64::INFINITY => to.serialize_str("Infinity"),
                f64::NEG_INFINITY => to.serialize_str("-Infinity"),
                number if number.is_nan() => to.serialize_str("NaN"),
                number => to.serialize_f64(number),
            },
            Kind::Enum(of) if of.full_name() == "google.protobuf.NullValue" => to.serialize_none(),
            Kind::Enum(of) => match of.get_value(varint() as i32) {
                Some(known) => to.serialize_str(known.name()),
                None => to.serialize_i32(varint() as i32),
            },
            other => Err(S::Error::custom(format!("the API has no field of {other:?}"))),
        }
    }
}

#[cfg(test)]
mod tests {
    use prost_reflect::{DynamicMessage, MapKey, Value};
    use rand::{RngExt, SeedableRng, seq::IndexedRandom};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::server::json;

    fn any_value(kind: &Kind, rng: &mut ChaCha8Rng, depth: u32) -> Value {
        let number: u64 = rng.random::<u64>() >> rng.random_range(0..64);
        match kind {
            Kind::Message(of) => Value::Message(any_message(of, rng, depth + 1)),
            Kind::String => Value::String(["", "é\"\n"][number as usize % 2].into()),
            Kind::Bytes => Value::Bytes(number.to_le_bytes().to_vec().into()),
            Kind::Bool => Value::Bool(rng.random()),
            Kind::Uint32 => Value::U32(number as u32),
            Kind::Int32 => Value::I32(number as i32),
            Kind::Uint64 => Value::U64(number),
            Kind::Double => {
                Value::F64(*[0.0, 3.0, -0.1, f64::NAN, f64::INFINITY].choose(rng).unwrap())
            }
            Kind::Enum(_) => Value::EnumNumber(rng.random_range(0..8)),
            other => panic!("teach `ValueJson` {other:?}"),
        }
    }

    fn any_message(of: &MessageDescriptor, rng: &mut ChaCha8Rng, depth: u32) -> DynamicMessage {
        let examples: &[&str] = match of.full_name().strip_prefix("google.protobuf.") {
            Some("Timestamp") => &[r#""1970-01-01T00:00:00Z""#, r#""2026-12-31T23:59:59.120Z""#],
            Some("Duration") => &[r#""0s""#, r#""1.500s""#],
            Some("Struct") => &["{}", r#"{"": {"a": [null]}}"#],
            Some("Value") => &["null", "0", "false", r#""""#, "[]", r#"[{"a": 1.5}, [true], {}]"#],
            _ => &[],
        };
        if let Some(example) = examples.choose(rng) {
            return json::read(of, example.as_bytes()).unwrap();
        }
        let mut message = DynamicMessage::new(of.clone());
        for field in of.fields().filter(|_| depth < 3) {
            let (count, kind) = (rng.random_range(0..3), field.kind());
            let value = match &kind {
                _ if count == 0 => continue,
                _ if field.is_map() => Value::Map(
                    [(MapKey::String("".into()), any_value(&Kind::String, rng, 0))].into(),
                ),
                _ if field.is_list() => {
                    Value::List((0..count).map(|_| any_value(&kind, rng, depth)).collect())
                }
                _ => any_value(&kind, rng, depth),
            };
            message.set_field(&field, value);
        }
        message
    }

    #[test]
    fn every_reply_reads_as_the_library_writes_it() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let methods = DESCRIPTORS.services().flat_map(|it| Vec::from_iter(it.methods()));
        for of in methods.flat_map(|method| vec![method.output(); 20]) {
            let protobuf = any_message(&of, &mut rng, 0).encode_to_vec();
            let ours = serde_json::to_value(ReplyJson(&of, &protobuf)).unwrap();
            assert_eq!(ours, serde_json::json!(WithZeroes::decode(&of, &protobuf).unwrap()));
        }
    }
}
