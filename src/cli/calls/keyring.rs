//! The tokens of the players that the terminal has signed up or in, in a file that only the user can read.

use std::{
    env,
    fs::{self, DirBuilder},
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use crate::{cli::failure::Failure, private_file::owner_only};

const FILE_NAME: &str = "players.jsonl";
const ADVICE: &str = "pass another --state-dir, or a --token";

#[derive(Serialize, Deserialize)]
pub struct Key {
    /// A hash of the address of the server or database that issued the token.
    #[serde(rename = "venue")]
    pub issuer: String,
    /// Whether that issuer is on this machine.
    pub is_local: bool,
    pub name: String,
    pub player_id: String,
    pub token: String,
    /// Whether it came from a sign-in code.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub signed_in: bool,
}

/// One key a line. Lines are only ever added, so two commands at once lose none.
pub struct Keyring {
    folder: Option<PathBuf>,
}

impl Keyring {
    /// Without a folder, it takes the usual one for a program's state.
    pub fn in_folder(folder: Option<PathBuf>) -> Self {
        let named =
            |variable| env::var_os(variable).map(PathBuf::from).filter(|it| it.is_absolute());
        let state = named("XDG_STATE_HOME")
            .or_else(|| named("LOCALAPPDATA"))
            .or_else(|| Some(env::home_dir()?.join(".local/state")));
        Self { folder: folder.or(state.map(|state| state.join("tidelog"))) }
    }

    /// The latest sign-in first, or a guest of the same name would hide it. Then the players who
    /// signed up here, oldest first. A damaged line is skipped.
    pub fn read(&self) -> Result<Vec<Key>, Failure> {
        let file = self.folder.as_ref().map(|folder| folder.join(FILE_NAME));
        let Some(file) = file.filter(|file| file.exists()) else { return Ok(Vec::new()) };
        let bytes = fs::read(&file).map_err(|error| {
            Failure::new(format!("cannot read {}: {error}; {ADVICE}", file.display()))
        })?;
        let lines = bytes.split(|&byte| byte == b'\n');
        let keys = lines.filter_map(|line| serde_json::from_slice::<Key>(line).ok());
        let (signed_in, signed_up): (Vec<_>, Vec<_>) = keys.partition(|key| key.signed_in);
        Ok(signed_in.into_iter().rev().chain(signed_up).collect())
    }

    pub fn add(&self, key: &Key) -> Result<(), Failure> {
        let homeless = || Failure::new(format!("there is no home folder for your token; {ADVICE}"));
        let folder = self.folder.as_ref().ok_or_else(homeless)?;
        // The leading newline ends any line that a crash left unfinished.
        append(folder, &format!("\n{}\n", serde_json::to_string(key)?)).map_err(|error| {
            let folder = folder.display();
            Failure::new(format!("cannot keep your token in {folder}: {error}; {ADVICE}"))
        })
    }
}

fn append(folder: &Path, text: &str) -> io::Result<()> {
    let mut folders = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
    folders.recursive(true).create(folder)?;
    let mut file = owner_only().create(true).append(true).open(folder.join(FILE_NAME))?;
    file.write_all(text.as_bytes())?;
    file.sync_data()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_stored_as_release_0_1_stored_it() {
        let line = r#"{"venue":"ab","is_local":true,"name":"Ada","player_id":"p","token":"t"}"#;
        let key: Key = serde_json::from_str(line).unwrap();
        assert_eq!(key.issuer, "ab");
        assert_eq!(serde_json::to_string(&key).unwrap(), line);
    }
}
