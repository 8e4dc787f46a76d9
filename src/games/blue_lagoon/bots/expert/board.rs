//! A position within one phase, small enough to copy for every move that is tried.

use super::{
    bits::{Bits, Spot},
    map_tables::Chart,
};
use crate::{
    games::blue_lagoon::{
        deal::Haul,
        map::MAX_ISLANDS,
        position::{MAX_TRIBES, Piece, Position},
    },
    rules::Seat,
};

/// A move, in the chart's terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub piece: Piece,
    pub spot: Spot,
}

/// One seat's part of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Camp<const WORDS: usize> {
    pub pieces: Bits<WORDS>,
    /// Its villages that are not on stone circles.
    pub sites: Bits<WORDS>,
    /// Its best chain.
    pub chain: Bits<WORDS>,
    /// How many islands that chain stands on.
    pub links: u8,
    /// Its pieces on each island.
    pub presence: [u8; MAX_ISLANDS],
    pub haul: Haul,
    /// Both are 0 for a seat that has left.
    pub settlers_left: u8,
    pub villages_left: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board<const WORDS: usize> {
    pub camps: [Camp<WORDS>; MAX_TRIBES],
    pub free: Bits<WORDS>,
    /// Where the unclaimed items lie, and the resources among them.
    pub items: Bits<WORDS>,
    pub resources: Bits<WORDS>,
    /// `None` once the phase has ended.
    pub mover: Option<usize>,
}

impl<const WORDS: usize> Camp<WORDS> {
    const EMPTY: Self = Self {
        pieces: Bits::NONE,
        sites: Bits::NONE,
        chain: Bits::NONE,
        links: 0,
        presence: [0; MAX_ISLANDS],
        haul: Haul([0; 5]),
        settlers_left: 0,
        villages_left: 0,
    };

    fn put(&mut self, chart: &Chart<WORDS>, Step { piece, spot }: Step) {
        let placed = Bits::of(spot);
        self.pieces |= placed;
        if piece == Piece::Village {
            self.sites |= placed - chart.circles;
        }
        if chart.land.contains(spot) {
            self.presence[chart.places[spot].island] += 1;
        }
        let extends_chain = !(chart.around(placed) & self.chain).is_empty();
        let seeds = if extends_chain { placed | self.chain } else { placed };
        let chain = chart.joined(seeds, self.pieces);
        let (mut links, mut unseen) = (0, chart.land);
        chart.discover(chain, &mut unseen, |_| links += 1);
        if (links, chain.len()) > (self.links, self.chain.len()) {
            (self.chain, self.links) = (chain, links);
        }
    }
}

impl<const WORDS: usize> Board<WORDS> {
    pub fn new(chart: &Chart<WORDS>, position: &Position) -> Self {
        let mut camps = [Camp::EMPTY; MAX_TRIBES];
        for ((seat, tribe), camp) in Seat::all(chart.seats).zip(&position.tribes).zip(&mut camps) {
            let villages = chart.bits(tribe.villages());
            chart.bits(tribe.pieces).for_each(|spot| {
                let piece = if villages.contains(spot) { Piece::Village } else { Piece::Settler };
                camp.put(chart, Step { piece, spot });
            });
            camp.haul = tribe.haul;
            if !position.departed.contains(seat) {
                (camp.settlers_left, camp.villages_left) =
                    (tribe.settlers_left, tribe.villages_left);
            }
        }
        let (mut items, mut resources) = (Bits::NONE, Bits::NONE);
        chart.circles.for_each(|spot| {
            if let Some(item) = position.items[chart.places[spot].circle] {
                items |= Bits::of(spot);
                if item.is_resource() {
                    resources |= Bits::of(spot);
                }
            }
        });
        let free = (chart.land | chart.water) - chart.bits(position.occupied);
        Self { camps, free, items, resources, mover: position.to_move().map(Seat::index) }
    }

    /// How many more pieces the seat may place in this phase.
    pub fn pieces_left(&self, seat: usize) -> u8 {
        let camp = &self.camps[seat];
        self.mover.map_or(0, |_| camp.settlers_left + camp.villages_left)
    }

    /// Where `seat` could put such a piece if it were its turn.
    pub fn targets(&self, chart: &Chart<WORDS>, seat: usize, piece: Piece) -> Bits<WORDS> {
        let camp = &self.camps[seat];
        let beside = || chart.around(camp.pieces) & self.free;
        match piece {
            Piece::Settler if camp.settlers_left == 0 => Bits::NONE,
            Piece::Settler if chart.is_exploring => beside() | (chart.water & self.free),
            Piece::Settler => beside(),
            Piece::Village if camp.villages_left == 0 => Bits::NONE,
            Piece::Village => beside() & chart.land,
        }
    }

    /// The board after a legal move of `seat`.
    pub fn after(&self, chart: &Chart<WORDS>, seat: usize, step: Step) -> Self {
        let (mut next, placed) = (*self, Bits::of(step.spot));
        let camp = &mut next.camps[seat];
        match step.piece {
            Piece::Settler => camp.settlers_left -= 1,
            Piece::Village => camp.villages_left -= 1,
        }
        camp.put(chart, step);
        if self.items.contains(step.spot)
            && let Some(item) = chart.items[chart.places[step.spot].circle]
        {
            camp.haul = camp.haul.with(item);
        }
        next.free -= placed;
        next.items -= placed;
        next.resources -= placed;
        let mut in_turn = (seat + 1..chart.seats).chain(0..=seat);
        next.mover = in_turn.find(|&seat| !next.resources.is_empty() && next.can_move(chart, seat));
        next
    }

    fn can_move(&self, chart: &Chart<WORDS>, seat: usize) -> bool {
        let can_place = |piece| !self.targets(chart, seat, piece).is_empty();
        can_place(Piece::Settler) || can_place(Piece::Village)
    }
}
