//! Holds each tournament to its rules, and its pairings to their games.

use std::collections::HashMap;

use prost::Message;

use crate::{
    api::{self as pb, outcome::Reason, tournament::Status},
    matches::{GameId, Occupant},
    store::{
        StoreError, StoredTournament, TournamentHead,
        database::sql::{Connection, Row, Sql},
        index_rows::tournament_tag,
        tournaments::{ENTRANTS, HEAD, PAIRINGS},
    },
    tournaments::{Absences, Pairing, Tournament, result_of},
};

/// Returns what is wrong. Each tournament is read in a snapshot of its own.
pub async fn check_tournaments(from: &mut Connection) -> Result<Vec<String>, StoreError> {
    let (mut problems, mut last) = (Vec::new(), i64::MIN);
    loop {
        from.begin_snapshot().await?;
        let next = Sql::new(HEAD).push(" WHERE key > ? ORDER BY key LIMIT 1").bind(last);
        let head = from.fetch(next).await?.pop();
        if let Some(head) = &head {
            last = head.get(0)?;
            match check(from, head).await {
                Err(StoreError::Damaged(problem)) => {
                    problems.push(format!("tournament {}: {problem}", head.get::<&str>(1)?));
                }
                checked => checked?,
            }
        }
        from.execute(Sql::new("ROLLBACK")).await?;
        if head.is_none() {
            return Ok(problems);
        }
    }
}

async fn check(from: &mut Connection, head: &Row) -> Result<(), StoreError> {
    let head = TournamentHead::read(head)?;
    let (has_work, due) = (head.has_work(), head.due);
    let entrants = from.fetch(Sql::new(ENTRANTS).bind(head.key)).await?;
    let pairings = from.fetch(Sql::new(PAIRINGS).bind(head.key)).await?;
    let StoredTournament { state, .. } = head.complete(&entrants, &pairings)?;
    state.audit().map_err(StoreError::Damaged)?;
    if !has_work && (due != state.alarm() || has_something_to_do(&state)) {
        return Err(StoreError::Damaged("it is stuck: no server would go on with it".into()));
    }

    let listed =
        Sql::new("SELECT id, summary FROM listings JOIN games ON key = game WHERE tag = ?");
    let mut games = HashMap::<GameId, pb::Game>::new();
    for row in from.fetch(listed.bind(tournament_tag(&state.id))).await? {
        games.insert(row.game_id(0)?, pb::Game::decode(row.get::<&[u8]>(1)?).unwrap_or_default());
    }
    for (number, pairing) in (1..).zip(&state.pairings) {
        let game = pairing.game.as_ref().and_then(|id| games.remove(id));
        if !agrees(&state, pairing, game) {
            return Err(StoreError::Damaged(format!("pairing {number} is not what its game says")));
        }
    }
    match games.keys().min() {
        Some(id) => Err(StoreError::Damaged(format!("its game {id} is in no pairing"))),
        None => Ok(()),
    }
}

/// Whether it would take a step though no time passes.
fn has_something_to_do(state: &Tournament) -> bool {
    let mut next = state.clone();
    next.advance(&Absences::default(), Default::default());
    state.status == Status::Running
        && (next != *state || state.pairings.iter().any(Pairing::awaits_its_game))
}

/// `game` is `None` if there never was one, or it has been erased.
fn agrees(state: &Tournament, pairing: &Pairing, game: Option<pb::Game>) -> bool {
    let Some(game) = game else { return !pairing.is_running };
    let result = game.outcome.as_ref().map(result_of).unwrap_or_default();
    // A summary does not say who aborted its game. If the rules did, the pairing has no result.
    let is_aborted = game.outcome.as_ref().is_some_and(|it| it.reason() == Reason::Aborted);
    let may_be_open = is_aborted || state.status == Status::Cancelled;
    game.seats.iter().filter_map(|seat| Occupant::read(seat).ok()).eq(state.seats_of(pairing))
        && pairing.is_running == game.outcome.is_none()
        && (pairing.set_by_organiser
            || pairing.result == result
            || may_be_open && !pairing.is_decided())
}
