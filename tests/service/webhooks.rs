//! Webhooks, posted to a receiver on loopback.

use std::{fs, process::Command};

use futures_util::future::try_join_all;
use serde_json::json;

use crate::harness::*;

/// A game of Blue Lagoon that its second player resigns at once.
pub const SHORT_GAME: &str = "player.invited/1 game.started turn.started/0 game.finished";

pub async fn short_game(players: &[Client]) -> String {
    let id = Matchup::start(lagoon(), players).await.id;
    players[1].resign(&id).await.unwrap().id
}

async fn start() -> (Service, Receiver, [Client; 2]) {
    let receiver = Receiver::start().await;
    let service = Service::start_with(receiver.configure()).await;
    let players = service.players().await;
    (service, receiver, players)
}

/// Moves the clock on until the work is done, since a retry may be set at any moment.
async fn while_time_passes<T>(service: &Service, step: u64, work: impl Future<Output = T>) -> T {
    let ticking = eventually("the work's end", async || {
        service.clock.advance(step);
        false
    });
    tokio::select! {
        done = work => done,
        () = ticking => unreachable!("it ticks for ever"),
    }
}

#[tokio::test]
async fn each_turn_is_announced_once_and_the_data_is_the_feeds() {
    let (service, receiver, players) = start().await;
    let [ada, ben] = &players;
    let id = Matchup::start(classic(), &players).await.id;
    // Ada goes from placing straight to firing.
    for (player, text) in [(ben, FLEET), (ada, FLEET), (ada, "A1")] {
        player.play(&id, text).await.unwrap();
    }
    ben.answer(&ada.propose(&id, proposal::Kind::Draw).await.unwrap(), false).await.unwrap();
    ben.play(&id, "A1").await.unwrap();
    ada.answer(&ben.propose(&id, proposal::Kind::Draw).await.unwrap(), true).await.unwrap();
    let due = "player.invited/1 game.started turn.started/0 turn.started/1 turn.started/0 \
               turn.started/1 proposal.made/0 turn.started/0 proposal.made/1 game.finished";
    assert_eq!(receiver.story(&id).await, due);

    let (feed, posts) = (service.operator.feed("").await.unwrap(), receiver.posts());
    for post in &posts {
        let data = &post.body["data"];
        let fed = &feed[data["event"]["sequence"].as_u64().unwrap() as usize - 1];
        assert_eq!([&data["cursor"], &data["text"]], [&fed.cursor, &fed.text]);
        assert_eq!(post.body["timestamp"], "2027-01-15T08:00:00Z");
        assert_eq!(post.header("content-type"), "application/json");
        assert!(data["game"].get("battleship").is_none(), "{data}");
        assert!(!data["event"].to_string().contains("origin"), "{data}");
        let id = post.header("webhook-id");
        assert_eq!(posts.iter().filter(|other| other.header("webhook-id") == id).count(), 1);
    }
    let shot = &posts[5].body["data"]["event"];
    assert_eq!(shot["seat"], 0);
    assert_eq!(
        shot["battleship"]["shotsFired"]["shots"][0]["target"],
        json!({"row": 0, "column": 0})
    );
}

#[tokio::test]
async fn bots_imports_and_a_forks_inherited_moves_send_nothing() {
    let (_service, receiver, [ada, _]) = start().await;
    let id = ada.create(lagoon(), &[me(), bot(BotLevel::Random)]).await.unwrap().id;
    let mut watcher = ada.watch(&id, 0).await.unwrap();
    let moved = ada.play(&id, WATER[0]).await.unwrap()[0].sequence;
    watcher.until(|it| it.event.as_ref().unwrap().sequence > moved).await;
    let fork = ada.fork(&id, 0).await.unwrap().id;
    ada.propose(&id, proposal::Kind::Draw).await.unwrap();
    ada.resign(&id).await.unwrap();
    let imported = ada.import(ada.export(&id).await.unwrap()).await.unwrap().id;
    ada.call(ResignRequest { game_id: fork.clone(), seat: Some(0), ..default() }).await.unwrap();

    let due = "game.started turn.started/0 turn.started/0 proposal.made/0 game.finished";
    assert_eq!(receiver.story(&id).await, due);
    assert_eq!(receiver.story(&fork).await, "game.started turn.started/0 game.finished");
    assert!(receiver.posts().iter().all(|post| post.game_id() != imported));
}

#[tokio::test]
async fn a_takeback_begins_a_turn() {
    let (_service, receiver, players) = start().await;
    let (matchup, [ada, ben]) = (Matchup::start(lagoon(), &players).await, &players);
    matchup.play(&WATER[..2]).await;
    let asked = ada.propose(&matchup.id, proposal::Kind::Takeback).await.unwrap();
    ben.answer(&asked, true).await.unwrap();
    ben.resign(&matchup.id).await.unwrap();
    let told = receiver.story(&matchup.id).await;
    assert!(
        told.ends_with("turn.started/0 proposal.made/0 turn.started/0 game.finished"),
        "{told}"
    );
}

#[tokio::test]
async fn webhooks_begin_when_first_configured_and_go_on_from_there() {
    let (receiver, database) = (Receiver::start().await, Database::new().await);
    let mut without = Service::start_on(database, |_| ()).await;
    let players: [Client; 2] = without.players().await;
    short_game(&players).await;
    without.stop().await;
    let mut with =
        Service::start_on(Database::at(&without.database.url), receiver.configure()).await;
    with.stop().await;

    without.resume().await;
    let meanwhile = short_game(&players).await;
    without.stop().await;
    with.resume().await;
    assert_eq!(receiver.story(&meanwhile).await, SHORT_GAME);
    assert_eq!(receiver.posts().len(), 4);
}

#[tokio::test]
async fn a_receiver_that_is_down_for_longer_than_the_feed_lasts_loses_nothing() {
    let receiver = Receiver::start().await;
    let configure = receiver.configure();
    let mut service = Service::start_with(move |config| {
        configure(config);
        config.feed_retention = std::time::Duration::from_secs(60);
    })
    .await;
    receiver.answer(|_| Some(503));
    let players: [Client; 2] = service.players().await;
    let (id, erased) = (short_game(&players).await, short_game(&players).await);
    let first = receiver.gets(1, |post| post.game_id() == id).await.remove(0);
    service.operator.call(DeleteGameRequest { game_id: erased.clone() }).await.unwrap();
    service.operator.feed("").await.unwrap();
    service.stop().await;
    succeeds(&mut verify(&service.database)).await;

    service.clock.advance(3600);
    receiver.answer(|_| Some(204));
    service.resume().await;
    assert_eq!(receiver.story(&id).await, SHORT_GAME);
    let taken = receiver.gets(4, |post| post.answer == Some(204)).await;
    assert!(taken.iter().all(|post| post.game_id() != erased));
    assert_eq!(taken[0].header("webhook-id"), first.header("webhook-id"));
    assert_eq!(taken[0].bytes, first.bytes);
    let times = [&first, &taken[0]].map(|post| post.header("webhook-timestamp"));
    assert_eq!(times, ["1800000000", "1800003600"]);
    assert_ne!(taken[0].header("webhook-signature"), first.header("webhook-signature"));
}

#[tokio::test]
async fn a_message_that_is_always_refused_holds_up_only_its_game_and_only_for_a_day() {
    let (service, receiver, players) = start().await;
    let stuck = Matchup::start(lagoon(), &players).await.id;
    receiver.gets(3, |_| true).await;
    receiver.answer(|post| Some(if post.label() == "proposal.made/0" { 307 } else { 204 }));
    players[0].propose(&stuck, proposal::Kind::Draw).await.unwrap();
    players[1].resign(&stuck).await.unwrap();
    let is_refused = |post: &Post| post.answer == Some(307);
    receiver.gets(1, is_refused).await;

    assert_eq!(receiver.story(&short_game(&players).await).await, SHORT_GAME);
    assert_eq!(receiver.gets(1, is_refused).await.len(), 1, "no time has passed");
    assert_eq!(while_time_passes(&service, 600, receiver.story(&stuck)).await, SHORT_GAME);
    let time =
        |post: &Post| post.header("webhook-timestamp").parse::<u64>().unwrap() - 1_800_000_000;
    let tries = receiver.gets(2, is_refused).await;
    // The clock may have moved on during the last try.
    let ended = receiver.posts().pop().unwrap();
    assert!(time(&tries[0]) == 0 && time(&ended) >= 24 * 3600, "{}", time(&ended));
    assert!(receiver.posts().iter().all(|post| post.path == "/hooks"), "it followed a redirect");
}

#[tokio::test]
async fn many_games_are_sent_at_once_and_a_silent_receiver_delays_no_stop() {
    let (mut service, receiver, [ada, _]) = start().await;
    receiver.answer(|_| None);
    let seats = Vec::from_iter(service.crowd(70).await.iter().map(|it| [me(), invite(it)]));
    try_join_all(seats.iter().map(|seats| ada.create(duel(), seats))).await.unwrap();
    receiver.gets(64, |_| true).await;
    service.stop().await;
    assert_eq!(receiver.posts().len(), 64);
    receiver.answer(|_| Some(204));
    service.resume().await;
    receiver.gets(70, |post| post.answer.is_some()).await;
}

#[tokio::test]
async fn a_killed_server_sends_the_rest_when_it_is_back() {
    let (receiver, database) = (Receiver::start().await, Database::new().await);
    let (mut server, anyone) = Process::serving(serve(&database).args(receiver.flags())).await;
    receiver.answer(|_| Some(500));
    let id = short_game(&[anyone.sign_up("Ada").await, anyone.sign_up("Ben").await]).await;
    eventually("the warning", async || server.stderr().contains("500 Internal Server Error")).await;
    server.kill();
    assert!(!server.stderr().contains(&WEBHOOK_SECRET[6..]));

    receiver.answer(|_| Some(204));
    let _server = Process::serving(serve(&database).args(receiver.flags())).await;
    assert_eq!(receiver.story(&id).await, SHORT_GAME);
}

#[tokio::test]
async fn bad_settings_stop_the_start_and_are_not_repeated() {
    let (receiver, database) = (Receiver::start().await, Database::sqlite());
    let url = receiver.url.as_str();
    for (url, secret, words) in [
        (Some(url), None, "--webhook-secret"),
        (None, Some(WEBHOOK_SECRET), "--webhook-url"),
        (Some(url), Some("whsec_hunter22"), "at least 24 bytes"),
        (Some(url), Some("hunter22 is a passphrase, and not in base64"), "base64"),
        (Some(url), Some(&format!("{WEBHOOK_SECRET} {}", &WEBHOOK_SECRET[6..])), "whsec_"),
        (Some("hunter22"), Some(WEBHOOK_SECRET), "URL must be like"),
    ] {
        let mut command = serve(&database);
        command.args(url.iter().flat_map(|url| ["--webhook-url", url]));
        command.args(secret.iter().flat_map(|secret| ["--webhook-secret", secret]));
        assert!(!fails_saying(&mut command, words).await.contains("hunter22"));
    }
}

#[tokio::test]
#[ignore = "needs python3 with the package standardwebhooks"]
async fn the_specifications_own_library_accepts_them() {
    const CHECK: &str = r#"
import json, sys
from standardwebhooks import Webhook
for body, headers in json.load(open(sys.argv[2], encoding="utf-8")):
    print(Webhook(sys.argv[1]).verify(body, headers)["type"])
"#;
    let (receiver, database) = (Receiver::start().await, Database::sqlite());
    let folder = tempfile::tempdir().unwrap();
    let [secret, posts] = ["secret", "posts.json"].map(|name| folder.path().join(name));
    let next_secret = WEBHOOK_SECRET.replace('G', "J");
    fs::write(&secret, format!("{WEBHOOK_SECRET}\r\n{next_secret}\r\n")).unwrap();
    let mut command = serve(&database);
    command.args(["--webhook-url", &receiver.url, "--webhook-secret-file"]).arg(secret);
    let (_server, anyone) = Process::serving(&mut command).await;
    let players = [anyone.sign_up("Zoë 潮").await, anyone.sign_up("\"Ben\"").await];
    receiver.story(&short_game(&players).await).await;

    let as_received = |post: &Post| {
        let headers = post.headers.keys().map(|name| (name.as_str(), post.header(name.as_str())));
        json!([str::from_utf8(&post.bytes).unwrap(), serde_json::Value::from_iter(headers)])
    };
    let received = serde_json::Value::from_iter(receiver.posts().iter().map(as_received));
    fs::write(&posts, received.to_string()).unwrap();
    let check = |secret: &str| {
        let mut python = Command::new("python3");
        python.args(["-c", CHECK, secret]).arg(&posts);
        python
    };
    let types = succeeds(&mut check(WEBHOOK_SECRET)).await;
    assert_eq!(types, "player.invited\ngame.started\nturn.started\ngame.finished\n");
    assert_eq!(succeeds(&mut check(&next_secret)).await, types);
    fails_saying(&mut check(&WEBHOOK_SECRET.replace('G', "H")), "No matching signature").await;
}

#[tokio::test]
async fn given_time_begins_no_turn_and_an_adjudication_finishes_the_game() {
    let (service, receiver, players) = start().await;
    let id = Matchup::start(timed(in_all(60), lagoon()), &players).await.id;
    service.operator.give_time(&id, 0, 30).await.unwrap();
    service.operator.adjudicate(&id, &[2, 1]).await.unwrap();
    assert_eq!(receiver.story(&id).await, SHORT_GAME);
}

#[tokio::test]
async fn gone_stops_all_deliveries_until_the_next_start_and_loses_none() {
    let (receiver, database) = (Receiver::start().await, Database::new().await);
    let (mut server, anyone) = Process::serving(serve(&database).args(receiver.flags())).await;
    receiver.answer(|_| Some(410));
    let players = [anyone.sign_up("Ada").await, anyone.sign_up("Ben").await];
    let refused = short_game(&players).await;
    eventually("the error", async || server.stderr().contains("410 Gone")).await;
    let later = short_game(&players).await;
    server.kill();
    assert_eq!(receiver.posts().len(), 1);

    receiver.answer(|_| Some(204));
    let _server = Process::serving(serve(&database).args(receiver.flags())).await;
    for id in [refused, later] {
        assert_eq!(receiver.story(&id).await, SHORT_GAME);
    }
}

/// Starts a server that posts to `url`, and has it send its first message.
async fn posting_to(url: &str, variables: &[(&str, &str)]) -> (Process, Database) {
    let database = Database::sqlite();
    let mut command = serve(&database);
    command.args(["--webhook-url", url, "--webhook-secret", WEBHOOK_SECRET]);
    command.args(["--webhook-secret", &WEBHOOK_SECRET.replace('G', "J")]);
    for name in ["http_proxy", "https_proxy", "all_proxy", "no_proxy"] {
        command.env_remove(name).env_remove(name.to_uppercase());
    }
    let (server, anyone) = Process::serving(command.envs(variables.iter().copied())).await;
    anyone.sign_up("Ada").await.create(duel(), &[me(), me()]).await.unwrap();
    (server, database)
}

#[tokio::test]
async fn a_password_is_percent_decoded_and_each_secret_signs() {
    let receiver = Receiver::start().await;
    let _server = posting_to(&receiver.url.replace("//", "//ada:p%40ss%2F@"), &[]).await;
    let post = &receiver.gets(1, |_| true).await[0];
    // In base64, ada:p@ss/
    assert_eq!(post.header("authorization"), "Basic YWRhOnBAc3Mv");
    let (old, new) = post.header("webhook-signature").split_once(' ').unwrap();
    assert!(old != new && old.starts_with("v1,") && new.starts_with("v1,"));
}

#[tokio::test]
async fn a_proxy_is_asked_for_an_http_url_without_a_tunnel() {
    let proxy = Receiver::start().await;
    let variables =
        [("http_proxy", proxy.url.trim_end_matches("/hooks")), ("no_proxy", "a.invalid")];
    let _server = posting_to("http://b.invalid/games", &variables).await;
    let post = &proxy.gets(1, |_| true).await[0];
    assert_eq!((post.header("host"), &*post.path), ("b.invalid", "/games"));
}
