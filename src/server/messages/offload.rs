//! Keeps the work on large messages off the async workers.

use tokio::{sync::Semaphore, task::spawn_blocking};
use tokio_util::task::AbortOnDropHandle;

use crate::{limits::MAX_MESSAGE_BYTES, matches::Refusal};

/// A message up to this size is translated on the async worker. A larger one would delay others.
pub const SMALL_BYTES: usize = 16 << 10;
/// Large messages that are translated at once. Parsed, one may be fifty times its size.
static LARGE_MESSAGES: Semaphore = Semaphore::const_new(2);
/// Above this size, a message is a long record. It may take seconds, and has a queue of its own.
const LARGE_BYTES: usize = 4 * MAX_MESSAGE_BYTES;
static LONG_RECORDS: Semaphore = Semaphore::const_new(1);

/// Does work whose cost grows with these bytes.
pub async fn offload<T: Send + 'static>(
    bytes: usize,
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    if bytes <= SMALL_BYTES {
        return work();
    }
    let permits = if bytes <= LARGE_BYTES { &LARGE_MESSAGES } else { &LONG_RECORDS };
    // In a task, since a stream whose client stops reading would keep its permit.
    let working = AbortOnDropHandle::new(tokio::spawn(async move {
        let permit = permits.acquire().await;
        on_a_thread(move || {
            let _permit = permit;
            work()
        })
        .await
    }));
    working.await.unwrap_or_else(|_| Err(failed()))
}

pub async fn on_a_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    spawn_blocking(work).await.unwrap_or_else(|_| Err(failed()))
}

pub fn failed() -> Refusal {
    Refusal::try_again("the server failed to translate the message")
}
