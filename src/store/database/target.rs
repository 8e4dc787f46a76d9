//! How to reach a database for writing.

use std::sync::Arc;

use sqlx::{Connection as _, SqliteConnection, sqlite::SqliteConnectOptions};

use super::{postgres::hosts::Hosts, sql::Connection};
use crate::store::StoreError;

pub enum Target {
    Sqlite(Box<SqliteConnectOptions>),
    Postgres(Arc<Hosts>),
}

impl Target {
    pub async fn connect(&self) -> Result<Connection, StoreError> {
        Ok(match self {
            Self::Sqlite(to) => Connection::Sqlite(SqliteConnection::connect_with(to).await?),
            Self::Postgres(to) => Connection::Postgres(to.connect().await?),
        })
    }
}
