//! Quotas, and clients that send too much or read too little.

use std::future::poll_fn;

use bytes::{Buf, Bytes, BytesMut};
use prost::Message;
use tokio::net::TcpStream;

use crate::{browsers::framed, harness::*};

over_each_transport! {
    a_stream_counts_as_one_or_as_its_watches,
    every_request_is_charged_to_the_callers_rate,
    a_request_that_is_too_large_ends_the_stream_once_those_before_it_are_answered,
}

async fn a_stream_counts_as_one_or_as_its_watches(transport: Transport) {
    let service = Service::start_with(|config| config.quotas.streams_per_player = 2).await;
    let (matchup, [ada, _]) = service.matchup(lagoon()).await;
    let last = matchup.game().await.sequence;
    let game_id = matchup.id.clone();
    let watch = Ask::Watch(WatchGameRequest { game_id, after_sequence: last - 1, ..default() });
    let mut stream = ada.play_over(transport).await.unwrap();
    for tag in [1, 2] {
        stream.ask(tag, watch.clone()).await.unwrap();
    }
    stream.ask(3, watch.clone()).await.refused(ErrorReason::LimitReached).saying("2 open streams");
    ada.play_over(transport).await.refused(ErrorReason::LimitReached);

    assert_eq!(stream.ask(1, Ask::Unwatch(true)).await, Ok(Answer::Done(true)));
    let _second = ada.play_over(transport).await.unwrap();
    assert_eq!(stream.ask(2, Ask::Unwatch(true)).await, Ok(Answer::Done(true)));
    ada.play_over(transport).await.refused(ErrorReason::LimitReached);
    stream.ask(3, watch).await.unwrap();
    drop(stream);
    eventually("the stream's place", async || ada.play_over(transport).await.is_ok()).await;
}

async fn every_request_is_charged_to_the_callers_rate(transport: Transport) {
    let service = Service::start_with(|config| config.quotas.calls_per_second = 1).await;
    for kind in [Some(Ask::Move(default())), Some(Ask::Watch(default())), None] {
        let [ada] = service.players().await;
        let stream = ada.play_over(transport).await.unwrap();
        (1..=20).for_each(|tag| stream.send(tag, kind.clone()));
        let answers = outline(&stream.rest().await.unwrap());
        assert_eq!(answers.split(' ').count(), 20);
        assert!(
            answers.split(' ').any(|it| it == "1:INVALID_FIELD")
                && answers.contains("LIMIT_REACHED"),
            "{answers}"
        );
    }
}

async fn a_request_that_is_too_large_ends_the_stream_once_those_before_it_are_answered(
    transport: Transport,
) {
    let service = Service::start().await;
    let (matchup, [ada, _]) = service.matchup(lagoon()).await;
    let mut stream = ada.play_over(transport).await.unwrap();
    stream.send(1, Ask::Move(text_move(&matchup.id, WATER[0])));
    stream.send(2, Ask::Move(text_move(&matchup.id, &"x".repeat(1 << 20))));
    stream.answer(1).await.unwrap();
    stream.rest().await.refused(ErrorReason::LimitReached).saying("larger than the limit");
}

/// It sends the smallest requests, each in a frame of its own, as fast as flow control lets it.
#[tokio::test]
async fn a_client_that_does_not_read_is_held_back_delays_nobody_and_loses_nothing() {
    const REQUESTS: u32 = 20_000;
    let service = Service::start().await;
    let (matchup, [ada, _]) = service.matchup(lagoon()).await;
    let socket = TcpStream::connect(&service.address).await.unwrap();
    socket.set_nodelay(true).unwrap();
    let handshake = h2::client::Builder::new().initial_window_size(1000).handshake(socket);
    let (mut client, connection) = handshake.await.unwrap();
    tokio::spawn(connection);
    let head =
        http::Request::post(format!("http://{}/tidelog.v1.GameService/Play", service.address))
            .header("content-type", "application/grpc")
            .header("authorization", format!("Bearer {}", ada.token.unwrap()));
    let (response, mut requests) = client.send_request(head.body(()).unwrap(), false).unwrap();
    let watch = WatchGameRequest { game_id: matchup.id.clone(), include_game: true, ..default() };
    let (progress, mut sent) = tokio::sync::watch::channel(0);
    let sending = tokio::spawn(async move {
        for tag in 0..=REQUESTS {
            let kind = if tag == 0 { Ask::Watch(watch.clone()) } else { Ask::Move(default()) };
            let frame = Bytes::from(framed(&PlayRequest { tag, kind: Some(kind) }));
            requests.reserve_capacity(frame.len());
            while requests.capacity() < frame.len() {
                poll_fn(|cx| requests.poll_capacity(cx)).await.unwrap().unwrap();
            }
            requests.send_data(frame, tag == REQUESTS).unwrap();
            progress.send_replace(tag);
        }
    });
    patiently("a full window", sent.wait_for(|&sent| sent > 5000)).await.unwrap();
    let end = matchup.play_out(1).await.sequence;
    assert!(*sent.borrow() < REQUESTS / 2, "{} requests were taken", *sent.borrow());

    let (mut body, mut bytes) = (response.await.unwrap().into_body(), BytesMut::new());
    while let Some(chunk) = patiently("an answer", body.data()).await.transpose().unwrap() {
        body.flow_control().release_capacity(chunk.len()).unwrap();
        bytes.extend(chunk);
    }
    sending.await.unwrap();
    let mut answers = Vec::new();
    while bytes.try_get_u8().is_ok() {
        let length = bytes.get_u32() as usize;
        answers.push(PlayResponse::decode(bytes.split_to(length)).unwrap());
    }
    let (watched, refused): (Vec<_>, Vec<_>) = answers.iter().partition(|answer| answer.tag == 0);
    assert!(refused.iter().map(|answer| answer.tag).eq(1..=REQUESTS));
    assert_eq!(
        outline(watched),
        String::from_iter((1..=end).map(|at| format!("0:{at} "))) + "0:done"
    );
}
