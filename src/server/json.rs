//! Protobuf messages as JSON, by their descriptors.

use std::{io, sync::LazyLock};

use prost_reflect::{DescriptorPool, DynamicMessage, MessageDescriptor, SerializeOptions};
use serde::{Serialize, Serializer};
use serde_json::ser::{CompactFormatter, Formatter};

/// Every service on the port, and the details of errors.
pub static DESCRIPTORS: LazyLock<DescriptorPool> = LazyLock::new(|| {
    let mut pool = DescriptorPool::global();
    for files in [
        crate::api::DESCRIPTORS,
        tonic_health::pb::FILE_DESCRIPTOR_SET,
        tonic_reflection::pb::v1::FILE_DESCRIPTOR_SET,
        tonic_reflection::pb::v1alpha::FILE_DESCRIPTOR_SET,
        tonic_types::pb::FILE_DESCRIPTOR_SET,
    ] {
        pool.decode_file_descriptor_set(files).expect("the build has checked these descriptors");
    }
    pool
});

/// Of a message of the API, by a name that the code knows, such as `PlayRequest`.
pub fn descriptor(name: &str) -> MessageDescriptor {
    DESCRIPTORS
        .get_message_by_name(&format!("tidelog.v1.{name}"))
        .expect("the API has this message")
}

/// Serialises as protobuf JSON that includes zeroes. Canonical JSON leaves them out, so that row 0
/// and seat 0 would load as nulls. An unset message, `optional` or `oneof` is still left out.
pub struct WithZeroes(DynamicMessage);

impl WithZeroes {
    pub fn decode(of: &MessageDescriptor, protobuf: &[u8]) -> Result<Self, prost::DecodeError> {
        DynamicMessage::decode(of.clone(), protobuf).map(Self)
    }
}

impl Serialize for WithZeroes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let options = SerializeOptions::new().skip_default_fields(false);
        self.0.serialize_with_options(serializer, &options)
    }
}

/// Takes keys in camelCase or snake_case, and refuses unknown ones. The error names the line and
/// the column.
pub fn read(of: &MessageDescriptor, json: &[u8]) -> serde_json::Result<DynamicMessage> {
    let mut input = serde_json::Deserializer::from_slice(json);
    let message = DynamicMessage::deserialize(of.clone(), &mut input)?;
    input.end().map(|()| message)
}

/// Compact JSON in which 3.0 is written 3. A custom game's numbers are all doubles on the wire, and
/// typed clients refuse to read 3.0 as an integer.
pub fn write(value: &impl Serialize) -> serde_json::Result<Vec<u8>> {
    struct WholeNumbers;
    impl Formatter for WholeNumbers {
        fn write_f64<W: io::Write + ?Sized>(&mut self, to: &mut W, value: f64) -> io::Result<()> {
            let is_whole = value.fract() == 0.0 && value.abs() < 1e15;
            match is_whole {
                true => CompactFormatter.write_i64(to, value as i64),
                false => CompactFormatter.write_f64(to, value),
            }
        }
    }
    let mut json = serde_json::Serializer::with_formatter(Vec::new(), WholeNumbers);
    value.serialize(&mut json).map(|()| json.into_inner())
}
