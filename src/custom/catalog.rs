//! The custom games that a program has: those that it offers, and each version that it has loaded.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock, PoisonError, RwLock, Weak},
};

use encoding_rs::Encoding;

use super::{
    engine::{CONTRACT, Engine},
    error::LoadError,
    loaded::CustomGame,
    script::Script,
    wire::{listing, offer, stand_in},
};
use crate::{
    api::{self as pb, settings::Rules},
    matches::{Kind, Refusal, Registry, VersionedGames},
    registry::built_in,
};

/// The length of a SHA-256 in hex.
const SCRIPT_VERSION_CHARS: usize = 64;

#[derive(Default)]
pub struct Catalog {
    /// What new games can be of, by name.
    offered: RwLock<Arc<[CustomGame]>>,
    /// What it offered before that. A call that is under way may have counted on them.
    replaced: RwLock<Arc<[CustomGame]>>,
    /// The scripts that were loaded for stored games, by version and contract. Each ends with its
    /// last holder.
    stored: RwLock<HashMap<(String, u32), Weak<Kind>>>,
}

impl Catalog {
    /// Each that a script can be loaded under.
    pub const CONTRACTS: [u32; 2] = [0, CONTRACT];

    /// The same version may come twice, as from a file and its folder.
    pub fn new(games: &[CustomGame]) -> Result<Arc<Self>, LoadError> {
        let mut offered: Vec<CustomGame> = Vec::new();
        for game in games {
            match offered.iter().find(|other| other.name() == game.name()) {
                None => offered.push(game.clone()),
                Some(other) if other.version() == game.version() => {}
                Some(other) => {
                    let [one, two] = [other, game].map(|it| it.engine.locate("name", ""));
                    let name = game.name();
                    return Err(LoadError(format!(
                        "{one} and {two} are both named {name}; rename one"
                    )));
                }
            }
        }
        offered.sort_by(|one, other| one.name().cmp(other.name()));
        Ok(Arc::new(Self { offered: RwLock::new(offered.into()), ..Self::default() }))
    }

    fn offered(&self) -> Arc<[CustomGame]> {
        self.offered.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Offers the games of `next` in place of its own, whose matches go on as those of stored scripts.
    pub fn offer(&self, next: &Self) {
        let mut stored = self.stored.write().unwrap_or_else(PoisonError::into_inner);
        stored.retain(|_, kind| kind.strong_count() > 0);
        // Matches in memory keep a version loaded by its `Kind`, so each version has only one.
        let mut with_known_kind = |game: &CustomGame| {
            let key = (game.version().into(), game.engine.about().contract);
            let known = stored.entry(key).or_default();
            let kind = known.upgrade().unwrap_or_else(|| game.kind.clone());
            *known = Arc::downgrade(&kind);
            CustomGame { kind, ..game.clone() }
        };
        let replaced = self.offered().iter().map(&mut with_known_kind).collect();
        let offered = next.offered().iter().map(with_known_kind).collect();
        *self.replaced.write().unwrap_or_else(PoisonError::into_inner) = replaced;
        *self.offered.write().unwrap_or_else(PoisonError::into_inner) = offered;
    }

    /// The built-in games and these.
    pub fn registry(self: &Arc<Self>) -> Registry {
        built_in().with(self.clone(), self.offered().iter().map(|game| game.kind.clone()))
    }

    pub fn listings(&self) -> Vec<pb::CustomGame> {
        self.offered().iter().map(|game| listing(game.engine.about())).collect()
    }

    /// The version and the bytes of each script on offer.
    pub fn scripts(&self) -> Vec<(String, Arc<[u8]>)> {
        let script = |game: &CustomGame| Some((game.version().into(), game.script.clone()?));
        self.offered().iter().filter_map(script).collect()
    }

    /// Whether this may be a script's version, and is not on offer under this contract.
    pub fn may_be_stored(&self, version: &str, contract: u32) -> bool {
        let is_hash = version.len() == SCRIPT_VERSION_CHARS
            && version.bytes().all(|letter| letter.is_ascii_hexdigit());
        let is_offered = self
            .offered()
            .iter()
            .any(|game| game.version() == version && game.engine.about().contract == contract);
        is_hash && !is_offered && Self::CONTRACTS.contains(&contract)
    }

    /// Loads a stored script for the games that have its version, without offering it.
    pub fn add_script(
        &self,
        version: &str,
        contract: u32,
        bytes: &[u8],
        encoding: &str,
    ) -> Result<Arc<Kind>, LoadError> {
        // Checked first, so that no damaged code is run.
        let encoding = Encoding::for_label(encoding.as_bytes());
        let Some(encoding) = encoding.filter(|_| Script::version_of(bytes) == version) else {
            let problem = "is damaged; start a server with its file";
            return Err(LoadError(format!("script {version} {problem}")));
        };
        let game = CustomGame::checked(Arc::new(Script::stored(bytes, encoding, contract)?), None)?;
        let mut stored = self.stored.write().unwrap_or_else(PoisonError::into_inner);
        stored.retain(|_, kind| kind.strong_count() > 0);
        stored.insert((version.into(), contract), Arc::downgrade(&game.kind));
        Ok(game.kind)
    }

    /// A stored script, if it is loaded.
    pub fn stored(&self, version: &str, contract: u32) -> Option<Arc<Kind>> {
        let stored = self.stored.read().unwrap_or_else(PoisonError::into_inner);
        stored.get(&(version.into(), contract))?.upgrade()
    }

    /// The event that brings a game of this name to the version on offer.
    pub fn change_to_offered(&self, name: &str) -> Result<pb::event::RulesChanged, Refusal> {
        let engine = self.offered_as(name)?;
        let about = engine.about();
        Ok(pb::event::RulesChanged { version: about.version.clone(), contract: about.contract })
    }

    fn offered_as(&self, name: &str) -> Result<Arc<dyn Engine>, Refusal> {
        let offered = self.offered();
        let game = offered.iter().find(|game| game.name() == name);
        game.map(|game| game.engine.clone()).ok_or_else(|| {
            Refusal::unknown_rules(format!(
                "this server offers no game named {name:?}; ListCustomGames has those that it does"
            ))
        })
    }
}

impl VersionedGames for Catalog {
    fn id(&self) -> pb::GameKind {
        pb::GameKind::Custom
    }

    fn owner_of(&self, rules: &Rules) -> Option<Arc<Kind>> {
        let Rules::Custom(named) = rules else { return None };
        let stored =
            self.stored(&named.version, named.contract).filter(|kind| kind.messages.owns(rules));
        Some(stored.unwrap_or_else(|| stand_in(named).into()))
    }

    fn set_offered_version(&self, rules: &mut Rules) -> Result<(), Refusal> {
        let Rules::Custom(named) = rules else { return Ok(()) };
        if named.name.is_empty() {
            return Err(Refusal::invalid("settings.custom.name", "must name a custom game"));
        }
        Ok(offer(self.offered_as(&named.name)?.about(), rules)?)
    }
}

/// The built-in games and these, for records where there is no database. So it has each script as
/// release 0.2.0 ran it too.
pub fn registry(games: &[CustomGame]) -> Result<Registry, LoadError> {
    let catalog = Catalog::new(games)?;
    let load =
        |(version, bytes): (String, Arc<_>)| catalog.add_script(&version, 0, &bytes, "UTF-8").ok();
    let older = catalog.scripts().into_iter().filter_map(load);
    Ok(catalog.registry().with(catalog.clone(), older))
}

/// The built-in games, and stand-ins that put any custom game in words without its rules.
pub fn with_stand_ins() -> Registry {
    static GAMES: LazyLock<Registry> = LazyLock::new(|| Arc::<Catalog>::default().registry());
    GAMES.clone()
}

/// The example scripts.
#[cfg(test)]
pub fn examples() -> Arc<Catalog> {
    static GAMES: LazyLock<Arc<Catalog>> = LazyLock::new(|| {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/games");
        Catalog::new(&CustomGame::load(folder).unwrap()).unwrap()
    });
    GAMES.clone()
}
