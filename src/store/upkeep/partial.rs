//! A backup while it is being written, and what a killed one leaves behind.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use crate::{private_file::owner_only, store::database::open::sqlite::beside};

/// The file's name is the backup's, this, and the id of the process.
const MARK: &str = ".partial-";
/// Held while the backup runs. On Windows and macOS, a lock on the file itself would stop SQLite.
const LOCK: &str = ".lock";
const JOURNAL: &str = "-journal";

/// Its files are gone once it is dropped.
pub struct Partial {
    pub path: PathBuf,
    _lock: File,
}

impl Partial {
    /// Also clears the folder of killed backups, whatever their names were.
    pub fn create(backup: &Path) -> io::Result<Self> {
        // An absolute path is never read as a URI.
        let path = beside(&std::path::absolute(backup)?, &format!("{MARK}{}", std::process::id()));
        if let Some(folder) = path.parent() {
            sweep(folder);
        }
        let lock = owner_only().create_new(true).open(beside(&path, LOCK))?;
        // Where the file system has no locks, no sweep can take this one either.
        let _ = lock.lock();
        let partial = Self { path, _lock: lock };
        owner_only().create_new(true).open(&partial.path).map(|_| partial)
    }

    pub fn size(&self) -> u64 {
        fs::metadata(&self.path).map_or(0, |file| file.len())
    }

    pub fn publish(self, backup: &Path) -> io::Result<()> {
        File::options().write(true).open(&self.path)?.sync_all()?;
        // A link never replaces a file, as renaming would. Not every file system has links.
        match fs::hard_link(&self.path, backup) {
            Err(_) if !is_taken(backup) => fs::rename(&self.path, backup)?,
            linked => linked?,
        }
        match self.path.parent() {
            Some(folder) if cfg!(unix) => File::open(folder)?.sync_all(),
            _ => Ok(()),
        }
    }
}

impl Drop for Partial {
    fn drop(&mut self) {
        remove(&self.path);
    }
}

pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn remove(partial: &Path) {
    for suffix in ["", JOURNAL, LOCK] {
        let _ = fs::remove_file(beside(partial, suffix));
    }
}

fn sweep(folder: &Path) {
    let names = fs::read_dir(folder).into_iter().flatten().flatten();
    for name in names.filter_map(|entry| entry.file_name().into_string().ok()) {
        let Some(partial) = name.strip_suffix(LOCK) else { continue };
        let is_partial = partial.rsplit_once(MARK).is_some_and(|(_, id)| id.parse::<u32>().is_ok());
        let lock = || File::options().write(true).open(folder.join(&name));
        if is_partial && lock().is_ok_and(|lock| lock.try_lock().is_ok()) {
            remove(&folder.join(partial));
        }
    }
}
