//! Players behind one proxy, whose clocks run, watch their games again after a crash: first 256 at
//! a time, and then all at once.

use std::time::{Duration, Instant, SystemTime};

use futures_util::future::try_join_all;
use tokio::time::sleep;
use tonic::{Code, Status};

use super::FLAGS;
use crate::{
    Result,
    client::{Client, Replies},
    games::{Kind, Match, get, in_parallel, two_players},
    proto as pb,
    report::{Report, millis},
    server::Server,
};

const CONNECTIONS: usize = 8;
const RETRY_DELAY: Duration = Duration::from_millis(250);
const CLOCKS_READ: usize = 50;

pub async fn run(server: &mut Server, players: usize) -> Result<Report> {
    let client = Client::connect(server.address).await?;
    let per_move = Some(prost_types::Duration { seconds: 3600, nanos: 0 });
    let clock = Some(pb::Clock { per_move, ..Default::default() });
    let seat = async |seed: usize| {
        let players = two_players(&client, &client).await?;
        Match::seat_with_clock(Kind::Battleship, clock, players, seed as u64).await
    };
    let (games, mut report) = (in_parallel(0..players / 2, seat).await?, Report::default());
    for name in ["paced", "crowd"] {
        let left_before = time_left(&Client::connect(server.address).await?, &games).await?;
        server.crash_and_restart(FLAGS)?;
        let proxy = in_parallel(0..CONNECTIONS, |_| Client::connect(server.address)).await?;
        let come_back = |at: usize| {
            let game = &games[at / 2];
            watch(game, game.players[at % 2].through(&proxy[at % CONNECTIONS]))
        };
        let (all, began) = (0..2 * games.len(), Instant::now());
        let back = match name {
            "paced" => in_parallel(all, come_back).await?,
            _ => try_join_all(all.map(come_back)).await?,
        };
        report.add(format!("{name}.all_back_ms"), millis(began.elapsed()));
        let refused = back.iter().filter(|(_, was_refused)| *was_refused).count();
        report.add(format!("{name}.refused"), refused as f64);
        let left = time_left(&proxy[0], &games).await?;
        let lost = left_before.iter().zip(left).map(|(before, after)| before - after);
        report.add(format!("{name}.most_lost_by_a_clock_ms"), lost.fold(0.0, f64::max));
    }
    Ok(report)
}

/// The stream, and whether the player had to try again.
async fn watch(game: &Match, player: Client) -> Result<(Replies, bool)> {
    let mut was_refused = false;
    loop {
        match game.watch(&player).await {
            Err(it) if it.downcast_ref().map(Status::code) == Some(Code::Unavailable) => {
                was_refused = true;
                sleep(RETRY_DELAY).await;
            }
            watched => return watched.map(|events| (events, was_refused)),
        }
    }
}

/// In milliseconds, on the running clocks of the games whose players come last.
async fn time_left(client: &Client, games: &[Match]) -> Result<Vec<f64>> {
    try_join_all(games.iter().rev().take(CLOCKS_READ).map(async |game| {
        let shown = get(client, &game.id).await?;
        let deadline = shown.seats.iter().find_map(|seat| seat.deadline).ok_or("no clock runs")?;
        let now = SystemTime::try_from(shown.server_time.ok_or("no time")?)?;
        Ok(millis(SystemTime::try_from(deadline)?.duration_since(now)?))
    }))
    .await
}
