//! Reads the files that flags name, with errors that name the file.

use std::{fs, path::Path};

use super::failure::Failure;
use crate::text_file;

pub fn read(file: &Path) -> Result<Vec<u8>, Failure> {
    fs::read(file).map_err(|error| Failure::new(format!("cannot read {}: {error}", file.display())))
}

/// Without the line end that editors add.
pub fn read_secret(file: &Path) -> Result<String, Failure> {
    let unreadable = |why| Failure::new(format!("cannot read {}: {why}", file.display()));
    Ok(text_file::decode(&read(file)?).map_err(unreadable)?.trim().into())
}
