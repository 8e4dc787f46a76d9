//! Events that wait as protobuf. Built, one that holds many small values is over a hundred times
//! its size, so whatever holds a log or a part of one builds an event at a time.

use prost::{Message, bytes::Bytes};

use crate::api::{self as pb, event::RulesChanged};

#[derive(Clone)]
pub struct PackedEvent(Bytes);

/// The fields of an event that are read without building the rest.
#[derive(Message)]
pub struct Outline {
    #[prost(uint32, tag = "1")]
    pub sequence: u32,
    #[prost(uint32, repeated, tag = "4")]
    pub seats_to_move: Vec<u32>,
    #[prost(message, optional, tag = "44")]
    pub rules_changed: Option<RulesChanged>,
}

impl PackedEvent {
    pub fn new(protobuf: impl Into<Bytes>) -> Self {
        Self(protobuf.into())
    }

    pub fn of(event: &pb::Event) -> Self {
        Self::new(event.encode_to_vec())
    }

    pub fn protobuf(&self) -> &Bytes {
        &self.0
    }

    /// Bytes that are no event give the empty one, which no match takes in.
    pub fn build(&self) -> pb::Event {
        pb::Event::decode(&*self.0).unwrap_or_default()
    }

    pub fn outline(&self) -> Outline {
        Outline::decode(&*self.0).unwrap_or_default()
    }
}

/// A `GameRecord` whose events are packed. Its protobuf is the same.
#[derive(Clone, Message)]
pub struct PackedRecord {
    #[prost(uint32, tag = "1")]
    pub format_version: u32,
    #[prost(string, tag = "2")]
    pub game_id: String,
    #[prost(string, repeated, tag = "3")]
    pub names: Vec<String>,
    #[prost(bytes = "bytes", repeated, tag = "4")]
    events: Vec<Bytes>,
}

impl PackedRecord {
    pub fn with_events(self, events: impl IntoIterator<Item = PackedEvent>) -> Self {
        Self { events: events.into_iter().map(|event| event.0).collect(), ..self }
    }

    pub fn events(&self) -> impl ExactSizeIterator<Item = PackedEvent> {
        self.events.iter().cloned().map(PackedEvent)
    }
}

impl From<pb::GameRecord> for PackedRecord {
    fn from(pb::GameRecord { format_version, game_id, names, events }: pb::GameRecord) -> Self {
        let record = Self { format_version, game_id, names, events: Vec::new() };
        record.with_events(events.iter().map(PackedEvent::of))
    }
}

/// An `ImportGameRequest` whose events are packed. Its protobuf is the same.
#[derive(Message)]
pub struct PackedImport {
    #[prost(message, optional, tag = "1")]
    pub record: Option<PackedRecord>,
    #[prost(string, tag = "2")]
    pub request_id: String,
}

impl From<pb::ImportGameRequest> for PackedImport {
    fn from(pb::ImportGameRequest { record, request_id }: pb::ImportGameRequest) -> Self {
        Self { record: record.map(Into::into), request_id }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_packed_has_the_fields_of_the_api() {
        let changed = RulesChanged::default().with_version("abc").with_contract(1);
        let event = pb::Event::default().with_sequence(7).with_seats_to_move([0, 2]);
        let event = event.with_rules_changed(changed.clone());
        let Outline { sequence, seats_to_move, rules_changed } = PackedEvent::of(&event).outline();
        assert_eq!((sequence, seats_to_move, rules_changed), (7, vec![0, 2], Some(changed)));

        let record = pb::GameRecord::default().with_format_version(1).with_game_id("g");
        let record = record.with_names(["Ada"]).with_events([event, pb::Event::default()]);
        let request = pb::ImportGameRequest::default().with_record(record).with_request_id("r");
        assert_eq!(PackedImport::from(request.clone()).encode_to_vec(), request.encode_to_vec());
    }
}
