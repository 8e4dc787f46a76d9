//! An author's first hour: `new`, `check`, and a script in `play`, `replay`, `import` and `arena`.

use std::fs;

use super::Desk;
use crate::harness::*;

fn desk_with(parts: &str) -> Desk {
    let desk = Desk::new();
    fs::write(desk.folder.path().join("count.js"), counting(parts)).unwrap();
    desk
}

#[tokio::test]
async fn a_new_game_passes_its_check_and_is_played_replayed_and_moved() {
    let desk = Desk::new();
    assert!(desk.output("new stones", "").await.contains("tidelog play stones.js"));
    assert!(desk.folder.path().join("tidelog.d.ts").exists());
    assert!(desk.complaint("new stones", "").await.contains("there already"));
    assert!(desk.complaint("new ../Stones", "").await.contains("a-z"));
    let checked = desk.output("check stones.js --games 30", "").await;
    assert!(checked.contains("SHARE OF WINS") && checked.ends_with("No fault in 30 games.\n"));

    let played = desk.output("play stones.js --seats me,casual --seed 1", "4\n1\nresign\n").await;
    for words in ["one of 1, 2, 3", "is not a legal move", "Ada plays 1 (left: ", "o o o"] {
        assert!(played.contains(words), "{words}: {played}");
    }
    let games = desk.json("games --custom-game stones --json").await;
    let id = games[0]["id"].as_str().unwrap();
    fs::rename(desk.folder.path().join("stones.js"), desk.folder.path().join("kept.js")).unwrap();
    assert!(desk.output(&format!("replay {id}"), "").await.contains("o o o"));
    assert!(
        desk.run("export --all --format csv", "").await.stdout.contains(",stones,resignation,")
    );

    let record = desk.output(&format!("export {id}"), "").await;
    assert!(desk.complaint("import - --database b.db", &record).await.contains("with --game"));
    desk.output("import - --database b.db --game kept.js", &record).await;
}

#[tokio::test]
async fn a_new_project_holds_the_npm_package_and_replaces_nothing() {
    let desk = Desk::new();
    assert!(desk.output("new stones --typescript", "").await.contains("npm install"));
    let read = |file| fs::read_to_string(desk.folder.path().join("stones").join(file)).unwrap();
    assert!(read("package.json").contains(r#""tidelog": "file:vendor/tidelog""#));
    assert!(read("game.ts").contains(r#"name: "stones""#));
    let package: serde_json::Value = read("vendor/tidelog/package.json").parse().unwrap();
    assert!(package["devDependencies"].is_null() && package["dependencies"].is_object());
    assert!(!read("vendor/tidelog/dist/lib/testing/index.js").is_empty());
    assert!(desk.complaint("new stones --typescript", "").await.contains("there already"));
    assert!(read("game.ts").contains("stones"));
}

#[tokio::test]
async fn a_servers_game_is_played_by_name_without_its_script() {
    let service = Service::start().await;
    let desk = Desk::calling(&service.address);
    let played = desk.output("play connect-four --seats me,me", "4\nquit\n").await;
    assert!(played.contains(". . . X . . .") || played.contains(". . . O . . ."), "{played}");
    assert!(desk.complaint("play chess", "").await.contains("offers no game named"));
    assert!(Desk::new().complaint("play chess", "").await.contains("battleship, salvo"));
}

#[tokio::test]
async fn a_game_gets_the_seats_that_it_can_have_and_its_moves_come_before_commands() {
    let parts = "seats: [3, 3], moves: () => ['draw'], play: (state) => void (state.sum = 10),
        open: false, view: (state) => ({})";
    let played = desk_with(parts).output("play count.js --first 0", "draw\n").await;
    assert!(played.contains("Ada, Random bot (seat 1) and Random bot (seat 2) share"), "{played}");
}

#[tokio::test]
async fn check_reports_each_fault_with_its_line_and_a_way_to_see_it_again() {
    let hidden = "open: false, view: ({ sum, turn }) => ({ sum, turn })";
    let faults = [
        ("play(state) { state.no.such; }".into(), "`play` threw TypeError"),
        (
            "play(state) { state.noise = String(++state.turn % 2).repeat(1e5); state.turn %= 2; }"
                .into(),
            "never ends",
        ),
        ("play() { throw new Refusal('no'); }".into(), "refused the move"),
        ("play(state) { state.seen = [new Map()]; }".into(), "state.seen[0] is a Map"),
        (
            "play(state) { state.sum = globalThis.sum = (globalThis.sum ?? 0) + 1; }".into(),
            "global",
        ),
        ("moves: (state) => (state.sum > 3 ? [] : [1])".into(), "lists no move"),
        (format!("play: (state) => ((state.sum += 5), state), {hidden}"), "it returns the state"),
        ("text: () => 'go'".into(), "another move"),
        ("svg: () => '<svg'".into(), "malformed XML"),
        ("view: (state) => state, open: false".into(), "looks like a leak: it shows a spectator"),
        (
            format!("guess: () => count.setup({{ seats: 2, first: 0 }}), {hidden}"),
            "`guess` disagrees",
        ),
        (
            format!("moves: (state, seat) => (state.points[1 - seat] ? [1] : [1, 2]), {hidden}"),
            "looks like a leak: the legal moves of seat 1 depend on state.points[0]",
        ),
    ];
    for (parts, words) in faults {
        let desk = desk_with(&parts);
        let ran = desk.run("check count.js --games 2", "").await;
        let fault = ran.stdout.lines().find(|line| line.starts_with("fault: count.js:"));
        let fault = fault.unwrap_or_else(|| panic!("{words}: {ran:?}"));
        let line = if words == "never ends" { ":4:" } else { ":10:" };
        assert!(ran.code == Some(1) && fault.contains(words) && fault.contains(line), "{ran:?}");
        let (_, again) = ran.stdout.split_once("See it again with: tidelog ").unwrap();
        assert!(desk.run(again.lines().next().unwrap(), "").await.stdout.contains(fault));
    }
}

#[tokio::test]
async fn check_warns_of_a_view_that_shows_anothers_hand() {
    let desk = desk_with(
        "view: (state, seat) => ({ hands: [state.hands[seat] ?? null, state.hands[0]] }), open: false,
        setup: (start) => ({ ...count.setup(start), hands: [0, 1].map(() => start.random.shuffle([1, 2, 3, 4, 5])) })",
    );
    let checked = desk.output("check count.js --games 1", "").await;
    assert!(
        checked.contains("warning: count.js:10: `view` may leak: it shows seat 1 state.hands[0]")
    );
}

#[tokio::test]
async fn check_warns_of_a_move_that_is_told_within_its_turn_and_of_a_state_that_is_returned() {
    let together = "toMove: ({ points }) => [0, 1].filter((seat) => !points[seat]), open: false";
    let telling = "play(state, seat, move) { count.play(state, seat, move); return move; }";
    let warned = [
        (format!("{together}, view: ({{ sum }}) => sum"), "`view` may leak: it tells a move"),
        (format!("{together}, view: () => 0, {telling}"), "`play` may leak: it tells a move"),
        ("play: (state) => ({ ...state, noise: 'x'.repeat(16000) })".into(), "a new state"),
        (
            format!("{together}, view: () => 0, gues() {{}}"),
            "has view, moves. It gets only the random",
        ),
    ];
    for (parts, words) in warned {
        let checked = desk_with(&parts).run("check count.js --games 1", "").await.stdout;
        assert!(checked.contains(words), "{checked}");
        assert_eq!(checked.contains("warning"), !parts.contains("gues"), "{checked}");
    }
}

#[tokio::test]
async fn the_examples_pass_their_check_and_have_trials() {
    let larger = ["lighthouses", "quayside", "wreckers"].map(|game| (game, "1"));
    for (game, games) in [("connect-four", "12"), ("crazy-eights", "8")].into_iter().chain(larger) {
        let mut check = tidelog();
        check.args(["check", &format!("{game}.js"), "--games", games]).current_dir(EXAMPLE_GAMES);
        let checked = succeeds(&mut check).await;
        assert!(!checked.contains("warning"), "{checked}");
    }
    let lines = fs::read_to_string(format!("{EXAMPLE_GAMES}/connect-four.js")).unwrap();
    assert!(lines.lines().count() <= 60);

    let trial = "arena connect-four.js connect-four/casual-vs-random --games 6 --json";
    let found = succeeds(tidelog().args(trial.split(' ')).current_dir(EXAMPLE_GAMES)).await;
    assert_eq!(serde_json::from_str::<serde_json::Value>(&found).unwrap()[0]["result"], 1.0);
}

#[tokio::test]
async fn check_warns_of_a_deal_that_is_said_to_everyone_and_of_clicks_that_cannot_work() {
    let deal = "open: false, view: () => 0,
        setup(start) { start.say(`${start.random.int(999)}`); return count.setup(start); }";
    let clicks = "svg: () => '<svg><rect data-move=\"one\"/></svg>'";
    for (parts, words) in [(deal, "`setup` may leak: it says"), (clicks, "such as \"one\"")] {
        let checked = desk_with(parts).output("check count.js --games 1", "").await;
        assert!(checked.contains(words), "{checked}");
    }
}
