//! How hard a command with many calls to make presses a server.

use tokio::time::{Instant, sleep};

use crate::{
    cli::calls::{backoff::FIRST_PAUSE, client::CallError},
    limits::CLIENT_TIMEOUT,
};

/// Games that are worked on at once. Their writes share a commit.
pub const BATCH_GAMES: usize = 32;

/// Makes the call, and again whenever the server says to slow down.
pub async fn paced<T>(call: impl AsyncFn() -> Result<T, CallError>) -> Result<T, CallError> {
    let began = Instant::now();
    loop {
        match call().await {
            Err(error) if error.is_too_fast() && began.elapsed() < CLIENT_TIMEOUT => {
                sleep(FIRST_PAUSE).await;
            }
            reply => return reply,
        }
    }
}
