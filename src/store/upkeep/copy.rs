//! Moves all rows from one database to an empty one, of either kind.
//!
//! The target is marked first. One transaction then fills it, reads it back and removes the mark,
//! so a copy that is cut short leaves no rows, and a database that nothing else will open.

use std::{
    fs::{File, TryLockError},
    io,
    time::Duration,
};

use sha2::{Digest, Sha256};

use crate::store::{
    Access, OpenError, Store, StoreError,
    database::{
        open::sqlite,
        postgres::hosts::SERVERS_LOCK,
        readers::Readers,
        sql::{Connection, Row, Sql, Value},
    },
};

/// With a table's columns, well under either database's limit on the values of a statement.
const PAGE: u32 = 1000;
const MARK: &str = "counters WHERE name = 'unfinished copy'";

type Read = fn(&Row, usize) -> Result<Value, StoreError>;
const INT: Read = |row, column| row.get(column).map(Value::Int);
const REAL: Read = |row, column| row.get(column).map(Value::Real);
const TEXT: Read = |row, column| row.get(column).map(Value::Text);
const BYTES: Read = |row, column| row.get(column).map(Value::Bytes);

struct Layout {
    table: &'static str,
    /// The primary key, with which `columns` begins.
    key: &'static str,
    columns: &'static str,
    types: &'static [Read],
}

/// A table comes before those that refer to it, and `events` before `feed_queue`.
const TABLES: [Layout; 28] = [
    Layout {
        table: "games",
        key: "key",
        columns: "key, id, status, created, pool, rematch, names, summary, annulled, \
                  precision_gains, chat_revision",
        types: &[INT, TEXT, INT, INT, BYTES, TEXT, BYTES, BYTES, INT, BYTES, INT],
    },
    Layout {
        table: "events",
        key: "game, sequence",
        columns: "game, sequence, format, to_move, request, fingerprint, checksum, body",
        types: &[INT, INT, INT, INT, INT, INT, INT, BYTES],
    },
    Layout {
        table: "receipts",
        key: "player, request",
        columns: "player, request, fingerprint, game_id, sequence",
        types: &[TEXT, INT, INT, TEXT, INT],
    },
    Layout {
        table: "listings",
        key: "tag, shelf, game",
        columns: "tag, shelf, game, seats",
        types: &[TEXT, INT, INT, INT],
    },
    Layout { table: "alarms", key: "game", columns: "game, deadline, bot_turn", types: &[INT; 3] },
    Layout {
        table: "seekers",
        key: "game, player",
        columns: "game, player, gap, by_search, pool, kind, rating, while_watching",
        types: &[INT, TEXT, INT, INT, BYTES, INT, REAL, INT],
    },
    Layout {
        table: "erased_ratings",
        key: "game, player",
        columns: "game, player, rating, uncertainty",
        types: &[INT, TEXT, REAL, REAL],
    },
    Layout { table: "outages", key: "began", columns: "began, ended", types: &[INT, INT] },
    Layout { table: "counters", key: "name", columns: "name, value", types: &[TEXT, INT] },
    Layout {
        table: "players",
        key: "id",
        columns: "id, name, age, folded_name",
        types: &[TEXT, TEXT, INT, BYTES],
    },
    Layout {
        table: "credentials",
        key: "hash",
        columns: "hash, player, pending, signed_in, replaces",
        types: &[BYTES, TEXT, INT, INT, BYTES],
    },
    Layout {
        table: "sign_in_codes",
        key: "player",
        columns: "player, hash, expires",
        types: &[TEXT, BYTES, INT],
    },
    Layout {
        table: "blocks",
        key: "player, blocked",
        columns: "player, blocked",
        types: &[TEXT; 2],
    },
    Layout {
        table: "messages",
        key: "game, number",
        columns: "game, number, changed, player, seat, sent, request, fingerprint, body",
        types: &[INT, INT, INT, TEXT, INT, INT, INT, INT, TEXT],
    },
    Layout {
        table: "ladders",
        key: "name",
        columns: "name, number, closed, body",
        types: &[TEXT, INT, INT, BYTES],
    },
    Layout {
        table: "external_ids",
        key: "player",
        columns: "player, external_id, subject",
        types: &[TEXT, TEXT, BYTES],
    },
    Layout { table: "suspensions", key: "player", columns: "player, hash", types: &[TEXT, BYTES] },
    Layout {
        table: "ratings",
        key: "player, kind",
        columns: "player, kind, rating, uncertainty, games, wins, standing, custom_game, ladder, \
                  game_kind",
        types: &[TEXT, INT, REAL, REAL, INT, INT, REAL, TEXT, TEXT, INT],
    },
    Layout {
        table: "scripts",
        key: "version",
        columns: "version, source, encoding",
        types: &[TEXT, BYTES, TEXT],
    },
    Layout {
        table: "tournaments",
        key: "key",
        columns: "key, id, status, format, is_public, organiser, revision, game_changes, due, \
                  round_break, break_end, announcements, summary",
        types: &[INT, TEXT, INT, INT, INT, TEXT, INT, INT, INT, INT, INT, INT, BYTES],
    },
    Layout {
        table: "entrants",
        key: "tournament, player",
        columns: "tournament, player, status, is_invited, place, is_withdrawn, is_disqualified",
        types: &[INT, TEXT, INT, INT, INT, INT, INT],
    },
    Layout {
        table: "pairings",
        key: "tournament, number",
        columns: "tournament, number, round, first_seed, second_seed, result, set_by_organiser, \
                  game_id, is_running, is_forfeit, higher_seed_goes_on",
        types: &[INT, INT, INT, INT, INT, INT, INT, TEXT, INT, INT, INT],
    },
    Layout {
        table: "announcements",
        key: "tournament, sequence",
        columns: "tournament, sequence, summary",
        types: &[INT, INT, BYTES],
    },
    Layout { table: "feed_queue", key: "id", columns: "id, entries", types: &[INT, TEXT] },
    Layout {
        table: "feed",
        key: "page",
        columns: "page, mark, created, entries",
        types: &[INT, INT, INT, BYTES],
    },
    Layout {
        table: "webhooks",
        key: "id",
        columns: "id, page, holder, held_until",
        types: &[INT; 4],
    },
    Layout {
        table: "webhook_events",
        key: "game, sequence",
        columns: "game, sequence, page, mark, entry",
        types: &[INT; 5],
    },
    Layout {
        table: "webhook_games",
        key: "game",
        columns: "game, sequence, message, failures, first_failure, due",
        types: &[INT; 6],
    },
];

#[derive(Debug, thiserror::Error)]
pub enum CopyError {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error("the target has games or players already; copy to an empty database")]
    NotEmpty,
    #[error(
        "a server is running on the source, and its next moves would be left behind; stop it first, or use `tidelog backup`"
    )]
    SourceIsServed,
    #[error("cannot tell whether a server is running on the source: {0}")]
    SourceLock(io::Error),
    #[error("the target is in use by another tidelog; stop it first")]
    TargetIsServed,
    #[error("cannot read the source: {0}")]
    Source(StoreError),
    #[error("cannot write to the target: {0}")]
    Target(#[from] StoreError),
    #[error("the copy of the table `{0}` differs from the original, so nothing was kept")]
    Differs(&'static str),
}

pub struct Copied {
    pub games: u64,
    pub events: u64,
    pub players: u64,
}

/// Reads a table in the order of its key, which both databases agree on, and hashes what it reads.
struct Scan {
    layout: &'static Layout,
    last_key: Option<Vec<Value>>,
    hash: Sha256,
}

impl Scan {
    fn new(layout: &'static Layout) -> Self {
        Self { layout, last_key: None, hash: Sha256::new() }
    }

    async fn next(&mut self, from: &mut Connection) -> Result<Option<Vec<Vec<Value>>>, StoreError> {
        let Layout { table, key, columns, types } = *self.layout;
        let mut sql = Sql::new("SELECT ").push(columns).push(" FROM ").push(table);
        if let Some(last) = self.last_key.clone() {
            sql = sql.push(" WHERE (").push(key).push(") > ").list(last);
        }
        let rows = from.fetch(sql.push(" ORDER BY ").push(key).push(" LIMIT ?").bind(PAGE)).await?;
        let values = |row| types.iter().enumerate().map(|(at, read)| read(row, at)).collect();
        let page: Vec<Vec<Value>> = rows.iter().map(values).collect::<Result<_, _>>()?;
        let Some(last) = page.last() else { return Ok(None) };
        self.last_key = Some(last[..key.split(',').count()].to_vec());
        page.iter().flatten().for_each(|value| self.take_in(value));
        Ok(Some(page))
    }

    fn take_in(&mut self, value: &Value) {
        let mut add = |bytes: Option<&[u8]>| {
            self.hash.update(bytes.map_or(usize::MAX, <[u8]>::len).to_le_bytes());
            self.hash.update(bytes.unwrap_or_default());
        };
        match value {
            Value::Int(number) => add(number.map(i64::to_le_bytes).as_ref().map(|it| &it[..])),
            Value::Real(number) => add(Some(&number.to_le_bytes())),
            Value::Text(text) => add(text.as_deref().map(str::as_bytes)),
            Value::Bytes(bytes) => add(bytes.as_deref()),
            Value::Array(values) => values.iter().for_each(|value| self.take_in(value)),
        }
    }
}

impl Store {
    pub(in crate::store) async fn is_unfinished_copy(&self) -> Result<bool, StoreError> {
        Ok(!self.rows(Sql::new("SELECT name FROM ").push(MARK)).await?.is_empty())
    }

    /// `progress` gets the steps done and their total. Writing a row is one, and checking it one.
    pub async fn copy_to(
        &self,
        database: &str,
        progress: impl Fn(u64, u64),
    ) -> Result<Copied, CopyError> {
        let _lock = self.lock_source()?;
        let mut from = self.connect().await.map_err(CopyError::Source)?;
        let target = Self::open_as_it_is(database, Access::CopyTarget).await?;
        let copied = async {
            let mut to = target.connect().await?;
            let copied = copy(&mut from, &mut to, progress).await;
            let _ = to.close().await;
            copied
        };
        let copied = copied.await;
        target.close().await;
        let _ = from.close().await;
        copied
    }

    /// Servers may go on with PostgreSQL, for which a copy is also the way to back up.
    fn lock_source(&self) -> Result<Option<File>, CopyError> {
        let Readers::Sqlite(readers) = &self.readers else { return Ok(None) };
        sqlite::keep_servers_out(readers.options.get_filename()).map_err(|error| match error {
            TryLockError::WouldBlock => CopyError::SourceIsServed,
            TryLockError::Error(error) => CopyError::SourceLock(error),
        })
    }
}

async fn copy(
    from: &mut Connection,
    to: &mut Connection,
    progress: impl Fn(u64, u64),
) -> Result<Copied, CopyError> {
    let (copied, rows) = survey(from).await.map_err(CopyError::Source)?;
    claim(to).await?;
    let mut done = 0;
    let mut advance = |page: &[Vec<Value>]| {
        done += page.len() as u64;
        progress(done, 2 * rows);
    };
    for layout in &TABLES {
        // Migrating, serving, or a trigger on what has just been copied may have left rows.
        to.execute(Sql::new("DELETE FROM ").push(layout.table)).await?;
        let (mut original, mut copy) = (Scan::new(layout), Scan::new(layout));
        while let Some(page) = original.next(from).await.map_err(CopyError::Source)? {
            advance(&page);
            let insert = Sql::new("INSERT INTO ").push(layout.table).push(" (");
            to.execute(insert.push(layout.columns).push(") VALUES ").rows(page)).await?;
        }
        if matches!(to, Connection::Postgres(_)) {
            // Or the planner, taking the table for empty, would sort all of it for each page.
            to.execute(Sql::new("ANALYZE ").push(layout.table)).await?;
        }
        while let Some(page) = copy.next(to).await? {
            advance(&page);
        }
        if original.hash.finalize() != copy.hash.finalize() {
            return Err(CopyError::Differs(layout.table));
        }
    }
    for table in ["games", "tournaments"] {
        let last_key = last_key(from, table).await.map_err(CopyError::Source)?;
        continue_keys(to, table, last_key).await?;
    }
    if matches!(to, Connection::Postgres(_)) {
        let queue =
            "SELECT setval(pg_get_serial_sequence('feed_queue', 'id'), MAX(id)) FROM feed_queue";
        to.execute(Sql::new(queue)).await?;
    }
    to.execute(Sql::new("COMMIT")).await?;
    Ok(copied)
}

/// It may be an erased row's. The feed may still hold that key, so no new row may get it.
async fn last_key(from: &mut Connection, table: &'static str) -> Result<i64, StoreError> {
    let last = match from {
        Connection::Sqlite(_) => Sql::new("SELECT seq FROM sqlite_sequence WHERE name = ?"),
        Connection::Postgres(_) => Sql::new(
            "SELECT GREATEST(MAX(key), pg_sequence_last_value(pg_get_serial_sequence(?, 'key'))) FROM ",
        )
        .push(table),
    };
    let last = from.fetch(last.bind(table)).await?.first().map(|row| row.get(0)).transpose()?;
    Ok(last.unwrap_or(None).unwrap_or(0))
}

async fn continue_keys(to: &mut Connection, table: &str, last: i64) -> Result<(), StoreError> {
    let set = match to {
        Connection::Sqlite(_) => {
            to.execute(Sql::new("DELETE FROM sqlite_sequence WHERE name = ?").bind(table)).await?;
            Sql::new("INSERT INTO sqlite_sequence VALUES (?, ?)").bind(table).bind(last)
        }
        Connection::Postgres(_) => {
            Sql::new("SELECT setval(pg_get_serial_sequence(?, 'key'), ?, false)")
                .bind(table)
                .bind(last.saturating_add(1))
        }
    };
    to.execute(set).await.map(drop)
}

/// Begins the snapshot that is copied, and counts its rows.
async fn survey(from: &mut Connection) -> Result<(Copied, u64), StoreError> {
    from.begin_snapshot().await?;
    let (mut copied, mut rows) = (Copied { games: 0, events: 0, players: 0 }, 0);
    for Layout { table, .. } in &TABLES {
        let count = from.count(Sql::new(table)).await?;
        rows += count;
        match *table {
            "games" => copied.games = count,
            "events" => copied.events = count,
            "players" => copied.players = count,
            _ => {}
        }
    }
    Ok((copied, rows))
}

/// Commits the mark, and begins the transaction that replaces all rows, that one too.
async fn claim(to: &mut Connection) -> Result<(), CopyError> {
    begin_alone(to).await?;
    let contents = "(SELECT 1 FROM games UNION ALL SELECT 1 FROM players \
                    UNION ALL SELECT 1 FROM tournaments UNION ALL SELECT 1 FROM suspensions \
                    UNION ALL SELECT 1 FROM ladders LIMIT 1) AS contents";
    if to.count(Sql::new(contents)).await? > 0 {
        return Err(CopyError::NotEmpty);
    }
    let mark = "INSERT INTO counters VALUES ('unfinished copy', 1) ON CONFLICT DO NOTHING";
    to.execute(Sql::new(mark)).await?;
    to.execute(Sql::new("COMMIT")).await?;
    begin_alone(to).await
}

/// Begins a transaction during which no server has the target. A SQLite file is locked already.
async fn begin_alone(to: &mut Connection) -> Result<(), CopyError> {
    to.execute(Sql::new("BEGIN")).await?;
    if matches!(to, Connection::Sqlite(_)) {
        return Ok(());
    }
    // PostgreSQL takes a moment to notice that a server has gone. To queue for the lock would keep
    // a running one from connecting.
    for _ in 0..20 {
        let lock = Sql::new("pg_try_advisory_xact_lock").push(SERVERS_LOCK);
        if to.count(lock.push(" AS is_locked WHERE is_locked")).await? > 0 {
            return Ok(());
        }
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    Err(CopyError::TargetIsServed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn every_table_and_column_of_the_schema_is_copied() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tidelog.db");
        let store = Store::open(path.to_str().unwrap(), Access::ReadWrite).await.unwrap();
        let schema = Sql::new(
            "SELECT t.name, group_concat(c.name, ', ' ORDER BY cid), \
                    group_concat(c.name, ', ' ORDER BY pk) FILTER (WHERE pk > 0) \
             FROM sqlite_schema t, pragma_table_info(t.name) c \
             WHERE t.type = 'table' AND t.name NOT IN ('_sqlx_migrations', 'sqlite_sequence') \
             GROUP BY 1 ORDER BY 1",
        );
        let read = |row: &Row| Ok([row.get::<String>(0)?, row.get(1)?, row.get(2)?]);
        let mut copied = TABLES.map(|it| [it.table, it.columns, it.key].map(String::from));
        copied.sort();
        assert_eq!(store.read(schema, read).await.unwrap(), copied);
        for Layout { key, columns, types, .. } in TABLES {
            assert!(columns.starts_with(key) && columns.split(',').count() == types.len());
        }
    }
}
