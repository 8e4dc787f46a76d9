//! Whom each player has blocked.

use crate::{
    limits::MAX_BLOCKS,
    matches::PlayerId,
    store::{Store, StoreError, Write, database::sql::Sql},
};

impl Store {
    /// In order.
    pub async fn blocked_by(&self, player: &PlayerId) -> Result<Vec<PlayerId>, StoreError> {
        let sql = Sql::new("SELECT blocked FROM blocks WHERE player = ? ORDER BY blocked");
        self.read(sql.bind(player), |row| row.player_id(0)).await
    }

    pub async fn has_blocked(
        &self,
        player: &PlayerId,
        other: &PlayerId,
    ) -> Result<bool, StoreError> {
        let sql = Sql::new("SELECT player FROM blocks WHERE player = ? AND blocked = ?");
        Ok(!self.rows(sql.bind(player).bind(other)).await?.is_empty())
    }
}

impl Write {
    /// Fails if either has been erased, or the block is one too many.
    pub fn block(self, player: &PlayerId, other: &PlayerId) -> Self {
        let insert = "INSERT INTO blocks (player, blocked) VALUES (?, ?) ON CONFLICT DO NOTHING";
        let within_limit = Sql::new(
            "UPDATE players SET age = age WHERE id = ? \
             AND (SELECT COUNT(*) FROM blocks WHERE player = id) <= ?",
        );
        // Servers that lock rows in the same order do not deadlock over them.
        self.by_device(player.min(other), None)
            .by_device(player.max(other), None)
            .and(Sql::new(insert).bind(player).bind(other))
            .guarded_by(within_limit.bind(player).bind(MAX_BLOCKS))
    }

    pub fn unblock(self, player: &PlayerId, other: &PlayerId) -> Self {
        let sql = Sql::new("DELETE FROM blocks WHERE player = ? AND blocked = ?");
        self.and(sql.bind(player).bind(other))
    }
}
