//! Reading, listing and counting tournaments.

use std::collections::HashMap;

use prost::Message;

use super::rows::{ENTRANTS, HEAD, PAIRINGS, StoredTournament, TournamentHead, read_id};
use crate::{
    api::{self as pb, tournament::Status},
    matches::{PlayerId, Time, TournamentId, Who},
    store::{
        Store, StoreError, TournamentKey,
        database::sql::{Row, Sql},
    },
    tournaments::{Absences, Entrant},
};

const STATUSES: [Status; 4] = [Status::Open, Status::Running, Status::Finished, Status::Cancelled];

/// The keys of the unfinished tournaments that a player is in.
const ENTERED: &str = "SELECT tournament FROM entrants \
                       WHERE player = ? AND status IN (1, 2) AND place IS NOT NULL AND is_withdrawn = 0";

/// A summary that is damaged is left out, so that it hides no other.
fn read_summary(row: &Row, column: usize) -> Result<Option<pb::Tournament>, StoreError> {
    Ok(pb::Tournament::decode(row.get::<&[u8]>(column)?).ok())
}

impl Store {
    pub async fn tournament_head(
        &self,
        id: &TournamentId,
    ) -> Result<Option<TournamentHead>, StoreError> {
        self.read_one(Sql::new(HEAD).push(" WHERE id = ?").bind(id), TournamentHead::read).await
    }

    /// The rest of it, which may be newer than its version says. It is a conflict if the tournament
    /// has gone on to another round or status, since the parts might not fit.
    pub async fn tournament(&self, head: TournamentHead) -> Result<StoredTournament, StoreError> {
        let entrants = self.rows(Sql::new(ENTRANTS).bind(head.key)).await?;
        let pairings = self.rows(Sql::new(PAIRINGS).bind(head.key)).await?;
        let again = Sql::new(HEAD).push(" WHERE key = ?").bind(head.key);
        match self.read_one(again, TournamentHead::read).await? {
            Some(now) if now.is_at_the_stage_of(&head) => head.complete(&entrants, &pairings),
            _ => Err(StoreError::Conflict),
        }
    }

    /// Whether there is such a tournament for `who`, without reading its entrants and pairings.
    pub async fn tournament_admits(
        &self,
        id: &TournamentId,
        who: &Who,
    ) -> Result<bool, StoreError> {
        let Some(TournamentHead { key, mut bare, .. }) = self.tournament_head(id).await? else {
            return Ok(false);
        };
        if let Who::Player(player) = who {
            let sql = "SELECT player FROM entrants WHERE tournament = ? AND player = ? AND is_invited = 1";
            let invited =
                self.read_one(Sql::new(sql).bind(key).bind(player), |row| row.player_id(0));
            bare.invited.extend(invited.await?);
        }
        Ok(bare.check_admits(who).is_ok())
    }

    /// One whose id is damaged is left out.
    pub async fn due_tournaments(&self, now: Time) -> Result<Vec<TournamentId>, StoreError> {
        let sql = Sql::new("SELECT id FROM tournaments WHERE due <= ?").bind(now);
        Ok(self.read(sql, |row| Ok(read_id(row, 0).ok())).await?.into_iter().flatten().collect())
    }

    pub async fn names_of(
        &self,
        entrants: &[Entrant],
    ) -> Result<HashMap<PlayerId, String>, StoreError> {
        let ids = entrants.iter().map(|it| (&it.player).into()).collect();
        let rows = self.rows_for(Sql::new("SELECT id, name FROM players WHERE id "), ids).await?;
        rows.iter().map(|row| Ok((row.player_id(0)?, row.get(1)?))).collect()
    }

    pub async fn absences(&self, tournament: TournamentKey) -> Result<Absences, StoreError> {
        let sql = Sql::new(
            "SELECT e.player, id FROM entrants e LEFT JOIN players ON id = e.player \
             WHERE tournament = ? \
             AND (id IS NULL OR EXISTS (SELECT 1 FROM suspensions s WHERE s.player = e.player))",
        );
        let mut absences = Absences::default();
        for row in self.rows(sql.bind(tournament)).await? {
            match row.get::<Option<&str>>(1)? {
                Some(_) => absences.suspended.insert(row.player_id(0)?),
                None => absences.erased.insert(row.player_id(0)?),
            };
        }
        Ok(absences)
    }

    /// The unfinished tournaments that the player is in.
    pub async fn tournaments_of(&self, player: &PlayerId) -> Result<Vec<TournamentId>, StoreError> {
        let sql = Sql::new("SELECT id FROM tournaments WHERE key IN (").push(ENTERED).push(")");
        self.read(sql.bind(player), |row| read_id(row, 0)).await
    }

    /// The unfinished tournaments that the player is in or organises.
    pub async fn count_tournaments(&self, player: &PlayerId) -> Result<u32, StoreError> {
        let sql = Sql::new("SELECT COUNT(*) FROM (").push(ENTERED).push(
            " UNION SELECT key FROM tournaments WHERE organiser = ? AND status IN (1, 2)) AS own",
        );
        let count = self.read_one(sql.bind(player).bind(player), |row| row.number(0)).await?;
        Ok(count.unwrap_or_default())
    }

    /// Newest first. It reads no more than a page of each status from each index.
    pub async fn list_tournaments(
        &self,
        caller: &Who,
        status: Option<Status>,
        before: TournamentKey,
        count: u32,
    ) -> Result<Vec<(TournamentKey, Option<pb::Tournament>)>, StoreError> {
        let mut sources = vec![Sql::new("key FROM tournaments WHERE is_public = 1 AND key")];
        match caller {
            Who::Anonymous => {}
            Who::Operator => {
                sources.push(Sql::new("key FROM tournaments WHERE is_public = 0 AND key"))
            }
            Who::Player(player) => sources.extend([
                Sql::new("key FROM tournaments WHERE organiser = ? AND key").bind(player),
                Sql::new("tournament FROM entrants WHERE player = ? AND tournament").bind(player),
            ]),
        }
        let mut sql = Sql::new("SELECT key, summary FROM tournaments WHERE key IN (");
        let mut union = "";
        for wanted in STATUSES.into_iter().filter(|&it| status.is_none_or(|only| it == only)) {
            for source in &sources {
                sql = sql.push(union).push("SELECT * FROM (SELECT ").append(source.clone());
                sql = sql.push(" < ? AND status = ? ORDER BY 1 DESC LIMIT ?) AS newest");
                (sql, union) =
                    (sql.bind(before).bind(i32::from(wanted)).bind(count), " UNION ALL ");
            }
        }
        let read = |row: &Row| Ok((TournamentKey(row.get(0)?), read_summary(row, 1)?));
        self.read(sql.push(") ORDER BY key DESC LIMIT ?").bind(count), read).await
    }

    /// A page of those that the player organises, is in or is invited to. Newest first.
    pub async fn tournaments_with(
        &self,
        player: &PlayerId,
        before: TournamentKey,
        count: u32,
    ) -> Result<Vec<(TournamentKey, Option<pb::Tournament>)>, StoreError> {
        let sql = Sql::new(
            "SELECT key, summary FROM tournaments WHERE key IN \
             (SELECT key FROM tournaments WHERE organiser = ? \
             UNION SELECT tournament FROM entrants WHERE player = ?) \
             AND key < ? ORDER BY key DESC LIMIT ?",
        );
        let read = |row: &Row| Ok((TournamentKey(row.get(0)?), read_summary(row, 1)?));
        self.read(sql.bind(player).bind(player).bind(before).bind(count), read).await
    }

    /// `None` if the tournament has been erased.
    pub async fn announcement(
        &self,
        tournament: TournamentKey,
        sequence: u32,
    ) -> Result<Option<pb::Tournament>, StoreError> {
        let sql =
            Sql::new("SELECT summary FROM announcements WHERE tournament = ? AND sequence = ?");
        let found = self.read_one(sql.bind(tournament).bind(sequence), |row| read_summary(row, 0));
        Ok(found.await?.flatten())
    }
}
