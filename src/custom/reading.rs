//! Loads games from their files, for the first time or again.

use std::path::{Path, PathBuf};

use super::{
    error::LoadError,
    loaded::CustomGame,
    script::{HAS_IMPORTS, Script, bundle, files, is_library},
};
use crate::text_file;

/// What always goes through the bundler.
const COMPILED: [&str; 5] = ["ts", "mts", "cts", "tsx", "jsx"];

/// One attempt to load a script's file.
pub struct Reading {
    pub file: PathBuf,
    pub game: Result<CustomGame, LoadError>,
    /// The file and all that it imports. `None` if bundling failed, so that they are not known.
    pub inputs: Option<Vec<PathBuf>>,
}

impl Reading {
    pub fn of(file: &Path) -> Self {
        let (mut inputs, name) = (Some(vec![file.to_owned()]), file.to_string_lossy());
        let game = files::read(file).and_then(|bytes| {
            if !file.extension().is_some_and(|own| COMPILED.iter().any(|it| own == *it)) {
                match CustomGame::from_script(&name, &bytes) {
                    Err(LoadError(why)) if why.ends_with(HAS_IMPORTS) => {}
                    alone => return alone,
                }
            }
            let refuse = |problem| LoadError(format!("{name}: {problem}"));
            text_file::decode(&bytes).map_err(refuse)?;
            if str::from_utf8(&bytes).is_err() {
                return Err(refuse("esbuild reads no UTF-16; save the file as UTF-8".into()));
            }
            inputs = None;
            let bundle = bundle(file)?;
            inputs = Some(bundle.inputs.clone());
            let script = bundle.text.as_bytes().into();
            CustomGame::checked(std::sync::Arc::new(Script::bundled(&name, bundle)?), Some(script))
        });
        let imports = inputs.iter().flatten().filter(|it| *it != file && !is_library(it));
        let files = [file.into()].into_iter().chain(imports.cloned()).collect();
        Self { file: file.into(), game: game.map(|game| CustomGame { files, ..game }), inputs }
    }

    /// The file itself, or each script in a folder that is not just another's import.
    pub fn all_at(path: &Path) -> Result<Vec<Self>, LoadError> {
        let mut all = Vec::from_iter(files::scripts_at(path)?.iter().map(|file| Self::of(file)));
        let imports =
            all.iter().flat_map(|it| it.inputs.iter().flatten().filter(|input| **input != it.file));
        let imports = Vec::from_iter(imports.cloned());
        all.retain(|it| !(it.is_no_game() && imports.contains(&it.file)));
        // The imports of a script that cannot be bundled fail too, but are not the cause.
        all.sort_by_key(Self::is_no_game);
        Ok(all)
    }

    fn is_no_game(&self) -> bool {
        let complaints =
            ["the script exports no game", "the game needs a `name`", "the game needs `seats`"];
        self.game.as_ref().is_err_and(|why| complaints.iter().any(|it| why.0.contains(it)))
    }
}

impl CustomGame {
    /// The script in a file, or each `.js` and `.mjs` file in a folder. One in TypeScript or with
    /// imports is bundled by esbuild, from the nearest `node_modules` or else the PATH.
    pub fn load(path: impl AsRef<Path>) -> Result<Vec<Self>, LoadError> {
        Reading::all_at(path.as_ref())?.into_iter().map(|reading| reading.game).collect()
    }

    /// The same once more. What is broken now is logged, and stays as it is among the `last`.
    pub(crate) fn load_again(path: &Path, last: &[Self]) -> Vec<Self> {
        let keep = |error: LoadError, path: &Path| {
            tracing::error!(%error, "a script cannot be loaded, so its last good version stays");
            let is_from_there =
                |game: &&Self| game.files.first().is_some_and(|it| it.starts_with(path));
            Vec::from_iter(last.iter().filter(is_from_there).cloned())
        };
        let games_of =
            |Reading { file, game, .. }| game.map_or_else(|why| keep(why, &file), |it| vec![it]);
        match Reading::all_at(path) {
            Ok(readings) => readings.into_iter().flat_map(games_of).collect(),
            Err(error) => keep(error, path),
        }
    }
}
