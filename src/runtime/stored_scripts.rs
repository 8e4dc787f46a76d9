//! Keeps each script in the database, and fetches the version that a stored game needs.

use std::sync::Arc;

use tokio::{sync::Mutex, task::spawn_blocking};

use crate::{
    api as pb,
    custom::CustomGame,
    matches::{CustomKind, Refusal, Registry, Source},
    store::{Store, StoreError, Write},
};

/// The length of a SHA-256 in hex.
const VERSION_CHARS: usize = 64;

pub struct StoredScripts {
    store: Arc<Store>,
    registry: Registry,
    /// Held while a script is loaded, so that a crowd of its games loads it once.
    loading: Mutex<()>,
}

impl StoredScripts {
    pub fn new(store: &Arc<Store>, registry: &Registry) -> Self {
        Self { store: store.clone(), registry: registry.clone(), loading: Mutex::default() }
    }

    /// Call it before any game of these scripts is created.
    pub async fn keep_offered_scripts(&self) -> Result<(), StoreError> {
        for custom in self.registry.iter().filter_map(|kind| kind.custom.as_ref()) {
            if let CustomKind { source: Source::Script(bytes), listing, .. } = custom {
                self.store.write(Write::default().keep_script(&listing.version, bytes)).await?;
            }
        }
        Ok(())
    }

    /// Puts the rules that stored settings name in the registry, if the database has them.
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
        let is_hash =
            version.len() == VERSION_CHARS && version.bytes().all(|it| it.is_ascii_hexdigit());
        if is_hash && !self.registry.has_version(version) {
            let _loading = self.loading.lock().await;
            if !self.registry.has_version(version) {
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
        let Some(bytes) = self.store.script(version).await? else { return Ok(false) };
        let (version, file_name) = (version.to_owned(), format!("script {version}"));
        let loaded = spawn_blocking(move || {
            // Checked first, so that no damaged code is run.
            let is_whole = CustomGame::version_of(&bytes) == version;
            is_whole.then(|| CustomGame::from_script(&file_name, bytes))
        });
        match loaded.await.map_err(|_| Refusal::try_again("the game's script was not loaded"))? {
            Some(Ok(game)) => {
                self.registry.add_version(game.kind);
                return Ok(true);
            }
            Some(Err(error)) => tracing::error!(%error, "a stored script cannot be loaded"),
            None => tracing::error!("a stored script is damaged; start a server with its file"),
        }
        Ok(false)
    }
}
