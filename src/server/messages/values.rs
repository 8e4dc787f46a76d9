//! Counts a request's values before they are built. Built, a value of two bytes may take a kilobyte.

use prost::Message;
use prost_reflect::{Kind, MessageDescriptor};

use super::{fields::Field, uploads::malformed};
use crate::{limits::MAX_EVENT_VALUES, matches::Refusal, server::json::DESCRIPTORS};

/// How many braces and brackets are open around an event's keys, in the JSON of an import.
const EVENT_DEPTH: usize = 4;
/// prost refuses a message that is nested deeper.
const MAX_PROTOBUF_DEPTH: usize = 100;

struct Count {
    values: usize,
    limit: usize,
    of: &'static str,
}

impl Count {
    fn of_request(limit: usize) -> Self {
        Self { values: 0, limit, of: "the request" }
    }

    fn of_event() -> Self {
        Self { values: 0, limit: MAX_EVENT_VALUES, of: "an event" }
    }

    fn add(&mut self) -> Result<(), Refusal> {
        self.values += 1;
        if self.values > self.limit {
            let Self { of, limit, .. } = self;
            return Err(Refusal::limit(format!("{of} has more than the limit of {limit} values")));
        }
        Ok(())
    }
}

/// Counts the items of lists and objects. With `has_events`, each event has a count of its own.
pub fn check_json(text: &[u8], limit: usize, has_events: bool) -> Result<(), Refusal> {
    let (mut request, mut event) = (Count::of_request(limit), Count::of_event());
    let (mut bytes, mut depth, mut is_first) = (text.iter(), 0usize, false);
    while let Some(&byte) = bytes.next() {
        if byte.is_ascii_whitespace() {
            continue;
        }
        if byte == b',' || std::mem::take(&mut is_first) && !matches!(byte, b']' | b'}') {
            if has_events && depth >= EVENT_DEPTH { event.add()? } else { request.add()? }
        }
        match byte {
            b'[' | b'{' => (depth, is_first) = (depth + 1, true),
            b']' | b'}' => depth = depth.saturating_sub(1),
            b'"' => {
                while bytes.find(|byte| matches!(byte, b'"' | b'\\')) == Some(&b'\\') {
                    bytes.next();
                }
            }
            _ => {}
        }
        if depth < EVENT_DEPTH {
            event.values = 0;
        }
    }
    Ok(())
}

/// The request of this call, unless it holds more than `limit` values.
pub fn decode<T: Message + Default>(call: &str, bytes: &[u8], limit: usize) -> Result<T, Refusal> {
    // A value takes two bytes at least.
    if bytes.len() > 2 * limit.min(MAX_EVENT_VALUES) {
        let of = DESCRIPTORS.get_message_by_name(&format!("tidelog.v1.{call}Request"));
        check_protobuf(&of.ok_or_else(|| malformed("is of no known call"))?, bytes, limit)?;
    }
    T::decode(bytes).map_err(malformed)
}

/// Counts the items of lists and maps. Each event has a count of its own.
fn check_protobuf(of: &MessageDescriptor, bytes: &[u8], limit: usize) -> Result<(), Refusal> {
    count_fields(of, bytes, &mut Count::of_request(limit), 0)
}

/// What is malformed is refused here, since prost may build much of it before it notices.
fn count_fields(
    of: &MessageDescriptor,
    mut bytes: &[u8],
    count: &mut Count,
    depth: usize,
) -> Result<(), Refusal> {
    if depth > MAX_PROTOBUF_DEPTH {
        return Err(malformed("is nested too deeply"));
    }
    while !bytes.is_empty() {
        let field = Field::take(&mut bytes).map_err(malformed)?;
        let Some(known) = of.get_field(field.number) else { continue };
        if known.is_list() || known.is_map() {
            count.add()?;
        }
        if let Kind::Message(inner) = known.kind() {
            let wrong_type = || malformed(format!("has a `{}` that is no message", known.name()));
            let (content, mut event) = (field.content.ok_or_else(wrong_type)?, Count::of_event());
            let is_event = inner.full_name() == "tidelog.v1.Event";
            count_fields(&inner, content, if is_event { &mut event } else { count }, depth + 1)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::server::json;

    #[test]
    fn items_are_counted_to_the_last_and_text_is_not() {
        let of = DESCRIPTORS.get_message_by_name("google.protobuf.Value").unwrap();
        for (text, values) in
            [("[0, [ ], {}]", 3), (r#"{"a,\"[": [[1, 2]], "\\": "{,"}"#, 5), ("[[[[[0]]]]]", 5)]
        {
            let protobuf = json::read(&of, text.as_bytes()).unwrap().encode_to_vec();
            for limit in [values - 1, values] {
                let as_json = check_json(text.as_bytes(), limit, false).is_ok();
                let as_protobuf = check_protobuf(&of, &protobuf, limit).is_ok();
                assert_eq!([as_json, as_protobuf], [limit == values; 2], "{text} {limit}");
            }
        }
    }

    #[test]
    fn no_values_hide_behind_a_wrong_length_or_type() {
        let of = DESCRIPTORS.get_message_by_name("google.protobuf.Value").unwrap();
        // A list that is shorter than its item, and a map's entry that is marked as a number.
        for bytes in [&[0x32, 2, 0x0a, 2, 0x08, 0][..], &[0x2a, 2, 0x08, 0]] {
            assert!(check_protobuf(&of, bytes, 100).is_err(), "{bytes:?}");
        }
    }
}
