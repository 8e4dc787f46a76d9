//! Connections for reading from PostgreSQL.
//!
//! sqlx's pool pings before and after each use, which triples the trips of a read. It also waits
//! for the second ping without end, so a database that vanishes in a failover would keep all its
//! connections taken.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::Semaphore;

use super::hosts::Hosts;
use crate::{
    limits::POSTGRES_READERS,
    store::{
        StoreError,
        database::sql::{Connection, Row, Sql, in_time},
    },
};

pub struct PgReaders {
    pub hosts: Arc<Hosts>,
    permits: Arc<Semaphore>,
    idle: Mutex<Vec<Connection>>,
}

impl PgReaders {
    pub fn new(hosts: Arc<Hosts>) -> Arc<Self> {
        Arc::new(Self {
            hosts,
            permits: Semaphore::new(POSTGRES_READERS).into(),
            idle: Mutex::default(),
        })
    }

    pub async fn fetch(self: Arc<Self>, sql: Sql) -> Result<Vec<Row>, StoreError> {
        let closed = || StoreError::Unavailable("it has been closed".into());
        let permit = self.permits.clone().acquire_owned().await.map_err(|_| closed())?;
        // In a task, so that a caller who goes away does not cost a connection.
        let reading = tokio::spawn(async move {
            let _permit = permit;
            let rows = in_time(self.read(sql)).await;
            rows.inspect_err(|_| self.idle().clear())
        });
        reading.await.map_err(|_| closed())?
    }

    async fn read(&self, sql: Sql) -> Result<Vec<Row>, StoreError> {
        let idle = self.idle().pop();
        if let Some(connection) = idle {
            match self.read_on(connection, sql.clone()).await {
                // The database may have restarted since, or ended idle connections.
                Err(StoreError::Unavailable(_)) => {}
                rows => return rows,
            }
        }
        self.read_on(Connection::Postgres(self.hosts.connect().await?), sql).await
    }

    /// Keeps the connection only if it has answered.
    async fn read_on(&self, mut connection: Connection, sql: Sql) -> Result<Vec<Row>, StoreError> {
        let rows = connection.fetch(sql).await?;
        self.idle().push(connection);
        Ok(rows)
    }

    pub async fn close(&self) {
        self.permits.close();
        let idle = std::mem::take(&mut *self.idle());
        for connection in idle {
            let _ = connection.close().await;
        }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Connection>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
