//! Messages as bytes, for every protocol: requests are bounded before they are built, and what many
//! readers get is encoded once.

mod encoding;
mod fields;
mod frames;
mod handover;
mod offload;
mod record_json;
mod records;
mod reply_json;
mod uploads;
mod values;

pub use encoding::{Encoding, Parts};
pub use frames::{EncodedReplies, enveloped, framed, grpc_body, paced};
pub use handover::Handover;
pub use records::{IMPORT_PATH, LargeImports, RecordUpload};
pub use uploads::{Compression, Sent, Upload, malformed, not_enveloped, too_large};
pub use values::decode;
