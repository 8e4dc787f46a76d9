//! The computer players.

use rand::RngExt;

use super::{Battleship, rules::Move, view::View};
use crate::domain::{Bots, Chance, Seat};

impl Bots for Battleship {
    fn random_move(view: &View, seat: Seat, chance: &mut Chance) -> Option<Move> {
        if !view.has_placed(seat) {
            return Some(Move::AUTO);
        }
        let grid = &view.side(seat).target_grid;
        let (mut open, count) = (grid.open(&view.settings), grid.open_count(&view.settings));
        let targets = (0..view.shots_per_turn(seat)).map(|taken| {
            let target = open.nth(chance.random_range(0..count - taken))?;
            open.remove(target);
            Some(target)
        });
        targets.collect::<Option<_>>().map(Move::Fire)
    }
}
