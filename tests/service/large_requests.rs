//! A request's values are counted before they are built, and only an import may pass 1 MiB.

use bytes::Bytes;
use serde_json::Value;
use tokio::net::TcpStream;
use tonic::codec::CompressionEncoding;

use crate::{harness::*, plain_http::fetch, proto::game_service_client::GameServiceClient};

const TOO_MANY: &str = "limit of 10000 values";

/// The HTTP status and the reply.
async fn in_json(
    service: &Service,
    caller: &Client,
    rpc: &str,
    body: impl ToString,
) -> (u16, Value) {
    let token = caller.token.as_ref().map(|token| format!("Bearer {token}"));
    let mut headers = vec![("content-type", "application/json")];
    headers.extend(token.as_deref().map(|token| ("authorization", token)));
    let line = format!("POST /tidelog.v1.GameService/{rpc}");
    let reply = fetch(&service.address, &line, &headers, body.to_string()).await;
    (reply.status().as_u16(), serde_json::from_slice(reply.body()).unwrap())
}

#[track_caller]
fn assert_refused((status, reply): (u16, Value), expected: u16, words: &str) {
    assert!(status == expected && reply["message"].to_string().contains(words), "{reply}");
}

fn zeroes(count: usize) -> CustomMove {
    CustomMove { value: Some(vec![prost_types::Value::from(0.0); count].into()) }
}

async fn finished_record(service: &Service) -> (GameRecord, Client) {
    let (matchup, [ada, _]) = service.matchup(duel()).await;
    ada.resign(&matchup.id).await.unwrap();
    (ada.export(&matchup.id).await.unwrap(), ada)
}

#[tokio::test]
async fn too_many_values_are_refused_in_every_encoding_before_the_caller_is_known() {
    let service = Service::start().await;
    let a_move = |count| {
        let chosen = Move { kind: Some(r#move::Kind::Custom(zeroes(count))) };
        MakeMoveRequest { r#move: Some(chosen), ..default() }
    };
    let anyone = &service.anyone;
    anyone.call(a_move(10_000)).await.refused(ErrorReason::InvalidToken);
    anyone.call(a_move(10_001)).await.refused(ErrorReason::LimitReached).saying(TOO_MANY);
    let seats = CreateGameRequest { seats: vec![open(); 500_000], ..default() };
    anyone.call(seats).await.refused(ErrorReason::LimitReached).saying(TOO_MANY);

    let stream = anyone.play_stream().await.unwrap();
    stream.send(1, Ask::Move(a_move(10_001)));
    stream.rest().await.refused(ErrorReason::LimitReached).saying(TOO_MANY);

    let request = json!({ "move": { "custom": { "value": vec![0; 500_000] } } });
    assert_refused(in_json(&service, anyone, "MakeMove", request).await, 429, TOO_MANY);
}

#[tokio::test]
async fn an_import_is_decoded_only_for_a_player_and_each_event_is_bounded() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    let event = CustomEvent { r#move: Some(zeroes(32_001)), ..default() };
    let events = vec![Event { kind: Some(event::Kind::Custom(event)), ..default() }];
    let record = GameRecord { events, ..default() };
    service.anyone.import(record.clone()).await.refused(ErrorReason::InvalidToken);
    ada.import(record).await.refused(ErrorReason::LimitReached).saying("limit of 32000 values");

    let event = json!({ "custom": { "announcement": vec![0; 1_000_000] } });
    let request = json!({ "record": { "events": [event] } });
    assert_eq!(in_json(&service, &service.anyone, "ImportGame", &request).await.0, 401);
    let refused = in_json(&service, &ada, "ImportGame", request).await;
    assert_refused(refused, 429, "limit of 32000 values");
    let misspelt = json!({ "record": { "events": [], "nmaes": [] } });
    assert_refused(in_json(&service, &ada, "ImportGame", misspelt).await, 400, "nmaes");
}

#[tokio::test]
async fn an_import_may_pass_a_megabyte_in_every_encoding() {
    let service = Service::start().await;
    let (record, ada) = finished_record(&service).await;
    let export = json!({ "gameId": record.game_id });
    let (_, mut request) = in_json(&service, &ada, "ExportGame", export).await;
    // An import ignores the id in a record.
    let (padding, events) = ("0".repeat(5 << 20), record.events.len() as u32);
    request["record"]["gameId"] = json!(padding);
    let (_, imported) = in_json(&service, &ada, "ImportGame", request).await;
    assert_eq!(imported["game"]["sequence"], events, "{imported}");

    let record = GameRecord { game_id: padding, ..record };
    assert_eq!(ada.import(record.clone()).await.unwrap().sequence, events);
    for encoding in [CompressionEncoding::Gzip, CompressionEncoding::Deflate] {
        let request = ImportGameRequest { record: Some(record.clone()), ..default() };
        let mut request = tonic::Request::new(request);
        let token = format!("Bearer {}", ada.token.as_ref().unwrap());
        request.metadata_mut().insert("authorization", token.parse().unwrap());
        let mut games = GameServiceClient::new(ada.channel()).send_compressed(encoding);
        let imported = games.import_game(request).await.unwrap().into_inner();
        assert_eq!(imported.game.unwrap().sequence, events);
    }
}

#[tokio::test]
async fn a_long_record_goes_out_and_comes_back_the_same_as_json() {
    let talkative = "toMove: (state) => (state.sum < 100 ? [state.turn] : []),
        play(state, seat, move) { count.play(state, seat, move); return { said: 'é'.repeat(8000), at: [state.sum, 0.5] }; }";
    let service = Service::with_script(&counting(talkative)).await;
    let [ada] = service.players().await;
    let id = ada.create(custom("count"), &[me(), me()]).await.unwrap().id;
    for _ in 0..100 {
        ada.play(&id, "1").await.unwrap();
    }
    let (_, exported) = in_json(&service, &ada, "ExportGame", json!({ "gameId": id })).await;
    assert!(exported.to_string().len() > 1 << 20);
    let (_, imported) = in_json(&service, &ada, "ImportGame", exported).await;
    let copy = ada.export(imported["game"]["id"].as_str().unwrap()).await.unwrap();
    assert!(copy.events[1..] == ada.export(&id).await.unwrap().events[1..]);
}

#[tokio::test]
async fn a_record_that_is_only_announced_takes_nothing_from_others() {
    let service = Service::start().await;
    let (record, ada) = finished_record(&service).await;
    let socket = TcpStream::connect(&service.address).await.unwrap();
    let (calls, connection) = h2::client::handshake(socket).await.unwrap();
    tokio::spawn(connection);
    let announce = async |caller: &Client, bytes: u32| {
        let mut request = http::Request::post("http://server/tidelog.v1.GameService/ImportGame")
            .header("content-type", "application/grpc");
        if let Some(token) = &caller.token {
            request = request.header("authorization", format!("Bearer {token}"));
        }
        let mut calls = calls.clone().ready().await.unwrap();
        let (answer, mut body) = calls.send_request(request.body(()).unwrap(), false).unwrap();
        body.send_data(Bytes::from([&[0][..], &bytes.to_be_bytes()].concat()), false).unwrap();
        (answer, body)
    };
    let mut announced = Vec::new();
    for player in service.crowd(20).await {
        announced.push(announce(&player, 50 << 20).await);
    }
    for (caller, bytes, reason) in [
        (&service.anyone, 50 << 20, ErrorReason::InvalidToken),
        (&ada, u32::MAX, ErrorReason::LimitReached),
    ] {
        let (answer, _body) = announce(caller, bytes).await;
        let answer = patiently("the refusal", answer).await.unwrap();
        let status = tonic::Status::from_header_map(answer.headers()).unwrap();
        assert_eq!(Refusal::from(status).reason, reason);
    }
    ada.import(GameRecord { game_id: "0".repeat(2 << 20), ..record }).await.unwrap();
}
