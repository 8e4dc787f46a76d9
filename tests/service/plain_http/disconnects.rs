//! A silent stream over HTTP/1.1 is freed when its client goes, however its request was sent.

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::{browsers::framed, harness::*};

/// Sends the message as one chunk, and leaves the body open.
async fn open_chunked(address: &str, rpc: &str, content_type: &str, message: &[u8]) -> TcpStream {
    let mut socket = TcpStream::connect(address).await.unwrap();
    let head = format!(
        "POST /tidelog.v1.GameService/{rpc} HTTP/1.1\r\nhost: tidelog\r\n\
         content-type: {content_type}\r\ntransfer-encoding: chunked\r\n\r\n{:x}\r\n",
        message.len()
    );
    socket.write_all(&[head.as_bytes(), message, b"\r\n"].concat()).await.unwrap();
    socket
}

async fn read_headers(socket: &mut TcpStream) {
    let mut head = Vec::new();
    while !head.ends_with(b"\r\n\r\n") {
        head.push(patiently("the headers", socket.read_u8()).await.unwrap());
    }
}

#[tokio::test]
async fn a_stream_whose_request_came_in_chunks_is_freed() {
    const CONNECT: &str = "application/connect+proto";
    const LAST_CHUNK: &str = "0\r\n\r\n";
    let service = Service::start_with(|config| config.quotas.anonymous_streams = 1).await;
    let (matchup, _) = service.matchup::<2>(classic()).await;
    let watch = WatchGameRequest { game_id: matchup.id.clone(), after_sequence: 3, ..default() };
    let play = framed(&PlayRequest { tag: 1, kind: Some(Ask::Watch(watch.clone())) });
    let watch = framed(&watch);
    // Unlike a watch, it gives its place back before it ends.
    let replay = async || {
        let request = ReplayGameRequest { game_id: matchup.id.clone(), ..default() };
        service.anyone.call(request).await?.rest().await
    };

    // What the client sends before it has the headers, and after.
    for (rpc, content_type, message, before, after) in [
        ("WatchGame", CONNECT, &watch, LAST_CHUNK, ""),
        ("WatchGame", CONNECT, &watch, "", LAST_CHUNK),
        ("WatchGame", CONNECT, &watch, "", ""),
        ("WatchGame", "application/grpc-web+proto", &watch, LAST_CHUNK, ""),
        ("Play", CONNECT, &play, LAST_CHUNK, ""),
        ("Play", CONNECT, &play, "", ""),
    ] {
        let mut socket = open_chunked(&service.address, rpc, content_type, message).await;
        socket.write_all(before.as_bytes()).await.unwrap();
        read_headers(&mut socket).await;
        socket.write_all(after.as_bytes()).await.unwrap();
        replay().await.refused(ErrorReason::LimitReached);
        drop(socket);
        let case = format!("the end of {rpc} as {content_type}, with {before:?} and {after:?},");
        eventually(&case, async || replay().await.is_ok()).await;
    }
}
