//! The bytes of a request, over Connect and over the WebSocket.

use std::{
    convert::Infallible,
    io::{Cursor, Write},
    sync::LazyLock,
};

use bytes::Bytes;
use flate2::write::GzEncoder;
use futures_util::{StreamExt, future::ready, stream};
use http_body::Frame;
use http_body_util::StreamBody;
use prost::Message;
use prost_reflect::MethodDescriptor;
use tokio::runtime::{Builder, Runtime};
use tokio_tungstenite::tungstenite::{
    Message as SocketMessage, WebSocket,
    protocol::{
        Role,
        frame::{
            Frame as SocketFrame,
            coding::{Data, OpCode},
        },
    },
};
use tonic::body::Body;

use super::{Target, seeds};
use crate::{
    api as pb,
    server::{
        json::{self, DESCRIPTORS, WithZeroes, descriptor},
        messages::{
            Compression, Encoding, LargeImports, RecordUpload, Sent, Upload, decode, enveloped,
        },
        play::Socket,
    },
};

/// A byte that picks a method, a byte of flags, and a request's body.
pub const CONNECT: Target = Target { check: connect, seeds: bodies };
/// A byte that picks the subprotocol, and all that a client sends after the handshake.
pub const SOCKET: Target = Target { check: socket, seeds: frames };

const PROTOBUF: u8 = 1;
const GZIP: u8 = 2;
/// Few, so that short inputs are counted too.
const MAX_VALUES: usize = 50;

static RUNTIME: LazyLock<Runtime> =
    LazyLock::new(|| Builder::new_current_thread().enable_time().build().unwrap());
static METHODS: LazyLock<Vec<MethodDescriptor>> = LazyLock::new(|| {
    let own = DESCRIPTORS.services().filter(|service| service.package_name() == "tidelog.v1");
    own.flat_map(|service| Vec::from_iter(service.methods())).collect()
});

fn encoding_of(flags: u8) -> Encoding {
    if flags & PROTOBUF == 0 { Encoding::Json } else { Encoding::Protobuf }
}

fn connect(input: &[u8]) -> Option<()> {
    let (&[method, flags], body) = input.split_first_chunk()?;
    let (method, encoding) = (&METHODS[usize::from(method) % METHODS.len()], encoding_of(flags));
    let upload = |piece_bytes: usize| {
        let piece = |bytes| Ok::<_, Infallible>(Frame::data(Bytes::copy_from_slice(bytes)));
        let pieces = stream::iter(Vec::from_iter(body.chunks(piece_bytes).map(piece)));
        let compression = (flags & GZIP != 0).then_some(Compression::Gzip);
        Upload::new(Body::new(StreamBody::new(pieces)), compression)
    };
    RUNTIME.block_on(async {
        // Where the network cuts the body must make no difference.
        let cuts = [usize::MAX, 1 + usize::from(flags >> 2)];
        if method.name() == "ImportGame" {
            let [whole, cut] = cuts.map(async |piece_bytes| {
                let mut record = RecordUpload::over_connect(upload(piece_bytes), encoding);
                record.begin().await.is_ok()
                    && record.finish(&LargeImports::default()).await.is_ok()
            });
            let is_accepted = whole.await;
            assert_eq!(cut.await, is_accepted);
            return is_accepted.then_some(());
        }
        let mut messages = Vec::new();
        if method.is_server_streaming() {
            let [mut whole, mut cut] = cuts.map(upload);
            loop {
                let (next, other) = (whole.next().await.ok(), cut.next().await.ok());
                let bytes = |it: &Option<Sent>| it.as_ref().map(|sent| sent.bytes.clone());
                assert_eq!(next.as_ref().map(bytes), other.as_ref().map(bytes));
                let Some(sent) = next? else { break };
                messages.push(sent);
            }
        } else {
            messages.push(upload(usize::MAX).whole().await.ok()?);
        }
        for sent in messages {
            let protobuf = encoding.read(method.input(), sent).await.ok()?;
            decode::<()>(method.name(), &protobuf, MAX_VALUES).ok()?;
        }
        Some(())
    })
}

fn as_json(name: &str, protobuf: &[u8]) -> Vec<u8> {
    json::write(&WithZeroes::decode(&descriptor(name), protobuf).unwrap()).unwrap()
}

/// Each in JSON and in protobuf.
fn play_requests() -> [Vec<Vec<u8>>; 2] {
    let requests = [
        r#"{"tag": 1, "move": {"gameId": "a", "move": {"custom": {"value": [{"b": 0.5}, null]}}}}"#,
        r#"{"tag": 2, "watch": {"game_id": "a", "afterSequence": 7, "heartbeat": "1.5s"}}"#,
        r#"{"token": "é\n"}"#,
    ];
    let read = |text: &str| json::read(&descriptor("PlayRequest"), text.as_bytes()).unwrap();
    [requests.map(Vec::from).into(), requests.map(|text| read(text).encode_to_vec()).into()]
}

fn bodies() -> Vec<Vec<u8>> {
    let seed = |name: &str, flags: u8, body: &[u8]| {
        let method = METHODS.iter().position(|method| method.name() == name).unwrap();
        [&[method as u8, flags], body].concat()
    };
    let record = pb::GameRecord::decode(&*seeds::records()[0]).unwrap();
    let import = pb::ImportGameRequest::default().with_record(record).encode_to_vec();
    let (create, mut all) = (seeds::requests().remove(0), Vec::new());
    for (name, protobuf) in [("CreateGame", create), ("ImportGame", import)] {
        all.push(seed(name, 0, &as_json(&format!("{name}Request"), &protobuf)));
        all.push(seed(name, PROTOBUF, &protobuf));
    }
    for (flags, requests) in (0..).zip(play_requests()) {
        let mut gzip = GzEncoder::new(Vec::new(), Default::default());
        gzip.write_all(&requests[0]).unwrap();
        all.push(seed("Play", flags | GZIP, &enveloped(1, &gzip.finish().unwrap())));
        let body = Vec::from_iter(requests.iter().flat_map(|request| enveloped(0, request)));
        all.push(seed("Play", flags, &body));
    }
    all
}

fn socket(input: &[u8]) -> Option<()> {
    let (&flags, sent) = input.split_first()?;
    RUNTIME.block_on(async {
        let connection = tokio::io::join(Cursor::new(sent.to_vec()), tokio::io::sink());
        let requests = Socket::new(connection, encoding_of(flags)).await.requests(None);
        (requests.take_while(|request| ready(request.is_ok())).count().await > 0).then_some(())
    })
}

fn frames() -> Vec<Vec<u8>> {
    let mut all = Vec::new();
    for (flags, requests) in (0..).zip(play_requests()) {
        let kind = if flags == PROTOBUF { Data::Binary } else { Data::Text };
        let frame = |bytes: &[u8], kind, is_last| {
            SocketMessage::Frame(SocketFrame::message(bytes.to_vec(), OpCode::Data(kind), is_last))
        };
        for request in requests {
            let (start, end) = request.split_at(3);
            let ping = SocketMessage::Ping("?".into());
            let in_fragments =
                vec![frame(start, kind, false), ping, frame(end, Data::Continue, true)];
            for messages in [vec![frame(&request, kind, true)], in_fragments] {
                let mut client =
                    WebSocket::from_raw_socket(Cursor::new(vec![]), Role::Client, None);
                messages.into_iter().for_each(|message| client.send(message).unwrap());
                all.push([&[flags], &client.get_ref().get_ref()[..]].concat());
            }
        }
    }
    all
}
