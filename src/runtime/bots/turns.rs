//! Plays a bot's move after the commit that makes it the bot's turn.

use std::sync::{Arc, atomic::Ordering::SeqCst};

use tokio::sync::Semaphore;

use super::threads::{BotThreads, Purpose};
use crate::{
    api::{BotLevel, ErrorReason},
    limits::MAX_BOT_GAMES,
    matches::{Match, Refusal},
    rules::Seat,
    runtime::{
        live::{Action, Change, Command, LiveGame, Pipeline, Subscriber},
        support::Tasks,
    },
};

pub struct BotTurns {
    pipeline: Arc<Pipeline>,
    threads: Arc<BotThreads>,
    tasks: Tasks,
    /// One permit for each game whose bots have a task.
    games: Arc<Semaphore>,
}

impl Subscriber for BotTurns {
    fn committed(self: Arc<Self>, change: Change) {
        if let Some(state) = change.after {
            self.start_if_due(change.game, state);
        }
    }
}

impl BotTurns {
    pub fn new(pipeline: &Arc<Pipeline>, threads: &Arc<BotThreads>, tasks: &Tasks) -> Self {
        Self {
            pipeline: pipeline.clone(),
            threads: threads.clone(),
            tasks: tasks.clone(),
            games: Semaphore::new(MAX_BOT_GAMES).into(),
        }
    }

    pub fn has_capacity(&self) -> bool {
        self.games.available_permits() > 0
    }

    pub fn games_waiting(&self) -> usize {
        MAX_BOT_GAMES - self.games.available_permits()
    }

    /// Has a task play the game's bots, if one of them is to move.
    pub fn start_if_due(self: &Arc<Self>, game: &Arc<LiveGame>, state: &Match) {
        if state.bot_to_move().is_none()
            || !state.kind().has_rules()
            || self.tasks.closing().is_cancelled()
        {
            return;
        }
        let Ok(permit) = self.games.clone().try_acquire_owned() else { return };
        if game.has_bot_task.swap(true, SeqCst) {
            return;
        }
        let (turns, game) = (self.clone(), game.clone());
        self.tasks.in_background(async move {
            let played = turns.play(&game).await;
            game.has_bot_task.store(false, SeqCst);
            drop(permit);
            // Someone may have moved just as this task was ending. After an error, it is
            // `DroppedBotTurns` that starts the task again.
            if let Ok(snapshot) = played.and_then(|()| game.snapshot()) {
                turns.start_if_due(&game, &snapshot.state);
            }
        });
    }

    async fn play(&self, game: &LiveGame) -> Result<(), Refusal> {
        loop {
            let queue_place = {
                let state = game.snapshot()?.state;
                let Some((_, level)) = state.bot_to_move() else { break };
                self.threads.queue_place(state.host(), &state, level, Purpose::Move)
            };
            let _queued = queue_place.lock().await;
            let state = game.snapshot()?.state;
            let Some((seat, level)) = state.bot_to_move() else { break };
            let action = match self.make_move(&state, seat, level).await {
                Err(why)
                    if why.is(ErrorReason::RulesFailed) || why.is(ErrorReason::IllegalMove) =>
                {
                    tracing::error!(game = %game.id, "a bot cannot move, which aborts the game");
                    Action::BotFailed { revision: state.revision() }
                }
                Err(why) => return Err(why),
                Ok(()) => continue,
            };
            self.pipeline.run(&game.id, Command::by_server(action)).await?;
        }
        Ok(())
    }

    async fn make_move(&self, state: &Match, seat: Seat, level: BotLevel) -> Result<(), Refusal> {
        let (chosen, _) = self.threads.think(state, seat, level, Purpose::Move).await?;
        let action = Action::BotMove { seat, chosen, revision: state.revision() };
        self.pipeline.run(state.id(), Command::by_server(action)).await.map(drop)
    }
}
