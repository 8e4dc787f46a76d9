//! Play at the network's edge: each request is admitted, charged and counted as the call that it
//! stands for.

use std::sync::Arc;

use futures_util::{StreamExt, TryStreamExt};
use tonic::Streaming;

use super::{
    calls::Api,
    status,
    streams::{Replies, StreamSlot, read_heartbeat, stream_ends},
};
use crate::{
    api::{self as pb, play_response::Kind},
    matches::Refusal,
    runtime::{
        Caller,
        play_stream::{self, Answer, Calls, Watched},
    },
};

pub fn open(
    api: &Arc<Api>,
    caller: Caller,
    requests: Streaming<pb::PlayRequest>,
) -> Result<Replies<pb::PlayResponse>, Refusal> {
    let slot = api.take_stream_slot(&caller)?;
    let calls = OnStream { api: api.clone(), caller: caller.clone(), slot };
    let requests = requests.map_err(|status| status::unreadable_request(&status));
    let runtime = api.runtime.clone();
    let answers = play_stream::serve(calls, requests.boxed()).map(move |answer| {
        let (tag, answer) = runtime.sessions.check_still_valid(&caller).and(answer)?;
        let kind = match answer {
            Answer::Watched(watched) => Kind::Watched(*watched),
            Answer::Moved(moved) => Kind::Moved(moved.map(|moved| *moved).unwrap_or_default()),
            Answer::Done => Kind::Done(true),
            Answer::Refused(refusal) => Kind::Refused(status::refused(&refusal)),
        };
        Ok(pb::PlayResponse { tag, kind: Some(kind) })
    });
    Ok(answers.boxed())
}

struct OnStream {
    api: Arc<Api>,
    caller: Caller,
    /// The stream's own place in the quotas. One watch at a time borrows it, so that a stream counts
    /// as much as the WatchGame calls that it stands for.
    slot: Arc<StreamSlot>,
}

impl Calls for OnStream {
    fn make_move(
        &self,
        request: pb::MakeMoveRequest,
    ) -> impl Future<Output = Result<pb::MakeMoveResponse, Refusal>> {
        let Self { api, caller, .. } = self;
        api.call_on_stream("MakeMove", caller, request, move |request| async move {
            api.runtime.actions.make_move(caller.player()?, request).await
        })
    }

    async fn watch_game(&self, request: pb::WatchGameRequest) -> Result<Watched, Refusal> {
        let Self { api, caller, slot } = self;
        api.call_on_stream("WatchGame", caller, request, |request| async move {
            let heartbeat = read_heartbeat(request.heartbeat)?;
            let is_lent = Arc::strong_count(slot) > 1;
            let slot = if is_lent { api.take_stream_slot(caller)? } else { slot.clone() };
            let events = api.runtime.watchers.watch_game(&caller.who, request).await?;
            Ok(api.paced(caller, slot.beating(heartbeat), events).boxed())
        })
        .await
    }

    async fn refuse(&self, refusal: Refusal) -> Refusal {
        let refusing = |()| async { Err::<std::convert::Infallible, _>(refusal) };
        let Err(refusal) = self.api.call_on_stream("Play", &self.caller, (), refusing).await;
        refusal
    }

    async fn ended(&self) -> Refusal {
        stream_ends(&self.api.runtime, &self.caller).await
    }
}
