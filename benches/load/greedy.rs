//! What one caller who overuses a call does to everyone else, with the default quotas.

use std::{
    cell::Cell,
    thread,
    time::{Duration, Instant},
};

use futures_util::future::{join_all, try_join_all};
use tokio::time::sleep;
use tonic_health::pb::{HealthCheckResponse, health_check_response::ServingStatus};

use crate::{
    Result,
    client::Client,
    games::{
        CREATE_GAME, GET_GAME, JOIN_GAME, Kind, LIST_GAMES, Match, PLAY, REPLAY_GAME, RESIGN, get,
        in_parallel, two_players,
    },
    proto::{self as pb, play_request, seat_request::Occupant},
    report::{Report, millis, percentile},
    server::Server,
};

const EXPORT_GAME: &str = "/tidelog.v1.GameService/ExportGame";
const IMPORT_GAME: &str = "/tidelog.v1.GameService/ImportGame";
const LEAVE_GAME: &str = "/tidelog.v1.GameService/LeaveGame";
const SUGGEST_MOVE: &str = "/tidelog.v1.GameService/SuggestMove";
const HEALTH_CHECK: &str = "/grpc.health.v1.Health/Check";

const TIME: Duration = Duration::from_secs(4);
const PAIRS: u64 = 15;
/// Between one bystander's calls. No game ends within `TIME`.
const PAUSE: Duration = Duration::from_millis(50);
const LONG_GAME_EVENTS: u32 = 4000;

#[derive(Clone, Copy)]
enum Flood {
    PastReads,
    Replays,
    Imports,
    UnknownGames,
    WrongTokens,
    /// Each call is a Play stream with 500 watches and 500 moves sent at once.
    PlayBursts,
}

/// Each with the number of its calls that are kept in flight.
const FLOODS: [(&str, Flood, u64); 8] = [
    ("nothing", Flood::PastReads, 0),
    ("past_reads_400", Flood::PastReads, 400),
    ("past_reads_1500", Flood::PastReads, 1500),
    ("replays_2000", Flood::Replays, 2000),
    ("imports_96", Flood::Imports, 96),
    ("unknown_games_1000", Flood::UnknownGames, 1000),
    ("wrong_tokens_1000", Flood::WrongTokens, 1000),
    ("play_bursts_100", Flood::PlayBursts, 100),
];

pub async fn run() -> Result<Report> {
    let mut report = Report::default();
    let server = Server::fresh(&[])?;
    let client = Client::connect(server.address).await?;
    let record = long_game(&client).await?;
    for (name, flood, calls) in FLOODS {
        let (greedy, bystanders) = (client.sign_up().await?, Bystanders::seat(&client).await?);
        let (record, address) = (record.clone(), server.address);
        // On a thread of its own, so that the bystanders' times hold no wait in the generator.
        let flooding = thread::spawn(move || {
            let runtime =
                tokio::runtime::Builder::new_current_thread().enable_all().build().ok()?;
            let stranger = runtime.block_on(Client::connect(address)).ok()?;
            let greedy = greedy.through(&stranger);
            Some(runtime.block_on(flood.keep_up(calls, &greedy, &stranger, &record)))
        });
        report.include(&format!("{name}."), bystanders.play().await?);
        let (served, refused) = flooding.join().ok().flatten().ok_or("the flood did not start")?;
        report.add(format!("{name}.greedy_served"), served.into());
        report.add(format!("{name}.greedy_refused"), refused.into());
    }
    report.include("bot_games_2000.", beside_bot_games().await?);
    Ok(report)
}

/// A finished game whose log is long because someone kept joining and leaving.
async fn long_game(client: &Client) -> Result<pb::GameRecord> {
    let [host, guest] = two_players(client, client).await?;
    let settings = Some(Kind::Battleship.settings());
    let create = pb::CreateGameRequest {
        settings,
        seats: vec![Default::default(); 2],
        ..Default::default()
    };
    let created: pb::CreateGameResponse = host.call(CREATE_GAME, &create).await?;
    let game_id = created.game.unwrap_or_default().id;
    let join = pb::JoinGameRequest { game_id: game_id.clone(), ..Default::default() };
    let leave = pb::LeaveGameRequest { game_id: game_id.clone(), seat: None };
    for _ in 0..LONG_GAME_EVENTS / 2 {
        guest.call::<()>(JOIN_GAME, &join).await?;
        guest.call::<()>(LEAVE_GAME, &leave).await?;
    }
    try_join_all([&host, &guest].map(|player| player.call::<()>(JOIN_GAME, &join))).await?;
    let resign = pb::ResignRequest { game_id: game_id.clone(), ..Default::default() };
    host.call::<()>(RESIGN, &resign).await?;
    let exported: pb::ExportGameResponse =
        host.call(EXPORT_GAME, &pb::ExportGameRequest { game_id }).await?;
    Ok(exported.record.unwrap_or_default())
}

impl Flood {
    /// Sends each call again as soon as it is served or refused, and returns those two counts.
    async fn keep_up(
        self,
        calls: u64,
        greedy: &Client,
        stranger: &Client,
        record: &pb::GameRecord,
    ) -> (u32, u32) {
        let game_id = || record.game_id.clone();
        let at_sequence = LONG_GAME_EVENTS;
        let past = pb::GetGameRequest { game_id: game_id(), at_sequence, ..Default::default() };
        let replay = pb::ReplayGameRequest { game_id: game_id(), ..Default::default() };
        let import = pb::ImportGameRequest { record: Some(record.clone()), ..Default::default() };
        let send = async |number: u64| -> Result<()> {
            match self {
                Self::PastReads => greedy.call(GET_GAME, &past).await,
                Self::Imports => greedy.call(IMPORT_GAME, &import).await,
                Self::UnknownGames => get(stranger, &format!("{number:032x}")).await.map(drop),
                Self::WrongTokens => stranger.with_wrong_token(number)?.call(LIST_GAMES, &()).await,
                Self::PlayBursts => play_burst(greedy, &record.game_id).await,
                Self::Replays => {
                    let mut replies = stranger.send(REPLAY_GAME, &replay).await?;
                    while replies.next::<()>().await?.is_some() {}
                    Ok(())
                }
            }
        };
        let (served, refused) = (Cell::new(0), Cell::new(0));
        let repeat = async |first: u64| {
            for number in (first..u64::MAX).step_by(calls as usize) {
                let count = if send(number).await.is_ok() { &served } else { &refused };
                count.set(count.get() + 1);
                // On a closed connection a call fails without waiting, and the flood would never end.
                tokio::task::yield_now().await;
            }
        };
        let _ = tokio::time::timeout(TIME, join_all((0..calls).map(repeat))).await;
        (served.get(), refused.get())
    }
}

async fn play_burst(greedy: &Client, game_id: &str) -> Result<()> {
    let (mut requests, mut replies) = greedy.open(PLAY).await?;
    for tag in 0..500 {
        let watch = pb::WatchGameRequest {
            game_id: game_id.into(),
            include_game: true,
            ..Default::default()
        };
        let a_move = pb::MakeMoveRequest { game_id: format!("{tag:032x}"), ..Default::default() };
        for kind in [play_request::Kind::Watch(watch), play_request::Kind::Move(a_move)] {
            requests.send(&pb::PlayRequest { tag, kind: Some(kind) })?;
        }
    }
    requests.finish()?;
    while replies.next::<()>().await?.is_some() {}
    Ok(())
}

/// Pairs who play, and one more player who lists, creates and checks the server's health.
struct Bystanders {
    games: Vec<Match>,
    browser: Client,
    /// Its clock runs and nobody moves, so any new event is time credited for a false outage.
    timed: pb::Game,
}

impl Bystanders {
    async fn seat(client: &Client) -> Result<Self> {
        let pair = async |seed| {
            Match::seat(Kind::Battleship, two_players(client, client).await?, seed).await
        };
        let games = try_join_all((0..PAIRS).map(pair)).await?;
        let browser = client.sign_up().await?;
        let per_move = Some(prost_types::Duration { seconds: 600, nanos: 0 });
        let clock = Some(pb::Clock { per_move, ..Default::default() });
        let settings = Some(pb::Settings { clock, ..Kind::Battleship.settings() });
        let seats = vec![pb::SeatRequest { occupant: Some(Occupant::Caller(true)) }; 2];
        let create = pb::CreateGameRequest { settings, seats, ..Default::default() };
        let created: pb::CreateGameResponse = browser.call(CREATE_GAME, &create).await?;
        Ok(Self { games, browser, timed: created.game.unwrap_or_default() })
    }

    async fn play(self) -> Result<Report> {
        let (browser, lost) = (&self.browser, &Cell::new(0));
        let settings = Some(Kind::Battleship.settings());
        let create = pb::CreateGameRequest { settings, ..Default::default() };
        let browse = async || {
            browser.call::<()>(LIST_GAMES, &()).await?;
            browser.call::<()>(CREATE_GAME, &create).await?;
            let health: HealthCheckResponse = browser.call(HEALTH_CHECK, &()).await?;
            if health.status() == ServingStatus::Serving { Ok(()) } else { Err("unhealthy".into()) }
        };
        let play = |mut game: Match| time_calls(lost, async move || game.play(1).await);
        let (moves, browsing) =
            tokio::join!(join_all(self.games.into_iter().map(play)), time_calls(lost, browse));
        let mut report = Report::default();
        report.add("lost_calls", lost.get().into());
        report.add("move_p50_ms", percentile(moves.concat(), 0.5));
        report.add("move_p99_ms", percentile(moves.concat(), 0.99));
        report.add("list_create_health_p50_ms", percentile(browsing, 0.5));
        let credits = get(browser, &self.timed.id).await?.sequence - self.timed.sequence;
        report.add("clock_credits", credits.into());
        Ok(report)
    }
}

/// Repeats a call for `TIME`, counts its failures in `lost`, and returns each one's milliseconds.
async fn time_calls(lost: &Cell<u32>, mut call: impl AsyncFnMut() -> Result<()>) -> Vec<f64> {
    let (end, mut times) = (Instant::now() + TIME, Vec::new());
    while Instant::now() < end {
        sleep(PAUSE).await;
        let began = Instant::now();
        let failed = call().await.is_err();
        lost.set(lost.get() + u32::from(failed));
        times.push(millis(began.elapsed()));
    }
    times
}

/// 2,000 games of STRONG bots with 3 s clocks, each by another player.
async fn beside_bot_games() -> Result<Report> {
    let server = Server::fresh(&[])?;
    let client = Client::connect(server.address).await?;
    let bystanders = Bystanders::seat(&client).await?;
    let asker = Match::seat(Kind::Battleship, two_players(&client, &client).await?, 0).await?;

    let bot = pb::SeatRequest { occupant: Some(Occupant::Bot(pb::BotLevel::Strong.into())) };
    let initial = Some(prost_types::Duration { seconds: 3, nanos: 0 });
    let clock = Some(pb::Clock { initial, ..Default::default() });
    let settings = Some(pb::Settings { clock, ..Kind::BlueLagoon.settings() });
    let create = pb::CreateGameRequest { settings, seats: vec![bot; 2], ..Default::default() };
    let start = async |_| {
        let creator = client.sign_up().await?;
        let created: pb::CreateGameResponse = creator.call(CREATE_GAME, &create).await?;
        Ok(created.game.unwrap_or_default().id)
    };
    let games = in_parallel(0..2000, start).await?;

    let (hint, lost) =
        (pb::SuggestMoveRequest { game_id: asker.id.clone(), ..Default::default() }, Cell::new(0));
    let ask = async || asker.players[0].call(SUGGEST_MOVE, &hint).await;
    let (report, hints) = tokio::join!(bystanders.play(), time_calls(&lost, ask));
    let mut report = report?;
    report.add("lost_hints", lost.get().into());
    report.add("hint_p50_ms", percentile(hints, 0.5));
    let games = in_parallel(0..games.len(), |at| get(&client, &games[at])).await?;
    let timed_out = |game: &&pb::Game| game.seats.iter().any(|seat| seat.out);
    report.add("games_lost_on_time", games.iter().filter(timed_out).count() as f64);
    Ok(report)
}
