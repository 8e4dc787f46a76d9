//! The clocks stand still by agreement, or by the operator's word.

use proposal::Kind;

use crate::harness::*;

async fn ask_for_pause(player: &Client, id: &str, pause: i64) -> Reply<Game> {
    let (game_id, kind, pause) = (id.into(), Kind::Pause.into(), seconds(pause));
    Ok(player.call(ProposeRequest { game_id, kind, pause, ..default() }).await?.game.unwrap())
}

#[tokio::test]
async fn an_agreed_pause_stops_the_turn_where_it_is_and_ends_by_itself() {
    let mut service = Service::start().await;
    let clock = Clock { per_move: seconds(60), ..in_all(600) };
    let (matchup, [ada, ben]) = service.matchup(timed(clock, lagoon())).await;
    service.clock.advance(20);
    let asked = ask_for_pause(&ada, &matchup.id, 1000).await.unwrap();
    assert_eq!(asked.proposal.as_ref().unwrap().pause, seconds(1000));
    let paused = ben.answer(&asked, true).await.unwrap();
    assert_eq!(paused.paused_until, service.clock.after(1000));
    assert_eq!((paused.seats[0].deadline, paused.seats[0].time_left), (None, seconds(580)));

    // The end is noticed 10 s late, and the clock has run since.
    service.clock.advance(1010);
    let game = matchup.game().await;
    assert_eq!((game.paused_until, game.seats[0].deadline), (None, service.clock.after(30)));
    service.clock.advance(30);
    assert_eq!(
        ending(&ada.watch(&matchup.id, 0).await.unwrap().finish().await),
        (Reason::Timeout, vec![1])
    );
    assert!(
        story(&matchup.log().await).ends_with("Proposed Answered Paused Resumed TimedOut Finished")
    );
    service.assert_is_whole(&matchup).await;
}

#[tokio::test]
async fn moves_cost_no_time_in_a_pause_and_players_end_only_their_own() {
    let mut service = Service::start().await;
    let (matchup, [ada, ben]) = service.matchup(timed(per_move(60), lagoon())).await;
    let id = &matchup.id;
    ada.propose(id, Kind::Resume)
        .await
        .refused(ErrorReason::ProposalUnavailable)
        .saying("not paused");
    service.operator.pause(id, 5000).await.unwrap();
    ada.propose(id, Kind::Resume).await.refused(ErrorReason::ProposalUnavailable).saying("agreed");
    ask_for_pause(&ada, id, 1).await.refused(ErrorReason::ProposalUnavailable);
    service.clock.advance(100);
    matchup.play(&[WATER[0]]).await;
    service.stop().await;
    service.clock.advance(1000);
    service.resume().await;
    assert_eq!(
        service.operator.pause(id, 0).await.unwrap().seats[1].deadline,
        service.clock.after(60)
    );

    ben.answer(&ask_for_pause(&ada, id, 5000).await.unwrap(), true).await.unwrap();
    let resumed = ada.answer(&ben.propose(id, Kind::Resume).await.unwrap(), true).await.unwrap();
    assert_eq!(resumed.paused_until, None);
    assert_eq!(service.operator.pause(id, 0).await.unwrap().sequence, resumed.sequence);
    service.assert_is_whole(&matchup).await;
}

#[tokio::test]
async fn a_pause_has_a_limit_and_a_retry_does_not_lengthen_it() {
    const DAY: i64 = 24 * 3600;
    let service = Service::start().await;
    let (Matchup { id, .. }, [ada, _]) = service.matchup(timed(per_move(60), duel())).await;
    for pause in [0, -1, 30 * DAY + 1] {
        ask_for_pause(&ada, &id, pause).await.invalid("pause");
    }
    service.operator.pause(&id, 365 * DAY + 1).await.invalid("pause");
    let request =
        PauseGameRequest { game_id: id.clone(), pause: seconds(99), request_id: "a".into() };
    let first = service.operator.call(request.clone()).await.unwrap().game.unwrap();
    service.clock.advance(50);
    assert_eq!(
        service.operator.call(request).await.unwrap().game.unwrap().paused_until,
        first.paused_until
    );
    for _ in 1..1000 {
        service.operator.pause(&id, 10).await.unwrap();
    }
    service.operator.pause(&id, 10).await.refused(ErrorReason::LimitReached);
    service.operator.pause(&id, 0).await.unwrap();
}

#[tokio::test]
async fn in_a_tournament_only_the_operator_pauses() {
    let service = Service::start().await;
    let players = service.crowd(2).await;
    let id = &service.hold(cup(tournament::Format::Knockout), &players).await.pairings[0].game_id;
    ask_for_pause(&players[0], id, 60).await.refused(ErrorReason::ProposalUnavailable);
    assert!(service.operator.pause(id, 60).await.unwrap().paused_until.is_some());
}
