//! A tournament as rows.

use prost::Message;

use crate::{
    api as pb,
    matches::{GameId, Millis, PlayerId, Time, TournamentId},
    store::{StoreError, TournamentKey, database::sql::Row},
    tournaments::{Entrant, Pairing, PairingResult, Tournament},
};

pub const HEAD: &str = "SELECT key, id, revision, game_changes, due, round_break, break_end, \
                        announcements, summary FROM tournaments";
pub const ENTRANTS: &str = "SELECT player, is_invited, place, is_withdrawn, is_disqualified \
                            FROM entrants WHERE tournament = ? ORDER BY place";
pub const PAIRINGS: &str = "SELECT number, round, first_seed, second_seed, result, set_by_organiser, \
                            game_id, is_running, is_forfeit, higher_seed_goes_on \
                            FROM pairings WHERE tournament = ? ORDER BY number";

/// The value of `due` while a tournament has work to do.
pub(super) const AT_ONCE: Time = Time(0);

/// Every change to a tournament raises one of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version {
    pub(super) revision: i64,
    pub(super) game_changes: i64,
}

/// A tournament's own row.
pub struct TournamentHead {
    pub key: TournamentKey,
    pub version: Version,
    pub due: Option<Time>,
    /// Without its players and pairings.
    pub(super) bare: Tournament,
}

pub struct StoredTournament {
    pub key: TournamentKey,
    pub version: Version,
    pub state: Tournament,
}

fn damaged(how: &str) -> StoreError {
    StoreError::Damaged(format!("a tournament's {how}"))
}

pub(super) fn read_id(row: &Row, column: usize) -> Result<TournamentId, StoreError> {
    TournamentId::parse(row.get(column)?).ok_or_else(|| damaged("id is malformed"))
}

fn flag(row: &Row, column: usize) -> Result<bool, StoreError> {
    Ok(row.get::<i64>(column)? != 0)
}

impl TournamentHead {
    /// Reads a row of [`HEAD`].
    pub(in crate::store) fn read(row: &Row) -> Result<Self, StoreError> {
        let summary = pb::Tournament::decode(row.get::<&[u8]>(8)?);
        let summary = summary.map_err(|_| damaged("summary cannot be decoded"))?;
        let bare = Tournament {
            id: read_id(row, 1)?,
            format: summary.format(),
            status: summary.status(),
            name: summary.name,
            settings: summary.settings.ok_or_else(|| damaged("settings are missing"))?,
            organiser: PlayerId::logged(&summary.organiser_id),
            round: summary.round,
            rounds: summary.rounds,
            start_time: summary.start_time.as_ref().and_then(Time::read),
            update_time: summary.update_time.as_ref().and_then(Time::read),
            round_break: Millis::from(std::time::Duration::from_millis(row.number(5)?)),
            break_end: row.get::<Option<i64>>(6)?.map(Time),
            announcements: row.number::<u16>(7)?.into(),
            invited: Default::default(),
            entrants: Vec::new(),
            pairings: Vec::new(),
        };
        Ok(Self {
            key: TournamentKey(row.get(0)?),
            version: Version { revision: row.get(2)?, game_changes: row.get(3)? },
            due: row.get::<Option<i64>>(4)?.map(Time),
            bare,
        })
    }

    /// Whether a step is due that no time has to pass for, such as starting a round's games.
    pub fn has_work(&self) -> bool {
        self.due == Some(AT_ONCE)
    }

    pub(super) fn is_at_the_stage_of(&self, other: &Self) -> bool {
        (self.bare.status, self.bare.round) == (other.bare.status, other.bare.round)
    }

    /// Adds the rows of [`ENTRANTS`] and [`PAIRINGS`].
    pub(in crate::store) fn complete(
        self,
        entrants: &[Row],
        pairings: &[Row],
    ) -> Result<StoredTournament, StoreError> {
        let mut state = self.bare;
        for row in entrants {
            let player = row.player_id(0)?;
            state.invited.extend(flag(row, 1)?.then(|| player.clone()));
            match row.get::<Option<i64>>(2)? {
                None => {}
                Some(place) if place == state.entrants.len() as i64 => {
                    let (is_withdrawn, is_disqualified) = (flag(row, 3)?, flag(row, 4)?);
                    state.entrants.push(Entrant { player, is_withdrawn, is_disqualified });
                }
                Some(_) => return Err(damaged("entrants have a gap")),
            }
        }
        for (number, row) in (1..).zip(pairings) {
            let pairing = read_pairing(row)?;
            if row.get::<i64>(0)? != number
                || pairing.players().any(|it| it >= state.entrants.len())
            {
                return Err(damaged(&format!("pairing {number} is missing, or names no entrant")));
            }
            state.pairings.push(pairing);
        }
        Ok(StoredTournament { key: self.key, version: self.version, state })
    }
}

fn read_pairing(row: &Row) -> Result<Pairing, StoreError> {
    let result = PairingResult::try_from(row.number::<i32>(4)?);
    Ok(Pairing {
        round: row.number(1)?,
        first: row.number(2)?,
        second: row.get::<Option<i64>>(3)?.map(|_| row.number(3)).transpose()?,
        result: result.map_err(|_| damaged("result is unknown"))?,
        set_by_organiser: flag(row, 5)?,
        game: row.get::<Option<&str>>(6)?.and_then(GameId::parse),
        is_running: flag(row, 7)?,
        is_forfeit: flag(row, 8)?,
        higher_seed_goes_on: flag(row, 9)?,
    })
}
