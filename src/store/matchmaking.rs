//! Waiting games, grouped by their settings.

use prost::Message;
use sha2::{Digest, Sha256};

use super::{
    GameKey, Store, StoreError, Write,
    database::sql::{Row, Sql},
    index_rows::{OUT_OF_GAME, filter_key, player_tag},
};
use crate::{
    api::{self as pb, game::Status},
    matches::{GameId, Match, PlayerId, Time, rating::FIRST_RATING},
};

/// How many of the oldest seekers without a gap a search tries, before it goes by rating.
const OLDEST_TRIED: u32 = 16;

/// All the games with the same settings and number of seats, under any version of their rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pool([u8; 16]);

impl Pool {
    pub fn new(settings: &pb::Settings, seats: usize) -> Self {
        let settings = settings.clone().after(&Default::default()).encode_to_vec();
        let hash = Sha256::new_with_prefix([seats as u8]).chain_update(settings).finalize();
        Self(std::array::from_fn(|at| hash[at]))
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// Pools share 256 counters and locks, since there can be any number of pools.
    pub fn shard(self) -> u8 {
        self.0[0]
    }

    fn counter(self) -> String {
        format!("pool {}", self.shard())
    }
}

/// A player who waits in a game, or looks for one.
pub struct Seeker {
    pub player: PlayerId,
    pub rating: f64,
    /// The widest gap in rating that they accept. 0 means any.
    pub gap: u32,
}

impl Seeker {
    /// Whether each is within the other's gap.
    pub fn suits(&self, other: &Self) -> bool {
        (self.rating - other.rating).abs() <= self.widest_gap().min(other.widest_gap()).into()
    }

    fn widest_gap(&self) -> u32 {
        if self.gap == 0 { u32::MAX } else { self.gap }
    }
}

/// What a seeker asked for, besides the settings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SearchTerms {
    /// The widest gap in rating that they accept. 0 means any.
    pub gap: u32,
    /// When they asked to wait only for as long as they watch.
    pub while_watching: Option<Time>,
}

/// A player who waits only for as long as they watch.
pub struct WatchingSeeker {
    pub game: GameId,
    pub player: PlayerId,
    pub since: Time,
    pub by_search: bool,
}

/// The parts of the query for a seeker's oldest suitable game. Each is a subquery for one key.
///
/// `game + 0` keeps the planners from walking the games in order, past all that do not suit.
struct Candidates<'a> {
    pool: Pool,
    kind: pb::GameKind,
    seeker: &'a Seeker,
    after: GameKey,
}

impl Candidates<'_> {
    /// The condition on a row `s`: the seeker suits all who wait in its game, and has no part in it.
    fn is_suitable(&self) -> Sql {
        let Seeker { player, rating, .. } = self.seeker;
        let sql = Sql::new(
            " s.game + 0 > ? AND (SELECT COUNT(*) FROM listings l \
             WHERE l.tag = ? AND l.shelf IN (?, ?) AND l.game = s.game AND l.seats < ?) = 0 \
             AND (SELECT COUNT(*) FROM seekers o \
             WHERE o.game = s.game AND o.player <> '' AND ABS(o.rating - ?) > ",
        );
        let sql = sql.bind(self.after).bind(player_tag(player));
        let [unlisted, public] = [false, true].map(|it| filter_key(self.kind, Status::Waiting, it));
        let sql = sql.bind(unlisted).bind(public).bind(OUT_OF_GAME).bind(*rating);
        sql.append(self.narrower_gap("o.gap")).push(") = 0")
    }

    /// The narrower of the seeker's gap and another.
    fn narrower_gap(&self, other: &'static str) -> Sql {
        let own = self.seeker.widest_gap();
        let sql = Sql::new("CASE WHEN ").push(other).push(" BETWEEN 1 AND ? THEN ").push(other);
        sql.push(" ELSE ? END").bind(own).bind(own)
    }

    /// Among those who wait with this gap. It reads only the ratings that suit.
    fn by_rating(&self, gap: &'static str) -> Sql {
        let rating = self.seeker.rating;
        Sql::new("(SELECT MIN(game + 0) FROM seekers s WHERE pool = ? AND gap = ")
            .bind(self.pool.bytes())
            .push(gap)
            .push(" AND rating BETWEEN ? - ")
            .bind(rating)
            .append(self.narrower_gap(gap))
            .push(" AND ? + ")
            .bind(rating)
            .append(self.narrower_gap(gap))
            .push(" AND")
            .append(self.is_suitable())
            .push(")")
    }

    /// Among those who wait without a gap. Any number of them may suit, so the oldest come first.
    fn without_gap(&self) -> Sql {
        let oldest = Sql::new(
            "COALESCE((SELECT MIN(game) FROM (SELECT game FROM seekers \
             WHERE pool = ? AND gap = 0 ORDER BY game LIMIT ?) AS s WHERE",
        );
        let oldest = oldest.bind(self.pool.bytes()).bind(OLDEST_TRIED).append(self.is_suitable());
        oldest.push("), ").append(self.by_rating("0")).push(")")
    }

    /// Among the games in which nobody sits yet.
    fn empty(&self) -> Sql {
        let sql = Sql::new("(SELECT game FROM seekers s WHERE player = '' AND pool = ? AND");
        sql.bind(self.pool.bytes()).append(self.is_suitable()).push(" ORDER BY game LIMIT 1)")
    }
}

impl Store {
    /// Goes up with each change to the pool's seekers. Read it before looking at the pool.
    pub async fn pool_revision(&self, pool: Pool) -> Result<i64, StoreError> {
        let sql = Sql::new("SELECT value FROM counters WHERE name = ?").bind(pool.counter());
        Ok(self.read_one(sql, |row| row.get(0)).await?.unwrap_or_default())
    }

    /// The pool's longest-waiting game after this key that suits the seeker. It takes one look into
    /// an index for each gap in use, however many games do not suit.
    pub async fn oldest_suitable(
        &self,
        pool: Pool,
        kind: pb::GameKind,
        seeker: &Seeker,
        after: GameKey,
    ) -> Result<Option<(GameKey, GameId)>, StoreError> {
        let candidates = Candidates { pool, kind, seeker, after };
        let sql = Sql::new(
            "WITH RECURSIVE gaps (width) AS (\
             SELECT MIN(gap) FROM seekers WHERE pool = ? AND gap > 0 UNION ALL \
             SELECT (SELECT MIN(gap) FROM seekers WHERE pool = ? AND gap > width) \
             FROM gaps WHERE width IS NOT NULL) \
             SELECT key, id FROM games WHERE key = (SELECT MIN(oldest) FROM (SELECT ",
        );
        let sql = (sql.bind(pool.bytes()).bind(pool.bytes()))
            .append(candidates.by_rating("width"))
            .push(" AS oldest FROM gaps WHERE width IS NOT NULL UNION ALL SELECT ")
            .append(candidates.without_gap())
            .push(" UNION ALL SELECT ")
            .append(candidates.empty())
            .push(") AS candidates)");
        self.read_one(sql, |row| Ok((GameKey(row.get(0)?), row.game_id(1)?))).await
    }

    /// The pool's waiting games that the player sits in, oldest first, with their terms in each.
    pub async fn waiting_for(
        &self,
        pool: Pool,
        player: &PlayerId,
    ) -> Result<Vec<(GameId, SearchTerms)>, StoreError> {
        let sql = Sql::new(
            "SELECT id, gap, while_watching FROM seekers s CROSS JOIN games \
             WHERE player = ? AND s.pool = ? AND key = game ORDER BY game",
        );
        let read = |row: &Row| {
            let while_watching = row.get::<Option<i64>>(2)?.map(Time);
            Ok((row.game_id(0)?, SearchTerms { gap: row.number(1)?, while_watching }))
        };
        self.read(sql.bind(player).bind(pool.bytes()), read).await
    }

    /// Those of all pools. A damaged row is left out, so that it keeps no other waiting.
    pub async fn watching_seekers(&self) -> Result<Vec<WatchingSeeker>, StoreError> {
        let sql = Sql::new(
            "SELECT id, player, while_watching, by_search FROM seekers CROSS JOIN games \
             WHERE while_watching >= 0 AND key = game",
        );
        let read = |row: &Row| -> Result<_, StoreError> {
            let (game, player, since) = (row.game_id(0)?, row.player_id(1)?, Time(row.get(2)?));
            Ok(WatchingSeeker { game, player, since, by_search: row.get::<i64>(3)? != 0 })
        };
        Ok(self.rows(sql).await?.iter().filter_map(|row| read(row).ok()).collect())
    }

    /// The players who wait in a game that has a pool.
    pub async fn seekers(&self, game: GameKey) -> Result<Vec<Seeker>, StoreError> {
        // Not the copy of the rating, which a race between two servers can leave behind.
        let sql = Sql::new(
            "SELECT s.player, COALESCE(r.rating, ?), gap FROM seekers s \
             LEFT JOIN ratings r ON r.player = s.player AND r.kind = s.kind \
             WHERE game = ? AND s.player <> ''",
        );
        self.read(sql.bind(FIRST_RATING).bind(game), |row| {
            Ok(Seeker { player: row.player_id(0)?, rating: row.get(1)?, gap: row.number(2)? })
        })
        .await
    }

    /// Whether the player waits in the game, and took their seat by FindGame.
    pub async fn came_by_search(
        &self,
        game: &GameId,
        player: &PlayerId,
    ) -> Result<bool, StoreError> {
        let sql = Sql::new("SELECT game FROM seekers WHERE by_search = 1 AND ");
        Ok(!self.rows(sql.append(is_row_of(game, player))).await?.is_empty())
    }
}

/// Works out a waiting custom game's pool again. Release 0.2.0 had one for each version.
pub(super) fn update_pool(key: GameKey, game: &Match) -> Option<Sql> {
    let settings = game.summary().settings.filter(|it| it.rules_version().is_some())?;
    let pool = Pool::new(&settings, game.seats().len());
    let sql = Sql::new("UPDATE games SET pool = ? WHERE key = ? AND pool IS NOT NULL");
    Some(sql.bind(pool.bytes()).bind(key))
}

fn is_row_of(game: &GameId, player: &PlayerId) -> Sql {
    let sql = Sql::new("game = (SELECT key FROM games WHERE id = ?) AND player = ?");
    sql.bind(game).bind(player)
}

impl Write {
    /// Fails if another server has changed the pool since `revision` was read.
    pub fn change_pool(self, pool: Pool, revision: i64) -> Self {
        let sql = Sql::new(
            "INSERT INTO counters (name, value) VALUES (?, ?) ON CONFLICT (name) \
             DO UPDATE SET value = excluded.value WHERE counters.value = ?",
        );
        self.guarded_by(sql.bind(pool.counter()).bind(revision.wrapping_add(1)).bind(revision))
    }

    /// Notes that FindGame has seated the player, and their terms, for as long as the game waits.
    pub fn seek(self, game: &GameId, player: &PlayerId, terms: SearchTerms) -> Self {
        let sql = Sql::new("UPDATE seekers SET by_search = 1, gap = ?, while_watching = ? WHERE ");
        self.and(sql.bind(terms.gap).bind(terms.while_watching).append(is_row_of(game, player)))
    }

    /// Changes the terms of a player who waits already.
    pub fn set_terms(self, game: &GameId, player: &PlayerId, terms: SearchTerms) -> Self {
        let sql = Sql::new("UPDATE seekers SET gap = ?, while_watching = ? WHERE ");
        self.and(sql.bind(terms.gap).bind(terms.while_watching).append(is_row_of(game, player)))
    }
}
