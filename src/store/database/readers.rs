//! The pool of connections for reads.

use std::sync::Arc;

use super::{
    dialect::Dialect,
    postgres::readers::PgReaders,
    sql::{Row, Sql, in_time},
    sqlite::readers::SqliteReaders,
};
use crate::store::StoreError;

/// Connections for single statements. Each read is taken whole, so no cursor holds up checkpoints.
pub enum Readers {
    Sqlite(Box<SqliteReaders>),
    Postgres(Arc<PgReaders>),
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
            Self::Sqlite(readers) => readers.close().await,
            Self::Postgres(pool) => pool.close().await,
        }
    }
}
