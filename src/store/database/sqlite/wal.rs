//! Keeps SQLite's write-ahead log short.
//!
//! SQLite starts the log over only at a moment when nobody reads from it. While reads overlap and
//! commits follow each other, that moment never comes by itself.

use std::{fs, path::PathBuf, sync::Arc};

use tokio::sync::{RwLock, RwLockReadGuard};

use crate::{
    limits::{MAX_CHECKPOINT_WAIT, MAX_WAL_BYTES},
    store::{
        StoreError,
        database::sql::{Connection, Sql},
    },
};

/// A long reader, such as a backup, defeats a checkpoint. The next waits for this much more log.
const RETRY_BYTES: u64 = 4 << 20;

/// The reads that this process has under way.
#[derive(Clone, Default)]
pub struct Reads(Arc<RwLock<()>>);

impl Reads {
    /// Hold the result for as long as the read takes.
    pub async fn begin(&self) -> RwLockReadGuard<'_, ()> {
        self.0.read().await
    }

    /// Whether the reads that have begun end in good time. New ones wait meanwhile.
    async fn drain(&self) -> bool {
        tokio::time::timeout(MAX_CHECKPOINT_WAIT, self.0.write()).await.is_ok()
    }
}

pub struct Wal {
    path: PathBuf,
    reads: Reads,
    checkpoint_above: u64,
}

impl Wal {
    pub fn new(path: PathBuf, reads: Reads) -> Self {
        Self { path, reads, checkpoint_above: MAX_WAL_BYTES }
    }

    /// If the log is too long, sees to it that the next commit starts it over. That also cuts the
    /// file back to its limit.
    pub async fn keep_short(&mut self, writer: &mut Connection) -> Result<(), StoreError> {
        let size = fs::metadata(&self.path).map_or(0, |file| file.len());
        if size <= MAX_WAL_BYTES {
            self.checkpoint_above = MAX_WAL_BYTES;
        } else if size > self.checkpoint_above {
            self.checkpoint_above = size + RETRY_BYTES;
            // Later reads see the last commit, so all of the log can be copied to the database.
            if self.reads.drain().await {
                // The other modes would make every commit wait for another program's reads.
                writer.execute(Sql::new("PRAGMA wal_checkpoint(PASSIVE)")).await?;
                // And the reads after that have no need of the log.
                self.reads.drain().await;
            }
        }
        Ok(())
    }
}
