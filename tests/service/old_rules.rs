//! Games that release 0.1.0 stored under rules that have since changed keep their meaning.
//! `tests/releases/0.1.0/old_rules/make` tells what happened in each.

use std::{collections::BTreeMap, fs, path::PathBuf, time::Duration};

use prost::Message;
use prost_reflect::{DescriptorPool, DynamicMessage};
use serde::Deserialize;
use serde_json::Value;

use crate::harness::*;

const RECORDS: [&str; 5] = ["takebacks", "seeker_left", "never_moved", "public", "generate"];

#[derive(Deserialize)]
struct Answers {
    tokens: BTreeMap<String, String>,
    ids: BTreeMap<String, String>,
    /// What [`outline`] keeps of the game after each event.
    positions: BTreeMap<String, Vec<Value>>,
}

fn file(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/releases/0.1.0/old_rules", name].iter().collect()
}

fn from_json<T: Message + Default>(name: &str, json: &Value) -> T {
    let types = DescriptorPool::decode(tidelog::api::DESCRIPTORS).unwrap();
    let message = types.get_message_by_name(&format!("tidelog.v1.{name}")).unwrap();
    DynamicMessage::deserialize(message, json).unwrap().transcode_to().unwrap()
}

fn read_json(name: &str) -> Value {
    serde_json::from_slice(&fs::read(file(name)).unwrap()).unwrap()
}

fn outline(game: Game) -> Game {
    let Game { status, seats, seats_to_move, outcome, .. } = game;
    Game { status, seats, seats_to_move, outcome, ..default() }
}

impl Answers {
    fn read() -> Self {
        serde_json::from_value(read_json("answers.json")).unwrap()
    }

    fn positions(&self, name: &str) -> Vec<Game> {
        self.positions[name].iter().map(|json| from_json("Game", json)).collect()
    }

    async fn player(&self, service: &Service, name: &str) -> Client {
        let mut player = service.anyone.with_token(&self.tokens[name]);
        player.id = player.player("").await.unwrap().id;
        player
    }

    /// The names of the games in a list, or "new" for one that the release did not store.
    async fn list(&self, caller: &Client, request: ListGamesRequest) -> Vec<&str> {
        let name = |id| self.ids.iter().find(|(_, known)| **known == id).map_or("new", |it| it.0);
        caller.list(request).await.unwrap().into_iter().map(name).collect()
    }
}

async fn old_database() -> Database {
    let database = Database::new().await;
    if database.url.starts_with("postgres") {
        database.execute(&fs::read_to_string(file("postgres.sql")).unwrap()).await;
    } else {
        fs::copy(file("sqlite.db"), &database.url).unwrap();
    }
    database
}

async fn serve(database: Database) -> Service {
    let years = Duration::from_secs(10 * 365 * 24 * 3600);
    Service::start_on(database, move |config| config.waiting_timeout = years).await
}

#[tokio::test]
async fn every_log_folds_to_the_same_positions_and_verifies() {
    let (service, answers) = (serve(old_database().await).await, Answers::read());
    for (name, id) in &answers.ids {
        let then = answers.positions(name);
        // A running clock has since been credited with the time between.
        let now = service.anyone.positions(id).await.unwrap().into_iter().take(then.len());
        assert_eq!(Vec::from_iter(now.map(outline)), then, "{name}");
    }
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn every_record_imports_with_the_same_positions() {
    let (service, answers) = (Service::start().await, Answers::read());
    let [importer] = service.players().await;
    for name in RECORDS {
        let record = from_json("GameRecord", &read_json(&format!("{name}.record.json")));
        let id = importer.import(record).await.unwrap().id;
        let (mut now, mut then) = (importer.positions(&id).await.unwrap(), answers.positions(name));
        for game in now.iter_mut().chain(&mut then) {
            game.outcome.iter_mut().for_each(|outcome| outcome.rating_changes.clear());
            // A record has one name for each seat, whoever sat there when.
            game.seats.iter_mut().for_each(|seat| seat.name.clear());
        }
        assert_eq!(Vec::from_iter(now.into_iter().map(outline)), then, "{name}");
    }
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn lists_and_inboxes_are_right_after_the_upgrade() {
    let (service, answers) = (serve(old_database().await).await, Answers::read());
    let (ada, dev) = (answers.player(&service, "ada").await, answers.player(&service, "dev").await);
    let cleo = answers.player(&service, "cleo").await;
    let joinable = ListGamesRequest { joinable: true, ..default() };

    let open = ["empty", "kept_seat", "gap", "seeking"];
    assert_eq!(answers.list(&service.anyone, joinable.clone()).await, open);
    assert_eq!(answers.list(&dev, joinable).await, [&open[..], &["rematch"]].concat());
    let cleos = ListGamesRequest { creator_id: cleo.id.clone(), ..default() };
    assert_eq!(answers.list(&ada, cleos).await, ["rematch", "public"]);

    let resigned = &answers.ids["resigned_seat"];
    assert!(cleo.inbox().await.1.contains(resigned) && !ada.inbox().await.1.contains(resigned));
}

#[tokio::test]
async fn games_go_on_under_the_new_rules_after_the_upgrade() {
    let (service, answers) = (serve(old_database().await).await, Answers::read());
    let (ada, ben) = (answers.player(&service, "ada").await, answers.player(&service, "ben").await);
    let [newcomer] = service.players().await;
    let (ids, lagoon) = (&answers.ids, Settings { first_seat: None, ..lagoon() });

    ben.join(&ids["gap"]).await.refused(ErrorReason::NotAllowed);
    let battleship = Settings { first_seat: None, ..classic() };
    assert_eq!(newcomer.find(seek(battleship)).await.id, ids["gap"]);
    assert_eq!(ben.find(seek(lagoon.clone())).await.id, ids["empty"], "not the older `kept_seat`");
    ada.leave(&ids["seeking"]).await.unwrap();
    assert_eq!(
        ben.find(FindGameRequest { seat_count: 3, ..seek(lagoon) }).await.id,
        ids["seeking"]
    );

    let id = &ids["takebacks_running"];
    let before = ada.get(id).await.unwrap().seats[1].time_left;
    ada.play(id, WATER[0]).await.unwrap();
    ben.play(id, WATER[1]).await.unwrap();
    let offered = ben.propose(id, proposal::Kind::Takeback).await.unwrap();
    let after = ada.answer(&offered, true).await.unwrap().seats[1].time_left;
    assert!(after == before && after.unwrap().seconds > 600, "only the old increments stay");
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn an_upgrade_passes_over_a_damaged_game_and_resumes_if_cut_short() {
    let (database, answers) = (old_database().await, Answers::read());
    let damaged = &answers.ids["kept_seat"];
    let key = format!("(SELECT key FROM games WHERE id = '{damaged}')");
    database.execute(&format!("UPDATE events SET to_move = 7 WHERE game = {key}")).await;
    let mut service = serve(database).await;
    service.stop().await;

    let unfinished = "INSERT INTO counters VALUES ('refiled up to', 3); DELETE FROM seekers";
    service.database.execute(unfinished).await;
    fails_saying(&mut verify(&service.database), "run `tidelog serve`").await;
    service.resume().await;
    let said = fails_saying(&mut verify(&service.database), "1 of 12 games damaged").await;
    assert!(said.contains(damaged), "{said}");
}
