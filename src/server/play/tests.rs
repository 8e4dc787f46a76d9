use std::{
    rc::Rc,
    sync::atomic::{AtomicUsize, Ordering::SeqCst},
};

use futures_util::{FutureExt, SinkExt};
use tokio_stream::wrappers::ReceiverStream;
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{Message, protocol::Role},
};

use super::*;
use crate::{
    Config, Server,
    limits::{PLAY_REQUESTS_AT_ONCE, REQUEST_BYTES_PER_CALL},
    matches::{PlayerId, Who},
    server::Encoding,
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
    let admitted = Admitted { api: api.clone(), caller, slots: Slots::default() };
    let _answers = admitted.answer_in_task(requests.boxed());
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

#[tokio::test]
async fn a_socket_is_pinged_and_dropped_once_it_says_nothing_from_one_ping_to_the_next() {
    let (ours, theirs) = tokio::io::duplex(1000);
    let socket = Socket::new(ours, Encoding::Json).await;
    let mut client = WebSocketStream::from_raw_socket(theirs, Role::Client, None).await;
    let (tick, ticks) = mpsc::channel(1);
    let mut pinging = Box::pin(socket.ping_until_gone(ReceiverStream::new(ticks)));
    let mut requests = socket.requests(None);
    for answers in [true, true, false] {
        tick.send(()).await.unwrap();
        assert!((&mut pinging).now_or_never().is_none());
        assert!(matches!(client.next().await, Some(Ok(Message::Ping(_)))));
        if answers {
            client.flush().await.unwrap();
        }
        assert!(requests.next().now_or_never().is_none());
    }
    tick.send(()).await.unwrap();
    assert!(pinging.now_or_never().is_some());
}

#[tokio::test]
async fn pongs_that_fill_the_write_buffer_push_no_answer_out() {
    let folder = tempfile::tempdir().unwrap();
    let config = Config::new(folder.path().join("tidelog.db").to_string_lossy());
    let server = Server::open(config).await.unwrap();
    let (ours, theirs) = tokio::io::duplex(1000);
    let socket = Socket::new(ours, Encoding::Json).await;
    let admitted =
        Admitted { api: server.api.clone(), caller: Caller::ANONYMOUS, slots: Slots::default() };
    tokio::spawn(async move { socket.play(admitted, socket.requests(None)).await });

    let mut client = WebSocketStream::from_raw_socket(theirs, Role::Client, None).await;
    for _ in 0..4000 {
        client.send(Message::Ping(vec![0; 100].into())).await.unwrap();
    }
    client.send(r#"{"tag": 1}"#.into()).await.unwrap();
    // The pipe is short, so the server has read that request once these are sent.
    for _ in 0..100 {
        client.send(Message::Ping(vec![0; 100].into())).await.unwrap();
        tokio::task::yield_now().await;
    }
    let mut answers = client.filter(|frame| ready(!frame.as_ref().unwrap().is_pong()));
    let answer = tokio::time::timeout(std::time::Duration::from_secs(60), answers.next()).await;
    assert!(answer.unwrap().unwrap().unwrap().to_text().unwrap().contains("give a watch"));
}
