//! Many readers of one thing, large requests, and a crowd that comes back, under a cap on memory.

mod bots;
mod reconnect;
mod requests;
mod spectators;
mod swiss;

use std::{
    net::SocketAddr,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    time::{Duration, Instant},
};

use clap::{Args, ValueEnum};
use serde_json::json;
use tokio::{task::spawn_blocking, time::sleep};

use crate::{
    Result,
    client::Client,
    games::{CREATE_GAME, GET_GAME, MAKE_MOVE},
    proto::{self as pb, seat_request::Occupant},
    report::{Report, millis, percentile},
    server::Server,
};

const MIB: f64 = (1 << 20) as f64;
const BACKEND_TOKEN: &str = "the-back-end-of-the-benchmark";
const FLAGS: &[&str] = &[
    "--no-quotas",
    "--backend-token",
    BACKEND_TOKEN,
    "--game",
    concat!(env!("CARGO_MANIFEST_DIR"), "/benches/empire.js"),
    "--game",
    concat!(env!("CARGO_MANIFEST_DIR"), "/examples/games"),
];

#[derive(Args)]
pub struct Arguments {
    load: Load,
    /// In the load's own unit
    #[arg(long)]
    size: Option<usize>,
    /// The server dies if it asks for more memory
    #[arg(long, default_value_t = 2048)]
    cap_mib: u64,
}

#[derive(Clone, Copy, ValueEnum)]
enum Load {
    /// 20 spectators of a large game each, who stop reading
    Unread,
    /// 100 JSON spectators of one large game
    Spectators,
    /// 1,000 watchers of a Swiss, which has as many players, up to 1,000
    Swiss,
    /// A move that is a list of 500,000 zeroes, with no token
    Zeroes,
    /// 100 imports that are only announced, and one of 3,600 moves for each 100
    Imports,
    /// 20 players with an EXPERT each, beside another script's RANDOM bot
    Experts,
    /// 8,000 players behind one proxy, after a restart
    Reconnect,
}

pub async fn run(Arguments { load, size, cap_mib }: Arguments) -> Result<Report> {
    let mut server = Server::fresh_capped(FLAGS, cap_mib)?;
    let mut report = match load {
        Load::Unread => spectators::unread(&server, size.unwrap_or(20)).await,
        Load::Spectators => spectators::in_json(&server, size.unwrap_or(100)).await,
        Load::Swiss => swiss::run(&server, size.unwrap_or(1000)).await,
        Load::Zeroes => requests::zeroes(&server, size.unwrap_or(500_000)).await,
        Load::Imports => requests::imports(&server, size.unwrap_or(100)).await,
        Load::Experts => bots::run(&server, size.unwrap_or(20)).await,
        Load::Reconnect => reconnect::run(&mut server, size.unwrap_or(8000)).await,
    }?;
    report.add("peak_mib", server.peak_resident_bytes()? / MIB);
    Ok(report)
}

/// A game of this script. `None` is a seat of the creator's, who starts.
async fn create(
    creator: &Client,
    name: &str,
    seats: [Option<pb::BotLevel>; 2],
) -> Result<pb::Game> {
    let rules =
        pb::settings::Rules::Custom(pb::CustomRules { name: name.into(), ..Default::default() });
    let seat = |bot: Option<pb::BotLevel>| pb::SeatRequest {
        occupant: Some(bot.map_or(Occupant::Caller(true), |level| Occupant::Bot(level.into()))),
    };
    let request = pb::CreateGameRequest {
        settings: Some(pb::Settings {
            rules: Some(rules),
            first_seat: Some(0),
            ..Default::default()
        }),
        seats: seats.map(seat).into(),
        ..Default::default()
    };
    let created: pb::CreateGameResponse = creator.call(CREATE_GAME, &request).await?;
    Ok(created.game.unwrap_or_default())
}

/// A move in the large game.
async fn go(player: &Client, game: &pb::Game) -> Result<()> {
    let go = pb::Move { kind: Some(pb::r#move::Kind::Text("go".into())) };
    let request =
        pb::MakeMoveRequest { game_id: game.id.clone(), r#move: Some(go), ..Default::default() };
    player.call(MAKE_MOVE, &request).await
}

/// Times another player's `GetGame` in JSON, of a game of this script, while the work goes on. The
/// calls have a thread of their own, so that their times hold no wait in the generator.
async fn beside_calls(
    address: SocketAddr,
    script: &str,
    work: impl Future<Output = Result<()>>,
) -> Result<Report> {
    let other = Client::connect(address).await?.sign_up().await?;
    let request = json!({ "gameId": create(&other, script, [None; 2]).await?.id }).to_string();
    let is_done = Arc::new(AtomicBool::new(false));
    let stops = is_done.clone();
    let calling = async move || -> Result<Vec<f64>> {
        let (client, mut times) = (Client::connect(address).await?, Vec::new());
        while !stops.load(SeqCst) {
            let began = Instant::now();
            let reply = client.post("application/json", GET_GAME, request.clone()).await?;
            if reply.whole().await?.0 != 200 {
                return Err("another player's call was refused".into());
            }
            times.push(millis(began.elapsed()));
            sleep(Duration::from_millis(5)).await;
        }
        Ok(times)
    };
    let calling = spawn_blocking(move || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        runtime.map_err(|it| it.to_string())?.block_on(calling()).map_err(|it| it.to_string())
    });
    let began = Instant::now();
    let (done, took) = (work.await, began.elapsed());
    is_done.store(true, SeqCst);
    let (times, mut report) = (calling.await??, Report::default());
    report.add("took_ms", millis(took));
    report.add("other_call_p50_ms", percentile(times.clone(), 0.5));
    report.add("other_call_max_ms", times.into_iter().fold(0.0, f64::max));
    done.map(|()| report)
}
