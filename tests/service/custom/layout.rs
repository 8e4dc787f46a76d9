//! Custom games stay in their folder.

use std::path::Path;

use crate::tidy::sources;

/// The folder itself, the command that loads and checks scripts, and what only tests compile.
const NOT_GENERIC: [&str; 5] = ["custom", "cli", "fuzzing", "simulation", "games/samples.rs"];

/// The generic files that may know of custom games: their layer, their name, and why.
const EXCEPTIONS: [(&str, &str, &str); 9] = [
    ("", "lib.rs", "declares the module"),
    ("matches", "version.rs", "reads and writes the version in the settings"),
    ("runtime", "lists.rs", "answers ListCustomGames, and reads the filter `custom_game`"),
    ("runtime", "lobby/mod.rs", "holds the catalog for that"),
    ("", "runtime/mod.rs", "hands the catalog on"),
    ("runtime", "stored_scripts.rs", "joins the catalog to the database"),
    ("server", "config.rs", "has `Config::games`"),
    ("server", "lifecycle.rs", "makes the catalog of those"),
    ("store", "ratings.rs", "reads a rating's `kind` back from its row"),
];

/// Passing on the API's field `custom_game` or its call is no knowledge of them, nor is serde's error.
fn knows_custom_games(code: &str) -> bool {
    let harmless = ["custom_game", "ListCustomGames", "Error::custom", "E::custom"];
    let rest = harmless.iter().fold(code.to_owned(), |code, word| code.replace(word, ""));
    rest.to_lowercase().contains("custom")
}

#[test]
fn generic_code_never_asks_whether_a_game_is_custom() {
    let sources = sources(Path::new(""));
    let knowing = sources.iter().filter(|source| knows_custom_games(&source.code));
    let mut paths = Vec::from_iter(knowing.map(|source| &source.path));
    paths.retain(|path| !NOT_GENERIC.iter().any(|it| path.starts_with(it)));
    for (layer, file, _) in EXCEPTIONS {
        let at = paths.iter().position(|path| path.starts_with(layer) && path.ends_with(file));
        paths.remove(at.unwrap_or_else(|| panic!("{file} needs no exception")));
    }
    assert!(paths.is_empty(), "these must ask a game's `Capabilities` instead: {paths:#?}");
}
