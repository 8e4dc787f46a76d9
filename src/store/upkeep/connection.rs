//! Connections for long jobs, which stay outside the pool and have no time limit.

use crate::store::{
    Store, StoreError,
    database::{
        readers::Readers,
        sql::{Connection, Sql, in_time},
        target::Target,
    },
};

impl Store {
    /// On SQLite it can write only if this store holds the file's lock.
    pub(super) async fn connect(&self) -> Result<Connection, StoreError> {
        let target = match &self.readers {
            Readers::Sqlite(readers) => {
                let options = readers.options.clone();
                Target::Sqlite(options.read_only(self.lock.is_none()).into())
            }
            Readers::Postgres(readers) => Target::Postgres(readers.hosts.clone()),
        };
        in_time(target.connect()).await
    }
}

impl Connection {
    /// Until the transaction ends, all reads see one state of the database.
    pub async fn begin_snapshot(&mut self) -> Result<(), StoreError> {
        let begin = match self {
            Self::Sqlite(_) => "BEGIN",
            Self::Postgres(_) => "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
        };
        self.execute(Sql::new(begin)).await.map(drop)
    }

    /// `rows` is what follows FROM.
    pub async fn count(&mut self, rows: Sql) -> Result<u64, StoreError> {
        let counted = self.fetch(Sql::new("SELECT COUNT(*) FROM ").append(rows)).await?;
        counted.first().map_or(Ok(0), |row| row.number(0))
    }
}
