//! Holds the feed to the logs: it has each game's events once, in order, and up to the log's end.

use std::collections::{BTreeMap, BTreeSet};

use crate::store::{
    FeedEntry, GameKey, StoreError, SubjectKey,
    database::sql::{Connection, Sql},
    feed::{FeedPage, read_entry},
};

/// Rows that are read at a time.
const ROWS: u32 = 256;

#[derive(Default)]
struct Followed {
    /// The last event of each game that has one in the feed.
    ends: BTreeMap<GameKey, u32>,
    out_of_order: BTreeSet<GameKey>,
    problems: Vec<String>,
}

/// Call it in a snapshot. Returns what is wrong.
pub async fn check_feed(from: &mut Connection) -> Result<Vec<String>, StoreError> {
    let mut followed = Followed::default();
    followed.read_pages(from).await?;
    followed.read_queue(from).await?;
    followed.compare_with_logs(from).await?;
    Ok(followed.problems)
}

impl Followed {
    fn follow(&mut self, entry: FeedEntry) {
        if let FeedEntry::Event(SubjectKey::Game(game), sequence) = entry
            && let Some(before) = self.ends.insert(game, sequence)
            && before.checked_add(1) != Some(sequence)
        {
            self.out_of_order.insert(game);
        }
    }

    async fn read_pages(&mut self, from: &mut Connection) -> Result<(), StoreError> {
        let mut last: Option<i64> = None;
        loop {
            let sql =
                Sql::new("SELECT page, entries FROM feed WHERE page > ? ORDER BY page LIMIT ?");
            let rows = from.fetch(sql.bind(last.unwrap_or(i64::MIN)).bind(ROWS)).await?;
            if rows.is_empty() {
                self.problems.extend(last.is_none().then(|| "the feed has no first page".into()));
                return Ok(());
            }
            for row in rows {
                let page: i64 = row.get(0)?;
                if let Some(due) = last.replace(page).map(|it| it + 1).filter(|&due| due != page) {
                    self.problems.push(format!("page {due} of the feed is missing"));
                }
                match FeedPage::unpack(row.get(1)?) {
                    Some(entries) => entries.into_iter().for_each(|entry| self.follow(entry)),
                    None => {
                        self.problems.push(format!("page {page} of the feed cannot be decoded"))
                    }
                }
            }
        }
    }

    async fn read_queue(&mut self, from: &mut Connection) -> Result<(), StoreError> {
        let mut last = i64::MIN;
        loop {
            let sql =
                Sql::new("SELECT id, entries FROM feed_queue WHERE id > ? ORDER BY id LIMIT ?");
            let rows = from.fetch(sql.bind(last).bind(ROWS)).await?;
            let Some(end) = rows.last() else { return Ok(()) };
            last = end.get(0)?;
            for row in &rows {
                let entries = row.get::<&str>(1)?.split(',').filter_map(read_entry);
                entries.for_each(|entry| self.follow(entry));
            }
        }
    }

    /// A log that is shorter than the feed is left to the check of its game.
    async fn compare_with_logs(&mut self, from: &mut Connection) -> Result<(), StoreError> {
        let games: Vec<GameKey> = self.ends.keys().copied().collect();
        let mut wrong = 0;
        for batch in games.chunks(ROWS as usize) {
            let sql = Sql::new(
                "SELECT key, (SELECT COALESCE(MAX(sequence), 0) FROM events WHERE game = key) \
                 FROM games WHERE key IN ",
            );
            for row in from.fetch(sql.list(batch.iter().copied())).await? {
                let (game, end) = (GameKey(row.get(0)?), row.get::<i64>(1)?);
                let falls_short = self.ends.get(&game).is_some_and(|&fed| i64::from(fed) < end);
                wrong += u64::from(falls_short || self.out_of_order.contains(&game));
            }
        }
        let problem = || format!("games whose events the feed skips or repeats: {wrong}");
        self.problems.extend((wrong > 0).then(problem));
        Ok(())
    }
}
