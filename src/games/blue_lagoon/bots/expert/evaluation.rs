//! How good a board is for a seat.

use std::array;

use super::{
    board::Board,
    distances::distances,
    forecast::Forecast,
    map_tables::MapTables,
    sites, tuned,
    weights::{SiteWeights, Weights},
};
use crate::{
    games::blue_lagoon::{
        bots::outlook::BySeat,
        position::{MAX_TRIBES, Position},
    },
    rules::Seat,
};

/// To the bot, a rival who is this many points behind the best rival matters half as much.
const HALF_GAP: f32 = 20.0;

pub struct Evaluator<'a, const WORDS: usize> {
    pub tables: &'a MapTables<WORDS>,
    weights: Weights,
    site_weights: SiteWeights,
    /// By seat: how much it minds each rival's points. A seat's figures add up to 1.
    rivalries: [BySeat; MAX_TRIBES],
}

impl<'a, const WORDS: usize> Evaluator<'a, WORDS> {
    /// The bot in `seat` plays most against the rivals who could beat it. It expects the others
    /// to mind all their rivals alike.
    pub fn new(tables: &'a MapTables<WORDS>, position: &Position, seat: Seat) -> Self {
        let mut evaluator = Self {
            tables,
            weights: tuned::weights(tables.seats, tables.is_exploring),
            site_weights: tuned::site_weights(tables.seats),
            rivalries: Default::default(),
        };
        let expected = evaluator.points(&Board::new(tables, position));
        let total = |it: Seat| position.tribes[it.index()].total() as f32 + expected[it.index()];
        for one in Seat::all(tables.seats) {
            let rivals = Seat::all(tables.seats)
                .filter(|&other| other != one && !position.departed.contains(other));
            let best = rivals.clone().map(total).fold(f32::MIN, f32::max);
            let threat = |rival| {
                let gap = if one == seat { (best - total(rival)) / HALF_GAP } else { 0.0 };
                1.0 / (1.0 + gap * gap)
            };
            let all: f32 = rivals.clone().map(threat).sum();
            rivals.for_each(|it| evaluator.rivalries[one.index()][it.index()] = threat(it) / all);
        }
        evaluator
    }

    /// How far ahead of its rivals the seat can expect to get from here on.
    pub fn lead(&self, board: &Board<WORDS>, seat: usize) -> f32 {
        let points = self.points(board);
        let rivals = points.iter().zip(self.rivalries[seat]).map(|(points, share)| points * share);
        points[seat] - rivals.sum::<f32>()
    }

    /// What each seat can expect from the running phase, and from its villages in the next.
    pub fn points(&self, board: &Board<WORDS>) -> BySeat {
        let distances = distances(self.tables, board);
        let forecast = Forecast::new(self.tables, board, &distances, &self.weights);
        let points = forecast.points();
        if !self.tables.villages_stay {
            return points;
        }
        let sites = sites::points(self.tables, board, &self.site_weights, forecast.moves);
        array::from_fn(|seat| points[seat] + sites[seat])
    }
}
