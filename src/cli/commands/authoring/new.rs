//! `tidelog new`: writes a small game to start from.

use std::{
    fs::{self, File},
    io::{ErrorKind, Write},
    path::Path,
};

use clap::Args;

use super::project;
use crate::{
    cli::{failure::Failure, output::console::print},
    custom::CustomGame,
};

const GAME: &str = include_str!("new.js");
const DECLARATIONS: &str = include_str!("../../../../clients/typescript/src/rules.ts");
const DECLARATIONS_FILE: &str = "tidelog.d.ts";

#[derive(Args)]
pub struct New {
    /// The game's name, such as my-game; it is written to NAME.js in this folder
    name: String,
    /// Write the folder NAME instead, with rules in TypeScript, a test and a page
    #[arg(long)]
    typescript: bool,
}

impl New {
    pub fn run(self) -> Result<(), Failure> {
        let name = self.name.strip_suffix(".js").unwrap_or(&self.name);
        CustomGame::check_name(name).map_err(|why| Failure::new(format!("the name {why}")))?;
        if self.typescript {
            return project::write(name);
        }
        let file = format!("{name}.js");
        if !write_new(&file, &GAME.replace("GAME-NAME", name))? {
            return Err(Failure::new(format!("{file} is there already; choose another name")));
        }
        let wrote = match write_new(DECLARATIONS_FILE, DECLARATIONS)? {
            true => format!("Wrote {file}, and {DECLARATIONS_FILE} for your editor."),
            false => format!("Wrote {file}, and kept the {DECLARATIONS_FILE} that was there."),
        };
        print(format!(
            "{wrote} Next:\n  tidelog dev {file}\n  tidelog play {file}\n  tidelog check {file}\n  tidelog serve --game {file}\n"
        ))
    }
}

/// Returns `false`, and writes nothing, if the file exists.
fn write_new(file: &str, content: &str) -> Result<bool, Failure> {
    let written = File::create_new(file).and_then(|mut new| {
        // Half a file would stand in the way of the next try.
        new.write_all(content.as_bytes()).inspect_err(|_| drop(fs::remove_file(Path::new(file))))
    });
    match written {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(Failure::new(format!("cannot write {file}: {error}"))),
    }
}
