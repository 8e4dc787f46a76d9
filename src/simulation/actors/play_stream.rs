//! Moves and watches that go over Play, and must come out as their own calls would.

use std::{future::pending, pin::pin, sync::Arc};

use futures_util::{Stream, StreamExt, stream};

use crate::{
    api::{self as pb, ErrorReason},
    matches::{PlayerId, Refusal, Who},
    runtime::{
        Runtime,
        play_stream::{self, Answer, Calls, Events},
    },
    simulation::world::requests::Reply,
};

const WATCH: u32 = 1;
const MOVE: u32 = 2;
const SAME_MOVE: u32 = 3;

struct Unmetered(Arc<Runtime>, Who);

impl Calls for Unmetered {
    async fn make_move(&self, it: pb::MakeMoveRequest) -> Result<pb::MakeMoveResponse, Refusal> {
        let Who::Player(player) = &self.1 else { panic!("only players move") };
        self.0.actions.make_move(player, it).await
    }

    async fn watch_game(&self, request: pb::WatchGameRequest) -> Result<Events, Refusal> {
        Ok(self.0.watchers.watch_game(&self.1, request).await?.boxed())
    }

    async fn refuse(&self, refusal: Refusal) -> Refusal {
        refusal
    }

    async fn ended(&self) -> Refusal {
        pending().await
    }
}

/// Sends all the requests at once, and no more.
fn play(
    runtime: &Arc<Runtime>,
    who: Who,
    requests: Vec<pb::PlayRequest>,
) -> impl Stream<Item = (u32, Answer)> + use<> {
    let requests = stream::iter(requests).map(Ok).boxed();
    play_stream::serve(Unmetered(runtime.clone(), who), requests).map(Result::unwrap)
}

fn tagged(tag: u32) -> pb::PlayRequest {
    pb::PlayRequest::default().with_tag(tag)
}

pub fn watch_game(runtime: &Arc<Runtime>, who: &Who, request: pb::WatchGameRequest) -> Events {
    let answers = play(runtime, who.clone(), vec![tagged(WATCH).with_watch(request)]);
    let watched = answers.filter_map(async |(_, answer)| match answer {
        Answer::Watched(watched) => Some(Ok(watched)),
        Answer::Refused(refusal) => Some(Err(*refusal)),
        Answer::Done => None,
        Answer::Moved(_) => panic!("a watch got `moved`"),
    });
    watched.boxed()
}

/// A move with a request id is made under a watch, and then sent again with none. The second answer
/// tells which events the watch had to bring before the first.
pub async fn make_move(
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
    let mut answers = pin!(play(runtime, Who::Player(player.clone()), requests));
    let (mut watched_up_to, mut first_answer, mut may_have_moved) = (0, None, false);
    while let Some(answer) = answers.next().await {
        match answer {
            (WATCH, Answer::Watched(watched)) => {
                watched_up_to += 1;
                assert_eq!(watched.event.unwrap().sequence, watched_up_to);
            }
            (WATCH, _) => {}
            (MOVE, Answer::Moved(moved)) => {
                (first_answer, may_have_moved) = (Some((moved, watched_up_to)), true);
            }
            (MOVE, Answer::Refused(refusal)) => may_have_moved = refusal.is(ErrorReason::TryAgain),
            (SAME_MOVE, Answer::Moved(Some(moved))) => {
                let last = moved.events.last().unwrap().sequence;
                match first_answer {
                    Some((Some(first), _)) => {
                        assert_eq!(Reply::from(*first), Reply::from(*moved.clone()))
                    }
                    Some((None, watched)) => {
                        assert!(watched >= last, "`moved` overtook its events")
                    }
                    None => {}
                }
                return Ok(*moved);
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
