//! What the villages of exploration will be worth in settlement, which spreads from them.

use std::array;

use super::{
    board::Board,
    map_tables::{FAR, MapTables},
    weights::{SiteWeights, ramp},
};
use crate::games::blue_lagoon::{
    bots::outlook::BySeat,
    map::{MAX_ISLANDS, STONE_CIRCLES},
    position::MAX_TRIBES,
};

/// `moves` is how many more pieces each seat is likely to place.
pub fn points<const WORDS: usize>(
    tables: &MapTables<WORDS>,
    board: &Board<WORDS>,
    weights: &SiteWeights,
    moves: BySeat,
) -> BySeat {
    let mut points = BySeat::default();
    let mut pulls = [[0.0; STONE_CIRCLES]; MAX_TRIBES];
    let mut all = [weights.unclaimed; STONE_CIRCLES];
    for (seat, own_pieces) in board.seat_pieces[..tables.seats].iter().enumerate() {
        // Each counts by the odds that there is still time to build it.
        let unbuilt: f32 = (0..own_pieces.villages_left)
            .map(|earlier| ramp(moves[seat] - f32::from(earlier), weights.haste))
            .sum();
        let (mut to_circles, mut to_islands) = ([FAR; STONE_CIRCLES], [FAR; MAX_ISLANDS]);
        own_pieces.sites.for_each(|spot| {
            let place = &tables.places[spot];
            to_circles = array::from_fn(|at| to_circles[at].min(place.to_circles[at]));
            to_islands = array::from_fn(|at| to_islands[at].min(place.to_islands[at]));
        });
        pulls[seat] =
            to_circles.map(|steps| weights.pull.at(steps) + weights.unbuilt_pull * unbuilt);
        all = array::from_fn(|at| all[at] + pulls[seat][at]);
        let islands: f32 =
            to_islands[..tables.islands.len()].iter().map(|&steps| weights.island.at(steps)).sum();
        points[seat] = weights.island_points * islands * (1.0 - weights.unbuilt_cover * unbuilt)
            + weights.unbuilt_points * unbuilt
            + weights.built_points * own_pieces.sites.len() as f32;
    }
    for seat in 0..tables.seats {
        let circles: f32 = pulls[seat].iter().zip(all).map(|(pull, all)| pull / all).sum();
        points[seat] += weights.circle_points * circles;
    }
    points
}
