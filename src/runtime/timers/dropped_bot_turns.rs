//! Restarts bot turns that no task is playing: after a restart, a failed commit or a full queue.

use std::{
    collections::HashSet,
    sync::{Arc, Mutex, atomic::Ordering::SeqCst},
    time::Duration,
};

use super::damaged::DamagedGames;
use crate::{
    runtime::{
        bots::BotTurns,
        live::LiveGames,
        support::{Tasks, lock},
    },
    store::{DueGame, GameKey, Store, StoreError},
};

const INTERVAL: Duration = Duration::from_secs(1);

pub struct DroppedBotTurns {
    store: Arc<Store>,
    games: Arc<LiveGames>,
    turns: Arc<BotTurns>,
    damaged: DamagedGames,
    /// The sequence and game of each bot turn that the last run found.
    last_found: Mutex<HashSet<(i64, GameKey)>>,
}

impl DroppedBotTurns {
    pub fn start(store: &Arc<Store>, games: &Arc<LiveGames>, turns: &Arc<BotTurns>, tasks: &Tasks) {
        let timer = Arc::new(Self {
            store: store.clone(),
            games: games.clone(),
            turns: turns.clone(),
            damaged: DamagedGames::default(),
            last_found: Mutex::default(),
        });
        tasks.every(INTERVAL, "bot_turns", &timer, Self::restart_all);
    }

    async fn restart_all(self: Arc<Self>) -> Result<(), StoreError> {
        let found_before = std::mem::take(&mut *lock(&self.last_found));
        let mut after = DueGame::START.1;
        while self.turns.has_capacity() {
            let page = self.store.bot_turns(after).await?;
            let Some(last) = page.last() else { break };
            after = last.cursor.1;
            for due in page {
                lock(&self.last_found).insert(due.cursor);
                // A turn that is new since the last run is probably being played by another server.
                let is_dropped = !self.store.is_shared() || found_before.contains(&due.cursor);
                let Some(id) = self.damaged.id_unless_damaged(due).filter(|_| is_dropped) else {
                    continue;
                };
                if self.games.peek(&id).is_none_or(|game| !game.has_bot_task.load(SeqCst)) {
                    let loaded = self.games.load(&id).await;
                    self.damaged.note(&id, &loaded);
                    if let Ok((game, snapshot)) = loaded {
                        self.turns.start_if_due(&game, &snapshot.state);
                    }
                }
            }
        }
        Ok(())
    }
}
