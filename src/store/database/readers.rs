//! The pool of connections for reads.

use std::{fs::File, sync::Arc};

use sqlx::SqlitePool;

use super::{
    dialect::Dialect,
    postgres::readers::PgReaders,
    sql::{Row, Sql, in_time, wrap},
    sqlite::{prunes::Prunes, wal::Reads},
};
use crate::store::StoreError;

/// Connections for single statements. Each read is taken whole, so no cursor holds up checkpoints.
pub enum Readers {
    Sqlite(SqliteReaders),
    Postgres(Arc<PgReaders>),
}

pub struct SqliteReaders {
    pub pool: SqlitePool,
    pub(super) reads: Reads,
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
        Box::pin(in_time(async {
            Ok(match self {
                Self::Sqlite(SqliteReaders { pool, reads, .. }) => {
                    let mut connection = pool.acquire().await?;
                    let _reading = reads.begin().await;
                    wrap(sql.for_sqlite().fetch_all(&mut *connection).await?, Row::Sqlite)
                }
                Self::Postgres(pool) => pool.clone().fetch(sql).await?,
            })
        }))
        .await
    }

    pub async fn close(&self) {
        match self {
            Self::Sqlite(readers) => readers.pool.close().await,
            Self::Postgres(pool) => pool.close().await,
        }
    }
}
