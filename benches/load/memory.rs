//! What games in play and idle watchers cost.

use std::time::Duration;

use crate::{
    Result,
    client::Client,
    games::{Kind, Match, in_parallel, two_players},
    play_stream::PlayStream,
    report::{Report, millis},
    server::Server,
    socket::Socket,
};

const FLAGS: &[&str] = &["--no-quotas"];
const WATCHERS: usize = 10_000;
const SOCKETS: usize = 5000;
/// About the middle of a game.
const MOVES: usize = 70;
const IDLE: Duration = Duration::from_secs(5);

/// Half are of each kind, and each has two players of its own.
async fn start(client: &Client, number: usize, moves: usize) -> Result<Match> {
    let kind = [Kind::Battleship, Kind::BlueLagoon][number % 2];
    let mut game = Match::seat(kind, two_players(client, client).await?, number as u64).await?;
    game.play(moves).await?;
    Ok(game)
}

pub async fn games_in_play(most: usize) -> Result<Report> {
    let mut report = Report::default();
    for games in [most / 10, most] {
        let server = Server::fresh(FLAGS)?;
        let client = Client::connect(server.address).await?;
        in_parallel(0..games, async |number| start(&client, number, MOVES).await.map(drop)).await?;
        report.add(format!("{games}_games.resident_mb"), server.resident_bytes()? / 1e6);
    }
    Ok(report)
}

/// Each watches a game of its own, as one of its players.
pub async fn idle_watchers() -> Result<Report> {
    let mut report = Report::default();
    let server = Server::fresh(FLAGS)?;
    let client = Client::connect(server.address).await?;
    let games = in_parallel(0..WATCHERS, |number| start(&client, number, 0)).await?;
    let mut streams = Vec::new();
    let mut unwatched_bytes = None;
    for count in [0, WATCHERS / 10, WATCHERS] {
        streams.extend(
            in_parallel(streams.len()..count, |at| games[at].watch(&games[at].players[0])).await?,
        );
        let cpu_before = server.cpu()?;
        tokio::time::sleep(IDLE).await;
        report.add(
            format!("{count}_watchers.cpu_ms_per_s"),
            millis(server.cpu()? - cpu_before) / IDLE.as_secs_f64(),
        );
        let bytes = server.resident_bytes()?;
        if let Some(unwatched) = unwatched_bytes {
            report.add(format!("{count}_watchers.bytes_each"), (bytes - unwatched) / count as f64);
        }
        unwatched_bytes.get_or_insert(bytes);
    }
    Ok(report)
}

/// Each is a player's own connection, which watches their game and has had its events.
pub async fn idle_sockets() -> Result<Report> {
    let mut report = Report::default();
    for name in ["binary", "json", "grpc"] {
        let server = Server::fresh(FLAGS)?;
        let client = Client::connect(server.address).await?;
        let mut games = in_parallel(0..SOCKETS, |number| start(&client, number, 0)).await?;
        games.iter_mut().for_each(|game| game.sequence -= 1);
        let watch = async |at: usize| {
            let (game, player) = (&games[at], &games[at].players[0]);
            let mut stream = if name == "grpc" {
                let own = Client::connect(server.address).await?;
                PlayStream::over_grpc(game, &player.through(&own)).await?
            } else {
                let socket = Socket::open(server.address, player.token(), name == "json").await?;
                PlayStream::over_socket(game, socket).await?
            };
            stream.next_event().await.map(|_| stream)
        };
        // The first ones take up what the server has freed.
        let _first = in_parallel(0..SOCKETS / 5, watch).await?;
        tokio::time::sleep(IDLE).await;
        let before = server.resident_bytes()?;
        let rest = in_parallel(SOCKETS / 5..SOCKETS, watch).await?;
        tokio::time::sleep(IDLE).await;
        let bytes = server.resident_bytes()? - before;
        report.add(format!("{name}.bytes_each"), bytes / rest.len() as f64);
    }
    Ok(report)
}
