//! Moves and watches that go over Play, and must come out as their own calls would.

use std::{pin::pin, sync::Arc};

use futures_util::{
    Stream, StreamExt,
    stream::{self, BoxStream},
};

use super::socket;
use crate::{
    Quotas,
    api::{self as pb, ErrorReason},
    matches::{PlayerId, Refusal, Who},
    runtime::{Caller, Encoded, Runtime},
    server::{
        Api, Policy,
        play::{Admitted, Answer},
    },
    simulation::world::{requests::Reply, transport::Transport},
};

const WATCH: u32 = 1;
const MOVE: u32 = 2;
const SAME_MOVE: u32 = 3;

/// Sends all the requests at once, and no more.
fn play(
    transport: Transport,
    runtime: &Arc<Runtime>,
    who: Who,
    requests: Vec<pb::PlayRequest>,
) -> impl Stream<Item = (u32, Answer)> + use<> {
    let api = Api::new(runtime.clone(), Policy { quotas: Quotas::NONE, ..Policy::default() });
    let mut caller = Caller::ANONYMOUS;
    caller.who = who;
    let admitted = Admitted { api, caller, slots: Default::default() };
    match transport {
        Transport::Socket(encoding) => socket::answers(admitted, encoding, requests).left_stream(),
        Transport::Grpc => {
            let requests = stream::iter(requests).map(Ok).boxed();
            admitted.answer_in_task(requests).map(Result::unwrap).right_stream()
        }
    }
}

fn tagged(tag: u32) -> pb::PlayRequest {
    pb::PlayRequest::default().with_tag(tag)
}

pub fn watch_game(
    transport: Transport,
    runtime: &Arc<Runtime>,
    who: &Who,
    request: pb::WatchGameRequest,
) -> BoxStream<'static, Result<Encoded, Refusal>> {
    let answers = play(transport, runtime, who.clone(), vec![tagged(WATCH).with_watch(request)]);
    let watched = stream::unfold(Some(answers.boxed()), |answers| async {
        let mut answers = answers?;
        match answers.next().await.expect("a watch has a last answer").1 {
            Answer::Watched(watched) => Some((Ok(watched), Some(answers))),
            Answer::Refused(refusal) => Some((Err(*refusal), None)),
            Answer::Done => None,
            other => panic!("a watch got {other:?}"),
        }
    });
    watched.boxed()
}

/// A move with a request id is made under a watch, and then sent again with none. The second answer
/// tells which events the watch had to bring before the first.
pub async fn make_move(
    transport: Transport,
    runtime: &Arc<Runtime>,
    player: &PlayerId,
    request: pb::MakeMoveRequest,
) -> Result<pb::MakeMoveResponse, Refusal> {
    let mut requests = vec![tagged(SAME_MOVE).with_move(request.clone())];
    if !request.request_id.is_empty() {
        let watch = pb::WatchGameRequest::default().with_game_id(&request.game_id);
        let first = [
            tagged(WATCH).with_watch(watch),
            tagged(MOVE).with_move(request),
            tagged(WATCH).with_unwatch(true),
        ];
        requests.splice(..0, first);
    }
    let mut answers = pin!(play(transport, runtime, Who::Player(player.clone()), requests));
    let (mut watched_up_to, mut first_answer, mut may_have_moved) = (0, None, false);
    while let Some(answer) = answers.next().await {
        match answer {
            (WATCH, Answer::Watched(watched)) => {
                watched_up_to += 1;
                assert_eq!(
                    watched.decode::<pb::WatchGameResponse>().event.unwrap().sequence,
                    watched_up_to
                );
            }
            (WATCH, _) => {}
            (MOVE, Answer::Moved(moved)) => {
                (first_answer, may_have_moved) = (Some((moved, watched_up_to)), true);
            }
            (MOVE, Answer::Refused(refusal)) => may_have_moved = refusal.is(ErrorReason::TryAgain),
            (SAME_MOVE, Answer::Moved(Some(moved))) => {
                let moved: pb::MakeMoveResponse = moved.decode();
                let last = moved.events.last().unwrap().sequence;
                match first_answer {
                    Some((Some(first), _)) => {
                        assert_eq!(
                            Reply::from(first.decode::<pb::MakeMoveResponse>()),
                            Reply::from(moved.clone())
                        )
                    }
                    Some((None, watched)) => {
                        assert!(watched >= last, "`moved` overtook its events")
                    }
                    None => {}
                }
                return Ok(moved);
            }
            (SAME_MOVE, Answer::Refused(refusal)) => {
                if may_have_moved && refusal.is(ErrorReason::GameNotFound) {
                    return Err(Refusal::try_again("the game was erased in between"));
                }
                assert!(first_answer.is_none() || refusal.is(ErrorReason::TryAgain), "{refusal}");
                return Err(*refusal);
            }
            other => panic!("unexpected: {other:?}"),
        }
    }
    panic!("the stream ended with a move unanswered");
}
