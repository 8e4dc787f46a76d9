//! What all streams share: heartbeats, fairness, and an end when the token or the server does.

use std::{pin::pin, sync::Arc, time::Duration};

use async_stream::stream;
use futures_util::{Stream, StreamExt, stream::BoxStream};
use tokio::time::timeout;
use tonic::Status;

use super::{api::Api, capacity::Payer, quotas::Slots};
use crate::{
    limits::{MAX_CLOCK_SPAN, MIN_HEARTBEAT, REPLIES_BETWEEN_YIELDS},
    matches::{Millis, Refusal},
    runtime::{
        Caller,
        share::{Share, charged_to},
    },
};

pub type Replies<T> = BoxStream<'static, Result<T, Status>>;

pub fn read_heartbeat(asked: Option<prost_types::Duration>) -> Result<Option<Duration>, Refusal> {
    let Some(span) = asked.filter(|&span| span != Default::default()) else { return Ok(None) };
    match Millis::read(&span).filter(|&span| span <= MAX_CLOCK_SPAN.into()) {
        Some(span) => Ok(Some(MIN_HEARTBEAT.max(span.into()))),
        None => Err(Refusal::invalid("heartbeat", "must be from zero to the limit of 365 days")),
    }
}

/// Has a caller's busy streams queue behind each other, and not in the threads' own queues.
async fn let_others_run(share: &dyn Share) {
    let _permit = share.log_turns().acquire_owned().await;
    tokio::task::yield_now().await;
}

impl Api {
    /// Waits until the caller's token ends, or the server does.
    pub async fn stream_ends(&self, caller: &Caller) -> Refusal {
        let (sessions, closing) = (&self.runtime.sessions, self.runtime.closing());
        let _token = sessions.watch_token(caller);
        let ended = closing.run_until_cancelled(sessions.token_ends(caller)).await;
        ended.unwrap_or_else(|| Refusal::try_again("the server is stopping"))
    }

    /// Ends the replies at their first refusal, or when the caller's token or the server ends.
    pub fn stream<T: Default + Send + 'static>(
        self: &Arc<Self>,
        caller: Caller,
        slots: Slots,
        heartbeat: Option<Duration>,
        replies: impl Stream<Item = Result<T, Refusal>> + Send + 'static,
    ) -> Replies<T> {
        let (api, mut replies) =
            (self.clone(), Box::pin(self.paced(&caller, slots, heartbeat, replies)));
        Box::pin(stream! {
            let mut ended = pin!(api.stream_ends(&caller));
            loop {
                let reply = tokio::select! {
                    biased;
                    refusal = &mut ended => Err(refusal),
                    reply = replies.next() => match reply {
                        Some(reply) => reply,
                        None => break,
                    },
                };
                let reply = api.runtime.sessions.check_still_valid(&caller).and(reply);
                let is_last = reply.is_err();
                yield reply.map_err(Status::from);
                if is_last {
                    break;
                }
            }
        })
    }

    /// Charges the replies to their caller's share, and fills a silence with heartbeats. `slots` is
    /// held until they end.
    pub fn paced<T: Default, S: Stream<Item = Result<T, Refusal>>, Held>(
        &self,
        caller: &Caller,
        slots: Held,
        heartbeat: Option<Duration>,
        replies: S,
    ) -> impl Stream<Item = Result<T, Refusal>> + use<T, S, Held> {
        let (share, mut replies) = (self.capacity.share_of(Payer::of(caller)), Box::pin(replies));
        stream! {
            let _slots = slots;
            for sent in (0..REPLIES_BETWEEN_YIELDS).cycle() {
                if sent + 1 == REPLIES_BETWEEN_YIELDS {
                    Box::pin(let_others_run(&*share)).await;
                }
                let next = charged_to(Some(share.clone()), replies.next());
                let reply = match heartbeat {
                    Some(silence) => timeout(silence, next).await.unwrap_or_else(|_| Some(Ok(T::default()))),
                    None => next.await,
                };
                let Some(reply) = reply else { break };
                yield reply;
            }
        }
    }
}
