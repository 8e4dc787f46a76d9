use std::{
    rc::Rc,
    sync::atomic::{AtomicUsize, Ordering::SeqCst},
};

use super::*;
use crate::{
    Config, Server,
    limits::{PLAY_REQUESTS_AT_ONCE, REQUEST_BYTES_PER_CALL},
    matches::{PlayerId, Who},
    store::faults::{self, Fault, FaultInjector, Stage},
};

/// So that no move ever ends.
struct StuckDatabase;

impl FaultInjector for StuckDatabase {
    fn choose(&self, _: Stage, _: &str) -> Option<Fault> {
        Some(Fault::Halt)
    }
}

/// How many of a great many requests are read, while no answer is.
async fn taken(api: &Arc<Api>, request: pb::PlayRequest) -> usize {
    let taken = Arc::new(AtomicUsize::new(0));
    let count = taken.clone();
    let requests = stream::repeat(request).take(10_000);
    let requests = requests.map(move |it| Ok(it.with_tag(count.fetch_add(1, SeqCst) as u32)));
    let mut caller = Caller::ANONYMOUS;
    caller.who = Who::Player(PlayerId::draw());
    let _answers = answers(api, caller, Slots::default(), requests.boxed());
    for _ in 0..1000 {
        tokio::task::yield_now().await;
    }
    taken.load(SeqCst)
}

#[tokio::test]
async fn a_stream_holds_a_bounded_number_of_requests_and_fewer_large_ones() {
    let folder = tempfile::tempdir().unwrap();
    let config = Config::new(folder.path().join("tidelog.db").to_string_lossy());
    let server = Server::open(config).await.unwrap();
    faults::install(Rc::new(StuckDatabase));
    let (api, request) = (&server.api, pb::PlayRequest::default);

    let small = pb::MakeMoveRequest::default().with_game_id("0".repeat(32));
    let text = pb::Move::default().with_text("x".repeat(63 * REQUEST_BYTES_PER_CALL));
    let large = small.clone().with_move(text);
    assert_eq!(taken(api, request().with_move(small)).await, PLAY_REQUESTS_AT_ONCE);
    assert_eq!(taken(api, request().with_move(large)).await, PLAY_REQUESTS_AT_ONCE / 64);
    for refused_at_once in [request(), request().with_watch(Default::default())] {
        assert!(taken(api, refused_at_once).await <= PLAY_UNSENT_ANSWERS + PLAY_REQUESTS_AT_ONCE);
    }
}
