//! Lists of moves in a refusal or a prompt.

use crate::games::names::{printable, shorten};

const MOVES_NAMED: usize = 12;

/// The first few moves, safe to print.
pub fn some_of(texts: &[String]) -> String {
    let named = texts.iter().take(MOVES_NAMED).map(|text| shorten(&printable(text), 24));
    let named = Vec::from_iter(named).join(", ");
    match texts.len().saturating_sub(MOVES_NAMED) {
        0 => named,
        more => format!("{named} and {more} more"),
    }
}
