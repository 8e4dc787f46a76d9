//! One way to put a statement to either database.

use std::fmt::Write;

use sqlx::{
    AssertSqlSafe, Connection as _, Database, Decode, Encode, PgConnection, Postgres, Row as _,
    Sqlite, SqliteConnection, Type, postgres::PgRow, query::Query, sqlite::SqliteRow,
};

use crate::{
    limits::DATABASE_TIMEOUT,
    matches::{GameId, PlayerId, Time, TournamentId},
    store::StoreError,
};

/// A null has a type too, since PostgreSQL wants one.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Int(Option<i64>),
    Real(f64),
    Text(Option<String>),
    Bytes(Option<Vec<u8>>),
    /// Only for PostgreSQL. It has at least one value, and all are of one type.
    Array(Vec<Value>),
}

macro_rules! values {
    ($($from:ty => $make:expr,)*) => {$(
        impl From<$from> for Value {
            fn from(value: $from) -> Self {
                $make(value)
            }
        }
    )*};
}

values! {
    Option<i64> => Self::Int,
    i64 => |number| Self::Int(Some(number)),
    i32 => |number| Self::from(i64::from(number)),
    u32 => |number| Self::from(i64::from(number)),
    Time => |Time(millis)| Self::from(millis),
    Option<Time> => |time: Option<Time>| Self::Int(time.map(|Time(millis)| millis)),
    f64 => Self::Real,
    String => |text| Self::Text(Some(text)),
    &str => |text| Self::from(String::from(text)),
    &GameId => |id| Self::from(GameId::as_str(id)),
    &PlayerId => |id| Self::from(PlayerId::as_str(id)),
    &TournamentId => |id| Self::from(TournamentId::as_str(id)),
    Option<Vec<u8>> => Self::Bytes,
    Vec<u8> => |bytes| Self::Bytes(Some(bytes)),
    &[u8] => |bytes| Self::from(Vec::from(bytes)),
}

/// A statement with a `?` for each value. Its text is made of literals only, so what users send
/// can never be more than a value.
#[derive(Clone, Debug, Default)]
pub struct Sql {
    pub(super) text: String,
    pub(super) values: Vec<Value>,
}

impl Sql {
    pub fn new(text: &'static str) -> Self {
        Self { text: text.into(), values: Vec::new() }
    }

    pub fn push(mut self, text: &'static str) -> Self {
        self.text.push_str(text);
        self
    }

    pub fn bind(mut self, value: impl Into<Value>) -> Self {
        self.values.push(value.into());
        self
    }

    pub fn append(mut self, more: Self) -> Self {
        self.text.push_str(&more.text);
        self.values.extend(more.values);
        self
    }

    /// Adds `(?,?,…)`. There must be a value.
    pub fn list<V: Into<Value>>(mut self, values: impl IntoIterator<Item = V>) -> Self {
        for (at, value) in values.into_iter().enumerate() {
            self = self.push(if at == 0 { "(?" } else { ",?" }).bind(value);
        }
        self.push(")")
    }

    /// Adds `(?,…),(?,…),…`. There must be a row.
    pub fn rows<R: IntoIterator<Item = Value>>(
        mut self,
        rows: impl IntoIterator<Item = R>,
    ) -> Self {
        for (at, row) in rows.into_iter().enumerate() {
            self = self.push(if at == 0 { "" } else { "," }).list(row);
        }
        self
    }

    pub(super) fn for_sqlite(self) -> Bound<Sqlite> {
        self.values.into_iter().fold(sqlx::query(AssertSqlSafe(self.text)), bind_one)
    }

    fn for_postgres(self) -> Bound<Postgres> {
        let mut text = String::with_capacity(self.text.len() * 2);
        for (number, piece) in self.text.split('?').enumerate() {
            if number > 0 {
                let _ = write!(text, "${number}");
            }
            text.push_str(piece);
        }
        self.values.into_iter().fold(sqlx::query(AssertSqlSafe(text)), |query, value| match value {
            Value::Array(values) => bind_array(query, values),
            value => bind_one(query, value),
        })
    }
}

type Bound<DB> = Query<'static, DB, <DB as Database>::Arguments>;

fn bind_one<DB: Database>(query: Bound<DB>, value: Value) -> Bound<DB>
where
    Option<i64>: Encode<'static, DB> + Type<DB>,
    f64: Encode<'static, DB> + Type<DB>,
    Option<String>: Encode<'static, DB> + Type<DB>,
    Option<Vec<u8>>: Encode<'static, DB> + Type<DB>,
{
    match value {
        Value::Int(value) => query.bind(value),
        Value::Real(value) => query.bind(value),
        Value::Text(value) => query.bind(value),
        Value::Bytes(value) => query.bind(value),
        Value::Array(_) => {
            unreachable!("only PostgreSQL's dialect makes arrays, and of plain values")
        }
    }
}

fn bind_array(query: Bound<Postgres>, values: Vec<Value>) -> Bound<Postgres> {
    macro_rules! all {
        ($variant:path) => {{
            let inner = |value| if let $variant(inner) = value { Some(inner) } else { None };
            query.bind(values.into_iter().map(inner).collect::<Option<Vec<_>>>())
        }};
    }
    match values.first() {
        Some(Value::Real(_)) => all!(Value::Real),
        Some(Value::Text(_)) => all!(Value::Text),
        Some(Value::Bytes(_)) => all!(Value::Bytes),
        _ => all!(Value::Int),
    }
}

pub enum Row {
    Sqlite(SqliteRow),
    Postgres(PgRow),
}

impl Row {
    pub fn get<'r, T>(&'r self, column: usize) -> Result<T, StoreError>
    where
        T: Decode<'r, Sqlite> + Type<Sqlite> + Decode<'r, Postgres> + Type<Postgres>,
    {
        Ok(match self {
            Self::Sqlite(row) => row.try_get(column),
            Self::Postgres(row) => row.try_get(column),
        }?)
    }

    /// An integer that must fit a narrower type.
    pub fn number<T: TryFrom<i64>>(&self, column: usize) -> Result<T, StoreError> {
        let number: i64 = self.get(column)?;
        T::try_from(number).map_err(|_| StoreError::Damaged(format!("{number} is out of range")))
    }

    pub fn game_id(&self, column: usize) -> Result<GameId, StoreError> {
        GameId::parse(self.get(column)?)
            .ok_or_else(|| StoreError::Damaged("an id is malformed".into()))
    }

    pub fn player_id(&self, column: usize) -> Result<PlayerId, StoreError> {
        self.get(column).map(PlayerId::logged)
    }
}

/// A database that has stopped answering counts as down.
pub async fn in_time<T>(
    work: impl Future<Output = Result<T, StoreError>>,
) -> Result<T, StoreError> {
    let late = |_| StoreError::Unavailable("it did not answer in time".into());
    tokio::time::timeout(DATABASE_TIMEOUT, work).await.map_err(late)?
}

pub(super) fn wrap<R>(rows: Vec<R>, wrap: fn(R) -> Row) -> Vec<Row> {
    rows.into_iter().map(wrap).collect()
}

/// A connection outside any pool: dropping it ends its transaction, wherever that stood.
pub enum Connection {
    Sqlite(SqliteConnection),
    Postgres(PgConnection),
}

impl Connection {
    /// Returns how many rows changed.
    pub async fn execute(&mut self, sql: Sql) -> Result<u64, StoreError> {
        Ok(match self {
            Self::Sqlite(to) => sql.for_sqlite().execute(to).await?.rows_affected(),
            Self::Postgres(to) => sql.for_postgres().execute(to).await?.rows_affected(),
        })
    }

    pub async fn fetch(&mut self, sql: Sql) -> Result<Vec<Row>, StoreError> {
        Ok(match self {
            Self::Sqlite(to) => wrap(sql.for_sqlite().fetch_all(to).await?, Row::Sqlite),
            Self::Postgres(to) => wrap(sql.for_postgres().fetch_all(to).await?, Row::Postgres),
        })
    }

    pub async fn close(self) -> Result<(), StoreError> {
        Ok(match self {
            Self::Sqlite(connection) => connection.close().await,
            Self::Postgres(connection) => connection.close().await,
        }?)
    }
}
