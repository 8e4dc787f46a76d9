//! What large games, and many versions of a large script, cost in memory.

use std::{fs, time::Instant};

use futures_util::{StreamExt, TryStreamExt, stream};

use crate::{
    Result,
    client::Client,
    games::{CREATE_GAME, GET_GAME, LIST_GAMES, MAKE_MOVE},
    proto::{self as pb, settings::Rules},
    report::{Report, millis},
    server::{Server, folder},
};

pub const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/empire.js");
pub const MIB: f64 = (1 << 20) as f64;
const STATE_BYTES: f64 = 206.0 * 1024.0;
const WATCH_ALL_GAMES: &str = "/tidelog.v1.GameService/WatchAllGames";
const TOKEN: &str = "the-operator-of-the-benchmark";
const PLAYERS: usize = 4;
const SCRIPT_BYTES: usize = 290_000;
const SCRIPTS_PER_START: usize = 100;

/// A reply that is not worth decoding.
pub type Ignored = ();

/// `CreateGameResponse` without the board, which is megabytes once it is decoded.
#[derive(Clone, prost::Message)]
struct Created {
    #[prost(message, tag = "1")]
    game: Option<GameId>,
}

#[derive(Clone, prost::Message)]
struct GameId {
    #[prost(string, tag = "1")]
    id: String,
}

/// Starts a game with the player in every seat, and returns its id. `tiles` is 5,000 by default.
pub async fn start(
    player: &Client,
    name: &str,
    seats: usize,
    tiles: Option<u32>,
) -> Result<String> {
    let fields = tiles.map(|tiles| ("tiles".to_owned(), tiles.into())).into_iter().collect();
    let options = Some(prost_types::Struct { fields });
    let rules = Rules::Custom(pb::CustomRules { name: name.into(), options, ..Default::default() });
    let own = pb::SeatRequest { occupant: Some(pb::seat_request::Occupant::Caller(true)) };
    let request = pb::CreateGameRequest {
        settings: Some(pb::Settings {
            rules: Some(rules),
            first_seat: Some(0),
            ..Default::default()
        }),
        seats: vec![own; seats],
        ..Default::default()
    };
    let created: Created = player.call(CREATE_GAME, &request).await?;
    Ok(created.game.ok_or("no game")?.id)
}

pub async fn make_move(player: &Client, id: &str, number: usize) -> Result<Ignored> {
    let request = pb::MakeMoveRequest {
        game_id: id.into(),
        request_id: number.to_string(),
        r#move: Some(pb::Move { kind: Some(pb::r#move::Kind::Text("go".into())) }),
        ..Default::default()
    };
    player.call(MAKE_MOVE, &request).await
}

async fn players_of(server: &Server) -> Result<Vec<Client>> {
    let client = Client::connect(server.address).await?;
    stream::iter(0..PLAYERS).then(|_| client.sign_up()).try_collect().await
}

async fn start_many(players: &[Client], count: usize) -> Result<Vec<(&Client, String)>> {
    let starting = stream::iter(players.iter().cycle().take(count))
        .map(async |player| Ok((player, start(player, "empire", 2, None).await?)));
    starting.buffered(PLAYERS).try_collect().await
}

async fn move_in_each(games: &[(&Client, String)], number: usize) -> Result<()> {
    let moving = stream::iter(games).map(|(player, id)| make_move(player, id, number));
    moving.buffered(PLAYERS).try_collect().await
}

/// Starts the games and makes two moves in each, with the default cache. The size of one is taken
/// between the 50th game and the 300th, which that cache holds.
pub async fn games(count: usize, cap_mib: u64) -> Result<Report> {
    let mut report = Report::default();
    let server = Server::fresh_capped(&["--no-quotas", "--game", SCRIPT], cap_mib)?;
    let (players, mut games, mut resident) = (players_of(&server).await?, Vec::new(), Vec::new());
    for total in [count.min(50), count.min(300)] {
        let more = start_many(&players, total - games.len()).await?;
        move_in_each(&more, 0).await?;
        games.extend(more);
        resident.push((total as f64, server.resident_bytes()?));
    }
    let each = (resident[1].1 - resident[0].1) / (resident[1].0 - resident[0].0);
    report.add("kib_for_each_game", each / 1024.0);
    report.add("times_the_state", each / STATE_BYTES);
    let more = start_many(&players, count - games.len()).await?;
    move_in_each(&more, 0).await?;
    games.extend(more);
    let began = Instant::now();
    move_in_each(&games, 1).await?;
    report.add("games", games.len() as f64);
    report.add("moves_per_s", games.len() as f64 / began.elapsed().as_secs_f64());
    report.add("peak_resident_mib", server.peak_resident_bytes()? / MIB);
    Ok(report)
}

/// One reader reads the whole feed from a new process that caches five games.
pub async fn feed(count: usize, cap_mib: u64) -> Result<Report> {
    let flags = ["--no-quotas", "--game", SCRIPT, "--cached-games", "5", "--operator-token", TOKEN];
    let mut server = Server::fresh_capped(&flags, cap_mib)?;
    move_in_each(&start_many(&players_of(&server).await?, count).await?, 0).await?;
    server.crash_and_restart(&flags)?;

    let (before, mut events) = (server.resident_bytes()?, 0);
    let request = pb::WatchAllGamesRequest::default();
    let reader = Client::connect(server.address).await?.with_token(TOKEN)?;
    let mut feed = reader.send(WATCH_ALL_GAMES, &request).await?;
    while !feed.next::<pb::WatchAllGamesResponse>().await?.ok_or("the feed ended")?.caught_up {
        events += 1;
    }
    let mut report = Report::default();
    report.add("events", events.into());
    report.add("mib_left_behind", (server.resident_bytes()? - before) / MIB);
    report.add("peak_resident_mib", server.peak_resident_bytes()? / MIB);
    Ok(report)
}

/// The game under another name, with as many functions beside it as make it large.
fn large_script(name: &str) -> Result<String> {
    let mut text = fs::read_to_string(SCRIPT)?.replace("\"empire\"", &format!("{name:?}"));
    while text.len() < SCRIPT_BYTES {
        let at = text.len();
        text +=
            &format!("export function card{at}(s) {{ return s.tiles[{at} % 9].army + {at}; }}\n");
    }
    Ok(text)
}

/// Lists games that each have a script of their own, which only the database has. Then shows each.
pub async fn versions(count: usize, cap_mib: u64) -> Result<Report> {
    let mut server = Server::fresh_capped(&[], cap_mib)?;
    let names = Vec::from_iter((0..count).map(|number| format!("empire-{number}")));
    let mut ids = Vec::new();
    for names in names.chunks(SCRIPTS_PER_START) {
        let scripts = folder()?;
        for name in names {
            fs::write(scripts.path().join(format!("{name}.js")), large_script(name)?)?;
        }
        server.crash_and_restart(&["--no-quotas", "--game", &scripts.path().to_string_lossy()])?;
        let player = Client::connect(server.address).await?.sign_up().await?;
        for name in names {
            ids.push(start(&player, name, 2, Some(1)).await?);
        }
    }
    server.crash_and_restart(&["--no-quotas", "--operator-token", TOKEN])?;

    let operator = Client::connect(server.address).await?.with_token(TOKEN)?;
    let (before, began, mut listed) = (server.resident_bytes()?, Instant::now(), 0);
    let mut request = pb::ListGamesRequest { page_size: 200, ..Default::default() };
    while listed == 0 || !request.page_token.is_empty() {
        let page: pb::ListGamesResponse = operator.call(LIST_GAMES, &request).await?;
        page.games.first().ok_or("an empty page")?;
        (listed, request.page_token) = (listed + page.games.len(), page.next_page_token);
    }
    let mut report = Report::default();
    report.add("listed", listed as f64);
    report.add("list_ms", millis(began.elapsed()));
    report.add("list_mib", (server.resident_bytes()? - before) / MIB);
    for game_id in ids {
        let request = pb::GetGameRequest { game_id, ..Default::default() };
        operator.call::<Ignored>(GET_GAME, &request).await?;
    }
    report.add("each_shown_mib", (server.resident_bytes()? - before) / MIB);
    Ok(report)
}
