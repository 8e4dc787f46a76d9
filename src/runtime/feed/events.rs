//! Looks up the feed's entries in the logs: each event, with the game as it stood after it.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use tokio::task::yield_now;

use crate::{
    api as pb,
    limits::{
        FEED_CACHED_BYTES, FEED_CACHED_POSITIONS, FEED_LOGS_FROM_START, FEED_PAGE_ENTRIES,
        LOG_PAGE_EVENTS,
    },
    matches::{Match, PackedEvent, Refusal},
    rules::Viewer,
    runtime::{live::Logs, presenter::Presenter, support::Cache},
    store::{Excerpt, FeedCursor, GameKey, Span, Store, TournamentKey},
};

pub struct FeedEvent {
    /// As a spectator saw it.
    pub event: PackedEvent,
    /// The match after it, which can give only its summary.
    pub state: Arc<Match>,
    /// The seats' names, in an imported game.
    names: Option<Arc<[String]>>,
}

/// A log, folded up to some event.
#[derive(Clone, Default)]
struct Position {
    state: Option<Arc<Match>>,
    /// Of that event. It is read again, since after a restore the log may be another.
    checksum: u32,
}

fn checksum(event: &PackedEvent) -> u32 {
    crc32fast::hash(event.protobuf())
}

/// What is wanted of one game's log, and where its fold goes on from.
struct Wanted {
    first: u32,
    span: Span,
    position: Position,
}

pub struct FeedEvents {
    store: Arc<Store>,
    logs: Arc<Logs>,
    presenter: Arc<Presenter>,
    /// By game and sequence: where reads have stopped, so that the next need not fold from the
    /// start. Events always come from the database, so those of an erased game are gone at once.
    positions: Cache<(GameKey, u32), Position>,
}

impl FeedEvents {
    pub fn new(store: &Arc<Store>, logs: &Arc<Logs>, presenter: &Arc<Presenter>) -> Self {
        Self {
            store: store.clone(),
            logs: logs.clone(),
            presenter: presenter.clone(),
            positions: Cache::with_budget(FEED_CACHED_POSITIONS, FEED_CACHED_BYTES),
        }
    }

    /// Looks up as many of the first entries as one read of bounded size covers, and at least one.
    /// `None` stands for an event whose game is erased or damaged.
    pub async fn read(
        &self,
        entries: &[(GameKey, u32)],
    ) -> Result<Vec<Option<FeedEvent>>, Refusal> {
        let (covered, wanted) = self.plan(entries);
        let spans: Vec<Span> = wanted
            .iter()
            .map(|it| Span { after: it.span.after.saturating_sub(1), ..it.span })
            .collect();
        let mut excerpts = self.store.excerpts(&spans).await?;
        let mut found = HashMap::new();
        for wanted in wanted {
            if let Some(mut excerpt) = excerpts.remove(&wanted.span.game) {
                if wanted.span.after > 0 {
                    if excerpt.events.first().map(checksum) != Some(wanted.position.checksum) {
                        self.positions.release(&(wanted.span.game, wanted.span.after));
                        return Err(Refusal::try_again("the game's log has changed"));
                    }
                    excerpt.events.remove(0);
                }
                let _versions = self.logs.scripts.fetch_for_log(&excerpt.events).await?;
                self.fold(wanted, excerpt, &mut found).await;
            }
        }
        Ok(entries[..covered].iter().map(|entry| found.remove(entry)).collect())
    }

    fn plan(&self, entries: &[(GameKey, u32)]) -> (usize, Vec<Wanted>) {
        let (mut games, mut covered, mut rows) = (BTreeMap::new(), 0, 0);
        let mut from_start = 0;
        for &(game, sequence) in entries.iter().take(LOG_PAGE_EVENTS as usize) {
            let wanted = games.entry(game).or_insert_with(|| {
                let before = sequence.saturating_sub(1);
                let known = self.positions.peek(&(game, before)).as_deref().cloned();
                from_start += usize::from(known.is_none());
                let after = if known.is_some() { before } else { 0 };
                let span = Span { game, after, to: after };
                Wanted { first: sequence, span, position: known.unwrap_or_default() }
            });
            rows += sequence.saturating_sub(wanted.span.to) as usize;
            wanted.span.to = wanted.span.to.max(sequence);
            covered += 1;
            if rows >= FEED_PAGE_ENTRIES || from_start >= FEED_LOGS_FROM_START {
                break;
            }
        }
        (covered, games.into_values().collect())
    }

    async fn fold(
        &self,
        Wanted { first, span, mut position }: Wanted,
        Excerpt { id, names, events }: Excerpt,
        found: &mut HashMap<(GameKey, u32), FeedEvent>,
    ) {
        let names: Option<Arc<[String]>> = names.map(Into::into);
        let mut reached = span.after;
        position.checksum = events.last().map_or(0, checksum);
        for event in events {
            let event = event.build();
            if self.logs.fold(&mut position.state, &id, &event).is_err() {
                break;
            }
            if let Some(state) = &mut position.state {
                Arc::make_mut(state).keep_only_summary();
            }
            reached = event.sequence;
            if reached.is_multiple_of(LOG_PAGE_EVENTS) {
                yield_now().await;
            }
            if let Some(state) = position.state.as_ref().filter(|_| reached >= first) {
                let event = PackedEvent::of(&state.redact(event, Viewer::SPECTATOR));
                let (state, names) = (state.clone(), names.clone());
                found.insert((span.game, reached), FeedEvent { event, state, names });
            }
        }
        if reached < span.to {
            tracing::error!(game = %id, "the feed skips events of a game whose log is damaged");
        } else if let Some(state) = position.state.as_ref().filter(|state| !state.is_finished()) {
            let bytes = state.bytes();
            self.positions.keep_sized(&(span.game, reached), &position.into(), bytes);
        }
    }

    /// What the feed sends for a tournament's announcement. `None` if the tournament is erased.
    pub async fn announcement(
        &self,
        tournament: TournamentKey,
        sequence: u32,
        cursor: FeedCursor,
    ) -> Result<Option<pb::WatchAllGamesResponse>, Refusal> {
        let summary = self.store.announcement(tournament, sequence).await?;
        Ok(summary.map(|summary| pb::WatchAllGamesResponse {
            cursor: cursor.write(),
            tournament: Some(summary),
            ..Default::default()
        }))
    }

    /// What the feed sends for the event.
    pub async fn respond(
        &self,
        found: &FeedEvent,
        cursor: FeedCursor,
    ) -> Result<pb::WatchAllGamesResponse, Refusal> {
        let (game, names) = (found.state.summary(), found.names.as_deref());
        let mut game = self.presenter.complete(game, names, None).await?;
        self.presenter.add_external_ids(&mut game).await?;
        let event = found.event.build();
        Ok(pb::WatchAllGamesResponse {
            cursor: cursor.write(),
            text: self.presenter.sentence(&game, &event),
            event: Some(event),
            game: Some(game),
            ..Default::default()
        })
    }
}
