//! The operator's ladders. Their ratings are with all others.

use prost::Message;

use super::{
    Store, StoreError, Write,
    database::sql::{Row, Sql},
};
use crate::{api as pb, matches::Match};

pub const SELECT_LADDERS: &str = "SELECT number, closed, body, name FROM ladders";

/// A row of [`SELECT_LADDERS`], with its number.
pub fn read_ladder(row: &Row) -> Result<(u32, pb::Ladder), StoreError> {
    let name: &str = row.get(3)?;
    let ladder = pb::Ladder::decode(row.get::<&[u8]>(2)?).ok().filter(|it| it.name == name);
    let ladder =
        ladder.ok_or_else(|| StoreError::Damaged(format!("ladder {name} cannot be decoded")))?;
    Ok((row.number(0)?, pb::Ladder { closed: row.get::<i64>(1)? != 0, ..ladder }))
}

impl Store {
    pub async fn ladder(&self, name: &str) -> Result<Option<pb::Ladder>, StoreError> {
        let sql = Sql::new(SELECT_LADDERS).push(" WHERE name = ?").bind(name);
        self.read_one(sql, |row| Ok(read_ladder(row)?.1)).await
    }

    /// Newest first, from before a number. A damaged one is left out, so that it hides no other.
    pub async fn ladders(
        &self,
        before: u32,
        count: u32,
    ) -> Result<Vec<(u32, pb::Ladder)>, StoreError> {
        let sql = Sql::new(SELECT_LADDERS).push(" WHERE number < ? ORDER BY number DESC LIMIT ?");
        let rows = self.rows(sql.bind(before).bind(count)).await?;
        Ok(rows.iter().filter_map(|row| read_ladder(row).ok()).collect())
    }

    pub async fn count_ladders(&self) -> Result<u32, StoreError> {
        let sql = Sql::new("SELECT COALESCE(MAX(number), 0) FROM ladders");
        Ok(self.read_one(sql, |row| row.number(0)).await?.unwrap_or_default())
    }
}

impl Write {
    /// Fails if the name or the number is taken.
    pub fn add_ladder(self, number: u32, ladder: &pb::Ladder) -> Self {
        let sql = Sql::new("INSERT INTO ladders (name, number, closed, body) VALUES (?, ?, 0, ?)");
        self.and(sql.bind(ladder.name.as_str()).bind(number).bind(ladder.encode_to_vec()))
    }

    pub fn close_ladder(self, name: &str) -> Self {
        self.and(Sql::new("UPDATE ladders SET closed = 1 WHERE name = ?").bind(name))
    }

    /// Fails if the game is on a ladder that has been closed.
    pub fn check_ladder_open(self, game: &Match) -> Self {
        let sql = Sql::new("UPDATE ladders SET closed = 0 WHERE name = ? AND closed = 0");
        if game.is_on_a_ladder() { self.guarded_by(sql.bind(game.ladder().name)) } else { self }
    }
}
