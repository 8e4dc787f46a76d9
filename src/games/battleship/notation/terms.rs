//! What the tokens of a cleaned text mean in Battleship.

use super::coordinates::Coordinates;
use crate::{
    games::{
        battleship::fleet::Orientation,
        shared::typed::{Direction, Token, quote, runs},
    },
    rules::appearance::lookalike_key,
};

/// Words that may stand before a cell's letter and its number.
const AXES: &str = "row column col";

#[derive(Clone, PartialEq)]
pub enum Term {
    Cell(Coordinates),
    /// "across" or "vertical", which do not say from which end.
    Along(Orientation),
    /// "right" or "up", or an arrow.
    Towards(Direction),
    /// A dash, or "to".
    Link,
    Or,
    Auto,
    Unknown(Token),
}

impl Term {
    pub fn cell(&self) -> Option<Coordinates> {
        if let Self::Cell(cell) = self { Some(*cell) } else { None }
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self, Self::Unknown(_))
    }
}

/// The terms, without pictures, breaks, and the `fillers` of this kind of move.
pub fn terms(tokens: &[Token], fillers: &str) -> Vec<Term> {
    let is_idle = |token: &Token| {
        matches!(token, Token::Picture(_))
            || token.is_filler()
            || token.is_among(AXES)
            || token.is_among(fillers)
    };
    // "I" and "a" are rows, unless a word such as "fire" follows.
    let is_article = |at: usize| {
        tokens[at].is_among("i a")
            && tokens.get(at + 1).is_some_and(|next| {
                matches!(next, Token::Word(_)) && is_idle(next) && !next.is_among(AXES)
            })
    };
    let kept = (0..tokens.len()).filter(|&at| !is_idle(&tokens[at]) && !is_article(at));
    let kept: Vec<&Token> = kept.map(|at| &tokens[at]).collect();
    let (mut terms, mut rest) = (Vec::new(), &kept[..]);
    while let [token, later @ ..] = rest {
        let cell_apart = match rest {
            [Token::Word(a), Token::Word(b), later @ ..]
            | [Token::Word(a), Token::Dash | Token::Break, Token::Word(b), later @ ..] => {
                Coordinates::read_apart(a, b).map(|cell| (cell, later))
            }
            _ => None,
        };
        rest = cell_apart.map_or(later, |(_, later)| later);
        match (cell_apart, token) {
            (Some((cell, _)), _) => terms.push(Term::Cell(cell)),
            (_, Token::Word(word)) => {
                terms.extend(read_word(word).unwrap_or_else(|| vec![unknown(token)]));
            }
            (_, Token::Break) => {}
            (_, Token::Dash) => terms.push(Term::Link),
            (_, Token::Arrow(way)) => terms.push(Term::Towards(*way)),
            _ => terms.push(unknown(token)),
        }
    }
    // An arrow that points from one cell to another only links them.
    for at in 1..terms.len().saturating_sub(1) {
        if let [Term::Cell(_), Term::Towards(Direction::Right), Term::Cell(_)] =
            terms[at - 1..=at + 1]
        {
            terms[at] = Term::Link;
        }
    }
    terms
}

fn unknown(token: &Token) -> Term {
    Term::Unknown(token.clone())
}

/// Reads one term, or several that are run together, as in `c2r` and `a1b2`.
fn read_word(word: &str) -> Option<Vec<Term>> {
    let read = |word: &str| Coordinates::read(word).map(Term::Cell).or_else(|| keyword(word));
    if let Some(term) = read(word) {
        return Some(vec![term]);
    }
    runs(word).chunks(2).map(|pair| read(&pair.concat())).collect()
}

fn keyword(word: &str) -> Option<Term> {
    Some(match word.to_lowercase().as_str() {
        "h" | "hor" | "horiz" | "horizontal" | "horizontally" | "across" => {
            Term::Along(Orientation::Horizontal)
        }
        "v" | "ver" | "vert" | "vertical" | "vertically" => Term::Along(Orientation::Vertical),
        "r" | "right" | "east" => Term::Towards(Direction::Right),
        "d" | "down" | "downwards" | "south" => Term::Towards(Direction::Down),
        "left" | "west" => Term::Towards(Direction::Left),
        "up" | "upwards" | "north" => Term::Towards(Direction::Up),
        "to" | "through" | "thru" => Term::Link,
        "or" => Term::Or,
        "auto" | "random" | "randomly" => Term::Auto,
        _ => return None,
    })
}

/// The refusal of a token that means nothing here.
pub fn unreadable(token: &Token) -> String {
    let (word, quoted) = (token.to_string(), quote(std::slice::from_ref(token)));
    // Cyrillic В looks like the second row, and is the third letter of its own alphabet.
    let first: String = word.chars().take(1).flat_map(char::to_uppercase).collect();
    let latin =
        String::from_iter(lookalike_key(&first)) + &word.chars().skip(1).collect::<String>();
    match Coordinates::read(&latin).filter(|_| !word.is_ascii()) {
        Some(cell) => format!("cannot read {quoted}: it looks like {cell}, in another alphabet"),
        None => format!("cannot read {quoted}"),
    }
}
