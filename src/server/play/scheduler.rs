//! Reads a stream's requests, and starts them: in order within a game, and at the same time
//! across games.

use std::{
    collections::{HashMap, VecDeque},
    sync::Arc,
};

use futures_util::{FutureExt, StreamExt, future::BoxFuture, stream::FuturesUnordered};
use prost::Message;

use super::{Requests, session::Session, watch::Watch};
use crate::{
    api::{self as pb, play_request::Kind},
    limits::PLAY_REQUESTS_AT_ONCE,
    matches::Refusal,
    server::admission::weight_of,
};

/// What a request is about. Those about one subject take effect in order.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Subject {
    Game(String),
    /// A watch of anything else, by its tag.
    Watch(u32),
}

/// A request, from when it is read until it is answered.
struct Pending {
    /// `None` for a request that is refused at once.
    subject: Option<Subject>,
    /// In requests of the smallest size.
    weight: usize,
}

/// What a piece of work reports when it is done.
enum Finished<'a> {
    Read(Option<Result<pb::PlayRequest, Refusal>>, Requests),
    Request(Pending),
    WatchOpened(Pending, Arc<Watch>, BoxFuture<'a, ()>),
    WatchRefused(Pending, u32),
    WatchEnded(u32),
    StreamEnded(Refusal),
}

/// It exists while its subject has a request under way, or a watch.
#[derive(Default)]
struct Queue {
    is_busy: bool,
    /// Encoded, since a decoded request may be a hundred times its size.
    waiting: VecDeque<(Pending, Vec<u8>)>,
    watches: Vec<Arc<Watch>>,
}

/// The tag of a watch, from when it is read until its last answer.
struct Tag {
    subject: Subject,
    is_unwatched: bool,
}

pub struct Scheduler<'a> {
    session: &'a Session,
    queues: HashMap<Subject, Queue>,
    tags: HashMap<u32, Tag>,
    /// All that the stream waits for, so that a wake-up polls nothing but its cause.
    work: FuturesUnordered<BoxFuture<'a, Finished<'a>>>,
    /// `None` while the next request is awaited, and after the last.
    requests: Option<Requests>,
    /// How the requests have ended.
    end: Option<Result<(), Refusal>>,
    /// The weight of all pending requests.
    load: usize,
    /// A watch whose tag is not free until an unwatch is done. Nothing more is read meanwhile.
    held: Option<Box<pb::PlayRequest>>,
}

impl<'a> Scheduler<'a> {
    pub fn new(session: &'a Session, requests: Requests) -> Self {
        let (queues, tags, work, end, held) = Default::default();
        Self { session, queues, tags, work, requests: Some(requests), end, load: 0, held }
    }

    pub async fn run(mut self) -> Result<(), Refusal> {
        self.push(self.session.api.stream_ends(&self.session.caller), Finished::StreamEnded);
        loop {
            self.read_on();
            // What came before a broken request is still answered, but its watches are cut short.
            let is_over =
                |end: &mut Result<_, _>| self.load == 0 && (end.is_err() || self.tags.is_empty());
            if let Some(end) = self.end.take_if(is_over) {
                return end;
            }
            match self.work.next().await {
                Some(finished) => self.finish(finished)?,
                None => return Ok(()),
            }
        }
    }

    /// Awaits the next request, unless too many are pending.
    fn read_on(&mut self) {
        let may_read = self.held.is_none() && self.load < PLAY_REQUESTS_AT_ONCE;
        let Some(mut requests) = self.requests.take_if(|_| may_read) else { return };
        let session = self.session;
        self.work.push(Box::pin(async move {
            session.can_answer().await;
            Finished::Read(requests.next().await, requests)
        }));
    }

    /// Begins the request, or queues it behind its subject's earlier ones.
    fn take(&mut self, request: pb::PlayRequest) {
        let is_watch =
            !matches!(request.kind, None | Some(Kind::Move(_) | Kind::Unwatch(_) | Kind::Token(_)));
        if is_watch && self.tags.get(&request.tag).is_some_and(|tag| tag.is_unwatched) {
            self.held = Some(request.into());
            return;
        }
        let weight = weight_of(request.encoded_len());
        self.load += weight;
        let subject = match self.subject_of(&request) {
            Ok(subject) => subject,
            Err(refusal) => {
                let refusing = self.session.refuse(request.tag, refusal);
                return self.push(refusing, move |()| {
                    Finished::Request(Pending { subject: None, weight })
                });
            }
        };
        let queue = self.queues.entry(subject.clone()).or_default();
        let pending = Pending { subject: Some(subject), weight };
        if std::mem::replace(&mut queue.is_busy, true) {
            queue.waiting.push_back((pending, request.encode_to_vec()));
        } else {
            self.begin(pending, request);
        }
    }

    /// It also notes a watch's tag, and an unwatch.
    fn subject_of(&mut self, request: &pb::PlayRequest) -> Result<Subject, Refusal> {
        let watched = match (&request.kind, self.tags.get_mut(&request.tag)) {
            (Some(Kind::Move(request)), _) => return Ok(Subject::Game(request.game_id.clone())),
            (Some(Kind::Unwatch(true)), Some(tag)) if !tag.is_unwatched => {
                tag.is_unwatched = true;
                return Ok(tag.subject.clone());
            }
            (Some(Kind::Unwatch(true)), _) => Err(Refusal::invalid("tag", "is of no open watch")),
            (Some(Kind::Unwatch(false)) | None, _) => {
                Err(Refusal::invalid("kind", "give a watch, a move, or unwatch as true"))
            }
            (Some(Kind::Token(_)), _) => Err(Refusal::invalid(
                "token",
                "must be the first request on a WebSocket that has no authorization header",
            )),
            (_, Some(_)) => Err(Refusal::invalid("tag", "is that of an open watch, which goes on")),
            (Some(Kind::Watch(request)), None) => Ok(Subject::Game(request.game_id.clone())),
            (
                Some(Kind::MyGames(_) | Kind::Tournament(_) | Kind::Chat(_) | Kind::Presence(_)),
                None,
            ) => Ok(Subject::Watch(request.tag)),
        }?;
        self.tags.insert(request.tag, Tag { subject: watched.clone(), is_unwatched: false });
        Ok(watched)
    }

    fn begin(&mut self, pending: Pending, pb::PlayRequest { tag, kind }: pb::PlayRequest) {
        let queue = pending.subject.as_ref().and_then(|id| self.queues.get(id));
        let mut watches = queue.into_iter().flat_map(|queue| &queue.watches);
        match kind {
            Some(Kind::Move(request)) => {
                let watches = watches.filter(|watch| watch.begin_move()).cloned().collect();
                self.push(self.session.make_move(tag, request, watches), |()| {
                    Finished::Request(pending)
                });
            }
            // The watch's own end answers it, even if that came while it waited.
            Some(Kind::Unwatch(_)) | None => {
                watches.find(|watch| watch.tag == tag).inspect(|watch| watch.stop());
                self.push(async {}, |()| Finished::Request(pending));
            }
            Some(request) => {
                self.push(self.session.open_watch(tag, request), move |opened| match opened {
                    Some((watch, sending)) => {
                        Finished::WatchOpened(pending, watch, sending.boxed())
                    }
                    None => Finished::WatchRefused(pending, tag),
                });
            }
        }
    }

    fn push<T>(
        &self,
        work: impl Future<Output = T> + Send + 'a,
        report: impl FnOnce(T) -> Finished<'a> + Send + 'a,
    ) {
        self.work.push(work.map(report).boxed());
    }

    fn finish(&mut self, finished: Finished<'a>) -> Result<(), Refusal> {
        match finished {
            Finished::Read(Some(Ok(request)), requests) => {
                self.requests = Some(requests);
                self.take(request);
            }
            Finished::Read(Some(Err(refusal)), _) => self.end = Some(Err(refusal)),
            Finished::Read(None, _) => self.end = Some(Ok(())),
            Finished::Request(pending) => self.end_request(pending),
            Finished::WatchOpened(pending, watch, sending) => {
                let tag = watch.tag;
                if let Some(queue) = pending.subject.as_ref().and_then(|id| self.queues.get_mut(id))
                {
                    queue.watches.push(watch);
                }
                self.push(sending, move |()| Finished::WatchEnded(tag));
                self.end_request(pending);
            }
            Finished::WatchRefused(pending, tag) => {
                self.end_request(pending);
                self.free_tag(tag);
            }
            Finished::WatchEnded(tag) => self.free_tag(tag),
            Finished::StreamEnded(refusal) => return Err(refusal),
        }
        Ok(())
    }

    fn end_request(&mut self, Pending { subject, weight }: Pending) {
        self.load -= weight;
        let Some(subject) = subject else { return };
        let Some(queue) = self.queues.get_mut(&subject) else { return };
        match queue.waiting.pop_front() {
            Some((pending, encoded)) => {
                self.begin(pending, pb::PlayRequest::decode(&*encoded).unwrap_or_default());
            }
            None => {
                queue.is_busy = false;
                self.forget_if_idle(&subject);
            }
        }
    }

    fn free_tag(&mut self, tag: u32) {
        let Some(Tag { subject, .. }) = self.tags.remove(&tag) else { return };
        if let Some(queue) = self.queues.get_mut(&subject) {
            queue.watches.retain(|watch| watch.tag != tag);
        }
        self.forget_if_idle(&subject);
        if let Some(request) = self.held.take_if(|held| held.tag == tag) {
            self.take(*request);
        }
    }

    fn forget_if_idle(&mut self, subject: &Subject) {
        if self.queues.get(subject).is_some_and(|queue| !queue.is_busy && queue.watches.is_empty())
        {
            self.queues.remove(subject);
        }
    }
}
