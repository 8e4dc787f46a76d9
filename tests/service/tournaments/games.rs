//! How a tournament's games differ from others.

use tidelog::Quotas;

use super::*;

#[tokio::test]
async fn a_running_game_gives_no_help_and_its_offspring_are_no_part_of_the_tournament() {
    let service = Service::start().await;
    let players @ [ada, ben] = &service.players().await;
    let request = with_settings(lagoon_cup(Format::Swiss), |it| it.clock = Some(in_all(600)));
    let started = service.hold(request, players).await;
    let id = &started.pairings[0].game_id;
    ada.play(id, WATER[0]).await.unwrap();
    let hint = SuggestMoveRequest { game_id: id.clone(), ..default() };
    ben.call(hint).await.refused(ErrorReason::NotAllowed);
    let analysis = AnalyzePositionRequest { game_id: id.clone(), ..default() };
    ben.call(analysis).await.refused(ErrorReason::NotAllowed);
    let analysis = AnalyzePositionRequest { game_id: id.clone(), ..default() };
    ben.call(analysis).await.refused(ErrorReason::NotAllowed);
    service.anyone.sign_up("Cleo").await.fork(id, 0).await.refused(ErrorReason::WrongStatus);
    ada.propose(id, proposal::Kind::Takeback).await.refused(ErrorReason::ProposalUnavailable);
    ada.give_time(id, 1, 10).await.refused(ErrorReason::NotAllowed);
    service.operator.give_time(id, 1, 10).await.unwrap();

    let ended = service.play_round(&started, players).await;
    let offspring = [
        ada.fork(id, 0).await.unwrap(),
        ada.rematch(id).await.unwrap(),
        ada.import(ada.export(id).await.unwrap()).await.unwrap(),
    ];
    assert!(offspring.iter().all(|game| game.tournament_id.is_empty()));
    ben.rematch(id).await.unwrap();
    ada.resign(&offspring[1].id).await.unwrap();
    assert_eq!(ada.tournament(&ended.id).await.unwrap(), ended);
    let own = ListGamesRequest { tournament_id: ended.id, ..default() };
    assert_eq!(service.anyone.list(own).await.unwrap(), [id.as_str()]);
}

#[tokio::test]
async fn rated_games_change_the_ratings_by_which_the_next_field_is_seeded() {
    let service = Service::start().await;
    let players @ [ada, ben, cleo] = &service.players().await;
    let request = with_settings(lagoon_cup(Format::Knockout), |it| it.rated = true);
    ada.found(request.clone()).await.refused(ErrorReason::NotAllowed);
    let started = service.hold(request.clone(), &[ada.clone(), cleo.clone()]).await;
    let id = started.pairings[0].game_id.clone();
    Matchup { id, players: vec![ada.clone(), cleo.clone()] }.play(&WATER[..2]).await;
    let game = ada.resign(&started.pairings[0].game_id).await.unwrap();
    assert_eq!(game.settings.unwrap().first_seat, Some(0));
    assert!(game.outcome.unwrap().rating_changes[1] > 0.0);

    let next = service.hold(request, players).await;
    assert_eq!(pairing_of(&next, cleo).result(), Verdict::Bye);
    assert_eq!(pairing_of(&next, ada).player_ids, [ben.id.as_str(), &ada.id]);
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn a_player_has_a_quota_of_tournaments_and_that_of_games_blocks_no_round() {
    let mut quotas = Quotas::NONE;
    (quotas.games_per_player, quotas.tournaments_per_player) = (1, 2);
    let service = Service::start_with(move |config| config.quotas = quotas).await;
    let players @ [ada, ben] = &service.players().await;
    ada.create(duel(), &[]).await.unwrap();
    let running = service.hold(cup(Format::Swiss), players).await;
    assert_eq!(ada.get(&running.pairings[0].game_id).await.unwrap().status(), Status::Playing);

    let own = ada.found(cup(Format::Swiss)).await.unwrap().id;
    ada.enter(&own).await.unwrap();
    let inviting = CreateTournamentRequest { player_ids: ids(players), ..cup(Format::Swiss) };
    let other = ben.found(inviting.clone()).await.unwrap().id;
    ada.found(cup(Format::Swiss)).await.refused(ErrorReason::LimitReached).saying("tournaments");
    ada.enter(&other).await.refused(ErrorReason::LimitReached);
    service
        .backend
        .found(inviting)
        .await
        .refused(ErrorReason::LimitReached)
        .saying("player_ids[0]");
    service.play_round(&running, players).await;
    ada.enter(&other).await.unwrap();
}
