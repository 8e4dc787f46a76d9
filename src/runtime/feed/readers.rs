//! WatchAllGames. A reader is a cursor on the feed: it reads the database at its own pace, and asks
//! nothing of it while there is no news.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::{Arc, Mutex},
};

use futures_util::{Stream, stream};
use tokio::sync::watch;

use super::{
    events::{FeedEvent, FeedEvents},
    order::FeedOrder,
};
use crate::{
    api::{self as pb, ErrorReason},
    limits::{DATABASE_RETRY_DELAY, LOG_PAGE_EVENTS},
    matches::{Refusal, check_labels},
    runtime::support::lock,
    store::{FeedCursor, FeedEntry, Store, SubjectKey},
};

type Response = pb::WatchAllGamesResponse;

/// How far a stream has come, also past the events that its filter left out.
#[derive(Clone)]
pub struct Bookmark(Arc<Mutex<FeedCursor>>);

impl Bookmark {
    /// Gives a heartbeat its cursor.
    pub fn complete(&self, response: Response) -> Response {
        match response.cursor.is_empty() {
            true => Response { cursor: self.get().write(), ..response },
            false => response,
        }
    }

    fn get(&self) -> FeedCursor {
        *lock(&self.0)
    }

    fn set(&self, cursor: FeedCursor) {
        *lock(&self.0) = cursor;
    }
}

pub struct FeedReaders {
    store: Arc<Store>,
    order: Arc<FeedOrder>,
    events: Arc<FeedEvents>,
}

impl FeedReaders {
    pub fn new(store: &Arc<Store>, order: &Arc<FeedOrder>, events: &Arc<FeedEvents>) -> Self {
        Self { store: store.clone(), order: order.clone(), events: events.clone() }
    }

    pub async fn watch_all_games(
        &self,
        request: pb::WatchAllGamesRequest,
    ) -> Result<(impl Stream<Item = Result<Response, Refusal>> + Send + use<>, Bookmark), Refusal>
    {
        check_labels("labels", &request.labels)?;
        let malformed = || Refusal::invalid("cursor", "must be as the feed sent it, or empty");
        let given = Some(request.cursor.as_str()).filter(|cursor| !cursor.is_empty());
        let given = given.map(|text| FeedCursor::parse(text).ok_or_else(malformed)).transpose()?;

        let last_page = self.order.follow();
        let present = self.order.catch_up().await?;
        let start = match given {
            Some(cursor) => cursor,
            None if request.from_now => self.store.feed_cursor_after(present).await?,
            None => self.store.feed_cursor_after(i64::MIN).await?,
        };
        let first = self.order.batch_after(start).await?;
        let bookmark = Bookmark(Arc::new(start.into()));
        let reader = Box::new(Reader {
            order: self.order.clone(),
            events: self.events.clone(),
            last_page,
            labels: request.labels,
            until_caught_up: request.until_caught_up,
            present: Some(present),
            bookmark: bookmark.clone(),
            entries: first.entries.into(),
            end: first.end,
            looked_up: VecDeque::new(),
        });
        let responses = stream::try_unfold(reader, |mut reader| async move {
            Ok(reader.next().await?.map(|response| (response, reader)))
        });
        Ok((responses, bookmark))
    }
}

struct Reader {
    order: Arc<FeedOrder>,
    events: Arc<FeedEvents>,
    last_page: watch::Receiver<i64>,
    labels: BTreeMap<String, String>,
    until_caught_up: bool,
    /// The last page when the stream opened. `None` once `caught_up` has been sent.
    present: Option<i64>,
    bookmark: Bookmark,
    /// What has been read and not yet sent, and the cursor after all of it.
    entries: VecDeque<(FeedEntry, FeedCursor)>,
    end: FeedCursor,
    /// The events of the first of those entries.
    looked_up: VecDeque<Option<FeedEvent>>,
}

impl Reader {
    async fn next(&mut self) -> Result<Option<Response>, Refusal> {
        while self.present.is_some() || !self.until_caught_up {
            match self.step().await {
                Ok(None) => {}
                // A database that is down does not end the stream, which has missed nothing.
                Err(refusal) if refusal.is(ErrorReason::TryAgain) => {
                    tokio::time::sleep(DATABASE_RETRY_DELAY).await;
                }
                outcome => return outcome,
            }
        }
        Ok(None)
    }

    /// Moves past one entry, or reads more of them. If it fails, nothing has moved.
    async fn step(&mut self) -> Result<Option<Response>, Refusal> {
        let Some((entry, cursor)) = self.entries.front().cloned() else {
            return self.go_past_the_end().await;
        };
        let response = match entry {
            FeedEntry::Event(SubjectKey::Game(_), _) => self.take_event(cursor).await?,
            FeedEntry::Event(SubjectKey::Tournament(key), sequence) => {
                let announcement = self.events.announcement(key, sequence, cursor).await?;
                announcement.filter(|it| self.wants_tournament(it))
            }
            // Its labels are gone with it, so no filter can tell.
            FeedEntry::Erased(id) => Some(Response {
                cursor: cursor.write(),
                deleted_game_id: id.to_string(),
                ..Default::default()
            }),
        };
        self.entries.pop_front();
        self.bookmark.set(cursor);
        Ok(response)
    }

    async fn take_event(&mut self, cursor: FeedCursor) -> Result<Option<Response>, Refusal> {
        if self.looked_up.is_empty() {
            let events = self.entries.iter().map_while(|(entry, _)| match *entry {
                FeedEntry::Event(SubjectKey::Game(game), sequence) => Some((game, sequence)),
                _ => None,
            });
            let events: Vec<_> = events.take(LOG_PAGE_EVENTS as usize).collect();
            self.looked_up = self.events.read(&events).await?.into();
        }
        let response = match self.looked_up.front() {
            Some(Some(found)) if self.wants(found) => {
                Some(self.events.respond(found, cursor).await?)
            }
            _ => None,
        };
        self.looked_up.pop_front();
        Ok(response)
    }

    fn wants(&self, found: &FeedEvent) -> bool {
        self.labels.iter().all(|wanted| found.state.labels().any(|label| label == wanted))
    }

    fn wants_tournament(&self, response: &Response) -> bool {
        let settings = response.tournament.as_ref().and_then(|it| it.settings.as_ref());
        let has = |(key, value)| settings.is_some_and(|it| it.labels.get(key) == Some(value));
        self.labels.iter().all(has)
    }

    async fn go_past_the_end(&mut self) -> Result<Option<Response>, Refusal> {
        let end = self.end;
        // An idle reader should hold no buffer.
        (self.entries, self.looked_up) = Default::default();
        self.bookmark.set(end);
        if self.present.take_if(|present| *present <= end.page).is_some() {
            return Ok(Some(Response {
                cursor: end.write(),
                caught_up: true,
                ..Default::default()
            }));
        }
        // The sender lives as long as `order`.
        let _ = self.last_page.wait_for(|&last| last > end.page).await;
        let batch = self.order.batch_after(end).await?;
        (self.entries, self.end) = (batch.entries.into(), batch.end);
        Ok(None)
    }
}
