//! A transaction that holds its statements back, to send them in as few round trips as it can.

use super::{
    dialect::Dialect,
    postgres,
    sql::{Connection, Row, Sql},
    sqlite,
    statement::{Kind, Statement},
};
use crate::store::StoreError;

/// A server that freezes or is cut off must not keep rows that all the others need. They wait a
/// little longer than it may keep them, as in `run_script`, and give up before the writer does: a
/// statement that went on waiting could commit long after its callers were told to try again.
const BEGIN_POSTGRES: &str =
    "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '3s'; SET LOCAL lock_timeout = '4s'";

pub struct Transaction<'a> {
    connection: &'a mut Connection,
    has_begun: bool,
    queued: Vec<Statement>,
}

impl<'a> Transaction<'a> {
    pub fn new(connection: &'a mut Connection) -> Self {
        Self { connection, has_begun: false, queued: Vec::new() }
    }

    pub fn dialect(&self) -> Dialect {
        match self.connection {
            Connection::Sqlite(_) => Dialect::Sqlite,
            Connection::Postgres(_) => Dialect::Postgres,
        }
    }

    /// They run in order, before the next fetch or the commit.
    pub fn queue(&mut self, statements: impl IntoIterator<Item = Statement>) {
        self.queued.extend(statements);
    }

    pub async fn fetch(&mut self, sql: Sql) -> Result<Vec<Row>, StoreError> {
        self.begin().await?;
        self.send().await?;
        self.connection.fetch(sql).await
    }

    pub async fn commit(&mut self) -> Result<(), StoreError> {
        // A lone statement is a transaction by itself, and so is a batch on PostgreSQL.
        let is_sqlite = self.dialect() == Dialect::Sqlite;
        if is_sqlite && self.queued.len() > 1 {
            self.begin().await?;
        }
        if self.has_begun {
            if !is_sqlite || self.queued.iter().any(Statement::is_guard) {
                self.send().await?;
            }
            self.queued.push(Statement::prepared(Sql::new("COMMIT")));
        }
        self.send().await
    }

    pub(super) async fn roll_back(self) -> Result<(), StoreError> {
        if !self.has_begun {
            return Ok(());
        }
        match self.connection.execute(Sql::new("ROLLBACK")).await {
            // See `Dialect::insert_into`.
            Err(StoreError::Unavailable(cause)) if cause.contains("no transaction is active") => {
                Ok(())
            }
            rolled_back => rolled_back.map(drop),
        }
    }

    async fn begin(&mut self) -> Result<(), StoreError> {
        if !std::mem::replace(&mut self.has_begun, true) {
            match self.connection {
                Connection::Sqlite(_) => {
                    self.queued.insert(0, Statement::plain(Sql::new("BEGIN IMMEDIATE")));
                }
                Connection::Postgres(to) => _ = sqlx::raw_sql(BEGIN_POSTGRES).execute(to).await?,
            }
        }
        Ok(())
    }

    async fn send(&mut self) -> Result<(), StoreError> {
        let mut statements = std::mem::take(&mut self.queued);
        match (&mut *self.connection, &statements[..]) {
            (_, []) => Ok(()),
            (to, [Statement { kind: Kind::Prepared, .. }]) => {
                to.execute(statements.remove(0).sql).await.map(drop)
            }
            (Connection::Sqlite(to), _) => sqlite::batch::run(to, statements).await,
            (Connection::Postgres(to), _) => postgres::batch::run(to, statements).await,
        }
    }
}
