//! Players, and the hashes by which they are recognised.

use crate::{
    matches::{
        PlayerId,
        profile::{Profile, folded_name},
    },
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
    /// For a rotated token that has not been used yet: the one that its first use ends.
    pub replaces: Option<CredentialHash>,
}

impl Store {
    pub async fn profile(&self, player: &PlayerId) -> Result<Option<Profile>, StoreError> {
        let sql = Sql::new(
            "SELECT name, COALESCE(age, 0), \
                 (SELECT external_id FROM external_ids WHERE player = id), \
                 (SELECT COUNT(*) FROM suspensions WHERE player = id), \
                 (SELECT 1 FROM blocks WHERE player = id LIMIT 1) IS NOT NULL \
             FROM players WHERE id = ?",
        );
        self.read_one(sql.bind(player), |row| {
            Ok(Profile {
                name: row.get(0)?,
                age: row.number(1).ok().filter(|&age| age > 0),
                external_id: row.get(2)?,
                is_suspended: row.get::<i64>(3)? > 0,
                has_blocks: row.get(4)?,
            })
        })
        .await
    }

    /// The subject that the player is linked to, or else the credential that they began with.
    pub async fn first_credential(
        &self,
        player: &PlayerId,
    ) -> Result<Option<CredentialHash>, StoreError> {
        let sql = Sql::new(
            "SELECT COALESCE((SELECT subject FROM external_ids WHERE player = c.player), hash) \
             FROM credentials c WHERE player = ? AND signed_in IS NULL AND pending <> 1",
        );
        let hash = self.read_one(sql.bind(player), |row| Ok(row.get::<&[u8]>(0)?.try_into().ok()));
        Ok(hash.await?.flatten())
    }
}

impl Write {
    pub fn add_player(self, player: &PlayerId, profile: &Profile, hash: &CredentialHash) -> Self {
        let insert = "INSERT INTO players (id, name, folded_name, age) VALUES (?, ?, ?, ?)";
        let insert = Sql::new(insert).bind(player).bind(profile.name.as_str());
        let insert = insert.bind(folded_name(&profile.name).into_bytes());
        let credential =
            Sql::new("INSERT INTO credentials (hash, player, pending) VALUES (?, ?, 0)");
        self.and(insert.bind(profile.age.map(i64::from)))
            .and(credential.bind(&hash[..]).bind(player))
    }

    /// Orders this commit before, or after, any other server's that locks the same player.
    pub(in crate::store) fn lock_player(self, player: &PlayerId) -> Self {
        self.and(Sql::new("UPDATE players SET age = age WHERE id = ?").bind(player))
    }

    pub fn rename(self, player: &PlayerId, name: &str) -> Self {
        let sql = Sql::new("UPDATE players SET name = ?, folded_name = ? WHERE id = ?");
        self.and(sql.bind(name).bind(folded_name(name).into_bytes()).bind(player))
    }

    pub fn set_age(self, player: &PlayerId, age: Option<u32>) -> Self {
        let sql = Sql::new("UPDATE players SET age = ? WHERE id = ?");
        self.and(sql.bind(age.map(i64::from)).bind(player))
    }

    pub fn erase_player(self, player: &PlayerId) -> Self {
        let tables = [
            "credentials WHERE player = ?",
            "players WHERE id = ?",
            "external_ids WHERE player = ?",
            "ratings WHERE player = ?",
            "receipts WHERE player = ?",
            "sign_in_codes WHERE player = ?",
            "blocks WHERE player = ?",
            "blocks WHERE blocked = ?",
        ];
        let erase = |write: Self, rows| write.and(Sql::new("DELETE FROM ").push(rows).bind(player));
        tables.into_iter().fold(self.erase_messages_by(player), erase)
    }
}
