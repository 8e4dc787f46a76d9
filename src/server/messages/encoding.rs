//! Translates messages between what a client speaks and the protobuf of the services.

use bytes::Bytes;
use prost::{
    Message,
    encoding::{decode_key, decode_varint},
};
use prost_reflect::MessageDescriptor;

use super::{
    fields::Field,
    offload::{SMALL_BYTES, failed, offload},
    reply_json::ReplyJson,
    uploads::{Sent, malformed, too_large},
    values::check_json,
};
use crate::{
    limits::{MAX_MESSAGE_BYTES, MAX_REQUEST_VALUES},
    matches::Refusal,
    runtime::{Encoded, Shared},
    server::json,
};

/// A reply's bytes, in order: the reader's own, those that all readers share, and its own again.
pub type Parts = [Bytes; 3];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Json,
    Protobuf,
}

impl Encoding {
    pub const ALL: [Self; 2] = [Self::Json, Self::Protobuf];

    pub fn content_type(self, is_stream: bool) -> &'static str {
        match (self, is_stream) {
            (Self::Json, false) => "application/json",
            (Self::Protobuf, false) => "application/proto",
            (Self::Json, true) => "application/connect+json",
            (Self::Protobuf, true) => "application/connect+proto",
        }
    }

    /// A request, as protobuf.
    pub async fn read(self, of: MessageDescriptor, sent: Sent) -> Result<Bytes, Refusal> {
        let bytes = sent.inflate(MAX_MESSAGE_BYTES).await?;
        let bytes = bytes.ok_or_else(|| too_large(MAX_MESSAGE_BYTES))?;
        if self == Self::Protobuf {
            return Ok(bytes);
        }
        offload(bytes.len(), move || {
            let text = json_text(&bytes);
            check_json(text, MAX_REQUEST_VALUES, false)?;
            let request = json::read(&of, text).map_err(|why| not_json(of.name(), why))?;
            Ok(request.encode_to_vec().into())
        })
        .await
    }

    /// A reply. What it shares with others is translated once, and never copied.
    pub async fn write(self, of: MessageDescriptor, reply: Encoded) -> Result<Parts, Refusal> {
        if self == Self::Protobuf {
            return Ok(protobuf_parts(reply));
        }
        let Encoded { head, tail } = reply;
        let Some(tail) = tail else {
            let whole = offload(head.len(), move || to_json(&of, &head)).await?;
            return Ok([whole.into(), Bytes::new(), Bytes::new()]);
        };
        let (opening, depth, of) = offload(head.len(), move || open_json(of, &head)).await?;
        Ok([opening.into(), shared_json(of, tail).await?, vec![b'}'; depth].into()])
    }
}

pub fn protobuf_parts(Encoded { head, tail }: Encoded) -> Parts {
    [head, tail.map(|tail| tail.lend(&tail.protobuf)).unwrap_or_default(), Bytes::new()]
}

/// Some Windows tools begin with a byte order mark, and an empty body is an empty request.
pub fn json_text(body: &[u8]) -> &[u8] {
    match body.strip_prefix(b"\xef\xbb\xbf").unwrap_or(body) {
        [] => b"{}",
        text => text,
    }
}

pub fn not_json(name: &str, why: serde_json::Error) -> Refusal {
    malformed(format!("is not the JSON of a {name}: {why}"))
}

fn to_json(of: &MessageDescriptor, protobuf: &[u8]) -> Result<Vec<u8>, Refusal> {
    json::write(&ReplyJson(of, protobuf)).map_err(|_| failed())
}

/// The JSON before a shared tail, how many objects that leaves open, and the tail's type.
fn open_json(
    mut of: MessageDescriptor,
    mut head: &[u8],
) -> Result<(Vec<u8>, usize, MessageDescriptor), Refusal> {
    let (mut text, mut depth) = (Vec::new(), 0);
    while !head.is_empty() {
        // Only the field that leads to the tail runs past the head's end.
        let own = head;
        while Field::take(&mut head).is_ok() {}
        text.extend(to_json(&of, &own[..own.len() - head.len()])?);
        text.pop();
        if !text.ends_with(b"{") {
            text.push(b',');
        }
        let (number, _) = decode_key(&mut head).map_err(|_| failed())?;
        decode_varint(&mut head).map_err(|_| failed())?;
        let field = of.get_field(number).ok_or_else(failed)?;
        text.extend([b"\"", field.json_name().as_bytes(), b"\":"].concat());
        (of, depth) = (field.kind().as_message().ok_or_else(failed)?.clone(), depth + 1);
    }
    Ok((text, depth, of))
}

async fn shared_json(of: MessageDescriptor, shared: Shared) -> Result<Bytes, Refusal> {
    let is_quick = shared.json.initialized() || shared.protobuf.len() <= SMALL_BYTES;
    let translating = async move {
        let protobuf = shared.protobuf.clone();
        let translate =
            || offload(protobuf.len(), move || to_json(&of, &protobuf).map(Bytes::from));
        Ok(shared.lend(shared.json.get_or_try_init(translate).await?))
    };
    if is_quick {
        return translating.await;
    }
    // In a task, since a stream whose client stops reading would keep the others waiting.
    tokio::spawn(translating).await.unwrap_or_else(|_| Err(failed()))
}

#[cfg(test)]
mod tests {
    use futures_util::future::join_all;
    use serde_json::{Value, json};

    use super::*;
    use crate::{
        api as pb,
        server::json::{WithZeroes, descriptor},
    };

    #[tokio::test]
    async fn readers_share_one_json_that_reads_as_the_librarys() {
        let tile = json!({ "land": 0, "owner": null, "food": [0.5, "é\"", true] });
        let choices = json!([{ "moves": [{ "value": 1 }, {}], "texts": ["1"] }, { "seat": 1 }]);
        let board = json!({ "view": vec![tile; 500], "choices": choices }).to_string();
        let board = json::read(&descriptor("CustomState"), board.as_bytes()).unwrap();
        let board = Shared::new(board.encode_to_vec());
        let labels = pb::Settings::default().with_labels([("long", "x".repeat(3000))]);
        let game = pb::Game::default().with_settings(labels).with_seats([Default::default()]);
        let reply = |tag| {
            let watched = Encoded::from(board.clone()).inside(&game, 29).inside(&(), 2);
            watched.inside(&pb::PlayResponse::default().with_tag(tag), 2)
        };

        let of = descriptor("PlayResponse");
        let written = join_all((0..3).map(|tag| Encoding::Json.write(of.clone(), reply(tag))));
        for (tag, parts) in (0..).zip(written.await) {
            let (parts, whole) = (parts.unwrap(), reply(tag).decode::<pb::PlayResponse>());
            assert_eq!(parts[1].as_ptr(), board.json.get().unwrap().as_ptr());
            let expected = json::write(&WithZeroes::decode(&of, &whole.encode_to_vec()).unwrap());
            let read = |text: &[u8]| serde_json::from_slice::<Value>(text).unwrap();
            assert_eq!(read(&parts.concat()), read(&expected.unwrap()));
        }
    }
}
