//! Makes each request the call that it stands for, and sends its answers. Nothing here holds a lock
//! while it waits for the client.

use std::{convert::Infallible, sync::Arc};

use futures_util::{
    Stream, StreamExt, TryStreamExt,
    future::{AbortHandle, Abortable, ready},
    stream::BoxStream,
};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};

use super::{answer::Answer, slots::StreamSlots, watch::Watch};
use crate::{
    api::{self as pb, play_request::Kind},
    limits::{PLAY_UNSENT_ANSWERS, PLAY_UNSENT_BYTES},
    matches::Refusal,
    runtime::{Caller, Encoded, Watched},
    server::admission::{Api, Call, read_heartbeat},
};

/// A watch's answers. One that holds an event comes with its sequence.
type Updates = BoxStream<'static, Result<(Answer, Option<u32>), Refusal>>;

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
        let (bytes, mut permit) = (answer.size(), None);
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

    /// Returns the watch, and the work of sending its updates. `None` if it was refused.
    pub async fn open_watch(
        &self,
        tag: u32,
        request: Kind,
    ) -> Option<(Arc<Watch>, impl Future<Output = ()> + Send)> {
        let (stop, stopped) = AbortHandle::new_pair();
        let after_sequence = if let Kind::Watch(it) = &request { it.after_sequence } else { 0 };
        let watch = Arc::new(Watch::new(tag, after_sequence, stop));
        let updates = match self.updates_for(request).await {
            Ok(updates) => updates,
            Err(refusal) => {
                self.answer(tag, Err(refusal)).await;
                return None;
            }
        };
        Some((watch.clone(), async move {
            let end = Abortable::new(self.send_updates(&watch, updates), stopped).await;
            watch.stop();
            watch.move_is_answered().await;
            self.answer(tag, end.unwrap_or(Ok(())).map(|()| Answer::Done)).await;
        }))
    }

    async fn updates_for(&self, request: Kind) -> Result<Updates, Refusal> {
        let (runtime, caller) = (&self.api.runtime, &self.caller);
        match request {
            Kind::Watch(request) => {
                let open = |request| runtime.watchers.watch_game(&caller.who, request);
                let answer = |it: Watched| (Answer::Watched(it.response), it.sequence);
                self.call_watch(request.heartbeat, request, open, answer).await
            }
            Kind::MyGames(request) => {
                let open = |_| async { runtime.inboxes.watch_my_games(caller.player()?).await };
                let answer = |games| (Answer::MyGames(Encoded::of(&games)), None);
                self.call_watch(request.heartbeat, request, open, answer).await
            }
            Kind::Tournament(request) => {
                let watchers = &runtime.tournaments.watchers;
                let open = |request| watchers.watch_tournament(&caller.who, request);
                let answer = |update| (Answer::Tournament(update), None);
                self.call_watch(request.heartbeat, request, open, answer).await
            }
            Kind::Chat(request) => {
                let open = |request| runtime.chat.watch_chat(&caller.who, request);
                let answer = |said| (Answer::Chat(Encoded::of(&said)), None);
                self.call_watch(request.heartbeat, request, open, answer).await
            }
            Kind::Presence(request) => {
                let open = |request| runtime.presence.watch_presence(&caller.who, request);
                let answer = |present| (Answer::Presence(Encoded::of(&present)), None);
                self.call_watch(request.heartbeat, request, open, answer).await
            }
            Kind::Move(_) | Kind::Unwatch(_) | Kind::Token(_) => {
                Err(Refusal::invalid("kind", "is no watch"))
            }
        }
    }

    /// Admits a watch as the call that it stands for.
    async fn call_watch<In: Call, T: Default + Send + 'static, S, F>(
        &self,
        heartbeat: Option<prost_types::Duration>,
        request: In,
        open: impl FnOnce(In) -> F,
        answer: impl Fn(T) -> (Answer, Option<u32>) + Send + 'static,
    ) -> Result<Updates, Refusal>
    where
        F: Future<Output = Result<S, Refusal>>,
        S: Stream<Item = Result<T, Refusal>> + Send + 'static,
    {
        let Self { api, caller, slots, .. } = self;
        let handle = move |request| async move {
            let heartbeat = read_heartbeat(heartbeat)?;
            let slot = slots.add_watch(api, caller)?;
            Ok(api.paced(caller, slot, heartbeat, open(request).await?).map_ok(answer).boxed())
        };
        api.call_on_stream(caller, request, handle).await
    }

    async fn send_updates(&self, watch: &Watch, mut updates: Updates) -> Result<(), Refusal> {
        while let Some((answer, sequence)) = updates.try_next().await? {
            self.answer(watch.tag, Ok(answer)).await;
            sequence.inspect(|&sequence| watch.note_sent(sequence));
        }
        Ok(())
    }
}
