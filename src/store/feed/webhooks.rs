//! Which webhooks are owed, and which server delivers them. No message is stored: each is made
//! from the log when it is sent.

use super::{
    page::FeedCursor,
    values_table::{MAX_GIVEN_ROWS, given},
};
use crate::{
    matches::Time,
    store::{
        Store, StoreError, SubjectKey, Write,
        database::sql::{Row, Sql},
    },
};

const DELIVERY_COLUMNS: &str = "game, sequence, message, failures, first_failure, due";

/// The right to deliver. Only its holder changes these tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lease {
    pub holder: i64,
    pub until: Time,
}

impl Lease {
    pub const FREE: Self = Self { holder: 0, until: Time(0) };
}

pub struct WebhookState {
    pub lease: Lease,
    /// The last page of the feed that has been taken in.
    pub page: i64,
    pub last_page_of_feed: i64,
    /// Whether events wait for their place in the feed.
    pub has_queued: bool,
    /// When the first message that is owed may be sent.
    pub next_due: Option<Time>,
}

/// The next message of a game or a tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Delivery {
    pub subject: SubjectKey,
    pub sequence: u32,
    /// Among that event's, from 0.
    pub message: u32,
    pub failures: u32,
    pub first_failure: Time,
    pub due: Time,
}

impl Delivery {
    /// A message that has not been tried.
    pub fn new(subject: SubjectKey, sequence: u32, message: u32, now: Time) -> Self {
        Self { subject, sequence, message, failures: 0, first_failure: Time(0), due: now }
    }

    fn read(row: &Row) -> Result<Self, StoreError> {
        Ok(Self {
            subject: SubjectKey::from_stored(row.get(0)?),
            sequence: row.number(1)?,
            message: row.number(2)?,
            failures: row.number(3)?,
            first_failure: Time(row.get(4)?),
            due: Time(row.get(5)?),
        })
    }

    fn row(&self) -> [i64; 6] {
        let [sequence, message, failures] =
            [self.sequence, self.message, self.failures].map(i64::from);
        [self.subject.stored(), sequence, message, failures, self.first_failure.0, self.due.0]
    }
}

impl Store {
    /// `None` if webhooks have never been configured.
    pub async fn webhook_state(&self) -> Result<Option<WebhookState>, StoreError> {
        let sql = Sql::new(
            "SELECT holder, held_until, page, (SELECT MAX(page) FROM feed), \
                    (SELECT MIN(id) FROM feed_queue), \
                    (SELECT MIN(due) FROM webhook_games WHERE failures = 0), \
                    (SELECT MIN(due) FROM webhook_games WHERE failures > 0) \
             FROM webhooks WHERE id = 1",
        );
        let read = |row: &Row| {
            let first_try = row.get::<Option<i64>>(5)?.map(|_| 0);
            Ok(WebhookState {
                lease: Lease { holder: row.get(0)?, until: Time(row.get(1)?) },
                page: row.get(2)?,
                last_page_of_feed: row.get(3)?,
                has_queued: row.get::<Option<i64>>(4)?.is_some(),
                next_due: first_try.or(row.get(6)?).map(Time),
            })
        };
        self.read_one(sql, read).await
    }

    /// The first tries and the retries that have been due for longest, so many of each.
    pub async fn due_webhooks(&self, now: Time, each: u32) -> Result<Vec<Delivery>, StoreError> {
        let select = |which, name| {
            let sql = Sql::new("SELECT * FROM (SELECT ").push(DELIVERY_COLUMNS);
            let sql = sql.push(" FROM webhook_games WHERE ").push(which);
            sql.push(" ORDER BY due LIMIT ?) AS ").push(name)
        };
        // A first try is never put off, even by a clock that has stepped back.
        let first_tries = select("failures = 0", "first_tries").bind(each);
        let retries = select("failures > 0 AND due <= ?", "retries").bind(now).bind(each);
        self.read(retries.push(" UNION ALL ").append(first_tries), Delivery::read).await
    }

    /// The first of a subject's events that are owed, each with its cursor.
    pub async fn webhook_events(
        &self,
        subject: SubjectKey,
        limit: u32,
    ) -> Result<Vec<(u32, FeedCursor)>, StoreError> {
        let sql = Sql::new(
            "SELECT sequence, page, mark, entry FROM webhook_events WHERE game = ? \
             ORDER BY sequence LIMIT ?",
        );
        let read = |row: &Row| {
            let cursor = FeedCursor { page: row.get(1)?, mark: row.get(2)?, entry: row.number(3)? };
            Ok((row.number(0)?, cursor))
        };
        self.read(sql.bind(subject.stored()).bind(limit), read).await
    }
}

impl Write {
    /// Webhooks are owed for all that follows this page, unless they have begun before.
    pub fn begin_webhooks(self, page: i64) -> Self {
        let sql = Sql::new("INSERT INTO webhooks VALUES (1, ?, 0, 0) ON CONFLICT DO NOTHING");
        self.and(sql.bind(page))
    }

    /// Replaces the lease and the last page that was taken in, unless either has changed.
    pub fn pass_webhooks(self, from: (Lease, i64), to: (Lease, i64)) -> Self {
        let sql = Sql::new(
            "UPDATE webhooks SET holder = ?, held_until = ?, page = ? \
             WHERE id = 1 AND holder = ? AND held_until = ? AND page = ?",
        );
        let bind = |sql: Sql, (lease, page): (Lease, i64)| {
            sql.bind(lease.holder).bind(lease.until).bind(page)
        };
        self.guarded_by([to, from].into_iter().fold(sql, bind))
    }

    /// Notes that these events' webhooks are owed. An imported game has none, since anyone can
    /// write a record. Only such a game has `names`.
    pub fn owe_webhooks(mut self, events: &[(SubjectKey, u32, FeedCursor)], now: Time) -> Self {
        // Only a tournament's stored key is negative.
        const OF_PLAYED_GAMES: &str = " LEFT JOIN games ON key = column1 \
             WHERE (column1 < 0 OR key IS NOT NULL AND names IS NULL)";
        for batch in events.chunks(MAX_GIVEN_ROWS) {
            let row = |&(subject, sequence, at): &(SubjectKey, u32, FeedCursor)| -> [i64; 5] {
                [subject.stored(), sequence.into(), at.page, at.mark, at.entry.into()]
            };
            let rows = given(&batch.iter().map(row).collect::<Vec<_>>());
            let events = Sql::new("INSERT INTO webhook_events SELECT given.* FROM ");
            let events = events.append(rows).push(OF_PLAYED_GAMES);

            let keys = given(&batch.iter().map(|(it, ..)| [it.stored()]).collect::<Vec<_>>());
            let games = Sql::new("INSERT INTO webhook_games SELECT column1, 0, 0, 0, 0, ? FROM ");
            let games = games.bind(now).append(keys).push(OF_PLAYED_GAMES);
            for insert in [events, games] {
                self = self.and(insert.push(" ON CONFLICT DO NOTHING"));
            }
        }
        self
    }

    /// Notes each game's next message, and forgets the events before it.
    pub fn advance_webhooks(mut self, deliveries: &[Delivery]) -> Self {
        for batch in deliveries.chunks(MAX_GIVEN_ROWS) {
            let rows = given(&batch.iter().map(Delivery::row).collect::<Vec<_>>());
            let keys = given(&batch.iter().map(|next| [next.subject.stored()]).collect::<Vec<_>>());
            let of_these_games = |table| {
                let delete = Sql::new("DELETE FROM ").push(table);
                delete.push(" WHERE game IN (SELECT column1 FROM ").append(keys.clone()).push(")")
            };
            self = self
                .and(Sql::new("INSERT INTO webhook_games SELECT * FROM ").append(rows).push(
                    " WHERE column1 <> 0 ON CONFLICT (game) DO UPDATE SET \
                     sequence = excluded.sequence, message = excluded.message, \
                     failures = excluded.failures, first_failure = excluded.first_failure, \
                     due = excluded.due",
                ))
                .and(of_these_games("webhook_events").push(
                    " AND sequence < \
                     (SELECT g.sequence FROM webhook_games g WHERE g.game = webhook_events.game)",
                ))
                .and(of_these_games("webhook_games").push(
                    " AND NOT EXISTS \
                     (SELECT 1 FROM webhook_events e WHERE e.game = webhook_games.game)",
                ));
        }
        self
    }
}
