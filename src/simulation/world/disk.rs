//! The database as it is, read beside the server and audited event by event.

use std::collections::BTreeMap;

use super::{World, games};
use crate::{
    api as pb,
    matches::{BadEvent, GameId, Match, Who},
    store::{Access, ChatCursor, Filter, GameKey, Store, StoredMessage},
};

#[derive(Default)]
pub struct Log {
    pub events: Vec<pb::Event>,
    /// The state after each event.
    pub states: Vec<Match>,
}

impl Log {
    pub fn state(&self) -> &Match {
        self.states.last().expect("a game has no events")
    }

    fn extend(&mut self, id: &GameId, events: Vec<pb::Event>) -> Result<(), BadEvent> {
        for event in events {
            let state = match self.states.last().cloned() {
                Some(mut state) => state.audit_and_apply(&event).map(|()| state),
                None => Match::open(&games::registry(), id.clone(), &event).map_err(Into::into),
            };
            self.states.push(state?);
            self.events.push(event);
        }
        Ok(())
    }
}

pub struct Disk {
    store: Store,
    /// By game id.
    pub logs: BTreeMap<String, Log>,
}

impl Disk {
    /// Ends the faults, which would meet its own reads too.
    pub async fn open(world: &World) -> Self {
        world.end_faults();
        let store = Store::open(&world.database, Access::ReadOnly).await.unwrap();
        Self { store, logs: BTreeMap::new() }
    }

    pub async fn refresh(&mut self) {
        let everything = Filter {
            caller: Who::Operator,
            kinds: games::registry().kinds(),
            custom_game: None,
            status: None,
            player: None,
            creator: None,
            tournament: None,
            my_turn: false,
            joinable: false,
            labels: BTreeMap::new(),
        };
        let mut known = std::mem::take(&mut self.logs);
        for listed in self.store.list(&everything, GameKey(i64::MAX), 1000).await.unwrap() {
            let mut log = known.remove(listed.id.as_str()).unwrap_or_default();
            if !log.states.last().is_some_and(Match::is_finished) {
                let after = log.events.len() as u32;
                let Some(stored) = self.store.load(&listed.id, after).await.unwrap() else {
                    continue;
                };
                let events = stored.events.iter().map(|event| event.build()).collect();
                log.extend(&listed.id, events).expect("a log breaks the rules");
                assert!(log.state().is_between_commands(), "a log ends in the middle of a command");
            }
            self.logs.insert(listed.id.to_string(), log);
        }
    }

    /// With the erased ones. `None` if the game has been erased.
    pub async fn messages(&self, game_id: &str) -> Option<Vec<StoredMessage>> {
        let state = self.logs.get(game_id)?.state();
        let key = self.store.load(state.id(), state.sequence()).await.unwrap()?.key;
        let (mut all, mut cursor) = (Vec::new(), ChatCursor::after_revision(0));
        loop {
            let page = self.store.chat_changes(key, cursor).await.unwrap();
            let Some(last) = page.last() else { return Some(all) };
            cursor = last.cursor();
            all.extend(page);
        }
    }

    pub fn unfinished(&self) -> impl Iterator<Item = &Match> {
        self.logs.values().map(Log::state).filter(|state| !state.is_finished())
    }

    pub async fn verify(self) {
        let report = |verdict: Result<(), _>| verdict.expect("`verify` found damage");
        self.store.verify(&games::registry(), report).await.unwrap();
        self.store.close().await;
    }
}
