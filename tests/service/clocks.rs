//! Clocks, on a time that only the test moves.

use std::time::Duration;

use clock::OnTimeout;

use crate::harness::*;

fn bank(initial: i64, increment: i64) -> Clock {
    Clock { initial: seconds(initial), increment: seconds(increment), ..default() }
}

fn auto_moving(clock: Clock) -> Clock {
    Clock { on_timeout: OnTimeout::AutoMove.into(), ..clock }
}

/// Moves the clock on, and returns what the server then does by itself, in one commit.
async fn wait(service: &Service, matchup: &Matchup, seconds: u64) -> Vec<Event> {
    let mut watcher =
        service.anyone.watch(&matchup.id, matchup.game().await.sequence).await.unwrap();
    service.clock.advance(seconds);
    let mut events = Vec::new();
    while events.last().is_none_or(|event: &Event| event.seats_to_move.is_empty()) {
        let Some(message) = watcher.try_next().await.unwrap() else { break };
        events.extend(message.event);
    }
    events
}

#[tokio::test]
async fn a_move_costs_its_time_and_earns_the_increment() {
    let service = Service::start().await;
    let (matchup, _) = service.matchup::<2>(timed(bank(100, 5), lagoon())).await;
    let started = service.clock.after(0);
    service.clock.advance(30);

    let game = matchup.game().await;
    let [first, second] = &game.seats[..] else { unreachable!() };
    assert_eq!(game.server_time, service.clock.after(0));
    assert_eq!((first.time_left, first.turn_start_time), (seconds(100), started));
    assert_eq!((first.deadline, second.deadline), (service.clock.after(70), None));

    let game = matchup.play(&WATER[..1]).await;
    let [first, second] = &game.seats[..] else { unreachable!() };
    assert_eq!((first.time_left, second.time_left), (seconds(75), seconds(100)));
    assert_eq!((first.deadline, second.deadline), (None, service.clock.after(100)));
}

#[tokio::test]
async fn the_deadline_is_the_nearer_limit() {
    let service = Service::start().await;
    let clock = Clock { per_move: seconds(60), ..bank(100, 0) };
    let (matchup, _) = service.matchup::<2>(timed(clock, lagoon())).await;
    assert_eq!(matchup.game().await.seats[0].deadline, service.clock.after(60));

    service.clock.advance(59);
    assert_eq!(matchup.play(&WATER[..2]).await.seats[0].deadline, service.clock.after(41));
}

#[tokio::test]
async fn server_time_is_set_only_while_a_clock_runs() {
    let service = Service::start().await;
    let (untimed, [ada, ben]) = service.matchup(lagoon()).await;
    assert_eq!(untimed.game().await.server_time, None);

    let game = ada.create(timed(per_move(60), lagoon()), &[]).await.unwrap();
    assert_eq!(game.server_time, None);
    assert_eq!(ben.join(&game.id).await.unwrap().game.unwrap().server_time, service.clock.after(0));
    assert_eq!(ben.resign(&game.id).await.unwrap().server_time, None);
}

#[tokio::test]
async fn a_seat_out_of_time_forfeits_and_the_others_play_on() {
    let service = Service::start().await;
    let (matchup, _) = service.matchup::<3>(timed(bank(60, 0), lagoon())).await;

    let events = wait(&service, &matchup, 61).await;
    let forfeited = event::Kind::TimedOut(event::TimedOut { forfeited: true });
    assert_eq!((events[0].seat, &events[0].kind), (Some(0), &Some(forfeited)));
    let game = matchup.game().await;
    assert_eq!((game.seats[0].out, &game.seats_to_move), (true, &vec![1]));

    assert_eq!(story(&wait(&service, &matchup, 61).await), "TimedOut Finished");
    let game = matchup.game().await;
    assert_eq!(ending(&game), (Reason::Timeout, vec![2]));
    assert_eq!(game.outcome.unwrap().ranks, [3, 2, 1]);
}

#[tokio::test]
async fn a_deadline_fires_for_a_game_that_nobody_has_loaded() {
    let mut service = Service::start().await;
    let (matchup, [ada, _]) = service.matchup(timed(per_move(60), lagoon())).await;
    service.restart().await;
    // The inbox reads listings, and so loads no game.
    let mut inbox = ada.call(WatchMyGamesRequest::default()).await.unwrap();
    inbox.until(|message| message.caught_up).await;

    service.clock.advance(61);
    let game = inbox.next().await.game.unwrap();
    assert_eq!((&game.id, ending(&game)), (&matchup.id, (Reason::Timeout, vec![1])));
}

#[tokio::test]
async fn a_late_move_is_refused_even_before_the_timer_has_fired() {
    let service = Service::start().await;
    let (matchup, [ada, _]) = service.matchup(timed(per_move(60), lagoon())).await;
    service.clock.advance(61);
    ada.play(&matchup.id, WATER[0]).await.refused(ErrorReason::WrongStatus);
    assert_eq!(ending(&matchup.game().await), (Reason::Timeout, vec![1]));
}

#[tokio::test]
async fn a_late_move_is_not_played_on_a_later_turn() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    let settings = timed(auto_moving(per_move(60)), lagoon());
    let game = ada.create(settings, &[me(), me()]).await.unwrap();
    service.clock.advance(61);
    ada.play(&game.id, "12,6").await.refused(ErrorReason::StaleSequence);
    let log = ada.log(&game.id).await.unwrap();
    assert_eq!(story(&log[game.sequence as usize..]), "TimedOut BlueLagoon");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_move_that_races_its_deadline_has_one_outcome_and_never_costs_the_other_seat() {
    let service = Service::start().await;
    let players = service.crowd(2).await;
    for turns in 0..20 {
        let matchup = Matchup::start(timed(per_move(60), lagoon()), &players).await;
        service.clock.advance(59);
        let ticking = async {
            for _ in 0..turns * turns {
                tokio::task::yield_now().await;
            }
            service.clock.advance(2);
        };
        let (reply, ()) = tokio::join!(players[0].play(&matchup.id, WATER[0]), ticking);

        let expected = if reply.is_ok() {
            players[1].play(&matchup.id, WATER[1]).await.unwrap();
            "BlueLagoon BlueLagoon"
        } else {
            reply.refused(ErrorReason::WrongStatus);
            assert_eq!(ending(&matchup.game().await), (Reason::Timeout, vec![1]));
            "TimedOut Finished"
        };
        assert_eq!(story(&matchup.log().await[4..]), expected);
    }
}

#[tokio::test]
async fn a_bot_moves_for_a_late_seat_until_its_third_timeout_in_a_row() {
    let service = Service::start().await;
    let (matchup, [ada, _]) = service.matchup(timed(auto_moving(per_move(60)), classic())).await;
    let mut game = matchup.play(&[FLEET, FLEET]).await;
    for (round, is_late) in [true, true, false, true, true].into_iter().enumerate() {
        if is_late {
            let events = wait(&service, &matchup, 61).await;
            assert_eq!(story(&events), "TimedOut Battleship", "round {round}");
            assert_eq!(events[0].kind, Some(event::Kind::TimedOut(default())));
            assert_eq!(events[1].seat, Some(0));
        } else {
            let seen_sequence = game.sequence;
            ada.call(MakeMoveRequest { seen_sequence, ..matchup.random_move(&game, 1) })
                .await
                .unwrap();
        }
        game = matchup.play(&[&format!("J{}", round + 1)]).await;
    }

    assert_eq!(story(&wait(&service, &matchup, 61).await), "TimedOut Finished");
    assert_eq!(ending(&matchup.game().await), (Reason::Timeout, vec![1]));
}

#[tokio::test]
async fn using_up_the_bank_forfeits_even_with_auto_move() {
    let service = Service::start().await;
    let clock = auto_moving(Clock { per_move: seconds(60), ..bank(30, 0) });
    let (matchup, _) = service.matchup::<2>(timed(clock, lagoon())).await;
    assert_eq!(story(&wait(&service, &matchup, 31).await), "TimedOut Finished");
}

#[tokio::test]
async fn in_placement_one_late_seat_loses_and_two_abort() {
    let service = Service::start().await;
    let (matchup, _) = service.matchup::<2>(timed(per_move(60), classic())).await;
    wait(&service, &matchup, 61).await;
    assert_eq!(ending(&matchup.game().await), (Reason::Aborted, vec![]));

    let matchup = Matchup::start(timed(per_move(60), classic()), &matchup.players).await;
    service.clock.advance(40);
    matchup.play(&["auto"]).await;
    wait(&service, &matchup, 21).await;
    assert_eq!(ending(&matchup.game().await), (Reason::Timeout, vec![0]));
}

#[tokio::test]
async fn an_outage_is_credited_once_and_forfeits_nobody() {
    let mut service = Service::start().await;
    let (matchup, _) = service.matchup::<2>(timed(bank(100, 0), lagoon())).await;
    service.clock.advance(30);
    let before = matchup.game().await.sequence as usize;
    for outage in [1000, 500] {
        service.stop().await;
        service.clock.advance(outage);
        service.resume().await;
    }

    assert_eq!(matchup.game().await.seats[0].deadline, service.clock.after(70));
    service.restart().await;
    let credits = matchup.log().await.split_off(before).into_iter().map(|event| match event.kind {
        Some(event::Kind::TimeCredited(credited)) => credited.credit.unwrap().seconds,
        other => panic!("{other:?}"),
    });
    assert_eq!(credits.sum::<i64>(), 1500);
    assert_eq!(matchup.play(&WATER[..1]).await.seats[0].time_left, seconds(70));
}

#[tokio::test]
async fn a_clock_that_steps_back_gives_no_negative_time() {
    let service = Service::start().await;
    let (matchup, _) = service.matchup::<2>(timed(bank(100, 0), lagoon())).await;
    service.clock.step_back(3600);

    assert_eq!(matchup.play(&WATER[..1]).await.seats[0].time_left, seconds(100));
    service.clock.advance(3600);
    let game = matchup.play(&WATER[1..2]).await;
    assert_eq!((game.status(), game.seats[1].time_left), (Status::Playing, seconds(100)));
}

#[tokio::test]
async fn a_game_left_waiting_is_aborted_and_a_started_one_is_not() {
    let service =
        Service::start_with(|config| config.waiting_timeout = Duration::from_secs(600)).await;
    let [ada, ben] = service.players().await;
    let joined = ada.create(classic(), &[]).await.unwrap().id;
    let ignored = ada.create(classic(), &[]).await.unwrap().id;
    let watcher = ada.watch(&ignored, 1).await.unwrap();
    service.clock.advance(599);
    ben.join(&joined).await.unwrap();

    service.clock.advance(2);
    assert_eq!(ending(&watcher.finish().await).0, Reason::Aborted);
    ben.play(&joined, "auto").await.unwrap();
}

#[tokio::test]
async fn a_waiting_timeout_of_zero_lifts_the_limit() {
    let service = Service::start_with(|config| config.waiting_timeout = Duration::ZERO).await;
    let [ada, ben] = service.players().await;
    let id = ada.create(classic(), &[]).await.unwrap().id;
    service.clock.advance(30 * 24 * 3600);
    ben.join(&id).await.unwrap();
    ben.play(&id, "auto").await.unwrap();
}

#[tokio::test]
async fn clocks_that_make_no_sense_are_refused() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    for clock in [
        per_move(-1),
        per_move(i64::MAX),
        bank(-1, 0),
        bank(60, -1),
        Clock { increment: seconds(5), ..default() },
        Clock { on_timeout: 9, ..per_move(60) },
    ] {
        ada.create(timed(clock, classic()), &[]).await.invalid("clock");
    }
}

#[tokio::test]
async fn an_undone_move_earns_no_increment_and_its_time_stays_spent() {
    let mut service = Service::start().await;
    let [ada] = service.players().await;
    let seats = [me(), bot(BotLevel::Random)];
    let id = ada.create(timed(bank(60, 30), lagoon()), &seats).await.unwrap().id;
    for round in 1..=3 {
        service.clock.advance(2);
        ada.play(&id, WATER[0]).await.unwrap();
        eventually("the bot's move", async || ada.get(&id).await.unwrap().seats_to_move == [0])
            .await;
        service.clock.advance(1);
        let game = ada.propose(&id, proposal::Kind::Takeback).await.unwrap();
        let left = Vec::from_iter(game.seats.iter().map(|seat| seat.time_left));
        assert_eq!(left, [seconds(60 - 3 * round), seconds(60)]);
    }
    let before = ada.get(&id).await.unwrap();
    service.restart().await;
    assert_eq!(ada.get_at(&id, before.sequence, None).await.unwrap().seats, before.seats);
}

#[tokio::test]
async fn a_takeback_gives_a_whole_turn_and_spares_the_increments_of_moves_that_stand() {
    let service = Service::start().await;
    let clock = Clock { per_move: seconds(4), ..bank(100, 10) };
    let (matchup, [ada, ben]) = service.matchup(timed(clock, lagoon())).await;
    matchup.play(&WATER[..4]).await;
    let offered = ada.propose(&matchup.id, proposal::Kind::Takeback).await.unwrap();
    service.clock.advance(3);

    let game = ben.answer(&offered, true).await.unwrap();
    let [first, second] = &game.seats[..] else { unreachable!() };
    assert_eq!((first.deadline, second.deadline), (service.clock.after(4), None));
    assert_eq!((first.time_left, second.time_left), (seconds(107), seconds(110)));
}
