//! `seen_sequence`: which events make a move stale, and which let it pass.

use crate::harness::*;

async fn play_seeing(player: &Client, seen: &Game, text: &str) -> Reply<MakeMoveResponse> {
    player.call(MakeMoveRequest { seen_sequence: seen.sequence, ..text_move(&seen.id, text) }).await
}

#[tokio::test]
async fn proposals_and_credited_time_let_a_move_pass_in_every_game() {
    let mut service = Service::start().await;
    let mut chosen = Vec::new();
    for variant in VARIANTS {
        let settings = timed(per_move(60), (variant.settings)());
        let matchup = Matchup::start(settings, &service.crowd(variant.seats).await).await;
        let seen = matchup.play_until(1, |game| game.sequence > 8).await;
        let offered = matchup.players[0].propose(&matchup.id, proposal::Kind::Draw).await.unwrap();
        matchup.players[1].answer(&offered, false).await.unwrap();
        let request =
            MakeMoveRequest { seen_sequence: seen.sequence, ..matchup.any_move(&seen, 1).await };
        chosen.push((matchup, request));
    }
    service.stop().await;
    service.clock.advance(100);
    service.resume().await;

    for (matchup, request) in chosen {
        assert!(story(&matchup.log().await).ends_with("Proposed Answered TimeCredited"));
        let now = matchup.send(request.clone()).await.unwrap().game.unwrap().sequence;
        let again = matchup.send(request).await.refused(ErrorReason::StaleSequence);
        assert_eq!(again.metadata["sequence"], now.to_string());
    }
}

#[tokio::test]
async fn another_seats_move_passes_only_within_a_shared_turn() {
    let service = Service::start().await;
    let (matchup, [ada, ben]) = service.matchup(classic()).await;
    let placing = matchup.game().await;
    play_seeing(&ben, &placing, FLEET).await.unwrap();
    let half_placed = matchup.game().await;
    play_seeing(&ada, &placing, FLEET).await.unwrap();

    play_seeing(&ada, &half_placed, "J1").await.refused(ErrorReason::StaleSequence);
    let adas_turn = matchup.game().await;
    play_seeing(&ben, &adas_turn, "J1").await.refused(ErrorReason::NotYourTurn);
    play_seeing(&ada, &adas_turn, "J1").await.unwrap();
    play_seeing(&ben, &adas_turn, "J1").await.refused(ErrorReason::StaleSequence);
}

#[tokio::test]
async fn a_takeback_a_departure_an_auto_move_or_a_future_event_makes_a_move_stale() {
    let service = Service::start().await;
    let clock = Clock { on_timeout: clock::OnTimeout::AutoMove.into(), ..per_move(60) };
    let (matchup, [ada, ben, cleo]) = service.matchup(timed(clock, lagoon())).await;
    let assert_stale = async |seen: &Game| {
        assert_eq!(matchup.game().await.seats_to_move, [0]);
        play_seeing(&ada, seen, WATER[7]).await.refused(ErrorReason::StaleSequence);
    };

    let seen = matchup.play(&WATER[..3]).await;
    assert_stale(&Game { sequence: seen.sequence + 1, ..seen.clone() }).await;
    let offered = ada.propose(&matchup.id, proposal::Kind::Takeback).await.unwrap();
    ben.answer(&offered, true).await.unwrap();
    let taken_back = cleo.answer(&offered, true).await.unwrap();
    assert_stale(&seen).await;

    let seen = cleo.resign(&matchup.id).await.unwrap();
    assert_stale(&taken_back).await;

    service.clock.advance(60);
    matchup.play_until(1, |game| game.seats_to_move == [0]).await;
    assert_stale(&seen).await;
}

#[tokio::test]
async fn from_a_timeout_until_its_own_next_move_a_seat_must_say_what_it_saw() {
    let mut service = Service::with_script(&counting("")).await;
    let clock = Clock { on_timeout: clock::OnTimeout::AutoMove.into(), ..per_move(60) };
    let (matchup, [ada, ben]) = service.matchup(timed(clock, custom("count"))).await;
    let id = &matchup.id;
    service.clock.advance(61);
    ada.play(id, "1").await.refused(ErrorReason::StaleSequence).saying("seen_sequence");
    ben.play(id, "1").await.unwrap();
    service.restart().await;

    let seen = matchup.game().await;
    let late = ada.play(id, "1").await.refused(ErrorReason::StaleSequence);
    assert_eq!(late.metadata["sequence"], seen.sequence.to_string());
    let expected_sequence = seen.sequence;
    let trial = MakeMoveRequest { expected_sequence, validate_only: true, ..text_move(id, "1") };
    ada.call(trial).await.unwrap();
    play_seeing(&ada, &seen, "1").await.unwrap();
    matchup.play(&["1", "1"]).await;
}
