//! Stores the decisions about a tournament, each as its difference from what was read.

use std::{collections::BTreeMap, time::Duration};

use prost::Message;

use super::rows::{AT_ONCE, StoredTournament, Version};
use crate::{
    api::{settings::Visibility, tournament::Status},
    matches::{GameId, PlayerId},
    store::{
        RequestKey, Store, StoreError, SubjectKey, TournamentKey, Write,
        database::sql::{Sql, Value},
    },
    tournaments::{Entrant, Pairing, Tournament},
};

fn flag(is_set: bool) -> Value {
    i64::from(is_set).into()
}

#[derive(Clone, Copy, PartialEq)]
struct EntrantRow {
    is_invited: bool,
    place: Option<i64>,
    is_withdrawn: bool,
    is_disqualified: bool,
}

type EntrantRows<'a> = BTreeMap<&'a PlayerId, EntrantRow>;

const ONLY_INVITED: EntrantRow =
    EntrantRow { is_invited: true, place: None, is_withdrawn: false, is_disqualified: false };

/// Those of the entrants from a place on.
fn entrant_rows(state: &Tournament, from: usize) -> EntrantRows<'_> {
    let rows = (0..).zip(&state.entrants).skip(from).map(|(place, entrant)| {
        let &Entrant { ref player, is_withdrawn, is_disqualified } = entrant;
        let is_invited = state.invited.contains(player);
        (player, EntrantRow { is_invited, place: Some(place), is_withdrawn, is_disqualified })
    });
    rows.collect()
}

impl Store {
    /// It is a conflict if the `caller` has used the request key before.
    pub async fn add_tournament(
        &self,
        new: &Tournament,
        caller: &PlayerId,
        request_key: Option<RequestKey>,
    ) -> Result<(), StoreError> {
        let insert = Sql::new(
            "INSERT INTO tournaments (id, status, format, is_public, organiser, due, round_break, \
             summary, revision, game_changes, announcements) VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0, 0, 0)",
        );
        let insert = (insert.bind(&new.id).bind(i32::from(new.status)).bind(i32::from(new.format)))
            .bind(flag(new.settings.visibility() == Visibility::Public))
            .bind(&new.organiser)
            .bind(new.alarm())
            .bind(Duration::from(new.round_break).as_millis() as i64)
            .bind(new.summary().encode_to_vec());
        let invited = new.invited.iter().map(|player| (player, ONLY_INVITED));
        let rows = invited.chain(entrant_rows(new, 0)).collect();
        let write = self.put_entrants(Write::default().and(insert), new, rows);
        self.write(write.keep_receipt(caller, request_key, &new.id, 0)).await.map(drop)
    }

    /// It is a conflict if another decision has been stored since `stored` was read, or a pairing
    /// that this one changes has got its game.
    pub async fn change_tournament(
        &self,
        stored: &StoredTournament,
        after: Tournament,
    ) -> Result<StoredTournament, StoreError> {
        let StoredTournament { key, version, state: before } = stored;
        let (status, summary) = (i32::from(after.status), after.summary().encode_to_vec());
        let due = if after.status == Status::Open { after.alarm() } else { Some(AT_ONCE) };
        let update = Sql::new(
            "UPDATE tournaments SET revision = revision + 1, status = ?, due = ?, break_end = ?, \
             announcements = ?, summary = ? WHERE key = ? AND revision = ?",
        );
        let update = update.bind(status).bind(due).bind(after.break_end);
        let update = update.bind(after.announcements).bind(&summary[..]);
        let mut write = Write::default().guarded_by(update.bind(*key).bind(version.revision));

        let same =
            before.entrants.iter().zip(&after.entrants).take_while(|(old, new)| old == new).count();
        let (mut gone, mut changed) = (entrant_rows(before, same), entrant_rows(&after, same));
        changed.retain(|player, row| gone.remove(player) != Some(*row));
        for (player, row) in gone {
            if row.is_invited {
                changed.insert(player, ONLY_INVITED);
            } else {
                let delete = Sql::new("DELETE FROM entrants WHERE tournament = ? AND player = ?");
                write = write.and(delete.bind(*key).bind(player));
            }
        }
        write = self.put_entrants(write, &after, changed);
        if after.status != before.status {
            let copy = Sql::new("UPDATE entrants SET status = ? WHERE tournament = ?");
            write = write.and(copy.bind(status).bind(*key));
        }
        write = self.put_pairings(write, *key, &before.pairings, &after.pairings);
        if after.announcements != before.announcements {
            write = write.announce(*key, after.announcements, summary);
        }
        self.write(write).await?;
        let version = Version { revision: version.revision.saturating_add(1), ..*version };
        Ok(StoredTournament { key: *key, version, state: after })
    }

    /// Notes that it has nothing to do until its alarm, unless something has come up meanwhile.
    pub async fn mark_tournament_idle(&self, stored: &StoredTournament) -> Result<(), StoreError> {
        let sql = Sql::new("UPDATE tournaments SET due = ? WHERE key = ? AND revision = ?");
        let sql = sql.bind(stored.state.alarm()).bind(stored.key).bind(stored.version.revision);
        self.write(Write::default().and(sql)).await.map(drop)
    }

    /// Its games stay.
    pub async fn erase_tournament(&self, key: TournamentKey) -> Result<(), StoreError> {
        let statements = [
            "UPDATE tournaments SET revision = revision + 1 WHERE key = ?",
            "DELETE FROM announcements WHERE tournament = ?",
            "DELETE FROM pairings WHERE tournament = ?",
            "DELETE FROM entrants WHERE tournament = ?",
            "DELETE FROM tournaments WHERE key = ?",
        ];
        let erase = |write: Write, sql| write.and(Sql::new(sql).bind(key));
        self.write(statements.into_iter().fold(Write::default(), erase)).await.map(drop)
    }

    fn put_entrants(&self, write: Write, state: &Tournament, rows: EntrantRows) -> Write {
        let rows = rows.into_iter().map(|(player, row)| {
            let EntrantRow { is_invited, place, is_withdrawn, is_disqualified } = row;
            [
                player.into(),
                flag(is_invited),
                place.into(),
                flag(is_withdrawn),
                flag(is_disqualified),
            ]
        });
        let statements = self.readers.dialect().with_rows(rows, |rows| {
            let insert = ") INSERT INTO entrants \
                 SELECT key, player, status, is_invited, place, is_withdrawn, is_disqualified \
                 FROM tournaments CROSS JOIN given WHERE id = ? \
                 ON CONFLICT (tournament, player) DO UPDATE SET place = excluded.place, \
                 is_withdrawn = excluded.is_withdrawn, is_disqualified = excluded.is_disqualified";
            let given = Sql::new(
                "WITH given (player, is_invited, place, is_withdrawn, is_disqualified) AS (",
            );
            given.append(rows).push(insert).bind(&state.id)
        });
        statements.into_iter().fold(write, Write::and)
    }

    fn put_pairings(
        &self,
        mut write: Write,
        key: TournamentKey,
        before: &[Pairing],
        after: &[Pairing],
    ) -> Write {
        let mut numbered = (1_i64..).zip(after);
        for (old, (number, new)) in
            before.iter().zip(&mut numbered).filter(|(old, new)| *old != new.1)
        {
            let update = Sql::new(
                "UPDATE pairings SET result = ?, set_by_organiser = ?, is_forfeit = ?, \
                 higher_seed_goes_on = ? \
                 WHERE tournament = ? AND number = ? AND COALESCE(game_id, '') = ?",
            );
            let update = update.bind(i32::from(new.result)).bind(flag(new.set_by_organiser));
            let update = update.bind(flag(new.is_forfeit)).bind(flag(new.higher_seed_goes_on));
            let game = old.game.as_ref().map_or("", GameId::as_str);
            write = write.guarded_by(update.bind(key).bind(number).bind(game));
        }
        let rows = numbered.map(|(number, new)| -> [Value; 9] {
            let (first, second) = (new.first as i64, new.second.map(|seed| seed as i64));
            [
                key.into(),
                number.into(),
                new.round.into(),
                first.into(),
                second.into(),
                i32::from(new.result).into(),
                flag(new.is_forfeit),
                flag(new.set_by_organiser),
                flag(new.is_running),
            ]
        });
        let insert = "INSERT INTO pairings (tournament, number, round, first_seed, second_seed, \
                      result, is_forfeit, set_by_organiser, is_running) ";
        let statements =
            self.readers.dialect().with_rows(rows, |rows| Sql::new(insert).append(rows));
        statements.into_iter().fold(write, Write::and)
    }
}

impl Write {
    fn announce(self, tournament: TournamentKey, sequence: u32, summary: Vec<u8>) -> Self {
        let keep = Sql::new("INSERT INTO announcements VALUES (?, ?, ?)");
        let queue = Sql::new("INSERT INTO feed_queue (entries) VALUES (?)");
        self.and(keep.bind(tournament).bind(sequence).bind(summary))
            .and(queue.bind(format!("{}:{sequence}", SubjectKey::Tournament(tournament).stored())))
    }
}
