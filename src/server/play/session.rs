//! What each request does once it has its turn. A step that waits for the client holds no lock.

use std::sync::Arc;

use futures_util::{
    TryStreamExt,
    future::{AbortHandle, Abortable},
};
use tokio::sync::mpsc;

use super::{Answer, Calls, Events, watch::Watch};
use crate::{api as pb, matches::Refusal};

pub struct Steps<C> {
    pub calls: C,
    outbox: mpsc::Sender<(u32, Answer)>,
}

impl<C: Calls> Steps<C> {
    pub fn new(calls: C, outbox: mpsc::Sender<(u32, Answer)>) -> Self {
        Self { calls, outbox }
    }

    /// Waits until the client is not too far behind.
    pub async fn room_to_answer(&self) {
        let _ = self.outbox.reserve().await;
    }

    async fn answer(&self, tag: u32, answer: Result<Answer, Refusal>) {
        let answer = answer.unwrap_or_else(|refusal| Answer::Refused(refusal.into()));
        // It fails only once the stream is dropped, which also ends this task.
        let _ = self.outbox.send((tag, answer)).await;
    }

    pub async fn refuse(&self, tag: u32, refusal: Refusal) {
        self.answer(tag, Err(self.calls.refuse(refusal).await)).await;
    }

    /// `watches` are this stream's of the same game. The answer comes after they have sent the
    /// move's events, and leaves those out unless every watch ended first.
    pub async fn make_move(
        &self,
        tag: u32,
        request: pb::MakeMoveRequest,
        watches: Vec<Arc<Watch>>,
    ) {
        let moved = self.calls.make_move(request).await;
        let mut were_sent = false;
        if let Some(last) = moved.as_ref().ok().and_then(|moved| moved.events.last()) {
            for watch in &watches {
                were_sent |= watch.sends(last.sequence).await;
            }
        }
        let answer = moved.map(|moved| Answer::Moved((!were_sent).then(|| moved.into())));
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
        let events = match self.calls.watch_game(request).await {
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
        while let Some(watched) = events.try_next().await? {
            // A heartbeat has no event.
            let sequence = watched.event.as_ref().map(|event| event.sequence);
            self.answer(watch.tag, Ok(Answer::Watched(watched))).await;
            sequence.inspect(|&sequence| watch.note_sent(sequence));
        }
        Ok(())
    }
}
