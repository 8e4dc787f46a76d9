//! A position within one phase, small enough to copy for every move that is tried.

use super::{
    bits::{Bits, CellIndex},
    map_tables::MapTables,
};
use crate::{
    games::blue_lagoon::{
        deal::ClaimedItems,
        map::MAX_ISLANDS,
        position::{MAX_TRIBES, Piece, Position},
    },
    rules::Seat,
};

/// A move, in the tables' terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub piece: Piece,
    pub spot: CellIndex,
}

/// One seat's part of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeatPieces<const WORDS: usize> {
    pub pieces: Bits<WORDS>,
    /// Its villages that are not on stone circles.
    pub sites: Bits<WORDS>,
    /// Its best chain.
    pub chain: Bits<WORDS>,
    /// How many islands that chain stands on.
    pub links: u8,
    /// Its pieces on each island.
    pub presence: [u8; MAX_ISLANDS],
    pub claimed_items: ClaimedItems,
    /// Both are 0 for a seat that has left.
    pub settlers_left: u8,
    pub villages_left: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board<const WORDS: usize> {
    pub seat_pieces: [SeatPieces<WORDS>; MAX_TRIBES],
    pub free: Bits<WORDS>,
    /// Where the unclaimed items lie, and the resources among them.
    pub items: Bits<WORDS>,
    pub resources: Bits<WORDS>,
    /// `None` once the phase has ended.
    pub mover: Option<usize>,
}

impl<const WORDS: usize> SeatPieces<WORDS> {
    const EMPTY: Self = Self {
        pieces: Bits::NONE,
        sites: Bits::NONE,
        chain: Bits::NONE,
        links: 0,
        presence: [0; MAX_ISLANDS],
        claimed_items: ClaimedItems([0; 5]),
        settlers_left: 0,
        villages_left: 0,
    };

    fn put(&mut self, tables: &MapTables<WORDS>, Step { piece, spot }: Step) {
        let placed = Bits::of(spot);
        self.pieces |= placed;
        if piece == Piece::Village {
            self.sites |= placed - tables.circles;
        }
        if tables.land.contains(spot) {
            self.presence[tables.places[spot].island] += 1;
        }
        let extends_chain = !(tables.around(placed) & self.chain).is_empty();
        let seeds = if extends_chain { placed | self.chain } else { placed };
        let chain = tables.joined(seeds, self.pieces);
        let (mut links, mut unseen) = (0, tables.land);
        tables.discover(chain, &mut unseen, |_| links += 1);
        if (links, chain.len()) > (self.links, self.chain.len()) {
            (self.chain, self.links) = (chain, links);
        }
    }
}

impl<const WORDS: usize> Board<WORDS> {
    pub fn new(tables: &MapTables<WORDS>, position: &Position) -> Self {
        let mut seat_pieces = [SeatPieces::EMPTY; MAX_TRIBES];
        for ((seat, tribe), own_pieces) in
            Seat::all(tables.seats).zip(&position.tribes).zip(&mut seat_pieces)
        {
            let villages = tables.bits(tribe.villages());
            tables.bits(tribe.pieces).for_each(|spot| {
                let piece = if villages.contains(spot) { Piece::Village } else { Piece::Settler };
                own_pieces.put(tables, Step { piece, spot });
            });
            own_pieces.claimed_items = tribe.claimed_items;
            if !position.departed.contains(seat) {
                (own_pieces.settlers_left, own_pieces.villages_left) =
                    (tribe.settlers_left, tribe.villages_left);
            }
        }
        let (mut items, mut resources) = (Bits::NONE, Bits::NONE);
        tables.circles.for_each(|spot| {
            if let Some(item) = position.items[tables.places[spot].circle] {
                items |= Bits::of(spot);
                if item.is_resource() {
                    resources |= Bits::of(spot);
                }
            }
        });
        let free = (tables.land | tables.water) - tables.bits(position.occupied);
        Self { seat_pieces, free, items, resources, mover: position.to_move().map(Seat::index) }
    }

    /// How many more pieces the seat may place in this phase.
    pub fn pieces_left(&self, seat: usize) -> u8 {
        let own_pieces = &self.seat_pieces[seat];
        self.mover.map_or(0, |_| own_pieces.settlers_left + own_pieces.villages_left)
    }

    /// Where `seat` could put such a piece if it were its turn.
    pub fn targets(&self, tables: &MapTables<WORDS>, seat: usize, piece: Piece) -> Bits<WORDS> {
        let own_pieces = &self.seat_pieces[seat];
        let beside = || tables.around(own_pieces.pieces) & self.free;
        match piece {
            Piece::Settler if own_pieces.settlers_left == 0 => Bits::NONE,
            Piece::Settler if tables.is_exploring => beside() | (tables.water & self.free),
            Piece::Settler => beside(),
            Piece::Village if own_pieces.villages_left == 0 => Bits::NONE,
            Piece::Village => beside() & tables.land,
        }
    }

    /// The board after a legal move of `seat`.
    pub fn after(&self, tables: &MapTables<WORDS>, seat: usize, step: Step) -> Self {
        let (mut next, placed) = (*self, Bits::of(step.spot));
        let own_pieces = &mut next.seat_pieces[seat];
        match step.piece {
            Piece::Settler => own_pieces.settlers_left -= 1,
            Piece::Village => own_pieces.villages_left -= 1,
        }
        own_pieces.put(tables, step);
        if self.items.contains(step.spot)
            && let Some(item) = tables.items[tables.places[step.spot].circle]
        {
            own_pieces.claimed_items = own_pieces.claimed_items.with(item);
        }
        next.free -= placed;
        next.items -= placed;
        next.resources -= placed;
        let mut in_turn = (seat + 1..tables.seats).chain(0..=seat);
        next.mover =
            in_turn.find(|&seat| !next.resources.is_empty() && next.can_move(tables, seat));
        next
    }

    fn can_move(&self, tables: &MapTables<WORDS>, seat: usize) -> bool {
        let can_place = |piece| !self.targets(tables, seat, piece).is_empty();
        can_place(Piece::Settler) || can_place(Piece::Village)
    }
}
