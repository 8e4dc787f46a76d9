//! All that is public about a game: the board, the supplies, the turn and the scores.

use std::sync::Arc;

use super::{
    deal::{ClaimedItems, Deal, Item},
    map::{Map, STONE_CIRCLES},
    phase_score::PhaseScore,
    settings::Variant,
};
use crate::{
    games::shared::cell::{Cell, Cells},
    rules::{Seat, Seats},
};

pub const MAX_TRIBES: usize = 4;
pub const VILLAGES: u8 = 5;

/// Each seat's settlers in a game of this many seats.
pub fn settlers(seats: usize) -> u8 {
    match seats {
        2 => 30,
        3 => 25,
        _ => 20,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Settler,
    Village,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub piece: Piece,
    pub cell: Cell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Exploration,
    Settlement,
}

/// How far a phase has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Only before the first event.
    Undealt,
    Placing,
    Ended,
    /// The board stays as it was scored until the next deal.
    Scored,
}

/// One seat's pieces, items and points.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tribe {
    /// Its settlers and villages on the board.
    pub pieces: Cells,
    villages: [Option<Cell>; VILLAGES as usize],
    /// The cells next to its pieces, free or not.
    reach: Cells,
    pub settlers_left: u8,
    pub villages_left: u8,
    pub claimed_items: ClaimedItems,
    /// Its score in each phase that has been scored.
    pub scores: [Option<PhaseScore>; 2],
}

impl Tribe {
    pub fn villages(&self) -> Cells {
        self.villages.into_iter().flatten().collect()
    }

    pub fn left(&self, piece: Piece) -> u8 {
        match piece {
            Piece::Settler => self.settlers_left,
            Piece::Village => self.villages_left,
        }
    }

    /// The points of the phases scored so far.
    pub fn total(&self) -> i32 {
        self.scores.iter().flatten().map(PhaseScore::total).sum()
    }

    fn put(&mut self, Move { piece, cell }: Move, map: &Map) {
        self.pieces.insert(cell);
        for neighbour in map.grid.neighbours(cell) {
            self.reach.insert(neighbour);
        }
        if piece == Piece::Village
            && let Some(site) = self.villages.iter_mut().find(|site| site.is_none())
        {
            *site = Some(cell);
        }
    }
}

/// A position as everyone sees it. It has no place for the settlement deal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub map: Arc<Map>,
    pub variant: Variant,
    pub phase: Phase,
    pub stage: Stage,
    /// By seat.
    pub tribes: Vec<Tribe>,
    /// What still lies on each stone circle.
    pub items: [Option<Item>; STONE_CIRCLES],
    pub occupied: Cells,
    /// The seats that have resigned or forfeited.
    pub departed: Seats,
    /// The seat to move, or else the one that starts the game or has ended the phase.
    turn: Seat,
}

impl Position {
    pub fn new(map: Arc<Map>, variant: Variant, seats: usize, first: Seat) -> Self {
        let tribe =
            Tribe { settlers_left: settlers(seats), villages_left: VILLAGES, ..Tribe::default() };
        Self {
            map,
            variant,
            phase: Phase::Exploration,
            stage: Stage::Undealt,
            tribes: vec![tribe; seats],
            items: [None; STONE_CIRCLES],
            occupied: Cells::default(),
            departed: Seats::NONE,
            turn: first,
        }
    }

    pub fn to_move(&self) -> Option<Seat> {
        (self.stage == Stage::Placing).then_some(self.turn)
    }

    /// Whether villages may be built, and settlers may start anywhere on the water.
    pub fn is_exploring(&self) -> bool {
        self.phase == Phase::Exploration || self.variant == Variant::FreshStart
    }

    pub fn item_at(&self, cell: Cell) -> Option<Item> {
        self.items[self.map.circle_at(cell)?]
    }

    /// Where `seat` could put such a piece if it were its turn.
    pub fn targets(&self, seat: Seat, piece: Piece) -> Cells {
        let Some(tribe) = self.tribes.get(seat.index()).filter(|tribe| tribe.left(piece) > 0)
        else {
            return Cells::default();
        };
        let allowed = match piece {
            Piece::Settler if self.is_exploring() => tribe.reach | self.map.water,
            Piece::Settler => tribe.reach,
            Piece::Village => tribe.reach & self.map.land,
        };
        allowed - self.occupied
    }

    pub fn start_exploration(&mut self, deal: &Deal) {
        self.items = deal.0.map(Some);
        self.give_turn(self.turn);
    }

    pub fn start_settlement(&mut self, deal: &Deal) {
        self.phase = Phase::Settlement;
        self.items = deal.0.map(Some);
        self.occupied = Cells::default();
        let settlers_left = settlers(self.tribes.len());
        for tribe in &mut self.tribes {
            let villages = tribe.villages();
            *tribe = Tribe { settlers_left, scores: tribe.scores, ..Tribe::default() };
            match self.variant {
                Variant::FreshStart => tribe.villages_left = VILLAGES,
                Variant::Standard => {
                    for cell in villages.iter().filter(|&cell| self.map.circle_at(cell).is_none()) {
                        tribe.put(Move { piece: Piece::Village, cell }, &self.map);
                        self.occupied.insert(cell);
                    }
                }
            }
        }
        self.pass_turn();
    }

    /// Places a piece, which claims the item under it, and passes the turn.
    pub fn place(&mut self, seat: Seat, chosen: Move) {
        let Some(tribe) = self.tribes.get_mut(seat.index()) else { return };
        let supply = match chosen.piece {
            Piece::Settler => &mut tribe.settlers_left,
            Piece::Village => &mut tribe.villages_left,
        };
        *supply = supply.saturating_sub(1);
        tribe.put(chosen, &self.map);
        if let Some(item) = self.map.circle_at(chosen.cell).and_then(|at| self.items[at].take()) {
            tribe.claimed_items = tribe.claimed_items.with(item);
        }
        self.occupied.insert(chosen.cell);
        self.turn = seat;
        self.pass_turn();
    }

    pub fn record(&mut self, phase: Phase, scores: &[PhaseScore]) {
        for (tribe, &score) in self.tribes.iter_mut().zip(scores) {
            tribe.scores[phase as usize] = Some(score);
        }
        self.stage = Stage::Scored;
    }

    pub fn depart(&mut self, seat: Seat) {
        self.departed = self.departed.with(seat);
        if self.to_move() == Some(seat) {
            self.pass_turn();
        }
    }

    fn pass_turn(&mut self) {
        self.give_turn(self.turn.next(self.tribes.len()));
    }

    /// Gives the turn to the first seat from `first` on that can move, or ends the phase.
    fn give_turn(&mut self, first: Seat) {
        let seats = self.tribes.len();
        let resources_remain = self.items.iter().flatten().any(|item| item.is_resource());
        let mut in_turn =
            std::iter::successors(Some(first), |seat| Some(seat.next(seats))).take(seats);
        match in_turn.find(|&seat| resources_remain && self.can_move(seat)) {
            Some(seat) => (self.stage, self.turn) = (Stage::Placing, seat),
            None => self.stage = Stage::Ended,
        }
    }

    fn can_move(&self, seat: Seat) -> bool {
        let can_place = |piece| !self.targets(seat, piece).is_empty();
        !self.departed.contains(seat) && (can_place(Piece::Settler) || can_place(Piece::Village))
    }
}
