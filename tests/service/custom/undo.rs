//! `UndoMove`, and takebacks in games of chance.

use super::phases::LONG_TURNS;
use crate::harness::*;

const UNAVAILABLE: ErrorReason = ErrorReason::ProposalUnavailable;

#[tokio::test]
async fn an_undo_can_be_repeated_and_retried_and_gives_back_no_time() {
    let parts = format!(
        "{LONG_TURNS}, undoable: () => true, setup: (start) => count.setup({{ ...start, first: 0 }})"
    );
    let mut service = Service::with_script(&counting(&parts)).await;
    let clock = Some(Clock { increment: seconds(10), ..in_all(600) });
    let (matchup, [ada, ben]) = service.matchup(Settings { clock, ..rated(custom("count")) }).await;
    let (id, deadline) = (&matchup.id, service.clock.after(600));
    ada.undo(id).await.refused(UNAVAILABLE);
    service.clock.advance(7);
    assert!(custom_state(&matchup.play(&["1", "1"]).await).can_undo);
    assert!(!custom_state(&ben.get(id).await.unwrap()).can_undo);
    ben.undo(id).await.refused(UNAVAILABLE);

    let request = UndoMoveRequest { game_id: id.clone(), seat: None, request_id: "a".into() };
    for _ in 0..2 {
        assert_eq!(view_of(&ada.call(request.clone()).await.unwrap().game.unwrap())["sum"], 1);
    }
    service.restart().await;
    let game = ada.undo(id).await.unwrap();
    assert_eq!((view_of(&game)["sum"].clone(), game.seats[0].deadline), (json!(0), deadline));
    assert!(!custom_state(&game).can_undo);

    // Another seat has changed the state since, and then the turn has ended.
    for (player, text) in [(&ben, "1"), (&ada, "2")] {
        ada.play(id, "1").await.unwrap();
        player.play(id, text).await.unwrap();
        ada.undo(id).await.refused(UNAVAILABLE);
    }
    service.assert_is_whole(&matchup).await;
}

#[tokio::test]
async fn neither_an_undo_nor_a_takeback_crosses_chance() {
    let parts = "undoable: () => true, toMove: () => [0],
        play(state, seat, move, random) { state.sum += move; if (move === 2) state.die = random.int(6); }";
    let mut service = Service::with_script(&counting(parts)).await;
    let (matchup, [ada, ben]) = service.matchup(custom("count")).await;
    let id = &matchup.id;
    matchup.play(&["1", "2", "1", "1"]).await;
    let asked = ada.propose(id, proposal::Kind::Takeback).await.unwrap();
    assert_eq!(view_of(&ben.answer(&asked, true).await.unwrap())["sum"], 4);
    assert_eq!(view_of(&ada.undo(id).await.unwrap())["sum"], 3);
    ada.undo(id).await.refused(UNAVAILABLE);
    ada.propose(id, proposal::Kind::Takeback).await.refused(UNAVAILABLE).saying("chance");
    service.assert_is_whole(&matchup).await;
}

#[tokio::test]
async fn doing_and_undoing_gains_no_time() {
    for phase in ["null", "{ name: `at ${state.sum}` }"] {
        let parts = format!("undoable: () => true, toMove: () => [0], phase: (state) => ({phase})");
        let mut service = Service::with_script(&counting(&parts)).await;
        let (matchup, [ada, _]) = service.matchup(timed(per_move(60), custom("count"))).await;
        let (id, deadline) = (&matchup.id, service.clock.after(60));
        for _ in 0..2 {
            service.clock.advance(10);
            ada.play(id, "1").await.unwrap();
            service.clock.advance(10);
            assert_eq!(ada.undo(id).await.unwrap().seats[0].deadline, deadline);
        }
        ada.play(id, "1").await.unwrap();
        service.clock.advance(20);
        ada.undo(id).await.refused(UNAVAILABLE).saying("no time");
        service.assert_is_whole(&matchup).await;
    }
}

#[tokio::test]
async fn a_takeback_undoes_only_the_last_of_a_bots_moves() {
    let parts = "undoable: () => true, toMove: () => [0], phase: (state) => ({ name: state.sum < 2 ? 'act' : 'buy' }),
        moves: () => [1]";
    let mut service = Service::with_script(&counting(parts)).await;
    let clock = Clock { on_timeout: clock::OnTimeout::AutoMove.into(), ..per_move(60) };
    let (matchup, [ada, _]) = service.matchup(timed(clock, custom("count"))).await;
    service.clock.advance(60);
    assert_eq!(view_of(&matchup.game().await)["sum"], 2);
    ada.undo(&matchup.id).await.refused(UNAVAILABLE).saying("no time");
    let asked = ada.propose(&matchup.id, proposal::Kind::Takeback).await.unwrap();
    assert_eq!(view_of(&matchup.players[1].answer(&asked, true).await.unwrap())["sum"], 1);
    service.assert_is_whole(&matchup).await;
}
