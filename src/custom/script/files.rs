//! Finds and reads scripts.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use crate::{custom::error::LoadError, limits::MAX_SCRIPT_BYTES};

fn unreadable(path: &Path) -> impl Fn(std::io::Error) -> LoadError {
    move |error| LoadError(format!("cannot read {}: {error}", path.display()))
}

/// The file itself, or the scripts in a folder, by name.
pub fn scripts_at(path: &Path) -> Result<Vec<PathBuf>, LoadError> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let entries = fs::read_dir(path).map_err(unreadable(path))?;
    let files: Result<Vec<_>, _> = entries.map(|entry| entry.map(|it| it.path())).collect();
    let mut files = files.map_err(unreadable(path))?;
    files.retain(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        // Editors and macOS leave hidden files beside the real ones.
        !name.starts_with('.')
            && (name.ends_with(".js") || name.ends_with(".mjs"))
            && !file.is_dir()
    });
    files.sort();
    if files.is_empty() {
        return Err(LoadError(format!("{} holds no .js or .mjs file", path.display())));
    }
    Ok(files)
}

/// Stops one byte past the limit, so that a wrong file is refused without being read.
pub fn read(path: &Path) -> Result<Vec<u8>, LoadError> {
    let (file, mut bytes) = (File::open(path).map_err(unreadable(path))?, Vec::new());
    file.take(MAX_SCRIPT_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable(path))?;
    Ok(bytes)
}
