//! How many more pieces it takes to get somewhere.

use crate::games::{
    blue_lagoon::map::{MAX_ISLANDS, Map},
    shared::cell::{Cell, Cells},
};

/// What takes more pieces than this counts as out of reach.
const HORIZON: u8 = 6;
pub const FAR: u8 = HORIZON + 1;
/// Marks a cell that no route may enter.
const CLOSED: u8 = u8::MAX;
/// Marks a piece of the seat that no route has come to yet.
const OWN: u8 = u8::MAX - 1;
/// Stands for the island of a cell that has none.
const SEA: u8 = MAX_ISLANDS as u8;

/// The map as lookup tables, since choosing one move searches thousands of routes.
pub struct MapTables {
    /// Each cell's neighbours. A cell at the edge lists itself for those that it lacks.
    neighbours: Vec<[u16; 6]>,
    islands: Vec<u8>,
}

/// The pieces needed to stand on each cell and each island.
pub struct Routes {
    cells: [u8; Cell::COUNT],
    islands: [u8; MAX_ISLANDS + 1],
}

impl Routes {
    pub fn to_cell(&self, cell: Cell) -> u8 {
        self.cells[cell.index()].min(FAR)
    }

    pub fn to_island(&self, island: usize) -> u8 {
        self.islands[island]
    }
}

impl MapTables {
    pub fn new(map: &Map) -> Self {
        let mut tables =
            Self { neighbours: vec![[0; 6]; Cell::COUNT], islands: vec![SEA; Cell::COUNT] };
        for cell in map.grid.cells() {
            let mut around = map.grid.neighbours(cell);
            tables.neighbours[cell.index()] =
                [(); 6].map(|()| around.next().unwrap_or(cell).index() as u16);
            tables.islands[cell.index()] = map.island_at(cell).map_or(SEA, |island| island as u8);
        }
        tables
    }

    /// Routes of at most `limit` pieces from `chain`. They may also start on any of `landings`, and
    /// they run through the seat's `others` for nothing.
    pub fn routes(
        &self,
        occupied: Cells,
        chain: Cells,
        others: Cells,
        landings: Cells,
        limit: u8,
    ) -> Routes {
        let routes = Routes { cells: [FAR; Cell::COUNT], islands: [FAR; MAX_ISLANDS + 1] };
        let mut flood = Flood { tables: self, routes, queue: [0; Cell::COUNT], visited: 0 };
        occupied.iter().for_each(|cell| flood.routes.cells[cell.index()] = CLOSED);
        others.iter().for_each(|cell| flood.routes.cells[cell.index()] = OWN);
        chain.iter().for_each(|cell| flood.visit(cell.index(), 0));
        let mut ring = 0..flood.visited;
        for steps in 1..=limit.min(HORIZON) {
            if steps == 1 {
                landings.iter().for_each(|cell| flood.visit(cell.index(), steps));
            }
            ring.clone().for_each(|nth| flood.spread(nth, FAR, steps));
            if !others.is_empty() {
                flood.join_own(ring.end, steps);
            }
            ring = ring.end..flood.visited;
        }
        flood.routes
    }
}

/// A breadth-first search, which visits no cell twice.
struct Flood<'a> {
    tables: &'a MapTables,
    routes: Routes,
    queue: [u16; Cell::COUNT],
    visited: usize,
}

impl Flood<'_> {
    fn visit(&mut self, cell: usize, steps: u8) {
        let island = &mut self.routes.islands[usize::from(self.tables.islands[cell])];
        *island = steps.min(*island);
        self.routes.cells[cell] = steps;
        self.queue[self.visited] = cell as u16;
        self.visited += 1;
    }

    /// Visits the neighbours of the `nth` cell visited that bear this mark.
    fn spread(&mut self, nth: usize, mark: u8, steps: u8) {
        for &next in &self.tables.neighbours[usize::from(self.queue[nth])] {
            if self.routes.cells[usize::from(next)] == mark {
                self.visit(next.into(), steps);
            }
        }
    }

    /// Visits the seat's pieces that are connected to the cells visited from the `nth` on.
    fn join_own(&mut self, mut nth: usize, steps: u8) {
        while nth < self.visited {
            self.spread(nth, OWN, steps);
            nth += 1;
        }
    }
}
