//! The one way that a game changes. A command is recalled, expired clocks are applied, and it is
//! decided, committed and published, in that order, so nobody sees an event that is not on disk.

use std::sync::Arc;

use super::{
    command::{Action, Applied, Command, ExtraRow},
    game::{LiveGame, LockedGame, Snapshot},
    games::{LiveGames, note_in_span, parse_game_id},
    retries::Retries,
    subscribers::{Change, Subscriber, Subscribers},
    timekeeper::Timekeeper,
};
use crate::{
    matches::{Draft, GameId, Refusal, Time, Who},
    runtime::{
        accounts::{Profiles, Ratings},
        rules_runner,
        support::{AttemptError, Tasks, retry_on_conflict},
    },
    store::{Append, GameKey, GameMetadata, RequestKey, Store, StoreError, Write},
};

pub struct Pipeline {
    store: Arc<Store>,
    games: Arc<LiveGames>,
    retries: Arc<Retries>,
    timekeeper: Timekeeper,
    profiles: Arc<Profiles>,
    ratings: Arc<Ratings>,
    tasks: Tasks,
    subscribers: Subscribers,
}

impl Pipeline {
    /// Begins to apply a command. It runs to its end even if the caller goes away, and is decided again
    /// whenever another server changes the game first.
    pub fn run(
        self: &Arc<Self>,
        id: &GameId,
        command: Command,
    ) -> impl Future<Output = Result<Applied, Refusal>> + use<'_> {
        let (pipeline, game) = (self.clone(), self.games.entry(id));
        if !self.store.is_shared() && !game.is_stale() {
            // Noted before waiting for the lock, so that a move whose turn times out meanwhile is
            // refused.
            command.arrival.get_or_init(|| game.snapshot().map_or(0, |it| it.state.sequence()));
        }
        let work = async move { retry_on_conflict(|| pipeline.attempt(&game, &command)).await };
        self.tasks.detach(work)
    }

    /// One try at a command. Call it only in a detached task.
    pub async fn attempt(
        &self,
        game: &Arc<LiveGame>,
        command: &Command,
    ) -> Result<Applied, AttemptError> {
        // 1. Lock the game, and read what memory lacks.
        let mut locked = game.lock().await?;
        if self.store.is_shared() || game.is_stale() || game.lacks_rules() {
            Box::pin(self.games.reload_if_behind(&mut locked)).await?;
        }
        let mut before = game.snapshot()?;
        before.state.check_admits(&command.who)?;
        if command.needs_rules() {
            before.state.kind().check_has_rules()?;
        }

        // 2. Recall: a request that was committed before gets its first reply.
        if let Some(first) = self.retries.first_event(&locked, command.request_key).await? {
            // Reading the whole log must not hold up the game.
            drop(locked);
            return Ok(Box::pin(self.retries.recall_command(&before, first)).await?);
        }

        // 3. Apply expired clocks, in their own commit, which stands even if the command is refused.
        let arrival = *command.arrival.get_or_init(|| before.state.sequence());
        let now = self.now();
        if self.timekeeper.is_overdue(&before.state, now) {
            before = Box::pin(self.commit_overdue(&locked, before, now)).await?;
        }

        // 4. Decide, on a copy of the match.
        if let Who::Player(player) = &command.who {
            self.profiles.check_not_suspended(player).await?;
        }
        let mut draft = Draft::new(before.state.clone(), now);
        command.decide(&mut draft, arrival).await?;
        if draft.steps().is_empty() {
            return Ok(draft.into());
        }

        // 5. Commit the events with their receipt and all that is derived from them.
        let after = self
            .commit(&locked, &before, &mut draft, command.request_key, &command.extra_rows)
            .await?;
        command.request_key.inspect(|key| locked.note_request(key.request));

        // 6. Publish, to readers and then to the subscribers.
        self.publish(&locked, &before, after, &draft);
        Ok(draft.into())
    }

    async fn commit_overdue(
        &self,
        locked: &LockedGame<'_>,
        before: Snapshot,
        now: Time,
    ) -> Result<Snapshot, AttemptError> {
        let mut draft = self.timekeeper.overdue_events(&before.state, now).await?;
        if draft.steps().is_empty() {
            return Ok(before);
        }
        let after = self.commit(locked, &before, &mut draft, None, &[]).await?;
        self.publish(locked, &before, after.clone(), &draft);
        Ok(after)
    }

    /// Returns the game as it then is on disk.
    async fn commit(
        &self,
        locked: &LockedGame<'_>,
        before: &Snapshot,
        draft: &mut Draft,
        request_key: Option<RequestKey>,
        extra_rows: &[ExtraRow],
    ) -> Result<Snapshot, AttemptError> {
        self.start_if_ready(draft).await?;
        let (mut write, mut _rating_locks) =
            (ExtraRow::write_all(extra_rows, draft.state()), vec![]);
        if Ratings::are_changed_by(draft.state()) {
            (write, _rating_locks) = Box::pin(self.ratings.update(draft, write)).await?;
        }
        let (log, state) = ((before.key, before.end), draft.state());
        let append = Append::extend(log, &before.state, draft.steps(), state, request_key);
        let after = Snapshot { state: state.clone(), end: append.end(), ..before.clone() };
        let change = Change { game: locked.game, before: Some(&before.state), after: Some(state) };
        self.write(change, write.with_append(append)).await?;
        Ok(after)
    }

    fn publish(&self, locked: &LockedGame, before: &Snapshot, after: Snapshot, draft: &Draft) {
        locked.publish(Some(after), draft.steps());
        self.games.recount(locked.game);
        let (before, after) = (Some(&*before.state), Some(&**draft.state()));
        self.announce(Change { game: locked.game, before, after });
    }

    /// Commits and publishes a new game's log. Call it only in a detached task.
    pub async fn create(
        &self,
        mut draft: Draft,
        metadata: GameMetadata,
        extra_rows: &[ExtraRow],
    ) -> Result<Snapshot, AttemptError> {
        self.start_if_ready(&mut draft).await?;
        let state = draft.state();
        let game = self.games.entry(state.id());
        let locked = game.lock().await?;
        let names = metadata.names.as_deref().map(Into::into);
        let append = Append::new_game(&draft, metadata);
        let end = append.end();
        let write = ExtraRow::write_all(extra_rows, state).with_append(append);
        let change = Change { game: &game, before: None, after: Some(state) };
        let key = self.write(change, write).await?.ok_or(AttemptError::Conflict)?;

        let snapshot = Snapshot {
            key,
            state: state.clone(),
            end,
            rewinds: 0,
            rematch: None,
            is_annulled: false,
            names,
        };
        locked.publish(Some(snapshot.clone()), &[]);
        // Clears only the mark that a new entry starts with. A later one may report another
        // server's commit.
        game.mark_fresh(1);
        self.games.keep_if_it_exists(&game);
        note_in_span(&game.id);
        self.announce(change);
        Ok(snapshot)
    }

    /// Erases a game, even one whose log is damaged. Call it only in a detached task.
    pub async fn erase(&self, id: &GameId) -> Result<(), AttemptError> {
        let key = self.store.key_of(id).await?.ok_or_else(Refusal::game_not_found)?;
        let game = self.games.entry(id);
        let mut locked = game.lock().await?;
        // Reloads only to learn which players to notify. A damaged game is erased anyway.
        let _ = self.games.reload(&mut locked).await;
        let before = game.snapshot().ok().map(|snapshot| snapshot.state);
        let change = Change { game: &game, before: before.as_deref(), after: None };
        self.write(change, Write::default().erase_game(key)).await?;
        locked.publish(None, &[]);
        self.games.keep_if_it_exists(&game);
        self.announce(change);
        Ok(())
    }

    async fn write(&self, change: Change<'_>, write: Write) -> Result<Option<GameKey>, StoreError> {
        self.store.write(write).await.inspect_err(|error| {
            // Unless the write was shed, the disk may now be ahead of memory.
            if !matches!(error, StoreError::Overloaded) {
                change.game.mark_stale();
                self.subscribers.iter().for_each(|subscriber| subscriber.maybe_committed(change));
            }
        })
    }

    fn announce(&self, change: Change) {
        self.subscribers.iter().for_each(|subscriber| subscriber.committed(change));
    }

    /// Starts a game whose last seat has just been taken. That needs the ages, which no log holds.
    async fn start_if_ready(&self, draft: &mut Draft) -> Result<(), Refusal> {
        if !draft.is_ready() {
            return Ok(());
        }
        let (state, mut ages) = (draft.state().clone(), Vec::new());
        for seat in state.seats().iter().filter(|_| state.youngest_starts()) {
            ages.push(match state.occupant(seat).player() {
                Some(player) => Box::pin(self.profiles.get(player)).await?.and_then(|it| it.age),
                None => None,
            });
        }
        rules_runner::draft(draft, move |draft| draft.start(&ages)).await
    }

    /// The game for someone who may see it. What is overdue is committed first, if that can be done.
    pub async fn read(
        self: &Arc<Self>,
        who: &Who,
        id: &str,
    ) -> Result<(Arc<LiveGame>, Snapshot), Refusal> {
        let (game, mut snapshot) = self.games.load(&parse_game_id(id)?).await?;
        if self.timekeeper.is_overdue(&snapshot.state, self.now())
            && Box::pin(self.run(&game.id, Command::by_server(Action::CheckTime))).await.is_ok()
        {
            snapshot = game.snapshot()?;
        }
        snapshot.state.check_admits(who)?;
        snapshot.state.kind().check_has_rules()?;
        Ok((game, snapshot))
    }

    /// The time that a new event is given.
    pub fn now(&self) -> Time {
        self.timekeeper.now()
    }

    /// Says who hears of every commit. Call it once, and keep the subscribers alive.
    pub fn subscribe(&self, subscribers: &[Arc<dyn Subscriber>]) {
        self.subscribers.set(subscribers);
    }

    pub fn new(
        store: &Arc<Store>,
        games: &Arc<LiveGames>,
        retries: &Arc<Retries>,
        timekeeper: Timekeeper,
        profiles: &Arc<Profiles>,
        ratings: &Arc<Ratings>,
        tasks: &Tasks,
    ) -> Self {
        Self {
            store: store.clone(),
            games: games.clone(),
            retries: retries.clone(),
            timekeeper,
            profiles: profiles.clone(),
            ratings: ratings.clone(),
            tasks: tasks.clone(),
            subscribers: Subscribers::default(),
        }
    }
}
