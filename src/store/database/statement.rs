//! One step of a transaction.

use super::sql::Sql;

#[derive(Clone)]
pub struct Statement {
    pub(super) sql: Sql,
    pub(super) kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Plain,
    Guard,
    Prepared,
}

impl Statement {
    pub fn plain(sql: Sql) -> Self {
        Self { sql, kind: Kind::Plain }
    }

    /// If it changes no row, what the write was based on no longer holds, and the commit conflicts.
    pub fn guard(sql: Sql) -> Self {
        Self { sql, kind: Kind::Guard }
    }

    /// If it is alone, PostgreSQL gets it outside a batch, and so plans it only once. Should it
    /// fail there, PostgreSQL logs the key at fault, so its tables must hold nothing about people.
    pub fn prepared(sql: Sql) -> Self {
        Self { sql, kind: Kind::Prepared }
    }

    pub(super) fn is_guard(&self) -> bool {
        self.kind == Kind::Guard
    }
}
