//! A transaction that holds its statements back, to send them in as few round trips as it can.

use std::collections::VecDeque;

use super::{
    dialect::Dialect,
    script,
    sql::{Connection, Row, Sql},
};
use crate::store::StoreError;

const BEGIN_SQLITE: &[&str] = &["BEGIN IMMEDIATE"];
const BEGIN_POSTGRES: &[&str] = &[
    "BEGIN",
    // A server that freezes or is cut off must not keep rows that all the others need.
    "SET LOCAL idle_in_transaction_session_timeout = '3s'",
    // They wait a little longer than that, and give up before the writer does. A script that went
    // on waiting would commit long after its callers were told to try again.
    "SET LOCAL lock_timeout = '4s'",
];

/// A script is prepared and cached as a whole, and two large commits seldom have the same text.
const MAX_SQLITE_SCRIPT_VALUES: usize = 64;

#[derive(Clone)]
pub struct Statement {
    pub(super) sql: Sql,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Plain,
    Guard,
    Secret,
}

impl Statement {
    pub fn plain(sql: Sql) -> Self {
        Self { sql, kind: Kind::Plain }
    }

    /// If it changes no row, what the write was based on no longer holds, and the commit conflicts.
    pub fn guard(sql: Sql) -> Self {
        Self { sql, kind: Kind::Guard }
    }

    /// It joins no script on PostgreSQL, which logs a script that fails, with all its values.
    pub fn secret(sql: Sql) -> Self {
        Self { sql, kind: Kind::Secret }
    }
}

pub struct Transaction<'a> {
    connection: &'a mut Connection,
    has_begun: bool,
    queued: VecDeque<Statement>,
}

impl<'a> Transaction<'a> {
    pub fn new(connection: &'a mut Connection) -> Self {
        Self { connection, has_begun: false, queued: VecDeque::new() }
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
        self.begin();
        self.send().await?;
        self.connection.fetch(sql).await
    }

    pub async fn commit(&mut self) -> Result<(), StoreError> {
        // A lone statement is a transaction by itself.
        if self.has_begun || self.queued.len() > 1 {
            self.begin();
            if self.queued.iter().any(|statement| statement.kind == Kind::Guard) {
                self.send().await?;
            }
            self.queued.push_back(Statement::plain(Sql::new("COMMIT")));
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

    fn begin(&mut self) {
        if !std::mem::replace(&mut self.has_begun, true) {
            let begin = match self.dialect() {
                Dialect::Sqlite => BEGIN_SQLITE,
                Dialect::Postgres => BEGIN_POSTGRES,
            };
            for text in begin.iter().rev() {
                self.queued.push_front(Statement::plain(Sql::new(text)));
            }
        }
    }

    /// How many of the next statements may go together.
    fn script_length(&self) -> usize {
        let queued = self.queued.iter();
        match self.dialect() {
            Dialect::Postgres => queued.take_while(|it| it.kind != Kind::Secret).count(),
            Dialect::Sqlite => {
                let values: usize = queued.map(|it| it.sql.values.len()).sum();
                if values <= MAX_SQLITE_SCRIPT_VALUES { self.queued.len() } else { 0 }
            }
        }
    }

    async fn send(&mut self) -> Result<(), StoreError> {
        while !self.queued.is_empty() {
            let count = self.script_length();
            let (mut sqls, kinds): (Vec<_>, Vec<_>) =
                self.queued.drain(..count.max(1)).map(|it| (it.sql, it.kind)).unzip();
            let changed = match count {
                0 | 1 => vec![self.connection.execute(sqls.remove(0)).await?],
                _ => script::run(self.connection, sqls).await?,
            };
            if kinds.into_iter().zip(changed).any(|outcome| outcome == (Kind::Guard, 0)) {
                return Err(StoreError::Conflict);
            }
        }
        Ok(())
    }
}
