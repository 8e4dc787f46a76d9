//! Games and their events, as rows.

use prost::{Message, bytes::Bytes};

use super::{
    GameKey, RequestKey, Store, StoreError, Write,
    database::sql::{Row, Sql, Value},
};
use crate::{
    api as pb,
    limits::MAX_SEATS,
    matches::{GameId, PackedEvent, Refusal, record::FORMAT_VERSION},
};

#[derive(Clone)]
pub struct EventRow {
    pub sequence: i64,
    format: i64,
    to_move: i64,
    request: Option<i64>,
    fingerprint: Option<i64>,
    body: Bytes,
}

pub const EVENT_COLUMNS: &str = "sequence, format, to_move, request, fingerprint, checksum, body";

/// For a query of `games`.
pub const LAST_SEQUENCE: &str = "(SELECT COALESCE(MAX(sequence), 0) FROM events WHERE game = key)";

/// The last event of a log as somebody read it. A database that is restored, or fails over, may lose
/// that event and get another in its place. The checksum covers its time, and so tells them apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LogEnd {
    pub sequence: u32,
    pub(super) checksum: i32,
}

impl LogEnd {
    pub(super) fn read(row: &Row, sequence: usize, checksum: usize) -> Result<Self, StoreError> {
        Ok(Self { sequence: row.number(sequence)?, checksum: row.number(checksum)? })
    }
}

pub fn to_move_bits(seats_to_move: &[u32]) -> i64 {
    let seats = seats_to_move.iter().filter(|&&seat| (seat as usize) < MAX_SEATS);
    seats.fold(0, |bits, seat| bits | 1 << seat)
}

impl EventRow {
    pub fn new(event: &PackedEvent, request_key: Option<RequestKey>) -> Self {
        let outline = event.outline();
        Self {
            sequence: outline.sequence.into(),
            format: FORMAT_VERSION.into(),
            to_move: to_move_bits(&outline.seats_to_move),
            request: request_key.map(|request_key| request_key.request),
            fingerprint: request_key.map(|request_key| request_key.fingerprint.into()),
            body: event.protobuf().clone(),
        }
    }

    pub fn as_log_end(&self) -> LogEnd {
        LogEnd { sequence: self.sequence as u32, checksum: self.checksum() }
    }

    /// CRC-32, signed so that SQLite stores it in four bytes.
    fn checksum(&self) -> i32 {
        let mut crc = crc32fast::Hasher::new();
        let receipt = [self.request, self.fingerprint].map(Option::unwrap_or_default);
        for number in [self.sequence, self.format, self.to_move].into_iter().chain(receipt) {
            crc.update(&number.to_le_bytes());
        }
        crc.update(&self.body);
        crc.finalize().cast_signed()
    }

    pub fn values(&self, game: GameKey) -> [Value; 8] {
        [
            game.into(),
            self.sequence.into(),
            self.format.into(),
            self.to_move.into(),
            self.request.into(),
            self.fingerprint.into(),
            self.checksum().into(),
            self.body[..].into(),
        ]
    }

    /// Reads a row that begins with [`EVENT_COLUMNS`].
    pub fn read(row: &Row) -> Result<(PackedEvent, Option<i64>), StoreError> {
        let stored = Self {
            sequence: row.get(0)?,
            format: row.get(1)?,
            to_move: row.get(2)?,
            request: row.get(3)?,
            fingerprint: row.get(4)?,
            body: Bytes::copy_from_slice(row.get(6)?),
        };
        let damaged = |how| StoreError::Damaged(format!("event {} {how}", stored.sequence));
        if i64::from(stored.checksum()) != row.get::<i64>(5)? {
            return Err(damaged("fails its checksum"));
        }
        if stored.format != i64::from(FORMAT_VERSION) {
            return Err(damaged("is in an unknown format"));
        }
        Ok((PackedEvent::new(stored.body), stored.request))
    }
}

/// A game's row, and the end of its log.
pub struct StoredGame {
    pub key: GameKey,
    pub rematch: Option<GameId>,
    pub is_annulled: bool,
    /// The seats' names, in an imported game.
    pub names: Option<Vec<String>>,
    /// The event that `events` follow, if the log has it.
    pub previous_end: LogEnd,
    pub events: Vec<PackedEvent>,
    pub end: LogEnd,
    /// The [`RequestKey::request`] of each command among those events that had one.
    pub requests: Vec<i64>,
}

impl Store {
    /// The game with its events after a sequence, in one read.
    pub async fn load(&self, id: &GameId, after: u32) -> Result<Option<StoredGame>, StoreError> {
        let sql = Sql::new("SELECT ").push(EVENT_COLUMNS).push(
            ", key, rematch, names, annulled FROM games \
             LEFT JOIN events ON game = key AND sequence >= ? WHERE id = ? ORDER BY sequence",
        );
        let rows = self.rows(sql.bind(after).bind(id)).await?;
        let Some(first) = rows.first() else { return Ok(None) };
        let names = first.get::<Option<&[u8]>>(9)?.map(pb::GameRecord::decode).transpose();
        let names = names.map_err(|_| StoreError::Damaged("its names cannot be decoded".into()))?;
        let mut game = StoredGame {
            key: GameKey(first.get(7)?),
            rematch: first.get::<Option<&str>>(8)?.and_then(GameId::parse),
            is_annulled: first.get::<i64>(10)? != 0,
            names: names.map(|record| record.names),
            previous_end: LogEnd::default(),
            events: Vec::with_capacity(rows.len()),
            end: LogEnd::default(),
            requests: Vec::new(),
        };
        if first.get::<Option<i64>>(0)?.is_some() {
            for row in &rows {
                game.end = LogEnd::read(row, 0, 5)?;
                if after > 0 && game.end.sequence == after {
                    game.previous_end = game.end;
                    continue;
                }
                let (event, request) = EventRow::read(row)?;
                game.events.push(event);
                game.requests.extend(request);
            }
        }
        Ok(Some(game))
    }

    /// The events after one sequence and up to another, of the log that was read up to `end`.
    pub async fn events(
        &self,
        game: GameKey,
        end: LogEnd,
        after: u32,
        to: u32,
    ) -> Result<Vec<PackedEvent>, Refusal> {
        let checksum = Sql::new("(SELECT checksum FROM events WHERE game = ? AND sequence = ?)");
        let checksum = checksum.bind(game).bind(end.sequence);
        let sql = Sql::new("SELECT ").push(EVENT_COLUMNS);
        let sql = sql.push(" FROM events WHERE game = ? AND sequence > ? AND sequence <= ? AND ");
        let sql = sql.bind(game).bind(after).bind(to).append(checksum.clone());
        let sql = sql.push(" = ? ORDER BY sequence").bind(end.checksum);
        let events = self.read(sql, |row| Ok(EventRow::read(row)?.0)).await?;
        let sequences = events.iter().map(|event| event.outline().sequence);
        if sequences.eq((after..to).map(|before| before + 1)) {
            return Ok(events);
        }
        let sql = Sql::new("SELECT ").append(checksum).push(", ").push(LAST_SEQUENCE);
        let read = |row: &Row| Ok((row.get::<Option<i64>>(0)?, row.number(1)?));
        let found = self.read_one(sql.push(" FROM games WHERE key = ?").bind(game), read).await?;
        Err(match found {
            None => Refusal::game_not_found(),
            Some((checksum, last)) if checksum != Some(end.checksum.into()) => {
                Refusal::events_lost(last)
            }
            Some(_) => Refusal::corrupt(format!("an event from {} to {to} is missing", after + 1)),
        })
    }

    /// Finds a game without reading its log, which may be damaged.
    pub async fn key_of(&self, id: &GameId) -> Result<Option<GameKey>, StoreError> {
        let sql = Sql::new("SELECT key FROM games WHERE id = ?").bind(id);
        self.read_one(sql, |row| row.get(0).map(GameKey)).await
    }
}

impl Write {
    /// Names a game's rematch, unless someone else has since `previous` was read.
    pub fn set_rematch(self, game: GameKey, previous: Option<&GameId>, rematch: &GameId) -> Self {
        let sql =
            Sql::new("UPDATE games SET rematch = ? WHERE key = ? AND COALESCE(rematch, '') = ?");
        self.guarded_by(sql.bind(rematch).bind(game).bind(previous.map_or("", GameId::as_str)))
    }

    pub fn erase_game(self, game: GameKey) -> Self {
        let tables = [
            "events WHERE game = ?",
            "listings WHERE game = ?",
            "alarms WHERE game = ?",
            "seekers WHERE game = ?",
            "erased_ratings WHERE game = ?",
            "messages WHERE game = ?",
            "games WHERE key = ?",
        ];
        let erase = |write: Self, rows| write.and(Sql::new("DELETE FROM ").push(rows).bind(game));
        tables.into_iter().fold(self.abandon_pairing(game), erase)
    }
}
