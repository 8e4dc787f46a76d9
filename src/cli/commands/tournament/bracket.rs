//! A knockout's bracket, with the first round on the left and the champion on the right.

use std::collections::{HashMap, HashSet};

use unicode_width::UnicodeWidthStr;

use crate::api::{self as pb, pairing::Result as PairingResult};

#[derive(Clone, Copy, PartialEq)]
enum Place<'a> {
    Player(&'a str),
    Undecided,
    /// The other side of a bye.
    Empty,
}

/// By round, who has each place in it from the top down.
fn places(tournament: &pb::Tournament) -> Vec<Vec<Place<'_>>> {
    let reached: HashMap<&str, f64> =
        tournament.standings.iter().map(|it| (it.player_id.as_str(), it.tie_break)).collect();
    let double_losses =
        tournament.pairings.iter().filter(|it| it.result() == PairingResult::BothLose);
    let lost_together: HashSet<(&str, usize)> = double_losses
        .flat_map(|it| it.player_ids.iter().map(|id| (id.as_str(), it.round as usize)))
        .collect();
    let mut first_round = Vec::new();
    for pairing in tournament.pairings.iter().filter(|pairing| pairing.round == 1) {
        let seats = [0, 1].map(|seat| pairing.player_ids.get(seat));
        let seats = seats.map(|id| id.map_or(Place::Empty, |id| Place::Player(id)));
        // A replay's players have their places already.
        if !first_round.contains(&seats[0]) {
            first_round.extend(seats);
        }
    }
    let mut rounds = vec![first_round];
    while let Some(last) = rounds.last().filter(|last| last.len() > 1) {
        let round = rounds.len();
        let has_gone_on = |place: &&Place| matches!(place, Place::Player(id) if reached.get(id).is_some_and(|&it| it > round as f64));
        let is_out = |place: &Place| match *place {
            Place::Player(id) => lost_together.contains(&(id, round)),
            other => other == Place::Empty,
        };
        let winners = last.chunks(2).map(|tie| match tie.iter().find(has_gone_on) {
            Some(&winner) => winner,
            None => match *tie {
                _ if tie.iter().all(is_out) => Place::Empty,
                [alone, Place::Empty] | [Place::Empty, alone] => alone,
                _ => Place::Undecided,
            },
        });
        rounds.push(winners.collect());
    }
    rounds
}

pub fn draw(tournament: &pb::Tournament, names: &HashMap<&str, String>) -> String {
    let rounds = places(tournament);
    let label = |round: usize, place: Place| match place {
        Place::Player(id) => names.get(id).map_or("?", String::as_str),
        Place::Undecided => "?",
        Place::Empty if round == 0 => "bye",
        Place::Empty => "nobody",
    };
    let labels =
        rounds.iter().zip(0..).flat_map(|(all, round)| all.iter().map(move |&it| (round, it)));
    let width = labels.map(|(round, place)| label(round, place).width()).max().unwrap_or(0).max(3);
    let is_disqualified = |place: Place| {
        tournament
            .standings
            .iter()
            .any(|it| it.disqualified && place == Place::Player(&it.player_id))
    };
    // A place's line is its odd multiple of the round's step, counted from 1.
    let cell = |round: usize, line: usize| {
        let (step, is_last) = (1 << round, round + 1 == rounds.len());
        if line % (2 * step) != step {
            let edge = match line % (4 * step) {
                at if is_last || at < step || at > 3 * step => ' ',
                at if at == 2 * step => '├',
                _ => '│',
            };
            return format!("{}{edge}", " ".repeat(width + 3));
        }
        let place = line / (2 * step);
        let holder = rounds[round].get(place).copied().unwrap_or(Place::Empty);
        let name = label(round, holder);
        match is_last {
            true if is_disqualified(holder) => format!(" {name} (disqualified)"),
            true => format!(" {name}"),
            false => {
                format!(" {name} {}{}", "─".repeat(width + 1 - name.width()), ['┐', '┘'][place % 2])
            }
        }
    };
    let line = |line| String::from_iter((0..rounds.len()).map(|round| cell(round, line)));
    (1..2 * rounds[0].len()).map(|at| line(at).trim_end().to_owned() + "\n").collect()
}
