//! Keeps each script in the database, and fetches the version that a stored game needs.

use std::sync::Arc;

use tokio::{sync::Mutex, task::spawn_blocking};

use super::support::Cache;
use crate::{
    api as pb,
    custom::Catalog,
    limits::IDLE_SCRIPT_VERSIONS,
    matches::{Kind, Refusal},
    store::{Store, StoreError, Write},
};

/// Keeps a version of a script loaded.
type Loaded = Option<Arc<Kind>>;

pub struct StoredScripts {
    store: Arc<Store>,
    catalog: Arc<Catalog>,
    /// Held while a script is loaded, so that a crowd of its games loads it once.
    loading: Mutex<()>,
    last_used: Cache<String, Kind>,
}

impl StoredScripts {
    pub fn new(store: &Arc<Store>, catalog: &Arc<Catalog>) -> Self {
        let (loading, last_used) = (Mutex::default(), Cache::new(IDLE_SCRIPT_VERSIONS));
        Self { store: store.clone(), catalog: catalog.clone(), loading, last_used }
    }

    /// Call it before any game of these scripts is created.
    pub async fn keep_offered_scripts(&self) -> Result<(), StoreError> {
        for (version, bytes) in self.catalog.scripts() {
            self.store.write(Write::default().keep_script(version, bytes)).await?;
        }
        Ok(())
    }

    /// Loads the rules that stored settings name, if they are a script that only the database has.
    /// They stay loaded for as long as the result is held, or a game in memory has them.
    pub async fn fetch_for(&self, settings: Option<&pb::Settings>) -> Result<Loaded, Refusal> {
        self.fetch_if_new(settings.and_then(pb::Settings::rules_version)).await
    }

    /// The same for the rules that a log, or a part of one, begins and ends with.
    pub async fn fetch_for_log(&self, log: &[pb::Event]) -> Result<[Loaded; 2], Refusal> {
        let first = self.fetch_for(log.first().and_then(pb::Event::settings)).await?;
        Ok([first, self.fetch_if_new(log.iter().rev().find_map(pb::Event::new_version)).await?])
    }

    async fn fetch_if_new(&self, version: Option<&str>) -> Result<Loaded, Refusal> {
        let Some(version) = version.filter(|it| self.catalog.may_be_stored(it)) else {
            return Ok(None);
        };
        let mut loaded = self.catalog.stored(version);
        if loaded.is_none() {
            let _loading = self.loading.lock().await;
            loaded = match self.catalog.stored(version) {
                None => Box::pin(self.fetch(version)).await?,
                loaded => loaded,
            };
        }
        Ok(loaded.inspect(|kind| self.last_used.keep(&version.into(), kind)))
    }

    /// Fetches every version. Those that are not loaded then are damaged.
    pub async fn fetch_all(&self) -> Result<Vec<(String, Loaded)>, Refusal> {
        let mut all = Vec::new();
        for version in self.store.script_versions().await? {
            let loaded = self.fetch(&version).await?;
            all.push((version, loaded));
        }
        Ok(all)
    }

    /// `None` unless the database has this version, and it is sound.
    async fn fetch(&self, version: &str) -> Result<Loaded, Refusal> {
        let Some((bytes, encoding)) = self.store.script(version).await? else { return Ok(None) };
        let (catalog, version) = (self.catalog.clone(), version.to_owned());
        let added = spawn_blocking(move || catalog.add_script(&version, &bytes, &encoding)).await;
        let added = added.map_err(|_| Refusal::try_again("the game's script was not loaded"))?;
        if let Err(error) = &added {
            tracing::error!(%error, "a stored script cannot be loaded");
        }
        Ok(added.ok())
    }
}
