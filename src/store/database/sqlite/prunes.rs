//! Lets a server know, without a query, whether `tidelog prune` may have erased games beside it.
//!
//! Each prune makes a file beside the database one byte longer, and shares a lock on that file for
//! as long as it runs. The lock ends with the process, so a prune that is killed counts too.

use std::{
    fs::{self, File},
    io,
    path::PathBuf,
    sync::atomic::{AtomicU64, Ordering::SeqCst},
};

pub struct Prunes {
    path: PathBuf,
    /// The file's length when it was last found unlocked.
    ended: AtomicU64,
}

impl Prunes {
    pub fn new(path: PathBuf) -> Self {
        Self { path, ended: AtomicU64::new(0) }
    }

    /// Keep the file open until nothing more is erased.
    pub fn begin(&self) -> io::Result<File> {
        let file = File::options().create(true).write(true).truncate(false).open(&self.path)?;
        file.lock_shared()?;
        file.set_len(file.metadata()?.len() + 1).map(|()| file)
    }

    /// How many there have been. `None` while one may be running.
    pub fn count(&self) -> Option<u64> {
        let begun = fs::metadata(&self.path).map_or(0, |file| file.len());
        if begun != self.ended.load(SeqCst) {
            File::open(&self.path).ok()?.try_lock().ok()?;
            self.ended.store(begun, SeqCst);
        }
        Some(begun)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_is_no_count_until_the_last_prune_has_ended() {
        let folder = tempfile::tempdir().unwrap();
        let prunes = Prunes::new(folder.path().join("prunes"));
        assert_eq!(prunes.count(), Some(0));
        for prune in [prunes.begin().unwrap(), prunes.begin().unwrap()] {
            assert_eq!(prunes.count(), None);
            prune.unlock().unwrap();
        }
        assert_eq!(prunes.count(), Some(2));
    }
}
