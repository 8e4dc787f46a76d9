//! Rated games, ratings and ListLeaders.

use futures_util::future::join_all;

use crate::harness::*;

async fn rating(player: &Client, kind: GameKind) -> Rating {
    let ratings = player.player("").await.unwrap().ratings;
    let unplayed = Rating { kind: kind.into(), rating: 1500.0, uncertainty: 500.0, ..default() };
    ratings.into_iter().find(|rating| rating.kind() == kind).unwrap_or(unplayed)
}

/// A rated game of Blue Lagoon in which every seat has moved.
async fn rated_matchup(players: &[Client]) -> Matchup {
    let matchup = Matchup::start(rated(lagoon()), players).await;
    matchup.play(&WATER[..players.len()]).await;
    matchup
}

async fn beat(winner: &Client, loser: &Client) -> Game {
    let matchup = rated_matchup(&[winner.clone(), loser.clone()]).await;
    loser.resign(&matchup.id).await.unwrap()
}

#[track_caller]
fn assert_close(left: f64, right: f64) {
    assert!((left - right).abs() < 1e-6, "{left} is not {right}");
}

#[tokio::test]
async fn a_result_moves_the_ratings_of_that_game_alone_and_once() {
    let mut service = Service::start().await;
    let [ada, ben] = service.players().await;
    let game = beat(&ada, &ben).await;
    service.restart().await;
    assert_eq!(ada.get(&game.id).await.unwrap(), game);

    let changes = game.outcome.unwrap().rating_changes;
    assert!(changes[0] > 0.0);
    assert_close(changes[0], -changes[1]);
    for (player, change, wins) in [(&ada, changes[0], 1), (&ben, changes[1], 0)] {
        let now = rating(player, GameKind::BlueLagoon).await;
        assert_close(now.rating, 1500.0 + change);
        assert_eq!((now.games, now.wins), (1, wins));
        assert!(now.uncertainty < 500.0);
        assert_eq!(rating(player, GameKind::Battleship).await.games, 0);
    }
}

#[tokio::test]
async fn four_seats_are_rated_by_rank_and_tied_seats_alike() {
    let service = Service::start().await;
    let players = service.crowd(4).await;
    let id = rated_matchup(&players).await.id;
    players[1].resign(&id).await.unwrap();
    players[2].resign(&id).await.unwrap();
    let offered = players[0].propose(&id, proposal::Kind::Draw).await.unwrap();

    let changes = players[3].answer(&offered, true).await.unwrap().outcome.unwrap().rating_changes;
    assert_close(changes[0], changes[3]);
    assert!(changes[0] > changes[2] && changes[2] > changes[1], "{changes:?}");
    let drawn = rating(&players[0], GameKind::BlueLagoon).await;
    assert_eq!((drawn.games, drawn.wins), (1, 0));
}

#[tokio::test]
async fn a_timeout_is_rated_but_an_abort_or_an_unrated_game_is_not() {
    let service = Service::start().await;
    let (unrated, [ada, ben]) = service.matchup(lagoon()).await;
    let aborted = rated_matchup(&unrated.players).await;
    let offered = ada.propose(&aborted.id, proposal::Kind::Abort).await.unwrap();
    for game in [ada.resign(&unrated.id).await, ben.answer(&offered, true).await] {
        assert_eq!(game.unwrap().outcome.unwrap().rating_changes, [0.0; 0]);
    }
    assert_eq!(rating(&ada, GameKind::BlueLagoon).await.games, 0);

    let watcher = ada.watch(&rated_matchup(&unrated.players).await.id, 0).await.unwrap();
    service.clock.advance(61);
    let change = watcher.finish().await.outcome.unwrap().rating_changes[0];
    assert_ne!(change, 0.0);
    assert_close(rating(&ada, GameKind::BlueLagoon).await.rating, 1500.0 + change);
}

#[tokio::test(flavor = "multi_thread")]
async fn games_that_end_together_each_count_once() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    let rivals = service.crowd(8).await;
    let matchups =
        join_all(rivals.iter().map(async |it| rated_matchup(&[ada.clone(), it.clone()]).await))
            .await;

    let games =
        join_all(matchups.iter().map(|matchup| matchup.players[1].resign(&matchup.id))).await;
    let mut gains: Vec<_> =
        games.into_iter().map(|it| it.unwrap().outcome.unwrap().rating_changes[0]).collect();
    let now = rating(&ada, GameKind::BlueLagoon).await;
    assert_eq!((now.games, now.wins), (8, 8));
    assert_close(now.rating, 1500.0 + gains.iter().sum::<f64>());
    gains.sort_by(f64::total_cmp);
    gains.dedup();
    assert_eq!(gains.len(), 8, "each game starts from the rating that the one before left");
}

#[tokio::test]
async fn leaders_are_paged_by_rating_less_three_uncertainties() {
    let service = Service::start().await;
    let [ada, ben, cleo, dev, _unrated] = service.players().await;
    for (winner, loser) in [(&ada, &ben), (&cleo, &dev), (&ada, &cleo), (&ben, &dev), (&ben, &ada)]
    {
        beat(winner, loser).await;
    }
    ada.call(UpdatePlayerRequest { age: Some(36), ..default() }).await.unwrap();
    let mut expected = Vec::new();
    for player in [&ada, &ben, &cleo, &dev] {
        expected.push(service.anyone.player(&player.id).await.unwrap());
    }
    let floor = |player: &Player| player.ratings[0].rating - 3.0 * player.ratings[0].uncertainty;
    expected.sort_by(|a, b| floor(b).total_cmp(&floor(a)));

    let request =
        ListLeadersRequest { kind: GameKind::BlueLagoon.into(), page_size: 3, ..default() };
    let first = service.anyone.call(request.clone()).await.unwrap();
    let next = ListLeadersRequest { page_token: first.next_page_token, ..request.clone() };
    let second = service.anyone.call(next).await.unwrap();
    assert_eq!((&first.players[..], &second.players[..]), expected.split_at(3));
    assert_eq!(second.next_page_token, "");

    let other_game = ListLeadersRequest { kind: GameKind::Battleship.into(), ..default() };
    assert_eq!(ada.call(other_game).await.unwrap().players, []);
    ada.call(ListLeadersRequest::default()).await.invalid("kind");
    ada.call(ListLeadersRequest { page_token: "2".into(), ..request }).await.invalid("page_token");
}

#[tokio::test]
async fn tied_leaders_are_each_listed_once() {
    let service = Service::start().await;
    let players = service.crowd(6).await;
    join_all(players.chunks(2).map(|pair| beat(&pair[0], &pair[1]))).await;

    let mut request =
        ListLeadersRequest { kind: GameKind::BlueLagoon.into(), page_size: 2, ..default() };
    let mut ids = std::collections::BTreeSet::new();
    for _ in 0..3 {
        let page = service.anyone.call(request.clone()).await.unwrap();
        ids.extend(page.players.into_iter().map(|player| player.id));
        request.page_token = page.next_page_token;
    }
    assert_eq!(ids, players.into_iter().map(|player| player.id).collect());
}

#[tokio::test]
async fn a_rated_game_must_be_a_fair_one() {
    let service = Service::start().await;
    let (matchup, [ada, ben]) = service.matchup(lagoon()).await;
    let deals = vec![Deal { items: lagoon_state(&matchup.game().await).items.clone() }];
    let auto_move = Clock { on_timeout: clock::OnTimeout::AutoMove.into(), ..per_move(60) };
    let fair = || rated(classic());

    for (settings, seats) in [
        (fair(), vec![me(), me()]),
        (fair(), vec![me(), invite(&ada)]),
        (fair(), vec![invite(&ben), invite(&ben)]),
        (fair(), vec![me(), bot(BotLevel::Random)]),
        (Settings { clock: None, ..fair() }, vec![]),
        (Settings { first_seat: Some(0), ..fair() }, vec![]),
        (timed(auto_move, fair()), vec![]),
        (rated(duel()), vec![]),
        (rated(blue_lagoon(BlueLagoonRules { deals, ..default() })), vec![]),
    ] {
        ada.create(settings, &seats).await.refused(ErrorReason::InvalidField).saying("rated");
    }
    let seeded = CreateGameRequest { settings: Some(fair()), seed: Some(1), ..default() };
    ada.call(seeded).await.refused(ErrorReason::InvalidField).saying("rated");

    let game_id = ada.create(fair(), &[]).await.unwrap().id;
    let second_seat = JoinGameRequest { game_id: game_id.clone(), seat: Some(1), ..default() };
    ada.call(second_seat).await.unwrap_err().saying("rated");
    ben.join(&game_id).await.unwrap();
    ada.call(SuggestMoveRequest { game_id, ..default() }).await.refused(ErrorReason::NotAllowed);
}

#[tokio::test]
async fn a_seat_that_times_out_without_ever_moving_loses_and_no_rating_changes() {
    let service = Service::start().await;
    for variant in VARIANTS {
        let matchup =
            Matchup::start(rated((variant.settings)()), &service.crowd(variant.seats).await).await;
        let start = matchup.game().await;
        matchup.send(matchup.any_move(&start, 1).await).await.unwrap();
        let absent = matchup.game().await.seats_to_move[0] as usize;
        service.clock.advance(61);
        let mut game = matchup.game().await;
        if let Some(&next) = game.seats_to_move.first() {
            game = matchup.players[next as usize].resign(&matchup.id).await.unwrap();
        }

        let outcome = game.outcome.unwrap();
        assert_eq!(outcome.ranks[absent] as usize, variant.seats, "{}", variant.name);
        assert_eq!(outcome.rating_changes, [0.0; 0]);
        for player in &matchup.players {
            assert_eq!(player.player("").await.unwrap().ratings, []);
        }
    }
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn resigning_before_ones_first_move_changes_no_rating() {
    let service = Service::start().await;
    let players @ [owner, puppet] = &service.players().await;
    for moves in [0, 1] {
        let matchup = Matchup::start(rated(classic()), players).await;
        matchup.play(&[FLEET][..moves]).await;
        let outcome = puppet.resign(&matchup.id).await.unwrap().outcome.unwrap();
        assert_eq!((outcome.winners, outcome.rating_changes), (vec![0], vec![]));
    }
    assert_eq!(owner.player("").await.unwrap().ratings, []);
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn the_seats_that_play_on_without_a_no_show_are_rated_against_each_other() {
    let service = Service::start().await;
    let [ada, ben] = service.players().await;
    let gain = beat(&ada, &ben).await.outcome.unwrap().rating_changes[0];
    for resigns in [true, false] {
        let (matchup, players) = service.matchup::<3>(rated(lagoon())).await;
        let absent = matchup.game().await.seats_to_move[0] as usize;
        if resigns {
            players[absent].resign(&matchup.id).await.unwrap();
        } else {
            service.clock.advance(61);
        }
        let loser = matchup.play(&WATER[..2]).await.seats_to_move[0] as usize;
        let outcome = players[loser].resign(&matchup.id).await.unwrap().outcome.unwrap();

        let winner = 3 - absent - loser;
        assert_eq!([winner, loser, absent].map(|seat| outcome.ranks[seat]), [1, 2, 3]);
        for (seat, change, record) in
            [(winner, gain, (1, 1)), (loser, -gain, (1, 0)), (absent, 0.0, (0, 0))]
        {
            let now = rating(&players[seat], GameKind::BlueLagoon).await;
            assert_close(outcome.rating_changes[seat], change);
            assert_close(now.rating, 1500.0 + change);
            assert_eq!((now.games, now.wins), record);
        }
    }
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn an_erased_player_is_rated_against_as_if_they_had_resigned() {
    let mut service = Service::start().await;
    let mut changes = Vec::new();
    for (resigns, is_erased) in [(true, false), (false, true), (true, true)] {
        let [star, ben, cleo, beaten] = service.players().await;
        beat(&star, &beaten).await;
        let id = rated_matchup(&[star.clone(), ben.clone(), cleo]).await.id;
        if resigns {
            star.resign(&id).await.unwrap();
        }
        if is_erased {
            star.call(DeletePlayerRequest::default()).await.unwrap();
            service.restart().await;
        }
        changes.push(ben.resign(&id).await.unwrap().outcome.unwrap().rating_changes);
    }
    assert_eq!([&changes[1], &changes[2]], [&changes[0]; 2]);
    // It would find a rating that had outlasted its game.
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn ratings_keep_the_effect_of_an_erased_game() {
    let service = Service::start().await;
    let [ada, ben] = service.players().await;
    let game = beat(&ada, &ben).await;
    service.operator.call(DeleteGameRequest { game_id: game.id }).await.unwrap();
    let gain = game.outcome.unwrap().rating_changes[0];
    assert_close(rating(&ada, GameKind::BlueLagoon).await.rating, 1500.0 + gain);
}

/// Asserts that the players' ratings are these, but for rounding.
async fn assert_ratings(players: &[Client], expected: &[Rating]) {
    for (player, expected) in players.iter().zip(expected) {
        let now = rating(player, GameKind::BlueLagoon).await;
        assert_close(now.rating, expected.rating);
        assert_close(now.uncertainty, expected.uncertainty);
        assert_eq!((now.games, now.wins), (expected.games, expected.wins));
    }
}

async fn leaders(service: &Service) -> Vec<String> {
    let request = ListLeadersRequest { kind: GameKind::BlueLagoon.into(), ..default() };
    service.anyone.call(request).await.unwrap().players.into_iter().map(|it| it.id).collect()
}

#[tokio::test(flavor = "multi_thread")]
async fn an_annulment_takes_back_a_games_changes_once() {
    let mut service = Service::start().await;
    let players = service.players().await;
    let [ada, ben] = &players;
    let first = beat(ben, ada).await;
    let before = join_all(players.iter().map(|it| rating(it, GameKind::BlueLagoon))).await;
    let game = beat(ada, ben).await;
    let log = ada.log(&game.id).await.unwrap();

    let annulled = Game { annulled: true, ..service.operator.get(&game.id).await.unwrap() };
    let callers = [&service.operator, &service.backend].repeat(4);
    for reply in join_all(callers.iter().map(|it| it.annul(&game.id))).await {
        assert_eq!(reply.unwrap(), annulled);
    }
    service.restart().await;
    assert_eq!(service.operator.annul(&game.id).await.unwrap(), annulled);
    assert_ratings(&players, &before).await;
    assert_eq!(ada.log(&game.id).await.unwrap(), log);
    let listed = ada.call(ListGamesRequest::default()).await.unwrap().games;
    assert_eq!(Vec::from_iter(listed.iter().map(|it| it.annulled)), [true, false]);
    assert!(ada.positions(&game.id).await.unwrap().last().unwrap().annulled);
    assert!(!ada.get_at(&game.id, 3, None).await.unwrap().annulled);

    // With no game left, they are newcomers again.
    service.backend.annul(&first.id).await.unwrap();
    assert_eq!(ada.player("").await.unwrap().ratings, []);
    assert_eq!(leaders(&service).await, [""; 0]);
    succeeds(&mut verify(&service.database)).await;
    assert_eq!(beat(ben, ada).await.outcome, first.outcome);
}

#[tokio::test]
async fn an_annulment_keeps_later_games_passes_over_the_erased_and_survives_a_copy() {
    let mut service = Service::start().await;
    let [ada, cheat, cleo] = service.players().await;
    let (cheated, later) = (beat(&cheat, &ada).await, beat(&ada, &cleo).await);
    cheat.erase("").await.unwrap();
    service.operator.annul(&cheated.id).await.unwrap();
    let now = rating(&ada, GameKind::BlueLagoon).await;
    assert_close(now.rating, 1500.0 + later.outcome.unwrap().rating_changes[0]);
    assert_eq!((now.games, now.wins), (1, 1));

    service.stop().await;
    let copy = Database::new().await;
    succeeds(tidelog().args(["copy", "--from", &service.database.url, "--to", &copy.url])).await;
    let moved = Service::start_on(copy, |_| ()).await;
    assert!(moved.operator.annul(&cheated.id).await.unwrap().annulled);
    moved.operator.call(DeleteGameRequest { game_id: cheated.id.clone() }).await.unwrap();
    moved.operator.annul(&cheated.id).await.refused(ErrorReason::GameNotFound);
    assert_eq!(moved.anyone.player(&ada.id).await.unwrap().ratings, [now]);
    succeeds(&mut verify(&moved.database)).await;
}

#[tokio::test]
async fn only_a_game_that_changed_ratings_can_be_annulled() {
    let service = Service::start().await;
    let (unrated, [ada, ben]) = service.matchup(lagoon()).await;
    ada.resign(&unrated.id).await.unwrap();
    let running = rated_matchup(&unrated.players).await.id;
    service.operator.annul(&running).await.refused(ErrorReason::WrongStatus).saying("is over");
    service.operator.adjudicate(&running, &[]).await.unwrap();
    let record = ada.export(&beat(&ada, &ben).await.id).await.unwrap();
    for id in [unrated.id, running, ben.import(record).await.unwrap().id] {
        service.operator.annul(&id).await.refused(ErrorReason::WrongStatus).saying("no rating");
    }
    service.database.execute("UPDATE games SET annulled = 1").await;
    fails_saying(&mut verify(&service.database), "3 of 4 games").await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn annulments_on_two_servers_and_results_at_once_each_count_once() {
    let one = Service::start_on(Database::postgres().await, |_| ()).await;
    let other = Service::start_on(Database::at(&one.database.url), |_| ()).await;
    let [ada] = one.players().await;
    let mut games = Vec::new();
    for rival in one.crowd(10).await {
        games.push((beat(&ada, &rival).await.id, rated_matchup(&[ada.clone(), rival]).await));
    }
    let gains = join_all(games.iter().map(async |(old, new)| {
        let (here, there, result) = tokio::join!(
            one.operator.annul(old),
            other.operator.annul(old),
            new.players[1].resign(&new.id)
        );
        assert!(here.unwrap().annulled && there.unwrap().annulled);
        result.unwrap().outcome.unwrap().rating_changes[0]
    }));
    let gained: f64 = gains.await.iter().sum();
    let now = rating(&ada, GameKind::BlueLagoon).await;
    assert_close(now.rating, 1500.0 + gained);
    assert_eq!((now.games, now.wins), (10, 10));
}

#[tokio::test]
async fn the_suspended_are_no_leaders_until_they_are_reinstated() {
    let service = Service::start().await;
    let [ada, ben] = service.players().await;
    beat(&ada, &ben).await;
    service.operator.suspend(&ada.id, true).await.unwrap();
    assert_eq!(leaders(&service).await, [ben.id.as_str()]);
    service.operator.suspend(&ada.id, false).await.unwrap();
    assert_eq!(leaders(&service).await, [ada.id, ben.id]);
}
