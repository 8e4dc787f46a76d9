//! Suspensions. Each has a hash by which it recognises a person who is erased and comes back.

use super::accounts::CredentialHash;
use crate::{
    matches::PlayerId,
    store::{Store, StoreError, Write, database::sql::Sql},
};

impl Store {
    /// The first of these hashes under which someone is suspended. There must be a hash.
    pub async fn suspension_among(
        &self,
        hashes: &[CredentialHash],
    ) -> Result<Option<CredentialHash>, StoreError> {
        let sql = Sql::new("SELECT hash FROM suspensions WHERE hash IN ");
        let sql = sql.list(hashes.iter().map(|hash| &hash[..]));
        let found: Vec<Vec<u8>> = self.read(sql, |row| row.get(0)).await?;
        Ok(hashes.iter().find(|hash| found.iter().any(|found| found == *hash)).copied())
    }
}

impl Write {
    /// Takes over any suspension that an erased player left under this hash.
    pub fn suspend(self, player: &PlayerId, hash: &CredentialHash) -> Self {
        let take_over = Sql::new(
            "DELETE FROM suspensions WHERE hash = ? \
             AND NOT EXISTS (SELECT 1 FROM players WHERE id = suspensions.player)",
        );
        let insert =
            Sql::new("INSERT INTO suspensions (player, hash) VALUES (?, ?) ON CONFLICT DO NOTHING");
        // An invitation is then either stored before the suspension, and withdrawn, or refused.
        self.lock_player(player)
            .and(take_over.bind(&hash[..]))
            .and(insert.bind(player).bind(&hash[..]))
    }

    pub fn lift_suspension(self, player: &PlayerId) -> Self {
        self.and(Sql::new("DELETE FROM suspensions WHERE player = ?").bind(player))
    }
}
