//! What a server asks on behalf of many streams or commands at once. On PostgreSQL each question is
//! one query, however many they are.

use std::collections::HashMap;

use super::{
    CredentialHash, GameKey, Store, StoreError,
    database::sql::{Row, Sql, Value},
    index_rows::{OUT_OF_GAME, player_tag},
    listings::unfinished_filter_keys,
    log::{LAST_SEQUENCE, LogEnd},
    players::{Credential, own_credential, owner_of},
};
use crate::{
    api as pb,
    matches::{GameId, PlayerId},
};

impl Store {
    /// Where each game's log ends. Erased games are left out, and so is one whose end is damaged.
    pub async fn log_ends(
        &self,
        games: &[GameKey],
    ) -> Result<HashMap<GameKey, LogEnd>, StoreError> {
        let sql = Sql::new("SELECT key, ").push(LAST_SEQUENCE).push(
            ", (SELECT checksum FROM events WHERE game = key ORDER BY sequence DESC LIMIT 1) \
             FROM games WHERE key ",
        );
        let rows = self.rows_for(sql, games.iter().map(|&game| game.into()).collect()).await?;
        let read = |row: &Row| Some((GameKey(row.get(0).ok()?), LogEnd::read(row, 1, 2).ok()?));
        Ok(rows.iter().filter_map(read).collect())
    }

    /// Erased games are left out.
    pub async fn chat_revisions(
        &self,
        games: &[GameKey],
    ) -> Result<HashMap<GameKey, u32>, StoreError> {
        let sql = Sql::new("SELECT key, chat_revision FROM games WHERE key ");
        let rows = self.rows_for(sql, games.iter().map(|&game| game.into()).collect()).await?;
        let read = |row: &Row| Some((GameKey(row.get(0).ok()?), row.number(1).ok()?));
        Ok(rows.iter().filter_map(read).collect())
    }

    /// Those of the hashes that stand for a player.
    pub async fn credentials(
        &self,
        hashes: &[CredentialHash],
    ) -> Result<HashMap<CredentialHash, Credential>, StoreError> {
        let (mut stored, mut owners) = (Vec::new(), Vec::new());
        for hash in hashes {
            match owner_of(hash) {
                Some(owner) => owners.push((&owner).into()),
                None => stored.push(hash[..].into()),
            }
        }
        let sql =
            Sql::new("SELECT hash, player, replaces FROM credentials WHERE pending <> 2 AND hash ");
        let stored = self.rows_for(sql, stored).await?;
        let owners = self.rows_for(Sql::new("SELECT id FROM players WHERE id "), owners).await?;
        // A damaged row is left out, so that it fails nobody else's look-up.
        let read_stored = |row: &Row| {
            let replaces = row.get::<Option<&[u8]>>(2).ok()?.map(TryInto::try_into).transpose();
            let (player, replaces) = (row.player_id(1).ok()?, replaces.ok()?);
            Some((row.get::<&[u8]>(0).ok()?.try_into().ok()?, Credential { player, replaces }))
        };
        let owners = owners.iter().filter_map(|row| row.player_id(0).ok());
        let owners =
            owners.map(|player| (own_credential(&player), Credential { player, replaces: None }));
        Ok(stored.iter().filter_map(read_stored).chain(owners).collect())
    }

    /// [`Self::unfinished_games`] for each of the players, in their order.
    pub async fn unfinished_games_of_each(
        &self,
        players: &[PlayerId],
        kinds: &[pb::GameKind],
    ) -> Result<Vec<Vec<(GameId, u32)>>, StoreError> {
        let sql = Sql::new("SELECT tag, id, ").push(LAST_SEQUENCE);
        let sql = sql.push(" FROM listings l JOIN games ON key = l.game WHERE shelf IN ");
        let sql = sql
            .list(unfinished_filter_keys(kinds))
            .push(" AND seats < ? AND tag ")
            .bind(OUT_OF_GAME);
        let tags: Vec<String> = players.iter().map(player_tag).collect();
        let rows = self.rows_for(sql, tags.iter().map(|tag| tag.as_str().into()).collect()).await?;
        let mut games = HashMap::<&str, Vec<_>>::new();
        for row in &rows {
            // A damaged row must not keep every other player's games from being polled.
            if let (Ok(id), Ok(sequence)) = (row.game_id(1), row.number(2)) {
                games.entry(row.get(0)?).or_default().push((id, sequence));
            }
        }
        Ok(tags.iter().map(|tag| games.remove(tag.as_str()).unwrap_or_default()).collect())
    }

    /// `sql` ends with the column that must hold one of the keys.
    pub(super) async fn rows_for(
        &self,
        sql: Sql,
        keys: Vec<Value>,
    ) -> Result<Vec<Row>, StoreError> {
        let mut rows = Vec::new();
        let queries = self.readers.dialect().with_keys(keys, |keys| sql.clone().append(keys));
        for query in queries {
            rows.extend(self.rows(query).await?);
        }
        Ok(rows)
    }
}
