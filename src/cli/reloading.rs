//! `serve` loads its scripts again on SIGHUP.

use std::{path::PathBuf, sync::Arc};

use super::{custom_games::compiled_in, failure::Failure};
use crate::{
    custom::{Catalog, CustomGame},
    runtime::Runtime,
    server::StaticFiles,
};

pub struct Scripts {
    pub paths: Vec<PathBuf>,
    /// Those on offer.
    pub games: Vec<CustomGame>,
    pub static_files: Option<Arc<StaticFiles>>,
}

impl Scripts {
    /// Refuses rules that anyone could download.
    pub fn check_private(&self, games: &[CustomGame]) -> Result<(), Failure> {
        let Some(public) = &self.static_files else { return Ok(()) };
        let mut files = games.iter().flat_map(|game| &game.files);
        files.try_for_each(|file| public.check_lacks("a game's rules", file)).map_err(Failure::new)
    }

    pub async fn reload(&mut self, runtime: &Runtime) {
        if let Err(Failure(Some(error))) = self.try_reload(runtime).await {
            tracing::error!(error, "the scripts cannot be offered, so the last good versions stay");
        }
    }

    async fn try_reload(&mut self, runtime: &Runtime) -> Result<(), Failure> {
        let (paths, last) = (self.paths.clone(), self.games.clone());
        let load = move || {
            let scripts = paths.iter().flat_map(|path| CustomGame::load_again(path, &last));
            Vec::from_iter(compiled_in().iter().cloned().chain(scripts))
        };
        let games = tokio::task::spawn_blocking(load).await?;
        self.check_private(&games)?;
        runtime.lobby.offer(&*Catalog::new(&games)?).await?;
        let is_new =
            |game: &&CustomGame| self.games.iter().all(|it| it.version() != game.version());
        let changed = Vec::from_iter(games.iter().filter(is_new).map(CustomGame::name));
        tracing::info!(?changed, "loaded the scripts again");
        self.games = games;
        Ok(())
    }
}
