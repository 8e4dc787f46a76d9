//! Keeps each script in the database, and fetches the version that a stored game needs.

use std::sync::Arc;

use tokio::{sync::Mutex, task::spawn_blocking};

use crate::{
    api as pb,
    custom::Catalog,
    matches::Refusal,
    store::{Store, StoreError, Write},
};

pub struct StoredScripts {
    store: Arc<Store>,
    catalog: Arc<Catalog>,
    /// Held while a script is loaded, so that a crowd of its games loads it once.
    loading: Mutex<()>,
}

impl StoredScripts {
    pub fn new(store: &Arc<Store>, catalog: &Arc<Catalog>) -> Self {
        Self { store: store.clone(), catalog: catalog.clone(), loading: Mutex::default() }
    }

    /// Call it before any game of these scripts is created.
    pub async fn keep_offered_scripts(&self) -> Result<(), StoreError> {
        for (version, bytes) in self.catalog.scripts() {
            self.store.write(Write::default().keep_script(version, bytes)).await?;
        }
        Ok(())
    }

    /// Loads the rules that stored settings name, if the database has them.
    pub async fn fetch_for(&self, settings: Option<&pb::Settings>) -> Result<(), Refusal> {
        self.fetch_if_new(settings.and_then(pb::Settings::rules_version)).await
    }

    /// The same for the rules that a log, or a part of one, begins and ends with.
    pub async fn fetch_for_log(&self, log: &[pb::Event]) -> Result<(), Refusal> {
        self.fetch_for(log.first().and_then(pb::Event::settings)).await?;
        self.fetch_if_new(log.iter().rev().find_map(pb::Event::new_version)).await
    }

    async fn fetch_if_new(&self, version: Option<&str>) -> Result<(), Refusal> {
        let Some(version) = version else { return Ok(()) };
        if self.catalog.lacks_script(version) {
            let _loading = self.loading.lock().await;
            if self.catalog.lacks_script(version) {
                Box::pin(self.fetch(version)).await?;
            }
        }
        Ok(())
    }

    /// Fetches every version, and returns those that are damaged.
    pub async fn fetch_all(&self) -> Result<Vec<String>, Refusal> {
        let mut damaged = Vec::new();
        for version in self.store.script_versions().await? {
            if !self.fetch(&version).await? {
                damaged.push(version);
            }
        }
        Ok(damaged)
    }

    /// Returns whether the database has this version, and it is sound.
    async fn fetch(&self, version: &str) -> Result<bool, Refusal> {
        let Some((bytes, encoding)) = self.store.script(version).await? else { return Ok(false) };
        let (catalog, version) = (self.catalog.clone(), version.to_owned());
        let added = spawn_blocking(move || catalog.add_script(&version, &bytes, &encoding)).await;
        let added = added.map_err(|_| Refusal::try_again("the game's script was not loaded"))?;
        if let Err(error) = &added {
            tracing::error!(%error, "a stored script cannot be loaded");
        }
        Ok(added.is_ok())
    }
}
