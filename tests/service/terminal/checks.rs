//! What `tidelog check` finds in a game's secrets and its optional parts.

use std::fs;

use super::{Desk, Ran};
use crate::harness::*;

/// Each seat has five cards, a role, and a deck to draw from.
const DEALT: &str = "open: false, setup: (start) => ({ ...count.setup(start), \
    hands: Array.from({ length: start.seats }, () => start.random.shuffle([1, 2, 3, 4, 5])), \
    roles: start.random.shuffle([...Array(start.seats).keys()].map((it) => (it ? 'lamb' : 'wolf'))), \
    deck: start.random.shuffle([1, 2, 3, 4, 5, 6, 7, 8, 9]) })";
const OWN_ROLE: &str = "view: (s, seat) => ({ sum: s.sum, role: s.roles[seat] ?? null })";
const WOLF_MOVES: &str = "toMove: (s) => (s.sum < 10 ? [s.roles.indexOf('wolf')] : [])";

async fn check(parts: &str, flags: &str) -> Ran {
    let desk = Desk::new();
    fs::write(desk.folder.path().join("old.js"), counting("")).unwrap();
    fs::write(desk.folder.path().join("count.js"), counting(parts)).unwrap();
    desk.run(&format!("check count.js {flags}"), "").await
}

async fn assert_finds(parts: &str, kind: &str, words: &[&str]) -> String {
    let ran = check(parts, "--games 3").await;
    let tells = |line: &str| line.starts_with(kind) && words.iter().all(|it| line.contains(it));
    assert!(ran.stdout.lines().any(tells), "{parts}: {ran:?}");
    assert_eq!(ran.code, Some((kind == "fault").into()), "{parts}: {ran:?}");
    ran.stdout
}

async fn assert_silent(parts: &str) {
    let ran = check(parts, "--games 3").await;
    assert!(ran.code == Some(0) && !ran.stdout.contains("warning"), "{parts}: {ran:?}");
}

#[tokio::test]
async fn a_spectator_may_see_nothing_that_a_seat_does_not() {
    let views = [
        "(s, seat) => s.hands.map((hand, other) => other === seat ? null : hand)",
        "(s, seat) => seat === null ? { hands: s.hands } : { hand: s.hands[seat] }",
        "(s, seat) => ({ top: seat === null ? s.deck[0] : null })",
    ];
    for view in views {
        let words = ["`view` leaks: it shows a spectator state.", "hides it from seat"];
        assert_finds(&format!("{DEALT}, view: {view}"), "fault", &words).await;
    }
    let sealed = "open: false, view: (s, seat) => (seat === null ? (s.pick ?? 0) : 0),
        play(s, seat, move) { count.play(s, seat, 1); s.pick = move; }";
    assert_finds(sealed, "fault", &["shows a spectator the move of seat 0"]).await;
    let sizes = "view: (s, seat) => s.hands.map((it, other) => other === seat ? it : it.length)";
    assert_silent(&format!("{DEALT}, {sizes}")).await;
}

#[tokio::test]
async fn who_is_to_move_may_tell_no_role_outside_a_secret_phase() {
    let words = ["`toMove` gives a hidden role away", "state.roles", "secret phase"];
    assert_finds(&format!("{DEALT}, {OWN_ROLE}, {WOLF_MOVES}"), "fault", &words).await;
    let kept = "play(s, seat, move) { count.play(s, seat, move); if (s.sum > 4) s.turn = s.roles.indexOf('wolf'); }";
    assert_finds(&format!("{DEALT}, {OWN_ROLE}, {kept}"), "fault", &words).await;
    let known = "view: (s, seat) => (seat === null ? null : s.roles), meant: ['shown:roles']";
    assert_silent(&format!("{DEALT}, {known}, {WOLF_MOVES}")).await;
    let night = "phase: (s) => (s.sum < 10 ? { name: 'night', seconds: 9, secret: true } : null),
        timeout(s) { s.sum = 10; }";
    assert_silent(&format!("{DEALT}, {OWN_ROLE}, {WOLF_MOVES}, {night}")).await;

    let by_lot = "open: false, view: (s, seat) => s.turn === seat,
        setup: (start) => ({ ...count.setup(start), turn: start.random.int(start.seats) })";
    assert_silent(by_lot).await;
}

#[tokio::test]
async fn an_undoable_move_may_show_nothing_new() {
    let undoable = format!("{DEALT}, toMove: (s) => (s.sum < 10 ? [0] : []), undoable: () => true");
    let peek = "view: (s, seat) => (seat === 0 ? s.deck.slice(0, s.sum) : [])";
    let words = ["`undoable` allows", "shows seat 0 something of state.deck"];
    assert_finds(&format!("{undoable}, {peek}"), "fault", &words).await;
    let show = "view: (s, seat) => (seat === 0 || s.sum > 0 ? s.hands[0] : null)";
    assert_finds(&format!("{undoable}, {show}"), "warning", &["shows everyone", "hands"]).await;
    assert_silent(&format!("{undoable}, {OWN_ROLE}")).await;
    let counted = "view: () => 0, play: (s, seat, move) => (s.sum += move)";
    assert_silent(&format!("{undoable}, {counted}")).await;
}

#[tokio::test]
async fn each_optional_part_is_tried() {
    let timed = "phase: (s) => (s.sum < 10 ? { name: `${s.sum}`, seconds: 9 } : null)";
    let faults = [
        (format!("{timed}, timeout(s) {{ s.sum ? s.sum++ : s.no.such; }}"), "`timeout` threw"),
        (
            format!("{timed}, timeout(s) {{ s.sum++; s.n = globalThis.n = (globalThis.n ?? 0) + 1; }}"),
            "global",
        ),
        (
            "mayMove: (s) => (s.sum ? [] : [1]),
            play(s, seat, move) { if (seat !== s.turn) throw new Refusal('no'); count.play(s, seat, move); }"
                .into(),
            "of `mayMove`: no",
        ),
        ("teams: (s) => (s.sum === 0 ? [[0]] : [[...s.points.keys()]])".into(), "each seat in one"),
        ("upgrade(s) { s.no.such; }".into(), "`upgrade` threw"),
    ];
    for (parts, words) in faults {
        assert_finds(&parts, "fault", &[words]).await;
    }
    assert_finds("upgrade(s) { s.sum = 0; }", "warning", &["`upgrade` changes a state"]).await;
    let split = "teams: (s) => [[...s.points.keys()]], winners: () => [0]";
    assert_finds(split, "warning", &["a part of a team"]).await;
}

#[tokio::test]
async fn an_older_versions_games_are_upgraded_and_played_on() {
    let newer = "setup: (start) => ({ ...count.setup(start), log: [] }),
        play(s, seat, move) { count.play(s, seat, move); s.log.push(move); }";
    let flags = "--games 3 --upgrade-from old.js";
    let ran = check(newer, flags).await;
    assert!(ran.stdout.contains("`play` threw") && ran.stdout.contains("1 --upgrade-from old.js"));
    let ran = check(&format!("{newer}, upgrade(s) {{ s.log ??= []; }}"), flags).await;
    assert!(ran.stdout.ends_with("No fault in 3 games.\n"), "{ran:?}");
}

#[tokio::test]
async fn every_number_of_seats_is_played() {
    for (most, games) in [(5, 10), (16, 16)] {
        let printed = check(&format!("seats: [1, {most}]"), "--games 10").await.stdout;
        let rows = printed.lines().filter_map(|row| row.split_whitespace().next()?.parse().ok());
        assert_eq!(rows.collect::<Vec<u32>>(), Vec::from_iter(1..=most), "{printed}");
        assert!(printed.ends_with(&format!("No fault in {games} games.\n")), "{printed}");
    }
}

#[tokio::test]
async fn a_warning_that_is_meant_is_left_out_and_a_fault_is_not() {
    let open_deck = format!("{DEALT}, view: (s) => ({{ cards: s.deck }})");
    let printed = assert_finds(&open_deck, "warning", &["state.deck"]).await;
    let meant = printed.split_once("add to the game: ").unwrap().1.lines().next().unwrap();
    assert_silent(&format!("{open_deck}, {meant}")).await;
    assert_finds(&format!("{open_deck}, meant: ['shown:hands']"), "warning", &["state.deck"]).await;
    let role = format!("{DEALT}, {OWN_ROLE}, {WOLF_MOVES}, meant: ['turn:roles']");
    assert_finds(&role, "fault", &["`toMove`"]).await;
}

#[tokio::test]
async fn a_position_that_has_no_secret_yet_may_be_shown_whole() {
    let sealed = "open: false, seats: [2, 2], setup: () => ({ picks: [null, null] }), scores: () => [0, 0],
        toMove: (s) => [0, 1].filter((seat) => s.picks[seat] === null),
        play(s, seat, move) { s.picks[seat] = move; },
        view: (s, seat) => ({ picks: s.picks.map((pick, other) => (other === seat ? pick : null)) })";
    let ran = check(sealed, "--games 3").await;
    assert_eq!(ran.code, Some(0), "{ran:?}");
}
