//! SIGHUP makes a server load its scripts again.
#![cfg(unix)]

use std::fs;

use crate::harness::*;

#[tokio::test]
async fn new_games_take_the_edit_and_a_broken_one_keeps_its_last_good_version() {
    let (folder, database) = (tempfile::tempdir().unwrap(), Database::sqlite());
    let write = |file, parts: &str| fs::write(folder.path().join(file), counting(parts)).unwrap();
    write("count.js", "title: 'First'");
    let mut command = tidelog();
    command.args(["serve", "--listen", "127.0.0.1:0", "--database", &database.url, "--game"]);
    let (mut server, anyone) = Process::serving(command.arg(folder.path())).await;
    let ada = anyone.sign_up("Ada").await;
    let hang_up = async |words: &str| {
        let before = server.stderr().matches(words).count();
        server.signal("HUP");
        eventually(words, async || server.stderr().matches(words).count() > before).await;
        let games = anyone.call(ListCustomGamesRequest {}).await.unwrap().games;
        Vec::from_iter(games.into_iter().map(|game| game.title))
    };
    let create = async || ada.create(custom("count"), &[me(), me()]).await.unwrap().id;

    let mut games = vec![(create().await, "1")];
    for only_move in ["3", "4", "5"] {
        write("count.js", &format!("title: 'Edited', moves: () => [{only_move}]"));
        assert_eq!(hang_up("loaded the scripts").await, ["Edited"]);
        games.push((create().await, only_move));
    }
    write("count.js", "(");
    write("other.js", "name: 'other', title: 'Other'");
    assert_eq!(hang_up("loaded the scripts").await, ["Edited", "Other"]);
    assert!(server.stderr().contains("count.js:10:"), "{}", server.stderr());
    write("count.js", "name: 'other'");
    assert_eq!(hang_up("both named other").await, ["Edited", "Other"]);

    for (id, only_move) in &games {
        ada.play(id, only_move).await.unwrap();
    }
    let latest = create().await;
    ada.play(&latest, "5").await.unwrap();
    server.kill();
    succeeds(&mut verify(&database)).await;
}
