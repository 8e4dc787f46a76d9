//! Rates shots by the hits that they can expect.

mod odds;
mod salvos;

use self::odds::{CERTAIN, Odds};
use super::{
    Battleship,
    rules::{Event, Move},
    shots::Outcome,
    view::View,
};
use crate::{
    games::shared::cell::Cell,
    rules::{Chance, Judge, Judgement, Seat, ValuedMove},
};

/// The expected hits that a blunder gives away with one shot. For a salvo it grows with the square
/// root of the shots, since a few good cells make most of a salvo's worth.
const BLUNDER_HITS: f64 = 0.5;

impl Judge for Battleship {
    fn judge(
        view: &View,
        seat: Seat,
        wanted: usize,
        played: Option<&Move>,
        chance: &mut Chance,
    ) -> Option<Judgement<Move>> {
        if !view.has_placed(seat) {
            return None;
        }
        let (grid, shots) = (&view.side(seat).target_grid, view.shots_per_turn(seat));
        let odds = Odds::count(&view.settings, grid, chance)?;
        let rate = |targets: Vec<Cell>| ValuedMove {
            value: f64::from(targets.iter().map(|&cell| odds.of(cell)).sum::<u32>())
                / f64::from(CERTAIN),
            chosen: Move::Fire(targets),
        };
        let open = grid.open(&view.settings).iter().map(|cell| (cell, odds.of(cell))).collect();
        Some(Judgement {
            best: salvos::best_first(open, shots).take(wanted).map(rate).collect(),
            played: match played {
                Some(Move::Fire(targets)) => Some(rate(targets.clone())),
                _ => None,
            },
            blunder: BLUNDER_HITS * (shots.max(1) as f64).sqrt(),
            // A sampled chance is within 0.02, far less than an inaccuracy loses.
            noise: 0.0,
            is_uncertain: false,
        })
    }

    fn move_of(event: &Event) -> Option<Move> {
        let Event::ShotsFired(shots) = event else { return None };
        Some(Move::Fire(shots.iter().map(|shot| shot.target).collect()))
    }

    fn gain_of(event: &Event) -> Option<f64> {
        let Event::ShotsFired(shots) = event else { return None };
        Some(shots.iter().filter(|shot| shot.outcome != Outcome::Miss).count() as f64)
    }
}
