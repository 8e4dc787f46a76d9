//! Hands a statement many rows of numbers at once.

use crate::store::database::sql::{Sql, Value};

/// With the widest row, well under either database's limit on the values of a statement.
pub const MAX_GIVEN_ROWS: usize = 512;

/// The table `given`, whose columns both databases name `column1`, `column2` and so on.
///
/// Each number of rows needs a prepared statement of its own, so rows of zeroes fill it up to a
/// power of two. No game has the key 0.
pub fn given<const N: usize>(rows: &[[i64; N]]) -> Sql {
    let filled = rows.iter().copied().chain(std::iter::repeat([0; N]));
    let filled = filled.take(rows.len().next_power_of_two()).map(|row| row.map(Value::from));
    Sql::new("(VALUES ").rows(filled).push(") AS given")
}
