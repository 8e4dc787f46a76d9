//! Receipts, by which a request that is sent again gets its first reply.

use prost::Message;
use sha2::{Digest, Sha256};

use super::{
    GameKey, Store, StoreError, Write,
    database::sql::{Sql, Value},
};
use crate::{
    api::ErrorReason,
    limits::MAX_REQUEST_ID_BYTES,
    matches::{GameId, PlayerId, Refusal},
};

/// Identifies a request across retries. A receipt stores it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RequestKey {
    /// A hash of the caller and the request id.
    pub request: i64,
    /// A hash of the whole request. It only catches a reused id, so it can be short.
    pub(super) fingerprint: i32,
}

fn hash<const N: usize>(first: &[u8], second: &[u8]) -> [u8; N] {
    let hash = Sha256::new_with_prefix(first).chain_update([0]).chain_update(second).finalize();
    std::array::from_fn(|at| hash[at])
}

impl RequestKey {
    /// `None` for a request without an id.
    pub fn new(
        caller: &PlayerId,
        request_id: &str,
        method: &str,
        request: &impl Message,
    ) -> Result<Option<Self>, Refusal> {
        if request_id.len() > MAX_REQUEST_ID_BYTES {
            let problem = format!("is longer than the limit of {MAX_REQUEST_ID_BYTES} bytes");
            return Err(Refusal::invalid("request_id", problem));
        }
        Ok((!request_id.is_empty()).then(|| Self {
            request: i64::from_le_bytes(hash(caller.as_str().as_bytes(), request_id.as_bytes())),
            fingerprint: i32::from_le_bytes(hash(method.as_bytes(), &request.encode_to_vec())),
        }))
    }

    pub(super) fn check_same(self, fingerprint: i64) -> Result<(), Refusal> {
        if fingerprint != i64::from(self.fingerprint) {
            let message = "this request id was used for another request; give each its own";
            return Err(Refusal::new(ErrorReason::RequestIdReused, message));
        }
        Ok(())
    }
}

impl Store {
    /// The first event of the command with this key, if it was committed.
    pub async fn receipt_in_game(
        &self,
        game: GameKey,
        request_key: RequestKey,
    ) -> Result<Option<u32>, Refusal> {
        let sql =
            Sql::new("SELECT fingerprint, sequence FROM events WHERE game = ? AND request = ?");
        let read = |row: &super::Row| Ok((row.get(0)?, row.number(1)?));
        let receipt = self.read_one(sql.bind(game).bind(request_key.request), read).await?;
        receipt
            .map(|(fingerprint, first)| request_key.check_same(fingerprint).map(|()| first))
            .transpose()
    }

    /// The game that the call with this key created or found, and where its log then ended.
    pub async fn receipt_for_game(
        &self,
        player: &PlayerId,
        request_key: RequestKey,
    ) -> Result<Option<(GameId, u32)>, Refusal> {
        let sql =
            "SELECT fingerprint, game_id, sequence FROM receipts WHERE player = ? AND request = ?";
        let read = |row: &super::Row| -> Result<_, StoreError> {
            Ok((row.get(0)?, (row.game_id(1)?, row.number(2)?)))
        };
        let receipt =
            self.read_one(Sql::new(sql).bind(player).bind(request_key.request), read).await?;
        receipt
            .map(|(fingerprint, game)| request_key.check_same(fingerprint).map(|()| game))
            .transpose()
    }
}

impl Write {
    /// Keeps the receipt of a call that creates or finds a game, if it has a request id. The `game`
    /// of CreateTournament is the tournament.
    pub fn keep_receipt(
        self,
        player: &PlayerId,
        request_key: Option<RequestKey>,
        game: impl Into<Value>,
        sequence: u32,
    ) -> Self {
        let Some(RequestKey { request, fingerprint }) = request_key else { return self };
        let sql = Sql::new(
            "INSERT INTO receipts (player, request, fingerprint, game_id, sequence) \
             VALUES (?, ?, ?, ?, ?)",
        );
        self.and(sql.bind(player).bind(request).bind(fingerprint).bind(game).bind(sequence))
    }
}
