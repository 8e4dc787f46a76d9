//! Standings and pairings as tables for pandas and spreadsheets.

use std::collections::HashMap;

use crate::{
    api as pb,
    cli::{
        failure::Failure,
        output::csv::{self, text, word},
    },
};

pub fn standings(tournament: &pb::Tournament) -> Result<String, Failure> {
    let header = [
        "rank",
        "player_id",
        "name",
        "points",
        "tie_break",
        "wins",
        "draws",
        "losses",
        "withdrawn",
        "disqualified",
        "seed",
    ];
    let row = |it: &pb::Standing| {
        [
            it.rank.to_string(),
            text(&it.player_id),
            text(&it.name),
            it.points.to_string(),
            it.tie_break.to_string(),
            it.wins.to_string(),
            it.draws.to_string(),
            it.losses.to_string(),
            it.withdrawn.to_string(),
            it.disqualified.to_string(),
            if it.seed == 0 { String::new() } else { it.seed.to_string() },
        ]
    };
    Ok(csv::header(&header)? + &csv::rows(tournament.standings.iter().map(row))?)
}

pub fn pairings(tournament: &pb::Tournament) -> Result<String, Failure> {
    let names: HashMap<_, _> =
        tournament.standings.iter().map(|it| (&it.player_id, &it.name)).collect();
    let header = [
        "number",
        "round",
        "first_id",
        "first",
        "second_id",
        "second",
        "result",
        "set_by_organiser",
        "game_id",
        "forfeit",
    ];
    let row = |it: &pb::Pairing| {
        let id = |seat| it.player_ids.get(seat).map(|id: &String| text(id)).unwrap_or_default();
        let name =
            |seat: usize| it.player_ids.get(seat).and_then(|id| names.get(id)).map(|it| text(it));
        [
            it.number.to_string(),
            it.round.to_string(),
            id(0),
            name(0).unwrap_or_default(),
            id(1),
            name(1).unwrap_or_default(),
            if it.result == 0 { String::new() } else { word(it.result().as_str_name(), "RESULT_") },
            it.set_by_organiser.to_string(),
            text(&it.game_id),
            it.forfeit.to_string(),
        ]
    };
    Ok(csv::header(&header)? + &csv::rows(tournament.pairings.iter().map(row))?)
}
