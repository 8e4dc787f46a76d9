//! The computer players.
//!
//! STRONG reads the [`evidence`], weighs the [`hypotheses`] that explain it into a [`belief`] about
//! each ship, and then aims. Decisions use only operations that IEEE 754 defines to the bit, in a
//! fixed order, so they are the same on any machine.

mod belief;
mod casual;
pub mod evidence;
mod hiding;
pub mod hypotheses;
mod strong;
mod sweep;

use rand::RngExt;

use super::{Battleship, rules::Move, view::View};
use crate::rules::{Bots, Chance, Seat};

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

    fn casual_move(view: &View, seat: Seat, chance: &mut Chance) -> Option<Move> {
        if !view.has_placed(seat) {
            return Some(Move::AUTO);
        }
        let (grid, shots) = (&view.side(seat).target_grid, view.shots_per_turn(seat));
        Some(Move::Fire(casual::aim(&view.settings, grid, shots, chance)))
    }

    fn strong_move(view: &View, seat: Seat, chance: &mut Chance) -> Option<Move> {
        if !view.has_placed(seat) {
            let ships = hiding::hide(&view.settings, chance)?;
            return Some(Move::PlaceFleet { ships, fill_randomly: false });
        }
        let (grid, shots) = (&view.side(seat).target_grid, view.shots_per_turn(seat));
        // With many hits on unnamed ships, no sampled hypothesis may explain them all.
        let targets = strong::aim(&view.settings, grid, shots, chance);
        targets.map(Move::Fire).or_else(|| Self::casual_move(view, seat, chance))
    }
}
