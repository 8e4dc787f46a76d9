//! Keeps each script in the database, and fetches the version that a stored game needs.

use std::sync::Arc;

use tokio::{sync::Mutex, task::spawn_blocking};

use super::support::Cache;
use crate::{
    api::{self as pb, event::RulesChanged},
    custom::{Catalog, LoadError},
    limits::IDLE_SCRIPT_VERSIONS,
    matches::{Kind, PackedEvent, Refusal},
    store::{Store, StoreError, Write},
};

/// Keeps a version of a script loaded.
type Loaded = Option<Arc<Kind>>;

pub struct StoredScripts {
    store: Arc<Store>,
    catalog: Arc<Catalog>,
    /// Held while a script is loaded, so that a crowd of its games loads it once.
    loading: Mutex<()>,
    last_used: Cache<(String, u32), Kind>,
}

impl StoredScripts {
    pub fn new(store: &Arc<Store>, catalog: &Arc<Catalog>) -> Self {
        let (loading, last_used) = (Mutex::default(), Cache::new(IDLE_SCRIPT_VERSIONS));
        Self { store: store.clone(), catalog: catalog.clone(), loading, last_used }
    }

    /// Call it before any game of these scripts is created.
    pub async fn keep_offered_scripts(&self) -> Result<(), StoreError> {
        self.keep_scripts_of(&self.catalog).await
    }

    /// Offers these games in place of those so far. If their scripts cannot be stored, nothing changes.
    pub async fn offer(&self, next: &Catalog) -> Result<(), StoreError> {
        self.keep_scripts_of(next).await.map(|()| self.catalog.offer(next))
    }

    async fn keep_scripts_of(&self, catalog: &Catalog) -> Result<(), StoreError> {
        for (version, bytes) in catalog.scripts() {
            self.store.write(Write::default().keep_script(&version, &bytes)).await?;
        }
        Ok(())
    }

    /// Loads the rules that stored settings name, if they are a script that only the database has.
    /// They stay loaded for as long as the result is held, or a game in memory has them.
    pub async fn fetch_for(&self, settings: Option<&pb::Settings>) -> Result<Loaded, Refusal> {
        self.fetch_if_new(settings.and_then(pb::Settings::change_to_version).as_ref()).await
    }

    /// The same for the rules that a log, or a part of one, begins and ends with.
    pub async fn fetch_for_log(&self, log: &[PackedEvent]) -> Result<[Loaded; 2], Refusal> {
        let last = log.iter().rev().find_map(|event| event.outline().rules_changed);
        Ok([self.fetch_for_first(log).await?, self.fetch_if_new(last.as_ref()).await?])
    }

    /// The same for every version that it names, to show or play each position by the rules of its time.
    pub async fn fetch_each_for_log(&self, log: &[PackedEvent]) -> Result<Vec<Loaded>, Refusal> {
        let mut all = vec![self.fetch_for_first(log).await?];
        for event in log {
            if let Some(changed) = event.outline().rules_changed {
                all.push(self.fetch_if_new(Some(&changed)).await?);
            }
        }
        Ok(all)
    }

    async fn fetch_for_first(&self, log: &[PackedEvent]) -> Result<Loaded, Refusal> {
        self.fetch_for(log.first().map(PackedEvent::build).unwrap_or_default().settings()).await
    }

    async fn fetch_if_new(&self, rules: Option<&RulesChanged>) -> Result<Loaded, Refusal> {
        let rules = rules.map(|rules| (&*rules.version, rules.contract));
        let Some((version, contract)) = rules.filter(|it| self.catalog.may_be_stored(it.0, it.1))
        else {
            return Ok(None);
        };
        let mut loaded = self.catalog.stored(version, contract);
        if loaded.is_none() {
            let _loading = self.loading.lock().await;
            loaded = match self.catalog.stored(version, contract) {
                None => Box::pin(self.fetch(version, contract))
                    .await?
                    .and_then(|it| it.map_err(log_failure).ok()),
                loaded => loaded,
            };
        }
        Ok(loaded.inspect(|kind| self.last_used.keep(&(version.into(), contract), kind)))
    }

    /// Fetches every version. Those that load under no contract are damaged.
    pub async fn fetch_all(&self) -> Result<Vec<(String, Vec<Arc<Kind>>)>, Refusal> {
        let mut all = Vec::new();
        for version in self.store.script_versions().await? {
            let mut loads = Vec::new();
            for contract in Catalog::CONTRACTS {
                loads.extend(self.fetch(&version, contract).await?);
            }
            if let [Err(_), Err(error)] = &loads[..] {
                log_failure(error.clone());
            }
            all.push((version, loads.into_iter().flatten().collect()));
        }
        Ok(all)
    }

    /// `None` unless the database has this version.
    async fn fetch(
        &self,
        version: &str,
        contract: u32,
    ) -> Result<Option<Result<Arc<Kind>, LoadError>>, Refusal> {
        let Some((bytes, encoding)) = self.store.script(version).await? else { return Ok(None) };
        let (catalog, version) = (self.catalog.clone(), version.to_owned());
        let added =
            spawn_blocking(move || catalog.add_script(&version, contract, &bytes, &encoding)).await;
        added.map(Some).map_err(|_| Refusal::try_again("the game's script was not loaded"))
    }
}

fn log_failure(error: LoadError) {
    tracing::error!(%error, "a stored script cannot be loaded");
}
