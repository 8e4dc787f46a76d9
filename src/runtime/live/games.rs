//! The cache of games in memory, and how a game is loaded into it.

use std::sync::{Arc, atomic::Ordering::Relaxed};

use tokio::task::yield_now;

use super::{
    game::{LiveGame, LockedGame, Snapshot},
    log_ends::LogEnds,
    logs::Logs,
};
use crate::{
    api::ErrorReason,
    limits::{LOG_PAGE_EVENTS, RECENT_EVENTS},
    matches::{GameId, Match, Refusal, Step},
    runtime::support::Cache,
    store::{Store, StoredGame},
};

/// Reads the game id of a request. Only a well-formed one is logged: the rest could be anything.
pub fn parse_game_id(id: &str) -> Result<GameId, Refusal> {
    if id.is_empty() {
        return Err(Refusal::invalid("game_id", "must name a game"));
    }
    GameId::parse(id).inspect(note_in_span).ok_or_else(Refusal::game_not_found)
}

/// Names the game in the current call's log line.
pub fn note_in_span(id: &GameId) {
    tracing::Span::current().record("game", id.as_str());
}

/// Whether a read loads a stored script that its game needs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rules {
    Load,
    Skip,
}

pub struct LiveGames {
    store: Arc<Store>,
    logs: Arc<Logs>,
    log_ends: Arc<LogEnds>,
    cache: Cache<GameId, LiveGame>,
}

impl LiveGames {
    pub fn new(store: &Arc<Store>, logs: &Arc<Logs>, capacity: usize, budget: usize) -> Self {
        let (log_ends, cache) = (LogEnds::new(store), Cache::with_budget(capacity, budget));
        Self { store: store.clone(), logs: logs.clone(), log_ends, cache }
    }

    pub fn len(&self) -> usize {
        self.cache.len()
    }

    /// The size of the games that are kept.
    pub fn bytes(&self) -> usize {
        self.cache.bytes()
    }

    /// The game if it is in memory.
    pub fn peek(&self, id: &GameId) -> Option<Arc<LiveGame>> {
        self.cache.peek(id)
    }

    /// The game's entry in the cache, which may not be loaded yet.
    pub(super) fn entry(&self, id: &GameId) -> Arc<LiveGame> {
        self.cache.entry(id, || LiveGame::new(id.clone()))
    }

    /// Keeps a game that exists in memory, or lets go of one that does not.
    pub(super) fn keep_if_it_exists(&self, game: &Arc<LiveGame>) {
        let Some(bytes) = game.bytes() else { return self.cache.release(&game.id) };
        game.counted_bytes.store(bytes, Relaxed);
        self.cache.keep_sized(&game.id, game, bytes);
    }

    /// Call it when a game has changed.
    pub(super) fn recount(&self, game: &Arc<LiveGame>) {
        if game.bytes() != Some(game.counted_bytes.load(Relaxed)) {
            self.keep_if_it_exists(game);
        }
    }

    /// The game with everything that any server has acknowledged so far.
    pub async fn load(&self, id: &GameId) -> Result<(Arc<LiveGame>, Snapshot), Refusal> {
        let game = self.entry_to_read(id);
        self.catch_up(&game).await?;
        // A list may have loaded it, or its script may have failed to load.
        if game.lacks_rules() {
            Box::pin(self.reload(&mut game.lock().await?)).await?;
        }
        game.snapshot().map(|snapshot| (game, snapshot))
    }

    /// The same for a summary. It loads no script, so the game may lack its rules.
    pub async fn load_without_rules(&self, id: &GameId) -> Result<Snapshot, Refusal> {
        let game = self.entry_to_read(id);
        self.catch_up_with(&game, Rules::Skip).await?;
        game.snapshot()
    }

    /// The game's entry, marked stale if the database may have changed unnoticed.
    fn entry_to_read(&self, id: &GameId) -> Arc<LiveGame> {
        let game = self.entry(id);
        // Even from a file that is this server's alone, `tidelog prune` erases finished games.
        if self.store.is_shared() {
            game.mark_stale_quietly();
        } else if game.snapshot().ok().is_none_or(|it| it.state.is_finished()) {
            game.note_prunes(self.store.prunes());
        }
        game
    }

    /// Reloads the game if it is stale. Callers who ask at the same time share one read.
    pub async fn catch_up(&self, game: &Arc<LiveGame>) -> Result<(), Refusal> {
        self.catch_up_with(game, Rules::Load).await
    }

    async fn catch_up_with(&self, game: &Arc<LiveGame>, rules: Rules) -> Result<(), Refusal> {
        if let Some(seen_requests) = game.lock_if_stale().await? {
            Box::pin(self.reload_with(&mut LockedGame { game, seen_requests }, rules)).await?;
        }
        Ok(())
    }

    /// [`Self::reload`], unless a cheaper question shows that memory lacks nothing.
    pub(super) async fn reload_if_behind(
        &self,
        locked: &mut LockedGame<'_>,
    ) -> Result<(), Refusal> {
        // A finished game is always reloaded, since a rematch or an annulment changes only its row.
        if let Ok(Snapshot { key, state, end, .. }) = locked.game.snapshot()
            && !locked.game.is_stale()
            && !state.is_finished()
            && state.kind().has_rules()
            && self.log_ends.of(key).await == Some(end)
        {
            return Ok(());
        }
        self.reload(locked).await
    }

    /// Reads the events that memory lacks, or the whole log if the database has gone back.
    pub(super) async fn reload(&self, locked: &mut LockedGame<'_>) -> Result<(), Refusal> {
        self.reload_with(locked, Rules::Load).await
    }

    async fn reload_with(&self, locked: &mut LockedGame<'_>, rules: Rules) -> Result<(), Refusal> {
        let game = locked.game;
        let stale_marks = game.stale_marks();
        let reloaded = self.read_and_publish(locked, rules).await;
        self.keep_if_it_exists(game);
        match &reloaded {
            Ok(()) => game.mark_fresh(stale_marks),
            Err(refusal) if refusal.is(ErrorReason::CorruptLog) => {
                tracing::error!(game = %game.id, "{refusal}");
            }
            Err(_) => {}
        }
        reloaded
    }

    async fn read_and_publish(
        &self,
        locked: &mut LockedGame<'_>,
        rules: Rules,
    ) -> Result<(), Refusal> {
        let (id, mut known) = (&locked.game.id, locked.game.snapshot().ok());
        let mut rewinds = locked.game.latest().rewinds;
        let had_rules = known.as_ref().is_some_and(|it| it.state.kind().has_rules());
        let mut found_rules = None;
        if let Some(old) = known.as_ref().filter(|_| !had_rules && rules == Rules::Load) {
            found_rules =
                self.logs.scripts.fetch_for(old.state.summary().settings.as_ref()).await?;
        }
        let mut stored =
            self.store.load(id, known.as_ref().map_or(0, |it| it.end.sequence)).await?;
        if let (Some(old), Some(found)) = (&known, &stored) {
            let has_gone_back = (old.key, old.end) != (found.key, found.previous_end);
            if has_gone_back {
                tracing::warn!(game = %id, event = old.end.sequence, "the database has lost events");
                self.store.note_lost_commits();
                rewinds = rewinds.wrapping_add(1);
            }
            if has_gone_back || found_rules.is_some() {
                (known, stored) = (None, self.store.load(id, 0).await?);
            }
        }
        let Some(stored) = stored else {
            locked.publish(None, &[]);
            return Ok(());
        };
        let is_same =
            |it: &Snapshot| it.rematch == stored.rematch && it.is_annulled == stored.is_annulled;
        if stored.events.is_empty() && known.as_ref().is_some_and(is_same) {
            return Ok(());
        }
        // A game that has its rules may have watchers, who need its next version too.
        let _versions = match rules == Rules::Load || had_rules {
            true => self.logs.scripts.fetch_for_log(&stored.events).await?,
            false => Default::default(),
        };
        self.fold_and_publish(locked, known.map(|it| it.state), stored, rewinds).await
    }

    async fn fold_and_publish(
        &self,
        locked: &mut LockedGame<'_>,
        mut state: Option<Arc<Match>>,
        stored: StoredGame,
        rewinds: u32,
    ) -> Result<(), Refusal> {
        let StoredGame { key, rematch, is_annulled, names, events, end, requests, .. } = stored;
        // Watchers get the last few events from memory. A game that was not loaded has no watchers.
        let first_for_watchers =
            if state.is_some() { events.len().saturating_sub(RECENT_EVENTS) } else { usize::MAX };
        let (mut steps, is_whole_log) = (Vec::new(), state.is_none());
        for (at, event) in events.into_iter().enumerate() {
            let event = event.build();
            self.logs.fold(&mut state, &locked.game.id, &event)?;
            if event.sequence.is_multiple_of(LOG_PAGE_EVENTS) {
                yield_now().await;
            }
            if at >= first_for_watchers {
                steps.extend(state.clone().map(|state| Step { event, state }));
            }
        }
        let state = state.filter(|state| state.is_between_commands());
        let state = state.ok_or_else(|| Refusal::corrupt("its last events are missing"))?;
        if is_whole_log {
            locked.seen_requests.clear();
        }
        locked.note_requests(&requests);
        let names = names.map(Into::into);
        locked.publish(
            Some(Snapshot { key, state, end, rewinds, rematch, is_annulled, names }),
            &steps,
        );
        Ok(())
    }
}
