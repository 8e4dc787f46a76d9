//! What only the WebSocket has: its handshake, its frames and its end.

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};

use crate::harness::{
    Transport::{Binary, Json},
    *,
};

#[tokio::test]
async fn a_page_may_open_it_only_from_the_servers_own_origin_or_an_allowed_one() {
    let mut service =
        Service::start_with(|config| config.cors_origins = vec!["https://Club.example:443".into()])
            .await;
    let status = async |service: &Service, origin: &str| {
        Socket::open(&service.address, Json, &[("origin", origin)]).await.err().unwrap_or(101)
    };
    let own = &service.address;
    for origin in [&format!("http://{own}"), &format!("https://{own}"), "https://club.example"] {
        assert_eq!(status(&service, origin).await, 101, "{origin}");
    }
    let longer = format!("http://{own}.example");
    for origin in ["http://club.example", "http://127.0.0.1", &longer, "null", ""] {
        assert_eq!(status(&service, origin).await, 403, "{origin}");
    }
    service.restart_with(|_| ()).await;
    assert_eq!(status(&service, "https://club.example").await, 403);
    service.restart_with(|config| config.cors_origins = vec!["*".into()]).await;
    assert_eq!(status(&service, "https://other.example").await, 101);
}

#[tokio::test]
async fn a_header_names_the_caller_and_then_a_token_is_refused() {
    let service = Service::start().await;
    let (matchup, [ada, ben]) = service.matchup(lagoon()).await;
    let bearer = |client: &Client| format!("Bearer {}", client.token.as_ref().unwrap());
    let (adas, backends) = (bearer(&ada), bearer(&service.backend));
    let as_ben = [("authorization", &*backends), ("tidelog-act-as", &ben.id)];
    for (headers, text) in [&[("authorization", &*adas)][..], &as_ben].into_iter().zip(WATER) {
        let mut socket = Socket::open(&service.address, Binary, headers).await.unwrap();
        socket.send(1, Ask::Token(service.operator.token.clone().unwrap())).await;
        assert_eq!(outline([&socket.next().await.unwrap()]), "1:INVALID_FIELD");
        socket.send(2, Ask::Move(text_move(&matchup.id, text))).await;
        assert_eq!(outline([&socket.next().await.unwrap()]), "2:moved+1");
    }
    let wrong = [("authorization", "Bearer unknown")];
    let mut socket = Socket::open(&service.address, Json, &wrong).await.unwrap();
    socket.next().await.refused(ErrorReason::InvalidToken);
    for token in ["", "two\nlines", "é"] {
        Socket::of(&ada.with_token(token), Json).await.refused(ErrorReason::InvalidToken);
    }
}

#[tokio::test]
async fn json_is_typed_by_hand_and_comes_back_with_its_zeroes() {
    let service = Service::start().await;
    let (matchup, [ada, _]) = service.matchup(custom("connect-four")).await;
    let mut socket = Socket::open(&service.address, Json, &[]).await.unwrap().frames;
    let mut ask = async |request: Value| {
        socket.send(format!("{request:#}").into()).await.unwrap();
        let answer = patiently("an answer", socket.next()).await.unwrap().unwrap();
        serde_json::from_str::<Value>(answer.to_text().unwrap()).unwrap()
    };
    assert_eq!(ask(json!({ "token": ada.token })).await, json!({ "tag": 0, "done": true }));
    let column = json!({ "custom": { "value": 4 } });
    let moved = ask(json!({ "move": { "game_id": matchup.id, "move": column } })).await;
    assert_eq!(moved["moved"]["events"][0]["custom"]["move"]["value"], 4, "{moved}");
}

#[tokio::test]
async fn a_frame_that_is_no_request_ends_it_and_says_why() {
    let service = Service::start().await;
    let zeroes =
        json!({ "move": { "move": { "custom": { "value": vec![0; 20_000] } } } }).to_string();
    for (transport, frame, words) in [
        (Json, Frame::from("{\"tag\": "), "is not the JSON of a PlayRequest"),
        (Json, Frame::from("{\"tug\": 1}"), "tug"),
        (Json, Frame::from(zeroes), "limit of 10000 values"),
        (Json, Frame::from(vec![8, 1]), "subprotocol tidelog.proto"),
        (Binary, Frame::from("{}"), "binary frame"),
        (Binary, Frame::from(vec![0xFF]), "failed to decode"),
        (Binary, Frame::from(vec![0; 8 << 20]), "larger than the limit"),
    ] {
        let mut socket = Socket::open(&service.address, transport, &[]).await.unwrap();
        socket.frames.send(frame).await.unwrap();
        socket.next().await.unwrap_err().saying(words);
    }
}

#[tokio::test]
async fn moves_that_come_just_before_the_close_are_made() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    let game = ada.create(lagoon(), &[me(), me()]).await.unwrap();
    let mut socket = Socket::of(&ada, Binary).await.unwrap();
    for text in WATER {
        socket.send(1, Ask::Move(text_move(&game.id, text))).await;
    }
    socket.frames.close(None).await.unwrap();
    while patiently("the end", socket.frames.next()).await.is_some() {}
    assert_eq!(ada.get(&game.id).await.unwrap().sequence, game.sequence + WATER.len() as u32);
}

#[tokio::test]
async fn a_client_that_reads_nothing_delays_nobody_and_then_gets_every_large_view() {
    let large = "view: (state) => 'é'.repeat(100000) + state.sum, open: false,
        toMove: (state) => (state.sum < 60 ? [state.turn] : [])";
    let service = Service::with_script(&counting(large)).await;
    let [ada] = service.players().await;
    let game = ada.create(custom("count"), &[me(), me()]).await.unwrap();
    let (game_id, after_sequence) = (game.id.clone(), game.sequence);
    let watch = WatchGameRequest { game_id, after_sequence, include_game: true, ..default() };
    let mut sockets = Vec::new();
    for transport in [Json, Binary] {
        let mut socket = Socket::of(&service.anyone, transport).await.unwrap();
        socket.send(1, Ask::Watch(watch.clone())).await;
        sockets.push(socket);
    }
    for _ in 0..50 {
        ada.play(&game.id, "1").await.unwrap();
    }
    for socket in &mut sockets {
        for sum in 1..=50 {
            let Some(Answer::Watched(watched)) = socket.next().await.unwrap().kind else {
                panic!()
            };
            assert!(view_of(&watched.game.unwrap()) == format!("{}{sum}", "é".repeat(100_000)));
        }
    }
}

#[tokio::test]
async fn one_that_has_said_nothing_is_told_of_a_stop_too() {
    let mut service = Service::start().await;
    let mut socket = Socket::open(&service.address, Json, &[]).await.unwrap();
    let (told, ()) = tokio::join!(socket.next(), service.stop());
    told.refused(ErrorReason::TryAgain).saying("stopping");
}

#[tokio::test]
async fn no_log_holds_a_frame() {
    let database = Database::new().await;
    let (server, anyone) = Process::serving(serve(&database).env("RUST_LOG", "trace")).await;
    let ada = anyone.sign_up("Ada").await;
    let mut socket = Socket::of(&ada, Json).await.unwrap();
    socket.send(1, Ask::Move(default())).await;
    socket.next().await.unwrap();
    eventually("the move's line", async || server.stderr().contains("MakeMove")).await;
    let logs = server.stderr();
    assert!(!logs.contains(&ada.token.unwrap()) && !logs.contains("tungstenite"), "{logs}");
}

#[tokio::test]
async fn one_that_says_nothing_comes_to_count_as_a_spectators_stream() {
    let service = Service::start_with(|config| config.quotas.anonymous_streams = 1).await;
    let _spectator = service.anyone.play_stream().await.unwrap();
    let mut socket = Socket::open(&service.address, Json, &[]).await.unwrap();
    socket.next().await.refused(ErrorReason::LimitReached);
}
