//! Players, and the hashes by which they are recognised.

use crate::{
    matches::{PlayerId, profile::Profile},
    store::{Store, StoreError, Write, database::sql::Sql},
};

/// The SHA-256 of a token, or of a JWT's issuer and subject.
pub type CredentialHash = [u8; 32];

/// A credential that no row holds, and that is valid for as long as the player exists. It is the
/// 32 hex digits of their id, which nobody can find a token to hash to.
pub fn own_credential(player: &PlayerId) -> CredentialHash {
    player.as_str().as_bytes().try_into().unwrap_or_default()
}

/// Reverses [`own_credential`].
pub fn owner_of(hash: &CredentialHash) -> Option<PlayerId> {
    PlayerId::parse(str::from_utf8(hash).ok()?)
}

#[derive(Clone)]
pub struct Credential {
    pub player: PlayerId,
    /// A rotated token that has not been used yet.
    pub is_pending: bool,
}

impl Store {
    pub async fn profile(&self, player: &PlayerId) -> Result<Option<Profile>, StoreError> {
        let sql = Sql::new(
            "SELECT name, COALESCE(age, 0), \
                 (SELECT external_id FROM external_ids WHERE player = id), \
                 (SELECT COUNT(*) FROM suspensions WHERE player = id) \
             FROM players WHERE id = ?",
        );
        self.read_one(sql.bind(player), |row| {
            Ok(Profile {
                name: row.get(0)?,
                age: row.number(1).ok().filter(|&age| age > 0),
                external_id: row.get(2)?,
                is_suspended: row.get::<i64>(3)? > 0,
            })
        })
        .await
    }

    /// The one credential that the player is using.
    pub async fn active_credential(
        &self,
        player: &PlayerId,
    ) -> Result<Option<CredentialHash>, StoreError> {
        let sql =
            Sql::new("SELECT hash FROM credentials WHERE player = ? AND pending = 0").bind(player);
        Ok(self.read_one(sql, |row| Ok(row.get::<&[u8]>(0)?.try_into().ok())).await?.flatten())
    }
}

impl Write {
    pub fn add_player(self, player: &PlayerId, profile: &Profile, hash: &CredentialHash) -> Self {
        let insert = Sql::new("INSERT INTO players (id, name, age) VALUES (?, ?, ?)");
        let credential =
            Sql::new("INSERT INTO credentials (hash, player, pending) VALUES (?, ?, 0)");
        self.and(insert.bind(player).bind(profile.name.as_str()).bind(profile.age.map(i64::from)))
            .and(credential.bind(&hash[..]).bind(player))
    }

    /// Orders this commit before, or after, any other server's that locks the same player.
    pub(in crate::store) fn lock_player(self, player: &PlayerId) -> Self {
        self.and(Sql::new("UPDATE players SET age = age WHERE id = ?").bind(player))
    }

    pub fn rename(self, player: &PlayerId, name: &str) -> Self {
        self.and(Sql::new("UPDATE players SET name = ? WHERE id = ?").bind(name).bind(player))
    }

    pub fn set_age(self, player: &PlayerId, age: Option<u32>) -> Self {
        let sql = Sql::new("UPDATE players SET age = ? WHERE id = ?");
        self.and(sql.bind(age.map(i64::from)).bind(player))
    }

    /// Sets a token beside the one in use, in place of any other that was never used.
    pub fn add_pending(
        self,
        in_use: &CredentialHash,
        player: &PlayerId,
        hash: &CredentialHash,
    ) -> Self {
        let forget = Sql::new("DELETE FROM credentials WHERE player = ? AND pending = 1");
        let insert = Sql::new("INSERT INTO credentials (hash, player, pending) VALUES (?, ?, 1)");
        // Touching the token in use orders this after, or before, whatever ends that token.
        self.guarded_by(
            Sql::new("UPDATE credentials SET pending = 0 WHERE hash = ?").bind(&in_use[..]),
        )
        .and(forget.bind(player))
        .and(insert.bind(&hash[..]).bind(player))
    }

    /// Fails if the credential has gone since it was read.
    pub fn revoke(self, hash: &CredentialHash) -> Self {
        self.guarded_by(Sql::new("DELETE FROM credentials WHERE hash = ?").bind(&hash[..]))
    }

    pub fn activate(self, hash: &CredentialHash) -> Self {
        let sql = Sql::new("UPDATE credentials SET pending = 0 WHERE hash = ? AND pending = 1");
        self.guarded_by(sql.bind(&hash[..]))
    }

    pub fn erase_player(self, player: &PlayerId) -> Self {
        let tables = [
            "credentials WHERE player = ?",
            "players WHERE id = ?",
            "external_ids WHERE player = ?",
            "ratings WHERE player = ?",
            "receipts WHERE player = ?",
        ];
        let erase = |write: Self, rows| write.and(Sql::new("DELETE FROM ").push(rows).bind(player));
        tables.into_iter().fold(self, erase)
    }
}
