//! The log, players and listings, on SQLite or PostgreSQL.
//!
//! A file here holds the queries of one subject. [`database`] knows how a database is reached, and
//! [`upkeep`] has the jobs on a whole one. Reads go to a pool of connections. Every change is a
//! [`Write`], which one writer commits together with the others that are waiting.

mod alarms;
mod append;
mod chat;
mod database;
mod feed;
mod index_rows;
mod invitations;
mod keys;
mod ladders;
mod listings;
mod log;
mod matchmaking;
#[cfg(test)]
mod plan_tests;
mod players;
mod polls;
mod receipts;
mod scripts;
mod tournaments;
mod upkeep;

use std::{fs::File, sync::Arc};

pub use alarms::{DueGame, Outage};
pub use append::{Append, GameMetadata};
pub use chat::{ChatCursor, StoredMessage};
pub use database::failures::CommitTimer;
#[cfg(test)]
pub use database::faults;
#[cfg(any(test, fuzzing))]
pub use database::postgres::url as postgres_url;
use database::{
    open::{postgres, sqlite},
    readers::Readers,
    sql::{Row, Sql},
    writer::Writer,
};
pub use feed::{Delivery, Excerpt, FeedCursor, FeedEntry, Lease, Span, WebhookState};
pub use invitations::MAX_OPEN_INVITATIONS;
pub use keys::{GameKey, SubjectKey, TournamentKey};
pub use listings::{Filter, Listed};
pub use log::{LogEnd, StoredGame};
pub use matchmaking::{Pool, SearchTerms, Seeker, WatchingSeeker};
pub use players::{Credential, CredentialHash, StoredToken, own_credential};
pub use receipts::RequestKey;
use tokio::sync::Notify;
pub use tournaments::{StoredTournament, TournamentHead};
pub use upkeep::Damage;

use crate::{limits::MAX_QUEUED_WRITES, matches::Refusal};

/// Changes that are stored all together or not at all. Each subject adds its own methods.
pub type Write = database::write::Write<Append>;

/// Why a read or a write failed.
#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    /// Another write came first. Nothing was stored.
    #[error("another write came first")]
    Conflict,
    /// If it was a write, it may or may not have been stored.
    #[error("the database is unavailable: {0}")]
    Unavailable(String),
    /// Too many writes are waiting. Nothing was stored.
    #[error("too many writes are waiting")]
    Overloaded,
    #[error("{0}")]
    Damaged(String),
    /// Some text does not fit a PostgreSQL database that is not in UTF-8. Nothing was stored.
    #[error("has a character that the database's encoding lacks")]
    Unstorable,
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        const DEADLOCK: &str = "40P01";
        const UNTRANSLATABLE_CHARACTER: &str = "22P05";
        const SQLITE_CORRUPT: &str = "11";
        match &error {
            sqlx::Error::Database(cause) => match cause.code().as_deref() {
                _ if cause.is_unique_violation() || cause.is_foreign_key_violation() => {
                    Self::Conflict
                }
                Some(DEADLOCK) => Self::Conflict,
                Some(UNTRANSLATABLE_CHARACTER) => Self::Unstorable,
                Some(SQLITE_CORRUPT) => Self::Damaged(cause.message().into()),
                _ => Self::Unavailable(cause.message().into()),
            },
            sqlx::Error::ColumnDecode { .. } => Self::Damaged(error.to_string()),
            _ => Self::Unavailable(error.to_string()),
        }
    }
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Conflict => Self::try_again("the game is changing too fast"),
            StoreError::Overloaded => Self::overloaded(MAX_QUEUED_WRITES, "waiting writes"),
            StoreError::Unavailable(cause) => {
                tracing::debug!(cause, "the database is unavailable");
                Self::try_again("the database is unavailable")
            }
            StoreError::Damaged(damage) => Self::corrupt(damage),
            StoreError::Unstorable => Self::invalid("request", error.to_string()),
        }
    }
}

/// Why a database cannot be used, in one line that holds no password.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("{0} is in use by another tidelog")]
    InUse(String),
    #[error("{database} {problem}")]
    Unusable { database: String, problem: String },
}

const MISSING: &str = "does not exist";
const EMPTY: &str = "is empty";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    ReadWrite,
    /// Works beside a running server, and creates and migrates nothing.
    ReadOnly,
    /// The same, but it may erase finished games and tournaments. It must write nothing else: that is
    /// all that a server on SQLite looks for when [`Store::prunes`] changes.
    EraseOnly,
    /// Like `ReadWrite`, but it does not count as a server.
    CopyTarget,
}

impl Access {
    fn migrates(self) -> bool {
        matches!(self, Self::ReadWrite | Self::CopyTarget)
    }
}

/// A database that is open and migrated.
pub struct Store {
    readers: Readers,
    writer: Option<Writer<Append>>,
    /// Keeps other servers off a SQLite file.
    lock: Option<File>,
}

impl Store {
    /// `database` is a SQLite path or URL, or a PostgreSQL URL.
    pub async fn open(database: &str, access: Access) -> Result<Self, OpenError> {
        let store = Self::open_as_it_is(database, access).await?;
        let problem = match store.is_unfinished_copy().await {
            Ok(false)
                if access != Access::ReadWrite
                    && matches!(store.must_rebuild_index_rows().await, Ok(true)) =>
            {
                database::migrations::NOT_UPGRADED.into()
            }
            Ok(false) => return Ok(store),
            Ok(true) => {
                "is the target of a `tidelog copy` that has not finished: run it again".into()
            }
            Err(error) => format!("cannot be read: {error}"),
        };
        store.close().await;
        Err(OpenError::Unusable { database: "the database".into(), problem })
    }

    /// The error of a database that is missing or empty. Asking creates nothing.
    pub async fn absence(database: &str) -> Option<OpenError> {
        match Self::open_as_it_is(database, Access::ReadOnly).await {
            Ok(store) => {
                store.close().await;
                None
            }
            Err(error) => Some(error).filter(|error| {
                matches!(error, OpenError::Unusable { problem, .. } if problem == MISSING || problem == EMPTY)
            }),
        }
    }

    /// `None` for PostgreSQL.
    pub fn file_of(database: &str) -> Option<std::path::PathBuf> {
        sqlite::path_of(database).ok()
    }

    async fn open_as_it_is(database: &str, access: Access) -> Result<Self, OpenError> {
        if postgres::is_url(database) {
            postgres::open(database, access).await
        } else {
            sqlite::open(database, access).await
        }
    }

    /// Whether others may write too, so that whatever is in memory may be old.
    pub fn is_shared(&self) -> bool {
        self.lock.is_none()
    }

    /// How often `tidelog prune` has run on a SQLite file. While the count stays the same, nobody
    /// else has erased anything. `None` if somebody may be doing so. It costs no query.
    pub fn prunes(&self) -> Option<u64> {
        match &self.readers {
            Readers::Sqlite(readers) => readers.prunes.count(),
            Readers::Postgres(_) => None,
        }
    }

    /// Returns once the write is on disk, with the key of its game if it has one. On SQLite that has
    /// no time limit, so a caller who must not wait also listens to [`Self::stalls`].
    pub async fn write(&self, write: Write) -> Result<Option<GameKey>, StoreError> {
        let read_only = || StoreError::Unavailable("it is open for reading only".into());
        self.writer.as_ref().ok_or_else(read_only)?.write(write).await
    }

    /// How many commits have failed for want of a database.
    pub fn failed_commits(&self) -> u64 {
        self.writer.as_ref().map_or(0, Writer::failures)
    }

    /// Commits that the database has lost since count as failed, so that they cost no player time.
    pub fn note_lost_commits(&self) {
        self.writer.iter().for_each(Writer::note_lost_commits);
    }

    /// Notifies its waiters when a commit has taken too long, and may still land.
    pub fn stalls(&self) -> Arc<Notify> {
        self.writer.as_ref().map(Writer::stalls).unwrap_or_default()
    }

    pub fn commit_timer(&self) -> Arc<CommitTimer> {
        self.writer.as_ref().map(Writer::commit_timer).unwrap_or_default()
    }

    /// Commits what is waiting, and lets go of the database.
    pub async fn close(&self) {
        self.readers.close().await;
        if let Some(writer) = &self.writer {
            writer.close().await;
        }
        if let Some(Err(error)) = self.lock.as_ref().map(File::unlock) {
            tracing::warn!(%error, "cannot release the database's lock");
        }
    }

    async fn rows(&self, sql: Sql) -> Result<Vec<Row>, StoreError> {
        #[cfg(test)]
        faults::at(faults::Stage::Read, "").await?;
        #[cfg(test)]
        plan_tests::note(&sql);
        self.readers.fetch(sql).await
    }

    async fn read<T>(
        &self,
        sql: Sql,
        read: impl Fn(&Row) -> Result<T, StoreError>,
    ) -> Result<Vec<T>, StoreError> {
        self.rows(sql).await?.iter().map(read).collect()
    }

    async fn read_one<T>(
        &self,
        sql: Sql,
        read: impl Fn(&Row) -> Result<T, StoreError>,
    ) -> Result<Option<T>, StoreError> {
        self.rows(sql).await?.first().map(read).transpose()
    }
}
