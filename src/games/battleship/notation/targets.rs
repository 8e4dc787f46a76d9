//! Reads shots from a cleaned text.

use super::{
    coordinates::Coordinates,
    terms::{Term, terms, unreadable},
};
use crate::games::{
    battleship::{
        rules::Move,
        settings::{Settings, Variant},
        wording::{cell_text, row_letter},
    },
    shared::{
        cell::Cell,
        typed::{Direction, Token, part_notes, two_meanings},
    },
};

const FILLERS: &str =
    "fire firing shot shots shoot shooting salvo attack strike target targets aim guess bomb";

pub fn read(settings: &Settings, tokens: &[Token]) -> Result<Move, String> {
    // Brackets hold the targets only if no cell stands outside them.
    let is_bare = !cells_in(&part_notes(tokens, |_| false).0).is_empty();
    let (main, notes) = part_notes(tokens, |note| {
        !is_bare && !cells_in(note).is_empty() && !terms(note, FILLERS).iter().any(Term::is_unknown)
    });
    let (terms, mut targets) = (terms(&main, FILLERS), Vec::<Cell>::new());
    if let Some(doubt) = two_numbers(settings, &terms) {
        return Err(doubt);
    }
    let mut previous = None;
    for term in &terms {
        match term {
            Term::Cell(cell) => {
                let cell = cell.on_board(settings)?;
                if let Some(&last) = targets.last() {
                    check_pair(settings, last, previous, cell)?;
                }
                targets.push(cell);
            }
            Term::Link | Term::Or | Term::Towards(Direction::Right) => {}
            Term::Unknown(token) => return Err(unreadable(token)),
            Term::Along(_) | Term::Towards(_) | Term::Auto => {
                return Err("a shot is a cell, and nothing else".into());
            }
        }
        previous = Some(term);
    }
    let Some(&last) = targets.last() else { return Err("the move names no cell".into()) };
    let mut noted =
        notes.into_iter().flat_map(cells_in).filter_map(|it| it.on_board(settings).ok());
    match noted.find(|cell| !targets.contains(cell)) {
        Some(other) => Err(two_meanings(cell_text(last), cell_text(other))),
        None => Ok(Move::Fire(targets)),
    }
}

/// Whether the text is an attempt at shots, so that its refusal need not explain fleets.
pub fn is_meant(tokens: &[Token]) -> bool {
    !cells_in(tokens).is_empty()
}

fn cells_in(tokens: &[Token]) -> Vec<Coordinates> {
    terms(tokens, FILLERS).iter().filter_map(Term::cell).collect()
}

/// Refuses two cells that may not be meant as two shots. `between` is the term before the second.
fn check_pair(settings: &Settings, a: Cell, between: Option<&Term>, b: Cell) -> Result<(), String> {
    let (rows, columns) = (a.row().abs_diff(b.row()), a.column().abs_diff(b.column()));
    let spans_a_line = rows.min(columns) == 0 && rows + columns > 1;
    let (a, b) = (cell_text(a), cell_text(b));
    match between {
        _ if settings.variant == Variant::Classic => Err(two_meanings(a, b)),
        Some(Term::Or) => Err(two_meanings(a, b)),
        Some(Term::Link) if spans_a_line => {
            Err(two_meanings(format!("{a} and {b}"), format!("every cell from {a} to {b}")))
        }
        _ => Ok(()),
    }
}

/// The refusal of a cell such as `2,7`, which does not say which number is the row.
fn two_numbers(settings: &Settings, terms: &[Term]) -> Option<String> {
    let [Term::Unknown(a), Term::Unknown(b)] = terms else { return None };
    let number = |it: &Token| it.word().parse().ok().filter(|n| (1..=settings.side()).contains(n));
    let (a, b): (u32, u32) = (number(a)?, number(b)?);
    let cell = |row: u32, column: u32| format!("{}{column}", row_letter(row - 1));
    (a != b).then(|| two_meanings(cell(a, b), cell(b, a)))
}
