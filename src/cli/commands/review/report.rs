//! A review for people: each seat's accuracy, the costliest moves, and the course of the game.

use unicode_width::UnicodeWidthStr;

use super::chart::{self, Point};
use crate::{
    api::{
        self as pb,
        review_game_response::{Summary, Verdict},
    },
    cli::output::console::BOLD,
    games::names::{printable, short_seat_name},
};

type Judged = pb::ReviewGameResponse;

const NAME_COLUMNS: usize = 24;

/// `listed` is the most moves to list.
pub fn write(game: &pb::Game, review: &[Judged], listed: usize) -> String {
    let moves: Vec<&Judged> = review.iter().filter(|it| it.played.is_some()).collect();
    let Some(last) = review.last().filter(|_| !moves.is_empty()) else {
        return "This game has no move to judge.\n".into();
    };
    let names: Vec<String> = (0..last.summaries.len() as u32)
        .map(|seat| short_seat_name(game, seat, NAME_COLUMNS))
        .collect();
    // Luck is told where a value is what one move can expect to bring in. Such values add up.
    let has_luck = last.summaries.iter().any(|summary| summary.luck.is_some());
    let parts = [
        seats(&names, &last.summaries, &moves, has_luck),
        costliest(&names, &moves, listed),
        course(&names, &moves, has_luck),
    ];
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("\n")
}

fn value(rated: &Option<pb::RatedMove>) -> f64 {
    rated.as_ref().map_or(0.0, |rated| rated.value)
}

fn is_uncertain(judged: &Judged) -> bool {
    judged.verdict() == Verdict::Uncertain
}

/// The word for a bad move, and its mark in the chart.
fn fault(judged: &Judged) -> Option<(&'static str, char)> {
    match judged.verdict() {
        Verdict::Inaccuracy => Some(("inaccuracy", '.')),
        Verdict::Mistake => Some(("mistake", '?')),
        Verdict::Blunder => Some(("blunder", '!')),
        _ => None,
    }
}

fn seats(names: &[String], summaries: &[Summary], moves: &[&Judged], has_luck: bool) -> String {
    let has_doubt = moves.iter().any(|it| is_uncertain(it));
    let rows = (0..).zip(names).zip(summaries).map(|((seat, name), summary)| {
        let unjudged = moves.iter().filter(|it| it.seat == seat && is_uncertain(it)).count();
        let mut row = vec![
            name.clone(),
            if summary.judged_moves > 0 { format!("{:.1}%", summary.accuracy) } else { "-".into() },
            summary.inaccuracies.to_string(),
            summary.mistakes.to_string(),
            summary.blunders.to_string(),
        ];
        row.extend(has_luck.then(|| summary.luck.map_or("-".into(), |luck| format!("{luck:+.1}"))));
        row.extend(has_doubt.then(|| unjudged.to_string()));
        row
    });
    let mut headings = vec!["SEAT", "ACCURACY", "INACCURACIES", "MISTAKES", "BLUNDERS"];
    headings.extend(has_luck.then_some("LUCK"));
    headings.extend(has_doubt.then_some("NOT JUDGED"));
    table(&headings, rows.collect())
}

/// The worst moves, in the order of the game.
fn costliest(names: &[String], moves: &[&Judged], listed: usize) -> String {
    let mut bad: Vec<_> = moves.iter().filter_map(|&it| Some((it, fault(it)?.0))).collect();
    if bad.is_empty() {
        return match moves.iter().filter(|it| is_uncertain(it)).count() {
            0 => "Every move was good.\n".into(),
            unjudged => format!(
                "No bad move was found, but the search was too short to judge {unjudged} of {}.\n",
                moves.len()
            ),
        };
    }
    let loss = |judged: &Judged| value(&judged.best) - value(&judged.played);
    bad.sort_by(|(a, _), (b, _)| b.verdict.cmp(&a.verdict).then(loss(b).total_cmp(&loss(a))));
    bad.truncate(listed);
    bad.sort_by_key(|(judged, _)| judged.sequence);
    let told = |rated: &Option<pb::RatedMove>| {
        rated
            .as_ref()
            .map_or_else(String::new, |it| format!("{} ({:.2})", printable(&it.text), it.value))
    };
    let rows = bad.into_iter().map(|(judged, verdict)| {
        let name = names.get(judged.seat as usize).cloned().unwrap_or_default();
        vec![
            judged.sequence.to_string(),
            name,
            verdict.into(),
            told(&judged.played),
            told(&judged.best),
        ]
    });
    table(&["EVENT", "SEAT", "VERDICT", "PLAYED", "BETTER"], rows.collect())
}

fn course(names: &[String], moves: &[&Judged], adds_up: bool) -> String {
    let points_of = |seat: u32| {
        let own = moves.iter().filter(|judged| judged.seat == seat);
        let points = own.scan(0.0, |sum, judged| {
            *sum = value(&judged.played) + if adds_up { *sum } else { 0.0 };
            let mark = fault(judged).map(|(_, mark)| (judged.verdict, mark));
            let mark = mark.or(is_uncertain(judged).then_some((0, '~')));
            Some(Point { sequence: judged.sequence, value: *sum, mark })
        });
        points.collect()
    };
    let curves = Vec::from_iter((0..).zip(names).map(|(seat, name)| (&name[..], points_of(seat))));
    let title = if adds_up { "THE MOVES' VALUES, ADDED UP" } else { "THE VALUE OF EACH MOVE" };
    let doubt = if moves.iter().any(|it| is_uncertain(it)) { "  ~ not judged" } else { "" };
    let key = format!(". inaccuracy  ? mistake  ! blunder{doubt}");
    format!("{BOLD}{title}{BOLD:#}  {key}\n{}", chart::draw(&curves))
}

/// Nothing, if there are no rows.
fn table(headings: &[&str], rows: Vec<Vec<String>>) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let width =
        |at: usize| rows.iter().map(|row| row[at].width()).fold(headings[at].len(), usize::max);
    let widths: Vec<usize> = (0..headings.len()).map(width).collect();
    let line = |cells: Vec<&str>| {
        let padded = cells
            .iter()
            .zip(&widths)
            .map(|(&cell, width)| cell.to_owned() + &" ".repeat(width + 2 - cell.width()));
        padded.collect::<String>().trim_end().to_owned()
    };
    let body = rows.iter().map(|row| line(row.iter().map(String::as_str).collect()) + "\n");
    format!("{BOLD}{}{BOLD:#}\n{}", line(headings.into()), body.collect::<String>())
}
