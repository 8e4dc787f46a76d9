//! Players who all watch their Swiss, in its last round.

use futures_util::future::try_join_all;

use super::{BACKEND_TOKEN, MIB, beside_calls};
use crate::{
    Result,
    client::Client,
    games::{Kind, RESIGN, in_parallel},
    proto as pb,
    report::Report,
    server::Server,
    tournament::{CREATE_TOURNAMENT, GET_TOURNAMENT, JOIN_TOURNAMENT, START_TOURNAMENT},
};

const WATCH_TOURNAMENT: &str = "/tidelog.v1.TournamentService/WatchTournament";
const MAX_PLAYERS: usize = 1000;
const ROUNDS: u32 = 10;

pub async fn run(server: &Server, watchers: usize) -> Result<Report> {
    let client = Client::connect(server.address).await?;
    let players = in_parallel(0..watchers.min(MAX_PLAYERS), |_| client.sign_up()).await?;
    let per_move = Some(prost_types::Duration { seconds: 3600, nanos: 0 });
    let clock = Some(pb::Clock { per_move, ..Default::default() });
    let request = pb::CreateTournamentRequest {
        name: "Open".into(),
        format: pb::tournament::Format::Swiss.into(),
        settings: Some(pb::Settings { clock, first_seat: None, ..Kind::Battleship.settings() }),
        rounds: ROUNDS,
        ..Default::default()
    };
    let backend = client.with_token(BACKEND_TOKEN)?;
    let created: pb::CreateTournamentResponse = backend.call(CREATE_TOURNAMENT, &request).await?;
    let about =
        pb::GetTournamentRequest { tournament_id: created.tournament.unwrap_or_default().id };
    for player in &players {
        player.call::<()>(JOIN_TOURNAMENT, &about).await?;
    }
    backend.call::<()>(START_TOURNAMENT, &about).await?;
    let resign = async |pairing: &pb::Pairing| {
        let loser = players.iter().find(|it| it.player_id == pairing.player_ids[0]);
        let request = pb::ResignRequest { game_id: pairing.game_id.clone(), ..Default::default() };
        loser.ok_or("no such player")?.call::<()>(RESIGN, &request).await
    };
    let mut open = Vec::<pb::Pairing>::new();
    for round in 1..=ROUNDS {
        in_parallel(0..open.len(), |at| resign(&open[at])).await?;
        open.clear();
        while open.is_empty() || open.iter().any(|it| it.game_id.is_empty()) {
            let reply: pb::GetTournamentResponse = backend.call(GET_TOURNAMENT, &about).await?;
            open = reply.tournament.unwrap_or_default().pairings;
            open.retain(|it| it.round == round && it.result == 0);
        }
    }

    let before = server.resident_bytes()?;
    let watch = async |at: usize| {
        let player = players[at % players.len()].through(&Client::connect(server.address).await?);
        let mut updates = player.send(WATCH_TOURNAMENT, &about).await?;
        updates.skip().await.map(|length| (updates, length))
    };
    let mut streams = in_parallel(0..watchers, watch).await?;
    let update_bytes = streams[0].1;
    let one_result = async {
        resign(&open[0]).await?;
        try_join_all(streams.iter_mut().map(|(updates, _)| updates.skip())).await.map(drop)
    };
    let mut report = beside_calls(server.address, "connect-four", one_result).await?;
    report.add("update_kib", update_bytes as f64 / 1024.0);
    report.add("all_watchers_mib", (server.resident_bytes()? - before) / MIB);
    Ok(report)
}
