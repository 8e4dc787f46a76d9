//! What a release stored opens, whole, in every later one. `tests/releases/README.md` says how to
//! add a release.

use std::{
    fs,
    path::{Path, PathBuf},
};

use futures_util::future::join_all;
use prost::Message;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::harness::*;

/// What a release answered, kept beside its database.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Answers {
    /// Ada's first. She has a part in every game.
    players: Vec<Account>,
    /// Newest first.
    games: Vec<Stored>,
    /// Release 0.1.0 had none of it.
    #[serde(default)]
    hosted: Option<Hosted>,
}

/// What a back-end keeps: a tournament of its users in its second round, and its place in the feed.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Hosted {
    tournament_id: String,
    cursor: String,
}

const USERS: [&str; 4] = ["user-1", "user-2", "user-3", "user-4"];
const SUSPENDED_USER: &str = "user-5";

impl Hosted {
    async fn users(service: &Service) -> Vec<Client> {
        join_all(USERS.map(|id| service.backend.user(id))).await
    }

    async fn store(service: &Service) -> Self {
        let (users, backend) = (Self::users(service).await, &service.backend);
        backend.suspend(&backend.user(SUSPENDED_USER).await.id, true).await.unwrap();
        let cursor = backend.feed("").await.unwrap().pop().unwrap().cursor;
        let first_round = service.hold(cup(tournament::Format::RoundRobin), &users).await;
        Self { tournament_id: service.play_round(&first_round, &users).await.id, cursor }
    }

    async fn assert_goes_on(&self, service: &Service) {
        assert!(service.backend.look_up(SUSPENDED_USER).await.unwrap().suspended);
        let feed = service.backend.feed(&self.cursor).await.unwrap();
        let first_game = feed.iter().find_map(|it| it.game.as_ref()).unwrap();
        assert_eq!((&first_game.tournament_id, first_game.sequence), (&self.tournament_id, 1));
        assert_eq!(feed.iter().filter(|it| it.tournament.is_some()).count(), 2);
        let tournament = service.backend.tournament(&self.tournament_id).await.unwrap();
        assert_eq!((tournament.pairings.len(), undecided(&tournament).len()), (4, 2));
        let ended = service.play_rounds(tournament, &Self::users(service).await).await;
        assert_eq!(
            Vec::from_iter(ended.standings.iter().map(|it| it.points)),
            [3.0, 2.0, 1.0, 0.0]
        );
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Account {
    token: String,
    name: String,
    ratings: Vec<i64>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Stored {
    id: String,
    status: String,
    scores: Vec<i32>,
    /// Of the events as Ada sees them.
    log_sha256: String,
}

impl Answers {
    async fn of(players: &[Client]) -> Self {
        let mut answers = Self { players: Vec::new(), games: Vec::new(), hosted: None };
        for client in players {
            let Player { name, ratings, .. } = client.player("").await.unwrap();
            let ratings = ratings.iter().map(|it| it.rating.round() as i64).collect();
            answers.players.push(Account { token: client.token.clone().unwrap(), name, ratings });
        }
        for id in players[0].list(default()).await.unwrap() {
            let game = players[0].get(&id).await.unwrap();
            let log = GameRecord { events: players[0].log(&id).await.unwrap(), ..default() };
            answers.games.push(Stored {
                id,
                status: game.status().as_str_name().into(),
                scores: game.scores.iter().map(|score| score.total).collect(),
                log_sha256: hex::encode(Sha256::digest(log.encode_to_vec())),
            });
        }
        answers
    }
}

/// Sent once by the release, and again by each later one.
fn creation() -> CreateGameRequest {
    let settings = Some(timed(per_move(600), lagoon()));
    CreateGameRequest { settings, request_id: "create".into(), ..default() }
}

fn first_move(id: &str) -> MakeMoveRequest {
    MakeMoveRequest { request_id: "move".into(), ..text_move(id, WATER[0]) }
}

/// Waiting, running and finished games of each kind, and something in every table.
async fn store_everything(service: &mut Service) -> Answers {
    let players = service.crowd(3).await;
    let (ada, ben) = (&players[0], &players[1]);
    for variant in VARIANTS {
        let start = || Matchup::start((variant.settings)(), &players[..variant.seats]);
        ada.create((variant.settings)(), &[me(), open()]).await.unwrap();
        start().await.play_until(1, |game| game.sequence > 12).await;
        start().await.play_out(2).await;
    }
    let resigned = Matchup::start(rated(classic()), &players[..2]).await;
    resigned.play(&[FLEET, FLEET]).await;
    ben.resign(&resigned.id).await.unwrap();
    ada.rematch(&resigned.id).await.unwrap();
    ada.import(ada.export(&resigned.id).await.unwrap()).await.unwrap();
    let search = FindGameRequest { settings: Some(duel()), max_rating_gap: 900, ..default() };
    ada.call(search).await.unwrap();

    let id = ada.call(creation()).await.unwrap().game.unwrap().id;
    ben.join(&id).await.unwrap();
    ada.call(first_move(&id)).await.unwrap();
    ben.play(&id, WATER[1]).await.unwrap();
    let offered = ben.propose(&id, proposal::Kind::Takeback).await.unwrap();
    ada.answer(&offered, true).await.unwrap();
    ada.fork(&id, 0).await.unwrap();
    let hosted = Some(Hosted::store(service).await);
    service.stop().await;
    service.clock.advance(60);
    service.resume().await;
    Answers { hosted, ..Answers::of(&players).await }
}

/// Fills a new folder with all that this version stores.
async fn keep_release(folder: &Path) {
    fs::create_dir(folder).expect("a release is never made again");
    let mut service = Service::start_on(Database::sqlite(), |_| ()).await;
    let answers = store_everything(&mut service).await;
    let run = async |args: &[&str]| {
        let mut command = tidelog();
        succeeds(command.args(args).args(["--database", &service.database.url]).current_dir(folder))
            .await
    };
    run(&["backup", "sqlite.db"]).await;
    let finished = answers.games.iter().rev().filter(|game| game.status == "STATUS_FINISHED");
    for (variant, game) in VARIANTS.iter().zip(finished) {
        run(&["export", &game.id, "--output", &format!("{}.record.json", variant.name)]).await;
    }
    // A custom game's record holds no code, and the examples may change.
    for script in scripts_in(Path::new(EXAMPLE_GAMES)) {
        fs::copy(&script, folder.join(script.file_name().unwrap())).unwrap();
    }
    let answers = serde_json::to_string_pretty(&answers).unwrap();
    fs::write(folder.join("answers.json"), answers + "\n").unwrap();
}

async fn assert_opens_replays_and_continues(folder: &Path, database: Database) {
    let mut answers: Answers =
        serde_json::from_slice(&fs::read(folder.join("answers.json")).unwrap()).unwrap();
    let service = Service::start_on(database, |_| ()).await;
    let mut players = Vec::new();
    for Account { token, .. } in &answers.players {
        let mut player = service.anyone.with_token(token);
        player.id = player.player("").await.unwrap().id;
        players.push(player);
    }
    let created = players[0].call(creation()).await.unwrap().game.unwrap();
    players[0].call(first_move(&created.id)).await.unwrap();
    if let Some(hosted) = answers.hosted.take() {
        hosted.assert_goes_on(&service).await;
    }
    assert_eq!(Answers::of(&players).await, answers);
    for Account { name, .. } in &answers.players {
        assert!(service.operator.named(&name.to_uppercase()).await.contains(name));
    }

    for Stored { id, .. } in answers.games {
        let mut game = players[0].positions(&id).await.unwrap().pop().unwrap();
        if game.status() == Status::Waiting {
            game = players[1].join(&id).await.unwrap().game.unwrap();
        }
        if game.status() == Status::Playing {
            let sitter = |seat: &Seat| players.iter().find(|it| seated(it) == seat.occupant);
            let players = game.seats.iter().map(|seat| sitter(seat).unwrap().clone()).collect();
            let (matchup, enough) = (Matchup { id, players }, game.sequence + 10);
            matchup.play_until(3, |game| game.sequence >= enough || game.outcome.is_some()).await;
        }
    }
    succeeds(&mut verify(&service.database)).await;
}

async fn assert_whole(folder: &Path) {
    let database = Database::sqlite();
    fs::copy(folder.join("sqlite.db"), &database.url).unwrap();
    assert_opens_replays_and_continues(folder, database).await;

    let (desk, mut imported) = (tempfile::tempdir().unwrap(), 0);
    for record in entries(folder).filter(|file| file.to_string_lossy().ends_with(".record.json")) {
        let mut command = tidelog();
        command.arg("import").arg(record).current_dir(&desk).env("XDG_STATE_HOME", desk.path());
        succeeds(command.args(scripts_in(folder).flat_map(|it| ["--game".into(), it]))).await;
        imported += 1;
    }
    assert!(imported > 0);
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn scripts_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    entries(folder).filter(|file| file.extension().is_some_and(|extension| extension == "js"))
}

fn releases_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/releases")
}

fn releases() -> Vec<PathBuf> {
    let releases: Vec<_> = entries(&releases_folder()).filter(|path| path.is_dir()).collect();
    assert!(!releases.is_empty());
    releases
}

#[tokio::test]
async fn every_release_opens_replays_and_continues() {
    for release in releases() {
        assert_whole(&release).await;
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn every_release_does_so_on_postgres() {
    for release in releases() {
        let database = Database::postgres().await;
        database.execute(&fs::read_to_string(release.join("postgres.sql")).unwrap()).await;
        assert_opens_replays_and_continues(&release, database).await;
    }
}

#[tokio::test]
#[ignore = "makes the files of a new release; they are kept only with TIDELOG_NEW_RELEASE"]
async fn this_version_could_be_kept() {
    let scratch = tempfile::tempdir().unwrap();
    let kept = std::env::var_os("TIDELOG_NEW_RELEASE").map(|name| releases_folder().join(name));
    let folder = kept.unwrap_or_else(|| scratch.path().join("release"));
    keep_release(&folder).await;
    assert_whole(&folder).await;
}

/// `database` is as 0.2.0 left it. Today's `--game` takes none of these files.
async fn assert_old_scripts_load(database: Database, blob: fn(&str) -> String) {
    let text = counting("title: 'Zählen'");
    let utf16 = |unit: fn(u16) -> [u8; 2]| Vec::from_iter(text.encode_utf16().flat_map(unit));
    for bytes in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), format!("{text}\x1a").into()] {
        assert!(tidelog::custom::CustomGame::from_script("count.js", &bytes).is_err());
        let (version, source) = (hex::encode(Sha256::digest(&bytes)), blob(&hex::encode(bytes)));
        database.execute(&format!("INSERT INTO scripts VALUES ('{version}', {source})")).await;
    }
    let mut service = Service::start_on(database, |_| ()).await;
    service.stop().await;
    let copy = Database::sqlite();
    succeeds(tidelog().args(["copy", "--from", &service.database.url, "--to", &copy.url])).await;
    // It loads every stored script.
    succeeds(&mut verify(&copy)).await;
    copy.execute("UPDATE scripts SET encoding = 'UTF-8'").await;
    fails_saying(&mut verify(&copy), "2 other faults").await;
}

#[tokio::test]
async fn a_stored_script_loads_whatever_its_encoding() {
    let database = Database::sqlite();
    fs::copy(releases_folder().join("0.2.0/sqlite.db"), &database.url).unwrap();
    assert_old_scripts_load(database, |digits| format!("x'{digits}'")).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_stored_script_does_so_on_postgres() {
    let database = Database::postgres().await;
    let dump = fs::read_to_string(releases_folder().join("0.2.0/postgres.sql")).unwrap();
    database.execute(&dump).await;
    assert_old_scripts_load(database, |digits| format!("'\\x{digits}'")).await;
}
