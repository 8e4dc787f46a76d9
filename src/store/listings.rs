//! Lists of games.
//!
//! A page reads the newest few under each filter key that fits, so it costs the same however
//! many games there are. [`super::index_rows`] explains tags and filter keys.

use std::collections::BTreeMap;

use prost::Message;

use super::{
    GameKey, Store, StoreError,
    database::{
        readers::Readers,
        sql::{Row, Sql},
    },
    index_rows::{
        OPEN_TAG, OUT_OF_GAME, code_tag, creator_tag, custom_game_tag, filter_key, invited_tag,
        label_tag, ladder_tag, pair_tag, player_tag, tournament_tag,
    },
};
use crate::{
    api::{self as pb, game::Status},
    matches::{GameId, JoinCode, PlayerId, TournamentId, Who},
};

const STATUSES: [Status; 3] = [Status::Waiting, Status::Playing, Status::Finished];

/// A game must meet every condition.
pub struct Filter {
    pub caller: Who,
    /// The game may be of any of these kinds.
    pub kinds: Vec<pb::GameKind>,
    pub custom_game: Option<String>,
    pub status: Option<Status>,
    pub player: Option<PlayerId>,
    pub creator: Option<PlayerId>,
    /// The caller may see it, and so all of its games are listed, public or not.
    pub tournament: Option<TournamentId>,
    pub my_turn: bool,
    /// Waiting, with a seat that is open or kept for the caller.
    pub joinable: bool,
    pub labels: BTreeMap<String, String>,
}

pub struct Listed {
    pub key: GameKey,
    pub id: GameId,
    /// As of the last change of seats or status, so final once the game is finished.
    pub summary: pb::Game,
    /// The seats' names, in an imported game.
    pub names: Option<Vec<String>>,
    pub rematch: Option<GameId>,
}

impl Listed {
    fn read(row: &Row) -> Result<Self, StoreError> {
        // A damaged summary must not hide the other games: its log is read instead.
        let names = row.get::<Option<&[u8]>>(3)?.map(pb::GameRecord::decode);
        let summary = pb::Game::decode(row.get::<&[u8]>(2)?).unwrap_or_default();
        Ok(Self {
            key: GameKey(row.get(0)?),
            id: row.game_id(1)?,
            summary: pb::Game { annulled: row.get::<i64>(5)? != 0, ..summary },
            names: names.map(|record| record.unwrap_or_default().names),
            rematch: row.get::<Option<&str>>(4)?.and_then(GameId::parse),
        })
    }
}

/// A tag that a game must have.
#[derive(Clone)]
struct Tag {
    name: String,
    /// For a player's tag: being invited to the game is not enough.
    skips_invitations: bool,
}

impl Tag {
    /// The condition on a row of `listings`.
    fn condition(&self, filter_key: i64) -> Sql {
        let sql = Sql::new("tag = ? AND shelf = ?").bind(self.name.as_str()).bind(filter_key);
        if self.skips_invitations { sql.push(" AND seats > 0") } else { sql }
    }
}

impl Filter {
    pub fn running_games_of(custom_game: &str, kinds: Vec<pb::GameKind>) -> Self {
        Self {
            caller: Who::Operator,
            kinds,
            custom_game: Some(custom_game.into()),
            status: Some(Status::Playing),
            player: None,
            creator: None,
            tournament: None,
            my_turn: false,
            joinable: false,
            labels: BTreeMap::new(),
        }
    }

    /// Each filter key that a game may have, with the tags that it must have. A key
    /// comes once for each set of tags that will do.
    fn filter_keys(&self) -> Vec<(i64, Vec<Tag>)> {
        let statuses = STATUSES.into_iter().filter(|&status| {
            self.status.is_none_or(|wanted| wanted == status)
                && (!self.my_turn || status == Status::Playing)
                && (!self.joinable || status == Status::Waiting)
        });
        let join_tags = match &self.caller {
            _ if !self.joinable => vec![None],
            Who::Player(caller) => vec![Some(OPEN_TAG.into()), Some(invited_tag(caller))],
            _ => vec![Some(OPEN_TAG.into())],
        };
        let mut filter_keys = Vec::new();
        for (status, is_public) in statuses.flat_map(|status| [(status, true), (status, false)]) {
            let is_hidden = !is_public && self.tournament.is_none();
            let own = match &self.caller {
                Who::Player(caller) if self.my_turn || is_hidden => Some(caller),
                _ if self.my_turn => continue,
                Who::Anonymous if is_hidden => continue,
                _ => None,
            };
            for join_tag in &join_tags {
                let mut tags = self.tags(own, join_tag.clone());
                if is_public && status != Status::Playing {
                    self.hide_invitations(&mut tags);
                }
                let of_kind = |&kind| (filter_key(kind, status, is_public), tags.clone());
                filter_keys.extend(self.kinds.iter().map(of_kind));
            }
        }
        filter_keys
    }

    /// The tags that a game must have: at least one. `own` must have a part in the game.
    fn tags(&self, own: Option<&PlayerId>, join_tag: Option<String>) -> Vec<Tag> {
        let mut players = Vec::from_iter(own.into_iter().chain(&self.player).chain(&self.creator));
        players.dedup();
        let mut tags = Vec::from_iter(players.iter().copied().map(player_tag));
        tags.extend(self.labels.iter().map(label_tag));
        tags.extend(self.custom_game.as_deref().map(custom_game_tag));
        match &tags[..] {
            // Only a player's own tag knows their seats, so it stays as it is, and first.
            _ if self.my_turn => {}
            [player, other, rest @ ..] if !players.is_empty() => {
                tags = [&[pair_tag(player, other)], rest].concat();
            }
            // The creator's tag says more than their tag as a player.
            [_] if self.creator.is_some() => tags.clear(),
            _ => {}
        }
        tags.extend(self.creator.iter().map(creator_tag).chain(join_tag));
        tags.extend(self.tournament.iter().map(tournament_tag));
        if tags.is_empty() {
            tags.push(String::new());
        }
        tags.into_iter().map(|name| Tag { name, skips_invitations: false }).collect()
    }

    /// Anyone can invite anyone, so a public game is listed under an invitee only for that player
    /// and the operator.
    fn hide_invitations(&self, tags: &mut Vec<Tag>) {
        let Some(player) = &self.player else { return };
        if self.caller != Who::Operator && self.caller != Who::Player(player.clone()) {
            let name = player_tag(player);
            tags.retain(|tag| tag.name != name);
            tags.push(Tag { name, skips_invitations: true });
        }
    }
}

fn under_tag(filter_key: i64, tag: &Tag, before: GameKey) -> Sql {
    let select = Sql::new("SELECT game FROM listings l WHERE ").append(tag.condition(filter_key));
    select.push(" AND game < ?").bind(before)
}

/// Checks each of a player's running games, of which the quota allows only so many.
fn awaiting_move(filter_key: i64, tags: &[Tag], before: GameKey) -> Sql {
    let also = " AND EXISTS (SELECT 1 FROM listings o \
                WHERE o.tag = ? AND o.shelf = l.shelf AND o.game = l.game)";
    let own = under_tag(filter_key, &tags[0], before);
    tags[1..].iter().fold(own, |sql, tag| sql.push(also).bind(tag.name.as_str())).push(
        " AND (l.seats & (SELECT to_move FROM events e WHERE e.game = l.game \
         ORDER BY sequence DESC LIMIT 1)) <> 0",
    )
}

/// A leapfrog join. Each step goes from a `bound` down to the next game of one tag, from there to
/// the next of another, and so on. Where it `landed` on the bound itself, that game has every tag.
/// Every step passes a game of each tag, so the rarest tag sets the cost.
fn under_all_tags(filter_key: i64, tags: &[Tag], before: GameKey, count: u32) -> Sql {
    const NEXT_BOUND: &str = "CASE WHEN landed = bound THEN bound - 1 ELSE landed END";
    let leap = tags.iter().fold(Sql::new(NEXT_BOUND), |from, tag| {
        let next =
            Sql::new("(SELECT MAX(game) FROM listings WHERE ").append(tag.condition(filter_key));
        next.push(" AND game <= ").append(from).push(")")
    });
    Sql::new("SELECT game FROM (WITH RECURSIVE leaps (bound, landed, matches) AS (")
        .push("SELECT ?, ?, 0 UNION ALL SELECT ")
        .bind(before)
        .bind(before.0.saturating_sub(1))
        .push(NEXT_BOUND)
        .push(", ")
        .append(leap)
        .push(
            ", matches + CASE WHEN landed = bound THEN 1 ELSE 0 END \
             FROM leaps WHERE landed > 0 AND matches < ?) \
             SELECT landed AS game FROM leaps WHERE landed = bound AND landed > 0) AS matching",
        )
        .bind(count)
}

/// The filter keys of waiting and running games.
pub fn unfinished_filter_keys(kinds: &[pb::GameKind]) -> impl Iterator<Item = i64> {
    kinds.iter().flat_map(|&kind| {
        filter_key(kind, Status::Waiting, false)..=filter_key(kind, Status::Playing, true)
    })
}

/// The rows of `listings` for a player's waiting and running games.
fn unfinished(select: &'static str, player: &PlayerId, kinds: &[pb::GameKind]) -> Sql {
    let rows = Sql::new(select).push(" WHERE tag = ? AND shelf IN ");
    rows.bind(player_tag(player)).list(unfinished_filter_keys(kinds))
}

impl Store {
    /// Newest first.
    pub async fn list(
        &self,
        filter: &Filter,
        before: GameKey,
        count: u32,
    ) -> Result<Vec<Listed>, StoreError> {
        let ranges = filter.filter_keys().into_iter().map(|(filter_key, tags)| {
            let newest = match &tags[..] {
                _ if filter.my_turn => awaiting_move(filter_key, &tags, before),
                [tag] => under_tag(filter_key, tag, before),
                _ => under_all_tags(filter_key, &tags, before, count),
            };
            match self.readers {
                // SQLite merges the ranges row by row, and stops when the page is full.
                Readers::Sqlite(_) => newest,
                // PostgreSQL might sort whole ranges, so each gets a limit of its own.
                Readers::Postgres(_) => {
                    Sql::new("(").append(newest).push(" ORDER BY game DESC LIMIT ?)").bind(count)
                }
            }
        });
        let Some(all) = ranges.reduce(|all, one| all.push(" UNION ALL ").append(one)) else {
            return Ok(Vec::new());
        };
        let sql =
            Sql::new("SELECT key, id, summary, names, rematch, annulled FROM games WHERE key IN (");
        let sql = sql.append(all).push(" ORDER BY 1 DESC LIMIT ?) ORDER BY key DESC").bind(count);
        self.read(sql, Listed::read).await
    }

    pub async fn game_with_code(
        &self,
        code: JoinCode,
        kinds: &[pb::GameKind],
    ) -> Result<Option<GameId>, StoreError> {
        Ok(self.unfinished_under(code_tag(code), kinds).await?.pop())
    }

    pub async fn waiting_on_ladder(
        &self,
        name: &str,
        kinds: &[pb::GameKind],
    ) -> Result<Vec<GameId>, StoreError> {
        self.unfinished_under(ladder_tag(name), kinds).await
    }

    async fn unfinished_under(
        &self,
        tag: String,
        kinds: &[pb::GameKind],
    ) -> Result<Vec<GameId>, StoreError> {
        let sql = "SELECT id FROM listings JOIN games ON key = game WHERE tag = ? AND shelf IN ";
        self.read(Sql::new(sql).bind(tag).list(unfinished_filter_keys(kinds)), |row| row.game_id(0))
            .await
    }

    /// A player's waiting and running games and invitations, with where each log ends. Leaves out
    /// those that go on without the player.
    pub async fn unfinished_games(
        &self,
        player: &PlayerId,
        kinds: &[pb::GameKind],
    ) -> Result<Vec<(GameId, u32)>, StoreError> {
        let select = "SELECT id, (SELECT COALESCE(MAX(sequence), 0) FROM events e WHERE e.game = key) \
                      FROM listings l JOIN games ON key = l.game";
        let sql =
            unfinished(select, player, kinds).push(" AND seats < ? ORDER BY key").bind(OUT_OF_GAME);
        self.read(sql, |row| Ok((row.game_id(0)?, row.number(1)?))).await
    }

    /// The same games, and also those that go on without the player.
    pub async fn all_unfinished_games(
        &self,
        player: &PlayerId,
        kinds: &[pb::GameKind],
    ) -> Result<Vec<GameId>, StoreError> {
        self.unfinished_under(player_tag(player), kinds).await
    }

    /// Leaves out invitations, which a player cannot help getting, and games that go on without them.
    pub async fn count_unfinished(
        &self,
        player: &PlayerId,
        kinds: &[pb::GameKind],
    ) -> Result<u32, StoreError> {
        let sql = unfinished("SELECT COUNT(*) FROM listings", player, kinds);
        let sql = sql.push(" AND seats > 0 AND seats < ?").bind(OUT_OF_GAME);
        Ok(self.read_one(sql, |row| row.number(0)).await?.unwrap_or_default())
    }
}
