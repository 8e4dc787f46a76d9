//! Play: any number of watches and moves over one stream, whichever transport carries it.
//!
//! `scheduler.rs` reads the requests and keeps them in order. `session.rs` makes each the call that
//! it stands for, so Play has no rules of its own but order and flow control.

mod scheduler;
mod session;
mod slots;
#[cfg(test)]
mod tests;
mod watch;

use std::sync::Arc;

use futures_util::{
    Stream, StreamExt,
    future::ready,
    stream::{self, BoxStream},
};
use tokio::sync::{Semaphore, mpsc};
use tokio_stream::wrappers::ReceiverStream;
use tokio_util::task::AbortOnDropHandle;
use tonic::Request;

pub use self::session::Answer;
use self::{scheduler::Scheduler, session::Session, slots::StreamSlots};
use super::{
    admission::{Api, Slots},
    status,
};
use crate::{
    api::{self as pb, play_response::Kind},
    limits::{PLAY_UNSENT_ANSWERS, PLAY_UNSENT_BYTES},
    matches::Refusal,
    runtime::{Caller, Encoded},
};

/// The numbers of `PlayResponse.watched` and `PlayResponse.moved`.
const WATCHED_FIELD: u32 = 2;
const MOVED_FIELD: u32 = 3;

/// An error is a message that the transport could not read, and ends the stream.
pub type Requests = BoxStream<'static, Result<pb::PlayRequest, Refusal>>;

/// Admits the caller by the headers and address of `opening`, and answers their requests.
///
/// Each reply is a `PlayResponse`, for `Encoding::write` to put in the client's encoding. They end
/// once the requests have ended and so has every watch, or with the error that broke them off.
/// Dropping them drops the requests that have not begun.
pub async fn serve(
    api: &Arc<Api>,
    opening: Request<Requests>,
) -> Result<impl Stream<Item = Result<Encoded, Refusal>> + use<>, Refusal> {
    let (headers, extensions, requests) = opening.into_parts();
    let opening = Request::from_parts(headers, extensions, pb::PlayRequest::default());
    let admit = |caller, _, slots| ready(Ok((caller, slots)));
    let (caller, slots) = api.call(opening, admit).await?;
    let sessions = api.runtime.sessions.clone();
    Ok(answers(api, caller.clone(), slots, requests).map(move |answer| {
        let (tag, answer) = sessions.check_still_valid(&caller).and(answer)?;
        let response = |kind| pb::PlayResponse { tag, kind };
        Ok(match answer {
            Answer::Watched(watched) => watched.inside(&response(None), WATCHED_FIELD),
            Answer::Moved(moved) => moved.unwrap_or_default().inside(&response(None), MOVED_FIELD),
            Answer::Done => Encoded::of(&response(Some(Kind::Done(true)))),
            Answer::Refused(refusal) => {
                Encoded::of(&response(Some(Kind::Refused(status::refused(&refusal)))))
            }
        })
    }))
}

/// The answers to an admitted caller, each with its request's tag.
pub fn answers(
    api: &Arc<Api>,
    caller: Caller,
    slots: Slots,
    requests: Requests,
) -> impl Stream<Item = Result<(u32, Answer), Refusal>> + use<> {
    let (outbox, answers) = mpsc::channel(PLAY_UNSENT_ANSWERS);
    let slots = StreamSlots::new(slots);
    let unsent_bytes = Semaphore::new(PLAY_UNSENT_BYTES).into();
    let session = Session { api: api.clone(), caller, slots: slots.clone(), outbox, unsent_bytes };
    // In a task, since a stream whose client stops reading is no longer polled, and a call that
    // stood still half way would keep its lock and its permit.
    let running = tokio::spawn(async move { Scheduler::new(&session, requests).run().await });
    let failure = stream::once(AbortOnDropHandle::new(running)).filter_map(move |ended| {
        // The stream counts until its last answer is taken.
        let _slots = &slots;
        let ended = ended.unwrap_or(Err(Refusal::try_again("the server failed on this stream")));
        ready(ended.err().map(Err))
    });
    ReceiverStream::new(answers).map(|(tag, answer, _permit)| Ok((tag, answer))).chain(failure)
}
