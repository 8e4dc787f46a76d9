//! Invitations, as `listings` holds them: an invitee's row has no seat and no creator's bit.

use super::{
    Store, StoreError, Write,
    database::sql::Sql,
    index_rows::{creator_tag, filter_key, player_tag},
};
use crate::{
    api::{self as pb, game::Status},
    matches::{GameId, Match, PlayerId},
};

/// The waiting games to which one player may have invited another. It keeps an inbox readable.
pub const MAX_OPEN_INVITATIONS: u32 = 20;

fn waiting_filter_keys(kinds: &[pb::GameKind]) -> impl Iterator<Item = i64> {
    kinds.iter().flat_map(|&kind| [false, true].map(|it| filter_key(kind, Status::Waiting, it)))
}

/// The rest of a query for one player's open invitations to another. `c` and `i` are their rows.
fn between(sender: &PlayerId, invitee: &PlayerId, kinds: &[pb::GameKind]) -> Sql {
    let sql = Sql::new(
        " FROM listings c CROSS JOIN listings i WHERE i.tag = ? AND i.seats = 0 \
         AND i.shelf = c.shelf AND i.game = c.game AND c.tag = ? AND c.shelf IN ",
    );
    sql.bind(player_tag(invitee)).bind(creator_tag(sender)).list(waiting_filter_keys(kinds))
}

fn count(sender: &PlayerId, invitee: &PlayerId, kinds: &[pb::GameKind]) -> Sql {
    Sql::new("SELECT COUNT(*)").append(between(sender, invitee, kinds))
}

impl Store {
    pub async fn count_invitations(
        &self,
        sender: &PlayerId,
        invitee: &PlayerId,
        kinds: &[pb::GameKind],
    ) -> Result<u32, StoreError> {
        let count = self.read_one(count(sender, invitee, kinds), |row| row.number(0));
        Ok(count.await?.unwrap_or_default())
    }

    pub async fn invitations(
        &self,
        sender: &PlayerId,
        invitee: &PlayerId,
        kinds: &[pb::GameKind],
    ) -> Result<Vec<GameId>, StoreError> {
        let sql = Sql::new("SELECT (SELECT id FROM games WHERE key = c.game)");
        self.read(sql.append(between(sender, invitee, kinds)), |row| row.game_id(0)).await
    }

    /// The waiting games that a player has created.
    pub async fn waiting_games_by(
        &self,
        creator: &PlayerId,
        kinds: &[pb::GameKind],
    ) -> Result<Vec<GameId>, StoreError> {
        let sql = Sql::new(
            "SELECT id FROM listings JOIN games ON key = game WHERE tag = ? AND shelf IN ",
        );
        let sql = sql.bind(creator_tag(creator)).list(waiting_filter_keys(kinds));
        self.read(sql, |row| row.game_id(0)).await
    }

    /// The waiting games that any suspended player has created.
    pub async fn waiting_games_by_the_suspended(
        &self,
        kinds: &[pb::GameKind],
    ) -> Result<Vec<GameId>, StoreError> {
        let sql = Sql::new(
            "SELECT id FROM suspensions CROSS JOIN listings CROSS JOIN games \
             WHERE tag = 'creator ' || player AND key = game AND shelf IN ",
        );
        self.read(sql.list(waiting_filter_keys(kinds)), |row| row.game_id(0)).await
    }
}

impl Write {
    /// Fails if a new game's invitations pass the limit or meet a block, or if their sender has been
    /// suspended.
    pub fn check_invitations(self, game: &Match, kinds: &[pb::GameKind]) -> Self {
        let sender = game.creator();
        if game.open_invitations().next().is_none() {
            return self;
        }
        let allowed = Sql::new(
            "UPDATE games SET status = status WHERE id = ? \
             AND NOT EXISTS (SELECT 1 FROM suspensions WHERE player = ?)",
        );
        let within_limit = |sql: Sql, invitee| {
            let count = count(sender, invitee, kinds);
            let sql = sql.push(" AND (").append(count).push(") <= ?").bind(MAX_OPEN_INVITATIONS);
            let unblocked =
                " AND NOT EXISTS (SELECT 1 FROM blocks WHERE player = ? AND blocked = ?)";
            sql.push(unblocked)
                .bind(sender)
                .bind(invitee)
                .push(unblocked)
                .bind(invitee)
                .bind(sender)
        };
        let allowed = allowed.bind(game.id()).bind(sender);
        self.lock_player(sender).guarded_by(game.open_invitations().fold(allowed, within_limit))
    }
}
