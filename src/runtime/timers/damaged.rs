//! Remembers games whose log is damaged, or whose rules this server lacks. Their alarms never clear,
//! so a timer must skip them.

use std::{collections::HashSet, sync::Mutex};

use crate::{
    matches::{GameId, Refusal},
    runtime::support::lock,
    store::DueGame,
};

#[derive(Default)]
pub struct DamagedGames(Mutex<HashSet<GameId>>);

impl DamagedGames {
    pub fn id_unless_damaged(&self, due: DueGame) -> Option<GameId> {
        due.id.filter(|id| !self.contains(id))
    }

    pub fn contains(&self, id: &GameId) -> bool {
        lock(&self.0).contains(id)
    }

    pub fn note<T>(&self, id: &GameId, outcome: &Result<T, Refusal>) {
        if outcome.as_ref().is_err_and(Refusal::is_unplayable) {
            lock(&self.0).insert(id.clone());
        }
    }
}
