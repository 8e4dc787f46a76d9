//! The feed of all games, and events in words.

use std::{collections::BTreeMap, fs, time::Duration};

use crate::harness::*;

type Response = WatchAllGamesResponse;

const DAY: u64 = 24 * 3600;

pub fn events_of(feed: &[Response], id: &str) -> Vec<Event> {
    let own = feed.iter().filter(|it| it.game.as_ref().is_some_and(|game| game.id == id));
    own.map(|it| it.event.clone().unwrap()).collect()
}

fn last_cursor(feed: &[Response]) -> &str {
    &feed.last().unwrap().cursor
}

async fn end_of_feed(service: &Service) -> String {
    last_cursor(&service.operator.feed("").await.unwrap()).into()
}

pub async fn from_now(operator: &Client) -> Stream<Response> {
    let request = WatchAllGamesRequest { from_now: true, ..default() };
    let mut stream = operator.call(request).await.unwrap();
    let first = stream.next().await;
    assert!(first.caught_up && first.event.is_none(), "{first:?}");
    stream
}

#[tokio::test]
async fn every_event_comes_as_a_spectator_saw_it_with_the_game_and_words() {
    let service = Service::start().await;
    let mut ids = Vec::new();
    for variant in VARIANTS {
        let settings = visible(Visibility::Private, (variant.settings)());
        let matchup = Matchup::start(settings, &service.crowd(variant.seats).await).await;
        matchup.play_until(1, |game| game.sequence > 9).await;
        for player in &matchup.players[1..] {
            player.resign(&matchup.id).await.unwrap();
        }
        let ada = &matchup.players[0];
        ids.push(ada.import(ada.export(&matchup.id).await.unwrap()).await.unwrap().id);
        ids.push(matchup.id);
    }

    let feed = service.operator.feed("").await.unwrap();
    let mut count = 0;
    for id in ids {
        let (game_id, viewpoint) = (id.clone(), as_spectator());
        let replay = ReplayGameRequest { game_id, viewpoint, include_text: true, ..default() };
        let steps = service.operator.call(replay).await.unwrap().rest().await.unwrap();
        let due = steps.into_iter().map(|step| {
            assert!(step.text.ends_with('.'), "{step:?}");
            (step.event, step.game.map(|game| Game { state: None, ..game }), step.text)
        });
        let got = feed.iter().filter(|it| it.game.as_ref().is_some_and(|game| game.id == id));
        let got: Vec<_> = got.cloned().map(|it| (it.event, it.game, it.text)).collect();
        assert_eq!(got, due.collect::<Vec<_>>());
        count += got.len();
    }
    assert_eq!(feed.iter().position(|it| it.caught_up), Some(count));
    assert_eq!(feed.len(), count + 1);
}

#[tokio::test]
async fn any_cursor_goes_on_without_a_gap_or_a_repeat_after_a_restart() {
    let mut service = Service::start().await;
    let (first, players) = service.matchup::<2>(lagoon()).await;
    first.play(&WATER[..2]).await;
    end_of_feed(&service).await;
    Matchup::start(duel(), &players).await;
    first.play(&WATER[2..4]).await;
    let feed = service.operator.feed("").await.unwrap();
    service.restart().await;
    for (at, response) in feed.iter().enumerate() {
        let rest = &feed[(at + 1).min(feed.len() - 1)..];
        assert_eq!(service.operator.feed(&response.cursor).await.unwrap(), rest);
    }
}

#[tokio::test]
async fn a_reader_that_sleeps_holds_up_no_player_and_then_gets_everything() {
    let service = Service::start().await;
    let (matchup, [ada, _]) = service.matchup(classic()).await;
    let length = matchup.play_out(1).await.sequence;
    let record = ada.export(&matchup.id).await.unwrap();
    let mut stream = from_now(&service.operator).await;
    // More than a page, and more than one read.
    let mut imports = Vec::new();
    for _ in 0..12 {
        imports.push(ada.import(record.clone()).await.unwrap().id);
    }
    let last = ada.create(duel(), &[]).await.unwrap().id;

    let mut ends = BTreeMap::new();
    while !ends.contains_key(&last) {
        let Response { event, game, .. } = stream.next().await;
        let end = ends.entry(game.unwrap().id).or_insert(0);
        *end += 1;
        assert_eq!(event.unwrap().sequence, *end);
    }
    assert!(imports.iter().all(|id| ends[id] == length));
}

#[tokio::test]
async fn heartbeats_carry_a_cursor_past_the_games_that_labels_leave_out() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    let labels = |pairs: &[(&str, &str)]| -> BTreeMap<String, String> {
        pairs.iter().map(|&(key, value)| (key.into(), value.into())).collect()
    };
    let create = async |pairs| ada.create(Settings { labels: labels(pairs), ..duel() }, &[]).await;
    let heartbeat = Some(prost_types::Duration { seconds: 0, nanos: 1 });
    let wanted = labels(&[("room", "1"), ("cup", "yes")]);
    let request = WatchAllGamesRequest { labels: wanted, heartbeat, ..default() };
    let mut stream = service.operator.call(request).await.unwrap();
    stream.until(|it| it.caught_up).await;

    create(&[("room", "1")]).await.unwrap();
    let kept = create(&[("room", "1"), ("cup", "yes"), ("more", "")]).await.unwrap().id;
    create(&[("room", "2"), ("cup", "yes")]).await.unwrap();
    assert_eq!(stream.until(|it| it.event.is_some()).await.game.unwrap().id, kept);
    let end = end_of_feed(&service).await;
    let beat = stream.until(|it| it.event.is_some() || it.cursor == end).await;
    assert_eq!(beat, Response { cursor: end, ..default() });
}

#[tokio::test]
async fn an_erased_game_leaves_only_its_id_and_an_erased_player_no_name() {
    let service = Service::start().await;
    let (erased, players) = service.matchup::<2>(lagoon()).await;
    let kept = Matchup::start(duel(), &players).await;
    end_of_feed(&service).await;
    let mut stream = from_now(&service.operator).await;
    service.operator.call(DeleteGameRequest { game_id: erased.id.clone() }).await.unwrap();
    assert_eq!(stream.next().await.deleted_game_id, erased.id);
    players[1].call(DeletePlayerRequest::default()).await.unwrap();

    let feed = service.operator.feed("").await.unwrap();
    assert_eq!(events_of(&feed, &erased.id), []);
    assert_eq!(story(&events_of(&feed, &kept.id)), "Created Joined Started Resigned Finished");
    assert_eq!(feed.iter().filter(|it| it.deleted_game_id == erased.id).count(), 1);
    let text = format!("{feed:?}");
    assert!(text.contains("Ada") && !text.contains("Ben"), "{text}");
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn events_expire_but_a_reader_who_has_had_them_all_goes_on() {
    let mut service = Service::start().await;
    let (matchup, _) = service.matchup::<2>(lagoon()).await;
    let old = service.operator.feed("").await.unwrap();
    service.clock.advance(6 * DAY);
    matchup.play(&WATER[..1]).await;
    let recent = service.operator.feed(last_cursor(&old)).await.unwrap();
    assert_eq!(service.operator.feed("").await.unwrap().len(), old.len() + 1);

    service.clock.advance(DAY + 1);
    service.restart().await;
    eventually("the expiry", async || service.operator.feed("").await.as_ref() == Ok(&recent))
        .await;
    service.operator.feed(&old[0].cursor).await.refused(ErrorReason::CursorExpired);
    assert_eq!(service.operator.feed(last_cursor(&old)).await.unwrap(), recent);
    succeeds(&mut verify(&service.database)).await;

    let mut config = tidelog::Config::new(&service.database.url);
    config.feed_retention = Duration::ZERO;
    let refusal = tidelog::Server::open(config).await.err().unwrap();
    assert!(refusal.to_string().contains("at least a second"), "{refusal}");
}

#[tokio::test]
async fn a_cursor_outlasts_a_backup_and_a_copy_unless_it_is_from_after_them() {
    let service = Service::start_on(Database::sqlite(), |_| ()).await;
    let (matchup, [ada, _]) = service.matchup(lagoon()).await;
    // The copy must not give this game's key to another.
    let game_id = ada.create(duel(), &[]).await.unwrap().id;
    service.operator.call(DeleteGameRequest { game_id }).await.unwrap();
    let before = end_of_feed(&service).await;
    matchup.play(&WATER[..1]).await;
    let (from, backup, copy) = (&service.database.url, Database::sqlite(), Database::new().await);
    succeeds(tidelog().args(["backup", &backup.url, "--database", from])).await;
    succeeds(tidelog().args(["copy", "--from", &backup.url, "--to", &copy.url])).await;
    matchup.play(&WATER[1..2]).await;
    let after = end_of_feed(&service).await;

    for database in [backup, copy] {
        let other = Service::start_on(database, |_| ()).await;
        let [cleo] = other.players().await;
        let mut ids = Vec::new();
        for _ in 0..3 {
            ids.push(cleo.create(duel(), &[]).await.unwrap().id);
            end_of_feed(&other).await;
        }
        let feed = other.operator.feed(&before).await.unwrap();
        let events = feed.iter().filter_map(|it| it.event.as_ref());
        assert_eq!(story(events), "BlueLagoon Created Created Created");
        assert_eq!(events_of(&other.operator.feed("").await.unwrap(), &ids[0]).len(), 1);
        other.operator.feed(&after).await.refused(ErrorReason::CursorExpired);
        succeeds(&mut verify(&other.database)).await;
    }
}

#[tokio::test]
async fn a_cursor_of_another_database_or_of_none_is_refused() {
    let (service, other) = tokio::join!(Service::start(), Service::start());
    let foreign = end_of_feed(&other).await;
    service.operator.feed(&foreign).await.refused(ErrorReason::CursorExpired);
    service.operator.feed("yesterday").await.invalid("cursor");
}

#[tokio::test]
async fn the_feed_begins_at_the_upgrade() {
    let database = Database::sqlite();
    let release = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/releases/0.1.0/sqlite.db");
    fs::copy(release, &database.url).unwrap();
    let service = Service::start_on(database, |_| ()).await;
    let waiting = ListGamesRequest { status: Status::Waiting.into(), ..default() };
    let id = service.operator.list(waiting).await.unwrap().pop().unwrap();
    let [newcomer] = service.players().await;
    newcomer.join(&id).await.unwrap();

    let feed = service.operator.feed("").await.unwrap();
    assert!(feed.iter().filter_map(|it| it.event.as_ref()).all(|event| event.sequence > 1));
    assert_eq!(events_of(&feed, &id), newcomer.log(&id).await.unwrap()[1..]);
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn a_killed_server_loses_no_event_that_had_no_place_yet() {
    const OPERATOR: &str = "the-operator-of-the-test-server";
    let database = Database::new().await;
    let start =
        async || Process::serving(serve(&database).args(["--operator-token", OPERATOR])).await;
    let (mut server, anyone) = start().await;
    let players = [anyone.sign_up("Ada").await, anyone.sign_up("Ben").await];
    let matchup = Matchup::start(lagoon(), &players).await;
    let mut feed = anyone.with_token(OPERATOR).feed("").await.unwrap();
    matchup.play(&WATER).await;
    server.kill();

    let (_server, anyone) = start().await;
    feed.extend(anyone.with_token(OPERATOR).feed(last_cursor(&feed)).await.unwrap());
    assert_eq!(events_of(&feed, &matchup.id), anyone.log(&matchup.id).await.unwrap());
}

#[tokio::test]
async fn a_damaged_game_stops_no_other_and_verify_finds_a_damaged_feed() {
    let service = Service::start().await;
    let (damaged, players) = service.matchup::<2>(lagoon()).await;
    service.database.execute("UPDATE events SET checksum = 0 WHERE sequence = 2").await;
    let sound = Matchup::start(lagoon(), &players).await;
    let feed = service.operator.feed("").await.unwrap();
    assert_eq!(story(&events_of(&feed, &damaged.id)), "Created");
    assert_eq!(events_of(&feed, &sound.id), sound.log().await);

    sound.play(&WATER[..1]).await;
    end_of_feed(&service).await;
    service.database.execute("DELETE FROM feed WHERE page = (SELECT MAX(page) FROM feed)").await;
    fails_saying(&mut verify(&service.database), "the feed skips or repeats: 1").await;
}

#[tokio::test]
async fn a_watcher_and_a_replay_get_words_only_if_they_ask() {
    let service = Service::start().await;
    let (matchup, [ada, ben]) = service.matchup(classic()).await;
    let game_id = matchup.id.clone();
    let request = WatchGameRequest { game_id: game_id.clone(), include_text: true, ..default() };
    let watcher = service.anyone.call(request).await.unwrap();
    let silent = service.anyone.watch(&game_id, 0).await.unwrap();
    matchup.play(&[FLEET, FLEET, "B7"]).await;
    ben.resign(&game_id).await.unwrap();

    let told = [
        "A game of battleship is created.",
        "Ben takes seat 1.",
        "The game starts, and Ada goes first.",
        "Ada places a fleet.",
        "Ben places a fleet.",
        "Ada fires at B7: miss.",
        "Ben resigns.",
        "Ada wins by resignation.",
    ];
    let watched = watcher.rest().await.unwrap();
    assert_eq!(watched.iter().map(|it| &it.text).collect::<Vec<_>>(), told);
    assert_eq!(watched.iter().filter(|it| it.game.is_some()).count(), 1);
    assert!(silent.rest().await.unwrap().iter().all(|it| it.text.is_empty()));

    let (after_sequence, events_only, include_text) = (3, true, true);
    let replay =
        ReplayGameRequest { game_id, after_sequence, events_only, include_text, ..default() };
    let replayed = ada.call(replay).await.unwrap().rest().await.unwrap();
    assert_eq!(replayed.iter().map(|it| &it.text).collect::<Vec<_>>(), told[3..]);
    assert!(replayed.iter().all(|it| it.game.is_none()));
}

#[tokio::test]
async fn external_ids_are_in_the_feed_alone_and_never_in_an_imported_game() {
    let service = Service::start().await;
    let (ada, ben) = (service.backend.user("U-ada").await, service.backend.user("U-ben").await);
    let id = ada.create(duel(), &[me(), invite(&ben)]).await.unwrap().id;
    ben.join(&id).await.unwrap();
    let end = ben.resign(&id).await.unwrap();
    let imported = ada.import(ada.export(&id).await.unwrap()).await.unwrap().id;

    let ids = |game: &Game| Vec::from_iter(game.seats.iter().map(|it| it.external_id.clone()));
    assert_eq!(ids(&end), ["", ""]);
    let games: Vec<_> =
        service.backend.feed("").await.unwrap().into_iter().flat_map(|it| it.game).collect();
    assert_eq!(games.len() as u32, 2 * end.sequence);
    for game in games {
        assert_eq!(ids(&game), if game.id == imported { ["", ""] } else { ["U-ada", "U-ben"] });
    }
}
