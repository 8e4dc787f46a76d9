//! Sends a small commit to SQLite's thread in one trip.
//!
//! sqlx takes several statements only without parameters, so the values are written out: as
//! numbers and hex digits, in which no character of a user's text keeps a meaning.

use std::fmt::Write;

use futures_util::TryStreamExt;
use sqlx::{AssertSqlSafe, SqliteConnection};

use crate::store::{
    StoreError,
    database::{sql::Value, statement::Statement},
};

/// A batch is parsed each time. Beyond this size, a trip for each prepared statement costs less.
const MAX_BATCH_BYTES: usize = 4096;

/// An error skips the statements after it. A guard that changes no row may not.
pub async fn run(to: &mut SqliteConnection, statements: Vec<Statement>) -> Result<(), StoreError> {
    if statements.len() > 1
        && let Some(batch) = text_of(&statements)
    {
        let results: Vec<_> =
            sqlx::raw_sql(AssertSqlSafe(batch)).execute_many(to).try_collect().await?;
        let mut outcomes = statements.iter().zip(results);
        return outcomes.try_for_each(|(it, result)| check(it.is_guard(), result.rows_affected()));
    }
    for statement in statements {
        let is_guard = statement.is_guard();
        check(is_guard, statement.sql.for_sqlite().execute(&mut *to).await?.rows_affected())?;
    }
    Ok(())
}

fn check(is_guard: bool, changed_rows: u64) -> Result<(), StoreError> {
    if is_guard && changed_rows == 0 { Err(StoreError::Conflict) } else { Ok(()) }
}

/// `None` if it would be too long, or has a value that cannot be written out.
fn text_of(statements: &[Statement]) -> Option<String> {
    let mut batch = String::new();
    for Statement { sql, .. } in statements {
        let mut values = sql.values.iter();
        for piece in sql.text.split('?') {
            batch.push_str(piece);
            if let Some(value) = values.next() {
                write_literal(&mut batch, value)?;
            }
        }
        batch.push_str("\n;");
    }
    Some(batch)
}

fn write_literal(batch: &mut String, value: &Value) -> Option<()> {
    let space = MAX_BATCH_BYTES.checked_sub(batch.len())?;
    let hex = |bytes: &[u8]| (2 * bytes.len() <= space).then(|| hex::encode(bytes));
    let written = match value {
        Value::Int(None) | Value::Text(None) | Value::Bytes(None) => write!(batch, "NULL"),
        // In brackets, or `1-?` could begin a comment.
        Value::Int(Some(number)) => write!(batch, "({number})"),
        Value::Bytes(Some(bytes)) => write!(batch, "x'{}'", hex(bytes)?),
        Value::Text(Some(text)) => write!(batch, "CAST(x'{}' AS TEXT)", hex(text.as_bytes())?),
        // SQLite does not promise to read a decimal as the nearest float.
        Value::Real(_) | Value::Array(_) => return None,
    };
    written.ok()
}
