//! A game is played by the version that created it, and waits where that is missing.

use crate::harness::*;

const DOUBLED: &str = "play: (state, seat, move) => count.play(state, seat, 2 * move)";

async fn sum_after_one(player: &Client, id: &str) -> serde_json::Value {
    player.play(id, "1").await.unwrap();
    view_of(&player.get(id).await.unwrap())["sum"].clone()
}

#[tokio::test]
async fn games_and_forks_keep_their_version_and_new_games_and_rematches_take_the_loaded_one() {
    let mut service = Service::with_script(&counting("")).await;
    let [ada] = service.players().await;
    let old = ada.create(custom("count"), &[me(), me()]).await.unwrap();
    service.restart_with(|config| config.games = vec![script(&counting(DOUBLED))]).await;
    assert_eq!(sum_after_one(&ada, &old.id).await, 1);
    let fork = ada.fork(&old.id, 0).await.unwrap();
    assert_eq!(
        (version_of(&fork), sum_after_one(&ada, &fork.id).await),
        (version_of(&old), json!(2))
    );

    // A request's version is ignored.
    let new = ada.create(old.settings.clone().unwrap(), &[me(), me()]).await.unwrap();
    assert_ne!(version_of(&new), version_of(&old));
    assert_eq!(sum_after_one(&ada, &new.id).await, 2);
    ada.call(ResignRequest { game_id: old.id.clone(), seat: Some(0), ..default() }).await.unwrap();
    assert_eq!(version_of(&ada.rematch(&old.id).await.unwrap()), version_of(&new));

    service.restart_with(|config| config.games.clear()).await;
    ada.import(ada.export(&old.id).await.unwrap()).await.unwrap();
    assert_eq!(sum_after_one(&ada, &new.id).await, 4);
    ada.create(custom("count"), &[]).await.refused(ErrorReason::UnknownRules);
    succeeds(&mut verify(&service.database)).await;

    let elsewhere = Service::with_script(&counting(DOUBLED)).await;
    let record = ada.export(&old.id).await.unwrap();
    elsewhere.anyone.sign_up("Ben").await.import(record).await.refused(ErrorReason::UnknownRules);
}

#[tokio::test]
async fn a_copy_takes_the_scripts_along_and_verify_finds_a_damaged_one() {
    let mut service = Service::with_script(&counting("")).await;
    let [ada] = service.players().await;
    let id = ada.create(custom("count"), &[me(), me()]).await.unwrap().id;
    ada.play(&id, "2").await.unwrap();
    let (game_id, kind) = (id.clone(), proposal::Kind::Takeback.into());
    ada.call(ProposeRequest { game_id, kind, seat: Some(0), ..default() }).await.unwrap();
    service.stop().await;
    let copy = Database::new().await;
    succeeds(tidelog().args(["copy", "--from", &service.database.url, "--to", &copy.url])).await;
    let mut moved = Service::start_on(copy, |config| config.games.clear()).await;
    let ada = moved.anyone.with_token(ada.token.as_ref().unwrap());
    assert_eq!(sum_after_one(&ada, &id).await, 1);

    moved.database.execute("UPDATE scripts SET source = substr(source, 2)").await;
    fails_saying(&mut verify(&moved.database), "1 of 1 game damaged, and 1 other fault").await;
    moved.restart().await;
    ada.get(&id).await.refused(ErrorReason::UnknownRules);
    moved.restart_with(|config| config.games = vec![script(&counting(""))]).await;
    succeeds(&mut verify(&moved.database)).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_server_plays_a_script_that_only_a_later_server_was_started_with() {
    let one = Service::start_on(Database::postgres().await, |config| config.games.clear()).await;
    let other = Service::start_on(Database::at(&one.database.url), |config| {
        config.games = vec![script(&counting(""))];
    })
    .await;
    let [ada] = other.players().await;
    let id = ada.create(custom("count"), &[me(), me()]).await.unwrap().id;
    assert_eq!(one.operator.feed("").await.unwrap().len(), 4);
    let mut watching = ada.watch(&id, 3).await.unwrap();
    assert_eq!(sum_after_one(&one.anyone.with_token(ada.token.as_ref().unwrap()), &id).await, 1);
    assert_eq!(custom_event(&watching.next().await.event.unwrap()).move_text, "1");
}

#[tokio::test]
async fn nobody_times_out_while_a_script_cannot_be_fetched() {
    let mut service = Service::with_script(&counting("")).await;
    let (matchup, players) = service.matchup::<2>(timed(per_move(60), custom("count"))).await;
    let other = Matchup::start(timed(per_move(600), duel()), &players).await;
    service.database.execute("UPDATE scripts SET source = substr(source, 2)").await;
    service.restart_with(|config| config.games.clear()).await;
    service.clock.advance(601);
    players[0].watch(&other.id, 0).await.unwrap().finish().await;
    players[0].play(&matchup.id, "1").await.refused(ErrorReason::UnknownRules);
    service.restart_with(|config| config.games = vec![script(&counting(""))]).await;
    assert_eq!(sum_after_one(&players[0], &matchup.id).await, 1);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_server_fetches_a_script_again_once_another_has_mended_it() {
    let with_script = |config: &mut tidelog::Config| config.games = vec![script(&counting(""))];
    let mut one = Service::start_on(Database::postgres().await, with_script).await;
    let (matchup, [ada, _]) = one.matchup(custom("count")).await;
    one.database.execute("UPDATE scripts SET source = substr(source, 2)").await;
    one.restart_with(|config| config.games.clear()).await;
    ada.play(&matchup.id, "1").await.refused(ErrorReason::UnknownRules);
    let _other = Service::start_on(Database::at(&one.database.url), with_script).await;
    assert_eq!(sum_after_one(&ada, &matchup.id).await, 1);
}

#[tokio::test]
async fn a_global_cannot_alter_a_stored_game() {
    let parts = "play(state) { state.sum = globalThis.calls = (globalThis.calls ?? 0) + 1; }";
    let mut service = Service::with_script(&counting(parts)).await;
    let (matchup, [ada, _]) = service.matchup(custom("count")).await;
    matchup.play(&["1", "1"]).await;
    let before = ada.positions(&matchup.id).await.unwrap();
    service.restart().await;
    assert_eq!(ada.positions(&matchup.id).await.unwrap(), before);
}

#[tokio::test]
async fn a_game_in_rust_waits_with_its_clock_on_a_server_that_lacks_it() {
    let mut service = Service::start().await;
    let (pig, players) = service.matchup::<2>(timed(per_move(60), custom("pig"))).await;
    let (ada, other) = (&players[0], Matchup::start(timed(per_move(600), duel()), &players).await);
    service.restart_with(|config| config.games.clear()).await;
    ada.get(&pig.id).await.refused(ErrorReason::UnknownRules).saying("pig");
    assert_eq!(ada.list(default()).await.unwrap(), [other.id.clone(), pig.id.clone()]);
    assert_eq!(ada.inbox().await.1.len(), 2);
    assert!(service.operator.feed("").await.unwrap().iter().any(|it| it.text.contains("of pig")));
    fails_saying(&mut verify(&service.database), "1 of 2 games").await;

    // The other game's later deadline shows that the timers have passed this one's.
    service.clock.advance(601);
    ada.watch(&other.id, 0).await.unwrap().finish().await;
    ada.play(&pig.id, "roll").await.refused(ErrorReason::UnknownRules);
    service.restart_with(|_| ()).await;
    ada.play(&pig.id, "roll").await.unwrap();
    assert!(story(&pig.log().await).ends_with("Custom TimeCredited Custom"));
}
