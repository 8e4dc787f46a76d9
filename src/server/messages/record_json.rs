//! Reads the JSON of an `ImportGameRequest` an event at a time. As one tree of prost-reflect, a long
//! record would take gigabytes.

use std::fmt;

use prost::Message;
use prost_reflect::{DynamicMessage, MessageDescriptor};
use serde::{
    Deserializer,
    de::{
        DeserializeSeed, Error, IntoDeserializer, MapAccess, SeqAccess, Visitor,
        value::MapAccessDeserializer,
    },
};

use crate::{
    api as pb,
    matches::{PackedEvent, PackedImport, PackedRecord},
    server::json::DESCRIPTORS,
};

pub fn read(text: &[u8]) -> serde_json::Result<PackedImport> {
    let events = Events(descriptor("tidelog.v1.Event")?);
    let record = Object { of: descriptor("tidelog.v1.GameRecord")?, key: "events", inner: events };
    let of = descriptor("tidelog.v1.ImportGameRequest")?;
    let mut input = serde_json::Deserializer::from_slice(text);
    let (request, record) = Object { of, key: "record", inner: record }.deserialize(&mut input)?;
    input.end()?;
    let record = record.map(|(record, events)| {
        typed(&record).map(|it: PackedRecord| it.with_events(events.unwrap_or_default()))
    });
    Ok(PackedImport { record: record.transpose()?, ..typed(&request)? })
}

fn descriptor(name: &str) -> serde_json::Result<MessageDescriptor> {
    DESCRIPTORS.get_message_by_name(name).ok_or_else(|| Error::custom("the API lacks a message"))
}

fn typed<T: Message + Default, E: Error>(message: &DynamicMessage) -> Result<T, E> {
    message.transcode_to().map_err(E::custom)
}

/// A message, one of whose keys is read by `inner`.
#[derive(Clone)]
struct Object<S> {
    of: MessageDescriptor,
    key: &'static str,
    inner: S,
}

impl<'de, S: DeserializeSeed<'de> + Clone> DeserializeSeed<'de> for Object<S> {
    type Value = (DynamicMessage, Option<S::Value>);

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Self::Value, D::Error> {
        input.deserialize_any(self)
    }
}

impl<'de, S: DeserializeSeed<'de> + Clone> Visitor<'de> for Object<S> {
    type Value = (DynamicMessage, Option<S::Value>);

    fn expecting(&self, to: &mut fmt::Formatter) -> fmt::Result {
        to.write_str("an object")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok((DynamicMessage::new(self.of), None))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        let mut others = OtherKeys { map, key: self.key, inner: self.inner, taken: None };
        let message =
            DynamicMessage::deserialize(self.of, MapAccessDeserializer::new(&mut others))?;
        Ok((message, others.taken))
    }
}

/// Passes on all of an object's entries but the one that it takes for itself.
struct OtherKeys<A, S, T> {
    map: A,
    key: &'static str,
    inner: S,
    taken: Option<T>,
}

impl<'de, A: MapAccess<'de>, S: DeserializeSeed<'de> + Clone> MapAccess<'de>
    for OtherKeys<A, S, S::Value>
{
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        while let Some(key) = self.map.next_key::<String>()? {
            if key != self.key {
                return seed.deserialize(key.into_deserializer()).map(Some);
            }
            self.taken = Some(self.map.next_value_seed(self.inner.clone())?);
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.map.next_value_seed(seed)
    }
}

#[derive(Clone)]
struct Events(MessageDescriptor);

impl<'de> DeserializeSeed<'de> for Events {
    type Value = Vec<PackedEvent>;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Self::Value, D::Error> {
        input.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Events {
    type Value = Vec<PackedEvent>;

    fn expecting(&self, to: &mut fmt::Formatter) -> fmt::Result {
        to.write_str("a list of events")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Vec::new())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut events = Vec::new();
        while let Some(event) = list.next_element_seed(self.0.clone())? {
            events.push(PackedEvent::of(&typed::<pb::Event, _>(&event)?));
        }
        Ok(events)
    }
}
