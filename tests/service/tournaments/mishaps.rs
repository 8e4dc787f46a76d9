//! Players who stay away or leave, and games that do not end over the board.

use super::*;

#[tokio::test]
async fn a_player_who_withdraws_keeps_their_results_and_loses_the_rest() {
    let service = Service::start().await;
    let players @ [ada, ..] = &service.players::<4>().await;
    let first = service.hold(cup(Format::RoundRobin), players).await;
    let second = service.play_round(&first, players).await;
    for _ in 0..2 {
        ada.withdraw(&first.id, "").await.unwrap();
    }
    let game = ada.get(&pairing_of(&second, ada).game_id).await.unwrap();
    assert_eq!(ending(&game).0, Reason::Resignation);
    ada.enter(&first.id).await.refused(ErrorReason::WrongStatus);
    let stranger = service.anyone.sign_up("Eli").await;
    stranger.withdraw(&first.id, "").await.refused(ErrorReason::PlayerNotFound);

    let ended = service.play_rounds(ada.tournament(&first.id).await.unwrap(), players).await;
    assert_eq!((&*pairing_of(&ended, ada).game_id, pairing_of(&ended, ada).forfeit), ("", true));
    assert_eq!(table(&ended), "1 Ben 3/3, 2 Cleo 2/1, 3 Ada 1 out, 4 Dev 0");
}

#[tokio::test]
async fn a_swiss_goes_on_without_the_erased_and_the_suspended_and_ends_if_too_few_are_left() {
    let service = Service::start().await;
    let players @ [ada, ben, cleo, dev] = &service.players().await;
    let first = service.hold(cup(Format::Swiss), players).await;
    let id = &first.id;
    let open = service.backend.found(cup(Format::Swiss)).await.unwrap().id;
    dev.enter(&open).await.unwrap();
    dev.erase("").await.unwrap();
    assert_eq!(ada.tournament(&open).await.unwrap().standings, []);
    cleo.resign(&pairing_of(&first, cleo).game_id).await.unwrap();
    let second = ada.await_tournament(id, |it| it.round == 2).await;
    assert_eq!(table(&second), "1 Ada 1/1, 1 Cleo 1/1, 3 Ben 1, 4  0/1 out");

    let first = service.hold(cup(Format::Swiss), &players[..3]).await;
    service.operator.suspend(&cleo.id, true).await.unwrap();
    ben.withdraw(&first.id, "").await.unwrap();
    let ended = finished(&service, &first.id).await;
    assert_eq!((ended.round, ended.standings[0].name.as_str()), (2, "Ada"));

    service.operator.suspend(&cleo.id, false).await.unwrap();
    let first = service.hold(cup(Format::Swiss), &players[..3]).await;
    cleo.withdraw(&first.id, "").await.unwrap();
    ben.withdraw(&first.id, "").await.unwrap();
    let ended = finished(&service, &first.id).await;
    assert_eq!((ended.round, ended.rounds), (1, 1));
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn a_suspended_player_forfeits_only_the_rounds_that_begin_meanwhile() {
    let service = Service::start().await;
    let players @ [ada, ben] = &service.players().await;
    let (rounds, round_break, player_ids) = (2, seconds(10), ids(players));
    let request =
        CreateTournamentRequest { rounds, round_break, player_ids, ..cup(Format::RoundRobin) };
    let id = service.backend.found(request).await.unwrap().id;
    service.operator.suspend(&ada.id, true).await.unwrap();
    assert_eq!(table(&service.backend.begin(&id).await.unwrap()), "1 Ben 1, 2 Ada 0");
    service.operator.suspend(&ada.id, false).await.unwrap();
    service.clock.advance(10);
    let second = ben.await_tournament(&id, |it| it.round == 2).await;
    assert_eq!(table(&service.play_round(&second, players).await), "1 Ada 1/1, 1 Ben 1/1");
}

#[tokio::test]
async fn each_way_that_a_game_can_end_gives_its_pairing_a_result() {
    let service = Service::start().await;
    let (players, arbiter) = (service.crowd(12).await, &service.operator);
    let request = CreateTournamentRequest { rounds: 1, ..lagoon_cup(Format::Swiss) };
    let started = service.hold(request, &players).await;
    let game = |at: usize| started.pairings[at].game_id.clone();
    arbiter.adjudicate(&game(0), &[]).await.unwrap();
    arbiter.adjudicate(&game(1), &[1, 2]).await.unwrap();
    arbiter.adjudicate(&game(2), &[1, 1]).await.unwrap();
    for game_id in [game(2), game(3)] {
        arbiter.call(DeleteGameRequest { game_id }).await.unwrap();
    }
    let decided = arbiter.set_result(&started.id, 5, Verdict::FirstWins).await.unwrap();
    assert!(decided.pairings[4].set_by_organiser);
    assert_eq!(ending(&arbiter.get(&game(4)).await.unwrap()).0, Reason::Aborted);
    service.clock.advance(60);

    let ended = finished(&service, &started.id).await;
    let results = Vec::from_iter(ended.pairings.iter().map(Pairing::result));
    use Verdict::*;
    assert_eq!(results, [BothLose, FirstWins, Draw, BothLose, FirstWins, SecondWins]);
    arbiter.set_result(&ended.id, 2, SecondWins).await.unwrap();
    assert_eq!(ending(&arbiter.get(&game(1)).await.unwrap()), (Reason::Adjudicated, vec![0]));
    arbiter.set_result(&ended.id, 7, Draw).await.invalid("pairing_number");
    arbiter.set_result(&ended.id, 1, Bye).await.invalid("result");
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn cancelling_aborts_the_games_that_run_and_gives_them_no_result() {
    let service = Service::start().await;
    let (players, organiser) = (service.crowd(4).await, &service.backend);
    let started = service.hold(cup(Format::Knockout), &players).await;
    let watcher = organiser.follow(&started.id).await.unwrap();
    for _ in 0..2 {
        organiser.cancel(&started.id).await.unwrap();
    }
    for pairing in &started.pairings {
        assert_eq!(ending(&organiser.get(&pairing.game_id).await.unwrap()).0, Reason::Aborted);
    }
    let last = watcher.rest().await.unwrap().pop().unwrap().tournament.unwrap();
    assert_eq!((last.status(), last.round), (Stage::Cancelled, 1));
    assert_eq!((&last.pairings, &last.standings), (&started.pairings, &started.standings));
    assert_eq!(organiser.tournament(&started.id).await.unwrap(), last);
    organiser.set_result(&started.id, 1, Verdict::Draw).await.refused(ErrorReason::WrongStatus);
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn the_organiser_can_decide_a_game_whose_log_is_damaged() {
    let mut service = Service::start().await;
    let id = service.hold(cup(Format::Swiss), &service.crowd(2).await).await.id;
    service.stop().await;
    service.database.execute("UPDATE events SET to_move = 7").await;
    service.resume().await;
    let ended = service.operator.set_result(&id, 1, Verdict::SecondWins).await.unwrap();
    assert_eq!(ended.status(), Stage::Finished);
}
