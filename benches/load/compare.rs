//! tidelog against Colyseus and boardgame.io, in alternating rounds on one machine.

use std::{
    fs,
    process::{Command, Stdio},
    time::Duration,
};

use crate::{
    Result,
    games::Kind,
    play::{self, GAMES_IN_PLAY, Length, Load, Via},
    report::Report,
    server::Server,
};

const ROUNDS: usize = 3;
const TIME: Duration = Duration::from_secs(8);
const SOCKET: Load = Load {
    kind: Kind::Battleship,
    games: GAMES_IN_PLAY,
    connections: None,
    via: Via::Socket,
    has_clock: true,
    length: Length::Time(TIME),
};
const CALLS: Load = Load { via: Via::Calls, has_clock: false, ..SOCKET };
const GATEWAY: Option<usize> = Some(4);
const GAMES_ON_DISK: usize = 4 * GAMES_IN_PLAY;

/// Each is the first figure over the second, within one round.
const RATIOS: [(&str, &str, &str); 13] = [
    ("moves_vs_colyseus", "socket.moves_per_s", "colyseus.moves_per_s"),
    ("cpu_vs_colyseus", "colyseus.server_cpu_us_per_move", "socket.server_cpu_us_per_move"),
    ("p99_vs_colyseus", "colyseus.p99_ms", "socket.p99_ms"),
    ("gateway_vs_colyseus", "socket_gateway.moves_per_s", "colyseus.moves_per_s"),
    ("json_vs_colyseus", "json.moves_per_s", "colyseus.moves_per_s"),
    ("grpc_vs_colyseus", "play.moves_per_s", "colyseus.moves_per_s"),
    ("script_vs_peer_memory", "script.moves_per_s", "peer_memory.moves_per_s"),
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
    let ours = async |load: Load| play::run(&mut [Server::fresh(&load.flags())?], load).await;
    let mut measured = Report::default();
    measured.include("socket.", ours(SOCKET).await?);
    measured.include("colyseus.", peer("colyseus", &[])?);
    measured.include("json.", ours(Load { via: Via::Json, ..SOCKET }).await?);
    measured.include("play.", ours(Load { via: Via::Play, ..SOCKET }).await?);
    measured.include("socket_gateway.", ours(Load { connections: GATEWAY, ..SOCKET }).await?);
    measured.include("script.", ours(Load { kind: Kind::Script, ..SOCKET }).await?);
    measured.include("peer_memory.", peer("peer", &["memory"])?);
    measured.include("tidelog.", ours(CALLS).await?);
    measured.include("peer_file.", peer("peer", &["flatfile"])?);
    measured.include("gateway.", ours(Load { connections: GATEWAY, ..CALLS }).await?);
    measured.include("unwatched.", ours(Load { via: Via::Unwatched, ..CALLS }).await?);
    measured.include("noop.", play::floor(&Server::fresh(&[])?, TIME).await?);
    for (name, over, under) in RATIOS {
        measured.add(name, measured.get(over) / measured.get(under));
    }
    measured.add("wire_bytes_per_move", measured.get("socket.rx_bytes_per_move"));
    Ok(measured)
}

/// Runs the peer in this folder of `benches`.
fn peer(folder: &str, arguments: &[&str]) -> Result<Report> {
    let output = Command::new("bash")
        .arg(format!("{}/benches/{folder}/run.sh", env!("CARGO_MANIFEST_DIR")))
        .args(arguments)
        .args([GAMES_IN_PLAY.to_string(), TIME.as_secs().to_string()])
        // The same disk as ours.
        .env("TMPDIR", env!("CARGO_TARGET_TMPDIR"))
        .stderr(Stdio::inherit())
        .output()?;
    if !output.status.success() {
        return Err(format!("benches/{folder}/run.sh {arguments:?} failed").into());
    }
    let (figures, mut report) =
        (serde_json::from_slice::<serde_json::Value>(&output.stdout)?, Report::default());
    for name in ["moves_per_s", "server_cpu_us_per_move", "p50_ms", "p99_ms"] {
        report.add(name, figures[name].as_f64().ok_or("the peer left a figure out")?);
    }
    if let Some(bytes) = figures["rx_bytes_per_move"].as_f64() {
        report.add("rx_bytes_per_move", bytes);
    }
    Ok(report)
}

/// The whole file over its games, which were played interleaved, each by two players of its own.
pub async fn disk() -> Result<Report> {
    let mut servers = [Server::fresh(&[])?];
    let load = Load {
        connections: GATEWAY,
        via: Via::Unwatched,
        length: Length::Games(GAMES_ON_DISK),
        ..CALLS
    };
    let played = play::run(&mut servers, load).await?;
    servers[0].stop()?;
    let (games, mut report) = (GAMES_ON_DISK as f64, Report::default());
    report.add("shots_per_game", played.get("moves") / games);
    report.add("disk_bytes_per_game", fs::metadata(&servers[0].database)?.len() as f64 / games);
    Ok(report)
}
