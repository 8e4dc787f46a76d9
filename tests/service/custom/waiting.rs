//! Time that is not the rules' own decides nothing, and slow rules hold up nobody else.

use std::{
    ops::RangeInclusive,
    sync::{
        RwLock,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
};

use futures_util::future::join_all;
use tidelog::custom::{self as rust, CustomGame, Level, Random, Start, Value};

use crate::harness::*;

#[cfg(unix)]
#[tokio::test]
async fn a_stopped_server_fails_neither_a_bot_nor_a_departure() {
    let (folder, database) = (tempfile::tempdir().unwrap(), Database::sqlite());
    let work = "for (let i = 0; i < 2e6; i++);";
    let parts = format!(
        "bot() {{ console.log('in bot'); {work} return 2; }},
        leave() {{ console.log('in leave'); {work} }}"
    );
    std::fs::write(folder.path().join("count.js"), counting(&parts)).unwrap();
    let mut command = serve(&database);
    command.arg("--game").arg(folder.path()).env("RUST_LOG", "tidelog=debug");
    let (server, anyone) = Process::serving(&mut command).await;
    let players = join_all(["Ada", "Ben", "Cleo"].map(|name| anyone.sign_up(name))).await;
    let three = Matchup::start(custom("count"), &players).await;

    let bots = [bot(BotLevel::Casual), bot(BotLevel::Casual)];
    let bots = players[0].create(custom("count"), &bots).await.unwrap();
    let stop = async {
        let logged = |line| server.stderr().contains(line);
        eventually("both parts", async || logged("in bot") && logged("in leave")).await;
        server.signal("STOP");
        // Longer than the rules may take.
        tokio::time::sleep(std::time::Duration::from_millis(2500)).await;
        server.signal("CONT");
    };
    let (left, ()) = tokio::join!(players[2].resign(&three.id), stop);
    assert_eq!(left.unwrap().status(), Status::Playing);
    let end = players[0].watch(&bots.id, 0).await.unwrap().finish().await;
    assert_eq!(ending(&end), (Reason::Completed, vec![0]));
}

/// Its casual bot thinks for as long as [`GATE`] is closed.
struct Slow;

static GATE: RwLock<()> = RwLock::new(());
static IS_THINKING: AtomicBool = AtomicBool::new(false);

impl rust::Game for Slow {
    type State = Value;
    type Move = u8;
    type View = Value;

    const NAME: &str = "slow";
    const VERSION: &str = "1";
    const SEATS: RangeInclusive<usize> = 2..=2;
    const OPEN: bool = true;

    fn setup(&self, _: &Start, _: &mut Random) -> Result<Value, rust::Refusal> {
        Ok(json!({}))
    }

    fn to_move(&self, state: &Value) -> Vec<usize> {
        vec![(state["last"] == 0).into()]
    }

    fn play(
        &self,
        state: &mut Value,
        seat: usize,
        _: u8,
        _: &mut Random,
    ) -> Result<Value, rust::Refusal> {
        state["last"] = seat.into();
        Ok(Value::Null)
    }

    fn scores(&self, _: &Value) -> Vec<i32> {
        vec![0, 0]
    }

    fn bot(&self, _: &Value, _: usize, level: Level, _: &mut Random) -> Option<u8> {
        if level == Level::Casual {
            IS_THINKING.store(true, SeqCst);
            drop(GATE.read());
        }
        Some(1)
    }
}

#[tokio::test]
async fn slow_auto_moves_delay_no_other_deadline_and_cost_the_next_seat_no_time() {
    let service = Service::start_with(|it| it.games.push(CustomGame::new(Slow).unwrap())).await;
    let (closed, players) = (GATE.write(), service.players::<2>().await);
    let start = |clock, settings| Matchup::start(timed(clock, settings), &players);
    let auto_move =
        |limit| Clock { on_timeout: clock::OnTimeout::AutoMove.into(), ..per_move(limit) };
    let slow = join_all((0..40).map(|_| start(auto_move(60), custom("slow")))).await;
    let mut others = Vec::new();
    for (clock, settings) in [
        (per_move(70), duel()),
        (per_move(70), custom("slow")),
        (auto_move(70), custom("connect-four")),
    ] {
        // Watched first, since a call would apply the timeout itself.
        others.push(players[0].watch(&start(clock, settings).await.id, 0).await.unwrap());
    }

    service.clock.advance(60);
    eventually("a slow bot", async || IS_THINKING.load(SeqCst)).await;
    service.clock.advance(10);
    let is_timeout =
        |event: &Option<Event>| event.as_ref().is_some_and(|it| story([it]) == "TimedOut");
    for other in &mut others {
        other.until(|step| is_timeout(&step.event)).await;
    }
    let timeouts = async || {
        let feed = service.operator.feed("").await.unwrap();
        let is_slow = |id: &String| slow.iter().any(|game| game.id == *id);
        feed.iter()
            .filter(|it| {
                it.game.as_ref().is_some_and(|game| is_slow(&game.id)) && is_timeout(&it.event)
            })
            .count()
    };
    assert!(timeouts().await < slow.len(), "the others waited for the slow games");

    drop(closed);
    eventually("every auto-move", async || timeouts().await == slow.len()).await;
    let games = join_all(slow.iter().map(Matchup::game)).await;
    assert!(games.iter().all(|game| game.seats_to_move == [1]));
    let whole_turns = games.iter().filter(|it| it.seats[1].deadline == service.clock.after(60));
    assert!(whole_turns.count() > 0, "the wait for a thread was charged to the next seat");
}
