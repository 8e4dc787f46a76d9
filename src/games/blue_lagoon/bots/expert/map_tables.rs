//! What stays the same throughout a phase, laid out for bit sets.

use super::bits::{Bits, CellIndex};
use crate::games::{
    blue_lagoon::{
        deal::Item,
        map::{Grid, MAX_ISLANDS, STONE_CIRCLES, centre},
        position::{Phase, Position},
        settings::Variant,
    },
    shared::cell::{Cell, Cells},
};

/// Stands for any number of steps that is too many to matter.
pub const FAR: u8 = 15;

pub struct MapTables<const WORDS: usize> {
    rows: u32,
    pub seats: usize,
    pub is_exploring: bool,
    /// Whether villages built now are the start of settlement.
    pub villages_stay: bool,
    pub land: Bits<WORDS>,
    pub water: Bits<WORDS>,
    pub islands: Vec<Bits<WORDS>>,
    pub island_points: Vec<u16>,
    pub circles: Bits<WORDS>,
    /// By stone circle: what lay there when the tables were made.
    pub items: [Option<Item>; STONE_CIRCLES],
    /// By spot.
    pub places: Vec<Place>,
}

#[derive(Clone, Default)]
pub struct Place {
    pub cell: Cell,
    /// Meaningful only on land.
    pub island: usize,
    /// Meaningful only on a stone circle.
    pub circle: usize,
    /// The steps to each stone circle and island, over an empty board.
    pub to_circles: [u8; STONE_CIRCLES],
    pub to_islands: [u8; MAX_ISLANDS],
}

/// Numbers the cells row by row, with a gap after each row. Wherever a cell is, its neighbours
/// are then 1, `rows` and `rows + 1` spots away.
fn spot(rows: u32, cell: Cell) -> CellIndex {
    let (across, down) = centre(cell);
    (down as usize * (2 * rows as usize + 1) + across as usize) / 2
}

/// How many words a set of this grid's cells takes.
pub fn words(grid: Grid) -> usize {
    grid.row(grid.rows - 1).last().map_or(0, |last| spot(grid.rows, last)) / 64 + 1
}

impl<const WORDS: usize> MapTables<WORDS> {
    pub fn new(position: &Position) -> Self {
        let (map, rows) = (&position.map, position.map.grid.rows);
        let bits = |cells| bits(rows, cells);
        let mut tables = Self {
            rows,
            seats: position.tribes.len(),
            is_exploring: position.is_exploring(),
            villages_stay: (position.phase, position.variant)
                == (Phase::Exploration, Variant::Standard),
            land: bits(map.land),
            water: bits(map.water),
            islands: map.islands.iter().map(|island| bits(island.cells)).collect(),
            island_points: map.islands.iter().map(|island| island.points).collect(),
            circles: bits(map.stone_circles.iter().copied().collect()),
            items: position.items,
            places: vec![Place::default(); 64 * WORDS],
        };
        for cell in map.grid.cells() {
            let place = &mut tables.places[spot(rows, cell)];
            place.cell = cell;
            place.island = map.island_at(cell).unwrap_or_default();
            place.circle = map.circle_at(cell).unwrap_or_default();
        }
        for (circle, &cell) in map.stone_circles.iter().enumerate() {
            tables.measure(Bits::of(spot(rows, cell)), |place| &mut place.to_circles[circle]);
        }
        for island in 0..map.islands.len() {
            tables.measure(tables.islands[island], |place| &mut place.to_islands[island]);
        }
        tables
    }

    /// Notes each place's steps to `goal`.
    fn measure(&mut self, goal: Bits<WORDS>, note: impl Fn(&mut Place) -> &mut u8) {
        let (mut ring, mut beyond) = (goal, self.land | self.water);
        for steps in 0..FAR {
            ring.for_each(|spot| *note(&mut self.places[spot]) = steps);
            beyond -= ring;
            ring = self.around(ring) & beyond;
        }
        beyond.for_each(|spot| *note(&mut self.places[spot]) = FAR);
    }

    pub fn bits(&self, cells: Cells) -> Bits<WORDS> {
        bits(self.rows, cells)
    }

    /// The cells with their neighbours, and with spots off the board that the caller must drop.
    #[inline(always)]
    pub fn around(&self, cells: Bits<WORDS>) -> Bits<WORDS> {
        let (right, left) = (cells | cells.raised(1), cells | cells.lowered(1));
        right | left | right.raised(self.rows) | left.lowered(self.rows)
    }

    /// `seeds`, and all of `pieces` that is connected to them.
    #[inline(always)]
    pub fn joined(&self, mut seeds: Bits<WORDS>, pieces: Bits<WORDS>) -> Bits<WORDS> {
        loop {
            let more = (self.around(seeds) & pieces) - seeds;
            if more.is_empty() {
                return seeds;
            }
            seeds |= more;
        }
    }

    /// Visits each island that has any of `cells`, and takes that island out of `land`.
    #[inline(always)]
    pub fn discover(
        &self,
        cells: Bits<WORDS>,
        land: &mut Bits<WORDS>,
        mut visit: impl FnMut(usize),
    ) {
        while let Some(spot) = (cells & *land).first() {
            let island = self.places[spot].island;
            *land -= self.islands[island];
            visit(island);
        }
    }
}

fn bits<const WORDS: usize>(rows: u32, cells: Cells) -> Bits<WORDS> {
    cells.iter().fold(Bits::NONE, |bits, cell| bits | Bits::of(spot(rows, cell)))
}
