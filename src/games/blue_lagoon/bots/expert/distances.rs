//! How many more pieces each seat needs to get somewhere, and where it gets first.

use super::{
    bits::Bits,
    board::{Board, SeatPieces},
    map_tables::{FAR, MapTables},
};
use crate::games::blue_lagoon::{
    map::{MAX_ISLANDS, STONE_CIRCLES},
    position::{MAX_TRIBES, Piece},
};

/// For how many pieces a route is followed, and a link.
const HORIZON: u8 = 10;
const LINK_HORIZON: u8 = 6;

/// One seat's prospects. Distances are in pieces, and [`FAR`] where there is no route.
#[derive(Clone, Copy)]
pub struct Reach {
    pub to_circles: [u8; STONE_CIRCLES],
    pub to_islands: [u8; MAX_ISLANDS],
    /// From its best chain to each island.
    pub links: [u8; MAX_ISLANDS],
    /// The same, over its own ground alone: the free cells that no rival is nearer to.
    pub safe_links: [u8; MAX_ISLANDS],
    /// Its ground on each island, and in all.
    pub free_cells: [u16; MAX_ISLANDS],
    pub ground: u16,
    /// The free cells beside its pieces.
    pub frontier: u16,
}

pub type Distances = [Reach; MAX_TRIBES];

const NO_REACH: Reach = Reach {
    to_circles: [FAR; STONE_CIRCLES],
    to_islands: [FAR; MAX_ISLANDS],
    links: [FAR; MAX_ISLANDS],
    safe_links: [FAR; MAX_ISLANDS],
    free_cells: [0; MAX_ISLANDS],
    ground: 0,
    frontier: 0,
};

/// The free cells that take 1 piece to get to, those that take 2, and so on.
type Rings<const WORDS: usize> = [Bits<WORDS>; HORIZON as usize];

pub fn distances<const WORDS: usize>(tables: &MapTables<WORDS>, board: &Board<WORDS>) -> Distances {
    let mut distances = [NO_REACH; MAX_TRIBES];
    let mut rings = [[Bits::NONE; HORIZON as usize]; MAX_TRIBES];
    let mut anyones: Rings<WORDS> = rings[0];
    for seat in 0..tables.seats {
        rings[seat] = flood(tables, board, seat, &mut distances[seat]);
        anyones.iter_mut().zip(rings[seat]).for_each(|(anyones, ring)| *anyones |= ring);
    }
    for (seat, own_pieces) in board.seat_pieces[..tables.seats].iter().enumerate() {
        let (reach, mut ground, mut taken) = (&mut distances[seat], Bits::NONE, Bits::NONE);
        for (&ring, anyones) in rings[seat].iter().zip(anyones) {
            ground |= ring - taken;
            taken |= anyones;
        }
        for (free_cells, &island) in reach.free_cells.iter_mut().zip(&tables.islands) {
            *free_cells = (ground & island).len() as u16;
        }
        reach.ground = ground.len() as u16;
        reach.frontier = (tables.around(own_pieces.pieces) & board.free).len() as u16;
        let limit = board.pieces_left(seat).min(LINK_HORIZON);
        reach.links = links(tables, own_pieces, board.free, limit);
        reach.safe_links = links(tables, own_pieces, ground, limit);
    }
    distances
}

/// Spreads from the seat's legal moves, and notes the items and islands that it comes to.
fn flood<const WORDS: usize>(
    tables: &MapTables<WORDS>,
    board: &Board<WORDS>,
    seat: usize,
    reach: &mut Reach,
) -> Rings<WORDS> {
    let (mut rings, mut unseen, mut open) =
        ([Bits::NONE; HORIZON as usize], tables.land, board.free);
    tables.discover(board.seat_pieces[seat].pieces, &mut unseen, |island| {
        reach.to_islands[island] = 0
    });
    let targets = |piece| board.targets(tables, seat, piece);
    let mut ring = targets(Piece::Settler) | targets(Piece::Village);
    for (steps, noted) in (1..=board.pieces_left(seat)).zip(&mut rings) {
        if ring.is_empty() {
            break;
        }
        tables.discover(ring, &mut unseen, |island| reach.to_islands[island] = steps);
        (ring & board.items).for_each(|spot| reach.to_circles[tables.places[spot].circle] = steps);
        *noted = ring;
        open -= ring;
        ring = tables.around(ring) & open;
    }
    rings
}

/// The pieces that take the best chain over `open` cells to each island. The seat's other pieces
/// carry it on for nothing.
fn links<const WORDS: usize>(
    tables: &MapTables<WORDS>,
    own_pieces: &SeatPieces<WORDS>,
    open: Bits<WORDS>,
    limit: u8,
) -> [u8; MAX_ISLANDS] {
    let (mut links, mut unseen, mut seen) = ([FAR; MAX_ISLANDS], tables.land, own_pieces.chain);
    let mut steps = 0;
    loop {
        let beside = tables.around(seen) - seen;
        if !(beside & own_pieces.pieces).is_empty() {
            seen |= beside & own_pieces.pieces;
            continue;
        }
        tables.discover(seen, &mut unseen, |island| links[island] = steps);
        if steps == limit || unseen.is_empty() || (beside & open).is_empty() {
            return links;
        }
        seen |= beside & open;
        steps += 1;
    }
}
