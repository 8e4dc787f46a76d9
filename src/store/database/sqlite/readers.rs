//! Connections for reading from SQLite. sqlx's pool pings a connection's thread after each use,
//! which doubles the cost of a small read.

use std::{
    fs::File,
    pin::pin,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use sqlx::{ConnectOptions, Connection, SqliteConnection, sqlite::SqliteConnectOptions};
use tokio::{
    sync::{Semaphore, SemaphorePermit},
    time::{Instant, timeout},
};

use super::{prunes::Prunes, wal::Reads};
use crate::{
    limits::{DATABASE_BUSY_TIMEOUT, MAX_CAPACITY_WAIT, SQLITE_READERS},
    store::{
        StoreError,
        database::sql::{Row, Sql, in_time, wrap},
    },
};

pub struct SqliteReaders {
    pub options: SqliteConnectOptions,
    permits: Semaphore,
    /// Kept open, so that reads go on when no file can be opened or made.
    idle: Mutex<Vec<SqliteConnection>>,
    reads: Reads,
    /// How many reads have had their answer.
    answered: AtomicU64,
    pub prunes: Prunes,
    /// Held by a prune.
    _pruning: Option<File>,
}

/// Gives its connection back, also if the reader goes away.
struct Lent<'a>(&'a SqliteReaders, Option<SqliteConnection>);

impl Drop for Lent<'_> {
    fn drop(&mut self) {
        self.0.idle().extend(self.1.take());
    }
}

impl SqliteReaders {
    pub async fn open(
        options: SqliteConnectOptions,
        reads: Reads,
        prunes: Prunes,
        _pruning: Option<File>,
    ) -> Result<Self, sqlx::Error> {
        let idle = vec![options.connect().await?].into();
        let permits = Semaphore::new(SQLITE_READERS as usize);
        Ok(Self { options, permits, idle, reads, answered: 0.into(), prunes, _pruning })
    }

    pub async fn fetch(&self, sql: Sql) -> Result<Vec<Row>, StoreError> {
        let _permit = self.wait_for_permit().await?;
        let mut lent = Lent(self, self.idle().pop());
        let rows = in_time(async {
            let connection = match &mut lent.1 {
                Some(connection) => connection,
                none => none.insert(Box::pin(self.options.connect()).await?),
            };
            let _reading = self.reads.begin().await;
            Ok(wrap(sql.for_sqlite().fetch_all(connection).await?, Row::Sqlite))
        });
        rows.await.inspect(|_| _ = self.answered.fetch_add(1, Relaxed))
    }

    /// A read waits for as long as the queue moves: a crowd is no outage.
    async fn wait_for_permit(&self) -> Result<SemaphorePermit<'_>, sqlx::Error> {
        let (mut acquiring, began) = (pin!(self.permits.acquire()), Instant::now());
        loop {
            let answered = self.answered.load(Relaxed);
            if let Ok(permit) = timeout(DATABASE_BUSY_TIMEOUT, &mut acquiring).await {
                return permit.map_err(|_| sqlx::Error::PoolClosed);
            }
            if self.answered.load(Relaxed) == answered || began.elapsed() >= MAX_CAPACITY_WAIT {
                return Err(sqlx::Error::PoolTimedOut);
            }
        }
    }

    /// Waits for the reads under way.
    pub async fn close(&self) {
        let _all = self.permits.acquire_many(SQLITE_READERS).await;
        self.permits.close();
        let idle = std::mem::take(&mut *self.idle());
        for connection in idle {
            let _ = connection.close().await;
        }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<SqliteConnection>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
