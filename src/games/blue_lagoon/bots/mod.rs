//! The computer players.

use rand::RngExt;

use super::{
    BlueLagoon,
    position::{Move, Piece, Position},
};
use crate::domain::{Bots, Chance, Seat};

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
}
