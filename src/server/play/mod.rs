//! Play: any number of watches and moves over one stream. Each request becomes the call that it
//! stands for, so this room only keeps them in order, and holds back a client that does not read.

mod router;
mod steps;
#[cfg(test)]
mod tests;
mod watch;

use futures_util::{
    Stream, StreamExt,
    future::ready,
    stream::{self, BoxStream},
};
use tokio::sync::mpsc;
use tokio_stream::wrappers::ReceiverStream;
use tokio_util::task::AbortOnDropHandle;

use self::{router::Router, steps::Steps};
use crate::{api as pb, limits::PLAY_UNSENT_ANSWERS, matches::Refusal};

pub type Requests = BoxStream<'static, Result<pb::PlayRequest, Refusal>>;
pub type Events = BoxStream<'static, Result<Box<pb::WatchGameResponse>, Refusal>>;

/// Makes calls in the name of whoever opened the stream.
pub trait Calls: Send + Sync + 'static {
    fn make_move(
        &self,
        request: pb::MakeMoveRequest,
    ) -> impl Future<Output = Result<pb::MakeMoveResponse, Refusal>> + Send;

    fn watch_game(
        &self,
        request: pb::WatchGameRequest,
    ) -> impl Future<Output = Result<Events, Refusal>> + Send;

    /// Charges a request that stands for no call, and returns what to answer.
    fn refuse(&self, refusal: Refusal) -> impl Future<Output = Refusal> + Send;

    /// Waits until the stream may not go on, and says why.
    fn ended(&self) -> impl Future<Output = Refusal> + Send;
}

/// Its messages are boxed, since each has room for a whole game, and an answer is moved many times.
#[derive(Debug)]
pub enum Answer {
    Watched(Box<pb::WatchGameResponse>),
    /// `None` if a watch has brought the move's events.
    Moved(Option<Box<pb::MakeMoveResponse>>),
    Done,
    Refused(Box<Refusal>),
}

/// Answers the requests, each under its tag. It ends once they have ended and so has every watch,
/// or with the error that broke it off. Dropping it drops the requests that have not begun.
pub fn serve(
    calls: impl Calls,
    requests: Requests,
) -> impl Stream<Item = Result<(u32, Answer), Refusal>> {
    let (outbox, answers) = mpsc::channel(PLAY_UNSENT_ANSWERS);
    // In a task, since a stream whose client stops reading is no longer polled, and a call that
    // stood still half way would keep its lock and its share.
    let routing = AbortOnDropHandle::new(tokio::spawn(async move {
        Router::new(&Steps::new(calls, outbox), requests).run().await
    }));
    let failure = stream::once(routing).filter_map(|routed| {
        let routed = routed.unwrap_or(Err(Refusal::try_again("the server failed on this stream")));
        ready(routed.err().map(Err))
    });
    ReceiverStream::new(answers).map(Ok).chain(failure)
}
