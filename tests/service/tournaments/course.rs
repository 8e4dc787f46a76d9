//! From the first entry to the last result.

use super::*;

#[tokio::test]
async fn a_league_runs_from_its_first_entry_to_its_table() {
    let service = Service::start().await;
    let players @ [ada, ben, cleo, dev] = &service.players().await;
    let request = CreateTournamentRequest { request_id: "one".into(), ..cup(Format::RoundRobin) };
    let created = dev.found(request.clone()).await.unwrap();
    let id = &created.id;
    assert_eq!((created.status(), &created.organiser_id), (Stage::Open, &dev.id));
    let watcher = service.anyone.follow(id).await.unwrap();
    dev.enter(id).await.unwrap();
    dev.begin(id).await.refused(ErrorReason::WrongStatus).saying("needs two players");
    for player in [ada, ben, cleo, ada] {
        player.enter(id).await.unwrap();
    }
    dev.withdraw(id, "").await.unwrap();

    let started = dev.begin(id).await.unwrap();
    assert_eq!((started.round, started.rounds, started.start_time), (1, 3, service.clock.after(0)));
    assert_eq!(dev.found(request.clone()).await.unwrap(), created);
    let renamed = CreateTournamentRequest { name: "Other".into(), ..request };
    dev.found(renamed).await.refused(ErrorReason::RequestIdReused);
    dev.enter(id).await.refused(ErrorReason::WrongStatus);
    dev.begin(id).await.refused(ErrorReason::WrongStatus);
    assert_eq!(ben.enter(id).await.unwrap(), started);
    let pairing = pairing_of(&started, ben);
    assert!(ben.inbox().await.1.contains(&pairing.game_id));
    let game = ben.get(&pairing.game_id).await.unwrap();
    assert_eq!((game.status(), &game.tournament_id), (Status::Playing, id));

    let ended = service.play_rounds(started, players).await;
    assert_eq!(table(&ended), "1 Ada 2/1, 2 Ben 1, 3 Cleo 0");
    assert_eq!(ended.pairings.iter().filter(|it| it.result() == Verdict::Bye).count(), 3);
    assert_eq!(watcher.rest().await.unwrap().pop().unwrap().tournament.unwrap(), ended);

    let corrected =
        dev.set_result(id, pairing_of(&ended, ada).number, Verdict::Draw).await.unwrap();
    assert_eq!((corrected.status(), corrected.standings[0].draws), (Stage::Finished, 1));
    assert_eq!(corrected.standings[0].points, 1.5);
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn a_swiss_is_cut_to_the_rounds_that_its_field_can_play() {
    let service = Service::start().await;
    let players = service.crowd(5).await;
    let request = CreateTournamentRequest { rounds: 99, ..cup(Format::Swiss) };
    let ended = service.play_rounds(service.hold(request, &players).await, &players).await;
    assert_eq!((ended.round, ended.rounds), (5, 5));
    assert_eq!(table(&ended), "1 Ada 5/10, 2 Ben 4/11, 3 Cleo 3/12, 4 Dev 2/13, 5 Eli 1/14");
}

#[tokio::test]
async fn a_knockouts_draw_is_played_again_and_a_second_goes_to_the_higher_seed() {
    let service = Service::start().await;
    let players @ [ada, ben, cleo, dev] = &service.players().await;
    let (started, arbiter) =
        (service.hold(cup(Format::Knockout), players).await, &service.operator);
    let (id, first) = (&started.id, pairing_of(&started, dev));
    arbiter.adjudicate(&first.game_id, &[1, 1]).await.unwrap();

    // The other game of the round still runs.
    let replayed = arbiter.await_tournament(id, |it| it.pairings.len() == 3).await;
    let replay = pairing_of(&replayed, dev);
    assert_eq!(replay.round, 1);
    assert!(replay.player_ids.iter().eq(first.player_ids.iter().rev()));
    arbiter
        .set_result(id, first.number, Verdict::FirstWins)
        .await
        .refused(ErrorReason::WrongStatus);
    arbiter.adjudicate(&replay.game_id, &[1, 1]).await.unwrap();
    let other = pairing_of(&started, cleo).number;
    let last = arbiter.set_result(id, other, Verdict::FirstWins).await.unwrap();
    assert_eq!(pairing_of(&last, ada), pairing_of(&last, ben));
    assert_eq!(arbiter.set_result(id, other, Verdict::FirstWins).await.unwrap(), last);
    let late = arbiter.set_result(id, other, Verdict::SecondWins).await;
    late.refused(ErrorReason::WrongStatus).saying("next game has begun");

    let ended = service.play_round(&last, players).await;
    assert_eq!(table(&ended), "1 Ada 2/3, 2 Ben 1/2, 3 Cleo 0/1, 3 Dev 1/1");
    let last = pairing_of(&ended, ben);
    let ben_wins =
        if last.player_ids[0] == ben.id { Verdict::FirstWins } else { Verdict::SecondWins };
    arbiter.set_result(id, last.number, Verdict::Draw).await.refused(ErrorReason::WrongStatus);
    assert_eq!(
        arbiter.set_result(id, last.number, ben_wins).await.unwrap().standings[0].name,
        "Ben"
    );
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn it_starts_pauses_and_ends_by_itself_across_a_restart() {
    let mut service = Service::start().await;
    let players = service.crowd(2).await;
    let (start_time, round_break) = (service.clock.after(100), seconds(30));
    let request =
        CreateTournamentRequest { start_time, round_break, rounds: 2, ..cup(Format::RoundRobin) };
    let (id, lonely) = tokio::join!(players[0].found(request.clone()), players[0].found(request));
    let (id, lonely) = (id.unwrap().id, lonely.unwrap().id);
    for (player, id) in [(&players[0], &id), (&players[1], &id), (&players[0], &lonely)] {
        player.enter(id).await.unwrap();
    }
    service.restart().await;
    service.clock.advance(100);
    service.anyone.await_tournament(&lonely, |it| it.status() == Stage::Cancelled).await;
    let first = service.anyone.await_tournament(&id, |it| it.round == 1).await;

    players[1].resign(&first.pairings[0].game_id).await.unwrap();
    assert_eq!(service.anyone.tournament(&id).await.unwrap().round, 1);
    service.restart().await;
    service.clock.advance(29);
    assert_eq!(service.anyone.tournament(&id).await.unwrap().round, 1);
    service.clock.advance(1);
    let second = service.anyone.await_tournament(&id, |it| it.round == 2).await;
    assert!(second.pairings[1].player_ids.iter().eq(first.pairings[0].player_ids.iter().rev()));

    // Neither comes.
    service.clock.advance(60);
    let ended = finished(&service, &id).await;
    assert_eq!(ended.pairings[1].result(), Verdict::BothLose);
    assert_eq!(table(&ended), "1 Ada 1, 2 Ben 0");
}

#[tokio::test]
async fn what_a_tournament_cannot_be_played_with_is_refused() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    let swiss = || cup(Format::Swiss);
    let auto_move = Clock { on_timeout: clock::OnTimeout::AutoMove.into(), ..per_move(60) };
    let deal = Deal {
        items: lagoon_state(&service.matchup::<2>(lagoon()).await.0.game().await).items.clone(),
    };
    let dealt = blue_lagoon(BlueLagoonRules { deals: vec![deal.clone(), deal], ..default() });
    for (field, request) in [
        ("name", CreateTournamentRequest { name: default(), ..swiss() }),
        ("format", cup(Format::Unspecified)),
        ("rounds", CreateTournamentRequest { rounds: 3, ..cup(Format::RoundRobin) }),
        ("rounds", CreateTournamentRequest { rounds: 1, ..cup(Format::Knockout) }),
        ("start_time", CreateTournamentRequest { start_time: service.clock.after(0), ..swiss() }),
        ("round_break", CreateTournamentRequest { round_break: seconds(-1), ..swiss() }),
        (
            "player_ids[1]",
            CreateTournamentRequest { player_ids: vec![ada.id.clone(); 2], ..swiss() },
        ),
        ("player_ids", with_settings(swiss(), |it| it.set_visibility(Visibility::Private))),
        ("settings.clock", with_settings(swiss(), |it| it.clock = None)),
        ("settings.clock", with_settings(swiss(), |it| it.clock = Some(auto_move))),
        ("settings.first_seat", with_settings(swiss(), |it| it.first_seat = Some(0))),
        ("settings.rules", with_settings(swiss(), |it| it.rules = dealt.rules)),
        ("settings.rules", with_settings(swiss(), |it| it.rules = None)),
    ] {
        ada.found(request).await.invalid(field);
    }
    let strangers = |count| Vec::from_iter((0..count).map(|number: u32| format!("{number:032}")));
    for (format, most) in [(Format::RoundRobin, 64), (Format::Knockout, 1000)] {
        let naming =
            |count| CreateTournamentRequest { player_ids: strangers(count), ..cup(format) };
        ada.found(naming(most)).await.refused(ErrorReason::PlayerNotFound);
        ada.found(naming(most + 1))
            .await
            .refused(ErrorReason::LimitReached)
            .saying(&most.to_string());
    }
    assert_eq!(ada.call(ListTournamentsRequest::default()).await.unwrap().tournaments, []);
}

#[tokio::test]
async fn a_crowd_that_joins_at_once_fills_a_round_robin_and_no_more() {
    let service = Service::start().await;
    let id = service.operator.found(cup(Format::RoundRobin)).await.unwrap().id;
    let enter = async |_| service.anyone.sign_up("Ada").await.enter(&id).await.map(drop);
    let mut entries = futures_util::future::join_all((0..65).map(enter)).await;
    entries.retain(Result::is_err);
    assert_eq!(entries.len(), 1);
    entries.remove(0).refused(ErrorReason::LimitReached);
    let started = service.operator.begin(&id).await.unwrap();
    assert_eq!(started.pairings.iter().filter(|it| !it.game_id.is_empty()).count(), 32);
}

#[tokio::test]
async fn a_crowd_of_watchers_sees_no_round_without_its_games_and_all_see_the_end() {
    let service = Service::start().await;
    let players = service.crowd(8).await;
    let started = service.hold(cup(Format::Swiss), &players).await;
    let watchers = (0..100).map(|_| service.operator.follow(&started.id));
    let watchers = futures_util::future::join_all(watchers).await;
    let ended = service.play_rounds(started.clone(), &players).await;
    for watcher in watchers {
        let updates = watcher.unwrap().rest().await.unwrap();
        let updates = Vec::from_iter(updates.into_iter().filter_map(|it| it.tournament));
        assert_eq!((updates.first(), updates.last()), (Some(&started), Some(&ended)));
        assert!(updates.is_sorted_by(|one, next| one != next && one.round <= next.round));
        assert!(updates.iter().flat_map(|it| &it.pairings).all(|it| !it.game_id.is_empty()));
    }
}
