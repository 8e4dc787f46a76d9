//! Statements about many rows, in the form that each database is fastest with.
//!
//! PostgreSQL is a round trip away, so it gets one statement with an array for each column. SQLite
//! has no arrays and no trips, so it gets a statement for each batch of rows.

use super::sql::{Sql, Value};

/// Each number of rows needs a prepared statement of its own, and this bounds how many there are.
const SQLITE_BATCH: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Sqlite,
    Postgres,
}

impl Dialect {
    /// Begins an insert whose failure ends the transaction, as it always does on PostgreSQL. SQLite
    /// would otherwise copy each page that it changes, to be able to undo that one statement.
    pub fn insert_into(self, table: &'static str) -> Sql {
        Sql::new(if self == Self::Sqlite { "INSERT OR ROLLBACK INTO " } else { "INSERT INTO " })
            .push(table)
    }

    /// Statements that insert the rows. `statement` puts its argument where `VALUES …` would be.
    pub fn with_rows<const COLUMNS: usize>(
        self,
        rows: impl IntoIterator<Item = [Value; COLUMNS]>,
        statement: impl Fn(Sql) -> Sql,
    ) -> Vec<Sql> {
        self.batches(rows, |rows| match self {
            Self::Sqlite => statement(Sql::new("VALUES ").rows(rows)),
            Self::Postgres => {
                let mut columns = [const { Vec::new() }; COLUMNS];
                for row in rows {
                    columns.iter_mut().zip(row).for_each(|(column, value)| column.push(value));
                }
                statement(Sql::new("SELECT * FROM unnest").list(columns.map(Value::Array)))
            }
        })
    }

    /// Statements that cover the keys. `statement` puts its argument where `IN (…)` would be.
    pub fn with_keys<K: Into<Value>>(
        self,
        keys: impl IntoIterator<Item = K>,
        statement: impl Fn(Sql) -> Sql,
    ) -> Vec<Sql> {
        self.batches(keys.into_iter().map(Into::<Value>::into), |keys| match self {
            Self::Sqlite => statement(Sql::new("IN ").list(keys)),
            Self::Postgres => statement(Sql::new("= ANY(?)").bind(Value::Array(keys))),
        })
    }

    /// Joins changes into one statement, where the database can. There none of them sees what the
    /// others do, so none may need to, and no two may change the same row.
    pub fn together(self, changes: Vec<Sql>) -> Vec<Sql> {
        const OPENINGS: [&str; 3] = ["WITH a AS (", ", b AS (", ", c AS ("];
        if self == Self::Sqlite || changes.len() < 2 {
            return changes;
        }
        // PostgreSQL runs the main statement first, so it comes first in both dialects.
        let mut changes = changes.into_iter();
        let (main, mut joined) = (changes.next().unwrap_or_default(), Sql::default());
        for (opening, change) in OPENINGS.into_iter().zip(&mut changes) {
            joined = joined.push(opening).append(change).push(") ");
        }
        [joined.append(main)].into_iter().chain(changes).collect()
    }

    fn batches<T>(
        self,
        items: impl IntoIterator<Item = T>,
        statement: impl Fn(Vec<T>) -> Sql,
    ) -> Vec<Sql> {
        let size = if self == Self::Sqlite { SQLITE_BATCH } else { usize::MAX };
        let (mut items, mut statements) = (items.into_iter().peekable(), Vec::new());
        while items.peek().is_some() {
            statements.push(statement(items.by_ref().take(size).collect()));
        }
        statements
    }
}
