use std::net::TcpListener;

use tokio::net::TcpStream;

use crate::harness::*;

#[tokio::test]
async fn metrics_count_calls_commits_games_and_watchers() {
    let database = Database::new().await;
    let mut command = serve(&database);
    let (server, anyone) =
        Process::serving(command.args(["--metrics-listen", "127.0.0.1:0"])).await;
    let players = [anyone.sign_up("Ada").await, anyone.sign_up("Ben").await];
    let matchup = Matchup::start(lagoon(), &players).await;
    matchup.play(&WATER[..2]).await;
    players[1].play(&matchup.id, WATER[2]).await.refused(ErrorReason::NotYourTurn);
    let _watcher = anyone.watch(&matchup.id, 0).await.unwrap();

    let page = server.metrics().await;
    for start in [
        "content-type: text/plain; version=0.0.4",
        r#"tidelog_calls_total{method="MakeMove",code="OK"} 2"#,
        r#"tidelog_calls_total{method="MakeMove",code="FAILED_PRECONDITION"} 1"#,
        r#"tidelog_calls_total{method="MakeMove",code="DATA_LOSS"} 0"#,
        r#"tidelog_calls_total{method="GetPlayer",code="UNAVAILABLE"} 0"#,
        r#"tidelog_call_seconds_bucket{method="MakeMove",le="+Inf"} 3"#,
        r#"tidelog_commit_seconds_bucket{le="0.001"} "#,
        r#"tidelog_commit_group_size_bucket{le="512"} "#,
        "tidelog_commit_failures_total 0",
        "tidelog_live_games 1",
        "tidelog_watchers 1",
        "tidelog_bot_queue 0",
    ] {
        assert!(page.lines().any(|line| line.starts_with(start)), "no {start} in {page}");
    }
}

#[tokio::test]
async fn a_background_job_that_fails_is_counted_each_time_and_logged_once() {
    let database = Database::new().await;
    let mut command = serve(&database);
    let (server, _) = Process::serving(command.args(["--metrics-listen", "127.0.0.1:0"])).await;
    let failures = async || {
        let (page, name) =
            (server.metrics().await, r#"tidelog_job_failures_total{job="deadlines"} "#);
        page.lines().find_map(|line| line.strip_prefix(name)?.parse::<u32>().ok()).unwrap()
    };
    let logged = |words: &str| {
        server.stderr().lines().filter(|it| it.contains("deadlines") && it.contains(words)).count()
    };
    assert_eq!(failures().await, 0);

    database.execute("ALTER TABLE alarms RENAME TO mislaid").await;
    eventually("three failures", async || failures().await >= 3).await;
    database.execute("ALTER TABLE mislaid RENAME TO alarms").await;
    eventually("the recovery", async || logged("works again") == 1).await;
    assert_eq!(logged("alarms"), 1, "{}", server.stderr());
}

#[tokio::test]
async fn health_passes_only_while_a_server_answers() {
    let service = Service::start().await;
    let said = succeeds(tidelog().args(["health", "--server", &service.address])).await;
    assert_eq!(said, "SERVING\n");

    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = silent.local_addr().unwrap().to_string();
    let ask = ["health", "--server", &address, "--timeout", "100ms"];
    fails_saying(tidelog().args(ask), "did not answer within 100ms").await;
}

#[cfg(unix)]
#[tokio::test]
async fn a_server_holds_more_connections_than_its_soft_limit_on_files() {
    let database = Database::sqlite();
    let serve = serve(&database);
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", r#"ulimit -S -n 32 && exec "$0" "$@""#]);
    let mut server = Process::spawn(limited.arg(serve.get_program()).args(serve.get_args()));
    let address = server.address().await;
    let mut idle = Vec::new();
    for _ in 0..40 {
        idle.push(TcpStream::connect(&address).await.unwrap());
    }
    Client::new(&address).sign_up("Ada").await;
}

#[tokio::test]
async fn a_waiting_timeout_that_is_likely_a_mistake_gets_a_warning() {
    for (timeout, warning) in
        [("0s", "wait for players for ever"), ("2s", "before people can join")]
    {
        let database = Database::new().await;
        let mut command = serve(&database);
        let (server, _) = Process::serving(command.args(["--waiting-timeout", timeout])).await;
        assert!(server.stderr().contains(warning), "{}", server.stderr());
    }
}
