//! The custom games of the simulation: the examples, and two versions of a game of its own.

use std::sync::{Arc, LazyLock};

use crate::{
    api::{self as pb, settings::Rules},
    custom::{Catalog, CustomGame},
    matches::Registry,
};

pub const NAME: &str = "vigil";

/// Each version's script.
static SCRIPTS: LazyLock<[String; 2]> =
    LazyLock::new(|| [1, 2].map(|version| format!("{}// {version}\n", include_str!("vigil.js"))));

static GAMES: LazyLock<[Vec<CustomGame>; 2]> = LazyLock::new(|| {
    let examples = CustomGame::load(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/games"));
    let examples = examples.unwrap();
    SCRIPTS.each_ref().map(|script| {
        let own = CustomGame::from_script("vigil.js", script).unwrap();
        [own].into_iter().chain(examples.iter().cloned()).collect()
    })
});

/// Offers version 0 or 1. A server finds the other in its database.
pub fn catalog(version: usize) -> Arc<Catalog> {
    Catalog::new(&GAMES[version]).unwrap()
}

/// Has both versions.
pub fn registry() -> Registry {
    static BOTH: LazyLock<Registry> = LazyLock::new(|| {
        let (catalog, other) = (catalog(0), GAMES[1][0].version());
        let contract = catalog.change_to_offered(NAME).unwrap().contract;
        let kind = catalog.add_script(other, contract, SCRIPTS[1].as_bytes(), "utf-8").unwrap();
        // A catalog forgets a stored script that nobody holds.
        std::mem::forget(kind);
        catalog.registry()
    });
    BOTH.clone()
}

pub fn rules() -> Rules {
    Rules::Custom(pb::CustomRules::default().with_name(NAME))
}

/// Whether it is a game of ours under another version than this.
pub fn is_outdated(game: &pb::Game, version: usize) -> bool {
    let other = GAMES[1 - version][0].version();
    game.settings.as_ref().and_then(|it| it.rules_version()) == Some(other)
}
