//! Set-up, moves, chance, departures, and what a log keeps of them.

use prost::Message;

use crate::{harness::*, plain_http::fetch};

#[tokio::test]
async fn an_open_game_shows_everyone_its_state_moves_choices_and_scores() {
    let service = Service::with_script(&counting("")).await;
    let (matchup, [ada, ben]) = service.matchup(custom("count")).await;
    assert_eq!(story(&matchup.log().await), "Created Joined Started Custom");
    ben.play(&matchup.id, "1").await.refused(ErrorReason::NotYourTurn);
    ada.play(&matchup.id, "3").await.refused(ErrorReason::IllegalMove).saying("one of 1, 2");
    matchup.send(matchup.request(0, custom_move(to_wire(json!(2))))).await.unwrap();

    let game = service.anyone.get(&matchup.id).await.unwrap();
    assert_eq!(view_of(&game), json!({ "seats": 2, "sum": 2, "turn": 1, "points": [2, 0] }));
    let choices = &custom_state(&game).choices[0];
    assert_eq!((choices.seat, &choices.texts[..]), (1, &["1".to_owned(), "2".into()][..]));
    assert_eq!((game.kind(), game.scores[0].total), (GameKind::Custom, 2));
    let log = service.anyone.log(&matchup.id).await.unwrap();
    let event = custom_event(&log[4]);
    assert_eq!((event.move_text.as_str(), event.change.len()), ("2", 0));

    let end = matchup.play(&["1", "2", "1", "2", "2"]).await;
    assert_eq!(end.outcome.as_ref().unwrap().ranks, [1, 2]);
    assert_eq!((custom_state(&end).choices.len(), &custom_state(&end).state), (0, &None));
}

#[tokio::test]
async fn json_has_whole_numbers_as_integers() {
    let service = Service::with_script(&counting("open: false, view: () => [3, -1, 0.5]")).await;
    let (matchup, _) = service.matchup::<2>(custom("count")).await;
    let (line, body) = ("POST /tidelog.v1.GameService/GetGame", json!({ "game_id": matchup.id }));
    let json = [("content-type", "application/json")];
    let reply = fetch(&service.address, line, &json, body.to_string()).await;
    assert!(String::from_utf8_lossy(reply.body()).contains(r#""view":[3,-1,0.5]"#));
}

#[tokio::test]
async fn options_reach_setup_which_may_refuse_them() {
    let service = Service::with_script(&counting(
        "setup(start) {
            if (start.options.sum > 9) throw new Refusal('the sum must be under 10');
            return { ...count.setup(start), ...start.options };
        }",
    ))
    .await;
    let from = |sum| with_options(json!({ "sum": sum }), custom("count"));
    let (matchup, [ada, _]) = service.matchup(from(json!(7))).await;
    assert_eq!(view_of(&matchup.game().await)["sum"], 7);
    ada.create(from(json!(10)), &[]).await.invalid("custom.options").saying("under 10");
    ada.create(rated(from(json!(1))), &[]).await.invalid("custom.options").saying("rated");
    ada.create(from(json!("x".repeat(5000))), &[]).await.invalid("custom.options").saying("4096");
    ada.create(custom("count"), &[me()]).await.invalid("seats").saying("2 to 4");
    ada.create(custom("chess"), &[]).await.refused(ErrorReason::UnknownRules);
    ada.create(custom(""), &[]).await.invalid("custom.name");
}

#[tokio::test]
async fn typed_text_is_matched_or_parsed_or_read_as_json() {
    let played = async |parts: &str, texts: &[&str]| {
        let echo = "play: (state, seat, move) => move";
        let service = Service::with_script(&counting(&format!("{echo}, {parts}"))).await;
        let (matchup, [ada, _]) = service.matchup(custom("count")).await;
        let mut moves = Vec::new();
        for text in texts {
            moves.push(match ada.play(&matchup.id, text).await {
                Ok(events) => from_wire(&custom_event(&events[0]).announcement),
                refusal => json!(refusal.refused(ErrorReason::IllegalMove).message),
            });
        }
        moves
    };
    let listed = played("moves: () => ['Ab', 'aB', 'go']", &[" aB\n", "GO", "ab"]).await;
    assert_eq!(listed[..2], ["aB", "go"]);
    assert!(listed[2].as_str().unwrap().contains("any of Ab, aB"));

    let free = played("moves: undefined", &[r#"{"b": 1, "a": [2.0]}"#, " go "]).await;
    assert_eq!(free, [json!({ "a": [2], "b": 1 }), json!("go")]);

    let parse = "parse(text) { if (!text) throw new Refusal('say more'); return Number(text); }";
    let parsed = played(parse, &["02", "", "two", "3"]).await;
    let illegal =
        ["say more", "that cannot be read as a move", "3 is not among your legal moves: 1, 2"];
    assert!(parsed[0] == 2 && parsed[1..] == illegal, "{parsed:?}");
}

#[tokio::test]
async fn a_move_must_be_listed_exactly_and_in_a_list_within_the_limit() {
    let parts = "play(state, seat, move) { state.last = move; },
        moves: ({ last }) => last === 'many' ? Array(10001).fill(1) : [1, '2', { a: [3] }, 'many']";
    let service = Service::with_script(&counting(parts)).await;
    let (matchup, _) = service.matchup::<2>(custom("count")).await;
    let play = async |it| matchup.send(matchup.request(0, custom_move(to_wire(it)))).await;
    for unlisted in [json!("1"), json!(2), json!([1]), json!(null), json!({ "a": [4] })] {
        play(unlisted).await.refused(ErrorReason::IllegalMove).saying("legal moves: 1, ");
    }
    play(json!("x".repeat(5000))).await.refused(ErrorReason::IllegalMove).saying("limit");
    for listed in [json!(1.0), json!("2"), json!({ "a": [3] }), json!("many")] {
        play(listed).await.unwrap();
    }
    play(json!(1)).await.refused(ErrorReason::RulesFailed);
}

#[tokio::test]
async fn a_refusal_leaves_the_game_as_it_was_and_after_a_draw_is_a_fault() {
    let service = Service::with_script(&counting(
        "play(state, seat, move, random) {
            state.sum = 9;
            if (move === 2) random.int(6);
            throw new Refusal('not now');
        }",
    ))
    .await;
    let (matchup, [ada, _]) = service.matchup(custom("count")).await;
    let before = matchup.game().await;
    ada.play(&matchup.id, "1").await.refused(ErrorReason::IllegalMove).saying("not now");
    ada.play(&matchup.id, "2").await.refused(ErrorReason::RulesFailed);
    // It does not run `play`.
    ada.call(MakeMoveRequest { validate_only: true, ..text_move(&matchup.id, "2") }).await.unwrap();
    assert_eq!(matchup.game().await, before);
}

#[tokio::test]
async fn a_hostile_move_is_refused_or_harmless() {
    let keep = "moves: undefined, play(state, seat, move) { state.last = move; return ({}).harm; }";
    let service = Service::with_script(&counting(keep)).await;
    let (matchup, [ada, _]) = service.matchup(custom("count")).await;
    let deep = (0..30).fold(json!(1), |inner, _| json!([inner]));
    let kinds = [Some(prost_types::value::Kind::NumberValue(f64::NAN)), None];
    let hostile = [deep, json!("x".repeat(5000))].map(to_wire);
    for value in kinds.map(|kind| prost_types::Value { kind }).into_iter().chain(hostile) {
        matchup
            .send(matchup.request(0, custom_move(value)))
            .await
            .refused(ErrorReason::IllegalMove);
    }
    matchup.send(matchup.request(0, fire(vec![]))).await.refused(ErrorReason::IllegalMove);

    let poison = json!({ "__proto__": { "harm": 1 }, "constructor": "\u{0}\u{2028}" });
    for _ in 0..2 {
        let events = ada.play(&matchup.id, &poison.to_string()).await.unwrap();
        assert_eq!(custom_event(&events[0]).announcement, None);
    }
    assert_eq!(view_of(&matchup.game().await)["last"], poison);
}

#[tokio::test]
async fn several_seats_move_at_once_in_any_order() {
    let service = Service::with_script(&counting(
        "toMove: ({ points }) => [0, 1, 2].filter((seat) => points[seat] === 0)",
    ))
    .await;
    let (matchup, [ada, ben, cleo]) = service.matchup(custom("count")).await;
    let seen_sequence = matchup.game().await.sequence;
    for (player, text) in [(cleo, "2"), (ada, "2"), (ben, "1")] {
        player
            .call(MakeMoveRequest { seen_sequence, ..text_move(&matchup.id, text) })
            .await
            .unwrap();
    }
    assert_eq!(matchup.game().await.outcome.unwrap().ranks, [1, 3, 1]);
}

#[tokio::test]
async fn a_departure_ends_the_game_unless_the_rules_can_leave() {
    let service = Service::with_script(&counting("")).await;
    let (matchup, [ada, ..]) = service.matchup::<3>(custom("count")).await;
    matchup.play(&["2", "1", "2"]).await;
    assert_eq!(ada.resign(&matchup.id).await.unwrap().outcome.unwrap().ranks, [3, 2, 1]);
    ada.import(ada.export(&matchup.id).await.unwrap()).await.unwrap();

    let service = Service::start().await;
    let (matchup, [ada, ..]) = service.matchup::<3>(custom("pig")).await;
    assert_eq!(ada.resign(&matchup.id).await.unwrap().seats_to_move, [1]);
    assert_eq!(ada.fork(&matchup.id, 0).await.unwrap().seats_to_move, [1]);
    assert_eq!(matchup.play_out(1).await.outcome.unwrap().ranks[0], 3);
    ada.import(ada.export(&matchup.id).await.unwrap()).await.unwrap();
}

#[tokio::test]
async fn a_departure_leaves_the_others_clocks_as_they_run() {
    let together = "toMove: ({ points }) => [...points.keys()], leave() {}";
    let service = Service::with_script(&counting(together)).await;
    let (matchup, [ada, ..]) = service.matchup::<4>(timed(per_move(60), custom("count"))).await;
    let deadline = matchup.game().await.seats[1].deadline;
    service.clock.advance(30);
    assert_eq!(ada.resign(&matchup.id).await.unwrap().seats[1].deadline, deadline);
    service.clock.advance(31);
    assert_eq!(ending(&matchup.game().await), (Reason::Aborted, vec![]));
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn neither_a_takeback_nor_a_fork_of_a_running_game_crosses_a_draw_after_setup() {
    let service = Service::with_script(&counting(
        "setup: (start) => ({ ...count.setup(start), dealt: start.random.int(1000) }),
        play(state, seat, move, random) { count.play(state, seat, move); if (move === 2) random.int(6); }",
    ))
    .await;
    let (matchup, [ada, ben]) = service.matchup(custom("count")).await;
    let (id, start) = (&matchup.id, matchup.game().await);
    matchup.play(&["1"]).await;
    let asked = ada.propose(id, proposal::Kind::Takeback).await.unwrap();
    assert_eq!(view_of(&ben.answer(&asked, true).await.unwrap()), view_of(&start));
    assert_eq!(view_of(&ben.fork(id, 0).await.unwrap()), view_of(&start));

    matchup.play(&["2", "1"]).await;
    let asked = ada.propose(id, proposal::Kind::Takeback).await;
    asked.refused(ErrorReason::ProposalUnavailable).saying("chance");
    ben.fork(id, 0).await.refused(ErrorReason::WrongStatus).saying("chance");
    ben.resign(id).await.unwrap();
    assert_eq!(view_of(&ben.fork(id, 0).await.unwrap())["sum"], 3);
}

#[tokio::test]
async fn an_import_runs_the_rules_on_the_recorded_draws_and_refuses_any_difference() {
    let service = Service::start().await;
    let (matchup, [ada, ben]) = service.matchup(custom("pig")).await;
    matchup.play(&["roll"]).await;
    ben.resign(&matchup.id).await.unwrap();
    let record = ada.export(&matchup.id).await.unwrap();
    ada.import(record.clone()).await.unwrap();

    let forgeries: [fn(&mut CustomEvent); 7] = [
        |event| event.draws[0] = (event.draws[0] + 1) % 6,
        |event| event.draws[0] += 6,
        |event| event.draws.push(0),
        |event| event.draws.clear(),
        |event| event.announcement = Some(to_wire(json!({ "die": 7 }))),
        |event| event.move_text = "hold".into(),
        |event| {
            let mut change: serde_json::Value = serde_json::from_slice(&event.change).unwrap();
            change["e"].as_array_mut().unwrap().push(json!([["pot"], 49]));
            event.change = change.to_string().into();
        },
    ];
    for forge in forgeries {
        let mut forged = record.clone();
        let Some(event::Kind::Custom(event)) = &mut forged.events[4].kind else { panic!() };
        forge(event);
        ada.import(forged).await.refused(ErrorReason::InvalidRecord).saying("event 5");
    }
}

#[tokio::test]
async fn a_log_grows_with_what_a_move_changes_and_not_with_the_state() {
    let service = Service::with_script(&counting(
        "setup: (start) => ({ ...count.setup(start), deck: [...Array(3000).keys()] }),
        play(state, seat, move) { count.play(state, seat, move); state.deck.shift(); }",
    ))
    .await;
    let (matchup, [ada, _]) = service.matchup(custom("count")).await;
    matchup.play(&["2"; 5]).await;
    let events = ada.export(&matchup.id).await.unwrap().events;
    assert!(events[3].encoded_len() > 10_000);
    assert!(events[4..].iter().all(|event| event.encoded_len() < 200));
}

#[tokio::test]
async fn a_position_is_drawn_by_its_author_or_as_json_and_never_with_code() {
    let drawn = async |parts: &str, format: render_game_request::Format| {
        let service = Service::with_script(&counting(parts)).await;
        let (matchup, [_, ben]) = service.matchup(custom("count")).await;
        ben.call(RenderGameRequest { game_id: matchup.id, format: format.into(), ..default() })
            .await
    };
    use render_game_request::Format::{Png, Svg, Text};
    assert!(drawn("", Text).await.unwrap().content.contains("\n  \"sum\": 0,\n"));
    let draw = "draw: (view, seat) => `<${seat}>\\x1b[2J\\r\\n${view.sum}`";
    assert_eq!(drawn(draw, Text).await.unwrap().content, "<1>\u{fffd}[2J\n0\nAda to move.\n");
    assert!(drawn(draw, Svg).await.unwrap().content.contains(">&lt;1&gt;\u{fffd}[2J</text>"));

    let svg = r#"svg: () => '<svg width="9" height="9" onload="a()"><script>a()</script></svg>'"#;
    let clean = r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"></svg>"#;
    assert_eq!(drawn(svg, Svg).await.unwrap().content.trim_end(), clean);
    assert!(drawn(svg, Png).await.unwrap().image.starts_with(b"\x89PNG"));
    drawn("svg: () => '<svg>'", Png).await.refused(ErrorReason::RulesFailed);
    drawn("draw: () => 7", Text).await.refused(ErrorReason::RulesFailed);
}
