//! Opens a PostgreSQL database, and carries hints between the servers that share it.

use sqlx::{
    ConnectOptions, PgConnection, PgPool,
    migrate::Migrate,
    postgres::{PgConnectOptions, PgListener, PgPoolOptions},
};

use super::{
    Access, OpenError, Store, StoreError,
    migrations::{VERSION_QUERY, check_version, migrator},
    sql::{Connection, Readers, Sql, Target},
    writer::Writer,
};
use crate::limits::{DATABASE_PATIENCE, DATABASE_TIMEOUT};

const READERS: u32 = 8;
const CHANNEL: &str = "tidelog";

pub fn is_url(database: &str) -> bool {
    ["postgres://", "postgresql://"].iter().any(|scheme| database.starts_with(scheme))
}

pub async fn open(url: &str, access: Access) -> Result<Store, OpenError> {
    // Neither the URL nor the parser's complaint is repeated: they may hold the password.
    let options: PgConnectOptions = url.parse().map_err(|_| OpenError::Unusable {
        database: "the PostgreSQL URL".into(),
        problem: "is malformed; write postgres://USER:PASSWORD@HOST:PORT/DATABASE".into(),
    })?;
    let (host, port) = (options.get_host(), options.get_port());
    let database =
        format!("postgres://{host}:{port}/{}", options.get_database().unwrap_or_default());
    connect(options, access).await.map_err(|problem| OpenError::Unusable { database, problem })
}

async fn connect(options: PgConnectOptions, access: Access) -> Result<Store, String> {
    let failed = |error: sqlx::Error| format!("cannot be opened: {error}");
    let options = options
        .application_name("tidelog")
        .statement_cache_capacity(256)
        .disable_statement_logging();
    let connecting = tokio::time::timeout(DATABASE_TIMEOUT, options.connect());
    let mut connection = connecting.await.map_err(|_| "does not answer")?.map_err(failed)?;
    if access == Access::ReadWrite {
        // Held until this connection has migrated, so that no server sees half a schema.
        connection.lock().await.map_err(|error| failed(error.into()))?;
    }
    let version = version(&mut connection).await.map_err(failed)?;
    check_version(version.ok_or("is not a tidelog database; choose an empty one")?, access)?;
    let writer = match access {
        Access::ReadOnly => None,
        Access::ReadWrite => {
            migrate(&mut connection).await.map_err(failed)?;
            let target = Target::Postgres(options.clone().into());
            Some(Writer::start(target, Connection::Postgres(connection)))
        }
    };
    let readers =
        PgPoolOptions::new().max_connections(READERS).acquire_timeout(DATABASE_PATIENCE / 2);
    Ok(Store { readers: Readers::Postgres(readers.connect_lazy_with(options)), writer, lock: None })
}

/// 0 for an empty schema, and `None` for another program's.
async fn version(connection: &mut PgConnection) -> Result<Option<i64>, sqlx::Error> {
    let tables = "SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema()";
    let tables: Vec<String> = sqlx::query_scalar(tables).fetch_all(&mut *connection).await?;
    let has = |name: &str| tables.iter().any(|table| table == name);
    if tables.iter().all(|table| table == "_sqlx_migrations") {
        Ok(Some(0))
    } else if ["_sqlx_migrations", "events", "listings"].into_iter().all(has) {
        sqlx::query_scalar(VERSION_QUERY).fetch_one(connection).await.map(Some)
    } else {
        Ok(None)
    }
}

async fn migrate(connection: &mut PgConnection) -> Result<(), sqlx::Error> {
    let mut migrator = migrator(|script| script.postgres);
    migrator.set_locking(false).run_direct(None, &mut *connection, false).await?;
    Ok(connection.unlock().await?)
}

/// What the other servers announce. Some may be lost, so they only ever speed things up.
pub struct Hints(PgListener);

impl Hints {
    /// `None` once the connection is lost.
    pub async fn next(&mut self) -> Option<String> {
        self.0.try_recv().await.ok().flatten().map(|hint| hint.payload().into())
    }
}

impl Store {
    fn postgres(&self) -> Option<&PgPool> {
        if let Readers::Postgres(pool) = &self.readers { Some(pool) } else { None }
    }

    pub fn carries_hints(&self) -> bool {
        self.postgres().is_some()
    }

    pub async fn listen(&self) -> Result<Hints, StoreError> {
        let no_hints = || StoreError::Unavailable("it carries no hints".into());
        let mut listener = PgListener::connect_with(self.postgres().ok_or_else(no_hints)?).await?;
        listener.eager_reconnect(false);
        listener.listen(CHANNEL).await?;
        Ok(Hints(listener))
    }

    /// Outside any transaction, where NOTIFY would make all commits wait for each other.
    pub async fn announce(&self, hint: String) -> Result<(), StoreError> {
        self.rows(Sql::new("SELECT pg_notify(?, ?)").bind(CHANNEL).bind(hint)).await.map(drop)
    }
}
