//! The computer players.

mod expert;
mod moves;
mod outlook;
mod routes;
mod search;
mod villages;

use rand::RngExt;
pub use search::{foresee_round, rate_moves};

use self::moves::{after, shuffled_moves};
use super::{
    BlueLagoon,
    position::{Move, Piece, Position},
    scoring::score_seat,
};
use crate::rules::{Bots, Chance, Seat};

impl Bots for BlueLagoon {
    fn random_move(position: &Position, seat: Seat, chance: &mut Chance) -> Option<Move> {
        let settlers = position.targets(seat, Piece::Settler);
        let villages = position.targets(seat, Piece::Village);
        let settler_moves = settlers.len();
        let last = (settler_moves + villages.len()).checked_sub(1)?;
        let pick = chance.random_range(0..=last as u32) as usize;
        match pick.checked_sub(settler_moves) {
            None => settlers.nth(pick).map(|cell| Move { piece: Piece::Settler, cell }),
            Some(pick) => villages.nth(pick).map(|cell| Move { piece: Piece::Village, cell }),
        }
    }

    /// The move that scores most if the phase ends with it, with chance between equals.
    fn casual_move(position: &Position, seat: Seat, chance: &mut Chance) -> Option<Move> {
        let points = |chosen| score_seat(&after(position, seat, chosen), seat.index()).total();
        shuffled_moves(position, seat, chance).into_iter().max_by_key(|&chosen| points(chosen))
    }

    fn strong_move(position: &Position, seat: Seat, chance: &mut Chance) -> Option<Move> {
        search::best_move(position, seat, chance)
    }

    fn expert_move(position: &Position, seat: Seat, chance: &mut Chance) -> Option<Move> {
        expert::best_move(position, seat, chance)
    }
}
