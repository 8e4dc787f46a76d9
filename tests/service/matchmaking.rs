//! FindGame.

use std::collections::BTreeMap;

use futures_util::future::join_all;

use crate::harness::*;

#[tokio::test]
async fn a_caller_waits_in_one_public_game_until_another_comes() {
    let service = Service::start().await;
    let [ada, ben] = service.players().await;
    let waiting = ada.find(seek(classic())).await;
    assert_eq!(waiting.status(), Status::Waiting);
    assert_eq!(waiting.settings.as_ref().unwrap().visibility(), Visibility::Public);
    assert_eq!(ada.find(seek(classic())).await, waiting);

    let spelled_out = battleship(battleship_rules_of(&waiting).clone());
    let game = ben.find(seek(spelled_out)).await;
    assert_eq!((game.status(), &game.id), (Status::Playing, &waiting.id));
    assert_ne!(ada.find(seek(classic())).await.id, waiting.id);
}

#[tokio::test]
async fn the_longest_waiting_game_is_joined_first() {
    let service = Service::start().await;
    let [ada, ben, cleo] = service.players().await;
    let oldest = ada.create(visible(Visibility::Public, classic()), &[]).await.unwrap();
    service.clock.advance(1);
    ben.create(visible(Visibility::Public, classic()), &[]).await.unwrap();

    assert_eq!(cleo.find(seek(classic())).await.id, oldest.id);
}

#[tokio::test]
async fn games_that_differ_or_are_not_open_to_all_are_passed_over() {
    let service = Service::start().await;
    let [ada, ben, cleo] = service.players().await;
    let public = visible(Visibility::Public, lagoon());
    ada.create(lagoon(), &[]).await.unwrap();
    ada.create(visible(Visibility::Public, fresh_start()), &[]).await.unwrap();
    ada.create(timed(per_move(60), public.clone()), &[]).await.unwrap();
    ada.create(public.clone(), &[me(), open(), open()]).await.unwrap();
    ada.create(public.clone(), &[me(), invite(&cleo)]).await.unwrap();
    let scripted = CreateGameRequest { settings: Some(public.clone()), seed: Some(1), ..default() };
    ada.call(scripted).await.unwrap();
    let game_id = ada.create(public, &[me(), me()]).await.unwrap().id;
    ada.call(ForkGameRequest { game_id, seats: vec![me(), open()], ..default() }).await.unwrap();

    assert_eq!(ben.find(seek(lagoon())).await.creator_id, ben.id);
}

#[tokio::test]
async fn a_larger_game_fills_with_different_players() {
    let service = Service::start().await;
    let [ada, ben, cleo] = service.players().await;
    let request = FindGameRequest { seat_count: 3, ..seek(lagoon()) };
    for player in [&ada, &ben, &ada, &ben] {
        assert_eq!(player.find(request.clone()).await.status(), Status::Waiting);
    }
    assert_eq!(cleo.find(request).await.status(), Status::Playing);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_hundred_callers_at_once_make_fifty_games() {
    let service = Service::start().await;
    let crowd = service.crowd(100).await;

    // A starved machine may turn the end of the queue away. They come back, as the contract says.
    let request = FindGameRequest { request_id: "r".into(), ..seek(classic()) };
    let searches = crowd.iter().map(|player| player.insist(request.clone()));

    let mut sizes = BTreeMap::new();
    for reply in join_all(searches).await {
        *sizes.entry(reply.unwrap().game.unwrap().id).or_insert(0) += 1;
    }
    assert_eq!(Vec::from_iter(sizes.into_values()), [2; 50]);
    let all = ListGamesRequest { page_size: 200, ..default() };
    assert_eq!(service.anyone.list(all).await.unwrap().len(), 50);
}

#[tokio::test(flavor = "multi_thread")]
async fn one_caller_many_times_at_once_waits_in_one_game() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    let games = join_all((0..10).map(|_| ada.find(seek(classic())))).await;
    assert_eq!(games[0].status(), Status::Waiting);
    assert!(games.iter().all(|game| *game == games[0]));
}

#[tokio::test]
async fn a_retry_gets_the_first_reply_after_the_game_has_started() {
    let service = Service::start().await;
    let players = service.crowd(2).await;
    let request = FindGameRequest { request_id: "r".into(), ..seek(classic()) };
    let replies = [players[0].find(request.clone()).await, players[1].find(request.clone()).await];

    for (player, first) in players.iter().zip(replies) {
        assert_eq!(player.find(request.clone()).await, first);
    }
}

#[tokio::test]
async fn a_search_that_races_the_seekers_own_join_keeps_its_receipt() {
    let service = Service::start_on(Database::sqlite(), |_| ()).await;
    let [ada, ben] = service.players().await;
    let waiting = ada.find(seek(duel())).await;
    let search = FindGameRequest { request_id: "find".into(), ..seek(duel()) };

    // The join cannot commit until the search has had time to pick the same game.
    let lock = service.database.lock().await;
    let reading = async {
        for _ in 0..30 {
            ben.list(default()).await.unwrap();
        }
        lock.release().await;
    };
    let (joined, found, ()) =
        tokio::join!(ben.join(&waiting.id), ben.find(search.clone()), reading);
    joined.unwrap();
    assert_eq!(ben.find(search).await, found);
}

#[tokio::test]
async fn every_players_rating_gap_applies() {
    let service = Service::start().await;
    let (matchup, [winner, loser]) = service.matchup(rated(lagoon())).await;
    matchup.play(&WATER[..4]).await;
    loser.resign(&matchup.id).await.unwrap();
    let [newcomer] = service.players().await;
    let within = |max_rating_gap| FindGameRequest { max_rating_gap, ..seek(rated(lagoon())) };

    let choosy = winner.find(within(1)).await;
    let easy = loser.find(within(0)).await;
    assert_ne!(easy.id, choosy.id, "the gap of the player who waits");
    assert_eq!(newcomer.find(within(1)).await.creator_id, newcomer.id, "the caller's gap");
    let [other] = service.players().await;
    assert_eq!(other.find(within(1000)).await.id, easy.id);
}

#[tokio::test]
async fn searches_that_no_game_could_answer_are_refused() {
    let service = Service::start().await;
    let (matchup, [ada, _]) = service.matchup(lagoon()).await;
    let deals = vec![Deal { items: lagoon_state(&matchup.game().await).items.clone() }];

    ada.call(FindGameRequest::default()).await.invalid("settings");
    ada.call(seek(blue_lagoon(BlueLagoonRules { deals, ..default() }))).await.invalid("settings");
    for seat_count in [1, 3, u32::MAX] {
        ada.call(FindGameRequest { seat_count, ..seek(classic()) }).await.invalid("seat_count");
    }
}

#[tokio::test]
async fn unlisted_is_a_pool_of_its_own_and_private_is_refused() {
    let service = Service::start().await;
    let (matchup, [ada, ben]) = service.matchup(rated(lagoon())).await;
    matchup.play(&WATER[..2]).await;
    ben.resign(&matchup.id).await.unwrap();
    let [cleo, dev] = service.players().await;
    let unlisted = visible(Visibility::Unlisted, lagoon());
    let for_a_friend = dev.create(unlisted.clone(), &[]).await.unwrap();
    let public = dev.find(seek(lagoon())).await;

    let choosy = ada.find(FindGameRequest { max_rating_gap: 1, ..seek(unlisted.clone()) }).await;
    assert_eq!(choosy.settings.as_ref().unwrap().visibility(), Visibility::Unlisted);
    assert_eq!((&choosy.creator_id, choosy.status()), (&ada.id, Status::Waiting));
    ben.join(&choosy.id).await.refused(ErrorReason::NotAllowed);
    assert_eq!(ada.find(seek(unlisted.clone())).await, choosy);
    assert_eq!(service.anyone.list(default()).await.unwrap(), std::slice::from_ref(&public.id));
    succeeds(&mut verify(&service.database)).await;

    assert_eq!(ben.find(seek(lagoon())).await.id, public.id);
    assert_eq!(cleo.find(seek(unlisted)).await.id, choosy.id);
    assert_eq!(dev.get(&for_a_friend.id).await.unwrap(), for_a_friend);
    for visibility in [Visibility::Private.into(), 9] {
        ada.call(seek(Settings { visibility, ..lagoon() })).await.invalid("settings.visibility");
    }
}

const DOUBLED: &str = "play: (state, seat, move) => count.play(state, seat, 2 * move)";

#[tokio::test]
async fn seekers_from_before_and_after_an_edit_meet_under_the_loaded_script() {
    let mut service = Service::with_script(&counting("")).await;
    let [ada, ben] = service.players().await;
    let waiting = ada.find(seek(custom("count"))).await;
    let edited = script(&counting(DOUBLED));
    let version = edited.version().to_owned();
    service.restart_with(move |config| config.games = vec![edited.clone()]).await;

    assert_eq!(ada.find(seek(custom("count"))).await.id, waiting.id);
    let game = ben.find(seek(custom("count"))).await;
    assert_eq!((&game.id, version_of(&game)), (&waiting.id, &*version));
    let matchup = Matchup { id: game.id, players: vec![ada.clone(), ben] };
    assert_eq!(story(&matchup.log().await), "Created RulesChanged Joined Started Custom");
    assert_eq!(view_of(&matchup.play(&["1"]).await)["sum"], 2);

    // The database has both versions, and the record needs only the one that was played.
    service.restart_with(|config| config.games.clear()).await;
    assert_eq!(view_of(&matchup.play(&["2", "2"]).await)["sum"], 10);
    assert_eq!(version_of(&ada.fork(&matchup.id, 6).await.unwrap()), version);
    let review = ReviewGameRequest { game_id: matchup.id.clone() };
    assert!(ada.call(review).await.unwrap().rest().await.unwrap().len() >= 3);
    assert!(service.operator.feed("").await.unwrap().iter().any(|it| it.text.contains("changed")));
    succeeds(&mut verify(&service.database)).await;
    let record = ada.export(&matchup.id).await.unwrap();
    let elsewhere = Service::with_script(&counting(DOUBLED)).await;
    let [importer] = elsewhere.players().await;
    assert_eq!(version_of(&importer.import(record).await.unwrap()), version);
}

#[tokio::test]
async fn an_upgrade_puts_a_waiting_custom_game_in_the_pool_of_all_versions() {
    let mut service = Service::start().await;
    let [ada, ben] = service.players().await;
    let waiting = ada.find(seek(custom("pig"))).await;
    service.stop().await;
    let another_pool = "UPDATE games SET pool = summary; \
                        UPDATE seekers SET pool = (SELECT pool FROM games); \
                        INSERT INTO counters VALUES ('refiled up to', 0)";
    service.database.execute(another_pool).await;
    service.resume().await;
    assert_eq!(ben.find(seek(custom("pig"))).await.id, waiting.id);
}
