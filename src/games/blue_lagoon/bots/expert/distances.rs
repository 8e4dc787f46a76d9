//! How many more pieces each seat needs to get somewhere, and where it gets first.

use super::{
    bits::Bits,
    board::{Board, Camp},
    map_tables::{Chart, FAR},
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
    pub room: [u16; MAX_ISLANDS],
    pub ground: u16,
    /// The free cells beside its pieces.
    pub frontier: u16,
}

pub type Survey = [Reach; MAX_TRIBES];

const NO_REACH: Reach = Reach {
    to_circles: [FAR; STONE_CIRCLES],
    to_islands: [FAR; MAX_ISLANDS],
    links: [FAR; MAX_ISLANDS],
    safe_links: [FAR; MAX_ISLANDS],
    room: [0; MAX_ISLANDS],
    ground: 0,
    frontier: 0,
};

/// The free cells that take 1 piece to get to, those that take 2, and so on.
type Rings<const WORDS: usize> = [Bits<WORDS>; HORIZON as usize];

pub fn survey<const WORDS: usize>(chart: &Chart<WORDS>, board: &Board<WORDS>) -> Survey {
    let mut survey = [NO_REACH; MAX_TRIBES];
    let mut rings = [[Bits::NONE; HORIZON as usize]; MAX_TRIBES];
    let mut anyones: Rings<WORDS> = rings[0];
    for seat in 0..chart.seats {
        rings[seat] = flood(chart, board, seat, &mut survey[seat]);
        anyones.iter_mut().zip(rings[seat]).for_each(|(anyones, ring)| *anyones |= ring);
    }
    for (seat, camp) in board.camps[..chart.seats].iter().enumerate() {
        let (reach, mut ground, mut taken) = (&mut survey[seat], Bits::NONE, Bits::NONE);
        for (&ring, anyones) in rings[seat].iter().zip(anyones) {
            ground |= ring - taken;
            taken |= anyones;
        }
        for (room, &island) in reach.room.iter_mut().zip(&chart.islands) {
            *room = (ground & island).len() as u16;
        }
        reach.ground = ground.len() as u16;
        reach.frontier = (chart.around(camp.pieces) & board.free).len() as u16;
        let limit = board.pieces_left(seat).min(LINK_HORIZON);
        reach.links = links(chart, camp, board.free, limit);
        reach.safe_links = links(chart, camp, ground, limit);
    }
    survey
}

/// Spreads from the seat's legal moves, and notes the items and islands that it comes to.
fn flood<const WORDS: usize>(
    chart: &Chart<WORDS>,
    board: &Board<WORDS>,
    seat: usize,
    reach: &mut Reach,
) -> Rings<WORDS> {
    let (mut rings, mut unseen, mut open) =
        ([Bits::NONE; HORIZON as usize], chart.land, board.free);
    chart.discover(board.camps[seat].pieces, &mut unseen, |island| reach.to_islands[island] = 0);
    let targets = |piece| board.targets(chart, seat, piece);
    let mut ring = targets(Piece::Settler) | targets(Piece::Village);
    for (steps, noted) in (1..=board.pieces_left(seat)).zip(&mut rings) {
        if ring.is_empty() {
            break;
        }
        chart.discover(ring, &mut unseen, |island| reach.to_islands[island] = steps);
        (ring & board.items).for_each(|spot| reach.to_circles[chart.places[spot].circle] = steps);
        *noted = ring;
        open -= ring;
        ring = chart.around(ring) & open;
    }
    rings
}

/// The pieces that take the best chain over `open` cells to each island. The seat's other pieces
/// carry it on for nothing.
fn links<const WORDS: usize>(
    chart: &Chart<WORDS>,
    camp: &Camp<WORDS>,
    open: Bits<WORDS>,
    limit: u8,
) -> [u8; MAX_ISLANDS] {
    let (mut links, mut unseen, mut seen) = ([FAR; MAX_ISLANDS], chart.land, camp.chain);
    let mut steps = 0;
    loop {
        let beside = chart.around(seen) - seen;
        if !(beside & camp.pieces).is_empty() {
            seen |= beside & camp.pieces;
            continue;
        }
        chart.discover(seen, &mut unseen, |island| links[island] = steps);
        if steps == limit || unseen.is_empty() || (beside & open).is_empty() {
            return links;
        }
        seen |= beside & open;
        steps += 1;
    }
}
