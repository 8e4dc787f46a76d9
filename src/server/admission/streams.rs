//! What all streams share: quotas, heartbeats, and an end when the token or the server does.

use std::{pin::pin, time::Duration};

use async_stream::stream;
use futures_util::{Stream, StreamExt, stream::BoxStream};
use tokio::time::timeout;
use tonic::Status;

use super::{
    calls::{Api, payer},
    shares::Payer,
};
use crate::{
    limits::{MAX_CLOCK_SPAN, MIN_HEARTBEAT, REPLIES_PER_STREAM_TURN},
    matches::{Millis, Refusal, Who},
    runtime::{
        Caller, Counted, Runtime,
        share::{Share, charged_to},
    },
};

pub type Replies<T> = BoxStream<'static, Result<T, Status>>;

/// A stream's place in its caller's quota and in the server's, given back when this is dropped.
pub struct StreamSlot {
    _counted: [Option<Counted<Option<Payer>>>; 2],
}

/// What holds a stream's slot, and its checked heartbeat interval.
pub struct StreamPermit<Slot = StreamSlot> {
    pub heartbeat: Option<Duration>,
    pub _slot: Slot,
}

pub fn read_heartbeat(asked: Option<prost_types::Duration>) -> Result<Option<Duration>, Refusal> {
    let Some(span) = asked.filter(|&span| span != Default::default()) else { return Ok(None) };
    match Millis::read(&span).filter(|&span| span <= MAX_CLOCK_SPAN.into()) {
        Some(span) => Ok(Some(MIN_HEARTBEAT.max(span.into()))),
        None => Err(Refusal::invalid("heartbeat", "must be from zero to the limit of 365 days")),
    }
}

/// Has a caller's busy streams queue behind each other, and not in the threads' own queues.
async fn let_others_run(share: &dyn Share) {
    let _turn = share.log_turns().acquire_owned().await;
    tokio::task::yield_now().await;
}

/// Waits until the caller's token ends, or the server does.
pub async fn stream_ends(runtime: &Runtime, caller: &Caller) -> Refusal {
    let _token = runtime.sessions.watch_token(caller);
    let ended = runtime.closing().run_until_cancelled(runtime.sessions.token_ends(caller)).await;
    ended.unwrap_or_else(|| Refusal::try_again("the server is stopping"))
}

impl Api {
    pub(super) fn admit_stream(
        &self,
        caller: &Caller,
        heartbeat: Option<prost_types::Duration>,
    ) -> Result<StreamPermit, Refusal> {
        Ok(StreamPermit {
            heartbeat: read_heartbeat(heartbeat)?,
            _slot: self.take_stream_slot(caller)?,
        })
    }

    pub(super) fn take_stream_slot(&self, caller: &Caller) -> Result<StreamSlot, Refusal> {
        let count = |payer, limit, whose| {
            let counted = self.streams.count_up_to(&payer, limit);
            counted
                .ok_or_else(|| Refusal::limit(format!("{whose} the limit of {limit} open streams")))
        };
        let own = match caller.who {
            Who::Player(_) => Some((self.quotas.streams_per_player, "you have")),
            Who::Anonymous => Some((self.quotas.anonymous_streams, "your address has")),
            Who::Operator => None,
        };
        let own = own.map(|(limit, whose)| count(Some(payer(caller)), limit, whose));
        Ok(StreamSlot {
            _counted: [own.transpose()?, Some(count(None, self.quotas.streams, "the server has")?)],
        })
    }

    /// Ends the replies at their first refusal, or when the caller's token or the server ends.
    pub(super) fn stream<T: Default + Send + 'static>(
        &self,
        caller: Caller,
        permit: StreamPermit,
        replies: impl Stream<Item = Result<T, Refusal>> + Send + 'static,
    ) -> Replies<T> {
        let (runtime, mut replies) =
            (self.runtime.clone(), Box::pin(self.paced(&caller, permit, replies)));
        Box::pin(stream! {
            let mut ended = pin!(stream_ends(&runtime, &caller));
            loop {
                let reply = tokio::select! {
                    biased;
                    refusal = &mut ended => Err(refusal),
                    reply = replies.next() => match reply {
                        Some(reply) => reply,
                        None => break,
                    },
                };
                let reply = runtime.sessions.check_still_valid(&caller).and(reply);
                let is_last = reply.is_err();
                yield reply.map_err(Status::from);
                if is_last {
                    break;
                }
            }
        })
    }

    /// Charges the replies to their caller's share, and fills a silence with heartbeats.
    pub(super) fn paced<T: Default, S: Stream<Item = Result<T, Refusal>>, Slot>(
        &self,
        caller: &Caller,
        permit: StreamPermit<Slot>,
        replies: S,
    ) -> impl Stream<Item = Result<T, Refusal>> + use<T, S, Slot> {
        let (share, mut replies) = (self.shares.of_stream(payer(caller)), Box::pin(replies));
        stream! {
            let permit = permit;
            for sent in (0..REPLIES_PER_STREAM_TURN).cycle() {
                if sent + 1 == REPLIES_PER_STREAM_TURN {
                    Box::pin(let_others_run(&*share)).await;
                }
                let next = charged_to(Some(share.clone()), replies.next());
                let reply = match permit.heartbeat {
                    Some(silence) => timeout(silence, next).await.unwrap_or_else(|_| Some(Ok(T::default()))),
                    None => next.await,
                };
                let Some(reply) = reply else { break };
                yield reply;
            }
        }
    }
}
