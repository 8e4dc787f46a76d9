//! Searches and lists beside many waiting games that they must pass over.

use std::time::Instant;

use futures_util::future::join_all;

use crate::{
    Result,
    client::Client,
    games::{CREATE_GAME, FIND_GAME, JOIN_GAME, Kind, LIST_GAMES, MAKE_MOVE, RESIGN, in_parallel},
    proto::{self as pb, settings::Visibility},
    report::{Report, millis, percentile},
    server::Server,
};

const SEEKERS: usize = 101;
const SAMPLES: usize = 100;

fn public(labels: &[&str]) -> pb::Settings {
    let labels = labels.iter().map(|&key| (key.into(), String::new())).collect();
    pb::Settings { visibility: Visibility::Public.into(), labels, ..Kind::Battleship.settings() }
}

async fn create(player: &Client, settings: pb::Settings) -> Result<String> {
    let request = pb::CreateGameRequest { settings: Some(settings), ..Default::default() };
    let reply: pb::CreateGameResponse = player.call(CREATE_GAME, &request).await?;
    Ok(reply.game.unwrap_or_default().id)
}

/// A player who is rated far above newcomers.
async fn champion(client: &Client) -> Result<Client> {
    let (winner, loser) = (client.sign_up().await?, client.sign_up().await?);
    let per_move = Some(prost_types::Duration { seconds: 60, nanos: 0 });
    let clock = Some(pb::Clock { per_move, ..Default::default() });
    let rated = pb::Settings { rated: true, clock, first_seat: None, ..public(&[]) };
    let game_id = create(&winner, rated).await?;
    let join = pb::JoinGameRequest { game_id: game_id.clone(), ..Default::default() };
    loser.call::<pb::JoinGameResponse>(JOIN_GAME, &join).await?;
    let r#move = Some(pb::Move { kind: Some(pb::r#move::Kind::Text("auto".into())) });
    let placing = pb::MakeMoveRequest { game_id: game_id.clone(), r#move, ..Default::default() };
    for player in [&winner, &loser] {
        player.call::<pb::MakeMoveResponse>(MAKE_MOVE, &placing).await?;
    }
    let resign = pb::ResignRequest { game_id, ..Default::default() };
    loser.call::<pb::ResignResponse>(RESIGN, &resign).await?;
    Ok(winner)
}

/// In milliseconds.
async fn search(seeker: &Client, max_rating_gap: u32) -> Result<f64> {
    let settings = Some(public(&["common"]));
    let request = pb::FindGameRequest { settings, max_rating_gap, ..Default::default() };
    let began = Instant::now();
    seeker.call::<pb::FindGameResponse>(FIND_GAME, &request).await?;
    Ok(millis(began.elapsed()))
}

pub async fn run(games: usize) -> Result<Report> {
    let server = Server::fresh(&["--no-quotas"])?;
    let client = Client::connect(server.address).await?;
    let champion = champion(&client).await?;
    create(&champion, public(&["common", "rare"])).await?;
    let mut report = Report::default();

    for (name, added) in [("empty", 0), ("crowded", games)] {
        in_parallel(0..added, |_| create(&champion, public(&["common"]))).await?;
        let seekers = in_parallel(0..SEEKERS, |_| client.sign_up()).await?;
        let labels = public(&["common", "rare"]).labels;
        let list = pb::ListGamesRequest { labels, ..Default::default() };
        let (mut searches, mut lists) = (Vec::new(), Vec::new());
        for seeker in &seekers[..SAMPLES] {
            searches.push(search(seeker, 50).await?);
            let began = Instant::now();
            seeker.call::<pb::ListGamesResponse>(LIST_GAMES, &list).await?;
            lists.push(millis(began.elapsed()));
        }
        report.add(format!("{name}.search_ms"), percentile(searches, 0.5));
        report.add(format!("{name}.list_by_two_labels_ms"), percentile(lists, 0.5));

        // The last has no gap.
        let gap = |at| if at + 1 < SEEKERS { 50 } else { 0 };
        let crowd = seekers.iter().enumerate().map(|(at, seeker)| search(seeker, gap(at)));
        let served = Vec::from_iter(join_all(crowd).await.into_iter().flatten());
        report.add(format!("{name}.crowd_refused"), (SEEKERS - served.len()) as f64);
        report.add(format!("{name}.crowd_slowest_ms"), served.into_iter().fold(0.0, f64::max));
    }
    Ok(report)
}
