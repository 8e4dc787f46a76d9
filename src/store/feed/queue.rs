//! Queues what is committed, and moves it from there into the feed.

use std::fmt::Write as _;

use super::page::{FeedEntry, FeedPage};
use crate::{
    limits::FEED_PAGE_ENTRIES,
    matches::{GameId, Time},
    store::{
        GameKey, Store, StoreError, SubjectKey, Write,
        database::{
            dialect::Dialect,
            sql::{Sql, Value},
        },
    },
};

/// The most events in a row of the queue, as in PostgreSQL's trigger.
const ROW_ENTRIES: usize = 256;
/// The most rows that make one page.
const PAGE_ROWS: u32 = 256;

/// The front of the queue, and the end of the feed at the same moment.
pub struct Queued {
    pub last_page: i64,
    /// The id of the queue's last row, which may lie beyond this front.
    pub newest_row: i64,
    /// Their ids, ascending.
    pub rows: Vec<i64>,
    entries: Vec<FeedEntry>,
}

pub fn read_entry(text: &str) -> Option<FeedEntry> {
    match text.split_once(':') {
        Some((key, sequence)) => Some(FeedEntry::Event(
            SubjectKey::from_stored(key.parse().ok()?),
            sequence.parse().ok()?,
        )),
        None => GameId::parse(text).map(FeedEntry::Erased),
    }
}

/// For the commit that stores these events. On PostgreSQL a trigger does it, with no round trip.
pub fn queue_for_feed(dialect: Dialect, events: impl Iterator<Item = (GameKey, i64)>) -> Vec<Sql> {
    if dialect == Dialect::Postgres {
        return Vec::new();
    }
    let mut rows = Vec::<String>::new();
    for (at, (GameKey(game), sequence)) in events.enumerate() {
        match rows.last_mut().filter(|_| at % ROW_ENTRIES > 0) {
            Some(row) => _ = write!(row, ",{game}:{sequence}"),
            None => rows.push(format!("{game}:{sequence}")),
        }
    }
    let insert = |rows| dialect.insert_into("feed_queue (entries) ").append(rows);
    dialect.with_rows(rows.into_iter().map(|row| [row.into()]), insert)
}

impl Store {
    /// About a page's worth. The order of ids is not that of commits, but it is each game's own: an
    /// event is decided only once the one before it is committed.
    pub async fn queued_for_feed(&self) -> Result<Queued, StoreError> {
        // As one text, since the driver spends more on a row than the database does.
        let sql = Sql::new(
            "SELECT (SELECT MAX(page) FROM feed), (SELECT COALESCE(MAX(id), 0) FROM feed_queue), \
                    string_agg(id || ' ' || entries, ';' ORDER BY id) \
             FROM (SELECT id, entries FROM feed_queue ORDER BY id LIMIT ?) AS front",
        );
        let found = self.read_one(sql.bind(PAGE_ROWS), |row| {
            Ok((row.get::<Option<i64>>(0)?, row.get(1)?, row.get::<Option<String>>(2)?))
        });
        let Some((Some(last_page), newest_row, text)) = found.await? else {
            return Err(StoreError::Damaged("the feed has no first page".into()));
        };
        let (text, mut rows, mut entries) = (text.unwrap_or_default(), Vec::new(), Vec::new());
        let mut front = text.split(';').filter_map(|row| {
            let (id, entries) = row.split_once(' ')?;
            Some((id.parse::<i64>().ok()?, entries))
        });
        while entries.len() < FEED_PAGE_ENTRIES
            && let Some((id, listed)) = front.next()
        {
            rows.push(id);
            entries.extend(listed.split(',').filter_map(read_entry));
        }
        Ok(Queued { last_page, newest_row, rows, entries })
    }

    /// Makes them the feed's next page. Returns `false`, and changes nothing, if another page has
    /// been added since they were read.
    pub async fn add_feed_page(&self, queued: &Queued, now: Time) -> Result<bool, StoreError> {
        let insert = Sql::new(
            "INSERT INTO feed (page, mark, created, entries) SELECT ?, ?, ?, ? \
             WHERE (SELECT MAX(page) FROM feed) = ?",
        );
        let insert = insert.bind(queued.last_page + 1).bind(rand::random::<i64>()).bind(now);
        let insert = insert.bind(FeedPage::pack(&queued.entries)).bind(queued.last_page);
        if self.readers.dialect() == Dialect::Postgres {
            // Beside the writer, where losing this race would undo a whole group of moves. It names
            // each row, since one with a lower id may have been committed meanwhile.
            let rows = Value::Array(queued.rows.iter().map(|&id| id.into()).collect());
            let sql = Sql::new("WITH added AS (").append(insert).push(
                " ON CONFLICT DO NOTHING RETURNING page), \
                 taken AS (DELETE FROM feed_queue WHERE EXISTS (SELECT FROM added) \
                           AND id = ANY (?)) \
                 SELECT page FROM added",
            );
            return Ok(!self.rows(sql.bind(rows)).await?.is_empty());
        }
        let take = Sql::new("DELETE FROM feed_queue WHERE id <= ?");
        let take = take.bind(queued.rows.last().copied());
        match self.write(Write::default().guarded_by(insert).and(take)).await {
            Err(StoreError::Conflict) => Ok(false),
            written => written.map(|_| true),
        }
    }
}
