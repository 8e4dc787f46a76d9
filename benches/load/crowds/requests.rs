//! Requests that are large, or claim to be.

use futures_util::future::try_join_all;
use serde_json::json;

use super::{MIB, beside_calls, create, go};
use crate::{
    Result,
    client::Client,
    games::{MAKE_MOVE, PLAY, RESIGN, in_parallel},
    proto as pb,
    report::Report,
    server::Server,
};

const EXPORT_GAME: &str = "/tidelog.v1.GameService/ExportGame";
const IMPORT_GAME: &str = "/tidelog.v1.GameService/ImportGame";
const JSON: &str = "application/json";
const ANNOUNCED_BYTES: u32 = 100 << 20;
const MOVES_PER_ANNOUNCED_IMPORT: usize = 36;
/// Within what two seats may make.
const MAX_MOVES: usize = 39_000;

/// Each figure is how far the server's peak has risen since before the first request.
pub async fn zeroes(server: &Server, count: usize) -> Result<Report> {
    let (client, mut report) = (Client::connect(server.address).await?, Report::default());
    client.post(JSON, MAKE_MOVE, "{}").await?.whole().await?;
    let before = server.peak_resident_bytes()?;
    let mut note = |name: &str, is_refused: bool| -> Result<()> {
        report.add(name, (server.peak_resident_bytes()? - before) / MIB);
        if is_refused { Ok(()) } else { Err(format!("{name}: it was not refused").into()) }
    };
    let custom = |count| json!({ "custom": { "move": { "value": vec![0; count] } } });
    let a_move = |count| json!({ "move": { "custom": { "value": vec![0; count] } } });
    let in_json = async |path, request: serde_json::Value| -> Result<bool> {
        Ok(client.post(JSON, path, request.to_string()).await?.whole().await?.0 >= 400)
    };
    note("json_mib", in_json(MAKE_MOVE, a_move(count)).await?)?;
    let record = json!({ "record": { "events": [custom(count)] } });
    note("json_import_mib", in_json(IMPORT_GAME, record).await?)?;

    // A value of no kind takes two bytes of protobuf, as a zero does of JSON.
    let value = Some(vec![prost_types::Value::default(); count].into());
    let chosen = pb::Move { kind: Some(pb::r#move::Kind::Custom(pb::CustomMove { value })) };
    let request = pb::MakeMoveRequest { r#move: Some(chosen), ..Default::default() };
    note("protobuf_mib", client.call::<()>(MAKE_MOVE, &request).await.is_err())?;
    let request = pb::PlayRequest { tag: 1, kind: Some(pb::play_request::Kind::Move(request)) };
    note("play_mib", client.call::<()>(PLAY, &request).await.is_err())?;
    note("most_that_is_built_mib", in_json(MAKE_MOVE, a_move(9990)).await?)?;
    Ok(report)
}

/// Half of those who only announce an import are players.
pub async fn imports(server: &Server, announced: usize) -> Result<Report> {
    let client = Client::connect(server.address).await?;
    let player = client.sign_up().await?;
    let game = create(&player, "empire", [None; 2]).await?;
    for _ in 0..MAX_MOVES.min(MOVES_PER_ANNOUNCED_IMPORT * announced) {
        go(&player, &game).await?;
    }
    let resign =
        pb::ResignRequest { game_id: game.id.clone(), seat: Some(0), ..Default::default() };
    player.call::<()>(RESIGN, &resign).await?;
    let request = json!({ "gameId": game.id }).to_string();
    let (_, as_json) = player.post(JSON, EXPORT_GAME, request).await?.whole().await?;
    let export = pb::ExportGameRequest { game_id: game.id };
    let as_protobuf: pb::ExportGameResponse = player.call(EXPORT_GAME, &export).await?;

    let players = in_parallel(0..announced / 2, |_| client.sign_up()).await?;
    let before = server.resident_bytes()?;
    let callers = players.iter().flat_map(|player| [player, &client]);
    let _announced = try_join_all(callers.map(async |caller| {
        let (mut requests, replies) = caller.open(IMPORT_GAME).await?;
        requests.announce(ANNOUNCED_BYTES).map(|()| (requests, replies))
    }))
    .await?;
    client.sign_up().await?;
    let mut report = Report::default();
    report.add("all_announced_mib", (server.resident_bytes()? - before) / MIB);
    report.add("record_as_json_mib", as_json.len() as f64 / MIB);
    let import = player.call::<()>(IMPORT_GAME, &as_protobuf);
    report.include("grpc.", beside_calls(server.address, "connect-four", import).await?);
    let import = async {
        match player.post(JSON, IMPORT_GAME, as_json).await?.whole().await? {
            (200, _) => Ok(()),
            (_, refusal) => Err(String::from_utf8(refusal)?.into()),
        }
    };
    report.include("json.", beside_calls(server.address, "connect-four", import).await?);
    Ok(report)
}
