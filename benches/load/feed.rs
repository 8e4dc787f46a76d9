//! What the feed costs, how soon it tells, and how fast webhooks go.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use axum::Router;
use sqlx::{Connection, SqliteConnection};
use tokio::{net::TcpListener, sync::watch, time::timeout};

use crate::{
    Result,
    client::Client,
    games::{Kind, Match, in_parallel, two_players},
    play::{self, GAMES_IN_PLAY, Length, Load, Via},
    proto as pb,
    report::{Report, millis, percentile},
    server::Server,
};

const WATCH_ALL_GAMES: &str = "/tidelog.v1.GameService/WatchAllGames";
const TOKEN: &str = "the-operator-of-the-benchmark";
const SECRET: &str = "whsec_dGhlIHNlY3JldCBvZiB0aGUgYmVuY2htYXJr";
const ROUNDS: usize = 4;
/// Fewer than the shortest game of random shots has in practice.
const SAMPLES: usize = 100;
const RECEIVER_TAKES: Duration = Duration::from_millis(50);
const MOVES_PER_GAME: usize = 16;

pub async fn run(round: Duration) -> Result<Report> {
    let mut report = cost(round).await?;
    latency(&mut report).await?;
    webhooks(&mut report).await?;
    Ok(report)
}

/// Rounds of `play`, with the feed and without it in turn. Nobody reads it.
async fn cost(round: Duration) -> Result<Report> {
    let length = Length::Time(round);
    let load = Load {
        kind: Kind::Battleship,
        games: GAMES_IN_PLAY,
        connections: None,
        via: Via::Play,
        has_clock: true,
        length,
    };
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        let mut figures = Report::default();
        for name in ["with", "without"] {
            let server = Server::fresh(&[])?;
            if name == "without" {
                let mut database = SqliteConnection::connect(&server.database).await?;
                let mute = "CREATE TRIGGER mute BEFORE INSERT ON feed_queue BEGIN SELECT RAISE(IGNORE); END";
                sqlx::raw_sql(mute).execute(&mut database).await?;
                database.close().await?;
            }
            let played = play::run(&mut [server], load).await?;
            for figure in ["moves_per_s", "server_cpu_us_per_move"] {
                figures.add(format!("{name}_feed.{figure}"), played.get(figure));
            }
        }
        let kept = figures.get("with_feed.moves_per_s") / figures.get("without_feed.moves_per_s");
        figures.add("cost_percent", 100.0 * (1.0 - kept));
        rounds.push(figures);
    }
    Ok(Report::median_of(&rounds))
}

/// From sending a move until the feed has delivered it. The next move is sent after that.
async fn latency(report: &mut Report) -> Result<()> {
    let server = Server::fresh(&["--operator-token", TOKEN])?;
    let client = Client::connect(server.address).await?;
    let mut game = Match::seat(Kind::Battleship, two_players(&client, &client).await?, 0).await?;
    let request = pb::WatchAllGamesRequest { from_now: true, ..Default::default() };
    let mut feed = client.with_token(TOKEN)?.send(WATCH_ALL_GAMES, &request).await?;
    feed.next::<pb::WatchAllGamesResponse>().await?.ok_or("no `caught_up`")?;
    let mut times = Vec::new();
    for _ in 0..SAMPLES {
        let sent = Instant::now();
        game.play(1).await?;
        let event = feed.next::<pb::WatchAllGamesResponse>().await?.and_then(|it| it.event);
        event.filter(|event| event.sequence == game.sequence).ok_or("the feed is out of step")?;
        times.push(millis(sent.elapsed()));
    }
    report.add("move_to_reader.p50_ms", percentile(times.clone(), 0.5));
    report.add("move_to_reader.p99_ms", percentile(times, 0.99));
    Ok(())
}

/// The games move faster than the receiver can be told. Timed until it has answered everything.
async fn webhooks(report: &mut Report) -> Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let url = format!("http://{}", listener.local_addr()?);
    let answered = Arc::new(watch::Sender::new(0));
    let mut count = answered.subscribe();
    let answer = move |_body: axum::body::Bytes| async move {
        tokio::time::sleep(RECEIVER_TAKES).await;
        answered.send_modify(|count| *count += 1);
    };
    tokio::spawn(axum::serve(listener, Router::new().fallback(answer)).into_future());

    let server =
        Server::fresh(&["--no-quotas", "--webhook-url", &url, "--webhook-secret", SECRET])?;
    let client = Client::connect(server.address).await?;
    let (players, began) = (two_players(&client, &client).await?, Instant::now());
    let play = async |seed| {
        let mut game = Match::seat(Kind::Battleship, players.clone(), seed as u64).await?;
        game.play(MOVES_PER_GAME).await
    };
    in_parallel(0..GAMES_IN_PLAY, play).await?;
    // The start, a turn for each fleet, the first shot's turn, and one after each shot.
    let due = GAMES_IN_PLAY * (4 + MOVES_PER_GAME);
    timeout(Duration::from_secs(60), count.wait_for(|&count| count >= due)).await??;
    report.add("webhooks_per_s", due as f64 / began.elapsed().as_secs_f64());
    Ok(())
}
