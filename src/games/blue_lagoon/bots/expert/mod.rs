//! The expert bot: a [`beam`] search several rounds deep.
//!
//! It evaluates thousands of boards for each move, so it plays on a [`board`] of [`bits`] over
//! [`map_tables`]. An [`evaluation`] finds the [`distances`], and from those a [`forecast`] of the
//! phase's points. In exploration it adds the worth of the villages' [`sites`].

mod beam;
mod bits;
mod board;
mod distances;
mod evaluation;
mod forecast;
mod map_tables;
mod sites;
#[cfg(test)]
mod tests;
mod tuned;
mod weights;

use self::{board::Board, evaluation::Evaluator, map_tables::MapTables};
use crate::{
    games::blue_lagoon::position::{Move, Position},
    rules::{Chance, Seat},
};

/// The words in a set of cells: for the standard map's 13 rows, for 19, and for the most.
const SMALL: usize = 3;
const MEDIUM: usize = 6;
const LARGE: usize = 10;

pub fn best_move(position: &Position, seat: Seat, chance: &mut Chance) -> Option<Move> {
    match map_tables::words(position.map.grid) {
        0..=SMALL => search::<SMALL>(position, seat, chance),
        words if words <= MEDIUM => search::<MEDIUM>(position, seat, chance),
        _ => search::<LARGE>(position, seat, chance),
    }
}

fn search<const WORDS: usize>(
    position: &Position,
    seat: Seat,
    chance: &mut Chance,
) -> Option<Move> {
    let tables = MapTables::<WORDS>::new(position);
    let (evaluator, board) =
        (Evaluator::new(&tables, position, seat), Board::new(&tables, position));
    let step = beam::best_step(&evaluator, &board, seat.index(), chance)?;
    Some(Move { piece: step.piece, cell: tables.places[step.spot].cell })
}
