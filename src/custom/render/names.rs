//! Puts the seats' names where an author has written `{2}`. Neither the rules nor the log know them.

use crate::{api as pb, games::names::seat_name};

/// Braces that name no seat stay as they are, and so does whatever a name holds.
pub fn fill_in(text: &str, game: &pb::Game) -> String {
    let mut pieces = text.split('{');
    let mut filled = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let named = piece.split_once('}').and_then(|(number, rest)| {
            let seat = (0..game.seats.len() as u32).find(|seat| seat.to_string() == number)?;
            Some(seat_name(game, seat) + rest)
        });
        filled += &named.unwrap_or_else(|| format!("{{{piece}"));
    }
    filled
}
