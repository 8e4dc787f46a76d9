//! What a long log costs: to move in, to load, to replay and to import.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::{
    Result,
    client::Client,
    games::{GET_GAME, REPLAY_GAME, RESIGN},
    large::{Ignored, MIB, SCRIPT, make_move, start},
    proto::{self as pb, event::Kind},
    report::{Report, micros, millis, percentile},
    server::Server,
};

const EXPORT_GAME: &str = "/tidelog.v1.GameService/ExportGame";
const IMPORT_GAME: &str = "/tidelog.v1.GameService/ImportGame";
const FLAGS: &[&str] = &["--no-quotas", "--game", SCRIPT];
/// What a seat can make and still be in the game.
const MOVES_PER_SEAT: usize = 19_999;
const SMALL: Option<u32> = Some(9);
const TILES: usize = 5000;
const PAUSE_BETWEEN_MOVES: Duration = Duration::from_millis(50);

/// One game with a small state, timed after a tenth of its moves and after all of them.
pub async fn game(moves: usize, cap_mib: u64) -> Result<Report> {
    let (mut report, mut server) = (Report::default(), Server::fresh_capped(FLAGS, cap_mib)?);
    let mut player = Client::connect(server.address).await?.sign_up().await?;
    let id = start(&player, "empire", moves.div_ceil(MOVES_PER_SEAT).max(2), SMALL).await?;
    let mut made = 0;
    for total in [moves / 10, moves] {
        let mut times = Vec::new();
        for number in made..total {
            let began = Instant::now();
            make_move(&player, &id, number).await?;
            times.push(micros(began.elapsed()));
        }
        made = total;
        let last = times.split_off(times.len().saturating_sub(moves / 20));
        report.add(format!("{total}_moves.move_p50_us"), percentile(last, 0.5));

        server.crash_and_restart(FLAGS)?;
        player = player.through(&Client::connect(server.address).await?);
        let began = Instant::now();
        let request = pb::GetGameRequest { game_id: id.clone(), ..Default::default() };
        player.call::<Ignored>(GET_GAME, &request).await?;
        let each = |began: Instant| micros(began.elapsed()) / total as f64;
        report.add(format!("{total}_moves.load_us_per_event"), each(began));

        let began = Instant::now();
        let request = pb::ReplayGameRequest { game_id: id.clone(), ..Default::default() };
        let mut replay = player.send(REPLAY_GAME, &request).await?;
        while replay.next::<Ignored>().await?.is_some() {}
        report.add(format!("{total}_moves.replay_us_per_event"), each(began));
    }
    report.add("peak_resident_mib", server.peak_resident_bytes()? / MIB);
    Ok(report)
}

/// The record of a large game of an even number of moves. It is a short game's, with more moves
/// written into it, since playing them takes longer than importing them.
async fn long_record(player: &Client, moves: usize) -> Result<pb::GameRecord> {
    let game_id = start(player, "empire", 2, None).await?;
    for number in 0..2 {
        make_move(player, &game_id, number).await?;
    }
    let resign =
        pb::ResignRequest { game_id: game_id.clone(), seat: Some(0), ..Default::default() };
    player.call::<Ignored>(RESIGN, &resign).await?;
    let reply: pb::ExportGameResponse =
        player.call(EXPORT_GAME, &pb::ExportGameRequest { game_id }).await?;
    let mut record = reply.record.ok_or("no record")?;
    let first = record.events.len() - 4;
    let played = record.events[first..first + 2].to_vec();
    let written = (0..moves).map(|n| {
        let mut event = pb::Event { time: played[0].time, ..played[n % 2].clone() };
        if let Some(Kind::Custom(made)) = &mut event.kind {
            let edits = json!([[["n"], n + 1], [["tiles", n % TILES, "owner"], n % 2]]);
            made.change = json!({ "e": edits, "m": [(n + 1) % 2], "s": [0, 0] }).to_string().into();
        }
        event
    });
    record.events.splice(first..first + 2, written);
    (1..).zip(&mut record.events).for_each(|(sequence, event)| event.sequence = sequence);
    Ok(record)
}

/// Imports a large game, while another player moves in a small one of the same script.
pub async fn import(moves: usize, cap_mib: u64) -> Result<Report> {
    let server = Server::fresh_capped(FLAGS, cap_mib)?;
    let importer = Client::connect(server.address).await?.sign_up().await?;
    let other = Client::connect(server.address).await?.sign_up().await?;
    let record = Some(long_record(&importer, moves.next_multiple_of(2)).await?);
    let request = pb::ImportGameRequest { record, ..Default::default() };
    let id = start(&other, "empire", 8, SMALL).await?;

    let (began, mut waits, mut refused) = (Instant::now(), Vec::new(), 0);
    let meanwhile = async {
        for number in 0.. {
            let sent = Instant::now();
            refused += u32::from(make_move(&other, &id, number).await.is_err());
            waits.push(millis(sent.elapsed()));
            tokio::time::sleep(PAUSE_BETWEEN_MOVES).await;
        }
    };
    tokio::select! {
        imported = importer.call::<Ignored>(IMPORT_GAME, &request) => imported?,
        () = meanwhile => {}
    }
    let mut report = Report::default();
    report.add("import_s", began.elapsed().as_secs_f64());
    report.add("others_refused", refused.into());
    report.add("others_p99_ms", percentile(waits.clone(), 0.99));
    report.add("others_max_ms", waits.into_iter().fold(0.0, f64::max));
    report.add("peak_resident_mib", server.peak_resident_bytes()? / MIB);
    Ok(report)
}
