use std::{
    fs,
    io::{Seek, Write as _},
    path::Path,
};

use futures_util::future::join_all;

use crate::{
    limits::MAX_WAL_BYTES,
    store::{
        Access, Store, StoreError, Write,
        database::{
            open::sqlite::{beside, lock},
            sql::Sql,
        },
    },
};

async fn open(path: &Path) -> Store {
    Store::open(path.to_str().unwrap(), Access::ReadWrite).await.unwrap()
}

#[tokio::test]
async fn the_log_stays_short_while_reads_overlap() {
    const COMMIT_BYTES: u64 = 1 << 20;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tidelog.db");
    let store = open(&path).await;
    let read = async || {
        let slow = "WITH RECURSIVE n(i) AS (SELECT COUNT(*) FROM players \
                    UNION ALL SELECT i + 1 FROM n WHERE i < 50000) SELECT COUNT(*) FROM n";
        while store.rows(Sql::new(slow)).await.is_ok() {}
    };
    let write = async {
        let mut longest = 0;
        for _ in 0..2 * MAX_WAL_BYTES / COMMIT_BYTES {
            let sql = Sql::new("REPLACE INTO players (id, name) VALUES ('a', hex(randomblob(?)))");
            store.write(Write::default().and(sql.bind(COMMIT_BYTES as i64 / 2))).await.unwrap();
            longest = longest.max(fs::metadata(beside(&path, "-wal")).unwrap().len());
        }
        longest
    };
    tokio::select! {
        longest = write => assert!(longest < MAX_WAL_BYTES + 3 * COMMIT_BYTES, "{longest}"),
        _ = join_all((0..8).map(|_| read())) => panic!("the reads failed"),
    }
}

fn add_player(id: &str, name: &str) -> Sql {
    Sql::new("INSERT INTO players (id, name) VALUES (?, ?)").bind(id).bind(name)
}

async fn players(store: &Store) -> Vec<String> {
    let all = Sql::new("SELECT id || '=' || name FROM players ORDER BY id");
    store.read(all, |row| row.get(0)).await.unwrap()
}

#[tokio::test]
async fn a_batch_stores_its_values_as_they_are() {
    let folder = tempfile::tempdir().unwrap();
    let store = open(&folder.path().join("tidelog.db")).await;
    // The longest name makes its commit too large for a batch.
    for name in ["", "é'); -- ?", "\0雪", &"long".repeat(2000)] {
        let replace =
            Sql::new("REPLACE INTO players (id, name, age) VALUES ('a', ?, 0-?), (?, ?, ?)");
        let replace = replace.bind(name).bind(-i64::MAX).bind("b").bind("Ben").bind(None::<i64>);
        store
            .write(Write::default().and(replace).and(Sql::new("DELETE FROM outages")))
            .await
            .unwrap();
        let all = Sql::new("SELECT name, age FROM players ORDER BY id");
        let stored = store.read(all, |row| Ok((row.get::<String>(0)?, row.get(1)?))).await;
        assert_eq!(stored.unwrap(), [(name.into(), Some(i64::MAX)), ("Ben".into(), None)]);
    }
}

#[tokio::test]
async fn a_batch_that_fails_midway_stores_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let store = open(&folder.path().join("tidelog.db")).await;
    let begun = || Write::default().and(add_player("a", "Ann"));
    let changes_no_row = Sql::new("DELETE FROM players WHERE id = ?").bind("nobody");
    for write in [begun().and(add_player("a", "Again")), begun().guarded_by(changes_no_row)] {
        let outcome = store.write(write.and(add_player("b", "Ben"))).await;
        assert!(matches!(outcome, Err(StoreError::Conflict)), "{outcome:?}");
        assert_eq!(players(&store).await, [""; 0]);
    }
    store.write(begun().and(add_player("c", "Cy"))).await.unwrap();
    assert_eq!(players(&store).await, ["a=Ann", "c=Cy"]);
}

/// Without it, macOS leaves a commit in the drive's cache.
#[tokio::test]
async fn every_connection_asks_for_a_full_fsync() {
    let folder = tempfile::tempdir().unwrap();
    let store = open(&folder.path().join("tidelog.db")).await;
    let on_the_writer = "INSERT INTO counters SELECT 'full', fullfsync FROM pragma_fullfsync";
    store.write(Write::default().and(Sql::new(on_the_writer))).await.unwrap();
    // `copy` writes through a connection like the readers'.
    let both = "SELECT value + fullfsync FROM counters, pragma_fullfsync WHERE name = 'full'";
    assert_eq!(store.read(Sql::new(both), |row| row.get::<i64>(0)).await.unwrap(), [2]);
}

/// Windows cannot lock a file that is open only for appending.
#[test]
fn the_lock_file_is_open_for_writing_anywhere() {
    let folder = tempfile::tempdir().unwrap();
    let mut file = lock(&folder.path().join("lock")).unwrap();
    for _ in 0..2 {
        file.rewind().and_then(|()| file.write_all(b"x")).unwrap();
    }
    assert_eq!(file.metadata().unwrap().len(), 1);
}
