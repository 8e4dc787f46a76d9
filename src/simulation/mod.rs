//! Drives clients against the real runtime while the store fails on cue, calls are cancelled,
//! games are evicted and the server restarts. Then it holds what they were told against the log.

mod actors;
mod checks;
mod late_commits;
mod secrets;
mod wait;
mod world;

use std::{
    env, fs,
    ops::Range,
    path::Path,
    rc::Rc,
    sync::{LazyLock, Mutex},
    thread,
};

use futures_util::future::join_all;
use rand::{RngExt, seq::IndexedRandom};
use tempfile::TempDir;

use self::{
    actors::{accounts, backend_users, chat, feed, players, tournaments, watchers},
    checks::{liveness, replies},
    world::{World, disk::Disk, journal::Counts, requests},
};
use crate::{
    api as pb,
    matches::PlayerId,
    runtime::{Caller, Runtime},
    store::faults,
};

const CLIENTS: usize = 4;
/// Of each client, in each run of the server.
const STEPS: usize = 7;
/// A run spends most of its time waiting for the scheduler.
const SEEDS_AT_ONCE: usize = 12;

/// A migrated database, and the players in it.
static TEMPLATE: LazyLock<(Vec<u8>, Vec<PlayerId>)> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("template.db");
    let players = on_new_executor(async {
        let runtime = World::new(0, &file, Vec::new()).open(0).await;
        let mut players = Vec::new();
        for age in 20..23 {
            let request = pb::CreatePlayerRequest {
                name: "Regular".into(),
                age: Some(age),
                ..Default::default()
            };
            let player = runtime.players.create_player(&Caller::OPERATOR, request).await;
            let player = player.unwrap().player.unwrap();
            players.push(PlayerId::logged(&player.id));
        }
        runtime.close().await;
        players
    });
    assert!(!folder.path().join("template.db-wal").exists());
    (fs::read(file).unwrap(), players)
});

/// Every task that `work` spawned stops wherever it stands, as in a crash.
fn on_new_executor<T>(work: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(work)
}

fn simulate(seed: u64, file: &Path) -> Counts {
    let (template, players) = &*TEMPLATE;
    fs::write(file, template).unwrap();
    let world = Rc::new(World::new(seed, file, players.clone()));
    faults::install(world.clone());
    let mut rng = world.rng();
    for restarts_left in (0..rng.random_range(2..=3)).rev() {
        let cached_games = *[0, 2, 1000].choose(&mut rng).unwrap();
        world.begin_run(restarts_left > 0 && rng.random());
        on_new_executor(async {
            tokio::select! {
                () = world.crash() => world.count("crashes"),
                () = run_server(&world, cached_games, restarts_left == 0) => {}
                () = tokio::time::sleep(5 * wait::PATIENCE) => panic!("a call or a check hangs"),
            }
        });
    }
    world.counts.take()
}

/// One run of the server, from its start to its end.
async fn run_server(world: &World, cached_games: usize, is_last: bool) {
    let runtime = &world.open(cached_games).await;
    let playing = async {
        let clients = join_all((0..CLIENTS).map(|_| players::play(world, runtime, STEPS)));
        tokio::join!(
            clients,
            accounts::sign_up_and_erase(world, runtime),
            backend_users::manage(world, runtime),
            chat::talk(world, runtime),
            tournaments::organise(world, runtime)
        );
        if is_last {
            let mut disk = Disk::open(world).await;
            tournaments::finish(runtime).await;
            liveness::finish_all_games(world, runtime, &mut disk).await;
            replies::check(world, &disk);
            feed::check(world, &disk).await;
            tournaments::check(world, runtime, &disk).await;
            chat::check(world, &disk).await;
            accounts::check(world, runtime).await;
            backend_users::check(world, runtime).await;
            disk.verify().await;
        }
    };
    tokio::select! {
        () = playing => {}
        () = watchers::watch(world, runtime) => {}
        () = feed::follow(world, runtime) => {}
        () = chat::listen(world, runtime) => {}
    }
    Runtime::close(runtime).await;
}

fn simulate_all(seeds: Range<u64>) -> Counts {
    let (seeds, failed, total) = (Mutex::new(seeds), Mutex::new(vec![]), Mutex::new(Counts::new()));
    let next_seed = || seeds.lock().unwrap().next().filter(|_| failed.lock().unwrap().is_empty());
    let work = || {
        while let Some(seed) = next_seed() {
            let folder = TempDir::new().unwrap();
            let file = folder.path().join("tidelog.db");
            // A panic prints the name of its thread.
            let run = thread::Builder::new().name(format!("seed {seed}")).stack_size(16 << 20);
            match run.spawn(move || simulate(seed, &file)).unwrap().join() {
                Ok(counts) => {
                    let mut total = total.lock().unwrap();
                    counts.into_iter().for_each(|(what, n)| *total.entry(what).or_default() += n);
                }
                Err(_) => failed.lock().unwrap().push((seed, folder.keep())),
            }
        }
    };
    thread::scope(|scope| (0..SEEDS_AT_ONCE).for_each(|_| drop(scope.spawn(work))));
    let failed = failed.into_inner().unwrap();
    assert!(failed.is_empty(), "these seeds failed, and left their databases: {failed:?}");
    total.into_inner().unwrap()
}

#[test]
fn a_few_seeds() {
    assert!(simulate_all(0..6).contains_key("acknowledged Move"));
}

#[test]
#[ignore = "takes minutes; TIDELOG_SEEDS and TIDELOG_FIRST_SEED say which seeds"]
fn many_seeds() {
    let number = |name, unless_set| env::var(name).map_or(unless_set, |it| it.parse().unwrap());
    let (first, count) = (number("TIDELOG_FIRST_SEED", 0), number("TIDELOG_SEEDS", 300));
    let counts = simulate_all(first..first + count);
    println!("{count} seeds: {counts:#?}");
    if count >= 300 {
        let calls = requests::CallKind::ALL.map(|call_kind| format!("acknowledged {call_kind:?}"));
        let faults = [
            "crashes",
            "cancelled",
            "moves over Play",
            "watches over Play",
            "moves over the WebSocket",
            "watches over the WebSocket",
            "acknowledged messages",
            "acknowledged erasures of a message",
            "messages sent again",
            "messages heard by the operator",
            "messages heard by a spectator",
            "optional moves",
            "phase timeouts",
            "agreed pauses",
            "agreed ends of pauses",
            "secret phases checked in webhooks",
            "tournaments checked that were Finished",
            "failed commits",
            "lost answers",
            "slow commits",
            "commits that outlast their timeout",
        ];
        for wanted in calls.iter().map(String::as_str).chain(faults) {
            assert!(counts.contains_key(wanted), "no run had any of: {wanted}");
        }
    }
}
