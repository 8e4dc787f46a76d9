//! Gifts of time and proposals are bounded for each seat, and never end a game.

use futures_util::{StreamExt, stream};

use crate::harness::*;

#[tokio::test]
async fn gifts_are_bounded_for_each_seat_and_players_cannot_use_up_the_operators() {
    let service = Service::with_script(&counting("")).await;
    let (matchup, [ada, ben]) = service.matchup(timed(in_all(60), custom("count"))).await;
    let id = &matchup.id;
    for (giver, gifts, limit) in
        [(&ben, 200, "of 200 gifts"), (&service.operator, 800, "of 1000 gifts")]
    {
        let give = async |_| drop(giver.give_time(id, 0, 1).await.unwrap());
        stream::iter(0..gifts).for_each_concurrent(8, give).await;
        giver.give_time(id, 0, 1).await.refused(ErrorReason::LimitReached).saying(limit);
    }
    ada.give_time(id, 1, 1).await.unwrap();
    ben.propose(id, proposal::Kind::Draw).await.unwrap();
    assert_eq!(ending(&matchup.play_out(1).await).0, Reason::Completed);
}

#[tokio::test]
async fn a_record_with_more_gifts_than_any_limit_still_imports() {
    let service = Service::with_script(&counting("")).await;
    let (matchup, [ada, ben]) = service.matchup(timed(in_all(60), custom("count"))).await;
    let at = ben.give_time(&matchup.id, 0, 1).await.unwrap().sequence as usize;
    matchup.play_out(1).await;
    let mut record = ada.export(&matchup.id).await.unwrap();
    let gifts = vec![record.events[at - 1].clone(); 11_000];
    record.events.splice(at..at, gifts);
    (1..).zip(&mut record.events).for_each(|(sequence, event)| event.sequence = sequence);
    assert_eq!(ending(&ada.import(record).await.unwrap()).0, Reason::Completed);
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
#[ignore = "makes 2,000 commits, one after another"]
async fn a_seat_has_a_thousand_proposals_and_they_end_no_game() {
    let endless = "toMove: () => [0], moves: () => [1]";
    let service = Service::with_script(&counting(endless)).await;
    let [ada] = service.players().await;
    let id = ada.create(custom("count"), &[me(), me(), me(), me()]).await.unwrap().id;
    let kind = proposal::Kind::Takeback.into();
    let takeback = ProposeRequest { game_id: id.clone(), seat: Some(0), kind, ..default() };
    for _ in 0..1000 {
        ada.play(&id, "1").await.unwrap();
        ada.call(takeback.clone()).await.unwrap();
    }
    ada.play(&id, "1").await.unwrap();
    let refusal = ada.call(takeback.clone()).await.refused(ErrorReason::LimitReached);
    refusal.saying("limit of 1000 proposals");

    let draw = ProposeRequest { seat: Some(1), kind: proposal::Kind::Draw.into(), ..takeback };
    let game = ada.call(draw).await.unwrap().game.unwrap();
    assert!(game.sequence > 6000);
    assert_eq!(ending(&game).0, Reason::DrawAgreed);
    ada.import(ada.export(&id).await.unwrap()).await.unwrap();
}

#[tokio::test]
async fn takebacks_stop_before_the_moves_that_they_undo_fill_the_log() {
    let large = "play(state, seat, move) { count.play(state, seat, move); state.noise = 'x'.repeat(100000); }";
    let service = Service::with_script(&counting(large)).await;
    let (matchup, [ada, ben]) = service.matchup(custom("count")).await;
    for _ in 0..3 {
        matchup.play(&["1"]).await;
        let offered = ada.propose(&matchup.id, proposal::Kind::Takeback).await.unwrap();
        ben.answer(&offered, true).await.unwrap();
    }
    matchup.play(&["1"]).await;
    ada.propose(&matchup.id, proposal::Kind::Takeback).await.refused(ErrorReason::LimitReached);
    assert_eq!(ending(&matchup.play_out(1).await).0, Reason::Completed);
}
