//! Each seat has an allowance of moves and bytes, and spending it harms nobody else.

use crate::harness::*;

/// Twenty of these spend an allowance.
const LARGE: &str = "2";
const SMALL: &str = "1";

/// Any seat may move, for ever. A higher seat has a higher score.
fn endless(parts: &str) -> String {
    counting(&format!(
        "seats: [1, 4],
        toMove: (state) => [...state.points.keys()],
        play(state, seat, move) {{
            state.turn++;
            if (move === 2) state.noise = String(++state.sum % 10).repeat(200000);
        }},
        scores: (state) => [...state.points.keys()],
        {parts}"
    ))
}

/// Returns the events of the last move.
async fn repeat(matchup: &Matchup, seat: u32, text: &str, times: usize) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..times {
        let request = MakeMoveRequest { seat: Some(seat), ..text_move(&matchup.id, text) };
        events = matchup.send(request).await.unwrap().events;
    }
    events
}

#[tokio::test]
async fn a_seat_that_pads_its_moves_loses_a_rated_game_even_if_it_leads() {
    let service = Service::with_script(&endless("")).await;
    let settings = rated(Settings { first_seat: None, ..custom("count") });
    let (matchup, [ada, _]) = service.matchup(settings).await;
    repeat(&matchup, 0, SMALL, 20).await;
    assert_eq!(story(&repeat(&matchup, 1, LARGE, 19).await), "Custom");
    let last = repeat(&matchup, 1, LARGE, 1).await;
    assert_eq!(story(&last), "Custom Resigned Finished");
    assert!(last[0].seats_to_move.is_empty());
    assert_eq!(
        last[1].kind,
        Some(event::Kind::Resigned(event::Resigned { allowance_spent: true }))
    );
    let outcome = matchup.game().await.outcome.unwrap();
    assert!(outcome.winners == [0] && outcome.rating_changes[0] > 0.0, "{outcome:?}");
    let feed = service.operator.feed("").await.unwrap();
    assert!(
        feed.iter().any(|it| it.text == "Ben reaches the limit on one seat's moves, and is out.")
    );
    // A fork inherits what was spent, or forks of forks would make a log of any length.
    let fork = ada.fork(&matchup.id, 0).await.unwrap();
    let request = MakeMoveRequest { seat: Some(1), ..text_move(&fork.id, LARGE) };
    assert_eq!(story(&ada.call(request).await.unwrap().events), "Custom Finished");
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn the_others_play_on_without_it() {
    let mut service = Service::with_script(&endless("leave() {}")).await;
    let (matchup, _) = service.matchup::<3>(custom("count")).await;
    repeat(&matchup, 2, LARGE, 10).await;
    service.restart().await;
    assert_eq!(story(&repeat(&matchup, 2, LARGE, 10).await), "Custom Resigned Custom");
    assert_eq!(repeat(&matchup, 0, LARGE, 1).await[0].seats_to_move, [0, 1]);
}

#[tokio::test]
async fn the_scores_decide_where_one_seat_moves_twice_as_much_or_plays_alone() {
    let service = Service::with_script(&endless("")).await;
    let (matchup, _) = service.matchup::<2>(custom("count")).await;
    repeat(&matchup, 0, LARGE, 9).await;
    assert_eq!(story(&repeat(&matchup, 1, LARGE, 20).await), "Custom Finished");
    assert_eq!(ending(&matchup.game().await), (Reason::Completed, vec![1]));

    let (solo, _) = service.matchup::<1>(custom("count")).await;
    repeat(&solo, 0, LARGE, 20).await;
    assert_eq!(ending(&solo.game().await), (Reason::Completed, vec![0]));
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn one_persons_two_seats_cannot_cut_a_game_short() {
    let service = Service::with_script(&endless("leave() {}")).await;
    let [ada, ben] = service.players().await;
    let id = ada.create(custom("count"), &[invite(&ben), me(), me()]).await.unwrap().id;
    ben.join(&id).await.unwrap();
    let matchup = Matchup { id, players: vec![ben, ada.clone(), ada] };
    repeat(&matchup, 1, LARGE, 9).await;
    assert_eq!(story(&repeat(&matchup, 2, LARGE, 20).await), "Custom Resigned Custom");
}

#[tokio::test]
async fn a_record_cannot_claim_that_an_allowance_was_spent() {
    let service = Service::with_script(&endless("")).await;
    let (matchup, [ada, _]) = service.matchup(custom("count")).await;
    ada.resign(&matchup.id).await.unwrap();
    let mut record = ada.export(&matchup.id).await.unwrap();
    record.events[4].kind = Some(event::Kind::Resigned(event::Resigned { allowance_spent: true }));
    ada.import(record).await.refused(ErrorReason::InvalidRecord).saying("is not spent");
}

#[tokio::test]
async fn a_long_game_takes_back_its_latest_moves_and_forgets_the_earlier() {
    let noisy = "play(state) { state.noise = String(++state.sum % 10).repeat(12000); }";
    let mut service = Service::with_script(&endless(noisy)).await;
    let (matchup, [ada, ben]) = service.matchup(custom("count")).await;
    repeat(&matchup, 1, SMALL, 1).await;
    repeat(&matchup, 0, SMALL, 50).await;
    let takeback = proposal::Kind::Takeback;
    ben.propose(&matchup.id, takeback).await.refused(ErrorReason::ProposalUnavailable);
    for (moves, sum) in [(0, 50), (0, 49), (3, 51), (0, 50), (0, 49), (0, 48)] {
        repeat(&matchup, 0, SMALL, moves).await;
        let offered = ada.propose(&matchup.id, takeback).await.unwrap();
        assert_eq!(view_of(&ben.answer(&offered, true).await.unwrap())["sum"], sum);
    }
    let before = matchup.game().await;
    service.restart().await;
    assert_eq!(matchup.game().await, before);
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn an_import_refuses_a_state_that_only_looks_like_the_rules_own() {
    let results = [
        ("null", "NaN"),
        ("{}", "new Set()"),
        ("[null]", "[undefined]"),
        ("[]", "[0]"),
        ("{ a: 1 }", "{ a: 1, b: 1 }"),
        ("{ a: 1 }", "{ a: 1.5 }"),
        ("{ a: 1 }", "new (class { a = 1 })()"),
        ("'1'", "1"),
    ];
    let cases = results.map(|(sound, other)| format!("[() => ({sound}), () => ({other})]"));
    let service = Service::with_script(&counting(&format!(
        "moves: undefined, play(state, seat, move) {{ state.it = [{}][move >> 1][move & 1](); }}",
        cases.join(",")
    )))
    .await;
    let players @ [ada, _] = &service.players().await;
    for (at, case) in results.iter().enumerate() {
        let matchup = Matchup::start(custom("count"), players).await;
        matchup.play(&[&(2 * at).to_string()]).await;
        ada.resign(&matchup.id).await.unwrap();
        let mut record = ada.export(&matchup.id).await.unwrap();
        ada.import(record.clone()).await.unwrap();
        let Some(event::Kind::Custom(made)) = &mut record.events[4].kind else { panic!("no move") };
        made.r#move = Some(CustomMove { value: Some(to_wire(json!(2 * at + 1))) });
        made.move_text = (2 * at + 1).to_string();
        let refusal = ada.import(record).await.expect_err(case.1);
        assert_eq!(refusal.reason, ErrorReason::InvalidRecord, "{case:?}");
    }
}

#[tokio::test]
async fn a_seat_has_twenty_thousand_moves() {
    let service = Service::with_script(&endless("play() {}")).await;
    let (matchup, [ada, ben]) = service.matchup(custom("count")).await;
    repeat(&matchup, 0, SMALL, 1).await;
    ada.resign(&matchup.id).await.unwrap();
    let mut record = ada.export(&matchup.id).await.unwrap();
    record.events.splice(4..5, vec![record.events[4].clone(); 19_998]);
    (1..).zip(&mut record.events).for_each(|(sequence, event)| event.sequence = sequence);
    let game_id = ada.import(record).await.unwrap().id;

    let fork = ForkGameRequest { game_id, seats: vec![me(), invite(&ben)], ..default() };
    let matchup = Matchup { id: ada.call(fork).await.unwrap().game.unwrap().id, ..matchup };
    ben.join(&matchup.id).await.unwrap();
    assert_eq!(story(&repeat(&matchup, 0, SMALL, 1).await), "Custom");
    assert_eq!(story(&repeat(&matchup, 0, SMALL, 1).await), "Custom Resigned Finished");
}
