//! A database that loses commits under a running server: it is restored, or fails over.

use sqlx::{AssertSqlSafe, Connection, PgConnection};

use super::pair;
use crate::harness::*;

const LOSE_LAST_EVENT: &str =
    "DELETE FROM events WHERE sequence = (SELECT MAX(sequence) FROM events)";

#[tokio::test]
#[ignore = "needs PostgreSQL's programs on the PATH"]
async fn a_server_follows_its_database_back_and_tells_the_watchers() {
    let postgres = Postgres::start(None).await;
    let service = Service::start_on(postgres.database(), |_| ()).await;
    let (matchup, [ada, ben]) = service.matchup(lagoon()).await;
    let saved = matchup.play(&WATER[..1]).await;
    let ended = Matchup::start(lagoon(), &[ada.clone(), ben.clone()]).await.id;
    postgres.back_up().await;

    let lost = ada.insist(CreateGameRequest {
        settings: Some(duel()),
        request_id: "lost".into(),
        ..default()
    });
    let lost = lost.await.unwrap().game.unwrap();
    let last = matchup.play(&WATER[1..3]).await;
    ada.resign(&ended).await.unwrap();
    let watcher = ben.watch(&matchup.id, last.sequence).await.unwrap();
    let lost_watcher = ada.watch(&lost.id, lost.sequence).await.unwrap();
    postgres.restore().await;

    let told = watcher.rest().await.refused(ErrorReason::StaleSequence).saying("gone back");
    assert_eq!(told.metadata["sequence"], saved.sequence.to_string());
    lost_watcher.rest().await.refused(ErrorReason::GameNotFound);
    assert_eq!(ada.get(&ended).await.unwrap().status(), Status::Playing);
    let again = MakeMoveRequest { request_id: "again".into(), ..text_move(&matchup.id, WATER[2]) };
    assert_eq!(ben.insist(again).await.unwrap().events[0].sequence, saved.sequence + 1);
    assert!(succeeds(&mut verify(&service.database)).await.contains("2 games verified"));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn another_history_of_the_same_length_is_noticed() {
    let (a, b) = pair().await;
    let (matchup, [ada, ben]) = a.matchup(lagoon()).await;
    let known = matchup.play(&WATER[..1]).await;
    a.database.execute(LOSE_LAST_EVENT).await;
    // The other server's notification names a sequence that this one has.
    ada.via(&b.anyone).play(&matchup.id, WATER[1]).await.unwrap();

    ben.play(&matchup.id, WATER[1]).await.refused(ErrorReason::IllegalMove);
    assert_eq!(ben.play(&matchup.id, WATER[0]).await.unwrap()[0].sequence, known.sequence + 1);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_move_that_is_already_decided_follows_no_event_but_the_one_that_it_saw() {
    let swap = format!("{LOSE_LAST_EVENT}; INSERT INTO events SELECT * FROM other");
    for (restore, reason) in
        [(LOSE_LAST_EVENT, ErrorReason::NotYourTurn), (&swap, ErrorReason::IllegalMove)]
    {
        let service = Service::start_on(Database::postgres().await, |_| ()).await;
        let (database, (matchup, [_, ben])) = (&service.database, service.matchup(lagoon()).await);
        matchup.play(&WATER[..1]).await;
        database
            .execute("CREATE TABLE other AS SELECT * FROM events ORDER BY sequence DESC LIMIT 1")
            .await;
        database.execute(LOSE_LAST_EVENT).await;
        matchup.play(&WATER[1..2]).await;

        let mut restoring = PgConnection::connect(&database.url).await.unwrap();
        let begin = format!("BEGIN; LOCK TABLE events IN EXCLUSIVE MODE; {restore}");
        sqlx::raw_sql(AssertSqlSafe(begin)).execute(&mut restoring).await.unwrap();
        let end_restore = async {
            let waits = "EXISTS (SELECT FROM pg_locks WHERE NOT granted AND relation = 'events'::regclass \
                         AND database = (SELECT oid FROM pg_database WHERE datname = current_database()))";
            eventually("the move's commit", async || database.holds(waits).await).await;
            sqlx::raw_sql("COMMIT").execute(&mut restoring).await.unwrap();
        };
        tokio::join!(ben.play(&matchup.id, WATER[0]), end_restore).0.refused(reason);
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_time_that_a_restore_loses_is_given_back_and_the_feed_shows_the_new_history() {
    let service = Service::start_on(Database::postgres().await, |_| ()).await;
    let (matchup, [ada, ben]) = service.matchup(timed(per_move(60), lagoon())).await;
    let tables = ["events", "alarms", "counters", "feed", "feed_queue"];
    let each = |statement: &str| tables.map(|table| statement.replace('*', table)).join(";");
    let start = service.operator.feed("").await.unwrap().pop().unwrap().cursor;
    service.database.execute(&each("CREATE TABLE saved_* AS TABLE *")).await;
    service.clock.advance(50);
    matchup.play(&WATER[..1]).await;
    service.operator.feed(&start).await.unwrap();
    service.clock.advance(50);
    let beat = "(SELECT value FROM counters WHERE name = 'alive') = 1800000100000";
    eventually("a heartbeat", async || service.database.holds(beat).await).await;

    // No commit fails, and the first turn began 100 s ago.
    let restore = each("DELETE FROM *; INSERT INTO * TABLE saved_*");
    service.database.execute(&format!("LOCK TABLE counters IN EXCLUSIVE MODE; {restore}")).await;
    assert_eq!(ada.get(&matchup.id).await.unwrap().status(), Status::Playing);
    let credit = service.operator.feed(&start).await.unwrap();
    assert_eq!(story(credit.iter().flat_map(|it| &it.event)), "TimeCredited");
    matchup.play(&WATER[1..2]).await;
    ben.play(&matchup.id, WATER[0]).await.unwrap();
    let moves = service.operator.feed(&credit.last().unwrap().cursor).await.unwrap();
    assert_eq!(story(moves.iter().flat_map(|it| &it.event)), "BlueLagoon BlueLagoon");
}
