//! What lets games go on with nobody there: deadlines, bot turns, and the record of outages.

use super::{
    GameKey, Store, StoreError, Write,
    database::sql::{Row, Sql, Value},
};
use crate::matches::{GameId, Match, Millis, Time};

/// Games that one query of the alarms returns.
const PAGE: u32 = 256;

/// When the server must next act in a game by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alarm {
    pub deadline: Option<Time>,
    /// The sequence after which a bot is to move.
    pub bot_turn: Option<u32>,
}

impl Alarm {
    pub const NONE: Self = Self { deadline: None, bot_turn: None };

    pub fn of(state: &Match) -> Self {
        Self { deadline: state.deadline(), bot_turn: state.bot_to_move().map(|_| state.sequence()) }
    }

    pub fn values(self, game: GameKey) -> [Value; 3] {
        [game.into(), self.deadline.map(|time| time.0).into(), self.bot_turn.map(i64::from).into()]
    }
}

/// A span in which no server could commit.
#[derive(Clone, Copy, Debug)]
pub struct Outage {
    pub began: Time,
    pub ended: Time,
}

/// A game whose alarm is due.
pub struct DueGame {
    /// `None` if the row is damaged.
    pub id: Option<GameId>,
    /// The sort key of its row. The next page begins after it.
    pub cursor: (i64, GameKey),
}

impl DueGame {
    pub const START: (i64, GameKey) = (i64::MIN, GameKey(i64::MIN));

    fn read(row: &Row) -> Result<Self, StoreError> {
        Ok(Self { id: row.game_id(0).ok(), cursor: (row.get(1)?, GameKey(row.get(2)?)) })
    }
}

impl Store {
    /// A page of the games whose deadline has come, earliest first.
    pub async fn overdue(
        &self,
        now: Time,
        after: (i64, GameKey),
    ) -> Result<Vec<DueGame>, StoreError> {
        let sql = Sql::new(
            "SELECT id, deadline, game FROM alarms JOIN games ON key = game \
             WHERE deadline <= ? AND (deadline, game) > (?, ?) ORDER BY deadline, game LIMIT ?",
        );
        self.read(sql.bind(now).bind(after.0).bind(after.1).bind(PAGE), DueGame::read).await
    }

    /// A page of the games that have waited for players since `created` or longer.
    pub async fn waiting_since(
        &self,
        created: Time,
        after: (i64, GameKey),
    ) -> Result<Vec<DueGame>, StoreError> {
        let sql = Sql::new(
            "SELECT id, created, key FROM games \
             WHERE status = 1 AND created <= ? AND (created, key) > (?, ?) \
             ORDER BY created, key LIMIT ?",
        );
        self.read(sql.bind(created).bind(after.0).bind(after.1).bind(PAGE), DueGame::read).await
    }

    /// A page of the games in which a bot is to move. A cursor's number is the game's sequence.
    pub async fn bot_turns(&self, after: GameKey) -> Result<Vec<DueGame>, StoreError> {
        let sql = Sql::new(
            "SELECT id, bot_turn, game FROM alarms JOIN games ON key = game \
             WHERE bot_turn IS NOT NULL AND game > ? ORDER BY game LIMIT ?",
        );
        self.read(sql.bind(after).bind(PAGE), DueGame::read).await
    }

    pub async fn any_clock_runs(&self) -> Result<bool, StoreError> {
        let sql = Sql::new("SELECT game FROM alarms WHERE deadline IS NOT NULL LIMIT 1");
        Ok(!self.rows(sql).await?.is_empty())
    }

    /// Oldest first.
    pub async fn outages(&self) -> Result<Vec<Outage>, StoreError> {
        let read = |row: &Row| Ok(Outage { began: Time(row.get(0)?), ended: Time(row.get(1)?) });
        self.read(Sql::new("SELECT began, ended FROM outages ORDER BY began"), read).await
    }
}

/// For the commit that starts a clock, before its alarm is set. No heartbeat is written while no
/// clock runs, and that silence must not pass for an outage.
pub fn resume_heartbeat(now: Time) -> Sql {
    let sql = Sql::new(
        "UPDATE counters SET value = ? WHERE name = 'alive' AND value < ? \
         AND NOT EXISTS (SELECT 1 FROM alarms WHERE deadline IS NOT NULL)",
    );
    sql.bind(now).bind(now)
}

impl Write {
    /// Records an outage since the last heartbeat of any server, if that is longer ago than `slack`
    /// and a clock runs. Servers that notice the same outage record it once.
    pub fn note_outage(self, now: Time, slack: Millis) -> Self {
        let sql = Sql::new(
            "INSERT INTO outages (began, ended) SELECT value, ? FROM counters \
             WHERE name = 'alive' AND value < ? \
             AND EXISTS (SELECT 1 FROM alarms WHERE deadline IS NOT NULL) \
             ON CONFLICT (began) DO UPDATE SET ended = excluded.ended \
             WHERE outages.ended < excluded.ended",
        );
        self.and(sql.bind(now).bind(now - slack))
    }

    /// Records a stall of this server if a clock runs, unless another server's heartbeat shows that
    /// it kept running for more than `slack` of it.
    pub fn note_stall(self, stall: Outage, slack: Millis) -> Self {
        let sql = Sql::new(
            "INSERT INTO outages (began, ended) SELECT ?, ? FROM counters \
             WHERE name = 'alive' AND value <= ? \
             AND EXISTS (SELECT 1 FROM alarms WHERE deadline IS NOT NULL) \
             ON CONFLICT (began) DO UPDATE SET ended = excluded.ended \
             WHERE outages.ended < excluded.ended",
        );
        self.and(sql.bind(stall.began).bind(stall.ended).bind(stall.began + slack))
    }

    pub fn forget_outages(self, shorter_than: Millis, began_before: Time) -> Self {
        let sql = Sql::new("DELETE FROM outages WHERE began < ? AND ended - began < ?");
        self.and(sql.bind(began_before).bind(Time(0) + shorter_than))
    }

    /// Conflicts if the database has lost the heartbeat that was written at this time.
    pub fn require_heartbeat(self, written: Time) -> Self {
        let sql = Sql::new("UPDATE counters SET value = value WHERE name = 'alive' AND value >= ?");
        self.guarded_by(sql.bind(written))
    }

    pub fn heartbeat(self, now: Time) -> Self {
        let sql = Sql::new(
            "INSERT INTO counters (name, value) VALUES ('alive', ?) ON CONFLICT (name) \
             DO UPDATE SET value = excluded.value WHERE counters.value < excluded.value",
        );
        self.and(sql.bind(now))
    }
}
