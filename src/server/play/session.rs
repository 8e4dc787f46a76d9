//! Makes each request the call that it stands for, and sends its answers. Nothing here holds a lock
//! while it waits for the client.

use std::{convert::Infallible, sync::Arc};

use futures_util::{
    StreamExt, TryStreamExt,
    future::{AbortHandle, Abortable, ready},
    stream::BoxStream,
};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};

use super::{slots::StreamSlots, watch::Watch};
use crate::{
    api as pb,
    limits::{PLAY_UNSENT_ANSWERS, PLAY_UNSENT_BYTES},
    matches::Refusal,
    runtime::{Caller, Encoded, Watched},
    server::admission::{Api, read_heartbeat},
};

type Events = BoxStream<'static, Result<Watched, Refusal>>;

/// Its messages are encoded, since a decoded position may be a hundred times its size.
#[derive(Debug)]
pub enum Answer {
    /// A `WatchGameResponse`.
    Watched(Encoded),
    /// A `MakeMoveResponse`, or `None` if a watch has brought the move's events.
    Moved(Option<Encoded>),
    Done,
    Refused(Box<Refusal>),
}

/// One caller's open stream.
pub struct Session {
    pub api: Arc<Api>,
    pub caller: Caller,
    pub slots: StreamSlots,
    pub outbox: mpsc::Sender<(u32, Answer, Option<OwnedSemaphorePermit>)>,
    /// The outbox's bytes for large answers. Its length is limit enough for the small ones.
    pub unsent_bytes: Arc<Semaphore>,
}

impl Session {
    /// Waits until the client is not too far behind.
    pub async fn can_answer(&self) {
        drop(self.unsent_bytes.acquire().await);
        let _ = self.outbox.reserve().await;
    }

    async fn answer(&self, tag: u32, answer: Result<Answer, Refusal>) {
        let answer = answer.unwrap_or_else(|refusal| Answer::Refused(refusal.into()));
        let bytes = match &answer {
            Answer::Watched(message) | Answer::Moved(Some(message)) => message.size(),
            _ => 0,
        };
        let mut permit = None;
        if bytes > PLAY_UNSENT_BYTES / PLAY_UNSENT_ANSWERS {
            let bytes = bytes.min(PLAY_UNSENT_BYTES) as u32;
            permit = Box::pin(self.unsent_bytes.clone().acquire_many_owned(bytes)).await.ok();
        }
        // It fails only once the stream is dropped, which also ends this task.
        let _ = self.outbox.send((tag, answer, permit)).await;
    }

    /// A request that stands for no call is charged as one of Play itself.
    pub async fn refuse(&self, tag: u32, refusal: Refusal) {
        let refuse = |_| ready(Err::<Infallible, _>(refusal));
        let Err(refusal) =
            self.api.call_on_stream(&self.caller, pb::PlayRequest::default(), refuse).await;
        self.answer(tag, Err(refusal)).await;
    }

    /// `watches` are this stream's of the same game. The answer comes after they have sent the
    /// move's events, and leaves those out unless every watch ended first.
    pub async fn make_move(
        &self,
        tag: u32,
        request: pb::MakeMoveRequest,
        watches: Vec<Arc<Watch>>,
    ) {
        let Self { api, caller, .. } = self;
        let make = move |request| async move {
            let moved = api.runtime.actions.make_move(caller.player()?, request).await?;
            Ok((Encoded::of(&moved), moved.events.last().map(|event| event.sequence)))
        };
        let moved = api.call_on_stream(caller, request, make).await;
        let mut were_sent = false;
        if let Ok((_, Some(last))) = moved {
            for watch in &watches {
                were_sent |= watch.sends(last).await;
            }
        }
        let answer = moved.map(|(moved, _)| Answer::Moved((!were_sent).then_some(moved)));
        self.answer(tag, answer).await;
        watches.iter().for_each(|watch| watch.end_move());
    }

    /// Returns the watch, and the work of sending its events. `None` if it was refused.
    pub async fn open_watch(
        &self,
        tag: u32,
        request: pb::WatchGameRequest,
    ) -> Option<(Arc<Watch>, impl Future<Output = ()> + Send)> {
        let (stop, stopped) = AbortHandle::new_pair();
        let watch = Arc::new(Watch::new(tag, request.after_sequence, stop));
        let Self { api, caller, slots, .. } = self;
        let open = move |request: pb::WatchGameRequest| async move {
            let heartbeat = read_heartbeat(request.heartbeat)?;
            let slot = slots.add_watch(api, caller)?;
            let events = api.runtime.watchers.watch_game(&caller.who, request).await?;
            Ok(api.paced(caller, slot, heartbeat, events).boxed())
        };
        let events: Events = match api.call_on_stream(caller, request, open).await {
            Ok(events) => events,
            Err(refusal) => {
                self.answer(tag, Err(refusal)).await;
                return None;
            }
        };
        Some((watch.clone(), async move {
            let end = Abortable::new(self.send_events(&watch, events), stopped).await;
            watch.stop();
            watch.move_is_answered().await;
            self.answer(tag, end.unwrap_or(Ok(())).map(|()| Answer::Done)).await;
        }))
    }

    async fn send_events(&self, watch: &Watch, mut events: Events) -> Result<(), Refusal> {
        while let Some(Watched { sequence, response }) = events.try_next().await? {
            self.answer(watch.tag, Ok(Answer::Watched(response))).await;
            sequence.inspect(|&sequence| watch.note_sent(sequence));
        }
        Ok(())
    }
}
