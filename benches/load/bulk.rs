//! What a PNG costs, and how long the commands take that go through many games.

use std::{fs, path::Path, process::Stdio, time::Instant};

use crate::{
    Result,
    client::Client,
    games::{Kind, Match, in_parallel, two_players},
    proto::{self as pb, render_game_request::Format},
    report::{Report, millis, percentile},
    server::{self, Server, folder},
};

const FLAGS: &[&str] = &["--no-quotas"];
const RENDER_GAME: &str = "/tidelog.v1.GameService/RenderGame";
/// Games of each kind that are played. The others are imported copies of them.
const ORIGINALS: usize = 10;

pub async fn run(count: usize) -> Result<Report> {
    let (server, folder, mut report) = (Server::fresh(FLAGS)?, folder()?, Report::default());
    let client = Client::connect(server.address).await?;
    for (name, kind) in [("battleship", Kind::Battleship), ("blue_lagoon", Kind::BlueLagoon)] {
        // New ones for each kind, since a seed gives the same request ids again.
        let players = two_players(&client, &client).await?;
        let finish = async |number| {
            let mut game = Match::seat(kind, players.clone(), number as u64).await?;
            game.play(usize::MAX).await?;
            Ok(game.id)
        };
        let mut times = Vec::new();
        for game_id in in_parallel(0..ORIGINALS, finish).await? {
            let (format, began) = (Format::Png.into(), Instant::now());
            let request = pb::RenderGameRequest { game_id, format, ..Default::default() };
            client.call::<pb::RenderGameResponse>(RENDER_GAME, &request).await?;
            times.push(millis(began.elapsed()));
        }
        report.add(format!("{name}.png_ms"), percentile(times, 0.5));
    }

    let (folder, file) = (folder.path(), folder.path().join("games.jsonl"));
    seconds(folder, &server.database, "export --all --output games.jsonl")?;
    let originals = fs::read_to_string(&file)?;
    fs::write(&file, String::from_iter(originals.split_inclusive('\n').cycle().take(count)))?;
    let database = folder.join("bulk.db").to_string_lossy().into_owned();
    report.add("import_s", seconds(folder, &database, "import games.jsonl")?);
    let _beside = Server::on(&database, FLAGS)?;
    for (name, line) in [
        ("export_jsonl_s", "export --all --output games.jsonl"),
        ("export_csv_s", "export --all --output moves.csv"),
        ("prune_s", "prune --finished-before 0s"),
    ] {
        report.add(name, seconds(folder, &database, line)?);
    }
    report.add("games", fs::read_to_string(file)?.lines().count() as f64);
    Ok(report)
}

fn seconds(folder: &Path, database: &str, line: &str) -> Result<f64> {
    let mut command = server::tidelog();
    command.args(line.split(' ')).args(["--database", database, "--state-dir", "."]);
    let began = Instant::now();
    if !command.current_dir(folder).stdout(Stdio::null()).status()?.success() {
        return Err(format!("tidelog {line} failed").into());
    }
    Ok(began.elapsed().as_secs_f64())
}
