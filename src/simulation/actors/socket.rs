//! A client of the WebSocket, over a short pipe in memory, so that frames arrive in pieces.

use async_stream::stream;
use futures_util::{SinkExt, Stream, StreamExt};
use prost::Message as _;
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{Message, protocol::Role},
};
use tokio_util::task::AbortOnDropHandle;

use crate::{
    api::{self as pb, ErrorReason, play_response::Kind},
    matches::Refusal,
    runtime::Encoded,
    server::{
        Encoding,
        json::{self, WithZeroes, descriptor},
        play::{Admitted, Answer, Socket},
    },
};

const PIPE_BYTES: usize = 100;

pub fn answers(
    admitted: Admitted,
    encoding: Encoding,
    requests: Vec<pb::PlayRequest>,
) -> impl Stream<Item = (u32, Answer)> {
    stream! {
        let (near, far) = tokio::io::duplex(PIPE_BYTES);
        let _serving = AbortOnDropHandle::new(tokio::spawn(async move {
            let socket = Socket::new(far, encoding).await;
            socket.play(admitted, socket.requests(None)).await;
        }));
        let client = WebSocketStream::from_raw_socket(near, Role::Client, None).await;
        let (mut to_server, mut from_server) = client.split();
        // Beside the reading, since the server stops reading from a client that is behind.
        let _sending = AbortOnDropHandle::new(tokio::spawn(async move {
            for request in requests {
                to_server.send(frame_of(&request, encoding)).await.unwrap();
            }
        }));
        while let Some(frame) = from_server.next().await {
            yield answer_in(frame.unwrap());
        }
    }
}

fn frame_of(request: &pb::PlayRequest, encoding: Encoding) -> Message {
    let protobuf = request.encode_to_vec();
    if encoding == Encoding::Protobuf {
        return protobuf.into();
    }
    let request = WithZeroes::decode(&descriptor("PlayRequest"), &protobuf).unwrap();
    serde_json::to_string(&request).unwrap().into()
}

fn answer_in(frame: Message) -> (u32, Answer) {
    let protobuf = match frame {
        Message::Binary(protobuf) => protobuf.into(),
        text => json::read(&descriptor("PlayResponse"), &text.into_data()).unwrap().encode_to_vec(),
    };
    let pb::PlayResponse { tag, kind } = pb::PlayResponse::decode(&*protobuf).unwrap();
    let answer = match kind.unwrap() {
        Kind::Watched(watched) => Answer::Watched(Encoded::of(&watched)),
        Kind::Moved(moved) => {
            Answer::Moved((!moved.events.is_empty()).then(|| Encoded::of(&moved)))
        }
        Kind::Done(_) => Answer::Done,
        Kind::Refused(refused) => {
            let reason = ErrorReason::from_str_name(&format!("ERROR_REASON_{}", refused.reason));
            Answer::Refused(Refusal::new(reason.unwrap(), refused.message).into())
        }
        other => panic!("nobody asked for {other:?}"),
    };
    (tag, answer)
}
