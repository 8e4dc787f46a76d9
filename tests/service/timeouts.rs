//! Several seats that run out of time in a turn that they share.

use crate::harness::*;

/// Rounds in which all seats move at once. It ends after the third.
const ROUNDS: &str = "
  setup: ({ seats }) => ({ points: Array(seats).fill(0), moves: Array(seats).fill(0) }),
  toMove({ moves }) {
    const round = Math.min(...moves);
    return round < 3 ? [...moves.keys()].filter((seat) => moves[seat] === round) : [];
  },
  play(state, seat, move) { state.points[seat] += move; state.moves[seat]++; },";
const LEAVE: &str = "leave(state, seat) { state.moves[seat] = 3; }";

async fn serve_rounds(leave: &str) -> Service {
    Service::with_script(&counting(&format!("{ROUNDS}{leave}"))).await
}

/// Four seats have played a round, and these two have moved in the second.
async fn two_idle(service: &Service, settings: Settings, movers: [usize; 2]) -> Matchup {
    let (matchup, players) = service.matchup::<4>(settings).await;
    matchup.play(&["2"; 4]).await;
    players[movers[0]].play(&matchup.id, "2").await.unwrap();
    players[movers[1]].play(&matchup.id, "1").await.unwrap();
    matchup
}

async fn play_to_the_end(matchup: &Matchup) -> Outcome {
    let mut game = matchup.game().await;
    while game.outcome.is_none() {
        game = matchup.play(&["1"]).await;
    }
    game.outcome.unwrap()
}

fn renumber(record: &mut GameRecord) {
    (1..).zip(&mut record.events).for_each(|(sequence, event)| event.sequence = sequence);
}

fn finished(record: &mut GameRecord) -> &mut Option<Outcome> {
    match &mut record.events.last_mut().unwrap().kind {
        Some(event::Kind::Finished(finished)) => &mut finished.outcome,
        other => panic!("{other:?}"),
    }
}

#[tokio::test]
async fn seats_that_time_out_together_share_a_rank_with_or_without_leave() {
    for leave in [LEAVE, ""] {
        let service = serve_rounds(leave).await;
        for (movers, ranks) in [([0, 1], [1, 2, 3, 3]), ([3, 1], [3, 2, 3, 1])] {
            let matchup = two_idle(&service, rated(custom("count")), movers).await;
            service.clock.advance(61);
            assert_eq!(matchup.game().await.outcome.is_none(), leave == LEAVE);
            let outcome = play_to_the_end(&matchup).await;
            assert_eq!(outcome.ranks, ranks);
            let idle = (0..4).filter(|&seat| ranks[seat] == 3);
            let lost = Vec::from_iter(idle.map(|seat| outcome.rating_changes[seat]));
            assert!(lost[0] < 0.0 && (lost[0] - lost[1]).abs() < 1e-6, "{lost:?}");
            let ada = &matchup.players[0];
            ada.import(ada.export(&matchup.id).await.unwrap()).await.unwrap();
        }
        succeeds(&mut verify(&service.database)).await;
    }
}

#[tokio::test]
async fn a_fork_keeps_their_shared_rank() {
    let service = serve_rounds(LEAVE).await;
    let parent = two_idle(&service, timed(per_move(60), custom("count")), [0, 1]).await;
    service.clock.advance(61);
    let ada = &parent.players[0];
    let id = ada.fork(&parent.id, 0).await.unwrap().id;
    let fork = Matchup { id, players: vec![ada.clone(); 4] };
    assert_eq!(play_to_the_end(&fork).await.ranks, [1, 2, 3, 3]);
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn a_record_in_which_they_went_out_one_by_one_keeps_its_ranks() {
    let service = serve_rounds(LEAVE).await;
    let matchup = two_idle(&service, timed(per_move(60), custom("count")), [0, 1]).await;
    service.clock.advance(61);
    play_to_the_end(&matchup).await;
    let ada = &matchup.players[0];
    let mut record = ada.export(&matchup.id).await.unwrap();

    let at = record.events.iter().position(|event| story([event]) == "TimedOut").unwrap();
    record.events.swap(at + 1, at + 2);
    record.events[at + 1].seats_to_move = vec![3];
    renumber(&mut record);
    assert_eq!(story(&record.events[at..at + 4]), "TimedOut Custom TimedOut Custom");
    ada.import(record.clone()).await.refused(ErrorReason::InvalidRecord).saying("outcome");
    finished(&mut record).as_mut().unwrap().ranks = vec![1, 2, 4, 3];
    assert_eq!(ada.import(record).await.unwrap().outcome.unwrap().ranks, [1, 2, 4, 3]);
}

#[tokio::test]
async fn the_earlier_deadline_goes_first_however_late_it_is_noticed() {
    let service = serve_rounds(LEAVE).await;
    let matchup = two_idle(&service, timed(per_move(60), custom("count")), [0, 1]).await;
    service.operator.give_time(&matchup.id, 2, 1).await.unwrap();
    service.clock.advance(100);
    assert_eq!(play_to_the_end(&matchup).await.ranks, [1, 2, 3, 4]);

    let (matchup, [ada, _]) = service.matchup(timed(per_move(60), classic())).await;
    service.operator.give_time(&matchup.id, 0, 1).await.unwrap();
    service.clock.advance(100);
    assert_eq!(ending(&matchup.game().await), (Reason::Timeout, vec![0]));

    // As release 0.2.0 wrote it.
    let mut record = ada.export(&matchup.id).await.unwrap();
    let at = record.events.len() - 1;
    record.events.insert(at, Event { seat: Some(0), ..record.events[at - 1].clone() });
    renumber(&mut record);
    *finished(&mut record) = Some(Outcome { reason: Reason::Aborted.into(), ..default() });
    assert_eq!(ending(&ada.import(record).await.unwrap()).0, Reason::Aborted);
}

#[tokio::test]
async fn the_last_seats_to_time_out_do_not_void_an_earlier_loss() {
    let service = serve_rounds(LEAVE).await;
    let (matchup, [ada, ..]) = service.matchup::<3>(timed(per_move(60), custom("count"))).await;
    matchup.play(&["1"; 3]).await;
    ada.resign(&matchup.id).await.unwrap();
    service.clock.advance(61);
    let game = matchup.game().await;
    assert_eq!(ending(&game), (Reason::Timeout, vec![]));
    assert_eq!(game.outcome.unwrap().ranks, [3, 1, 1]);

    let mut record = ada.export(&matchup.id).await.unwrap();
    ada.import(record.clone()).await.unwrap();
    // As release 0.2.0 wrote it.
    *finished(&mut record) = Some(Outcome { reason: Reason::Aborted.into(), ..default() });
    ada.import(record).await.unwrap();
}

#[tokio::test]
async fn under_auto_move_a_game_that_everyone_has_left_is_aborted() {
    let service = serve_rounds("").await;
    let clock = Clock { on_timeout: clock::OnTimeout::AutoMove.into(), ..per_move(60) };
    let (matchup, _) = service.matchup::<4>(timed(clock, custom("count"))).await;
    service.clock.advance(61);
    assert_eq!(ending(&matchup.game().await), (Reason::Aborted, vec![]));
    succeeds(&mut verify(&service.database)).await;
}
