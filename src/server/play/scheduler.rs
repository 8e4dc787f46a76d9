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

/// A request, from when it is read until it is answered.
struct Pending {
    /// `None` for a request that is refused at once.
    game_id: Option<String>,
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

/// It exists while the game has a request under way, or a watch.
#[derive(Default)]
struct Game {
    is_busy: bool,
    /// Encoded, since a decoded request may be a hundred times its size.
    waiting: VecDeque<(Pending, Vec<u8>)>,
    watches: Vec<Arc<Watch>>,
}

/// The tag of a watch, from when it is read until its last answer.
struct Tag {
    game_id: String,
    is_unwatched: bool,
}

pub struct Scheduler<'a> {
    session: &'a Session,
    games: HashMap<String, Game>,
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
        let (games, tags, work, end, held) = Default::default();
        Self { session, games, tags, work, requests: Some(requests), end, load: 0, held }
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

    /// Begins the request, or queues it behind its game's earlier ones.
    fn take(&mut self, request: pb::PlayRequest) {
        let is_watch = matches!(request.kind, Some(Kind::Watch(_)));
        if is_watch && self.tags.get(&request.tag).is_some_and(|tag| tag.is_unwatched) {
            self.held = Some(request.into());
            return;
        }
        let weight = weight_of(request.encoded_len());
        self.load += weight;
        let game_id = match self.game_of(&request) {
            Ok(game_id) => game_id,
            Err(refusal) => {
                let refusing = self.session.refuse(request.tag, refusal);
                return self.push(refusing, move |()| {
                    Finished::Request(Pending { game_id: None, weight })
                });
            }
        };
        let game = self.games.entry(game_id.clone()).or_default();
        let pending = Pending { game_id: Some(game_id), weight };
        if std::mem::replace(&mut game.is_busy, true) {
            game.waiting.push_back((pending, request.encode_to_vec()));
        } else {
            self.begin(pending, request);
        }
    }

    /// The game that the request is for. It also notes a watch's tag, and an unwatch.
    fn game_of(&mut self, request: &pb::PlayRequest) -> Result<String, Refusal> {
        match (&request.kind, self.tags.get_mut(&request.tag)) {
            (Some(Kind::Move(request)), _) => Ok(request.game_id.clone()),
            (Some(Kind::Watch(pb::WatchGameRequest { game_id, .. })), None) => {
                self.tags
                    .insert(request.tag, Tag { game_id: game_id.clone(), is_unwatched: false });
                Ok(game_id.clone())
            }
            (Some(Kind::Watch(_)), Some(_)) => {
                Err(Refusal::invalid("tag", "is that of an open watch, which goes on"))
            }
            (Some(Kind::Unwatch(true)), Some(tag)) if !tag.is_unwatched => {
                tag.is_unwatched = true;
                Ok(tag.game_id.clone())
            }
            (Some(Kind::Unwatch(true)), _) => Err(Refusal::invalid("tag", "is of no open watch")),
            _ => Err(Refusal::invalid("kind", "give a watch, a move, or unwatch as true")),
        }
    }

    fn begin(&mut self, pending: Pending, pb::PlayRequest { tag, kind }: pb::PlayRequest) {
        let game = pending.game_id.as_ref().and_then(|id| self.games.get(id));
        let mut watches = game.into_iter().flat_map(|game| &game.watches);
        match kind {
            Some(Kind::Move(request)) => {
                let watches = watches.filter(|watch| watch.begin_move()).cloned().collect();
                self.push(self.session.make_move(tag, request, watches), |()| {
                    Finished::Request(pending)
                });
            }
            Some(Kind::Watch(request)) => {
                self.push(self.session.open_watch(tag, request), move |opened| match opened {
                    Some((watch, sending)) => {
                        Finished::WatchOpened(pending, watch, sending.boxed())
                    }
                    None => Finished::WatchRefused(pending, tag),
                });
            }
            // An unwatch. The watch's own end answers it, even if that came while it waited.
            _ => {
                watches.find(|watch| watch.tag == tag).inspect(|watch| watch.stop());
                self.push(async {}, |()| Finished::Request(pending));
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
                if let Some(game) = pending.game_id.as_ref().and_then(|id| self.games.get_mut(id)) {
                    game.watches.push(watch);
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

    fn end_request(&mut self, Pending { game_id, weight }: Pending) {
        self.load -= weight;
        let Some(game_id) = game_id else { return };
        let Some(game) = self.games.get_mut(&game_id) else { return };
        match game.waiting.pop_front() {
            Some((pending, encoded)) => {
                self.begin(pending, pb::PlayRequest::decode(&*encoded).unwrap_or_default());
            }
            None => {
                game.is_busy = false;
                self.forget_if_idle(&game_id);
            }
        }
    }

    fn free_tag(&mut self, tag: u32) {
        let Some(Tag { game_id, .. }) = self.tags.remove(&tag) else { return };
        if let Some(game) = self.games.get_mut(&game_id) {
            game.watches.retain(|watch| watch.tag != tag);
        }
        self.forget_if_idle(&game_id);
        if let Some(request) = self.held.take_if(|held| held.tag == tag) {
            self.take(*request);
        }
    }

    fn forget_if_idle(&mut self, game_id: &str) {
        if self.games.get(game_id).is_some_and(|game| !game.is_busy && game.watches.is_empty()) {
            self.games.remove(game_id);
        }
    }
}
