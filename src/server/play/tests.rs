use std::{
    future::pending,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
};

use futures_util::{StreamExt, stream};

use super::*;
use crate::limits::{PLAY_REQUESTS_AT_ONCE, REQUEST_BYTES_PER_CALL};

/// Moves never end, and watches end at once.
struct Stuck;

impl Calls for Stuck {
    async fn make_move(&self, _: pb::MakeMoveRequest) -> Result<pb::MakeMoveResponse, Refusal> {
        pending().await
    }

    async fn watch_game(&self, _: pb::WatchGameRequest) -> Result<Events, Refusal> {
        Ok(stream::empty().boxed())
    }

    async fn refuse(&self, refusal: Refusal) -> Refusal {
        refusal
    }

    async fn ended(&self) -> Refusal {
        pending().await
    }
}

/// How many of a great many requests are read, while no answer is.
async fn taken(request: pb::PlayRequest) -> usize {
    let taken = Arc::new(AtomicUsize::new(0));
    let count = taken.clone();
    let requests = stream::repeat(request).take(10_000);
    let requests = requests.map(move |it| Ok(it.with_tag(count.fetch_add(1, SeqCst) as u32)));
    let _answers = serve(Stuck, requests.boxed());
    for _ in 0..1000 {
        tokio::task::yield_now().await;
    }
    taken.load(SeqCst)
}

#[tokio::test]
async fn a_stream_holds_a_bounded_number_of_requests_and_fewer_large_ones() {
    let request = pb::PlayRequest::default;
    assert_eq!(taken(request().with_move(Default::default())).await, PLAY_REQUESTS_AT_ONCE);
    let large =
        pb::MakeMoveRequest::default().with_request_id("x".repeat(63 * REQUEST_BYTES_PER_CALL));
    assert_eq!(taken(request().with_move(large)).await, PLAY_REQUESTS_AT_ONCE / 64);
    for answered_at_once in [request(), request().with_watch(Default::default())] {
        assert!(taken(answered_at_once).await <= PLAY_UNSENT_ANSWERS + PLAY_REQUESTS_AT_ONCE);
    }
}
