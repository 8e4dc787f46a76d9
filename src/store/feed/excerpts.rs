//! Reads parts of many games' logs at once.

use std::collections::HashMap;

use prost::Message;

use super::values_table::given;
use crate::{
    api as pb,
    matches::{GameId, PackedEvent},
    store::{
        GameKey, Store, StoreError,
        database::sql::{Row, Sql},
        log::{EVENT_COLUMNS, EventRow},
    },
};

/// A game's events after one sequence and up to another.
#[derive(Clone, Copy)]
pub struct Span {
    pub game: GameKey,
    pub after: u32,
    pub to: u32,
}

pub struct Excerpt {
    pub id: GameId,
    /// The seats' names, in an imported game.
    pub names: Option<Vec<String>>,
    /// In order. Damaged events are left out, so that they harm no other game.
    pub events: Vec<PackedEvent>,
}

impl Excerpt {
    fn begin(row: &Row) -> Option<Self> {
        let names = row.get::<Option<&[u8]>>(9).ok()?.map(pb::GameRecord::decode);
        let names = names.map(|record| record.unwrap_or_default().names);
        Some(Self { id: row.game_id(8).ok()?, names, events: Vec::new() })
    }
}

impl Store {
    /// Erased games are left out. Each game may have one span.
    pub async fn excerpts(&self, spans: &[Span]) -> Result<HashMap<GameKey, Excerpt>, StoreError> {
        let spans: Vec<[i64; 3]> =
            spans.iter().map(|span| [span.game.0, span.after.into(), span.to.into()]).collect();
        // CROSS JOIN holds SQLite to this order of the tables.
        let sql = Sql::new("SELECT ").push(EVENT_COLUMNS).push(", key, id, names FROM ");
        let sql = sql.append(given(&spans)).push(
            " CROSS JOIN games CROSS JOIN events \
             WHERE key = column1 AND game = column1 AND sequence > column2 AND sequence <= column3",
        );
        let mut excerpts = HashMap::<GameKey, Option<Excerpt>>::new();
        for row in self.rows(sql).await? {
            let excerpt = excerpts.entry(GameKey(row.get(7)?));
            if let Some(excerpt) = excerpt.or_insert_with(|| Excerpt::begin(&row)) {
                excerpt.events.extend(EventRow::read(&row).ok().map(|(event, _)| event));
            }
        }
        let sorted = excerpts.into_iter().filter_map(|(game, excerpt)| {
            let mut excerpt = excerpt?;
            excerpt.events.sort_by_cached_key(|event| event.outline().sequence);
            Some((game, excerpt))
        });
        Ok(sorted.collect())
    }
}
