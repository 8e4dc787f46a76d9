//! What each seat can expect to score in the running phase.
//!
//! Only the basic operations on floats and square roots are used, which give the same bits on
//! every machine.

use std::array;

use super::{
    board::Board,
    distances::Distances,
    map_tables::{FAR, MapTables},
    weights::{Weights, ramp},
};
use crate::games::blue_lagoon::{
    bots::outlook::{BySeat, CountOdds},
    deal::Item,
    map::STONE_CIRCLES,
    position::MAX_TRIBES,
    scoring::{self, POINTS_FOR_ALL_KINDS, POINTS_PER_LINK, POINTS_PER_STATUETTE},
};

/// Stands for the pieces to a resource that nobody can get to, and that so keeps the phase going.
const ENDLESS: f32 = 100.0;

type ByCircle = [f32; STONE_CIRCLES];

pub struct Forecast<'a, const WORDS: usize> {
    tables: &'a MapTables<WORDS>,
    board: &'a Board<WORDS>,
    distances: &'a Distances,
    weights: &'a Weights,
    /// How many more pieces each seat is likely to place.
    pub moves: BySeat,
}

impl<'a, const WORDS: usize> Forecast<'a, WORDS> {
    pub fn new(
        tables: &'a MapTables<WORDS>,
        board: &'a Board<WORDS>,
        distances: &'a Distances,
        weights: &'a Weights,
    ) -> Self {
        let mut pieces_to_end = 0.0;
        board.resources.for_each(|spot| {
            let circle = tables.places[spot].circle;
            let steps = distances.iter().fold(FAR, |steps, it| steps.min(it.to_circles[circle]));
            pieces_to_end += if steps == FAR { ENDLESS } else { f32::from(steps) };
        });
        let rounds = weights.last_rounds + weights.pace * pieces_to_end / tables.seats as f32;
        let moves = array::from_fn(|seat| rounds.min(board.pieces_left(seat).into()));
        Self { tables, board, distances, weights, moves }
    }

    /// Once the phase has ended, these are the exact scores.
    pub fn points(&self) -> BySeat {
        let (mut points, shares) = (self.island_points(), self.item_shares());
        for seat in 0..self.tables.seats {
            points[seat] += self.item_points(seat, &shares[seat])
                + self.link_points(seat)
                + self.time_points(seat);
        }
        points
    }

    /// The odds that the seat finds the time for something that is `steps` pieces away.
    fn in_time(&self, seat: usize, steps: u8, haste: f32) -> f32 {
        ramp(self.moves[seat] + 1.0 - f32::from(steps), haste * f32::from(steps))
    }

    /// Each seat's share of each item, by how near it is compared with the others.
    fn item_shares(&self) -> [ByCircle; MAX_TRIBES] {
        let (weights, seats) = (&self.weights.items, self.tables.seats);
        let mut shares = [[0.0; STONE_CIRCLES]; MAX_TRIBES];
        let mut all = [f32::MIN_POSITIVE; STONE_CIRCLES];
        for (seat, pulls) in shares[..seats].iter_mut().enumerate() {
            let is_mover = self.board.mover == Some(seat);
            let pull = if is_mover { &weights.movers_pull } else { &weights.pull };
            *pulls = self.distances[seat].to_circles.map(|steps| pull.at(steps));
            all = array::from_fn(|circle| all[circle] + pulls[circle]);
        }
        for pulls in &mut shares[..seats] {
            *pulls = array::from_fn(|circle| pulls[circle] / all[circle]);
        }
        shares
    }

    /// The points for resources and statuettes.
    fn item_points(&self, seat: usize, shares: &ByCircle) -> f32 {
        let (weights, steps) = (&self.weights.items, &self.distances[seat].to_circles);
        let errands: f32 = shares.iter().zip(steps).map(|(it, &steps)| it * f32::from(steps)).sum();
        let haste = weights.haste + weights.errand_haste * errands;
        let odds: ByCircle = array::from_fn(|at| shares[at] * self.in_time(seat, steps[at], haste));

        let claimed_items = self.board.seat_pieces[seat].claimed_items;
        let mut sets: [CountOdds<5>; 4] =
            array::from_fn(|kind| CountOdds::exactly(claimed_items.0[kind].into()));
        let (mut statuettes, mut fetched) = (f32::from(claimed_items.count(Item::Statuette)), 0.0);
        self.board.items.for_each(|spot| {
            let circle = self.tables.places[spot].circle;
            let odds = odds[circle] * weights.claim.at(steps[circle]);
            match self.tables.items[circle].and_then(|item| sets.get_mut(item as usize)) {
                Some(set) => {
                    set.add(odds);
                    fetched += odds;
                }
                None => statuettes += weights.statuette_odds * odds,
            }
        });
        let all_kinds: f32 = sets.iter().map(|set| set.any()).product();
        let set_points = sets.map(|set| set.expect(|count| scoring::set_points(count as u8)));
        set_points.iter().sum::<f32>()
            + all_kinds * f32::from(POINTS_FOR_ALL_KINDS)
            + statuettes * f32::from(POINTS_PER_STATUETTE)
            - fetched * weights.resource_cost
    }

    /// The points for standing on many islands, and for majorities.
    fn island_points(&self) -> BySeat {
        let mut points = BySeat::default();
        let mut visited = [CountOdds::<9>::exactly(0); MAX_TRIBES];
        let time = self.moves.map(|moves| ramp(moves, self.weights.islands.growth_haste));
        for island in 0..self.tables.islands.len() {
            let visits = array::from_fn(|seat| self.visit_odds(seat, island));
            let majorities = self.majority_points(island, visits, time);
            for seat in 0..self.tables.seats {
                visited[seat].add(visits[seat]);
                points[seat] += majorities[seat];
            }
        }
        array::from_fn(|seat| points[seat] + visited[seat].expect(scoring::island_points))
    }

    fn visit_odds(&self, seat: usize, island: usize) -> f32 {
        let (weights, reach) = (&self.weights.islands, &self.distances[seat]);
        match reach.to_islands[island] {
            0 => 1.0,
            FAR => 0.0,
            steps => {
                let odds = weights.visit.at(steps) * self.in_time(seat, steps, weights.visit_haste);
                if reach.free_cells[island] > 0 { odds } else { odds * weights.contested }
            }
        }
    }

    /// Each seat's part of an island's points, by its lead in pieces placed and still to come.
    fn majority_points(&self, island: usize, visits: BySeat, time: BySeat) -> BySeat {
        let (weights, worth) = (&self.weights.islands, self.tables.island_points[island]);
        let pieces = self
            .board
            .seat_pieces
            .each_ref()
            .map(|own_pieces| u16::from(own_pieces.presence[island]));
        let growth: BySeat = array::from_fn(|seat| {
            let free_cells =
                ramp(self.distances[seat].free_cells[island].into(), weights.half_free_cells);
            visits[seat] * time[seat] * free_cells
        });
        let doubt = weights.doubt * growth.iter().sum::<f32>();
        if doubt == 0.0 {
            return array::from_fn(|seat| scoring::majority_points(worth, &pieces, seat).into());
        }
        let strengths: BySeat = array::from_fn(|seat| {
            f32::from(pieces[seat])
                + weights.foothold * visits[seat]
                + weights.growth * growth[seat]
        });
        array::from_fn(|seat| {
            let rivals = (0..MAX_TRIBES).filter(|&other| other != seat);
            let lead = strengths[seat] - rivals.map(|other| strengths[other]).fold(0.0, f32::max);
            let odds = visits[seat] * (0.5 + 0.5 * lead / (lead * lead + doubt).sqrt());
            f32::from(worth) * odds * (1.0 - weights.discount * time[seat])
        })
    }

    fn link_points(&self, seat: usize) -> f32 {
        let (weights, reach) = (&self.weights.links, &self.distances[seat]);
        let odds = |island: usize| match (reach.links[island], reach.safe_links[island]) {
            (0, _) => 1.0,
            (FAR, _) => 0.0,
            (open, safe) => {
                let open = weights.open.at(open) * self.in_time(seat, open, weights.haste);
                let safe = weights.safe.at(safe) * self.in_time(seat, safe, weights.haste);
                let either = open + safe - open * safe;
                if reach.to_islands[island] == 0 { either } else { either * weights.unvisited }
            }
        };
        f32::from(POINTS_PER_LINK) * (0..self.tables.islands.len()).map(odds).sum::<f32>()
    }

    /// What the moves that are left add to the other forecasts, or take from them.
    fn time_points(&self, seat: usize) -> f32 {
        let (weights, reach, own_pieces) =
            (&self.weights.time, &self.distances[seat], &self.board.seat_pieces[seat]);
        let turn = f32::from(self.board.mover == Some(seat));
        let statuettes = own_pieces.claimed_items.count(Item::Statuette);
        let fading = weights.early_turn * turn
            + weights.ground * f32::from(reach.ground).sqrt()
            + weights.frontier * f32::from(reach.frontier).sqrt()
            + weights.resource
                * f32::from(own_pieces.claimed_items.0.iter().sum::<u8>() - statuettes)
            + weights.statuette * f32::from(statuettes)
            + weights.link * f32::from(own_pieces.links)
            + weights.island
                * own_pieces.presence.iter().filter(|&&pieces| pieces > 0).count() as f32
            + weights.piece_on_land * f32::from(own_pieces.presence.iter().sum::<u8>());
        weights.turn * turn
            + weights.each_move * self.moves[seat].min(reach.ground.into())
            + fading * ramp(self.moves[seat], weights.haste)
    }
}
