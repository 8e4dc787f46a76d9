//! `tidelog player` and `tidelog game`, as the operator.

use serde_json::Value;

use super::{
    bulk::{beside, short_game},
    *,
};

/// The output of a command that must succeed on the service's database.
async fn on_database(service: &Service, desk: &Desk, line: &str) -> String {
    let ran = beside(service, desk, line).await;
    assert_eq!(ran.code, Some(0), "{line}: {ran:?}");
    ran.stdout
}

#[tokio::test]
async fn players_are_found_renamed_suspended_and_erased_through_a_server() {
    let service = Service::start().await;
    let (matchup, [ada, ben]) = service.matchup(duel()).await;
    let user = service.backend.user("id\u{202e}7").await;
    let desk = Desk::operating(&service);

    assert_eq!(desk.json("player list --json").await.len(), 3);
    let found = desk.output("player list aD", "").await;
    assert!(found.contains(&ada.id) && !found.contains(&ben.id), "{found}");
    let found = desk.output("player list --external-id id\u{202e}7", "").await;
    assert_tells(&found, &[&user.id, "User", "active", "id\u{fffd}7"]);
    let first = desk.output("player list --limit 2", "").await;
    assert_eq!(first.lines().nth(3), Some("There are more: --limit 0 lists all."));
    assert_eq!(desk.output("player list --suspended", "").await, "No players.\n");

    let renamed = desk.output(&format!("player rename {} B\u{202e}en", ben.id), "").await;
    assert!(renamed.contains("B\u{fffd}en"), "{renamed}");
    desk.output(&format!("player suspend {}", ben.id), "").await;
    ben.play(&matchup.id, "auto").await.refused(ErrorReason::Suspended);
    assert_eq!(desk.json("player list --suspended --json").await[0]["id"], ben.id);
    desk.output(&format!("player reinstate {}", ben.id), "").await;
    ben.play(&matchup.id, "auto").await.unwrap();

    let erase = format!("player erase {}", ben.id);
    assert_tells(&desk.complaint(&erase, "").await, &["erase B\u{fffd}en", "pass --yes"]);
    assert_eq!(ben.player("").await.unwrap().name, "B\u{202e}en");
    assert_eq!(desk.output(&format!("{erase} --yes"), "").await, "Erased B\u{fffd}en.\n");
    ben.player("").await.refused(ErrorReason::InvalidToken);
    assert_eq!(matchup.game().await.status(), Status::Finished);
    assert!(desk.complaint(&erase, "").await.contains("no such player"));
}

#[tokio::test]
async fn a_list_goes_on_past_its_first_page() {
    let service = Service::start().await;
    service.crowd(203).await;
    let desk = Desk::operating(&service);
    for (limit, listed) in [(0, 203), (200, 200), (201, 201)] {
        assert_eq!(desk.json(&format!("player list --json --limit {limit}")).await.len(), listed);
    }
}

#[tokio::test]
async fn nobody_else_operates_and_a_served_file_is_only_read() {
    let service = Service::start_on(Database::sqlite(), |_| ()).await;
    let (matchup, [ada, _]) = service.matchup(duel()).await;
    let (player, game) = (&ada.id, &matchup.id);
    let reads = ["player list".to_owned(), format!("player export {player}")];
    let writes = [
        format!("player rename {player} Eve"),
        format!("player suspend {player}"),
        format!("player erase {player} --yes"),
        format!("game adjudicate {game} --abort"),
        format!("game pause {game} 5m"),
        "ladder close fast".to_owned(),
    ];
    let (remote, local) = (Desk::calling(&service.address), Desk::new());
    for line in reads.iter().chain(&writes) {
        // Her own token would be enough to rename or erase her.
        let as_ada = format!("{line} --token {}", ada.token.as_ref().unwrap());
        assert!(remote.complaint(&as_ada, "").await.contains("only the operator may"), "{line}");
        assert!(local.complaint(line, "").await.contains("tidelog.db does not exist"), "{line}");
    }
    assert_eq!(local.folder.path().read_dir().unwrap().count(), 0);
    for line in reads {
        assert!(on_database(&service, &local, &line).await.contains("Ada"));
    }
    for line in writes {
        let ran = beside(&service, &local, &line).await;
        assert!(ran.code == Some(1) && ran.stderr.contains("pass --server"), "{line}: {ran:?}");
    }
    assert_eq!(ada.player("").await.unwrap().name, "Ada");
}

#[tokio::test]
async fn a_game_is_paused_resumed_adjudicated_and_annulled() {
    let service = Service::start().await;
    let (matchup, [_, ben]) = service.matchup(rated(classic())).await;
    matchup.play(&[FLEET, FLEET]).await;
    let (desk, id) = (Desk::operating(&service), &matchup.id);
    let paused = desk.output(&format!("game pause {id} 90"), "").await;
    assert_eq!(paused, "The clocks stand still until 2027-01-15T09:30:00Z.\n");
    assert_eq!(desk.output(&format!("game resume {id}"), "").await, "The clocks run.\n");
    assert_eq!(matchup.game().await.paused_until, None);

    let adjudicate = format!("game adjudicate {id}");
    for unclear in ["", " --ranks 1,2 --abort", " --ranks first"] {
        assert_eq!(desk.run(&format!("{adjudicate}{unclear}"), "").await.code, Some(2));
    }
    assert!(desk.complaint(&format!("{adjudicate} --ranks 1"), "").await.contains("ranks"));
    let verdict = desk.output(&format!("{adjudicate} --ranks 2,1"), "").await;
    assert_eq!(verdict, "Ben wins by adjudication.\n");
    assert_eq!(ben.player("").await.unwrap().ratings[0].wins, 1);
    desk.output(&format!("game annul {id}"), "").await;
    assert!(matchup.game().await.annulled);
}

#[tokio::test]
async fn on_a_database_a_command_changes_only_its_own_game_and_charges_no_downtime() {
    let (mut service, desk) = (Service::in_the_past().await, Desk::new());
    let (paused, players) = service.matchup::<2>(timed(in_all(60), duel())).await;
    let aborted = Matchup::start(duel(), &players).await;
    Matchup::start(timed(in_all(60), duel()), &players).await;
    players[0].create(duel(), &[me(), open()]).await.unwrap();
    let cleo = service.anyone.sign_up("Cleo").await;
    service.stop().await;

    let sequences = async || {
        let listed = on_database(&service, &desk, "games --limit 2 --json").await;
        let games: Vec<Value> = serde_json::from_str(&listed).unwrap();
        Vec::from_iter(games.iter().map(|game| game["sequence"].as_u64().unwrap()))
    };
    let before = sequences().await;
    for line in [
        format!("game pause {} 1h", paused.id),
        format!("game adjudicate {} --abort", aborted.id),
        format!("player suspend {}", cleo.id),
        format!("player erase {} --yes", cleo.id),
    ] {
        on_database(&service, &desk, &line).await;
    }
    assert_eq!(sequences().await, before);
    let replay = on_database(&service, &desk, &format!("replay {}", paused.id)).await;
    assert_tells(&replay, &["The clocks get back", "The clocks stand still"]);
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn games_are_upgraded_to_a_script_on_a_database_and_by_name_on_a_server() {
    let (mut service, desk) = (Service::with_script(&counting("")).await, Desk::new());
    let (named, players) = service.matchup::<2>(custom("count")).await;
    let [other, stuck] = [
        Matchup::start(custom("count"), &players).await,
        Matchup::start(custom("count"), &players).await,
    ];
    stuck.play(&["2"]).await;
    service.stop().await;
    let mended = counting("upgrade(state) { if (state.sum > 0) throw new Error('too late'); },");
    std::fs::write(desk.folder.path().join("count.js"), &mended).unwrap();
    let unnamed = beside(&service, &desk, "game upgrade count").await;
    assert!(unnamed.stderr.contains("name its script's file"), "{unnamed:?}");
    let line = format!("game upgrade count.js {}", named.id);
    assert_eq!(on_database(&service, &desk, &line).await, "Upgraded 1 game.\n");

    service.resume().await;
    service.restart_with(move |config| config.games = vec![script(&mended)]).await;
    let desk = Desk::operating(&service);
    assert!(desk.complaint("game upgrade count.js", "").await.contains("give the game's name"));
    let ran = desk.run("game upgrade count", "").await;
    assert_eq!((ran.code, ran.stdout.as_str()), (Some(1), "Upgraded 1 game.\n"));
    assert!(ran.stderr.contains(&stuck.id), "{ran:?}");
    assert_eq!(version_of(&other.game().await), version_of(&named.game().await));
}

#[tokio::test]
async fn an_export_has_all_about_a_player_and_no_running_secret() {
    let service = Service::start().await;
    let players: [_; 2] = service.players().await;
    let [ada, ben] = &players;
    let finished = short_game(&players, visible(Visibility::Private, duel())).await;
    let running = Matchup::start(classic(), &players).await;
    running.play(&[FLEET, FLEET, "J1"]).await;
    let by_code = Settings { join_by_code: true, ..duel() };
    let waiting = ada.create(by_code, &[me(), open()]).await.unwrap();
    let not_hers = ben.create(duel(), &[me(), open()]).await.unwrap();
    let cup = ada.found(cup(crate::harness::tournament::Format::Swiss)).await.unwrap();
    ada.call(UpdatePlayerRequest { age: Some(36), ..default() }).await.unwrap();
    for (author, text) in [(ada, "good \u{202e}luck"), (ben, "not hers"), (ada, "thanks")] {
        let (game_id, text) = (running.id.clone(), text.into());
        author.call(SendMessageRequest { game_id, text, ..default() }).await.unwrap();
    }

    let (desk, line) = (Desk::operating(&service), format!("player export {}", ada.id));
    let text = desk.run(&line, "").await.stdout;
    let all: Value = serde_json::from_str(&text).expect(&text);
    assert_eq!((&all["player"]["name"], &all["player"]["age"]), (&json!("Ada"), &json!(36)));
    let each = |key: &str, pointer: &str| {
        let items = all[key].as_array().unwrap().iter();
        Value::from_iter(items.map(|item| item.pointer(pointer).cloned().unwrap_or_default()))
    };
    assert_eq!(each("messages", "/message/text"), json!(["good \u{202e}luck", "thanks"]));
    assert_eq!(each("tournaments", "/id"), json!([cup.id]));
    assert_eq!(all["devices"].as_array().unwrap().len(), 1);
    assert_eq!(each("games", "/game/id"), json!([waiting.id, running.id, finished]));
    assert!(all["games"][2]["record"].to_string().contains("\"ships\":[{"));
    let events = all["games"][1]["events"].to_string();
    assert!(events.contains("shotsFired") && !events.contains("\"ships\":[{"), "{events}");
    let bare_code = waiting.join_code.replace('-', "");
    for absent in [&waiting.join_code, &bare_code, &not_hers.id, "not hers", "\u{202e}"] {
        assert!(!text.contains(absent), "{absent:?} is in {text}");
    }

    // A second export replaces the first, and one that fails leaves it alone.
    let to_file = format!("{line} -o ada.json");
    for (line, code) in [(&*to_file, 0), (&to_file, 0), ("player export nobody -o ada.json", 1)] {
        assert_eq!(desk.run(line, "").await.code, Some(code), "{line}");
        assert_eq!(std::fs::read_to_string(desk.folder.path().join("ada.json")).unwrap(), text);
    }
}
