//! Moves as people type them: `settler 4,2` and `village 4,2`.

use super::{
    map::Grid,
    position::{Move, Piece},
};
use crate::{
    games::shared::{
        cell::Cell,
        typed::{Direction, Token, part_notes, quote, runs, tokens, two_meanings},
    },
    rules::IllegalMove,
};

const FORM: &str =
    "write the piece, the row and the column, as in \"settler 4,2\" or \"village 4,2\"";
const FILLERS: &str = "a i place put build add in to onto hex piece";

pub fn cell_text(cell: Cell) -> String {
    format!("{},{}", cell.row(), cell.column())
}

pub fn piece_name(piece: Piece) -> &'static str {
    match piece {
        Piece::Settler => "settler",
        Piece::Village => "village",
    }
}

pub fn move_text(chosen: Move) -> String {
    format!("{} {}", piece_name(chosen.piece), cell_text(chosen.cell))
}

/// What a token of a cleaned text means here.
#[derive(PartialEq)]
enum Term {
    Piece(Piece),
    Number(u32),
    Row,
    Column,
    Unknown(Token),
}

/// A row and a column, which may be off the board.
type Place = (u32, u32);

pub fn parse_move(grid: Grid, text: &str) -> Result<Move, IllegalMove> {
    let tokens = tokens(text);
    let (main, notes) = part_notes(&tokens, |note| {
        let terms = terms(note);
        // A number alone, as in "(3)", is a remark.
        unknown(&terms).is_none() && !matches!(terms[..], [Term::Number(_)])
    });
    let (said, noted) = (terms(&main), notes.into_iter().map(terms).collect::<Vec<_>>());
    if let Some(token) = unknown(&said).filter(|token| !token.is_among("or")) {
        return Err(format!("cannot read {}: {FORM}", quote(std::slice::from_ref(token))).into());
    }
    let places = places(&said);
    let numbers = said.iter().filter(|term| matches!(term, Term::Number(_))).count();
    let Some(&(row, column)) = places.first().filter(|_| numbers == 2 * places.len()) else {
        return Err(format!("the move names no single cell: {FORM}").into());
    };
    let piece = pieces(&said).next().unwrap_or(Piece::Settler);
    let written = |piece, (row, column): Place| format!("\"{} {row},{column}\"", piece_name(piece));
    // A note such as "(column first)" would turn a bare pair of numbers round.
    let speaks_of_columns =
        |terms: &Vec<Term>| terms.contains(&Term::Column) && self::places(terms).is_empty();
    if row != column && !said.contains(&Term::Column) && noted.iter().any(speaks_of_columns) {
        let (plain, turned) = (written(piece, (row, column)), written(piece, (column, row)));
        return Err(two_meanings(plain, turned).into());
    }
    for terms in noted.iter().chain([&said]) {
        let other_piece = pieces(terms).find(|&other| other != piece);
        let other_place = self::places(terms).into_iter().find(|&other| other != (row, column));
        if other_piece.is_some() || other_place.is_some() {
            let other = written(other_piece.unwrap_or(piece), other_place.unwrap_or((row, column)));
            return Err(two_meanings(written(piece, (row, column)), other).into());
        }
    }
    Ok(Move { piece, cell: grid.locate(row, column).map_err(IllegalMove)? })
}

fn terms(tokens: &[Token]) -> Vec<Term> {
    let split = |token: &Token| match token {
        Token::Word(word) => runs(word).into_iter().map(Token::Word).collect(),
        _ => vec![token.clone()],
    };
    tokens.iter().flat_map(split).filter_map(term).collect()
}

fn term(token: Token) -> Option<Term> {
    Some(match (&token, token.word().as_str()) {
        (_, "s" | "settler" | "settlers" | "settle") | (Token::Picture('●'), _) => {
            Term::Piece(Piece::Settler)
        }
        // Other engines write a village as T.
        (_, "v" | "t" | "village" | "villages" | "hut" | "house")
        | (Token::Picture('▲' | '△' | '🔺' | '🏠' | '🏡' | '🏘' | '🛖' | '⛺'), _) => {
            Term::Piece(Piece::Village)
        }
        (_, "r" | "row") => Term::Row,
        (_, "c" | "col" | "column") => Term::Column,
        (Token::Break | Token::Dash | Token::Arrow(Direction::Right) | Token::Picture(_), _) => {
            return None;
        }
        _ if token.is_filler() || token.is_among(FILLERS) => return None,
        (_, word) => word.parse().map_or_else(|_| Term::Unknown(token.clone()), Term::Number),
    })
}

fn unknown(terms: &[Term]) -> Option<&Token> {
    terms.iter().find_map(|term| if let Term::Unknown(token) = term { Some(token) } else { None })
}

/// The pieces that are named. A misspelt village counts, lest a settler be placed in its stead.
fn pieces(terms: &[Term]) -> impl Iterator<Item = Piece> {
    terms.iter().filter_map(|term| match term {
        Term::Piece(piece) => Some(*piece),
        Term::Unknown(token) if token.word().starts_with("vil") => Some(Piece::Village),
        _ => None,
    })
}

/// Each pair of numbers. Labels may put the column first, but only if both numbers have one.
fn places(mut terms: &[Term]) -> Vec<Place> {
    use Term::{Column, Number, Row};
    let mut places = Vec::new();
    loop {
        terms = match terms {
            [Row, Number(row), Column, Number(column), rest @ ..]
            | [Column, Number(column), Row, Number(row), rest @ ..]
            | [Row, Column, Number(row), Number(column), rest @ ..] => {
                places.push((*row, *column));
                rest
            }
            [Number(row), Number(column), rest @ ..]
                if !matches!(rest.first(), Some(Row | Column)) =>
            {
                places.push((*row, *column));
                rest
            }
            // A label out of its place leaves the order of the numbers in doubt.
            [Row | Column, ..] | [] => return places,
            [_, rest @ ..] => rest,
        };
    }
}
