//! Adds events to logs, with all that is derived from them, in as few statements as may be.

use prost::Message;

use super::{
    GameKey, Pool, RequestKey, StoreError,
    alarms::{Alarm, resume_heartbeat},
    database::{
        dialect::Dialect,
        sql::{Sql, Value},
        statement::Statement,
        transaction::Transaction,
        write::Batched,
    },
    feed::queue_for_feed,
    index_rows::{IndexRows, changes_index_rows, delete_index_rows, insert_index_rows},
    log::{EventRow, LogEnd},
};
use crate::{
    api as pb,
    matches::{Draft, GameId, Match, PackedEvent, Step, Time},
};

/// What is stored once with a new game, outside its log.
#[derive(Clone, Default)]
pub struct GameMetadata {
    pub pool: Option<Pool>,
    /// The seats' names, in an imported game.
    pub names: Option<Vec<String>>,
}

#[derive(Clone)]
enum Log {
    New { id: GameId, created: Time, metadata: Box<GameMetadata> },
    Stored(GameKey, LogEnd),
}

/// One command's events, ready to be stored.
#[derive(Clone)]
pub struct Append {
    log: Log,
    events: Vec<EventRow>,
    /// `None` if the game's seats and status stay as they are, as after a move.
    index_rows: Option<Box<IndexRows>>,
    /// `None` if the alarm stays as it is.
    alarm: Option<Alarm>,
    /// When the game's clock starts to run, if these events start it.
    clock_start: Option<Time>,
}

impl Append {
    pub fn new_game(draft: &Draft, metadata: GameMetadata) -> Self {
        let after = draft.state();
        let (id, created) = (after.id().clone(), after.create_time());
        let log = Log::New { id, created, metadata: metadata.into() };
        let append = Self::new(log, Alarm::NONE, draft.log(), after, None);
        Self { index_rows: Some(IndexRows::of(after).into()), ..append }
    }

    /// The events that lead from `before` to `after`, with the receipt of their request.
    pub fn extend(
        (key, end): (GameKey, LogEnd),
        before: &Match,
        steps: &[Step],
        after: &Match,
        request_key: Option<RequestKey>,
    ) -> Self {
        let events = steps.iter().map(|step| PackedEvent::of(&step.event));
        let append =
            Self::new(Log::Stored(key, end), Alarm::of(before), events, after, request_key);
        let is_refiled = before.eliminated() != after.eliminated()
            || steps.iter().any(|step| changes_index_rows(&step.event));
        Self { index_rows: is_refiled.then(|| IndexRows::of(after).into()), ..append }
    }

    /// Where the log ends once this is stored.
    pub fn end(&self) -> LogEnd {
        self.events.last().map(EventRow::as_log_end).unwrap_or_default()
    }

    fn new(
        log: Log,
        alarm: Alarm,
        events: impl IntoIterator<Item = PackedEvent>,
        after: &Match,
        mut request_key: Option<RequestKey>,
    ) -> Self {
        Self {
            log,
            events: events.into_iter().map(|it| EventRow::new(&it, request_key.take())).collect(),
            index_rows: None,
            alarm: Some(Alarm::of(after)).filter(|&new| new != alarm),
            clock_start: (alarm.deadline.is_none() && after.deadline().is_some())
                .then(|| after.time()),
        }
    }
}

impl Batched for Append {
    type Key = GameKey;

    fn key(&self) -> Option<GameKey> {
        if let Log::Stored(key, _) = self.log { Some(key) } else { None }
    }

    async fn store(
        to: &mut Transaction<'_>,
        appends: &[&Self],
    ) -> Result<Vec<GameKey>, StoreError> {
        let (keys, dialect) = (insert_games(to, appends).await?, to.dialect());
        let keyed = || keys.iter().copied().zip(appends);

        // Events go first, since a conflict with another server shows in their unique key.
        let events =
            keyed().flat_map(|(key, append)| append.events.iter().map(move |row| row.values(key)));
        let table =
            "events (game, sequence, format, to_move, request, fingerprint, checksum, body) ";
        let mut changes = dialect.with_rows(events, |rows| {
            dialect.insert_into(table).append(rows).append(require_log_ends(dialect, appends))
        });
        let added =
            keyed().flat_map(|(key, it)| it.events.iter().map(move |row| (key, row.sequence)));
        changes.extend(queue_for_feed(dialect, added));
        changes.extend(appends.iter().filter_map(|it| it.clock_start).min().map(resume_heartbeat));
        changes.extend(set_alarms(dialect, keyed()));
        to.queue(dialect.together(changes).into_iter().map(Statement::prepared));
        to.queue(update_index(dialect, keyed()).into_iter().map(Statement::plain));
        Ok(keys)
    }
}

/// A clause that makes the insert of events conflict unless each log still has the event that they
/// follow. Nothing takes events from a SQLite file while its server runs.
fn require_log_ends(dialect: Dialect, appends: &[&Append]) -> Sql {
    if dialect == Dialect::Sqlite {
        return Sql::default();
    }
    let ends = appends.iter().filter_map(|append| match append.log {
        Log::Stored(key, end) => Some((key.into(), end.sequence.into(), end.checksum.into())),
        Log::New { .. } => None,
    });
    let (games, sequences, checksums): (Vec<Value>, Vec<Value>, Vec<Value>) = ends.collect();
    if games.is_empty() {
        return Sql::default();
    }
    Sql::new(" WHERE require_events").list([games, sequences, checksums].map(Value::Array))
}

async fn insert_games(
    to: &mut Transaction<'_>,
    appends: &[&Append],
) -> Result<Vec<GameKey>, StoreError> {
    let rows = appends.iter().filter_map(|append| {
        let Log::New { id, created, metadata } = &append.log else { return None };
        let index = append.index_rows.as_ref()?;
        let names = metadata.names.clone();
        let names =
            names.map(|names| pb::GameRecord { names, ..Default::default() }.encode_to_vec());
        Some::<[Value; 6]>([
            id.into(),
            i32::from(index.status).into(),
            (*created).into(),
            metadata.pool.map(|pool| pool.bytes().to_vec()).into(),
            names.into(),
            index.summary.clone().into(),
        ])
    });
    let insert = "INSERT INTO games (id, status, created, pool, names, summary) ";
    let mut inserted = Vec::new();
    let statements = to
        .dialect()
        .with_rows(rows, |rows| Sql::new(insert).append(rows).push(" RETURNING id, key"));
    for statement in statements {
        for row in to.fetch(statement).await? {
            inserted.push((row.game_id(0)?, GameKey(row.get(1)?)));
        }
    }
    let key = |append: &&Append| match &append.log {
        Log::Stored(key, _) => Ok(*key),
        Log::New { id, .. } => {
            let row = inserted.iter().find(|(inserted, _)| inserted == id);
            row.map(|&(_, key)| key).ok_or(StoreError::Conflict)
        }
    };
    appends.iter().map(key).collect()
}

fn update_index<'a>(
    dialect: Dialect,
    appends: impl Iterator<Item = (GameKey, &'a &'a Append)>,
) -> Vec<Sql> {
    let (mut all, mut existing) = (Vec::new(), Vec::new());
    for (key, append) in appends {
        let Some(index) = append.index_rows.as_deref() else { continue };
        all.push((key, index));
        existing.extend(append.key().map(|key| (key, index)));
    }
    let mut statements = delete_index_rows(dialect, &existing);
    statements.extend(insert_index_rows(dialect, &all));
    statements
}

fn set_alarms<'a>(
    dialect: Dialect,
    appends: impl Iterator<Item = (GameKey, &'a &'a Append)>,
) -> Vec<Sql> {
    let (cleared, set): (Vec<_>, Vec<_>) = appends
        .filter_map(|(key, append)| Some((key, append.alarm?)))
        .partition(|&(_, alarm)| alarm == Alarm::NONE);
    let cleared = cleared.into_iter().map(|(key, _)| key);
    let mut statements = dialect
        .with_keys(cleared, |games| Sql::new("DELETE FROM alarms WHERE game ").append(games));
    statements.extend(dialect.with_rows(
        set.into_iter().map(|(key, alarm)| alarm.values(key)),
        |rows| {
            dialect.insert_into("alarms (game, deadline, bot_turn) ").append(rows).push(
                " ON CONFLICT (game) DO UPDATE SET deadline = excluded.deadline, \
             bot_turn = excluded.bot_turn",
            )
        },
    ));
    statements
}
