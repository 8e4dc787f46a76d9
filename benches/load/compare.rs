//! tidelog against boardgame.io, in alternating rounds on one machine.

use std::{
    fs,
    process::{Command, Stdio},
    time::Duration,
};

use crate::{
    Result,
    games::Kind,
    play::{self, GAMES_IN_PLAY, Length, Load},
    report::Report,
    server::Server,
};

const ROUNDS: usize = 3;
const TIME: Duration = Duration::from_secs(8);
const LOAD: Load = Load {
    kind: Kind::Battleship,
    connections: None,
    is_watched: true,
    length: Length::Time(TIME),
};
const GAMES_ON_DISK: usize = 4 * GAMES_IN_PLAY;

/// Each is the first figure over the second, within one round.
const RATIOS: [(&str, &str, &str); 6] = [
    ("cpu_vs_peer_memory", "peer_memory.server_cpu_us_per_move", "tidelog.server_cpu_us_per_move"),
    ("moves_vs_peer_memory", "tidelog.moves_per_s", "peer_memory.moves_per_s"),
    ("moves_vs_peer_file", "tidelog.moves_per_s", "peer_file.moves_per_s"),
    ("gateway_vs_peer_memory", "gateway.moves_per_s", "peer_memory.moves_per_s"),
    ("moves_vs_noop", "unwatched.moves_per_s", "noop.calls_per_s"),
    ("p99_vs_peer_memory", "peer_memory.p99_ms", "tidelog.p99_ms"),
];

pub async fn run() -> Result<Report> {
    let mut rounds = Vec::new();
    for round in 1..=ROUNDS {
        eprintln!("round {round} of {ROUNDS}");
        rounds.push(one_round().await?);
    }
    let mut report = Report::median_of(&rounds);
    report.include("", disk().await?);
    Ok(report)
}

async fn one_round() -> Result<Report> {
    let ours = async |load| play::run(&mut [Server::fresh(&[])?], load).await;
    let mut measured = Report::default();
    measured.include("peer_memory.", peer("memory")?);
    measured.include("tidelog.", ours(LOAD).await?);
    measured.include("peer_file.", peer("flatfile")?);
    measured.include("gateway.", ours(Load { connections: Some(4), ..LOAD }).await?);
    measured.include("unwatched.", ours(Load { is_watched: false, ..LOAD }).await?);
    measured.include("noop.", play::floor(&Server::fresh(&[])?, TIME).await?);
    for (name, over, under) in RATIOS {
        measured.add(name, measured.get(over) / measured.get(under));
    }
    measured.add("wire_bytes_per_move", measured.get("tidelog.rx_bytes_per_move"));
    Ok(measured)
}

fn peer(store: &str) -> Result<Report> {
    let output = Command::new("bash")
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peer/run.sh"))
        .args([store, &GAMES_IN_PLAY.to_string(), &TIME.as_secs().to_string()])
        // The same disk as ours.
        .env("TMPDIR", env!("CARGO_TARGET_TMPDIR"))
        .stderr(Stdio::inherit())
        .output()?;
    if !output.status.success() {
        return Err(format!("the peer failed on its {store} store").into());
    }
    let (figures, mut report) =
        (serde_json::from_slice::<serde_json::Value>(&output.stdout)?, Report::default());
    for name in ["moves_per_s", "server_cpu_us_per_move", "p50_ms", "p99_ms", "rx_bytes_per_move"] {
        report.add(name, figures[name].as_f64().ok_or("the peer left a figure out")?);
    }
    Ok(report)
}

/// The whole file over its games, which were played interleaved, each by two players of its own.
pub async fn disk() -> Result<Report> {
    let mut servers = [Server::fresh(&[])?];
    let load = Load {
        connections: Some(4),
        is_watched: false,
        length: Length::Games(GAMES_ON_DISK),
        ..LOAD
    };
    let played = play::run(&mut servers, load).await?;
    servers[0].stop()?;
    let (games, mut report) = (GAMES_ON_DISK as f64, Report::default());
    report.add("shots_per_game", played.get("moves") / games);
    report.add("disk_bytes_per_game", fs::metadata(&servers[0].database)?.len() as f64 / games);
    Ok(report)
}
