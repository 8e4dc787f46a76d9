//! A server or a database that stands still for a moment, on the real clock.
//!
//! The tests sleep only to make the stall. A slow machine can only make it longer.

use std::time::{Duration, SystemTime};

use tokio::time::sleep;

use crate::harness::*;

async fn start(anyone: &Client, limit: i64) -> Matchup {
    let players = [anyone.sign_up("Ada").await, anyone.sign_up("Ben").await];
    Matchup::start(timed(per_move(limit), lagoon()), &players).await
}

fn deadline(game: &Game) -> SystemTime {
    game.seats[0].deadline.unwrap().try_into().unwrap()
}

fn credited(log: &[Event]) -> Duration {
    let credits = log.iter().filter_map(|event| match event.kind {
        Some(event::Kind::TimeCredited(credited)) => credited.credit,
        _ => None,
    });
    credits.map(|credit| Duration::try_from(credit).unwrap()).sum()
}

async fn stop_for(server: &Process, span: Duration) {
    server.signal("STOP");
    // On a busy machine, a thread stops only once it has had a processor.
    eventually("the server to stop", async || server.is_stopped()).await;
    sleep(span).await;
    server.signal("CONT");
}

#[tokio::test]
async fn a_short_stall_is_given_back_and_moves_the_deadline() {
    let database = Database::new().await;
    let (server, anyone) = Process::serving(&mut serve(&database)).await;
    let matchup = start(&anyone, 600).await;
    let before = deadline(&matchup.game().await);
    let stall = Duration::from_millis(300);
    stop_for(&server, stall).await;

    let gained = deadline(&matchup.game().await).duration_since(before).unwrap();
    assert!(gained >= stall, "{gained:?}");
}

#[tokio::test]
async fn a_brief_stall_is_given_back_before_a_seat_times_out() {
    let database = Database::new().await;
    let (server, anyone) = Process::serving(&mut serve(&database)).await;
    let matchup = start(&anyone, 4).await;
    let stall = Duration::from_millis(60);
    stop_for(&server, stall).await;

    let end = anyone.watch(&matchup.id, 0).await.unwrap().finish().await;
    assert_eq!(ending(&end), (Reason::Timeout, vec![1]));
    assert!(credited(&matchup.log().await) >= stall);
}

#[tokio::test]
async fn the_next_seat_is_not_charged_while_a_move_waits_for_the_disk() {
    let database = Database::sqlite();
    let (_server, anyone) = Process::serving(&mut serve(&database)).await;
    let matchup = start(&anyone, 600).await;
    let lock = database.lock().await;
    let releasing = async {
        sleep(Duration::from_millis(1500)).await;
        lock.release().await;
    };
    let moving = matchup.players[0].insist(text_move(&matchup.id, WATER[0]));
    tokio::join!(moving, releasing).0.unwrap();

    matchup.game().await;
    assert!(credited(&matchup.log().await) > Duration::ZERO);
}
