//! What each seat can expect to score in the running phase.
//!
//! Whatever a seat does not hold yet counts by its odds, which fall with the pieces needed to get
//! there and with the rivals who are nearer. The weights come from self-play. Only the basic
//! operations on floats are used, which give the same bits on every machine.

use std::array;

use super::routes::{FAR, MapTables, Routes};
use crate::{
    games::{
        blue_lagoon::{
            deal::Item,
            position::{MAX_TRIBES, Position},
            scoring::{self, POINTS_FOR_ALL_KINDS, POINTS_PER_LINK, POINTS_PER_STATUETTE},
        },
        shared::cell::Cells,
    },
    rules::Seat,
};

/// A figure for each seat.
pub type BySeat = [f32; MAX_TRIBES];

/// `_ODDS` is the probability of getting something that is one piece away. Each further piece
/// multiplies it by `_FADE`.
const ITEM_ODDS: f32 = 0.9;
const ITEM_FADE: f32 = 0.85;
const ISLAND_ODDS: f32 = 0.95;
const ISLAND_FADE: f32 = 0.4;
const LINK_ODDS: f32 = 0.68;
const LINK_FADE: f32 = 0.45;
/// An item is shared among the nearest seats. The seat to move has this weight, and the others 1.
const INITIATIVE: f32 = 8.0;
/// How far a majority can still change hands while many moves are left, from 0 to 1.
const MAJORITY_OPENNESS: f32 = 0.88;
/// A route onto an island counts as this many pieces on it.
const FOOTHOLD: f32 = 5.0;
/// A weight for the case that no seat takes the island, beside the seats' strengths.
const UNCLAIMED: f32 = 0.5;
/// With this many moves left, all odds are halved.
const HALF_TIME: f32 = 5.0;
/// How many more moves each seat gets for each resource that is left.
const MOVES_PER_RESOURCE: f32 = 3.0;

/// Odds by the number of pieces needed: certain for none, and nil beyond the horizon.
type Odds = [f32; FAR as usize + 1];

fn odds(first: f32, fade: f32) -> Odds {
    let mut odds = [0.0; FAR as usize + 1];
    (odds[0], odds[1]) = (1.0, first);
    (2..FAR.into()).for_each(|steps| odds[steps] = odds[steps - 1] * fade);
    odds
}

/// How many more pieces a seat is likely to place in this phase.
pub fn moves_left(position: &Position, seat: Seat) -> f32 {
    if position.to_move().is_none() || position.departed.contains(seat) {
        return 0.0;
    }
    let tribe = &position.tribes[seat.index()];
    let resources = position.items.iter().flatten().filter(|item| item.is_resource()).count();
    f32::from(tribe.settlers_left + tribe.villages_left).min(MOVES_PER_RESOURCE * resources as f32)
}

/// Where one seat can still get to.
struct Prospects {
    /// From any of its pieces, or from the open sea.
    anywhere: Routes,
    /// From its best chain.
    linked: Routes,
    /// Near 1 with many moves left, and 0 with none.
    time: f32,
}

impl Prospects {
    fn of(tables: &MapTables, position: &Position, seat: Seat) -> Self {
        let (map, tribe) = (&position.map, &position.tribes[seat.index()]);
        let (own, occupied, none) = (tribe.pieces, position.occupied, Cells::default());
        let can_land = position.is_exploring() && tribe.settlers_left > 0;
        let landings = if can_land { map.water - occupied } else { none };
        let chains = map.grid.groups(own);
        let best = chains.max_by_key(|chain| (scoring::islands_under(map, chain), chain.len()));
        let best: Cells = best.into_iter().flatten().collect();
        let moves = moves_left(position, seat);
        Self {
            anywhere: tables.routes(occupied, own, none, landings, moves as u8),
            linked: tables.routes(occupied, best, own - best, none, moves as u8),
            time: moves / (moves + HALF_TIME),
        }
    }
}

/// Each seat's expected points. Once the phase has ended, these are its exact scores.
pub fn expected_points(tables: &MapTables, position: &Position) -> BySeat {
    let seats: Vec<_> = Seat::all(position.tribes.len())
        .map(|seat| Prospects::of(tables, position, seat))
        .collect();
    let items = item_points(position, &seats);
    let majorities = majority_points(position, &seats);
    array::from_fn(|seat| {
        seats.get(seat).map_or(0.0, |prospects| {
            items[seat] + majorities[seat] + spread_points(position, prospects)
        })
    })
}

/// The odds of each count from 0, where the last stands for that many or more.
#[derive(Clone, Copy)]
pub struct CountOdds<const N: usize>([f32; N]);

impl<const N: usize> CountOdds<N> {
    pub fn exactly(count: usize) -> Self {
        Self(array::from_fn(|at| if at == count.min(N - 1) { 1.0 } else { 0.0 }))
    }

    pub fn add(&mut self, odds: f32) {
        for count in (1..N).rev() {
            let moved = self.0[count - 1] * odds;
            self.0[count] += moved;
            self.0[count - 1] -= moved;
        }
    }

    /// The odds of at least one.
    pub fn any(self) -> f32 {
        1.0 - self.0[0]
    }

    pub fn expect(self, points: impl Fn(usize) -> u16) -> f32 {
        self.0.into_iter().enumerate().map(|(count, odds)| odds * f32::from(points(count))).sum()
    }
}

/// The expected points for islands and links.
fn spread_points(position: &Position, seat: &Prospects) -> f32 {
    let visit = odds(ISLAND_ODDS * seat.time, ISLAND_FADE);
    let link = odds(LINK_ODDS * seat.time, LINK_FADE);
    let (mut visited, mut linked) = (CountOdds::<9>::exactly(0), 0.0);
    for island in 0..position.map.islands.len() {
        visited.add(visit[usize::from(seat.anywhere.to_island(island))]);
        linked += link[usize::from(seat.linked.to_island(island))];
    }
    visited.expect(scoring::island_points) + f32::from(POINTS_PER_LINK) * linked
}

/// The expected points for resources and statuettes.
fn item_points(position: &Position, seats: &[Prospects]) -> BySeat {
    let claim = odds(ITEM_ODDS, ITEM_FADE);
    let mover = position.to_move().map(Seat::index);
    let mut points = BySeat::default();
    let mut sets = [[CountOdds::<5>::exactly(0); 4]; MAX_TRIBES];
    for (seat, tribe) in position.tribes.iter().enumerate() {
        sets[seat] = array::from_fn(|kind| CountOdds::exactly(tribe.claimed_items.0[kind].into()));
        points[seat] =
            f32::from(POINTS_PER_STATUETTE) * f32::from(tribe.claimed_items.count(Item::Statuette));
    }
    for (&cell, item) in position.map.stone_circles.iter().zip(position.items) {
        let Some(item) = item else { continue };
        let steps = |seat: usize| seats[seat].anywhere.to_cell(cell);
        let fewest = (0..seats.len()).map(steps).min().unwrap_or(FAR);
        let nearest = (0..seats.len()).filter(|&seat| steps(seat) == fewest);
        let pull = |seat| if mover == Some(seat) { INITIATIVE } else { 1.0 };
        let all: f32 = nearest.clone().map(pull).sum();
        for seat in nearest {
            let odds = claim[usize::from(fewest)] * seats[seat].time * pull(seat) / all;
            match sets[seat].get_mut(item as usize) {
                Some(set) => set.add(odds),
                None => points[seat] += odds * f32::from(POINTS_PER_STATUETTE),
            }
        }
    }
    for (points, sets) in points.iter_mut().zip(sets) {
        let all_kinds: f32 = sets.iter().map(|set| set.any()).product();
        *points += all_kinds * f32::from(POINTS_FOR_ALL_KINDS);
        *points += sets
            .iter()
            .map(|set| set.expect(|count| scoring::set_points(count as u8)))
            .sum::<f32>();
    }
    points
}

/// The expected points for majorities: a blend of the present majorities and of shares by each
/// seat's strength, with more of the latter the more pieces can still reach the island.
fn majority_points(position: &Position, seats: &[Prospects]) -> BySeat {
    let presence = scoring::presence(position);
    let visit = odds(1.0, ISLAND_FADE);
    let mut points = BySeat::default();
    for (at, (island, pieces)) in position.map.islands.iter().zip(&presence).enumerate() {
        let access: BySeat = array::from_fn(|seat| {
            seats
                .get(seat)
                .map_or(0.0, |it| it.time * visit[usize::from(it.anywhere.to_island(at))])
        });
        let strength: BySeat = array::from_fn(|seat| {
            let pieces = f32::from(pieces[seat]) + FOOTHOLD * access[seat];
            pieces * pieces
        });
        let all = strength.iter().sum::<f32>() + UNCLAIMED;
        let is_full = (island.cells - position.occupied).is_empty();
        let openness =
            if is_full { 0.0 } else { MAJORITY_OPENNESS * access.into_iter().fold(0.0, f32::max) };
        for seat in 0..seats.len() {
            let held = f32::from(scoring::majority_points(island.points, pieces, seat));
            points[seat] +=
                held + openness * (f32::from(island.points) * strength[seat] / all - held);
        }
    }
    points
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        games::blue_lagoon::{BlueLagoon, deal::Deal, map::Map, settings::Variant},
        rules::{Bots, Chance},
    };

    #[test]
    fn the_outlook_of_an_ended_phase_is_its_score() {
        let chance = &mut Chance::seeded(1);
        for seats in [2, 3, 4].repeat(5) {
            let mut position =
                Position::new(Map::standard(), Variant::Standard, seats, Seat::default());
            position.start_exploration(&Deal::shuffle(chance));
            while let Some(seat) = position.to_move() {
                position.place(seat, BlueLagoon::random_move(&position, seat, chance).unwrap());
            }
            let expected = expected_points(&MapTables::new(&position.map), &position);
            let scored: Vec<_> =
                scoring::score_phase(&position).iter().map(|it| it.total() as f32).collect();
            assert_eq!(expected[..seats], scored);
        }
    }
}
