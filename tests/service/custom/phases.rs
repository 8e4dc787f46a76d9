//! Turns of several moves, phases with a timer, and moves that nobody waits for.

use crate::harness::*;

/// A seat goes on until it plays a 2. The others may add to the sum meanwhile.
pub const LONG_TURNS: &str = "phase: () => ({ name: 'play' }),
    mayMove: (state) => state.points.map((_, seat) => seat),
    play(state, seat, move) { state.sum += move; if (move === 2 && seat === state.turn) state.turn = 1 - seat; }";

/// Each seat bids in each of two rounds of 30 s, and may change its bid.
const BIDS: &str = "setup: () => ({ round: 1, bids: [0, 0], late: [] }),
    phase: (state) => (state.round < 3 ? { name: `round ${state.round}`, seconds: 30 } : null),
    toMove: (state) => [0, 1].filter((seat) => state.round < 3 && !state.bids[seat]),
    mayMove: () => [0, 1],
    play(state, seat, bid) { state.bids[seat] = bid; },
    timeout(state, seats) { state.late.push(seats); if (++state.round < 3) state.bids = [0, 0]; },
    scores: (state) => state.bids";

fn fischer() -> Clock {
    Clock { increment: seconds(10), per_move: seconds(60), ..in_all(600) }
}

async fn with_webhooks(parts: &str) -> (Service, Receiver) {
    let (receiver, game) = (Receiver::start().await, script(&counting(parts)));
    let configure = receiver.configure();
    let service = Service::start_with(move |config| {
        configure(config);
        config.games = vec![game.clone()];
    });
    (service.await, receiver)
}

#[tokio::test]
async fn a_turn_of_several_moves_has_one_increment_one_limit_and_one_webhook() {
    let (mut service, receiver) = with_webhooks(LONG_TURNS).await;
    let (matchup, [ada, _]) = service.matchup(timed(fischer(), custom("count"))).await;
    let deadline = service.clock.after(60);
    for _ in 0..3 {
        service.clock.advance(5);
        assert_eq!(matchup.play(&["1"]).await.seats[0].deadline, deadline);
    }
    let game = matchup.play(&["2"]).await;
    assert_eq!(
        (game.seats[0].time_left, custom_state(&game).phase.as_str()),
        (seconds(595), "play")
    );
    ada.resign(&matchup.id).await.unwrap();
    let expected = "player.invited/1 game.started turn.started/0 turn.started/1 game.finished";
    assert_eq!(receiver.story(&matchup.id).await, expected);
    service.assert_is_whole(&matchup).await;
}

#[tokio::test]
async fn an_optional_move_touches_no_clock_and_makes_nobody_stale() {
    let mut service = Service::with_script(&counting(LONG_TURNS)).await;
    let (matchup, [ada, ben]) = service.matchup(timed(fischer(), custom("count"))).await;
    let (id, before) = (&matchup.id, ben.get(&matchup.id).await.unwrap());
    assert_eq!((&before.seats_to_move[..], &before.seats_that_may_move[..]), (&[0][..], &[1][..]));
    assert_eq!(custom_state(&before).choices.len(), 2);
    assert!(ben.list(ListGamesRequest { my_turn: true, ..default() }).await.unwrap().is_empty());
    service.clock.advance(5);
    ben.play(id, "1").await.unwrap();
    assert_eq!(matchup.game().await.seats, before.seats);
    ada.call(MakeMoveRequest { seen_sequence: before.sequence, ..text_move(id, "1") })
        .await
        .unwrap();
    service.assert_is_whole(&matchup).await;

    let bots = ada.create(custom("count"), &[me(), bot(BotLevel::Random)]).await.unwrap();
    assert_eq!(view_of(&ada.get(&bots.id).await.unwrap())["sum"], 0);
}

#[tokio::test]
async fn a_late_seats_bot_plays_the_turn_out() {
    let parts = format!("{LONG_TURNS}, bot: (state) => (state.sum < 4 ? 1 : 2)");
    let mut service = Service::with_script(&counting(&parts)).await;
    let clock = Clock { on_timeout: clock::OnTimeout::AutoMove.into(), ..per_move(60) };
    let (matchup, _) = service.matchup::<2>(timed(clock, custom("count"))).await;
    service.clock.advance(60);
    assert_eq!(matchup.game().await.seats_to_move, [1]);
    assert!(story(&matchup.log().await).ends_with("TimedOut Custom Custom Custom Custom Custom"));
    service.assert_is_whole(&matchup).await;
}

#[tokio::test]
async fn a_timed_phase_waits_for_its_timer_while_the_clocks_stand_still_and_nobody_forfeits() {
    let mut service = Service::with_script(&counting(BIDS)).await;
    let clock = Clock { increment: seconds(10), ..in_all(5) };
    let (matchup, [ada, ben]) = service.matchup(timed(clock, custom("count"))).await;
    let (id, deadline) = (&matchup.id, service.clock.after(30));
    service.clock.advance(20);
    let game = matchup.play(&["1", "1"]).await;
    assert_eq!((game.status(), game.seats_to_move.len()), (Status::Playing, 0));
    assert_eq!(
        (custom_state(&game).phase_deadline, game.server_time),
        (deadline, service.clock.after(0))
    );
    assert!(game.seats.iter().all(|it| it.deadline.is_none() && it.time_left == seconds(5)));
    ada.play(id, "2").await.unwrap();

    let mut watching = ben.watch(id, game.sequence + 1).await.unwrap();
    service.clock.advance(10);
    assert_eq!(watching.next().await.event.unwrap().seats_to_move, [0, 1]);
    let stale = MakeMoveRequest { seen_sequence: game.sequence + 1, ..text_move(id, "1") };
    ben.call(stale).await.refused(ErrorReason::StaleSequence);
    ben.play(id, "2").await.unwrap();
    service.clock.advance(30);
    let end = watching.finish().await;
    assert_eq!(
        (ending(&end), view_of(&end)["late"].clone()),
        ((Reason::Completed, vec![1]), json!([[], [0]]))
    );
    assert!(ada.sentences(id).await.contains(&"Time is up.".into()));
    service.assert_is_whole(&matchup).await;
}

#[tokio::test]
async fn a_phase_needs_no_clock_and_gets_outages_and_pauses_back() {
    let mut service = Service::with_script(&counting(BIDS)).await;
    let (matchup, _) = service.matchup::<2>(custom("count")).await;
    service.clock.advance(10);
    service.stop().await;
    service.clock.advance(500);
    service.resume().await;
    assert_eq!(custom_state(&matchup.game().await).phase_deadline, service.clock.after(20));
    let paused = service.operator.pause(&matchup.id, 100).await.unwrap();
    assert_eq!(custom_state(&paused).phase_deadline, None);
    service.clock.advance(105);
    assert_eq!(custom_state(&matchup.game().await).phase_deadline, service.clock.after(15));
    service.assert_is_whole(&matchup).await;
}

#[tokio::test]
async fn a_phase_of_the_wrong_shape_is_a_fault_of_the_rules() {
    for parts in [
        "phase: () => 'night'",
        "phase: () => ({ name: 'night', secret: true })",
        "phase: () => ({ name: 'night', seconds: 5 })",
        "phase: () => ({ name: 'night', second: 5 }), timeout() {}",
        "phase: () => ({ name: 'night', seconds: -1 }), timeout() {}",
        "mayMove: () => [7]",
        "eliminated: () => [0]",
    ] {
        let service = Service::with_script(&counting(parts)).await;
        let [ada] = service.players().await;
        ada.create(custom("count"), &[me(), me()]).await.refused(ErrorReason::RulesFailed);
    }
}

#[tokio::test]
async fn a_seat_that_sits_through_a_phase_is_rated() {
    let service = Service::with_script(&counting(BIDS)).await;
    let (matchup, [ada, ben]) = service.matchup(rated(custom("count"))).await;
    ben.play(&matchup.id, "2").await.unwrap();
    service.clock.advance(30);
    assert!(ada.resign(&matchup.id).await.unwrap().outcome.unwrap().rating_changes[0] < 0.0);
}
