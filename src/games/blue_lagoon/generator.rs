//! Random maps: islands grow from scattered cells, and never close a sea lane.

use std::{cmp::Reverse, ops::RangeInclusive};

use rand::{RngExt, seq::IndexedRandom};

use super::map::{Grid, Island, Map, STONE_CIRCLES, distance};
use crate::{
    games::shared::cell::{Cell, Cells},
    rules::{Chance, Seed},
};

pub const ROWS: RangeInclusive<u32> = 9..=25;
pub const ISLANDS: RangeInclusive<u32> = 2..=16;
pub const DEFAULT_ROWS: u32 = 13;
pub const DEFAULT_ISLANDS: u32 = 8;

/// Islands stop growing at this share of land, a little below the standard map's.
const LAND_PERCENT: usize = 64;
/// How many maps to try for a seed. Many islands on a small board can block each other before they
/// have land for all the stone circles.
const ATTEMPTS: u64 = 200;
/// Of this many random cells, the one farthest from the others is taken. More would make the
/// spacing too regular.
const CANDIDATES: usize = 10;
/// Above this size an island grows only into cells that touch two of its own. Otherwise it would
/// grow thin arms along every sea lane.
const ISLET_CELLS: usize = 5;

/// The map that belongs to the seed. Every allowed size has room for one.
pub fn generate(grid: Grid, islands: usize, seed: u64) -> Option<Map> {
    // A seed that gives no map falls back on seed 0, which a test shows to succeed at every size.
    let mut attempts =
        [seed, 0].into_iter().flat_map(|seed| (0..ATTEMPTS).map(move |nth| (seed, nth)));
    attempts.find_map(|(seed, nth)| {
        let chance = &mut Chance::new(Seed::Fixed(seed), "map", nth);
        let mut islands = Archipelago::raise(grid, islands, chance)?;
        islands.sort_by_key(|cells| cells.nth(0));
        let circles = stone_circles(&islands, chance)?;
        Some(Map::new(grid, with_points(&islands), circles))
    })
}

#[derive(Default)]
struct GrowingIsland {
    cells: Cells,
    /// The cells next to it, which no other island may take.
    shore: Cells,
}

struct Archipelago {
    grid: Grid,
    sea: Cells,
    islands: Vec<GrowingIsland>,
}

impl Archipelago {
    fn raise(grid: Grid, count: usize, chance: &mut Chance) -> Option<Vec<Cells>> {
        let mut world = Self { grid, sea: grid.cells().collect(), islands: Vec::new() };
        let least_sea = world.sea.len() * (100 - LAND_PERCENT) / 100;
        let mut origins = Cells::default();
        // An island that is listed more often grows faster.
        let mut growing = Vec::new();
        for island in 0..count {
            let origin = lonely_cell(world.open_to(island), origins, chance)?;
            origins.insert(origin);
            world.islands.push(GrowingIsland::default());
            world.add(island, origin);
            growing.extend((0..chance.random_range(2..=4u32)).map(|_| island));
        }
        while world.sea.len() > least_sea
            && let Some(&island) = growing.choose(chance)
        {
            match world.next_cell(island, chance) {
                Some(cell) => world.add(island, cell),
                None => growing.retain(|&other| other != island),
            }
        }
        Some(world.islands.into_iter().map(|island| island.cells).collect())
    }

    /// The sea that touches no island but this one.
    fn open_to(&self, island: usize) -> Cells {
        let others = self.islands.iter().enumerate().filter(|&(other, _)| other != island);
        others.fold(self.sea, |open, (_, other)| open - other.shore)
    }

    /// Bays fill sooner than capes grow, which keeps an island round.
    fn next_cell(&self, island: usize, chance: &mut Chance) -> Option<Cell> {
        let GrowingIsland { cells, shore } = &self.islands[island];
        let shelter = |&cell: &Cell| self.neighbours_in(cell, cells).pow(3);
        let mut coast: Vec<Cell> = (*shore & self.open_to(island)).iter().collect();
        if cells.len() > ISLET_CELLS {
            coast.retain(|cell| shelter(cell) > 1);
        }
        loop {
            let cell = *coast.choose_weighted(chance, shelter).ok()?;
            if self.keeps_sea_whole(cell) {
                return Some(cell);
            }
            coast.retain(|&other| other != cell);
        }
    }

    /// Whether the sea around the cell is one arc, so that boats could still pass it.
    fn keeps_sea_whole(&self, cell: Cell) -> bool {
        let around = self.grid.neighbours(cell).collect::<Cells>() & self.sea;
        let ends = around.iter().map(|water| 2 - self.neighbours_in(water, &around));
        ends.sum::<u32>() <= 2
    }

    fn neighbours_in(&self, cell: Cell, cells: &Cells) -> u32 {
        self.grid.neighbours(cell).filter(|&neighbour| cells.contains(neighbour)).count() as u32
    }

    fn add(&mut self, island: usize, cell: Cell) {
        let island = &mut self.islands[island];
        self.sea.remove(cell);
        island.cells.insert(cell);
        island.shore = island.shore | self.grid.neighbours(cell).collect();
    }
}

/// A random cell of `among` that tends to be far from all of `others`.
fn lonely_cell(among: Cells, others: Cells, chance: &mut Chance) -> Option<Cell> {
    let last = among.len().checked_sub(1)? as u32;
    (0..CANDIDATES)
        .filter_map(|_| among.nth(chance.random_range(0..=last) as usize))
        .max_by_key(|&cell| others.iter().map(|other| distance(cell, other)).min())
}

/// Places a stone circle on each island, and then each further one on the island with the most land
/// per circle.
fn stone_circles(islands: &[Cells], chance: &mut Chance) -> Option<Cells> {
    let mut circles = Cells::default();
    for _ in 0..STONE_CIRCLES {
        let neediest = islands.iter().min_by_key(|&&island| {
            let land_per_circle = (100 * island.len()).checked_div((island & circles).len());
            Reverse(land_per_circle.unwrap_or(usize::MAX))
        })?;
        circles.insert(lonely_cell(*neediest - circles, circles, chance)?);
    }
    Some(circles)
}

/// From 6 points for the smallest island to 10 for the largest, as on the standard map.
fn with_points(islands: &[Cells]) -> Vec<Island> {
    let sizes = || islands.iter().map(Cells::len);
    let smallest = sizes().min().unwrap_or(0);
    let spread = (sizes().max().unwrap_or(0) - smallest).max(1);
    let points = |size: usize| 6 + (4 * (size - smallest) + spread / 2) / spread;
    islands.iter().map(|&cells| Island { points: points(cells.len()) as u16, cells }).collect()
}
