use crate::harness::*;

#[tokio::test]
async fn a_swiss_takes_latecomers_until_half_of_its_rounds_are_over() {
    let service = Service::start().await;
    let players = service.crowd(9).await;
    let request = CreateTournamentRequest {
        rounds: 4,
        round_break: seconds(30),
        ..cup(tournament::Format::Swiss)
    };
    let id = &service.operator.found(request).await.unwrap().id;
    for player in &players[..6] {
        assert!(player.enter(id).await.unwrap().standings.iter().all(|it| it.seed == 0));
    }
    let finish_round = async |round: &Tournament| {
        for pairing in undecided(round) {
            service.operator.set_result(id, pairing.number, Verdict::Draw).await.unwrap();
        }
        service.operator.await_tournament(id, |it| it.next_round_time.is_some()).await
    };
    let first = service.operator.begin(id).await.unwrap();
    let joined = players[6].enter(id).await.unwrap();
    let late = joined.standings.iter().find(|it| it.player_id == players[6].id).unwrap();
    assert_eq!(
        (late.seed, late.points, joined.pairings.len(), joined.next_round_time),
        (7, 0.0, 3, None)
    );

    assert_eq!(finish_round(&first).await.next_round_time, service.clock.after(30));
    players[7].enter(id).await.unwrap();
    service.clock.advance(30);
    service.operator.await_tournament(id, |it| it.round == 2).await;
    let second = service.operator.tournament(id).await.unwrap();
    assert_eq!((undecided(&second).len(), second.next_round_time), (4, None));

    players[0].withdraw(id, "").await.unwrap();
    players[0].enter(id).await.refused(ErrorReason::WrongStatus).saying("have left");
    finish_round(&service.operator.tournament(id).await.unwrap()).await;
    players[8].enter(id).await.refused(ErrorReason::WrongStatus).saying("too late");
    succeeds(&mut verify(&service.database)).await;
}
