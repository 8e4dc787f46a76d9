//! Sends many statements to PostgreSQL in one round trip, as the parameters of the function
//! `run_script`. No value is ever part of a statement's text, which PostgreSQL may log.

use std::fmt::Write;

use sqlx::PgConnection;

use crate::store::{
    StoreError,
    database::{
        sql::{Sql, Value},
        statement::Statement,
    },
};

/// They take effect all together or not at all.
pub async fn run(to: &mut PgConnection, statements: Vec<Statement>) -> Result<(), StoreError> {
    let are_guards = Vec::from_iter(statements.iter().map(Statement::is_guard));
    let (texts, values): (Vec<_>, Vec<_>) = statements.into_iter().map(|it| split(it.sql)).unzip();
    let counts = Vec::from_iter(values.iter().map(|values| values.len() as i32));
    let values = Vec::from_iter(values.into_iter().flatten());
    let script = sqlx::query_scalar("SELECT run_script($1, $2, $3, $4)");
    let script = script.bind(texts).bind(are_guards).bind(counts).bind(values);
    if script.fetch_one(to).await? { Ok(()) } else { Err(StoreError::Conflict) }
}

/// The statement's text, and the array of text that it refers to as `$1`.
fn split(sql: Sql) -> (String, Vec<Option<String>>) {
    let (mut text, mut array, mut values) = (String::new(), Vec::new(), sql.values.into_iter());
    for piece in sql.text.split('?') {
        text.push_str(piece);
        if let Some(value) = values.next() {
            let (first, is_array) = (array.len() + 1, matches!(value, Value::Array(_)));
            let type_name = add(&mut array, value);
            let _ = match is_array {
                true => write!(text, "($1[{first}:{}])::{type_name}[]", array.len()),
                false => write!(text, "($1[{first}])::{type_name}"),
            };
        }
    }
    (text, array)
}

/// Returns the type of the value, or of its elements.
fn add(array: &mut Vec<Option<String>>, value: Value) -> &'static str {
    let (type_name, text) = match value {
        Value::Int(number) => ("int8", number.map(|number| number.to_string())),
        Value::Real(number) => ("float8", Some(format!("{number:e}"))),
        Value::Text(text) => ("text", text),
        Value::Bytes(bytes) => ("bytea", bytes.map(|bytes| format!(r"\x{}", hex::encode(bytes)))),
        Value::Array(values) => return values.into_iter().fold("int8", |_, it| add(array, it)),
    };
    array.push(text);
    type_name
}
