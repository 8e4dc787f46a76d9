//! The Connect protocol.

use std::{
    io::{Read, Write},
    process::Command,
};

use base64::{Engine, prelude::BASE64_STANDARD_NO_PAD};
use flate2::{Compression, write::GzEncoder};
use prost::Message;
use serde_json::json;

use super::*;
use crate::browsers::{frame, framed};

const JSON: (&str, &str) = ("content-type", "application/json");
const JSON_STREAM: (&str, &str) = ("content-type", "application/connect+json");
const GZIP: (&str, &str) = ("content-encoding", "gzip");
const CREATE_PLAYER: &str = "POST /tidelog.v1.PlayerService/CreatePlayer";
const WATCH_GAME: &str = "POST /tidelog.v1.GameService/WatchGame";
const END_OF_STREAM: u8 = 2;

async fn call(service: &Service, caller: &Client, rpc: &str, request: Value) -> Response<Vec<u8>> {
    let (line, token) = (format!("POST /tidelog.v1.GameService/{rpc}"), bearer(caller));
    fetch(&service.address, &line, &[JSON, ("authorization", &token)], request.to_string()).await
}

fn enveloped(flags: u8, content: impl AsRef<[u8]>) -> Vec<u8> {
    let content = content.as_ref();
    [&[flags][..], &(content.len() as u32).to_be_bytes(), content].concat()
}

fn gzipped(content: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(content.as_ref()).unwrap();
    encoder.finish().unwrap()
}

fn json_frame(body: &mut impl Read) -> (u8, Value) {
    let (flags, bytes) = frame(body);
    (flags, serde_json::from_slice(&bytes).unwrap())
}

/// The error in the frame that ends a stream.
fn stream_error(mut body: &[u8]) -> Value {
    loop {
        if let (END_OF_STREAM, mut end) = json_frame(&mut body) {
            assert!(body.is_empty());
            return end["error"].take();
        }
    }
}

#[tokio::test]
async fn every_rpc_is_served_and_checks_its_token() {
    let service = Service::start().await;
    let methods: Vec<_> = api().services().flat_map(|it| Vec::from_iter(it.methods())).collect();
    assert!(methods.len() >= 26);
    for method in methods {
        let line = format!("POST /{}/{}", method.parent_service().full_name(), method.name());
        let (address, token) = (&service.address, ("authorization", "Bearer wrong"));
        let error = if method.is_server_streaming() {
            let reply = fetch(address, &line, &[JSON_STREAM, token], enveloped(0, "{}")).await;
            stream_error(reply.body())
        } else {
            json_in(&fetch(address, &line, &[JSON, token], "{}").await)
        };
        assert_eq!(error["code"], "unauthenticated", "{line}");
        assert_eq!(error["details"][0]["debug"]["reason"], "INVALID_TOKEN", "{line}");
    }
}

#[tokio::test]
async fn replies_include_zeroes_and_errors_their_details() {
    let service = Service::start().await;
    let (matchup, [ada, ben]) = service.matchup(classic()).await;
    matchup.play(&[FLEET, FLEET]).await;
    let shot = json!({ "game_id": matchup.id, "move": { "text": "A1" }, "includeGame": true });
    let early = call(&service, &ben, "MakeMove", shot.clone()).await;
    assert_eq!(refusal(&early), "400 NOT_YOUR_TURN");
    assert_eq!(json_in(&early)["code"], "failed_precondition");

    let reply = json_in(&call(&service, &ada, "MakeMove", shot).await);
    let (event, game) = (&reply["events"][0], &reply["game"]);
    let target = &event["battleship"]["shotsFired"]["shots"][0]["target"];
    assert_eq!((&event["seat"], target), (&json!(0), &json!({ "row": 0, "column": 0 })));
    assert_eq!((&game["imported"], game.get("outcome")), (&json!(false), None));
    assert_eq!(game["battleship"]["sides"][1]["fleet"]["ships"], json!([]));

    let stale = json!({ "gameId": matchup.id, "move": { "text": "A1" }, "expectedSequence": 1 });
    let stale = call(&service, &ben, "MakeMove", stale).await;
    assert_eq!(refusal(&stale), "409 STALE_SEQUENCE");
    let detail = &json_in(&stale)["details"][0];
    assert_eq!(detail["type"], "google.rpc.ErrorInfo");
    let info = BASE64_STANDARD_NO_PAD.decode(detail["value"].as_str().unwrap()).unwrap();
    let info = tonic_types::pb::ErrorInfo::decode(&info[..]).unwrap();
    assert_eq!(info.metadata["sequence"], game["sequence"].to_string());
}

#[tokio::test]
async fn a_request_is_read_in_each_form_that_clients_send() {
    let service = Service::start().await;
    let request = r#"{"name": "Zoë"}"#;
    let forms: [(&[_], Vec<u8>); 4] = [
        (&[("content-type", "Application/JSON; charset=utf-8")], request.into()),
        (&[JSON], format!("\u{feff}{request}").into()),
        (&[JSON, ("grpc-accept-encoding", "gzip")], format!("{request:20000}").into()),
        (&[JSON, GZIP], gzipped(request)),
    ];
    for (headers, body) in forms {
        let reply = fetch(&service.address, CREATE_PLAYER, headers, body).await;
        assert_eq!(json_in(&reply)["player"]["name"], "Zoë", "{headers:?}");
    }
    let list = fetch(&service.address, "POST /tidelog.v1.GameService/ListGames", &[JSON], "").await;
    assert_eq!(json_in(&list), json!({ "games": [], "nextPageToken": "" }));

    let binary = CreatePlayerRequest { name: "Ada".into(), ..default() }.encode_to_vec();
    let headers = [("content-type", "application/proto")];
    let reply = fetch(&service.address, CREATE_PLAYER, &headers, binary).await;
    assert_eq!(reply.headers()["content-type"], "application/proto");
    let token = CreatePlayerResponse::decode(&reply.body()[..]).unwrap().token;
    assert_eq!(service.anyone.with_token(&token).player("").await.unwrap().name, "Ada");
}

#[tokio::test]
async fn a_bad_request_is_refused_with_its_fault() {
    const INVALID: &str = "400 INVALID_FIELD";
    let service = Service::start().await;
    let huge = " ".repeat(2 << 20);
    let faults: [(&[_], Vec<u8>, &str, &str); 10] = [
        (&[JSON], r#"{"name": "#.into(), INVALID, "line 1 column 9"),
        (&[JSON], r#"{"nmae": "Ada"}"#.into(), INVALID, "nmae"),
        (&[JSON], r#"{"name": 7}"#.into(), INVALID, "expected a string"),
        (&[JSON], b"{\"name\": \"Zo\xeb\"}".into(), INVALID, "unicode"),
        (&[("content-type", "application/proto")], vec![0xff], INVALID, "decode"),
        (&[JSON, GZIP], "{}".into(), INVALID, "not gzip"),
        (&[JSON, ("connect-timeout-ms", "soon")], "{}".into(), INVALID, "connect-timeout-ms"),
        (&[JSON, ("connect-protocol-version", "2")], "{}".into(), INVALID, "must be 1"),
        (&[JSON, GZIP], gzipped(&huge), "429 LIMIT_REACHED", "1048576 bytes"),
        (&[JSON], huge.into(), "429 LIMIT_REACHED", "1048576 bytes"),
    ];
    for (headers, body, expected, words) in faults {
        let reply = fetch(&service.address, CREATE_PLAYER, headers, body).await;
        assert_eq!(refusal(&reply), expected, "{words}");
        let message = json_in(&reply)["message"].to_string();
        assert!(message.contains(words), "{message}");
    }
    let brotli = [JSON, ("content-encoding", "br")];
    assert_eq!(fetch(&service.address, CREATE_PLAYER, &brotli, "").await.status(), 501);

    // A page on any origin may send a form without asking, so a form must change nothing.
    let form = ("content-type", "application/x-www-form-urlencoded");
    for (line, sent, wanted) in [(CREATE_PLAYER, form, JSON), (WATCH_GAME, JSON, JSON_STREAM)] {
        let reply = fetch(&service.address, line, &[sent], "{}").await;
        assert_eq!(reply.status(), 415);
        assert!(String::from_utf8(reply.into_body()).unwrap().contains(wanted.1));
    }
    let cut_short = enveloped(0, "{}")[..6].into();
    for body in [vec![], r#"{"gameId": ""}"#.into(), cut_short, enveloped(1, "{}")] {
        let reply = fetch(&service.address, WATCH_GAME, &[JSON_STREAM], body).await;
        assert_eq!(
            stream_error(reply.body())["details"][1]["debug"]["fieldViolations"][0]["field"],
            "request"
        );
    }
}

#[tokio::test]
async fn a_stream_brings_each_event_as_it_happens_in_either_encoding() {
    let service = Service::start().await;
    let (matchup, [ada, _]) = service.matchup(classic()).await;
    let request = json!({ "gameId": matchup.id, "afterSequence": 2 }).to_string();
    let headers = [JSON_STREAM, ("connect-content-encoding", "gzip")];
    let as_json =
        open_request(&service.address, WATCH_GAME, &headers, enveloped(1, gzipped(request))).await;
    assert_eq!(as_json.headers()["content-type"], JSON_STREAM.1);
    let request = WatchGameRequest { game_id: matchup.id.clone(), after_sequence: 3, ..default() };
    let headers = [("content-type", "application/connect+proto")];
    let binary = open_request(&service.address, WATCH_GAME, &headers, framed(&request)).await;
    let [mut as_json, mut binary] = [as_json, binary].map(|it| it.into_body().into_reader());
    let ((_, first), mut as_json) = blocking(move || (json_frame(&mut as_json), as_json)).await;
    assert_eq!(first["event"]["started"], json!({ "firstSeat": 0 }));

    ada.resign(&matchup.id).await.unwrap();
    blocking(move || {
        for sequence in [4, 5] {
            assert_eq!(json_frame(&mut as_json).1["event"]["sequence"], sequence);
            let reply = WatchGameResponse::decode(&frame(&mut binary).1[..]).unwrap();
            assert_eq!(reply.event.unwrap().sequence, sequence);
        }
        for mut body in [as_json, binary] {
            assert_eq!(json_frame(&mut body), (END_OF_STREAM, json!({})));
            assert_eq!(body.read(&mut [0]).unwrap(), 0);
        }
    })
    .await;
}

#[tokio::test]
async fn a_stream_ends_with_its_deadline_its_client_or_its_server() {
    let mut service = Service::start_with(|config| config.quotas.streams = 1).await;
    let (matchup, [ada, _]) = service.matchup(classic()).await;
    let request = enveloped(0, json!({ "gameId": matchup.id, "afterSequence": 3 }).to_string());
    let hasty = [JSON_STREAM, ("connect-timeout-ms", "20")];
    let late = fetch(&service.address, WATCH_GAME, &hasty, request.clone()).await;
    assert_eq!(stream_error(late.body())["code"], "deadline_exceeded");

    let silent = open_request(&service.address, WATCH_GAME, &[JSON_STREAM], request.clone()).await;
    ada.watch(&matchup.id, 0).await.refused(ErrorReason::LimitReached);
    drop(silent);
    let replay = ReplayGameRequest { game_id: matchup.id.clone(), ..default() };
    let is_free = async || match ada.call(replay.clone()).await {
        Ok(stream) => stream.rest().await.is_ok(),
        Err(_) => false,
    };
    eventually("the stream's place", is_free).await;

    let silent = open_request(&service.address, WATCH_GAME, &[JSON_STREAM], request).await;
    service.stop().await;
    let body = blocking(|| silent.into_body().read_to_vec().unwrap()).await;
    assert_eq!(stream_error(&body)["details"][0]["debug"]["reason"], "TRY_AGAIN");
}

#[tokio::test]
async fn an_address_has_one_quota_for_all_protocols() {
    let service = Service::start_with(|config| config.quotas.signups_per_minute = 1).await;
    service.crowd(10).await;
    let reply = fetch(&service.address, CREATE_PLAYER, &[JSON], r#"{"name": "Ada"}"#).await;
    assert_eq!(refusal(&reply), "429 LIMIT_REACHED");
}

#[tokio::test]
#[ignore = "needs buf"]
async fn buf_curl_calls_and_streams_with_the_protos_or_by_reflection() {
    let service = Service::start().await;
    let (matchup, [ada, _]) = service.matchup(duel()).await;
    ada.resign(&matchup.id).await.unwrap();
    for way in
        [concat!("--schema=", env!("CARGO_MANIFEST_DIR"), "/proto"), "--http2-prior-knowledge"]
    {
        let buf_curl = |rpc: &str| {
            let mut buf = Command::new("buf");
            buf.args(["curl", "--protocol=connect", way]);
            buf.args(["--header", &format!("authorization: {}", bearer(&ada))]);
            buf.args(["--data", &json!({ "gameId": matchup.id }).to_string()]);
            buf.arg(format!("http://{}/tidelog.v1.GameService/{rpc}", service.address));
            buf
        };
        for rpc in ["GetGame", "WatchGame"] {
            assert!(succeeds(&mut buf_curl(rpc)).await.contains("REASON_RESIGNATION"), "{rpc}");
        }
        fails_saying(&mut buf_curl("Resign"), "WRONG_STATUS").await;
    }
}

#[tokio::test]
async fn a_game_is_analysed_and_reviewed_in_json() {
    let service = Service::start().await;
    let (matchup, [ada, _]) = service.matchup(duel()).await;
    matchup.play(&["Sloop A1 h", "Sloop A1 h", "A1", "C3", "A2"]).await;
    let request = json!({ "game_id": matchup.id, "at_sequence": 6, "line": [{ "text": "E5" }] });
    let analysis = json_in(&call(&service, &ada, "AnalyzePosition", request).await);
    assert_eq!((&analysis["seat"], &analysis["moves"][0]["value"]), (&json!(0), &json!(0.5)));

    let request = enveloped(0, json!({ "game_id": matchup.id }).to_string());
    let line = "POST /tidelog.v1.GameService/ReviewGame";
    let reply = fetch(&service.address, line, &[JSON_STREAM], request).await;
    let mut body = &reply.body()[..];
    let [first, _, _, last] = [(); 4].map(|()| json_frame(&mut body).1);
    assert_eq!(
        (&first["played"]["text"], &first["verdict"]),
        (&json!("A1"), &json!("VERDICT_GOOD"))
    );
    assert_eq!(last["summaries"][1]["accuracy"], 100.0);
    assert_eq!(stream_error(body), Value::Null);
}

#[tokio::test]
async fn play_takes_several_requests_and_names_one_that_it_cannot_read() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    let id = ada.create(lagoon(), &[me(), me()]).await.unwrap().id;
    let a_move = |text| {
        enveloped(
            0,
            json!({ "tag": 4, "move": { "gameId": id, "move": { "text": text } } }).to_string(),
        )
    };
    let (line, token) = ("POST /tidelog.v1.GameService/Play", bearer(&ada));
    let headers = [JSON_STREAM, ("authorization", &token)];
    let reply =
        fetch(&service.address, line, &headers, [a_move(WATER[0]), a_move(WATER[1])].concat())
            .await;
    let mut body = &reply.body()[..];
    for seat in [0, 1] {
        assert_eq!(json_frame(&mut body).1["moved"]["events"][0]["seat"], seat);
    }
    assert_eq!(stream_error(body), Value::Null);

    let reply =
        fetch(&service.address, line, &headers, [a_move(WATER[2]), enveloped(0, "{")].concat())
            .await;
    let mut body = &reply.body()[..];
    assert_eq!(json_frame(&mut body).1["moved"]["events"][0]["seat"], 0);
    let error = stream_error(body);
    assert_eq!(error["details"][0]["debug"]["reason"], "INVALID_FIELD");
    assert!(!error["message"].as_str().unwrap().contains("Protobuf"), "{error}");
}
