//! Sends one command of the server's to many games.

use std::sync::Arc;

use futures_util::{StreamExt, TryStreamExt, stream};

use crate::{
    api::ErrorReason,
    limits::SERVER_COMMANDS_AT_ONCE,
    matches::{GameId, Refusal},
    runtime::live::{Action, Command, Pipeline},
};

/// Passes over a game that is damaged or gone, since nobody can join it.
pub async fn sweep(
    pipeline: &Arc<Pipeline>,
    games: Vec<GameId>,
    action: fn() -> Action,
) -> Result<(), Refusal> {
    let run = |game: GameId| async move {
        match pipeline.run(&game, Command::by_server(action())).await {
            Err(refusal) if refusal.is(ErrorReason::TryAgain) => Err(refusal),
            _ => Ok(()),
        }
    };
    stream::iter(games).map(run).buffer_unordered(SERVER_COMMANDS_AT_ONCE).try_collect().await
}
