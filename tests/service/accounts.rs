//! Players, their tokens, and the operator's powers over players and games.

use std::fs;

use crate::harness::*;

fn new_player(name: &str, age: Option<u32>) -> CreatePlayerRequest {
    CreatePlayerRequest { name: name.into(), age, ..default() }
}

fn delete(player: &Client) -> DeletePlayerRequest {
    DeletePlayerRequest { player_id: player.id.clone() }
}

#[tokio::test]
async fn an_age_is_shown_only_to_its_player() {
    let service = Service::start().await;
    let [ben] = service.players().await;
    let reply = service.anyone.call(new_player("Ada", Some(36))).await.unwrap();
    let (ada, player) = (service.anyone.with_token(&reply.token), reply.player.unwrap());
    assert_eq!((player.name.as_str(), player.age), ("Ada", Some(36)));

    assert_eq!(ada.player("").await.unwrap(), player);
    assert_eq!(ada.player(&player.id).await.unwrap(), player);
    for other in [&ben, &service.operator] {
        assert_eq!(other.player(&player.id).await.unwrap(), Player { age: None, ..player.clone() });
    }
    ben.player("nobody").await.refused(ErrorReason::PlayerNotFound);
    ben.player("\0").await.refused(ErrorReason::PlayerNotFound);
}

#[tokio::test]
async fn a_name_is_1_to_64_characters_of_any_script() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    for name in ["x", "Ada", "'); DROP TABLE players; --", "عائشة", &"潮".repeat(64)] {
        assert_eq!(service.anyone.sign_up(name).await.player("").await.unwrap().name, name);
    }
    for name in ["", "two\nlines", "nul\0", "\u{1b}[31m", &"x".repeat(65)] {
        service.anyone.call(new_player(name, None)).await.invalid("name");
        ada.call(UpdatePlayerRequest { name: Some(name.into()), ..default() })
            .await
            .invalid("name");
    }
}

#[tokio::test]
async fn a_bad_token_fails_even_where_none_is_needed() {
    let service = Service::start().await;
    let (matchup, [ada, _]) = service.matchup(lagoon()).await;
    let (game, record) = (&matchup.game().await, &default());
    let probe = Probe { game, player_id: &ada.id, text: WATER[0], record };
    let almost = format!("{}x", ada.token.as_ref().unwrap());

    for rpc in rpc_names() {
        probe.call(&ada.with_token(&almost), &rpc).await.refused(ErrorReason::InvalidToken);
    }
    ada.with_token("").get(&matchup.id).await.refused(ErrorReason::InvalidToken);
    service.anyone.player("").await.refused(ErrorReason::InvalidToken);
}

#[tokio::test]
async fn an_update_changes_only_what_it_sets_and_games_show_todays_name() {
    let service = Service::start().await;
    let (matchup, [ada, _]) = service.matchup(classic()).await;
    let update = async |name: Option<&str>, age| {
        let request = UpdatePlayerRequest { name: name.map(String::from), age, ..default() };
        let player = ada.call(request).await.unwrap().player.unwrap();
        assert_eq!(ada.player("").await.unwrap(), player);
        (player.name, player.age)
    };

    assert_eq!(update(None, Some(36)).await, ("Ada".into(), Some(36)));
    assert_eq!(update(Some("Countess"), None).await, ("Countess".into(), Some(36)));
    assert_eq!(update(None, Some(0)).await, ("Countess".into(), None));
    assert_eq!(ada.get_at(&matchup.id, 1, None).await.unwrap().seats[0].name, "Countess");
    assert_eq!(
        ada.call(ListGamesRequest::default()).await.unwrap().games[0].seats[0].name,
        "Countess"
    );
}

#[tokio::test]
async fn the_old_token_works_until_the_new_one_is_first_used() {
    let mut service = Service::start().await;
    let (matchup, [old, _]) = service.matchup(classic()).await;
    let lost = old.with_token(&old.call(RotateTokenRequest {}).await.unwrap().token);
    let new = old.with_token(&old.call(RotateTokenRequest {}).await.unwrap().token);
    service.restart().await;
    let watcher = old.watch(&matchup.id, 0).await.unwrap();
    let inbox = old.call(WatchMyGamesRequest::default()).await.unwrap();

    assert_eq!(new.player("").await.unwrap().id, old.id);
    old.player("").await.refused(ErrorReason::InvalidToken);
    lost.player("").await.refused(ErrorReason::InvalidToken);
    watcher.rest().await.refused(ErrorReason::InvalidToken);
    inbox.rest().await.refused(ErrorReason::InvalidToken);
}

#[tokio::test]
async fn a_deleted_player_leaves_their_games_and_the_logs_stay_whole() {
    let service = Service::start().await;
    let (matchup, [ada, ben]) = service.matchup(lagoon()).await;
    let created = ada.create(classic(), &[]).await.unwrap().id;
    let invited = ben.create(classic(), &[me(), invite(&ada)]).await.unwrap().id;
    let inbox = ada.call(WatchMyGamesRequest::default()).await.unwrap();
    matchup.play(&WATER[..2]).await;
    let before = matchup.log().await;

    ada.call(DeletePlayerRequest::default()).await.unwrap();
    ada.player("").await.refused(ErrorReason::InvalidToken);
    inbox.rest().await.refused(ErrorReason::InvalidToken);
    ben.player(&ada.id).await.refused(ErrorReason::PlayerNotFound);
    ben.create(classic(), &[me(), invite(&ada)]).await.refused(ErrorReason::PlayerNotFound);

    assert_eq!(ending(&ben.get(&matchup.id).await.unwrap()), (Reason::Resignation, vec![1]));
    assert_eq!(ben.log(&matchup.id).await.unwrap()[..before.len()], before);
    for id in [created, invited] {
        assert_eq!(ending(&ben.get(&id).await.unwrap()).0, Reason::Aborted);
    }
}

#[tokio::test]
async fn a_deleted_players_name_is_in_no_reply() {
    let service = Service::start().await;
    let [ben] = service.players().await;
    let gone = service.anyone.sign_up("Zenobia Quill").await;
    let matchup = Matchup::start(rated(lagoon()), &[gone.clone(), ben.clone()]).await;
    matchup.play(&WATER[..4]).await;
    service.operator.call(delete(&gone)).await.unwrap();

    let (game, record) =
        (&ben.get(&matchup.id).await.unwrap(), &ben.export(&matchup.id).await.unwrap());
    let probe = Probe { game, player_id: &gone.id, text: WATER[4], record };
    for rpc in rpc_names() {
        let reply = format!("{:?}", probe.call(&ben, &rpc).await);
        assert!(!reply.contains("Zenobia"), "{rpc}: {reply}");
    }
}

#[tokio::test]
async fn the_file_holds_no_token_and_no_erased_name() {
    let mut service = Service::start_on(Database::sqlite(), |_| ()).await;
    let players = [
        service.anyone.sign_up("Zenobia Quill").await,
        service.anyone.sign_up("Yorick Stays").await,
    ];
    let matchup = Matchup::start(rated(lagoon()), &players).await;
    players[0].say(&matchup.id, "Said in haste").await.unwrap();
    let code = players[1].sign_in_code("").await.unwrap();
    players[0].call(DeletePlayerRequest::default()).await.unwrap();
    let mut record = players[1].export(&matchup.id).await.unwrap();
    record.names[0] = "Xanthe Recorded".into();
    let game_id = players[1].import(record).await.unwrap().id;
    service.operator.call(DeleteGameRequest { game_id }).await.unwrap();
    service.stop().await;

    let read = |suffix| fs::read(format!("{}{suffix}", service.database.url)).unwrap_or_default();
    let stored = String::from_utf8_lossy(&[read(""), read("-wal")].concat()).into_owned();
    assert!(stored.contains("Yorick Stays"));
    for erased in [
        "Zenobia Quill",
        "zenobia quill",
        "Said in haste",
        "Xanthe Recorded",
        &code,
        &code.replace('-', ""),
        players[1].token.as_ref().unwrap(),
    ] {
        assert!(!stored.contains(erased), "the file holds {erased}");
    }
}

#[tokio::test]
async fn only_the_operator_creates_players_once_sign_up_is_closed() {
    let service = Service::start_with(|config| config.closed_signup = true).await;
    let ada = service.operator.sign_up("Ada").await;

    service.anyone.call(new_player("Ben", None)).await.refused(ErrorReason::NotAllowed);
    ada.call(new_player("Ben", None)).await.refused(ErrorReason::NotAllowed);
    ada.create(classic(), &[]).await.unwrap();
}

#[tokio::test]
async fn there_is_no_operator_unless_one_is_configured() {
    let service = Service::start_with(|config| config.operator_token = None).await;
    service.operator.list(default()).await.refused(ErrorReason::InvalidToken);
    service.operator.with_token("").list(default()).await.refused(ErrorReason::InvalidToken);
}

#[tokio::test]
async fn a_deleted_game_is_gone_for_everyone() {
    let mut service = Service::start().await;
    let (matchup, [ada, _]) = service.matchup(visible(Visibility::Public, lagoon())).await;
    let watcher = ada.watch(&matchup.id, 0).await.unwrap();
    let request = DeleteGameRequest { game_id: matchup.id.clone() };
    service.operator.call(request.clone()).await.unwrap();

    watcher.rest().await.refused(ErrorReason::GameNotFound);
    ada.play(&matchup.id, WATER[0]).await.refused(ErrorReason::GameNotFound);
    service.operator.call(request).await.refused(ErrorReason::GameNotFound);
    service.restart().await;
    ada.get(&matchup.id).await.refused(ErrorReason::GameNotFound);
    assert_eq!(ada.list(default()).await.unwrap(), [""; 0]);
}
