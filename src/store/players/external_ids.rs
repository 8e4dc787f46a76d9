//! The integrator's own ids for players, and the JWT subjects that they are.

use super::accounts::CredentialHash;
use crate::{
    matches::PlayerId,
    store::{
        Store, StoreError, Write,
        database::sql::{Sql, Value},
    },
};

/// The player who has an external id.
pub struct Holder {
    pub player: PlayerId,
    /// The hash of the issuer and subject, once a JWT has stood for this player.
    pub subject: Option<Vec<u8>>,
}

impl Store {
    pub async fn holder_of(&self, external_id: &str) -> Result<Option<Holder>, StoreError> {
        let sql = Sql::new("SELECT player, subject FROM external_ids WHERE external_id = ?");
        self.read_one(sql.bind(external_id), |row| {
            Ok(Holder { player: row.player_id(0)?, subject: row.get(1)? })
        })
        .await
    }

    /// The subject that has signed in as the player, or has been linked to them.
    pub async fn subject_of(&self, player: &PlayerId) -> Result<Option<Vec<u8>>, StoreError> {
        let sql = Sql::new("SELECT subject FROM external_ids WHERE player = ?").bind(player);
        Ok(self.read_one(sql, |row| row.get(0)).await?.flatten())
    }

    /// The player that a JWT's subject has made, or has signed in as.
    pub async fn player_of_subject(
        &self,
        subject: &CredentialHash,
    ) -> Result<Option<PlayerId>, StoreError> {
        let sql = Sql::new(
            "SELECT player FROM credentials WHERE hash = ? \
             UNION ALL SELECT player FROM external_ids WHERE subject = ?",
        );
        self.read_one(sql.bind(&subject[..]).bind(&subject[..]), |row| row.player_id(0)).await
    }
}

impl Write {
    /// For a player whom the same write adds. Fails if another has the id or the subject.
    pub fn add_external_id(
        self,
        player: &PlayerId,
        external_id: &str,
        subject: Option<&CredentialHash>,
    ) -> Self {
        let sql =
            Sql::new("INSERT INTO external_ids (player, external_id, subject) VALUES (?, ?, ?)");
        self.and(sql.bind(player).bind(external_id).bind(subject.map(|hash| hash.to_vec())))
    }

    /// Notes that a player has this id and is this subject. Fails if they have been erased, if
    /// they are another subject already, or if another player has either.
    pub fn link(
        self,
        player: &PlayerId,
        external_id: Option<&str>,
        subject: &CredentialHash,
    ) -> Self {
        let sql = Sql::new(
            "INSERT INTO external_ids (player, external_id, subject) \
             SELECT id, ?, ? FROM players WHERE id = ? ON CONFLICT (player) \
             DO UPDATE SET external_id = excluded.external_id, subject = excluded.subject \
             WHERE external_ids.subject IS NULL OR external_ids.subject = excluded.subject",
        );
        let external_id = Value::Text(external_id.map(String::from));
        self.guarded_by(sql.bind(external_id).bind(&subject[..]).bind(player))
    }

    /// Fails if the subject has made a player of its own meanwhile, and keeps it from doing so.
    pub fn reserve_subject(self, player: &PlayerId, subject: &CredentialHash) -> Self {
        let sql = Sql::new("INSERT INTO credentials (hash, player, pending) VALUES (?, ?, 2)");
        self.and(sql.bind(&subject[..]).bind(player))
    }

    pub fn release_external_id(self, player: &PlayerId) -> Self {
        self.and(
            Sql::new("UPDATE external_ids SET external_id = NULL WHERE player = ?").bind(player),
        )
    }
}
