//! A player's tokens, one for each device, and the codes that sign another in.

use super::accounts::{CredentialHash, own_credential};
use crate::{
    matches::{PlayerId, Time},
    store::{
        Store, StoreError, Write,
        database::sql::{Row, Sql},
    },
};

/// A credential that has not been signed out. The player's first may be a JWT's subject instead.
pub struct StoredToken {
    pub hash: CredentialHash,
    /// `None` for the first.
    pub signed_in: Option<Time>,
    /// For a rotated token that has not been used yet: the one that its first use ends.
    pub replaces: Option<CredentialHash>,
}

impl StoredToken {
    fn read(row: &Row) -> Result<Self, StoreError> {
        let hash = |bytes: &[u8]| {
            bytes.try_into().map_err(|_| StoreError::Damaged("a token's hash is malformed".into()))
        };
        Ok(Self {
            hash: hash(row.get(0)?)?,
            signed_in: row.get::<Option<i64>>(1)?.map(Time),
            replaces: row.get::<Option<&[u8]>>(2)?.map(hash).transpose()?,
        })
    }

    /// Whether signing that token out ends this one.
    pub fn goes_with(&self, token: &CredentialHash) -> bool {
        self.hash == *token || self.replaces == Some(*token)
    }
}

impl Store {
    /// Oldest first.
    pub async fn tokens(&self, player: &PlayerId) -> Result<Vec<StoredToken>, StoreError> {
        let sql =
            "SELECT hash, signed_in, replaces FROM credentials WHERE player = ? AND pending <> 2";
        let mut tokens = self.read(Sql::new(sql).bind(player), StoredToken::read).await?;
        tokens.sort_by_key(|token| token.signed_in);
        Ok(tokens)
    }

    /// Whom the code signs in, unless it has expired.
    pub async fn player_of_code(
        &self,
        code: &CredentialHash,
        now: Time,
    ) -> Result<Option<PlayerId>, StoreError> {
        let sql = Sql::new("SELECT player FROM sign_in_codes WHERE hash = ? AND expires > ?");
        self.read_one(sql.bind(&code[..]).bind(now), |row| row.player_id(0)).await
    }
}

impl Write {
    /// Fails if the player has been erased, or if the caller's token has ended since it was checked.
    pub fn by_device(self, player: &PlayerId, token: Option<&CredentialHash>) -> Self {
        let exists = Sql::new("UPDATE players SET age = age WHERE id = ?");
        let works = "UPDATE credentials SET pending = 0 WHERE hash = ? AND pending = 0";
        let check =
            |write: Self, hash: &CredentialHash| write.guarded_by(Sql::new(works).bind(&hash[..]));
        token.into_iter().fold(self.guarded_by(exists.bind(player)), check)
    }

    /// Fails if the player has a token that was not among these, and would escape what follows.
    pub fn if_no_token_but(self, player: &PlayerId, tokens: &[StoredToken]) -> Self {
        let sql = Sql::new(
            "UPDATE players SET age = age WHERE id = ? AND NOT EXISTS \
             (SELECT 1 FROM credentials WHERE player = id AND pending <> 2 AND hash NOT IN ",
        );
        // One more, since a list may not be empty.
        let hashes = tokens.iter().map(|it| it.hash).chain([own_credential(player)]);
        self.lock_player(player).guarded_by(sql.bind(player).list(hashes.map(Vec::from)).push(")"))
    }

    /// Sets a token beside the one in use, in place of any other that was never used.
    pub fn add_pending(
        self,
        in_use: &CredentialHash,
        player: &PlayerId,
        new: &CredentialHash,
    ) -> Self {
        let forget = Sql::new("DELETE FROM credentials WHERE player = ? AND replaces = ?");
        let insert = Sql::new(
            "INSERT INTO credentials (hash, player, pending, signed_in, replaces) \
             SELECT ?, player, 1, signed_in, hash FROM credentials WHERE hash = ?",
        );
        self.by_device(player, Some(in_use))
            .and(forget.bind(player).bind(&in_use[..]))
            .and(insert.bind(&new[..]).bind(&in_use[..]))
    }

    /// Puts a rotated token in the old one's place. Fails if either has changed since it was read.
    pub fn replace_token(self, old: &CredentialHash, new: &CredentialHash) -> Self {
        let revoke = Sql::new("DELETE FROM credentials WHERE hash = ?");
        let activate =
            "UPDATE credentials SET pending = 0, replaces = NULL WHERE hash = ? AND pending = 1";
        self.guarded_by(revoke.bind(&old[..])).guarded_by(Sql::new(activate).bind(&new[..]))
    }

    /// Also takes back the player's code, which one of these tokens may have made.
    pub fn sign_out(self, player: &PlayerId, tokens: &[CredentialHash]) -> Self {
        let delete =
            "DELETE FROM credentials WHERE hash = ? AND (signed_in IS NOT NULL OR pending = 1)";
        let retire = "UPDATE credentials SET pending = 2 WHERE hash = ?";
        let end = |write: Self, hash: &CredentialHash| {
            write.and(Sql::new(delete).bind(&hash[..])).and(Sql::new(retire).bind(&hash[..]))
        };
        let code = Sql::new("DELETE FROM sign_in_codes WHERE player = ?").bind(player);
        tokens.iter().fold(self.and(code), end)
    }

    /// In place of any other that the player has.
    pub fn set_sign_in_code(self, player: &PlayerId, code: &CredentialHash, expires: Time) -> Self {
        let sql = Sql::new(
            "INSERT INTO sign_in_codes (player, hash, expires) VALUES (?, ?, ?) \
             ON CONFLICT (player) DO UPDATE SET hash = excluded.hash, expires = excluded.expires",
        );
        self.and(sql.bind(player).bind(&code[..]).bind(expires))
    }

    /// Fails if the code has been used or replaced since it was read.
    pub fn sign_in(
        self,
        player: &PlayerId,
        code: &CredentialHash,
        token: &CredentialHash,
        now: Time,
    ) -> Self {
        let spend = Sql::new("DELETE FROM sign_in_codes WHERE hash = ?");
        let insert =
            "INSERT INTO credentials (hash, player, pending, signed_in) VALUES (?, ?, 0, ?)";
        self.guarded_by(spend.bind(&code[..]))
            .and(Sql::new(insert).bind(&token[..]).bind(player).bind(now))
    }
}
