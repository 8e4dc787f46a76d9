use std::process::Command;

use super::{Contents, amid_play};
use crate::harness::*;

fn copy(from: &Database, to: &Database) -> Command {
    let mut command = tidelog();
    command.args(["copy", "--from", &from.url, "--to", &to.url]);
    command
}

/// Has been served, so that it has its tables.
async fn empty(database: Database) -> Database {
    let mut service = Service::start_on(database, |_| ()).await;
    service.stop().await;
    service.database
}

/// A backup of a server that goes on, so that a copy can be compared with it.
async fn backup_of(service: &Service) -> Database {
    let backup = Database::sqlite();
    succeeds(tidelog().args(["backup", &backup.url, "--database", &service.database.url])).await;
    backup
}

#[tokio::test]
async fn everything_survives_the_way_from_sqlite_and_back() {
    let service = Service::start_on(Database::sqlite(), |_| ()).await;
    let contents = Contents::fill(&service).await;
    let (there, back) = (Database::new().await, Database::sqlite());
    let said = succeeds(&mut copy(&backup_of(&service).await, &there)).await;
    assert!(said.contains("4 games") && said.contains("3 players"), "{said}");
    succeeds(&mut copy(&there, &back)).await;

    contents.assert_served_from(there, &service).await;
    contents.assert_served_from(back, &service).await;
}

#[tokio::test]
async fn a_table_of_many_pages_is_copied_whole() {
    let (from, to) = (empty(Database::sqlite()).await, Database::new().await);
    let crowd = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2500)
                 INSERT INTO players (id, name) SELECT char(65 + i % 58) || i, 'Åsa' FROM n";
    from.execute(crowd).await;
    succeeds(&mut copy(&from, &to)).await;
    fails_saying(&mut verify(&to), "players with no credential: 2500").await;
}

#[tokio::test]
async fn a_file_that_is_being_served_is_not_copied() {
    let mut service = Service::start_on(Database::sqlite(), |_| ()).await;
    let to = Database::sqlite();
    fails_saying(&mut copy(&service.database, &to), "a server is running on the source").await;
    assert!(!std::fs::exists(&to.url).unwrap());
    service.stop().await;
    succeeds(&mut copy(&service.database, &to)).await;
}

#[tokio::test]
async fn a_target_on_which_a_server_runs_is_refused_even_if_it_is_empty() {
    let (from, mut target) = (empty(Database::sqlite()).await, Service::start().await);
    fails_saying(&mut copy(&from, &target.database), "in use by another tidelog").await;
    target.restart().await;
    target.stop().await;
    succeeds(&mut copy(&from, &target.database)).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_copy_taken_amid_play_is_sound() {
    let service = Service::start_on(Database::postgres().await, |_| ()).await;
    let copying = async {
        for _ in 0..3 {
            let to = Database::sqlite();
            succeeds(&mut copy(&service.database, &to)).await;
            succeeds(&mut verify(&to)).await;
        }
    };
    amid_play(&service, copying).await;
}

#[tokio::test]
async fn a_target_that_is_not_empty_is_left_as_it_is() {
    let (from, mut target) = (empty(Database::sqlite()).await, Service::start().await);
    let [ada] = target.players().await;
    target.stop().await;
    fails_saying(&mut copy(&from, &target.database), "copy to an empty database").await;
    target.resume().await;
    assert_eq!(ada.player("").await.unwrap().name, "Ada");
}

#[tokio::test]
async fn a_copy_that_differs_is_not_served_and_can_be_taken_again() {
    let service = Service::start_on(Database::sqlite(), |_| ()).await;
    let contents = Contents::fill(&service).await;
    let from = backup_of(&service).await;
    let to = empty(Database::sqlite()).await;
    let garble =
        "CREATE TRIGGER garble AFTER INSERT ON ratings BEGIN UPDATE ratings SET wins = 9; END";
    to.execute(garble).await;
    fails_saying(&mut copy(&from, &to), "`ratings` differs").await;
    for mut command in [serve(&to), verify(&to), copy(&to, &Database::sqlite())] {
        fails_saying(&mut command, "has not finished").await;
    }

    to.execute("DROP TRIGGER garble").await;
    succeeds(&mut copy(&from, &to)).await;
    contents.assert_served_from(to, &service).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_copy_that_is_killed_is_not_served_and_can_be_taken_again() {
    use sqlx::Connection;

    let service = Service::start_on(Database::sqlite(), |_| ()).await;
    let contents = Contents::fill(&service).await;
    let from = backup_of(&service).await;
    let to = empty(Database::postgres().await).await;
    let mut obstacle = sqlx::PgConnection::connect(&to.url).await.unwrap();
    sqlx::raw_sql("BEGIN; LOCK TABLE ratings").execute(&mut obstacle).await.unwrap();
    let mut copying = Process::spawn(&mut copy(&from, &to));
    let waits = "EXISTS (SELECT FROM pg_stat_activity \
                 WHERE datname = current_database() AND wait_event_type = 'Lock')";
    eventually("the copy's last table", async || to.holds(waits).await).await;
    fails_saying(&mut serve(&from), "in use by another tidelog").await;
    copying.kill();
    obstacle.close().await.unwrap();

    fails_saying(&mut serve(&to), "has not finished").await;
    assert!(to.holds("NOT EXISTS (SELECT FROM games)").await);
    succeeds(&mut copy(&from, &to)).await;
    contents.assert_served_from(to, &service).await;
}
