//! What a release stored opens, whole, in every later one. `tests/releases/README.md` says how to
//! add a release.

mod club;
mod hosted;

use std::{
    fs,
    path::{Path, PathBuf},
};

use prost::Message;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use self::{club::Club, hosted::Hosted};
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
    /// From release 0.3.0.
    #[serde(default)]
    club: Option<Box<Club>>,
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
        let mut answers = Self { players: Vec::new(), games: Vec::new(), hosted: None, club: None };
        for client in players {
            let Player { name, ratings, .. } = client.player("").await.unwrap();
            let ratings = ratings.iter().map(|it| it.rating.round() as i64).collect();
            answers.players.push(Account { token: client.token.clone().unwrap(), name, ratings });
        }
        let own = ListGamesRequest { player_id: players[0].id.clone(), ..default() };
        for id in players[0].list(own).await.unwrap() {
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

    async fn sign_in(&self, service: &Service) -> Vec<Client> {
        let mut players = Vec::new();
        for Account { token, .. } in &self.players {
            let mut player = service.anyone.with_token(token);
            player.id = player.player("").await.unwrap().id;
            players.push(player);
        }
        players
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
    let club = Some(Club::store(service).await.into());
    Answers { hosted, club, ..Answers::of(&players).await }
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
    let club = answers.club.as_ref().unwrap();
    run(&["export", &club.finished_party, "--output", "party.record.json"]).await;
    run(&["export", &club.started_early, "--output", "started_early.record.json"]).await;
    // A custom game's record holds no code, and the examples may change.
    fs::write(folder.join("count.js"), club::party_script(2)).unwrap();
    for script in scripts_in(Path::new(EXAMPLE_GAMES)) {
        fs::copy(&script, folder.join(script.file_name().unwrap())).unwrap();
    }
    let answers = serde_json::to_string_pretty(&answers).unwrap();
    fs::write(folder.join("answers.json"), answers + "\n").unwrap();
}

async fn assert_opens_replays_and_continues(folder: &Path, database: Database) {
    let mut answers: Answers =
        serde_json::from_slice(&fs::read(folder.join("answers.json")).unwrap()).unwrap();
    let service = Service::start_on(database, club::trust_issuers).await;
    let players = answers.sign_in(&service).await;
    let created = players[0].call(creation()).await.unwrap().game.unwrap();
    players[0].call(first_move(&created.id)).await.unwrap();
    if let Some(hosted) = answers.hosted.take() {
        hosted.assert_goes_on(&service).await;
    }
    if let Some(club) = answers.club.take() {
        club.assert_goes_on(&service).await;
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
