//! Checks a PostgreSQL database, and brings tidelog's tables in it up to date.

use sqlx::{AssertSqlSafe, Connection as _, PgConnection, migrate::MigrateError};

use super::grants::revoke_defaults;
use crate::store::{
    Access,
    database::migrations::{VERSION_QUERY, check_version, migrator},
};

/// The number spells "tidelog". The lock ends with its transaction, so PgBouncer cannot strand it.
pub const LOCK_SCHEMA: &str = "SELECT pg_advisory_xact_lock(x'746964656c6f67'::bigint)";
const NOT_OURS: &str = "is not a tidelog database; choose an empty one, or give tidelog a schema \
                        of its own by adding ?options=-csearch_path%3Dtidelog";

/// Says what is wrong with the database, if anything.
pub async fn prepare(connection: &mut PgConnection, access: Access) -> Result<(), String> {
    let mut migration = connection.begin().await.map_err(failed)?;
    // Servers that start together go one at a time, so that none sees half a schema.
    sqlx::query(LOCK_SCHEMA).execute(&mut *migration).await.map_err(failed)?;
    let version = version(&mut migration).await.map_err(failed)?.ok_or(NOT_OURS)?;
    check_version(version, access)?;
    if access.migrates() {
        check_encoding(&mut migration, version == 0).await?;
        migrate(&mut migration, version).await.map_err(|error| {
            format!("cannot be set up for this version: {error}; start once as its owner")
        })?;
        revoke_defaults(&mut migration).await.map_err(failed)?;
    }
    migration.commit().await.map_err(failed)
}

pub fn failed(error: sqlx::Error) -> String {
    format!("cannot be opened: {error}")
}

/// 0 for an empty or missing schema, and `None` for another program's.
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

/// A database that has games already must keep opening, whatever its encoding.
async fn check_encoding(connection: &mut PgConnection, is_new: bool) -> Result<(), String> {
    let encoding = sqlx::query_scalar("SELECT current_setting('server_encoding')");
    let encoding: String = encoding.fetch_one(connection).await.map_err(failed)?;
    // SQL_ASCII stores whatever bytes it is given.
    if !["UTF8", "SQL_ASCII"].contains(&encoding.as_str()) {
        let problem = format!("has the encoding {encoding}, which cannot hold every name");
        if is_new {
            return Err(format!("{problem}; use `createdb --encoding UTF8 --template template0`"));
        }
        tracing::warn!("the database {problem}; `tidelog copy` it to one in UTF8");
    }
    Ok(())
}

async fn migrate(connection: &mut PgConnection, version: i64) -> Result<(), sqlx::Error> {
    let mut migrator = migrator(|files| files.postgres);
    if migrator.iter().all(|migration| migration.version <= version) {
        // sqlx would begin with CREATE TABLE IF NOT EXISTS, which needs the right to create tables.
        let applied = sqlx::query_scalar("SELECT checksum FROM _sqlx_migrations");
        let applied: Vec<Vec<u8>> = applied.fetch_all(connection).await?;
        let changed = migrator.iter().find(|it| !applied.contains(&it.checksum.to_vec()));
        return changed.map_or(Ok(()), |it| Err(MigrateError::VersionMismatch(it.version).into()));
    }
    create_missing_schema(connection).await?;
    // Or an upgrade would log that the table of migrations exists already.
    sqlx::query("SET LOCAL client_min_messages = warning").execute(&mut *connection).await?;
    Ok(migrator.set_locking(false).run_direct(None, connection, false).await?)
}

/// Creates the first schema of the search path, if none of them exists.
async fn create_missing_schema(connection: &mut PgConnection) -> Result<(), sqlx::Error> {
    let create = sqlx::query_scalar(
        "SELECT format('CREATE SCHEMA %I', (parse_ident(name))[1]) \
         FROM btrim(split_part(current_setting('search_path'), ',', 1)) AS name \
         WHERE current_schema() IS NULL AND name NOT IN ('', '\"\"', '$user', '\"$user\"')",
    );
    let create: Option<String> = create.fetch_optional(&mut *connection).await?;
    if let Some(create) = create {
        sqlx::query(AssertSqlSafe(create)).execute(connection).await?;
    }
    Ok(())
}
