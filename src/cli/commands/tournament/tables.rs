//! A tournament in words and tables.

use std::collections::{HashMap, HashSet};

use super::bracket;
use crate::{
    api::{
        self as pb,
        pairing::Result as PairingResult,
        tournament::{Format, Status},
    },
    cli::{
        flags::presets::Preset,
        output::console::{BOLD, table},
    },
    games::names::printable,
};

/// Each player's name, with the start of their id where another has the same.
fn names(tournament: &pb::Tournament) -> HashMap<&str, String> {
    let mut name_counts = HashMap::<&str, u32>::new();
    tournament.standings.iter().for_each(|it| *name_counts.entry(&it.name).or_default() += 1);
    let name = |it: &pb::Standing| match (it.name.as_str(), name_counts[it.name.as_str()]) {
        ("", 1) => "(erased)".into(),
        (name, 1) => printable(name),
        (name, _) => {
            let id: String = it.player_id.chars().take(4).collect();
            printable(format!("{name} #{id}").trim_start())
        }
    };
    tournament.standings.iter().map(|it| (it.player_id.as_str(), name(it))).collect()
}

/// `aborted` are ids of games.
fn result(tournament: &pb::Tournament, aborted: &HashSet<String>, pairing: &pb::Pairing) -> String {
    let score = match pairing.result() {
        PairingResult::Unspecified if tournament.status() == Status::Cancelled => "no result",
        PairingResult::Unspecified if aborted.contains(&pairing.game_id) => {
            "aborted: needs a result"
        }
        PairingResult::Unspecified => "",
        PairingResult::FirstWins => "1-0",
        PairingResult::SecondWins => "0-1",
        PairingResult::Draw => "½-½",
        PairingResult::BothLose => "0-0",
        PairingResult::Bye => "bye",
    };
    let forfeit = if pairing.forfeit { " (forfeit)" } else { "" };
    format!("{score}{forfeit}{}", if pairing.set_by_organiser { " (set)" } else { "" })
}

fn format_name(tournament: &pb::Tournament) -> &'static str {
    match tournament.format() {
        Format::RoundRobin => "round robin",
        Format::Knockout => "knockout",
        _ => "Swiss",
    }
}

fn game_name(tournament: &pb::Tournament) -> String {
    let game = pb::Game { settings: tournament.settings.clone(), ..Default::default() };
    printable(&Preset::name_of(&game))
}

fn stage(tournament: &pb::Tournament) -> String {
    let time = |time| prost_types::Timestamp { nanos: 0, ..time };
    match (tournament.status(), tournament.start_time) {
        (Status::Running, _) => {
            let next = tournament.next_round_time.map(|it| format!(", next round at {}", time(it)));
            format!(
                "round {} of {}{}",
                tournament.round,
                tournament.rounds,
                next.unwrap_or_default()
            )
        }
        (Status::Finished, _) => "finished".into(),
        (Status::Cancelled, _) => "cancelled".into(),
        (_, Some(start)) => format!("open until {}", time(start)),
        (_, None) => "open".into(),
    }
}

pub fn heading(tournament: &pb::Tournament) -> String {
    let (name, game) = (printable(&tournament.name), game_name(tournament));
    format!("{BOLD}{name}{BOLD:#}: {game}, {}, {}\n", format_name(tournament), stage(tournament))
}

pub fn list(tournaments: &[pb::Tournament]) -> String {
    let row = |it: &pb::Tournament| {
        vec![
            printable(&it.id),
            printable(&it.name),
            game_name(it),
            format_name(it).into(),
            stage(it),
        ]
    };
    table(&["ID", "NAME", "GAME", "FORMAT", "STATE"], tournaments.iter().map(row))
}

pub fn whole(tournament: &pb::Tournament, aborted: &HashSet<String>, all_rounds: bool) -> String {
    let (mut text, names) = (heading(tournament) + "\n", names(tournament));
    if tournament.standings.is_empty() {
        return text + "Nobody has joined.\n";
    }
    if tournament.pairings.is_empty() {
        let row = |it: &pb::Standing| {
            vec![names[it.player_id.as_str()].clone(), printable(&it.player_id)]
        };
        return text + &table(&["PLAYER", "ID"], tournament.standings.iter().map(row));
    }
    text += &standings(tournament, &names);
    if tournament.format() == Format::Knockout {
        text += &format!("\n{}", bracket::draw(tournament, &names));
    }
    let shown = tournament.pairings.iter().filter(|it| all_rounds || it.round == tournament.round);
    let row = |it: &pb::Pairing| {
        let name =
            |seat: usize| it.player_ids.get(seat).and_then(|id| names.get(id.as_str())).cloned();
        let [first, second] = [0, 1].map(|seat| name(seat).unwrap_or_default());
        vec![
            it.number.to_string(),
            it.round.to_string(),
            first,
            second,
            result(tournament, aborted, it),
            printable(&it.game_id),
        ]
    };
    text + "\n" + &table(&["PAIRING", "ROUND", "FIRST", "SECOND", "RESULT", "GAME"], shown.map(row))
}

/// With a cross table: a round robin has a column for each opponent, and a Swiss for each round.
fn standings(tournament: &pb::Tournament, names: &HashMap<&str, String>) -> String {
    let (tie_break, columns) = match tournament.format() {
        Format::RoundRobin => ("S-B", (1..=names.len()).map(|row| row.to_string()).collect()),
        Format::Knockout => ("ROUND", Vec::new()),
        _ => ("BUCHHOLZ", (1..=tournament.round).map(|round| format!("R{round}")).collect()),
    };
    let cells = cross_table(tournament, columns.len());
    let row = |((number, it), cells): ((u32, &pb::Standing), Vec<String>)| {
        let name = names[it.player_id.as_str()].clone()
            + match (it.disqualified, it.withdrawn) {
                (true, _) => " (disqualified)",
                (false, true) => " (withdrawn)",
                (false, false) => "",
            };
        let reached = match tournament.format() == Format::Knockout
            && it.tie_break > tournament.rounds.into()
        {
            true if it.disqualified => "final".into(),
            true => "won".into(),
            false => it.tie_break.to_string(),
        };
        let record = format!("{}-{}-{}", it.wins, it.draws, it.losses);
        let own =
            [number.to_string(), it.rank.to_string(), name, it.points.to_string(), reached, record];
        own.into_iter().chain([it.seed.to_string()]).chain(cells).collect()
    };
    let own = ["#", "RANK", "PLAYER", "POINTS", tie_break, "W-D-L", "SEED"];
    let headings = Vec::from_iter(own.into_iter().chain(columns.iter().map(String::as_str)));
    table(&headings, (1..).zip(&tournament.standings).zip(cells).map(row))
}

/// By row of the standings. A Swiss's cell is the result and the opponent's row, such as `+4`.
fn cross_table(tournament: &pb::Tournament, columns: usize) -> Vec<Vec<String>> {
    let rows: HashMap<&String, usize> =
        tournament.standings.iter().map(|it| &it.player_id).zip(0..).collect();
    let mut cells = vec![vec![String::new(); columns]; tournament.standings.len()];
    let mut put = |row: usize, column: usize, text: &str| {
        cells[row].get_mut(column).into_iter().for_each(|cell| cell.push_str(text));
    };
    let is_round_robin = tournament.format() == Format::RoundRobin;
    for pairing in &tournament.pairings {
        let seated =
            Vec::from_iter(pairing.player_ids.iter().filter_map(|id| rows.get(id).copied()));
        let round = pairing.round.saturating_sub(1) as usize;
        let [won, lost, drawn] = if is_round_robin { ["1", "0", "½"] } else { ["+", "-", "="] };
        let open = if tournament.status() == Status::Cancelled { "." } else { "*" };
        let marks = match pairing.result() {
            PairingResult::FirstWins => [won, lost],
            PairingResult::SecondWins => [lost, won],
            PairingResult::Draw => [drawn, drawn],
            PairingResult::BothLose => [lost, lost],
            _ => [open, open],
        };
        match seated[..] {
            [first, second] => {
                for (row, opponent, mark) in [(first, second, marks[0]), (second, first, marks[1])]
                {
                    match is_round_robin {
                        true => put(row, opponent, mark),
                        false => put(row, round, &format!("{mark}{}", opponent + 1)),
                    }
                }
            }
            [alone] if !is_round_robin => put(alone, round, "bye"),
            _ => {}
        }
    }
    if is_round_robin {
        rows.values().for_each(|&row| put(row, row, "x"));
    }
    cells
}
