//! Rebuilds the unfinished games' index rows, where a migration needs what only their logs can tell.
//!
//! The migration asks for it with the counter 'refiled up to'. Each page of games is a transaction
//! that moves the counter on, so a crash loses one page at most, and servers that start together
//! share the work. None of them serves until the counter is gone.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::{
    matches::{Match, Registry},
    store::{
        GameKey, Store, StoreError,
        database::{
            sql::{Row, Sql},
            statement::Statement,
            transaction::Transaction,
        },
        index_rows::{IndexRows, delete_index_rows, insert_index_rows},
        log::{EVENT_COLUMNS, EventRow},
        matchmaking::update_pool,
    },
};

const PAGE: u32 = 64;
const IS_COUNTER: &str = " WHERE name = 'refiled up to'";

impl Store {
    pub(in crate::store) async fn must_rebuild_index_rows(&self) -> Result<bool, StoreError> {
        Ok(!self.rows(Sql::new("SELECT value FROM counters").push(IS_COUNTER)).await?.is_empty())
    }

    /// Call it before the first write. It does nothing unless a migration has asked for it.
    pub async fn rebuild_index_rows(&self, games: &Registry) -> Result<(), StoreError> {
        if !self.must_rebuild_index_rows().await? {
            return Ok(());
        }
        tracing::info!("upgrading the database: reading each unfinished game once");
        let mut to = self.connect().await?;
        let mut has_more = true;
        while has_more {
            let mut page = Transaction::new(&mut to);
            has_more = rebuild_page(&mut page, games).await?;
            page.commit().await?;
        }
        to.close().await
    }
}

/// Returns whether there may be another page.
async fn rebuild_page(to: &mut Transaction<'_>, games: &Registry) -> Result<bool, StoreError> {
    let lock = Sql::new("UPDATE counters SET value = value").push(IS_COUNTER);
    let counter = to.fetch(lock.push(" RETURNING value")).await?;
    let Some(done) = counter.first().map(|row| row.get::<i64>(0)).transpose()? else {
        return Ok(false);
    };
    let page =
        Sql::new("SELECT key, id FROM games WHERE key > ? AND status < 3 ORDER BY key LIMIT ?");
    let page = to.fetch(page.bind(done).bind(PAGE)).await?;
    let Some(last) = page.last().map(|game| game.get::<i64>(0)).transpose()? else {
        to.queue([Statement::plain(Sql::new("DELETE FROM counters").push(IS_COUNTER))]);
        return Ok(false);
    };
    let mut rebuilt = Vec::new();
    for game in &page {
        let key = GameKey(game.get(0)?);
        let log = Sql::new("SELECT ").push(EVENT_COLUMNS);
        let log = log.push(" FROM events WHERE game = ? ORDER BY sequence").bind(key);
        let log = match to.fetch(log).await {
            Err(StoreError::Damaged(_)) => continue,
            log => log?,
        };
        // A damaged game stays as it is, for `verify` to report.
        let derive =
            || fold(games, game, &log).map(|it| (update_pool(key, &it), IndexRows::of(&it)));
        if let Ok(Some((pool, index))) = catch_unwind(AssertUnwindSafe(derive)) {
            to.queue(pool.map(Statement::plain));
            rebuilt.push((key, index));
        }
    }
    let rebuilt = Vec::from_iter(rebuilt.iter().map(|(key, index)| (*key, index)));
    let move_on = Sql::new("UPDATE counters SET value = ?").bind(last).push(IS_COUNTER);
    let statements = [
        delete_index_rows(to.dialect(), &rebuilt),
        insert_index_rows(to.dialect(), &rebuilt),
        vec![move_on],
    ];
    to.queue(statements.into_iter().flatten().map(Statement::plain));
    Ok(true)
}

fn fold(games: &Registry, game: &Row, log: &[Row]) -> Option<Match> {
    let mut events = log.iter().map(|row| EventRow::read(row).ok().map(|(event, _)| event.build()));
    let mut state = Match::open(games, game.game_id(1).ok()?, &events.next()??).ok()?;
    for event in events {
        state.apply(&event?).ok()?;
    }
    state.is_between_commands().then_some(state)
}
