//! Behind a proxy: whose address counts, when to come back, and streams that flow.

use std::{fs, process::Command};

use prost::Message;
use tonic_types::StatusExt;

use super::*;
use crate::browsers::{frame, framed};

const JSON: (&str, &str) = ("content-type", "application/json");
const CONNECT: &str = "application/connect+proto";
const GRPC_WEB: &str = "application/grpc-web+proto";
const FORWARDED: &str = "x-forwarded-for";
const CREATE_PLAYER: &str = "POST /tidelog.v1.PlayerService/CreatePlayer";
const WATCH_GAME: &str = "POST /tidelog.v1.GameService/WatchGame";

/// A watch over gRPC with these `X-Forwarded-For` lines.
async fn watch_from(caller: &Client, id: &str, lines: &[&str]) -> Reply<Stream<WatchGameResponse>> {
    let mut request = tonic::Request::new(WatchGameRequest { game_id: id.into(), ..default() });
    for line in lines {
        request
            .metadata_mut()
            .as_mut()
            .append(FORWARDED, http::HeaderValue::from_bytes(line.as_bytes()).unwrap());
    }
    Rpc::send(request, caller.channel()).await
}

/// A server that allows each address one stream, and a game on it.
async fn trusting(proxies: &'static [&str]) -> (Service, String) {
    let service = Service::start_with(move |config| {
        config.trusted_proxies = proxies.iter().map(|&it| it.into()).collect();
        config.quotas.anonymous_streams = 1;
    });
    let service = service.await;
    let id = service.matchup::<2>(classic()).await.0.id;
    (service, id)
}

#[tokio::test]
async fn the_caller_is_the_rightmost_address_that_is_no_trusted_proxy() {
    let (service, id) = trusting(&["127.0.0.1", "10.0.0.0/8", "fd00::/8"]).await;
    // The lines of each group stand for one address, and no two groups for the same.
    let groups: [&[&[&str]]; 5] = [
        &[&[], &["unknown"], &[""], &["192.0.2.9, unknown"]],
        &[
            &["192.0.2.1"],
            &["192.0.2.9, 192.0.2.1"],
            &["é, 192.0.2.1 ,10.1.2.3"],
            &["192.0.2.9", "192.0.2.1", "fd00::1"],
            &["192.0.2.1:4711"],
            &["::ffff:192.0.2.1"],
        ],
        &[&["192.0.2.2"], &["10.1.2.3, 192.0.2.2"]],
        &[&["2001:db8::1"], &["[2001:db8::2]:4711"]],
        &[&["10.1.2.3"], &["10.1.2.3, 10.0.0.1"]],
    ];
    let mut open = Vec::new();
    for group in groups {
        open.push(watch_from(&service.anyone, &id, group[0]).await.unwrap());
        for lines in group {
            let reason = watch_from(&service.anyone, &id, lines).await.err().map(|it| it.reason);
            assert_eq!(reason, Some(ErrorReason::LimitReached), "{lines:?}");
        }
    }
}

#[tokio::test]
async fn the_header_of_any_other_peer_is_ignored() {
    for proxies in [&[][..], &["10.0.0.0/8"]] {
        let (service, id) = trusting(proxies).await;
        let _open = watch_from(&service.anyone, &id, &["192.0.2.1"]).await.unwrap();
        watch_from(&service.anyone, &id, &["192.0.2.2"]).await.refused(ErrorReason::LimitReached);
    }
    let mut command = serve(&Database::sqlite());
    let flag = ["--trusted-proxy", "10.0.0.0/33"];
    fails_saying(command.args(flag), "\"10.0.0.0/33\" is no address or range").await;
}

#[tokio::test]
async fn each_forwarded_address_has_its_own_rate_and_is_told_when_to_come_back() {
    let (database, mut command) = (Database::new().await, tidelog());
    command.args(["serve", "--listen", "127.0.0.1:0", "--max-signups-per-minute", "1"]);
    command.args(["--trusted-proxy", "::1", "--trusted-proxy", "127.0.0.0/8"]);
    let mut server = Process::spawn(command.args(["--database", &database.url]));
    let address = &server.address().await;
    let sign_up = async |from| {
        fetch(address, CREATE_PLAYER, &[JSON, (FORWARDED, from)], r#"{"name": "Ada"}"#).await
    };
    for _ in 0..10 {
        assert_eq!(sign_up("192.0.2.1").await.status(), 200);
    }
    let seconds = |text: &str| text.parse::<u64>().ok().filter(|it| (1..=60).contains(it)).unwrap();
    let refused = sign_up("192.0.2.1").await;
    assert_eq!(refusal(&refused), "429 LIMIT_REACHED");
    seconds(refused.headers()["retry-after"].to_str().unwrap());
    assert_eq!(sign_up("192.0.2.2").await.status(), 200);

    let ada = CreatePlayerRequest { name: "Ada".into(), ..default() };
    let headers = [("content-type", GRPC_WEB), (FORWARDED, "192.0.2.1")];
    let refused = fetch(address, CREATE_PLAYER, &headers, framed(&ada)).await;
    let wait = seconds(refused.headers()["retry-after"].to_str().unwrap());
    let status = tonic::Status::from_header_map(refused.headers()).unwrap();
    assert_eq!(status.get_details_retry_info().unwrap().retry_delay.unwrap().as_secs(), wait);
    assert_eq!(seconds(&Refusal::from(status).metadata["retry_after"]), wait);
}

#[tokio::test]
async fn boards_streams_and_play_also_say_when_to_come_back() {
    let service = Service::start_with(|config| {
        config.trusted_proxies = vec!["127.0.0.1".into()];
        config.quotas.anonymous_calls_per_second = 1;
    });
    let service = service.await;
    let board = "GET /v1/games/none/board.txt";
    for (line, from) in [(board, "192.0.2.1"), (WATCH_GAME, "192.0.2.2")] {
        let headers = [("content-type", CONNECT), (FORWARDED, from)];
        let send = || fetch(&service.address, line, &headers, [0; 5]);
        assert!(!send().await.headers().contains_key("retry-after"), "{line}");
        let answers = futures_util::future::join_all((0..80).map(|_| send())).await;
        assert!(answers.iter().any(|it| it.headers().contains_key("retry-after")), "{line}");
    }
    let stream = service.anyone.play_stream().await.unwrap();
    (0..80).for_each(|tag| stream.send(tag, None));
    let says_when = |answer: &PlayResponse| matches!(&answer.kind, Some(Answer::Refused(it)) if it.metadata.contains_key("retry_after"));
    assert!(stream.rest().await.unwrap().iter().any(says_when));
}

/// One process with a plain `proxy_pass` and the manual's lines for the WebSocket, and its address.
async fn nginx(folder: &std::path::Path, upstream: &str) -> (Process, String) {
    let address = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    let temporary = temporary.map(|it| format!("{it}_temp_path {it};")).concat();
    let settings = format!(
        "daemon off; master_process off; pid pid; events {{}}
         http {{
           access_log off; {temporary}
           server {{
             listen {address};
             location / {{ proxy_pass http://{upstream}; }}
             location = /v1/play {{
               proxy_pass http://{upstream};
               proxy_http_version 1.1;
               proxy_set_header Host $http_host;
               proxy_set_header Upgrade $http_upgrade;
               proxy_set_header Connection upgrade;
             }}
           }}
         }}"
    );
    fs::write(folder.join("nginx.conf"), settings).unwrap();
    let mut command = Command::new("nginx");
    let nginx =
        Process::spawn(command.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(folder));
    eventually("nginx", async || tokio::net::TcpStream::connect(address).await.is_ok()).await;
    (nginx, address.to_string())
}

#[tokio::test]
#[ignore = "needs nginx"]
async fn streams_flow_through_nginx_and_are_freed_behind_it() {
    let (service, folder) = (trusting(&[]).await.0, tempfile::tempdir().unwrap());
    let (_nginx, address) = nginx(folder.path(), &service.address).await;
    for content_type in [CONNECT, GRPC_WEB] {
        let (matchup, players) = service.matchup::<2>(classic()).await;
        let game_id = matchup.id.clone();
        let watch = framed(&WatchGameRequest { game_id, after_sequence: 3, ..default() });
        let opened =
            open_request(&address, WATCH_GAME, &[("content-type", content_type)], watch).await;
        let mut body = opened.into_body().into_reader();
        for (player, sequence) in players.iter().zip(4..) {
            player.play(&matchup.id, FLEET).await.unwrap();
            let bytes;
            ((_, bytes), body) = blocking(move || (frame(&mut body), body)).await;
            let event = WatchGameResponse::decode(&bytes[..]).unwrap().event.unwrap();
            assert_eq!(event.sequence, sequence, "{content_type}");
        }

        let replay = ReplayGameRequest { game_id: matchup.id, ..default() };
        let replay = async || service.anyone.call(replay.clone()).await?.rest().await;
        replay().await.refused(ErrorReason::LimitReached);
        drop(body);
        eventually("the stream's end", async || replay().await.is_ok()).await;
    }
}

#[tokio::test]
#[ignore = "needs nginx"]
async fn a_page_plays_over_the_websocket_through_nginx() {
    let (service, folder) = (Service::start().await, tempfile::tempdir().unwrap());
    let (_nginx, address) = nginx(folder.path(), &service.address).await;
    let (matchup, [ada, _]) = service.matchup(lagoon()).await;
    let origin = format!("http://{address}");
    let mut socket = Socket::open(&address, Transport::Json, &[("origin", &origin)]).await.unwrap();
    socket.send(1, Ask::Token(ada.token.unwrap())).await;
    socket.send(2, Ask::Move(text_move(&matchup.id, WATER[0]))).await;
    let answers = [socket.next().await.unwrap(), socket.next().await.unwrap()];
    assert_eq!(outline(&answers), "1:done 2:moved+1");
}

#[tokio::test]
async fn the_websocket_goes_by_the_forwarded_address_and_explains_a_missing_upgrade() {
    let (service, id) = trusting(&["127.0.0.1"]).await;
    let mut open = Vec::new();
    for (from, is_let_in) in [("192.0.2.1", true), ("192.0.2.2", true), ("192.0.2.1", false)] {
        let headers = [(FORWARDED, from)];
        let mut socket = Socket::open(&service.address, Transport::Json, &headers).await.unwrap();
        socket.send(1, Ask::Watch(WatchGameRequest { game_id: id.clone(), ..default() })).await;
        let refused = socket.next().await.err().map(|it| it.reason);
        assert_eq!(refused, (!is_let_in).then_some(ErrorReason::LimitReached));
        open.push(socket);
    }
    let plain = fetch(&service.address, "GET /v1/play", &[], "").await;
    assert_eq!(plain.status(), 400);
    assert!(String::from_utf8_lossy(plain.body()).contains("Upgrade and Connection"));
}
