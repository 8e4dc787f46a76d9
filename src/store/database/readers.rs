//! The pool of connections for reads.

use std::{
    fs::File,
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use sqlx::SqlitePool;
use tokio::time::timeout;

use super::{
    dialect::Dialect,
    postgres::readers::PgReaders,
    sql::{Row, Sql, in_time, wrap},
    sqlite::{prunes::Prunes, wal::Reads},
};
use crate::{limits::DATABASE_BUSY_TIMEOUT, store::StoreError};

/// Connections for single statements. Each read is taken whole, so no cursor holds up checkpoints.
pub enum Readers {
    Sqlite(SqliteReaders),
    Postgres(Arc<PgReaders>),
}

pub struct SqliteReaders {
    pub pool: SqlitePool,
    pub(super) reads: Reads,
    /// How many reads have had their answer.
    pub(super) answered: AtomicU64,
    pub prunes: Prunes,
    /// Held by a prune.
    pub(super) _pruning: Option<File>,
}

impl Readers {
    pub fn dialect(&self) -> Dialect {
        match self {
            Self::Sqlite(_) => Dialect::Sqlite,
            Self::Postgres(_) => Dialect::Postgres,
        }
    }

    pub async fn fetch(&self, sql: Sql) -> Result<Vec<Row>, StoreError> {
        // Boxed, so that every future that may read does not carry the drivers' state around.
        match self {
            Self::Sqlite(readers) => Box::pin(readers.fetch(sql)).await,
            Self::Postgres(pool) => Box::pin(in_time(pool.clone().fetch(sql))).await,
        }
    }

    pub async fn close(&self) {
        match self {
            Self::Sqlite(readers) => readers.pool.close().await,
            Self::Postgres(pool) => pool.close().await,
        }
    }
}

impl SqliteReaders {
    /// A read waits for a connection for as long as the queue moves: a crowd is no outage.
    async fn fetch(&self, sql: Sql) -> Result<Vec<Row>, StoreError> {
        let mut acquiring = pin!(self.pool.acquire());
        let mut connection = loop {
            let answered = self.answered.load(Relaxed);
            match timeout(DATABASE_BUSY_TIMEOUT, &mut acquiring).await {
                Ok(acquired) => break acquired?,
                Err(_) if self.answered.load(Relaxed) != answered => {}
                Err(_) => return Err(sqlx::Error::PoolTimedOut.into()),
            }
        };
        let rows = in_time(async {
            let _reading = self.reads.begin().await;
            Ok(wrap(sql.for_sqlite().fetch_all(&mut *connection).await?, Row::Sqlite))
        });
        rows.await.inspect(|_| _ = self.answered.fetch_add(1, Relaxed))
    }
}
