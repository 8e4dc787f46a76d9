//! Where an export goes. A file is replaced only by a whole export, and only if it held one.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use crate::{
    cli::{calls::client::fresh_id, failure::Failure, output::console},
    private_file::owner_only,
};

/// How a record, a file of JSON Lines, a table of moves and a player's data begin.
const EXPORTS: [&str; 4] =
    ["{\n  \"events\"", "{\"formatVersion\":", "\u{feff}game_id,game,", "{\"player\":{"];

pub struct Output {
    path: PathBuf,
    /// `None` for standard output.
    file: Option<File>,
    /// The name under which the file is written. It is removed if the export does not finish.
    partial: Option<PathBuf>,
}

impl Output {
    /// `-` is standard output.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let mut output = Self { path: path.into(), file: None, partial: None };
        if path == Path::new("-") {
            return Ok(output);
        }
        if holds_something_else(path) {
            let name = path.display();
            return Err(Failure::new(format!(
                "{name} exists and is no record; choose another name"
            )));
        }
        // A device or a named pipe must stay what it is, and so must a link to a file.
        if path.is_file() || path.symlink_metadata().is_err() {
            output.path = path.canonicalize().unwrap_or(output.path.clone());
            output.partial =
                Some(output.path.with_extension(format!("{}.partial", &fresh_id()[..8])));
        }
        // An export holds private games.
        let file = owner_only().create(true).open(output.partial.as_deref().unwrap_or(path));
        output.file = Some(file.map_err(|why| output.unwritable(why))?);
        Ok(output)
    }

    /// Whether stopping at once would leave a file behind.
    pub fn needs_cleaning_up(&self) -> bool {
        self.partial.is_some()
    }

    pub fn write(&self, text: &str) -> Result<(), Failure> {
        match self.file.as_ref() {
            None => console::write(io::stdout(), text),
            Some(mut file) => file.write_all(text.as_bytes()).map_err(|why| self.unwritable(why)),
        }
    }

    /// Returns once the file is on disk, since its games may be pruned next.
    pub fn finish(self) -> Result<(), Failure> {
        let (Some(file), Some(partial)) = (&self.file, &self.partial) else { return Ok(()) };
        file.sync_all()
            .and_then(|()| fs::rename(partial, &self.path))
            .map_err(|why| self.unwritable(why))
    }

    fn unwritable(&self, why: io::Error) -> Failure {
        Failure::new(format!("cannot write {}: {why}", self.path.display()))
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        if let Some(partial) = &self.partial {
            let _ = fs::remove_file(partial);
        }
    }
}

/// Whether the file holds anything but an export, so that a mistyped path overwrites no database.
fn holds_something_else(path: &Path) -> bool {
    let mut start = Vec::new();
    path.is_file()
        && File::open(path).and_then(|file| file.take(100).read_to_end(&mut start)).is_ok()
        && !(start.is_empty() || EXPORTS.iter().any(|it| start.starts_with(it.as_bytes())))
}
