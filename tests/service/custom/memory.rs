//! Games and scripts in memory are bounded in bytes, and loaded only where they are needed.

use crate::harness::*;

async fn gauge(server: &Process, name: &str) -> usize {
    let page = server.metrics().await;
    page.lines().find_map(|line| line.strip_prefix(name)).unwrap().trim().parse().unwrap()
}

#[tokio::test]
async fn the_cache_holds_as_many_large_games_as_its_budget_allows_and_all_play_on() {
    const STATE_BYTES: usize = 100_000;
    let (folder, database) = (tempfile::tempdir().unwrap(), Database::new().await);
    let large = "setup: (start) => ({ ...count.setup(start), map: 'x'.repeat(100000) })";
    std::fs::write(folder.path().join("count.js"), counting(large)).unwrap();
    let mut command = serve(&database);
    command.arg("--game").arg(folder.path());
    command.args(["--cache-mib", "1", "--metrics-listen", "127.0.0.1:0"]);
    let (server, anyone) = Process::serving(&mut command).await;
    let (ada, mut ids) = (anyone.sign_up("Ada").await, Vec::new());
    for _ in 0..20 {
        ids.push(ada.create(custom("count"), &[me(), me()]).await.unwrap().id);
    }
    for id in ids.iter().chain(&ids) {
        ada.play(id, "1").await.unwrap();
    }
    let (games, bytes) =
        (gauge(&server, "tidelog_live_games ").await, gauge(&server, "tidelog_cache_bytes ").await);
    assert!(bytes <= 1 << 20 && (3..=10).contains(&games), "{games} games in {bytes} bytes");
    assert!((STATE_BYTES..4 * STATE_BYTES).contains(&(bytes / games)), "{bytes} / {games}");
    assert_eq!(view_of(&ada.get(&ids[0]).await.unwrap())["sum"], 2);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn no_call_builds_a_whole_log_of_events_with_many_values() {
    const OPERATOR: &str = "the-operator-of-the-test-server";
    let (folder, database) = (tempfile::tempdir().unwrap(), Database::new().await);
    // Built, each event's 2,000 objects take 1.3 MiB. They are as small as can be as protobuf,
    // so that the copies that any call makes of the packed log count for little.
    let wordy = "toMove: (state) => (state.sum < 80 ? [state.turn] : []),
        play(state, seat, move) {
          count.play(state, seat, move);
          return Array(1000).fill({ '': { '': null } });
        }";
    std::fs::write(folder.path().join("count.js"), counting(wordy)).unwrap();
    let mut command = serve(&database);
    command.arg("--game").arg(folder.path()).args(["--cached-games", "0"]);
    command.args(["--operator-token", OPERATOR]);
    let (server, anyone) = Process::serving(&mut command).await;
    let ada = anyone.sign_up("Ada").await;
    let id = ada.create(custom("count"), &[me(), me()]).await.unwrap().id;
    let watcher = ada.watch(&id, 0).await.unwrap();
    ada.play(&id, "2").await.unwrap();
    let before = server.peak_mib();
    for _ in 0..78 {
        ada.play(&id, "1").await.unwrap();
    }
    drop(watcher);

    let record = ada.export(&id).await.unwrap();
    let events = record.events.len() as u32;
    assert_eq!(ada.import(record).await.unwrap().sequence, events);
    assert_eq!(view_of(&ada.fork(&id, events - 2).await.unwrap())["sum"], 79);
    assert!(anyone.with_token(OPERATOR).feed("").await.unwrap().len() > 2 * 80);
    assert_eq!(ada.log(&id).await.unwrap().len(), events as usize);
    let grown = server.peak_mib() - before;
    assert!(grown < 70, "{grown} MiB, where the built log takes 100");
}

#[tokio::test]
async fn a_list_loads_no_script_and_idle_versions_are_let_go() {
    let mut service = Service::start().await;
    let ([ada], mut ids) = (service.players().await, Vec::new());
    for version in 0..10 {
        let secret = if version == 0 { "open: false, view: () => ({})" } else { "" };
        let text = format!("{}\nconsole.log('loading {version}');", counting(secret));
        service.restart_with(move |config| config.games = vec![script(&text)]).await;
        let id = ada.create(custom("count"), &[me(), me()]).await.unwrap().id;
        ada.play(&id, "2").await.unwrap();
        ids.push(id);
    }
    service.stop().await;

    for cached_games in ["100", "0"] {
        let mut command = serve(&service.database);
        command.args(["--cached-games", cached_games]).env("RUST_LOG", "tidelog=debug");
        let (server, anyone) = Process::serving(&mut command).await;
        let ada = anyone.with_token(ada.token.as_ref().unwrap());
        let listed = ada.call(ListGamesRequest::default()).await.unwrap().games;
        let firsts = listed.iter().map(|game| game.scores.first().map(|score| score.total));
        assert_eq!(Vec::from_iter(firsts), [vec![Some(2); 9], vec![None]].concat());

        let loads = |version| server.stderr().matches(&format!("loading {version}")).count();
        ada.play(&ids[9], "1").await.unwrap();
        eventually("its script", async || loads(9) == 1).await;
        assert_eq!((0..9).map(loads).sum::<usize>(), 0);
        if cached_games == "0" {
            for id in &ids {
                ada.get(id).await.unwrap();
            }
            eventually("the first script again", async || loads(9) == 2).await;
        }
    }
}

#[tokio::test]
async fn a_script_that_failed_to_load_is_tried_again() {
    let mut service = Service::with_script(&counting("")).await;
    let (moved, players @ [ada, _]) = &service.matchup(custom("count")).await;
    let read = Matchup::start(custom("count"), players).await;
    service.database.execute("UPDATE scripts SET encoding = 'no ' || encoding").await;
    service.restart_with(|config| config.games.clear()).await;
    ada.play(&moved.id, "1").await.refused(ErrorReason::UnknownRules);
    ada.get(&read.id).await.refused(ErrorReason::UnknownRules);
    service.database.execute("UPDATE scripts SET encoding = substr(encoding, 4)").await;
    ada.play(&moved.id, "1").await.unwrap();
    assert_eq!(view_of(&ada.get(&read.id).await.unwrap())["sum"], 0);
}
