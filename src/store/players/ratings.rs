//! Players' ratings, and the leaders among them.

use sha2::{Digest, Sha256};

use crate::{
    api as pb,
    matches::{
        GameId, PlayerId,
        rating::{Ladder, leader_score},
    },
    store::{
        Store, StoreError, Write,
        database::sql::{Row, Sql},
    },
};

const RATING_COLUMNS: &str =
    "kind, rating, uncertainty, games, wins, custom_game, ladder, game_kind";

/// The `kind` of a ladder's rows. Where a `GameKind` does not tell it apart, it is a hash of a name.
pub fn ladder_key(ladder: &Ladder) -> i64 {
    let hash = match (&*ladder.name, &*ladder.custom_game) {
        ("", "") => return ladder.kind as i64,
        ("", custom_game) => Sha256::digest(custom_game),
        // No game's name holds a space.
        (name, _) => Sha256::digest(format!("ladder {name}")),
    };
    // Negative, so that it is no `GameKind`.
    i64::from_be_bytes(std::array::from_fn(|at| hash[at])) >> 1 | -1 << 62
}

fn read_rating(row: &Row) -> Result<pb::Rating, StoreError> {
    let (custom_game, ladder): (String, String) = (row.get(5)?, row.get(6)?);
    Ok(pb::Rating {
        kind: match (&*ladder, &*custom_game) {
            ("", "") => row.number(0)?,
            (_, "") => row.number(7)?,
            _ => pb::GameKind::Custom.into(),
        },
        custom_game,
        ladder,
        rating: row.get(1)?,
        uncertainty: row.get(2)?,
        games: row.number(3)?,
        wins: row.number(4)?,
    })
}

impl Store {
    /// One for each kind of game, and each ladder, in which the player has finished a rated game.
    pub async fn ratings(&self, player: &PlayerId) -> Result<Vec<pb::Rating>, StoreError> {
        let sql = Sql::new("SELECT ").push(RATING_COLUMNS).push(" FROM ratings WHERE player = ?");
        self.read(sql.bind(player), read_rating).await
    }

    /// The rating and uncertainty that a player of this running game had when they were erased.
    pub async fn erased_rating(
        &self,
        game: &GameId,
        player: &PlayerId,
    ) -> Result<Option<(f64, f64)>, StoreError> {
        let sql = Sql::new(
            "SELECT rating, uncertainty FROM erased_ratings \
             WHERE game = (SELECT key FROM games WHERE id = ?) AND player = ?",
        );
        self.read_one(sql.bind(game).bind(player), |row| Ok((row.get(0)?, row.get(1)?))).await
    }

    /// By seat. Empty for a game that was rated by a release which did not keep them.
    pub async fn precision_gains(&self, game: &GameId) -> Result<Vec<f64>, StoreError> {
        let sql = Sql::new("SELECT precision_gains FROM games WHERE id = ?").bind(game);
        let bytes: Option<Vec<u8>> = self.read_one(sql, |row| row.get(0)).await?.flatten();
        Ok(bytes
            .unwrap_or_default()
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(f64::from_be_bytes)
            .collect())
    }

    /// Best first, from below a score and player. Leaves out the suspended.
    pub async fn leaders(
        &self,
        ladder: &Ladder,
        below: (f64, &str),
        count: u32,
    ) -> Result<Vec<pb::Player>, StoreError> {
        let sql = Sql::new("SELECT ").push(RATING_COLUMNS).push(
            ", id, name FROM ratings JOIN players ON id = player \
             WHERE kind = ? AND (standing, player) < (?, ?) \
             AND NOT EXISTS (SELECT 1 FROM suspensions s WHERE s.player = ratings.player) \
             ORDER BY standing DESC, player DESC LIMIT ?",
        );
        let sql = sql.bind(ladder_key(ladder)).bind(below.0).bind(below.1).bind(count);
        self.read(sql, |row| {
            let ratings = vec![read_rating(row)?];
            Ok(pb::Player { id: row.get(8)?, name: row.get(9)?, ratings, ..Default::default() })
        })
        .await
    }
}

impl Write {
    /// Fails unless the stored rating is still `old`. A rating of no games has no row.
    pub fn replace_rating(self, player: &PlayerId, old: &pb::Rating, new: &pb::Rating) -> Self {
        let kind = ladder_key(&Ladder::of(new));
        let values = |sql: Sql| {
            let sql = sql.bind(leader_score(new)).bind(new.rating).bind(new.uncertainty);
            sql.bind(new.games).bind(new.wins)
        };
        let if_unchanged = |sql: Sql| {
            let sql = sql.push(" WHERE player = ? AND kind = ? AND games = ? AND rating = ?");
            sql.bind(player).bind(kind).bind(old.games).bind(old.rating)
        };
        let write = if old.games == 0 {
            let insert = Sql::new(
                "INSERT INTO ratings \
                 (standing, rating, uncertainty, games, wins, player, kind, custom_game, ladder, \
                 game_kind) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
            );
            // A player who resigned earlier may have been erased since.
            let orphan = "DELETE FROM ratings WHERE player = ? \
                          AND NOT EXISTS (SELECT 1 FROM players WHERE id = ratings.player)";
            let insert = values(insert).bind(player).bind(kind).bind(new.custom_game.as_str());
            self.guarded_by(insert.bind(new.ladder.as_str()).bind(new.kind))
                .and(Sql::new(orphan).bind(player))
        } else if new.games == 0 {
            self.guarded_by(if_unchanged(Sql::new("DELETE FROM ratings")))
        } else {
            let update =
                "UPDATE ratings SET standing = ?, rating = ?, uncertainty = ?, games = ?, wins = ?";
            self.guarded_by(if_unchanged(values(Sql::new(update))))
        };
        let copies = Sql::new("UPDATE seekers SET rating = ? WHERE player = ? AND kind = ?");
        write.and(copies.bind(new.rating).bind(player).bind(kind))
    }

    /// Keeps what a game has added to the precision of each seat's rating, for an annulment.
    pub fn keep_precision_gains(self, game: &GameId, gains: &[f64]) -> Self {
        let bytes: Vec<u8> = gains.iter().copied().flat_map(f64::to_be_bytes).collect();
        let sql = Sql::new("UPDATE games SET precision_gains = ? WHERE id = ?");
        self.and(sql.bind(bytes).bind(game))
    }

    /// Fails if the game has been annulled or erased meanwhile.
    pub fn annul(self, game: &GameId) -> Self {
        let sql = Sql::new("UPDATE games SET annulled = 1 WHERE id = ? AND annulled = 0");
        self.guarded_by(sql.bind(game))
    }

    /// Keeps the rating of a player who is about to be erased, until this game of theirs ends.
    pub fn keep_rating(self, game: &GameId, ladder: &Ladder, player: &PlayerId) -> Self {
        // Touching the game orders this before, or after, a commit in which another server ends it.
        let touch = Sql::new("UPDATE games SET status = status WHERE id = ?");
        let keep = Sql::new(
            "INSERT INTO erased_ratings (game, player, rating, uncertainty) \
             SELECT key, player, rating, uncertainty FROM games CROSS JOIN ratings \
             WHERE id = ? AND status = 2 AND player = ? AND kind = ?",
        );
        self.and(touch.bind(game)).and(keep.bind(game).bind(player).bind(ladder_key(ladder)))
    }
}
