//! A consistent copy of a SQLite file that may be in use.

use std::{
    path::{Path, PathBuf},
    pin::pin,
    time::Duration,
};

use super::partial::{Partial, is_taken};
use crate::store::{
    Store, StoreError,
    database::{open::sqlite::beside, readers::Readers, sql::Sql},
};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Debug, thiserror::Error)]
pub enum BackupError {
    #[error("this command is for SQLite; back up PostgreSQL with pg_dump, or with `tidelog copy`")]
    NotSqlite,
    #[error("{0} exists already; choose another name")]
    Exists(PathBuf),
    #[error("cannot write {0}: {1}")]
    Unwritable(PathBuf, String),
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl Store {
    /// Returns the backup's size. `progress` gets the bytes written, and roughly how many will be.
    pub async fn back_up(
        &self,
        path: &Path,
        progress: impl Fn(u64, u64),
    ) -> Result<u64, BackupError> {
        let unwritable = |why: String| BackupError::Unwritable(path.into(), why);
        if !matches!(self.readers, Readers::Sqlite(_)) {
            return Err(BackupError::NotSqlite);
        }
        // SQLite would take a leftover log of that name for the backup's own.
        if let Some(taken) = [path.into(), beside(path, "-wal")].into_iter().find(|it| is_taken(it))
        {
            return Err(BackupError::Exists(taken));
        }
        let in_use = "SELECT (page_count - freelist_count) * page_size \
                      FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
        let expected = self.read_one(Sql::new(in_use), |row| row.number(0)).await?.unwrap_or(0);

        let partial = Partial::create(path).map_err(|error| unwritable(error.to_string()))?;
        let name =
            partial.path.to_str().ok_or_else(|| unwritable("its path is not UTF-8".into()))?;
        let mut from = self.connect().await?;
        let written = {
            let mut writing = pin!(from.execute(Sql::new("VACUUM INTO ?").bind(name)));
            loop {
                match tokio::time::timeout(PROGRESS_INTERVAL, &mut writing).await {
                    Ok(written) => break written,
                    Err(_) => progress(partial.size(), expected),
                }
            }
        };
        from.close().await?;
        written.map_err(|error| match error {
            StoreError::Unavailable(cause) => unwritable(cause),
            other => other.into(),
        })?;
        let size = partial.size();
        partial.publish(path).map(|()| size).map_err(|error| unwritable(error.to_string()))
    }
}
