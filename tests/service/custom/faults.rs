//! Rules that break down harm one call, and nothing else.

use std::{
    ops::RangeInclusive,
    sync::{Condvar, Mutex},
};

use futures_util::future::join_all;
use serde_json::Value;
use tidelog::custom::{self as rust, CustomGame, Random, Start};

use crate::harness::*;

/// What `play` does on each move.
const FAULTS: [&str; 21] = [
    "throw new Error('the secret is 7')",
    "throw 'the secret is 7'",
    "for (;;) try { for (;;); } catch {}",
    "/^(a+)+$/.test('a'.repeat(50) + 'b')",
    "const all = []; for (;;) all.push(new Uint8Array(1e7))",
    "new ArrayBuffer(1e9)",
    "const down = () => 1 + down(); down()",
    "JSON.parse('['.repeat(1e5))",
    "Date.now()",
    "new Date()",
    "random.int(0)",
    "random.int(1, 9)",
    "random.shuffle(Array(10002).fill(0))",
    "state.sum = NaN",
    "state.seen = new Set()",
    "state.self = state",
    "state.big = 'x'.repeat(3e5)",
    "state.turn = 2",
    "state.sum = 10; state.points[0] = 0.5",
    "return 'x'.repeat(2e4)",
    "return Promise.resolve()",
];

#[tokio::test]
async fn a_fault_refuses_that_call_without_its_text_and_the_game_goes_on() {
    let cases = FAULTS.map(|fault| format!("(state, random) => {{ {fault} }}")).join(",");
    let service = Service::with_script(&counting(&format!(
        "moves: undefined,
        play: (state, seat, move, random) => move === 'on' ? null : [{cases}][move](state, random)"
    )))
    .await;
    let (matchup, [ada, _]) = service.matchup(custom("count")).await;
    let before = matchup.game().await;
    for (at, fault) in FAULTS.iter().enumerate() {
        let refusal = ada.play(&matchup.id, &at.to_string()).await.expect_err(fault);
        assert_eq!(refusal.reason, ErrorReason::RulesFailed, "{fault}");
        assert!(!format!("{refusal:?}").contains("secret"), "{refusal:?}");
    }
    assert_eq!(matchup.game().await, before);
    ada.play(&matchup.id, "on").await.unwrap();
}

#[tokio::test]
async fn the_servers_log_has_the_line_and_the_console() {
    let (folder, database) = (tempfile::tempdir().unwrap(), Database::sqlite());
    let parts = "play(state) {\n console.log('at', state.sum, { a: 1 });\n Date.now();\n}";
    std::fs::write(folder.path().join("count.js"), counting(parts)).unwrap();
    let mut command = serve(&database);
    command.arg("--game").arg(folder.path()).env("RUST_LOG", "tidelog=debug");
    let (server, anyone) = Process::serving(&mut command).await;
    let ada = anyone.sign_up("Ada").await;
    let game = ada.create(custom("count"), &[me(), me()]).await.unwrap();
    ada.play(&game.id, "1").await.refused(ErrorReason::RulesFailed);
    eventually("the fault's line", async || server.stderr().contains("count.js:12:")).await;
    let log = server.stderr();
    assert!(log.contains("cannot read the time") && log.contains(r#"at 0 {\"a\":1}"#), "{log}");
}

#[tokio::test]
async fn a_broken_game_is_shown_without_its_state_and_can_be_ended() {
    let broken = "open: false, view() { throw 1; }, scores() { throw 1; }";
    for leave in ["", "leave() { throw 1; }"] {
        let service = Service::with_script(&counting(&format!("{broken}, {leave}"))).await;
        let (matchup, players) = service.matchup::<3>(custom("count")).await;
        let game = matchup.play(&["1"]).await;
        assert_eq!((game.state, game.seats_to_move), (None, vec![1]));
        let end = players[1].resign(&matchup.id).await.unwrap();
        assert_eq!(end.outcome.unwrap().ranks, [1, 3, 1]);

        let other = Matchup::start(custom("count"), &players).await;
        service.operator.adjudicate(&other.id, &[1, 2, 3]).await.unwrap();
        succeeds(&mut verify(&service.database)).await;
    }
}

#[tokio::test]
async fn scores_that_fail_are_empty_and_logged() {
    let (folder, database) = (tempfile::tempdir().unwrap(), Database::sqlite());
    let parts = "scores(state) { if (state.sum === 1) throw 'odd'; return state.points; }";
    std::fs::write(folder.path().join("count.js"), counting(parts)).unwrap();
    let (server, anyone) =
        Process::serving(serve(&database).arg("--game").arg(folder.path())).await;
    let players = join_all(["Ada", "Ben"].map(|name| anyone.sign_up(name))).await;
    let matchup = Matchup::start(custom("count"), &players).await;
    assert_eq!(matchup.play(&["1"]).await.scores, []);
    eventually("the fault's line", async || server.stderr().contains("`scores` threw odd")).await;
    assert_eq!(matchup.play(&["2"]).await.scores[1].total, 2);
}

#[tokio::test]
async fn rules_that_fail_at_a_departure_give_nobody_a_win_or_a_rating() {
    for parts in ["leave() { throw 1; }", "scores() { throw 1; }"] {
        let service = Service::with_script(&counting(parts)).await;
        let settings = rated(Settings { first_seat: None, ..custom("count") });
        let (matchup, players) = service.matchup::<3>(settings).await;
        matchup.play(&["1", "1", "1"]).await;
        let end = players[1].resign(&matchup.id).await.unwrap();
        let unrated =
            Outcome { reason: Reason::Completed.into(), ranks: vec![1, 3, 1], ..default() };
        assert_eq!((end.outcome, end.scores), (Some(unrated), vec![]));
        assert_eq!(players[0].player(&players[0].id).await.unwrap().ratings, []);

        // Release 0.2.0 wrote that those who stayed had won, with scores of 0.
        let mut record = players[0].export(&matchup.id).await.unwrap();
        players[0].import(record.clone()).await.unwrap();
        let Some(event::Kind::Finished(end)) = &mut record.events.last_mut().unwrap().kind else {
            panic!("the record has no end")
        };
        (end.outcome.as_mut().unwrap().winners, end.scores) = (vec![0, 2], vec![default(); 3]);
        assert_eq!(ending(&players[0].import(record).await.unwrap()).1, [0, 2]);
        succeeds(&mut verify(&service.database)).await;
    }
}

#[tokio::test]
async fn a_bot_that_cannot_move_aborts_the_game() {
    for parts in ["moves: () => []", "bot: () => 3", "play() { throw new Refusal('no'); }"] {
        let service = Service::with_script(&counting(parts)).await;
        let [ada] = service.players().await;
        let game = ada.create(custom("count"), &[bot(BotLevel::Random), me()]).await.unwrap();
        assert_eq!(
            ending(&ada.watch(&game.id, 0).await.unwrap().finish().await).0,
            Reason::Aborted
        );

        let clock = Clock { on_timeout: clock::OnTimeout::AutoMove.into(), ..per_move(5) };
        let (matchup, _) = service.matchup::<2>(timed(clock, custom("count"))).await;
        service.clock.advance(6);
        // Auto-move goes on with a move that works, and without one the game waits for an upgrade.
        let game = matchup.game().await;
        assert_eq!((game.outcome, game.paused_until.is_none()), (None, parts.starts_with("bot")));
        succeeds(&mut verify(&service.database)).await;
    }

    let service = Service::with_script(&counting("moves: undefined, bot() { throw 1; }")).await;
    let clock = Clock { on_timeout: clock::OnTimeout::AutoMove.into(), ..per_move(5) };
    let (matchup, _) = service.matchup::<2>(timed(clock, custom("count"))).await;
    service.clock.advance(6);
    assert_eq!(ending(&matchup.game().await).0, Reason::Aborted);
}

#[tokio::test]
async fn a_late_seat_moves_at_random_if_the_search_fails() {
    let parts = "open: false, view: () => ({}), guess() { throw 1; }";
    let service = Service::with_script(&counting(parts)).await;
    let clock = Clock { on_timeout: clock::OnTimeout::AutoMove.into(), ..per_move(5) };
    let (matchup, _) = service.matchup::<2>(timed(clock, custom("count"))).await;
    service.clock.advance(6);
    assert_eq!(matchup.game().await.seats_to_move, [1]);
}

/// Its move "panic" panics. Its move "hang", and a departure, wait until they are let go.
struct Unruly;

/// How many calls hang, and whether they are let go.
static HANGING: (Mutex<(usize, bool)>, Condvar) = (Mutex::new((0, false)), Condvar::new());

impl rust::Game for Unruly {
    type State = Value;
    type Move = String;
    type View = Value;

    const NAME: &str = "unruly";
    const VERSION: &str = "1";
    const SEATS: RangeInclusive<usize> = 1..=3;
    const OPEN: bool = true;

    fn setup(&self, start: &Start, _: &mut Random) -> Result<Value, rust::Refusal> {
        Ok(json!({ "seats": start.seats }))
    }

    fn to_move(&self, _: &Value) -> Vec<usize> {
        vec![0]
    }

    fn play(
        &self,
        _: &mut Value,
        _: usize,
        text: String,
        _: &mut Random,
    ) -> Result<Value, rust::Refusal> {
        assert_ne!(text, "panic");
        if text == "hang" {
            hang();
        }
        Ok(Value::Null)
    }

    fn scores(&self, state: &Value) -> Vec<i32> {
        Vec::from_iter(0..state["seats"].as_i64().unwrap() as i32)
    }

    fn leave(&self, state: &mut Value, _: usize) -> bool {
        if state["seats"] == 3 {
            hang();
        }
        true
    }
}

fn hang() {
    let mut hanging = HANGING.0.lock().unwrap();
    hanging.0 += 1;
    drop(HANGING.1.wait_while(hanging, |(_, is_let_go)| !*is_let_go));
}

/// Or a test that fails would wait for its threads for ever.
struct LetGo;

impl Drop for LetGo {
    fn drop(&mut self) {
        HANGING.0.lock().unwrap().1 = true;
        HANGING.1.notify_all();
    }
}

#[tokio::test]
async fn rust_that_panics_or_hangs_is_refused_while_others_play_on() {
    let service = Service::start_with(|it| it.games = vec![CustomGame::new(Unruly).unwrap()]).await;
    let (_let_go, [ada, ben]) = (LetGo, service.players().await);
    let start = async |player: &Client| player.create(custom("unruly"), &[me()]).await.unwrap().id;
    let (hers, his) = (join_all([&ada; 4].map(start)).await, start(&ben).await);
    ben.play(&his, "panic").await.refused(ErrorReason::RulesFailed);
    ben.play(&his, "7").await.refused(ErrorReason::IllegalMove);

    let hung = join_all(hers.iter().map(|id| ada.play(id, "hang")));
    let meanwhile = async {
        eventually("her share of threads", async || HANGING.0.lock().unwrap().0 >= 2).await;
        ben.play(&his, "on").await.unwrap();
    };
    for reply in tokio::join!(hung, meanwhile).0 {
        reply.refused(ErrorReason::RulesFailed);
    }
    assert_eq!(ada.resign(&hers[0]).await.unwrap().status(), Status::Finished);
    let (three, [.., cleo]) = service.matchup::<3>(custom("unruly")).await;
    assert_eq!(cleo.resign(&three.id).await.unwrap().outcome.unwrap().ranks, [1, 1, 3]);
}
