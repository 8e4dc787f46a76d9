//! Replies as protobuf bytes, whose large part all their readers share.

use std::{fmt, sync::Arc};

use bytes::Bytes;
use prost::{
    Message,
    encoding::{WireType, encode_key, encode_varint},
};
use tokio::sync::OnceCell;

/// The most that a field's key and length take.
const FIELD_PREFIX_BYTES: usize = 10;

type Owner = Option<Arc<dyn Send + Sync>>;

/// A message that is encoded once, however many replies hold it.
#[derive(Clone)]
pub struct Shared {
    pub protobuf: Bytes,
    /// Written when the first reader asks for it.
    pub json: Arc<OnceCell<Bytes>>,
    owner: Owner,
}

impl Shared {
    pub fn new(protobuf: impl Into<Bytes>) -> Self {
        Self { protobuf: protobuf.into(), json: Arc::default(), owner: None }
    }

    /// The same message, which keeps `owner` alive until it has been sent.
    pub fn keeping(&self, owner: Arc<impl Send + Sync + 'static>) -> Self {
        Self { owner: Some(owner), ..self.clone() }
    }

    /// One of its encodings, to hand to a connection.
    pub fn lend(&self, encoding: &Bytes) -> Bytes {
        struct Lent(Bytes, #[expect(dead_code, reason = "it is only kept alive")] Owner);
        impl AsRef<[u8]> for Lent {
            fn as_ref(&self) -> &[u8] {
                &self.0
            }
        }
        Bytes::from_owner(Lent(encoding.clone(), self.owner.clone()))
    }
}

/// A message, whose protobuf is `head` and then `tail`. The default is the empty message.
#[derive(Clone, Default)]
pub struct Encoded {
    /// This reader's own. Each message in it ends with the field that leads to the tail.
    pub head: Bytes,
    /// Never empty.
    pub tail: Option<Shared>,
}

impl Encoded {
    pub fn of(message: &impl Message) -> Self {
        Self { head: message.encode_to_vec().into(), tail: None }
    }

    /// `outer`, with this message in the field that has this number. `outer` must leave it unset.
    pub fn inside(self, outer: &impl Message, number: u32) -> Self {
        let mut head =
            Vec::with_capacity(outer.encoded_len() + FIELD_PREFIX_BYTES + self.head.len());
        outer.encode_raw(&mut head);
        encode_key(number, WireType::LengthDelimited, &mut head);
        encode_varint(self.size() as u64, &mut head);
        head.extend_from_slice(&self.head);
        Self { head: head.into(), tail: self.tail }
    }

    /// In bytes of protobuf.
    pub fn size(&self) -> usize {
        self.head.len() + self.tail.as_ref().map_or(0, |tail| tail.protobuf.len())
    }

    #[cfg(test)]
    pub fn decode<T: Message + Default>(&self) -> T {
        let tail = self.tail.as_ref().map_or(&[][..], |tail| &tail.protobuf);
        T::decode(&*[&self.head, tail].concat()).unwrap()
    }
}

impl From<Shared> for Encoded {
    fn from(shared: Shared) -> Self {
        Self { head: Bytes::new(), tail: Some(shared).filter(|it| !it.protobuf.is_empty()) }
    }
}

impl fmt::Debug for Encoded {
    /// Only its size, since it may hold secrets.
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        write!(to, "{} bytes", self.size())
    }
}
