//! Play: any number of watches and moves over one stream, whichever transport carries it.
//!
//! `scheduler.rs` reads the requests and keeps them in order. `session.rs` makes each the call that
//! it stands for, so Play has no rules of its own but order and flow control. gRPC and Connect call
//! [`serve`], and `socket.rs` does the same for a WebSocket.

mod answer;
mod scheduler;
mod session;
mod slots;
mod socket;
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
use tokio_util::task::AbortOnDropHandle;
use tonic::Request;

pub use self::{answer::Answer, socket::Socket};
use self::{scheduler::Scheduler, session::Session, slots::StreamSlots};
use super::admission::{Api, Slots};
use crate::{
    api as pb,
    limits::{PLAY_UNSENT_ANSWERS, PLAY_UNSENT_BYTES},
    matches::Refusal,
    runtime::{Caller, Encoded},
};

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
    let admitted = Admitted::by(api, Request::from_parts(headers, extensions, ())).await?;
    let answers = admitted.answer_in_task(requests);
    Ok(answers.map(|answer| answer.map(|(tag, answer)| answer.encode(tag))))
}

/// A caller who has been let in, with their stream's place in the quotas.
pub struct Admitted {
    pub api: Arc<Api>,
    pub caller: Caller,
    pub slots: Slots,
}

impl Admitted {
    async fn by(api: &Arc<Api>, opening: Request<()>) -> Result<Self, Refusal> {
        let admit = |caller, _, slots| ready(Ok(Self { api: api.clone(), caller, slots }));
        api.call(opening.map(|()| pb::PlayRequest::default()), admit).await
    }

    /// The work of answering, and the answers, each with its request's tag.
    ///
    /// The work must go on while no answer is taken, since a call that stood still half way would
    /// keep its lock and its permit.
    fn answer(
        self,
        requests: Requests,
    ) -> (
        impl Future<Output = Result<(), Refusal>> + Send,
        impl Stream<Item = Result<(u32, Answer), Refusal>> + Unpin,
    ) {
        let Self { api, caller, slots } = self;
        let (outbox, mut unsent) = mpsc::channel(PLAY_UNSENT_ANSWERS);
        let (sessions, slots) = (api.runtime.sessions.clone(), StreamSlots::new(slots));
        let unsent_bytes = Semaphore::new(PLAY_UNSENT_BYTES).into();
        let session =
            Session { api, caller: caller.clone(), slots: slots.clone(), outbox, unsent_bytes };
        let answers = stream::poll_fn(move |cx| {
            // The stream counts until its last answer is taken.
            let _slots = &slots;
            let check = |(tag, answer, _permit)| {
                sessions.check_still_valid(&caller).map(|()| (tag, answer))
            };
            unsent.poll_recv(cx).map(|answer| answer.map(check))
        });
        (async move { Scheduler::new(&session, requests).run().await }, answers)
    }

    /// For a transport that stops polling once its client stops reading.
    pub fn answer_in_task(
        self,
        requests: Requests,
    ) -> impl Stream<Item = Result<(u32, Answer), Refusal>> {
        let (work, answers) = self.answer(requests);
        let working = AbortOnDropHandle::new(tokio::spawn(work));
        answers.chain(stream::once(working).filter_map(|ended| {
            let ended =
                ended.unwrap_or(Err(Refusal::try_again("the server failed on this stream")));
            ready(ended.err().map(Err))
        }))
    }
}
