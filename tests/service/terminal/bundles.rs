//! Games in TypeScript, or with imports.

use std::fs;

use tidelog::custom::CustomGame;

use super::{Desk, run};
use crate::harness::*;

const GAME: &str = "import { step } from './parts/step';
import limits from 'limits';

interface State {
  sum: number;
}

export default {
  name: 'race', seats: [1, 1], open: true,
  setup: (): State => ({ sum: 0 }),
  toMove: (state: State) => (state.sum < limits.goal ? [0] : []),
  moves: () => [1, 2],
  play: step,
  scores: (state: State) => [state.sum],
};";
const STEP: &str = "type Move = number;

export function step(state: any, seat: number, move: Move) {
  state.sum += move;
}";

fn write(desk: &Desk, file: &str, text: impl AsRef<[u8]>) {
    let path = desk.folder.path().join(file);
    fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
}

fn project(folder: &str) -> Desk {
    let desk = Desk::new();
    write(&desk, &format!("{folder}/race.ts"), GAME);
    write(&desk, &format!("{folder}/parts/step.ts"), STEP);
    let limits = "module.exports = { goal: 5, fail() { throw new Error('from afar'); } };";
    write(&desk, "node_modules/limits/index.js", limits);
    desk
}

#[tokio::test]
async fn without_esbuild_a_plain_script_loads_and_any_other_says_what_to_install() {
    let desk = project(".");
    write(&desk, "plain.js", counting(""));
    write(&desk, "imports.js", "export { default } from './plain.js';");
    for (file, code) in [("plain.js", 0), ("race.ts", 1), ("imports.js", 1)] {
        let mut command = desk.command(&format!("check {file} --games 1"));
        command.env("PATH", desk.folder.path());
        let ran = run(command, "").await;
        assert_eq!(ran.code, Some(code), "{ran:?}");
        assert_eq!(ran.stderr.contains("npm install --save-dev esbuild"), code == 1, "{ran:?}");
    }
}

#[cfg(unix)]
#[tokio::test]
async fn the_nearest_esbuild_is_used() {
    use std::os::unix::fs::PermissionsExt;

    let desk = project("a/b");
    for (folder, name) in [(".", "far"), ("a", "near")] {
        let file = format!("{folder}/node_modules/.bin/esbuild");
        write(&desk, &file, format!("#!/bin/sh\necho {name} >&2; exit 1"));
        let file = desk.folder.path().join(file);
        fs::set_permissions(file, fs::Permissions::from_mode(0o755)).unwrap();
    }
    assert!(desk.complaint("check a/b/race.ts", "").await.ends_with("esbuild: near\n"));
}

#[tokio::test]
#[ignore = "needs esbuild"]
async fn a_bundle_is_played_and_stored_and_has_one_version_in_any_folder() {
    let (desk, other) = (project("."), project("wé ird/deep"));
    write(&other, "wé ird/deep/race.ts", format!("\u{feff}{}", GAME.replace('\n', "\r\n")));
    let version = |desk: &Desk, file| {
        CustomGame::load(desk.folder.path().join(file)).unwrap()[0].version().to_owned()
    };
    assert_eq!(version(&desk, "race.ts"), version(&other, "wé ird/deep/race.ts"));
    write(&other, "wé ird/deep/parts/step.ts", STEP.replace("+=", "-="));
    assert_ne!(version(&desk, "race.ts"), version(&other, "wé ird/deep/race.ts"));

    assert!(desk.output("play race.ts", "2\n2\n1\n").await.contains("Ada wins"));
    fs::remove_dir_all(desk.folder.path().join("parts")).unwrap();
    desk.output("verify", "").await;
}

#[tokio::test]
#[ignore = "needs esbuild"]
async fn an_error_names_the_authors_own_file_and_line() {
    let edits = [
        ("parts/step.ts", "+= move", "+= state.no.such", "src/parts/step.ts:4:", "`play` threw"),
        ("parts/step.ts", "+= move", "+= (", "src/parts/step.ts:4:17: ", "Unexpected"),
        ("race.ts", "parts/step", "none", "src/race.ts:1:22: ", "Could not resolve"),
        ("race.ts", "() => [1, 2]", "() => limits.fail()", "src/race.ts:12:", "from afar"),
        ("race.ts", "[state.sum]", "'many'", "src/race.ts:14: ", "`scores` must return"),
        ("race.ts", "'race'", "'Race'", "src/race.ts:9: ", "`name` must be"),
        ("race.ts", "interface", "fetch(); interface", "src/race.ts:4:", "fetch is not defined"),
    ];
    for (file, old, new, place, words) in edits {
        let desk = project("src");
        let text = if file == "race.ts" { GAME } else { STEP };
        write(&desk, &format!("src/{file}"), text.replace(old, new));
        let ran = desk.run("check src/race.ts --games 2", "").await;
        let said = ran.stdout + &ran.stderr;
        assert!(said.contains(&format!(": {place}")) && said.contains(words), "{place}: {said}");
    }
}

#[tokio::test]
#[ignore = "needs esbuild"]
async fn a_folder_offers_its_scripts_and_not_their_imports_or_its_typescript() {
    let desk = project(".");
    write(&desk, "game.js", format!("import {{ title }} from './a.js';\n{}", counting("title")));
    write(&desk, "a.js", "export const title = 'Counting';");
    let games = CustomGame::load(desk.folder.path()).unwrap();
    assert_eq!(Vec::from_iter(games.iter().map(CustomGame::name)), ["count"]);

    let refused = desk.complaint("serve --game race.ts --static parts", "").await;
    assert!(refused.contains("a game's rules, parts/step.ts"), "{refused}");
}
