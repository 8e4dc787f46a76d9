//! A game that is ready to be served.

use std::{fmt, path::PathBuf, sync::Arc};

use super::{
    engine::Engine,
    error::LoadError,
    options::check_schemas,
    rust::{Compiled, Game},
    script::Script,
    wire::kind,
};
use crate::{
    limits::{MAX_ABOUT_CHARS, MAX_GAME_NAME_CHARS, MAX_GAME_TITLE_CHARS, MAX_SEATS},
    matches::Kind,
    registry::built_in,
};

/// One version of a game, loaded and checked. Clones share it.
#[derive(Clone)]
pub struct CustomGame {
    pub(crate) engine: Arc<dyn Engine>,
    pub(super) kind: Arc<Kind>,
    /// The database keeps these bytes, so that every server can play the game.
    pub(super) script: Option<Arc<[u8]>>,
    /// The file that it was loaded from, and then the author's own that this imports.
    pub(crate) files: Vec<PathBuf>,
}

impl CustomGame {
    /// A game in Rust.
    pub fn new(game: impl Game) -> Result<Self, LoadError> {
        Self::checked(Arc::new(Compiled::new(game)?), None)
    }

    /// A game in JavaScript, with no imports. Errors and logs call it by `file_name`.
    pub fn from_script(file_name: &str, script: impl AsRef<[u8]>) -> Result<Self, LoadError> {
        let bytes = script.as_ref();
        Self::checked(Arc::new(Script::load(file_name, bytes)?), Some(bytes.into()))
    }

    /// What requests call it by.
    pub fn name(&self) -> &str {
        &self.engine.about().name
    }

    /// A script's SHA-256, or what a game in Rust states.
    pub fn version(&self) -> &str {
        &self.engine.about().version
    }

    pub(super) fn checked(
        engine: Arc<dyn Engine>,
        script: Option<Arc<[u8]>>,
    ) -> Result<Self, LoadError> {
        let about = engine.about();
        let is_line = |text: &str| {
            (1..=MAX_GAME_TITLE_CHARS).contains(&text.chars().count())
                && !text.contains(char::is_control)
        };
        let line = format!("must be one line of 1 to {MAX_GAME_TITLE_CHARS} characters");
        let (part, problem) = if let Err(problem) = Self::check_name(&about.name) {
            ("name", problem)
        } else if !is_line(&about.title) {
            ("title", line)
        } else if !is_line(&about.version) {
            ("version", line)
        } else if about.seats.is_empty()
            || *about.seats.start() < 1
            || *about.seats.end() > MAX_SEATS
        {
            let range = format!("from 1 to {MAX_SEATS}");
            ("seats", format!("must be the fewest and the most, {range}, such as [2, 4]"))
        } else if about.how_to_play.chars().count() > MAX_ABOUT_CHARS {
            ("about", format!("is longer than the limit of {MAX_ABOUT_CHARS} characters"))
        } else if let Err(problem) = check_schemas(&about.options) {
            ("options", problem)
        } else {
            return Ok(Self {
                kind: kind(engine.clone()).into(),
                engine,
                script,
                files: Vec::new(),
            });
        };
        Err(LoadError(format!("{}: `{part}` {problem}", engine.locate(part, ""))))
    }

    pub(crate) fn check_name(name: &str) -> Result<(), String> {
        let is_plain = |letter| matches!(letter, 'a'..='z' | '0'..='9' | '-');
        if !(1..=MAX_GAME_NAME_CHARS).contains(&name.len()) || !name.chars().all(is_plain) {
            let letters = format!("1 to {MAX_GAME_NAME_CHARS} of a-z, 0-9 and -");
            return Err(format!("must be {letters}, such as \"my-game\""));
        }
        let is_taken = |kind: &Arc<Kind>| kind.render.presets().iter().any(|it| it.0 == name);
        if built_in().iter().any(is_taken) {
            return Err(format!("must not be {name}, which is a built-in game"));
        }
        Ok(())
    }
}

impl fmt::Debug for CustomGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CustomGame({} {})", self.name(), self.version())
    }
}
