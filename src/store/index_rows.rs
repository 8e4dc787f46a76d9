//! What lists and searches find a game by: its summary, its tags in `listings`, and its rows in
//! `seekers`. They come from the log, in the commit that changes the game's seats or status.
//!
//! A game's tags are the empty one, its players, its labels, a custom game's name, each player paired
//! with each of those, its creator, its tournament, who may join it, its join code until it is over,
//! and its ladder while it waits. Within a tag, rows are grouped by a filter key: the game's kind, its status and whether it is public.

use std::collections::{BTreeMap, BTreeSet};

use prost::Message;

use super::{
    GameKey,
    database::{
        dialect::Dialect,
        sql::{Sql, Value},
    },
    players::ladder_key,
};
use crate::{
    api::{self as pb, event::Kind as EventKind, game::Status, settings::Visibility},
    matches::{JoinCode, Match, Occupant, PlayerId, TournamentId, rating::FIRST_RATING},
};

/// The bit of `listings.seats` that marks the creator. The lower bits are the player's seats.
const CREATOR: i64 = 1 << 16;
/// The highest bit. It marks a player whom an unfinished game goes on without.
pub const OUT_OF_GAME: i64 = 1 << 17;

/// The tag of a waiting game with a seat that anyone may take by JoinGame.
pub const OPEN_TAG: &str = "open";

/// The value of the column `listings.shelf`.
pub fn filter_key(kind: pb::GameKind, status: Status, is_public: bool) -> i64 {
    kind as i64 * 8 + status as i64 * 2 + i64::from(is_public)
}

pub fn player_tag(player: &PlayerId) -> String {
    format!("player {player}")
}

pub fn creator_tag(player: &PlayerId) -> String {
    format!("creator {player}")
}

pub fn tournament_tag(tournament: &TournamentId) -> String {
    format!("tournament {tournament}")
}

/// A waiting game has it only while it lacks the open tag, so that a list of both kinds has no repeats.
pub fn invited_tag(player: &PlayerId) -> String {
    format!("invited {player}")
}

/// A running game keeps it, so that a join by code can be sent again.
pub fn code_tag(code: JoinCode) -> String {
    format!("code {code}")
}

pub fn ladder_tag(name: &str) -> String {
    format!("ladder {name}")
}

pub fn custom_game_tag(name: &str) -> String {
    format!("game {name}")
}

/// A label holds no control character, so this is unambiguous.
pub fn label_tag((key, value): (&String, &String)) -> String {
    format!("label {key}\t{value}")
}

/// A tag for two filters at once. Of the games that are not public a caller sees only their own, so
/// even a single filter must be combined with the caller's tag.
pub fn pair_tag(one: &str, other: &str) -> String {
    format!("{}\n{}", one.max(other), one.min(other))
}

/// Whether the event changes a game's seats or status, and so its index rows. So does an elimination,
/// which only the match can tell.
pub fn changes_index_rows(event: &pb::Event) -> bool {
    use EventKind::{Created, Finished, Joined, Left, Started};
    matches!(event.kind, Some(Created(_) | Joined(_) | Left(_) | Started(_) | Finished(_)))
        || event.is_departure()
        || event.new_version().is_some()
}

#[derive(Clone, Debug, PartialEq)]
pub struct IndexRows {
    pub status: Status,
    pub summary: Vec<u8>,
    ladder: i64,
    is_rated: bool,
    filter_key: i64,
    tags: BTreeMap<String, i64>,
    /// The players of its rows in `seekers`, which it has only if it has a pool too.
    pub seekers: BTreeSet<String>,
    /// Matchmaking passes over such a game, since the invited player may never come.
    pub has_invitation: bool,
}

impl IndexRows {
    pub fn of(state: &Match) -> Self {
        let (kind, status) = (state.kind().id, state.status());
        let is_public = state.visibility() == Visibility::Public;
        let mut seekers = BTreeSet::new();
        if status == Status::Waiting && state.visibility() != Visibility::Private {
            seekers.extend(state.occupants().filter_map(Occupant::player).map(PlayerId::to_string));
            if seekers.is_empty() {
                seekers.insert(String::new());
            }
        }
        Self {
            status,
            summary: state.summary().encode_to_vec(),
            ladder: ladder_key(&state.ladder()),
            is_rated: state.is_rated(),
            filter_key: filter_key(kind, status, is_public),
            tags: tags(state),
            seekers,
            has_invitation: state.invitees().next().is_some(),
        }
    }

    pub fn listing_rows(&self, game: GameKey) -> impl Iterator<Item = [Value; 4]> {
        let row = move |(tag, &seats): (&String, &i64)| {
            [tag.as_str().into(), self.filter_key.into(), game.into(), seats.into()]
        };
        self.tags.iter().map(row)
    }

    fn seeker_rows(&self, game: GameKey) -> impl Iterator<Item = [Value; 4]> {
        let (kind, has_invitation) = (self.ladder, i64::from(self.has_invitation));
        let row = move |player: &String| {
            [game.into(), player.as_str().into(), kind.into(), has_invitation.into()]
        };
        self.seekers.iter().map(row)
    }
}

/// Each tag, with its value of `listings.seats`.
fn tags(state: &Match) -> BTreeMap<String, i64> {
    let member = |player| {
        let creator = if player == state.creator() { CREATOR } else { 0 };
        let gone = if state.is_finished() || state.involves(player) { 0 } else { OUT_OF_GAME };
        (player_tag(player), i64::from(state.seats_of(player).bits()) | creator | gone)
    };
    let mut tags: BTreeMap<String, i64> = state.members().map(member).collect();
    let mut others = Vec::from_iter(state.labels().map(label_tag));
    let name = &state.kind().ladder.custom_game;
    others.extend((!name.is_empty()).then(|| custom_game_tag(name)));
    let mut seatless = [others.clone(), vec![String::new(), creator_tag(state.creator())]].concat();
    for player in tags.keys() {
        seatless.extend(others.iter().map(|other| pair_tag(player, other)));
        others.push(player.clone());
    }
    seatless.extend(state.tournament().map(tournament_tag));
    seatless.extend(state.join_code().filter(|_| !state.is_finished()).map(code_tag));
    if state.status() == Status::Waiting {
        let has_open_seat = state.occupants().any(|occupant| *occupant == Occupant::Open);
        if state.is_on_a_ladder() {
            seatless.push(ladder_tag(&state.ladder().name));
        } else if has_open_seat && state.join_code().is_none() {
            seatless.push(OPEN_TAG.into());
        } else {
            seatless.extend(state.invitees().map(invited_tag));
        }
    }
    tags.extend(seatless.into_iter().map(|tag| (tag, 0)));
    tags
}

/// Takes out what no longer holds of stored games. [`insert_index_rows`] must follow.
pub fn delete_index_rows(dialect: Dialect, games: &[(GameKey, &IndexRows)]) -> Vec<Sql> {
    let mut statements = Vec::new();
    for &(key, index) in games {
        let update = Sql::new("UPDATE games SET status = ?, summary = ? WHERE key = ?");
        statements.push(update.bind(i32::from(index.status)).bind(&index.summary[..]).bind(key));
        if !index.seekers.is_empty() {
            // The others' rows stay, since they hold their gaps.
            let left = Sql::new("DELETE FROM seekers WHERE game = ? AND player NOT IN ");
            statements.push(left.bind(key).list(index.seekers.iter().map(String::as_str)));
        }
    }
    let mut delete = |statement, applies: fn(&IndexRows) -> bool| {
        let keys = games.iter().filter(|(_, index)| applies(index)).map(|&(key, _)| key);
        statements.extend(dialect.with_keys(keys, |keys| Sql::new(statement).append(keys)));
    };
    delete("DELETE FROM listings WHERE game ", |_| true);
    delete("DELETE FROM seekers WHERE game ", |index| index.status != Status::Waiting);
    delete("DELETE FROM erased_ratings WHERE game ", |index| {
        index.is_rated && index.status == Status::Finished
    });
    statements
}

pub fn insert_index_rows(dialect: Dialect, games: &[(GameKey, &IndexRows)]) -> Vec<Sql> {
    let listings = games.iter().flat_map(|&(key, index)| index.listing_rows(key));
    let insert = "INSERT INTO listings (tag, shelf, game, seats) ";
    let mut statements = dialect.with_rows(listings, |rows| Sql::new(insert).append(rows));
    let seekers = games.iter().flat_map(|&(key, index)| index.seeker_rows(key));
    statements.extend(dialect.with_rows(seekers, |rows| {
        let insert = " INSERT INTO seekers (game, player, gap, by_search, pool, kind, rating) \
             SELECT s.game, s.player, 0, 0, CASE WHEN has_invitation = 0 THEN pool END, s.kind, \
             COALESCE((SELECT rating FROM ratings r WHERE r.player = s.player AND r.kind = s.kind), ?) \
             FROM seated s CROSS JOIN games WHERE key = s.game AND pool IS NOT NULL \
             ON CONFLICT (game, player) DO UPDATE \
             SET pool = excluded.pool, kind = excluded.kind, rating = excluded.rating";
        let seated = Sql::new("WITH seated (game, player, kind, has_invitation) AS (");
        seated.append(rows).push(")").push(insert).bind(FIRST_RATING)
    }));
    statements
}
