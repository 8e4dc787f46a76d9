//! Opens a SQLite file, and refuses one that it must not touch.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read},
    path::{Path, PathBuf},
};

use sqlx::{
    ConnectOptions, Connection as _, SqliteConnection,
    sqlite::{SqliteConnectOptions, SqliteSynchronous},
};

use crate::{
    limits::{DATABASE_BUSY_TIMEOUT, MAX_WAL_BYTES},
    private_file::owner_only,
    store::{
        Access, MISSING, OpenError, Store,
        database::{
            migrations::{VERSION_QUERY, check_version, migrator},
            readers::Readers,
            sql::Connection,
            sqlite::{
                prunes::Prunes,
                readers::SqliteReaders,
                wal::{Reads, Wal},
            },
            target::Target,
            writer::Writer,
        },
    },
};

/// "tide", at offset 68 of the file's header.
const APPLICATION_ID: [u8; 4] = *b"tide";

/// Ends the name of the file that a server locks.
const LOCK: &str = ".lock";

pub async fn open(database: &str, access: Access) -> Result<Store, OpenError> {
    let unusable = |problem| OpenError::Unusable { database: database.into(), problem };
    let path = path_of(database).map_err(|problem| OpenError::Unusable {
        // An unknown URL may hold a password.
        database: "the database".into(),
        problem,
    })?;
    let lock_path = beside(&path, LOCK);
    // Closing a file drops this process's SQLite locks on it, so read the header only when it
    // can hold none.
    if !lock_path.exists() {
        check_header(&path).map_err(unusable)?;
    }
    let lock = match access {
        Access::ReadOnly | Access::EraseOnly if path.exists() => None,
        Access::ReadOnly | Access::EraseOnly => return Err(unusable(MISSING.into())),
        Access::ReadWrite | Access::CopyTarget => match lock(&lock_path) {
            Ok(lock) => Some(lock),
            Err(TryLockError::WouldBlock) => return Err(OpenError::InUse(database.into())),
            Err(TryLockError::Error(error)) => {
                return Err(unusable(format!(
                    "is not in a folder that can be written to: {error}"
                )));
            }
        },
    };
    connect(&path, access, lock).await.map_err(unusable)
}

pub fn path_of(database: &str) -> Result<PathBuf, String> {
    let path = database.strip_prefix("sqlite://").or_else(|| database.strip_prefix("sqlite:"));
    let path = path.unwrap_or(database);
    // A mistyped way to name PostgreSQL would put its password in a file's name.
    let marks = ["://", "postgres:", "postgresql:", "password="];
    if marks.iter().any(|mark| path.contains(mark)) || ["", ":memory:"].contains(&path) {
        return Err("must be the path of a SQLite file, or a postgres:// URL".into());
    }
    // Two names for one file must share a lock. An absolute path is also never read as a URI.
    fs::canonicalize(path).or_else(|_| std::path::absolute(path)).map_err(|error| error.to_string())
}

pub fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

pub fn lock(path: &Path) -> Result<File, TryLockError> {
    // Windows cannot lock a file that is open only for appending.
    let file = File::options().create(true).write(true).truncate(false).open(path);
    let file = file.map_err(TryLockError::Error)?;
    file.try_lock().map(|()| file)
}

/// Fails if a server has the database, and keeps one from starting while the result is held.
pub fn keep_servers_out(database: &Path) -> Result<Option<File>, TryLockError> {
    let path = beside(database, LOCK);
    // In a folder that cannot be written to, such as one of backups, there may be nothing to lock.
    let file = File::open(&path).or_else(|_| File::create(&path)).ok();
    file.map(|file| file.try_lock_shared().map(|()| file)).transpose()
}

/// Reads the header without SQLite, which might change another program's file by recovering it.
/// Returns whether the file is new.
fn check_header(path: &Path) -> Result<bool, String> {
    let mut header = Vec::new();
    match File::open(path).and_then(|file| file.take(100).read_to_end(&mut header)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(true),
        Err(error) => Err(format!("cannot be read: {error}")),
        Ok(0) => Ok(true),
        Ok(100) if header.starts_with(b"SQLite format 3\0") && header[68..72] == APPLICATION_ID => {
            Ok(false)
        }
        Ok(_) => Err("is not a tidelog database; choose another file".into()),
    }
}

async fn connect(path: &Path, access: Access, lock: Option<File>) -> Result<Store, String> {
    let failed = |error: sqlx::Error| format!("cannot be opened: {error}");
    let options = SqliteConnectOptions::new()
        .filename(path)
        .busy_timeout(DATABASE_BUSY_TIMEOUT)
        // On macOS a plain fsync stops at the drive's cache. Other systems ignore this.
        .pragma("fullfsync", "ON")
        .statement_cache_capacity(256)
        .disable_statement_logging();
    let reading = options.clone().read_only(true);
    let is_new = access.migrates() && check_header(path)?;
    if is_new {
        // SQLite gives its other files the mode of this one.
        let created = owner_only().create(true).open(path);
        created.map_err(|error| format!("cannot be created: {error}"))?;
    } else {
        check_version(version(&reading).await.map_err(failed)?, access)?;
    }
    let (reads, prunes) = (Reads::default(), Prunes::new(beside(path, ".prunes")));
    let pruning = (access == Access::EraseOnly).then(|| prunes.begin()).transpose();
    let _pruning =
        pruning.map_err(|error| format!("cannot tell its server of a prune: {error}"))?;
    let writer = match access {
        Access::ReadOnly => None,
        Access::ReadWrite | Access::EraseOnly | Access::CopyTarget => {
            let writing = options
                .create_if_missing(true)
                .synchronous(SqliteSynchronous::Full)
                // Erased names must not linger in free pages.
                .pragma("secure_delete", "ON")
                .pragma("journal_size_limit", MAX_WAL_BYTES.to_string())
                // A live game's last page changes with every move, so rarer checkpoints copy less.
                .pragma("wal_autocheckpoint", "8192")
                // Else an insert of many rows copies each page that it changes to a temporary file.
                .pragma("temp_store", "MEMORY")
                .pragma("cache_size", "-8192");
            #[cfg(test)]
            let writing = match crate::store::database::faults::is_installed() {
                true => writing.synchronous(SqliteSynchronous::Off),
                false => writing,
            };
            let mut connection = writing.connect().await.map_err(failed)?;
            if access.migrates() {
                prepare(&mut connection, is_new).await.map_err(failed)?;
            }
            let (target, wal) =
                (Target::Sqlite(writing.into()), Wal::new(beside(path, "-wal"), reads.clone()));
            Some(Writer::start(target, Connection::Sqlite(connection), Some(wal)))
        }
    };
    let readers = SqliteReaders::open(reading, reads, prunes, _pruning).await.map_err(failed)?;
    Ok(Store { readers: Readers::Sqlite(readers.into()), writer, lock })
}

async fn version(reading: &SqliteConnectOptions) -> Result<i64, sqlx::Error> {
    let mut connection = reading.connect().await?;
    let migrated = "SELECT 1 FROM sqlite_schema WHERE name = '_sqlx_migrations'";
    let version = match sqlx::query(migrated).fetch_optional(&mut connection).await? {
        Some(_) => sqlx::query_scalar(VERSION_QUERY).fetch_one(&mut connection).await?,
        None => 0,
    };
    connection.close().await?;
    Ok(version)
}

async fn prepare(connection: &mut SqliteConnection, is_new: bool) -> Result<(), sqlx::Error> {
    if is_new {
        // Before WAL is on, so that the mark is in the file itself even after a crash.
        let mark = format!("PRAGMA application_id = {}", i32::from_be_bytes(APPLICATION_ID));
        sqlx::query(sqlx::AssertSqlSafe(mark)).execute(&mut *connection).await?;
    }
    sqlx::query("PRAGMA journal_mode = WAL").execute(&mut *connection).await?;
    migrator(|files| files.sqlite).run_direct(None, &mut *connection, false).await?;
    // SQLite opens a write-protected file without complaint.
    sqlx::query("DELETE FROM counters WHERE 0").execute(connection).await.map(drop)
}
