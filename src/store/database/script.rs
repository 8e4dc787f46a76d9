//! Sends many statements in one round trip: to PostgreSQL, or to SQLite's thread.
//!
//! On PostgreSQL, sqlx waits for the answer to each statement that has parameters. So there a script's
//! values are written out as literals, in which no character of a user's text keeps a meaning.

use std::fmt::Write;

use futures_util::TryStreamExt;
use sqlx::{AssertSqlSafe, Executor};

use super::sql::{Connection, Sql, Value};
use crate::store::StoreError;

/// Returns how many rows each statement changed. An error skips the statements after it.
pub async fn run(to: &mut Connection, statements: Vec<Sql>) -> Result<Vec<u64>, StoreError> {
    let count = statements.len();
    let changed: Vec<u64> = match to {
        Connection::Postgres(to) => {
            let results = sqlx::raw_sql(AssertSqlSafe(text_of(&statements))).execute_many(to);
            results.map_ok(|result| result.rows_affected()).try_collect().await?
        }
        // Not `raw_sql`, which takes no parameters and prepares every statement anew.
        Connection::Sqlite(to) => {
            let join = |script: Sql, statement| script.append(statement).push("\n;");
            let script = statements.into_iter().fold(Sql::default(), join);
            let results = to.execute_many(script.for_sqlite());
            results.map_ok(|result| result.rows_affected()).try_collect().await?
        }
    };
    if changed.len() != count {
        return Err(StoreError::Unavailable("it did not answer each statement once".into()));
    }
    Ok(changed)
}

fn text_of(statements: &[Sql]) -> String {
    let mut script = String::new();
    for Sql { text, values } in statements {
        let mut values = values.iter();
        for piece in text.split('?') {
            script.push_str(piece);
            if let Some(value) = values.next() {
                write_literal(&mut script, value);
            }
        }
        script.push_str("\n;");
    }
    script
}

/// A literal has the type that the value would have as a parameter. `E'…'` reads the same whatever
/// `standard_conforming_strings` says.
fn write_literal(script: &mut String, value: &Value) {
    let _ = match value {
        Value::Int(None) => write!(script, "NULL::int8"),
        Value::Text(None) => write!(script, "NULL::text"),
        Value::Bytes(None) => write!(script, "NULL::bytea"),
        Value::Int(Some(number)) => write!(script, "'{number}'::int8"),
        Value::Real(number) => write!(script, "'{number:e}'::float8"),
        Value::Bytes(Some(bytes)) => write!(script, r"E'\\x{}'::bytea", hex::encode(bytes)),
        Value::Text(Some(text)) => {
            script.push_str("E'");
            for letter in text.chars() {
                if letter.is_ascii() && !letter.is_ascii_alphanumeric() {
                    let _ = write!(script, r"\x{:02x}", u32::from(letter));
                } else {
                    script.push(letter);
                }
            }
            write!(script, "'::text")
        }
        Value::Array(values) => {
            for (at, value) in values.iter().enumerate() {
                script.push_str(if at == 0 { "ARRAY[" } else { "," });
                write_literal(script, value);
            }
            write!(script, "]")
        }
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_cannot_leave_its_literal() {
        let text = Sql::new("SELECT ?, ?").bind("é'; -- \\?$1\n").bind(&b"'\0"[..]);
        let numbers = Value::Array(vec![i64::MIN.into(), None::<i64>.into()]);
        let numbers = Sql::new("SELECT 1-?, ?").bind(-0.1).bind(numbers);
        let expected = [
            r"SELECT E'é\x27\x3b\x20\x2d\x2d\x20\x5c\x3f\x241\x0a'::text, E'\\x2700'::bytea",
            "SELECT 1-'-1e-1'::float8, ARRAY['-9223372036854775808'::int8,NULL::int8]",
            "",
        ];
        assert_eq!(text_of(&[text, numbers]), expected.join("\n;"));
    }
}
