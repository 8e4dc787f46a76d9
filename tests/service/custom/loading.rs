//! A script with a flaw is refused before anything is served, with its line and what to write.

use std::fs;

use tidelog::custom::CustomGame;

use crate::harness::*;

#[test]
fn a_flaw_is_named_with_its_line() {
    let flawed = [
        (counting("play(state { }"), "a.js:10:", "SyntaxError"),
        (counting("toMove: undefined"), "a.js:10: ", "write toMove: (state) =>"),
        (counting("open: undefined"), "a.js:10: ", "write open: true"),
        (counting("view: () => 1"), "a.js:9: ", "exactly one of `open` and `view`"),
        (counting("moves: [1]"), "a.js:10: ", "`moves` must be a function"),
        (counting("name: 'My Game'"), "a.js:10: ", "a-z, 0-9 and -"),
        (counting("name: 'salvo'"), "a.js:10: ", "a built-in game"),
        (counting("title: 'a\\nb'"), "a.js:10: ", "one line"),
        (counting("seats: 2"), "a.js:10: ", "write seats: [2, 4]"),
        (counting("seats: [2, 17]"), "a.js:10: ", "from 1 to 16"),
        (counting("seats: [3, 2]"), "a.js:10: ", "the fewest and the most"),
        ("\nimport a from 'fs';".into(), "a.js:2: ", "bundle"),
        ("module.exports = {};".into(), "a.js:1:", "export default"),
        ("export const game = {};".into(), "a.js:1: ", "write export default"),
        ("\n\nfetch();".into(), "a.js:3:", "fetch is not defined"),
        ("await new Promise(() => {});".into(), "a.js:1: ", ""),
        ("for (;;);".into(), "a.js:1", "longer than the limit"),
        (" ".repeat(1 << 20) + "1", "a.js: ", "larger than the limit"),
        (String::new(), "a.js: ", "empty"),
    ];
    for (text, place, advice) in flawed {
        let error = CustomGame::from_script("a.js", text).unwrap_err().to_string();
        assert!(error.starts_with(place) && error.contains(advice), "{place} {advice}: {error}");
    }
}

#[test]
fn a_script_loads_however_it_was_saved() {
    let text = format!("\u{feff}{}", counting("title: 'Zählen'").replace('\n', "\r\n"));
    let utf16 = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [text.into_bytes(), utf16] {
        assert_eq!(CustomGame::from_script("a.js", bytes).unwrap().name(), "count");
    }
}

#[tokio::test]
async fn the_server_takes_files_and_folders_and_does_not_start_on_a_flaw() {
    let (folder, database) = (tempfile::tempdir().unwrap(), Database::sqlite());
    let with = |paths: &[&str]| {
        let mut command = tidelog();
        command.args(["serve", "--listen", "127.0.0.1:0", "--database", &database.url]);
        command.current_dir(&folder).args(paths.iter().flat_map(|path| ["--game", path]));
        command
    };
    fails_saying(&mut with(&["."]), "holds no .js").await;
    fails_saying(&mut with(&["a.js"]), "cannot read a.js").await;
    for (file, parts) in [("a.js", ""), ("b.txt", "title: 'B'"), (".c.js", "("), ("d.d.ts", "(")] {
        fs::write(folder.path().join(file), counting(parts)).unwrap();
    }
    fails_saying(&mut with(&[".c.js"]), ".c.js:10:").await;
    fails_saying(&mut with(&["a.js", "b.txt"]), "both named count").await;
    assert!(!fs::exists(&database.url).unwrap());

    let (_server, anyone) = Process::serving(&mut with(&["a.js", ".", EXAMPLE_GAMES])).await;
    assert_eq!(anyone.call(ListCustomGamesRequest {}).await.unwrap().games.len(), 6);
}
