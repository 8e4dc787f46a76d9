//! A game's events as they happen, across broken connections and restarts of the server.

use async_stream::try_stream;
use futures_util::Stream;

use crate::{
    api as pb,
    cli::client::{CallError, Client, FIRST_PAUSE, Games, as_spectator},
};

/// Keeps proxies from closing a stream while someone thinks.
const HEARTBEAT: prost_types::Duration = prost_types::Duration { seconds: 25, nanos: 0 };

/// Each event after this position, with the position after it. They are a spectator's, since
/// several people may be looking at the screen.
pub fn follow<'a>(
    client: &'a Client,
    game: &pb::Game,
) -> impl Stream<Item = Result<(pb::Event, pb::Game), CallError>> + use<'a> {
    let mut request = pb::WatchGameRequest {
        game_id: game.id.clone(),
        after_sequence: game.sequence,
        viewpoint: as_spectator(),
        include_game: true,
        heartbeat: Some(HEARTBEAT),
        ..Default::default()
    };
    try_stream! {
        loop {
            let mut stream = client.games(Games::watch_game, request.clone()).await?;
            loop {
                match stream.message().await.map_err(CallError::from) {
                    Ok(Some(pb::WatchGameResponse { event: Some(event), game: Some(game), .. })) => {
                        request.after_sequence = event.sequence;
                        yield (event, game);
                    }
                    Ok(Some(_heartbeat)) => {}
                    Err(error) if !error.is_transient() => Err(error)?,
                    // The session stops reading at the game's end, so this stream was cut: reopen.
                    Ok(None) | Err(_) => break,
                }
            }
            tokio::time::sleep(FIRST_PAUSE).await;
        }
    }
}
