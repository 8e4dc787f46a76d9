//! A Swiss of 1,000 players and one of 16, beside a game that is no part of them.

use std::{
    cell::Cell,
    net::SocketAddr,
    time::{Duration, Instant},
};

use futures_util::future::join_all;
use tokio::{task::spawn_blocking, time::sleep};

use crate::{
    Result,
    client::Client,
    games::{Kind, Match, RESIGN, in_parallel, two_players},
    proto::{self as pb, tournament::Format},
    report::{Report, millis, percentile},
    server::Server,
};

pub const CREATE_TOURNAMENT: &str = "/tidelog.v1.TournamentService/CreateTournament";
pub const JOIN_TOURNAMENT: &str = "/tidelog.v1.TournamentService/JoinTournament";
pub const START_TOURNAMENT: &str = "/tidelog.v1.TournamentService/StartTournament";
pub const GET_TOURNAMENT: &str = "/tidelog.v1.TournamentService/GetTournament";
const BACKEND_TOKEN: &str = "the-back-end-of-the-benchmark";

/// Between the bystanders' moves.
const PAUSE: Duration = Duration::from_millis(5);
/// Results of each round that are timed, one at a time.
const TIMED_RESULTS: usize = 6;
const FLOOD_TIME: Duration = Duration::from_secs(3);
const FLOOD_CALLS: usize = 200;

pub async fn run(players: usize, postgres: Option<&str>) -> Result<Report> {
    let flags = ["--no-quotas", "--backend-token", BACKEND_TOKEN];
    let server = postgres.map_or_else(|| Server::fresh(&flags), |url| Server::on(url, &flags))?;
    let other = Client::connect(server.address).await?;
    let mut report = Report::default();
    let rest = async {
        sleep(Duration::from_secs(2)).await;
        Ok(())
    };
    add_moves(&mut report, "idle", beside_moves(&other, rest).await?.1);
    report.include("small.", hold(server.address, &other, 16).await?);
    report.include("large.", hold(server.address, &other, players).await?);
    Ok(report)
}

fn add_moves(report: &mut Report, name: &str, times: Vec<f64>) {
    report.add(format!("{name}.other_move_p50_ms"), percentile(times.clone(), 0.5));
    report.add(format!("{name}.other_move_p99_ms"), percentile(times.clone(), 0.99));
    report.add(format!("{name}.other_move_max_ms"), times.into_iter().fold(0.0, f64::max));
}

/// The milliseconds that the work takes, and those of each move in another game meanwhile.
async fn beside_moves(
    client: &Client,
    work: impl Future<Output = Result<()>>,
) -> Result<(f64, Vec<f64>)> {
    let seat = async || Match::seat(Kind::Battleship, two_players(client, client).await?, 1).await;
    let (mut game, mut times, is_done) = (seat().await?, Vec::new(), Cell::new(false));
    let timed = async {
        let began = Instant::now();
        let done = work.await;
        is_done.set(true);
        done.map(|()| millis(began.elapsed()))
    };
    let moving = async {
        while !is_done.get() {
            if game.to_move.is_none() {
                game = seat().await?;
            }
            let began = Instant::now();
            game.play(1).await?;
            times.push(millis(began.elapsed()));
            sleep(PAUSE).await;
        }
        Ok(())
    };
    let (took, ()) = tokio::try_join!(timed, moving)?;
    Ok((took, times))
}

/// Plays ten rounds. A round's time runs from the result before it until all its games can be read.
async fn hold(address: SocketAddr, other: &Client, field: usize) -> Result<Report> {
    let client = Client::connect(address).await?;
    let (players, backend) =
        (in_parallel(0..field, |_| client.sign_up()).await?, client.with_token(BACKEND_TOKEN)?);
    let per_move = Some(prost_types::Duration { seconds: 600, nanos: 0 });
    let clock = Some(pb::Clock { per_move, ..Default::default() });
    let request = pb::CreateTournamentRequest {
        name: "Open".into(),
        format: Format::Swiss.into(),
        settings: Some(pb::Settings { clock, first_seat: None, ..Kind::Battleship.settings() }),
        rounds: 10,
        ..Default::default()
    };
    let created: pb::CreateTournamentResponse = backend.call(CREATE_TOURNAMENT, &request).await?;
    let about =
        pb::GetTournamentRequest { tournament_id: created.tournament.unwrap_or_default().id };
    let (mut report, began) = (Report::default(), Instant::now());
    let join = async |at: usize| {
        let mut retries = 0.0;
        while let Err(error) = players[at].call::<()>(JOIN_TOURNAMENT, &about).await {
            let code = error.downcast_ref::<tonic::Status>().map(tonic::Status::code);
            if code != Some(tonic::Code::Unavailable) || retries > 10.0 {
                return Err(error);
            }
            retries += 1.0;
        }
        Ok(retries)
    };
    report.add("joins_sent_again", in_parallel(0..field, &join).await?.iter().sum());
    report.add("all_joined_ms", millis(began.elapsed()));
    let get = async || -> Result<pb::Tournament> {
        let reply: pb::GetTournamentResponse = backend.call(GET_TOURNAMENT, &about).await?;
        Ok(reply.tournament.unwrap_or_default())
    };
    let resign = async |pairing: &pb::Pairing| {
        // A scramble of the pairing's number picks the loser.
        let seat = (pairing.number.wrapping_mul(0x9e37_79b9) >> 20) as usize % 2;
        let loser = players.iter().find(|it| it.player_id == pairing.player_ids[seat]);
        let request = pb::ResignRequest { game_id: pairing.game_id.clone(), ..Default::default() };
        loser.ok_or("no such player")?.call::<()>(RESIGN, &request).await
    };

    let (mut rounds, mut moves, mut results, mut last) = (Vec::new(), Vec::new(), Vec::new(), None);
    for round in 1..=get().await?.rounds {
        let mut open = Vec::new();
        let begin = async {
            match &last {
                Some(pairing) => resign(pairing).await?,
                None => backend.call::<()>(START_TOURNAMENT, &about).await?,
            }
            while open.is_empty() || open.iter().any(|it: &pb::Pairing| it.game_id.is_empty()) {
                open = get().await?.pairings;
                open.retain(|it| it.round == round && it.result == 0);
            }
            Ok(())
        };
        let (took, times) = beside_moves(other, begin).await?;
        rounds.push(took);
        moves.extend(times);
        last = open.pop();
        for pairing in open.split_off(open.len().saturating_sub(TIMED_RESULTS)) {
            let began = Instant::now();
            resign(&pairing).await?;
            results.push(millis(began.elapsed()));
        }
        in_parallel(0..open.len(), |at| resign(&open[at])).await?;
    }
    report.add("round_p50_ms", percentile(rounds.clone(), 0.5));
    report.add("round_max_ms", rounds.into_iter().fold(0.0, f64::max));
    add_moves(&mut report, "round", moves);
    report.add("result_p50_ms", percentile(results, 0.5));
    let began = Instant::now();
    get().await?;
    report.add("get_ms", millis(began.elapsed()));
    add_moves(&mut report, "flood", beside_moves(other, flood(address, about.clone())).await?.1);
    Ok(report)
}

/// One caller who keeps reading the tournament. It has a thread of its own, so that the other
/// game's times hold no wait in the generator.
async fn flood(address: SocketAddr, about: pb::GetTournamentRequest) -> Result<()> {
    let read = move || -> Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let (greedy, began) = (runtime.block_on(Client::connect(address))?, Instant::now());
        runtime.block_on(join_all((0..FLOOD_CALLS).map(|_| async {
            while began.elapsed() < FLOOD_TIME {
                let _ = greedy.call::<()>(GET_TOURNAMENT, &about).await;
            }
        })));
        Ok(())
    };
    Ok(spawn_blocking(move || read().map_err(|error| error.to_string())).await??)
}
