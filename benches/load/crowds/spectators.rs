//! Spectators of a game with 206 KiB of state.

use std::time::Duration;

use futures_util::future::try_join_all;
use serde_json::json;
use tokio::time::sleep;

use super::{MIB, beside_calls, create, go};
use crate::{
    Result,
    client::Client,
    games::{PLAY, WATCH_GAME, in_parallel},
    proto as pb,
    report::Report,
    server::Server,
};

/// More than a stream's queue holds.
const UNREAD_MOVES: usize = 40;
const WATCHED_MOVES: usize = 5;

/// Each has a game of its own, so that they share nothing. First a game is played with a spectator
/// who reads, so that what the rules' threads keep is not counted.
pub async fn unread(server: &Server, spectators: usize) -> Result<Report> {
    let (player, mut held) = (Client::connect(server.address).await?.sign_up().await?, Vec::new());
    let mut bytes = Vec::new();
    for (reads, games) in [(true, 2), (false, spectators)] {
        for _ in 0..games {
            let game = create(&player, "empire", [None; 2]).await?;
            let (mut requests, mut replies) =
                Client::connect(server.address).await?.open(PLAY).await?;
            let kind = pb::play_request::Kind::Watch(pb::WatchGameRequest {
                game_id: game.id.clone(),
                after_sequence: game.sequence,
                include_game: true,
                ..Default::default()
            });
            requests.send(&pb::PlayRequest { tag: 1, kind: Some(kind) })?;
            replies.open().await?;
            for _ in 0..UNREAD_MOVES {
                go(&player, &game).await?;
                if reads {
                    replies.skip().await?;
                }
            }
            held.push((requests, replies));
        }
        sleep(Duration::from_secs(2)).await;
        bytes.push(server.resident_bytes()?);
    }
    let mut report = Report::default();
    report.add("game_and_unread_spectator_mib", (bytes[1] - bytes[0]) / spectators as f64 / MIB);
    Ok(report)
}

pub async fn in_json(server: &Server, spectators: usize) -> Result<Report> {
    let player = Client::connect(server.address).await?.sign_up().await?;
    let game = create(&player, "empire", [None; 2]).await?;
    let request = json!({ "gameId": game.id, "afterSequence": game.sequence, "includeGame": true });
    let request = request.to_string();
    let request = [&[0][..], &(request.len() as u32).to_be_bytes(), request.as_bytes()].concat();
    let watch = async |_| {
        let client = Client::connect(server.address).await?;
        let mut events =
            client.post("application/connect+json", WATCH_GAME, request.clone()).await?;
        events.open().await.map(|()| events)
    };
    let (mut streams, mut report) = (in_parallel(0..spectators, watch).await?, Report::default());
    for (name, script) in [("small_call.", "connect-four"), ("large_call.", "empire")] {
        let moves = async {
            for _ in 0..WATCHED_MOVES {
                go(&player, &game).await?;
                let lengths = try_join_all(streams.iter_mut().map(|it| it.skip())).await?;
                if lengths.iter().any(|&length| length < 200_000) {
                    return Err("a spectator got no board".into());
                }
            }
            Ok(())
        };
        report.include(name, beside_calls(server.address, script, moves).await?);
    }
    Ok(report)
}
