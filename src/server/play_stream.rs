//! Play at the network's edge: each request is admitted, charged and counted as the call that it
//! stands for.

use std::sync::{Arc, Mutex};

use futures_util::{StreamExt, TryStreamExt};
use tonic::Streaming;

use super::{
    calls::Api,
    status,
    streams::{Replies, StreamPermit, StreamSlot, read_heartbeat, stream_ends},
};
use crate::{
    api::{self as pb, play_response::Kind},
    matches::Refusal,
    runtime::{
        Caller, lock,
        play_stream::{self, Answer, Calls, Events},
    },
};

pub fn open(
    api: &Arc<Api>,
    caller: Caller,
    requests: Streaming<pb::PlayRequest>,
) -> Result<Replies<pb::PlayResponse>, Refusal> {
    let slots = Slots { taken: vec![api.take_stream_slot(&caller)?], watches: 0 };
    let slots = Arc::new(Mutex::new(slots));
    let calls = OnStream { api: api.clone(), caller: caller.clone(), slots: slots.clone() };
    let requests = requests.map_err(|status| status::unreadable_request(&status));
    let runtime = api.runtime.clone();
    let answers = play_stream::serve(calls, requests.boxed()).map(move |answer| {
        // The stream counts until its last answer is taken.
        let _slots = &slots;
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
    slots: Arc<Mutex<Slots>>,
}

/// A stream's places in the quotas: one for each watch, and at least one.
struct Slots {
    taken: Vec<StreamSlot>,
    watches: usize,
}

/// A watch's part in those.
struct WatchSlot(Arc<Mutex<Slots>>);

impl OnStream {
    fn take_watch_slot(&self) -> Result<WatchSlot, Refusal> {
        let mut slots = lock(&self.slots);
        if slots.watches > 0 {
            slots.taken.push(self.api.take_stream_slot(&self.caller)?);
        }
        slots.watches += 1;
        Ok(WatchSlot(self.slots.clone()))
    }
}

impl Drop for WatchSlot {
    fn drop(&mut self) {
        let Slots { taken, watches } = &mut *lock(&self.0);
        *watches -= 1;
        taken.truncate(1.max(*watches));
    }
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

    async fn watch_game(&self, request: pb::WatchGameRequest) -> Result<Events, Refusal> {
        let Self { api, caller, .. } = self;
        api.call_on_stream("WatchGame", caller, request, |request| async move {
            let heartbeat = read_heartbeat(request.heartbeat)?;
            let permit = StreamPermit { heartbeat, _slot: self.take_watch_slot()? };
            let events = api.runtime.watchers.watch_game(&caller.who, request).await?;
            Ok(api.paced(caller, permit, events).boxed())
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
