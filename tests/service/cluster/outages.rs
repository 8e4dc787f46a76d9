//! A database that goes away, and a server that stands still.

use sqlx::{Connection, PgConnection};
use tonic_health::pb::{
    HealthCheckRequest, health_check_response::ServingStatus, health_client::HealthClient,
};

use super::pair_on;
use crate::harness::*;

async fn await_health<const N: usize>(servers: [&Service; N], status: ServingStatus) {
    for server in servers {
        let mut health = HealthClient::new(server.anyone.channel());
        let reports = health.watch(HealthCheckRequest::default()).await.unwrap().into_inner();
        Stream::from(reports).until(|report| report.status() == status).await;
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL's programs on the PATH"]
async fn servers_sit_out_an_outage_and_credit_it_once() {
    let postgres = Postgres::start(None).await;
    let (a, b) = pair_on(postgres.database()).await;
    let (matchup, [ada, ben]) = a.matchup(timed(per_move(60), lagoon())).await;
    let before = matchup.play(&WATER[..1]).await;
    let watcher = b.anyone.watch(&matchup.id, before.sequence).await.unwrap();

    postgres.crash().await;
    await_health([&a, &b], ServingStatus::NotServing).await;
    ben.play(&matchup.id, WATER[1]).await.refused(ErrorReason::TryAgain);
    b.anyone.get(&matchup.id).await.refused(ErrorReason::TryAgain);
    fails_saying(tidelog().args(["health", "--server", &a.address]), "NOT_SERVING").await;
    a.clock.advance(600);

    postgres.resume().await;
    await_health([&a, &b], ServingStatus::Serving).await;
    ben.via(&b.anyone).play(&matchup.id, WATER[1]).await.unwrap();
    ada.resign(&matchup.id).await.unwrap();
    let seen = watcher.rest().await.unwrap();
    let seen = story(seen.iter().flat_map(|step| &step.event));
    assert_eq!(seen, "TimeCredited BlueLagoon Resigned Finished");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_read_on_a_connection_that_was_ended_is_tried_on_a_new_one() {
    let service = Service::start_on(Database::postgres().await, |_| ()).await;
    let (matchup, _) = service.matchup::<2>(duel()).await;
    let end_all = "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity \
                   WHERE datname = current_database() AND pid <> pg_backend_pid()";
    service.database.execute(end_all).await;
    service.anyone.get(&matchup.id).await.unwrap();
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_server_that_freezes_in_a_commit_does_not_keep_the_others_waiting() {
    let database = Database::postgres().await;
    let (frozen, anyone) = Process::serving(&mut serve(&database)).await;
    let [ada, ben] = [anyone.sign_up("Ada").await, anyone.sign_up("Ben").await];
    let search = FindGameRequest { settings: Some(duel()), ..default() };
    let mut obstacle = PgConnection::connect(&database.url).await.unwrap();
    sqlx::raw_sql("BEGIN; LOCK TABLE counters IN SHARE MODE").execute(&mut obstacle).await.unwrap();
    let first_search = search.clone();
    tokio::spawn(async move { ada.insist(first_search).await });
    let waits = "EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database() \
                 AND wait_event_type = 'Lock' AND query LIKE '%run_script%')";
    eventually("the server's commit", async || database.holds(waits).await).await;
    frozen.signal("STOP");
    // Its commit now takes the pool's counter, which every search in that pool needs.
    obstacle.close().await.unwrap();

    let (_other, anyone) = Process::serving(&mut serve(&database)).await;
    let found = ben.via(&anyone).insist(search).await.unwrap().game.unwrap();
    assert_eq!(found.status(), Status::Waiting);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn an_idle_server_writes_nothing_and_still_notices_that_its_database_is_gone() {
    let database = Database::postgres().await;
    let proxy = Proxy::start(&database, 0).await;
    let service = Service::start_on(proxy.database(), |_| ()).await;
    let (matchup, [ada, _]) = service.matchup(timed(per_move(60), lagoon())).await;
    let writes = || proxy.trips().iter().filter(|trip| trip.is_writers).count();
    proxy.forget();
    eventually("the heartbeat", async || writes() >= 2).await;

    ada.resign(&matchup.id).await.unwrap();
    // Some two seconds of polling for deadlines, and so eight beats.
    eventually("a spell without writes", async || {
        if writes() > 0 {
            proxy.forget();
        }
        proxy.trips().len() > 50
    })
    .await;
    await_health([&service], ServingStatus::Serving).await;
    drop(proxy);
    await_health([&service], ServingStatus::NotServing).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_silence_before_a_clock_starts_is_no_outage() {
    let a = Service::start_on(Database::postgres().await, |_| ()).await;
    let [ada, ben] = a.players().await;
    let game = ada.create(timed(per_move(60), lagoon()), &[]).await.unwrap();
    a.clock.advance(3600);
    // From here on only a commit with events can move the heartbeat, as if no beat came in time.
    let skip_beats =
        "CREATE FUNCTION skip() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
        CREATE TRIGGER skip BEFORE INSERT ON counters FOR EACH ROW EXECUTE FUNCTION skip()";
    a.database.execute(skip_beats).await;
    ben.join(&game.id).await.unwrap();

    let (same, clock) = (Database::at(&a.database.url), a.clock.clone());
    let _b = Service::start_on(same, move |config| config.clock = clock.clone()).await;
    assert!(a.database.holds("NOT EXISTS (SELECT FROM outages)").await);
}
