use std::{fs, path::Path};

use super::{Contents, amid_play};
use crate::harness::*;

#[tokio::test]
async fn games_of_every_kind_and_at_every_stage_are_sound() {
    let mut service = Service::start().await;
    let Contents { ada, ben, running, .. } = Contents::fill(&service).await;
    for variant in VARIANTS {
        // Seeded, since some deals end a card game sooner.
        let players = service.crowd(variant.seats).await;
        let matchup = Matchup::seeded((variant.settings)(), &players, Some(1)).await;
        matchup.play_until(1, |game| game.sequence > 20).await;
        for player in &matchup.players[1..] {
            player.resign(&matchup.id).await.unwrap();
        }
        ada.import(ada.export(&matchup.id).await.unwrap()).await.unwrap();
        ada.fork(&matchup.id, 12).await.unwrap();
    }
    let asked = ada.propose(&running, proposal::Kind::Takeback).await.unwrap();
    ben.answer(&asked, true).await.unwrap();
    service.stop().await;
    service.clock.advance(100);
    service.resume().await;
    assert!(story(&ada.log(&running).await.unwrap()).ends_with("TakenBack TimeCredited"));
    ben.call(DeletePlayerRequest::default()).await.unwrap();
    // More than are read at a time.
    for _ in 0..60 {
        ada.create(duel(), &[]).await.unwrap();
    }

    let games = 4 + 3 * VARIANTS.len() + 60;
    let said = succeeds(&mut verify(&service.database)).await;
    assert!(said.starts_with(&format!("{games} games verified, none damaged")), "{said}");
}

#[tokio::test]
async fn a_busy_server_causes_no_false_alarm() {
    let service = Service::start().await;
    let verifying = async {
        for _ in 0..8 {
            succeeds(&mut verify(&service.database)).await;
        }
    };
    amid_play(&service, verifying).await;
}

/// What is done to a timed game with two moves, whose key is KEY, and what `verify` must say.
const HARMS: [(&str, &str); 11] = [
    ("UPDATE events SET to_move = 7 WHERE game = KEY AND sequence = 3", "3 fails its checksum"),
    ("DELETE FROM events WHERE game = KEY AND sequence = 2", "event 2 is missing"),
    ("DELETE FROM events WHERE game = KEY", "there are no events"),
    ("DELETE FROM events WHERE game = KEY AND sequence > 1", "its last events are missing"),
    ("UPDATE games SET status = 3 WHERE key = KEY", "status"),
    ("UPDATE games SET created = 1 WHERE key = KEY", "creation time"),
    (
        "UPDATE games SET summary = (SELECT summary FROM games WHERE key = 1) WHERE key = KEY",
        "summary",
    ),
    ("DELETE FROM listings WHERE game = KEY AND tag = ''", "listings"),
    ("UPDATE listings SET shelf = shelf + 1 WHERE game = KEY", "listings"),
    ("UPDATE alarms SET deadline = deadline + 1 WHERE game = KEY", "deadline"),
    ("DELETE FROM alarms WHERE game = KEY", "deadline"),
];

#[tokio::test]
async fn each_damaged_game_is_named_and_no_other() {
    let mut service = Service::start().await;
    let players: [Client; 2] = service.players().await;
    let mut games = Vec::new();
    for _ in 0..HARMS.len() + 2 {
        let matchup = Matchup::start(timed(per_move(60), lagoon()), &players).await;
        matchup.play(&WATER[..2]).await;
        games.push(matchup.id);
    }
    let rated = Matchup::start(rated(classic()), &players).await;
    rated.play(&[FLEET, FLEET]).await;
    players[0].resign(&rated.id).await.unwrap();
    service.stop().await;

    let mut expected = Vec::new();
    for ((harm, words), id) in HARMS.iter().zip(&games[2..]) {
        let key = format!("(SELECT key FROM games WHERE id = '{id}')");
        service.database.execute(&harm.replace("KEY", &key)).await;
        expected.push((format!("game {id}: "), *words));
    }
    let erase = format!("DELETE FROM ratings WHERE player = '{}'", players[0].id);
    service.database.execute(&erase).await;
    expected.push((format!("game {}: ", rated.id), "no rating"));
    service.database.execute(&format!("DELETE FROM players WHERE id = '{}'", players[1].id)).await;
    expected.push(("database: ".into(), "ratings of no player: 1"));
    expected.push(("database: ".into(), "credentials of no player: 1"));

    let summary = "12 of 14 games damaged, and 2 other faults";
    let said = fails_saying(&mut verify(&service.database), summary).await;
    for (line, (name, words)) in said.lines().zip(expected) {
        assert!(line.starts_with(&name) && line.contains(words), "{line:?} lacks {name}{words}");
    }
}

#[tokio::test]
async fn a_waiting_game_that_no_search_could_find_is_damaged() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    let id = ada.find(seek(duel())).await.id;
    service.database.execute("UPDATE seekers SET pool = NULL").await;
    fails_saying(&mut verify(&service.database), &format!("game {id}: its seekers")).await;
}

#[tokio::test]
async fn an_event_that_is_whole_but_against_the_rules_is_found() {
    let mut service = Service::start().await;
    let players: [Client; 2] = service.players().await;
    let mut matchups = Vec::new();
    for moves in [[WATER[0], WATER[1], WATER[2]], [WATER[3], WATER[4], WATER[0]]] {
        let matchup = Matchup::start(lagoon(), &players).await;
        let last = matchup.play(&moves).await.sequence;
        matchups.push((matchup.id, last));
    }
    service.stop().await;

    // The second game's last move goes to a cell that is taken in the first.
    let (id, last) = &matchups[0];
    let swap = format!(
        "DELETE FROM events WHERE game = 1 AND sequence = {last};
         UPDATE events SET game = 1 WHERE game = 2 AND sequence = {last}"
    );
    service.database.execute(&swap).await;
    fails_saying(&mut verify(&service.database), &format!("game {id}: event {last}: ")).await;
}

#[tokio::test]
async fn a_file_that_is_missing_or_broken_does_not_pass() {
    let database = Database::sqlite();
    fails_saying(&mut verify(&database), "does not exist").await;
    assert!(!Path::new(&database.url).exists());

    let mut service = Service::start_on(database, |_| ()).await;
    Contents::fill(&service).await;
    service.stop().await;
    let mut bytes = fs::read(&service.database.url).unwrap();
    let half = bytes.len() / 2;
    bytes[half..].fill(0xff);
    fs::write(&service.database.url, bytes).unwrap();
    fails_saying(&mut verify(&service.database), "malformed").await;
}
