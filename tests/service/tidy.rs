//! Reads `src/`, to keep the architecture's rules about who may know what.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// Each layer, and the layers that it must not import.
const LAYERS: [(&str, &[&str]); 8] = [
    ("server", &["cli"]),
    ("runtime", &["cli", "server"]),
    ("custom", &["cli", "server", "runtime", "store"]),
    ("games", &["cli", "server", "runtime", "custom", "store"]),
    ("store", &["cli", "server", "runtime", "custom", "games"]),
    ("tournaments", &["cli", "server", "runtime", "custom", "store", "games"]),
    ("matches", &["cli", "server", "runtime", "custom", "store", "games", "tournaments"]),
    ("rules", &["cli", "server", "runtime", "custom", "store", "games", "tournaments", "matches"]),
];

/// Input, output, the wall clock and ambient randomness.
const IMPURE: &[&str] = &[
    "tokio",
    "tonic",
    "sqlx",
    "std::fs",
    "std::env",
    "std::net",
    "SystemTime::now",
    "Instant::now",
    "ThreadRng",
    "SysRng",
    "getrandom",
    "crate::entropy",
    "crate::registry",
    "Chance::fresh",
    "GameId::draw",
    "PlayerId::draw",
    "TournamentId::draw",
];

/// A file's code, without its comments and its test module.
pub struct Source {
    /// From `src/`.
    pub path: PathBuf,
    pub code: String,
}

fn src() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

pub fn sources(folder: &Path) -> Vec<Source> {
    let mut found = Vec::new();
    for entry in fs::read_dir(src().join(folder)).unwrap() {
        let path = folder.join(entry.unwrap().file_name());
        if path.file_stem().unwrap().to_string_lossy().ends_with("tests") {
            continue;
        }
        if src().join(&path).is_dir() {
            found.extend(sources(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let code = code_of(&fs::read_to_string(src().join(&path)).unwrap());
            found.push(Source { path, code });
        }
    }
    found
}

fn code_of(text: &str) -> String {
    let lines: Vec<_> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let opens_tests = |pair: &[&str]| {
        pair[0] == "#[cfg(test)]" && pair[1].contains("mod ") && pair[1].ends_with('{')
    };
    lines[..lines.windows(2).position(opens_tests).unwrap_or(lines.len())].join("\n")
}

/// Every path that the code spells out, with `a::{b, c::d}` read as `a::b` and `a::c::d`.
pub fn paths(code: &str) -> Vec<String> {
    let (mut found, mut groups, mut word) = (Vec::new(), Vec::<String>::new(), String::new());
    for letter in code.chars().chain([' ']) {
        if letter.is_alphanumeric() || "_:".contains(letter) {
            word.push(letter);
            continue;
        }
        let path = format!("{}{word}", groups.last().map_or("", String::as_str));
        match letter {
            '{' => groups.push(if word.ends_with("::") { path.clone() } else { String::new() }),
            '}' => drop(groups.pop()),
            _ => (),
        }
        if word.contains("::") || (!word.is_empty() && path != word) {
            found.push(path);
        }
        word.clear();
    }
    found
}

/// Asserts that no file spells out a path that runs through any of `banned`.
#[track_caller]
fn assert_free_of(sources: &[Source], banned: &[impl AsRef<str>]) {
    assert!(!sources.is_empty());
    let mut faults = Vec::new();
    for source in sources {
        for path in paths(&source.code) {
            if banned
                .iter()
                .any(|it| format!("::{path}::").contains(&format!("::{}::", it.as_ref())))
            {
                faults.push(format!("{}: {path}", source.path.display()));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// The folders of the built-in games. `custom` is no game, but the board for anyone's.
pub fn games() -> Vec<String> {
    let entries = fs::read_dir(src().join("games")).unwrap().map(|entry| entry.unwrap());
    let names = entries.map(|entry| entry.file_name().into_string().unwrap());
    let has_proto =
        |name: &String| src().join(format!("../proto/tidelog/v1/{name}.proto")).exists();
    names.filter(has_proto).filter(|name| name != "custom").collect()
}

/// Whether the name stands in the line, in any case and spelling, and not just among its letters.
fn names_game(line: &str, name: &str) -> bool {
    let (mut words, mut last) = (String::new(), ' ');
    for letter in line.chars() {
        if letter.is_uppercase() && last.is_lowercase() {
            words.push(' ');
        }
        words.push(if letter.is_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
        last = letter;
    }
    let words = format!(" {words} ");
    let spellings = [name.replace('_', " "), name.replace('_', "")];
    spellings.iter().any(|it| [" ", "s "].iter().any(|end| words.contains(&format!(" {it}{end}"))))
}

#[test]
fn a_name_is_found_in_any_spelling_but_not_inside_other_words() {
    for line in ["pb::BlueLagoonRules", "KIND_BLUE_LAGOON", "\"blue-lagoon\"", "bluelagoons"] {
        assert!(names_game(line, "blue_lagoon"), "{line}");
    }
    assert!(!names_game("fn import(minimum: u32)", "nim"));
}

#[test]
fn the_scanner_reads_grouped_imports_and_skips_comments_and_tests() {
    let text = "// tokio::spawn\nuse crate::{a::{b, c}, d};\nfn f() { e::g() }\n#[cfg(test)]\nmod tests {\nh::i";
    let expected = ["crate::", "crate::a::", "crate::a::b", "crate::a::c", "crate::d", "e::g"];
    assert_eq!(paths(&code_of(text)), expected);
}

#[test]
fn imports_run_one_way() {
    for (layer, above) in LAYERS {
        let banned =
            above.iter().flat_map(|it| [format!("crate::{it}"), format!("super::super::{it}")]);
        assert_free_of(&sources(Path::new(layer)), &banned.collect::<Vec<_>>());
    }
}

#[test]
fn rules_are_pure() {
    let custom = ["custom/board", "custom/engine", "custom/render", "custom/search", "custom/wire"];
    for layer in ["rules", "matches", "tournaments", "games"].into_iter().chain(custom) {
        for source in sources(Path::new(layer)) {
            assert_eq!(ambient_draws(&source.code), [""; 0], "{}", source.path.display());
        }
        assert_free_of(&sources(Path::new(layer)), IMPURE);
    }
}

/// Each function at the top of `rand` draws from the system. Its traits and modules do not.
fn ambient_draws(code: &str) -> Vec<String> {
    let draws = |rest: &str| {
        let name = rest.split("::").next().unwrap();
        name.starts_with(char::is_lowercase) && !["seq", "distr"].contains(&name)
    };
    paths(code).into_iter().filter(|path| path.strip_prefix("rand::").is_some_and(draws)).collect()
}

#[test]
fn every_way_to_draw_from_the_system_is_noticed() {
    let code =
        "use rand::{Rng, make_rng, seq::index}; fn f() { rand::random_range(..2); rand::rng() }";
    assert_eq!(ambient_draws(code), ["rand::make_rng", "rand::random_range", "rand::rng"]);
}

#[test]
fn rules_know_no_protobuf() {
    for game in games() {
        let mut rules = sources(&Path::new("games").join(game));
        // Pictures are drawn from the API's messages, so that they can show no more than a reply.
        let is_edge = |path: &Path| path.iter().any(|part| part == "wire" || part == "render");
        rules.retain(|source| !is_edge(&source.path.with_extension("")));
        assert_free_of(&rules, &["prost", "prost_types", "crate::api"]);
    }
}

#[test]
fn the_public_api_leaves_room_to_grow() {
    let code = code_of(include_str!(concat!(env!("OUT_DIR"), "/api.rs")));
    let lines: Vec<_> = code.lines().map(str::trim).filter(|it| *it != "#[repr(i32)]").collect();
    let mut types = 0;
    for pair in lines.windows(2) {
        let (attributes, item) = (pair[0], pair[1]);
        assert!(!(item.starts_with("pub mod") && item.contains("_server")), "{item}");
        // Clients and servers are generic, and their fields are private.
        if (item.starts_with("pub struct") || item.starts_with("pub enum")) && !item.contains('<') {
            assert!(attributes.contains("#[non_exhaustive]"), "{item}");
            let is_plain = attributes.contains("Enumeration") || item == "pub struct Cell {";
            for derived in [" Copy,", " Eq,", " Hash,"] {
                assert_eq!(attributes.contains(derived), is_plain, "{item}");
            }
            types += 1;
        }
    }
    assert!(types > 100, "only {types} types were found");
}

#[test]
fn nothing_outside_games_names_a_game() {
    let names = games();
    assert!(!names.is_empty());
    for source in sources(Path::new("")).iter().filter(|source| !source.path.starts_with("games")) {
        for line in source.code.lines() {
            let named = names.iter().any(|name| names_game(line, name));
            assert!(!named, "{}: {line}", source.path.display());
        }
    }
}

#[test]
fn no_folder_has_over_16_files() {
    let mut folders = vec![src()];
    while let Some(folder) = folders.pop() {
        let entries = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
        let (inner, files): (Vec<_>, Vec<_>) = entries.partition(|path| path.is_dir());
        assert!(files.len() <= 16, "{} has {} files", folder.display(), files.len());
        folders.extend(inner);
    }
}
