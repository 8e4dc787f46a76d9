//! `say`, `about`, `options`, and names and moves in pictures.

use tidelog::custom::CustomGame;

use crate::harness::*;

const OPTIONS: &str = "about: 'Count to ten.', options: {
        goal: { type: 'integer', minimum: 3, maximum: 13, default: 10, title: 'Goal' },
        mode: { enum: ['calm', 'wild'], default: 'calm' } },
    setup: (start) => ({ ...count.setup(start), options: start.options })";

#[tokio::test]
async fn a_line_is_for_its_seats_until_the_end_and_the_log_holds_no_name() {
    let parts = "setup(start) { start.say('Welcome, {0} and {7}.'); return count.setup(start); },
        play(state, seat, move, random, say) {
            say(`{${seat}} adds ${move}.`); say('Psst.', { to: [1] }); say('To nobody.', { to: [] });
            count.play(state, seat, move); },
        leave(state, seat, random, say) { say(`{${seat}} rolls ${random.int(1)} and goes.`); }";
    let mut service = Service::with_script(&counting(parts)).await;
    let mut players = service.crowd(2).await;
    players.insert(0, service.anyone.sign_up("Zed {1}").await);
    let matchup = Matchup::start(custom("count"), &players).await;
    let id = &matchup.id;
    matchup.play(&["2"]).await;
    let last = async |player: &Client| player.sentences(id).await.pop().unwrap();
    assert_eq!(last(&service.anyone).await, "Zed {1} adds 2.");
    assert_eq!(last(&players[1]).await, "Zed {1} adds 2. Psst.");
    assert!(players[0].sentences(id).await.contains(&"Welcome, Zed {1} and {7}.".into()));
    players[0].resign(id).await.unwrap();
    assert_eq!(last(&players[2]).await, "Zed {1} rolls 0 and goes.");
    service.assert_is_whole(&matchup).await;
    assert!(service.anyone.sentences(id).await.contains(&"Zed {1} adds 2. Psst.".into()));
    assert!(!format!("{:?}", players[0].export(id).await.unwrap().events).contains("Zed"));
}

#[tokio::test]
async fn a_line_with_mistaken_seats_or_past_the_limit_tells_nobody() {
    for call in [
        "say('a', [1])",
        "say('a', { to: 1 })",
        "say('a', { to: undefined })",
        "say('a', { too: [1] })",
        "say('a', { to: [null] })",
        "say('a', { to: [2] })",
        "say('a'.repeat(17000))",
        "for (let line = 0; line < 201; line++) say('a')",
    ] {
        let parts = format!("play(state, seat, move, random, say) {{ {call}; }}");
        let service = Service::with_script(&counting(&parts)).await;
        let (matchup, [ada, _]) = service.matchup(custom("count")).await;
        ada.play(&matchup.id, "1").await.refused(ErrorReason::RulesFailed);
    }
}

#[tokio::test]
async fn options_are_listed_checked_by_name_and_filled_in() {
    let service = Service::with_script(&counting(OPTIONS)).await;
    let [ada, ben] = service.players().await;
    let listed = ada.call(ListCustomGamesRequest {}).await.unwrap().games.remove(0);
    assert_eq!((listed.about.as_str(), listed.options.unwrap().fields.len()), ("Count to ten.", 2));
    let with = |options| with_options(options, custom("count"));
    let game = ada.create(with(json!({ "goal": 4 })), &[me(), me()]).await.unwrap();
    assert_eq!(view_of(&game)["options"], json!({ "goal": 4, "mode": "calm" }));
    for (options, words) in [
        (json!({ "goal": 2 }), "\"goal\" must be at least 3"),
        (json!({ "goal": 14 }), "at most 13"),
        (json!({ "goal": 4.5 }), "a whole number"),
        (json!({ "mode": "odd" }), "one of"),
        (json!({ "gaol": 4 }), "no option \"gaol\""),
    ] {
        ada.create(with(options), &[]).await.refused(ErrorReason::InvalidField).saying(words);
    }
    ada.create(rated(with(json!({ "goal": 4 }))), &[]).await.invalid("settings.custom.options");
    // A default that is spelled out is the same game.
    let waiting = ada.find(seek(rated(with(json!({ "goal": 10 }))))).await;
    assert_eq!(ben.find(seek(rated(custom("count")))).await.id, waiting.id);
}

#[test]
fn a_flawed_part_is_named_when_the_script_loads() {
    for (parts, words) in [
        ("options: { a: { type: 'integer' } }", "default"),
        ("options: { a: { default: 1, minimum: 2 } }", "whose default must be at least 2"),
        ("options: { a: { default: 'x', pattern: 'x' } }", "pattern"),
        ("options: []", "must be an object"),
        ("about: 'a'.repeat(4001)", "4000 characters"),
        ("cooperative: 1", "true or false"),
        ("teams: [[0], [1]]", "`teams` must be a function"),
    ] {
        let error = CustomGame::from_script("count.js", counting(parts)).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[tokio::test]
async fn pictures_have_names_as_text_and_keep_their_moves() {
    let parts = r#"draw: () => 'Go, {0}',
        svg: () => `<svg><text id="{0}" data-move='"url(\\"'>Go, {0}</text></svg>`"#;
    let service = Service::with_script(&counting(parts)).await;
    let ada = service.anyone.sign_up("<b>&").await;
    let game_id = ada.create(custom("count"), &[me(), open()]).await.unwrap().id;
    service.anyone.sign_up("Ben").await.join(&game_id).await.unwrap();
    let draw = async |format: render_game_request::Format| {
        let request =
            RenderGameRequest { game_id: game_id.clone(), format: format.into(), ..default() };
        ada.call(request).await.unwrap().content
    };
    assert!(draw(render_game_request::Format::Text).await.starts_with("Go, <b>&\n"));
    let svg = draw(render_game_request::Format::Svg).await;
    assert!(svg.contains(r#"id="{0}" data-move="&quot;url(\&quot;">Go, &lt;b&gt;&amp;<"#), "{svg}");
}
