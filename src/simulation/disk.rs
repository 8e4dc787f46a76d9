//! The database as it is, read beside the server and audited event by event.

use std::collections::BTreeMap;

use super::world::World;
use crate::{
    domain::{GameId, Table, Who},
    games::{self, GAMES},
    proto as pb,
    store::{Access, Filter, GameKey, Store},
};

#[derive(Default)]
pub struct Log {
    pub events: Vec<pb::Event>,
    /// The table after each event.
    pub tables: Vec<Table>,
}

impl Log {
    pub fn table(&self) -> &Table {
        self.tables.last().expect("a game has no events")
    }

    fn extend(&mut self, id: &GameId, events: Vec<pb::Event>) -> Result<(), String> {
        for event in events {
            let table = match self.tables.last().cloned() {
                Some(mut table) => table.audit_and_apply(&event).map(|()| table),
                None => Table::open(GAMES, id.clone(), &event),
            };
            self.tables.push(table?);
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
            kinds: games::kinds(),
            status: None,
            player: None,
            my_turn: false,
            labels: BTreeMap::new(),
        };
        let mut known = std::mem::take(&mut self.logs);
        for listed in self.store.list(&everything, GameKey(i64::MAX), 1000).await.unwrap() {
            let mut log = known.remove(listed.id.as_str()).unwrap_or_default();
            if !log.tables.last().is_some_and(Table::is_finished) {
                let after = log.events.len() as u32;
                let Some(stored) = self.store.load(&listed.id, after).await.unwrap() else {
                    continue;
                };
                log.extend(&listed.id, stored.events).expect("a log breaks the rules");
                assert!(log.table().is_at_rest(), "a log ends in the middle of a command");
            }
            self.logs.insert(listed.id.to_string(), log);
        }
    }

    pub fn unfinished(&self) -> impl Iterator<Item = &Table> {
        self.logs.values().map(Log::table).filter(|table| !table.is_finished())
    }

    pub async fn verify(self) {
        let report = |verdict: Result<(), _>| verdict.expect("`verify` found damage");
        self.store.verify(GAMES, report).await.unwrap();
        self.store.close().await;
    }
}
