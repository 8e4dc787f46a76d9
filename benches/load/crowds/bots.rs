//! A RANDOM bot of one script, while EXPERTs of another think.

use std::time::Instant;

use super::create;
use crate::{
    Result,
    client::Client,
    games::{WATCH_GAME, in_parallel},
    proto::{self as pb, BotLevel},
    report::{Report, millis, percentile},
    server::Server,
};

const TIMED_MOVES: usize = 30;

pub async fn run(server: &Server, experts: usize) -> Result<Report> {
    let client = Client::connect(server.address).await?;
    let players = in_parallel(0..experts, |_| client.sign_up()).await?;
    let seats = [Some(BotLevel::Expert); 2];
    in_parallel(0..experts, |at| create(&players[at], "connect-four", seats)).await?;
    let mut times = Vec::new();
    // By players who have an EXPERT too. Each time runs from before the game exists.
    for player in players.iter().cycle().take(TIMED_MOVES) {
        let began = Instant::now();
        let game = create(player, "crazy-eights", [Some(BotLevel::Random), None]).await?;
        let (game_id, after_sequence) = (game.id, game.sequence);
        let watch = pb::WatchGameRequest { game_id, after_sequence, ..Default::default() };
        player.send(WATCH_GAME, &watch).await?.skip().await?;
        times.push(millis(began.elapsed()));
    }
    let mut report = Report::default();
    report.add("random_bot_p50_ms", percentile(times.clone(), 0.5));
    report.add("random_bot_max_ms", times.into_iter().fold(0.0, f64::max));
    Ok(report)
}
