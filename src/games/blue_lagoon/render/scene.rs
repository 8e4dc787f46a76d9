//! What there is to draw, read from a game as a viewer was sent it.

use std::collections::BTreeMap;

use super::words;
use crate::{
    api as pb,
    games::{
        blue_lagoon::{
            deal::{ClaimedItems, Item},
            map::Map,
            position::{MAX_TRIBES, Piece},
            wire::{settings::read_map, values::read_item},
        },
        shared::{
            cell::{Cell, Cells},
            names::seat_name,
        },
    },
};

/// What is on a cell.
#[derive(Clone, Copy)]
pub enum CellContent {
    Item(Item),
    Piece { seat: usize, piece: Piece },
}

/// What is said of a seat beside the board.
pub struct Standing {
    pub name: String,
    pub out: bool,
    pub to_move: bool,
    pub settlers_left: u32,
    pub villages_left: u32,
    pub claimed_items: ClaimedItems,
    pub total: i32,
    /// The scored phases and the running one, each with its heading.
    pub phases: Vec<(&'static str, pb::PhaseScore)>,
}

pub struct Scene<'a> {
    pub game: &'a pb::Game,
    pub map: Map,
    pub status: String,
    pub things: BTreeMap<Cell, CellContent>,
    pub settler_targets: Cells,
    pub village_targets: Cells,
    pub standings: Vec<Standing>,
}

impl<'a> Scene<'a> {
    /// `None` without a valid map and a position. Whatever is off the board is left out.
    pub fn of(game: &'a pb::Game) -> Option<Self> {
        let Some(pb::game::State::BlueLagoon(state)) = &game.state else { return None };
        let pb::blue_lagoon_rules::Board::Map(map) = words::rules(game)?.board.as_ref()? else {
            return None;
        };
        let map = read_map(map).ok()?;
        let locate = |cell: &pb::Cell| map.grid.cell(cell.row, cell.column);
        let item = |placed: &pb::PlacedItem| {
            Some((locate(placed.cell.as_ref()?)?, CellContent::Item(read_item(placed.item)?)))
        };
        let mut things: BTreeMap<_, _> = state.items.iter().filter_map(item).collect();
        let tribes = || state.tribes.iter().take(MAX_TRIBES).enumerate();
        for (seat, tribe) in tribes() {
            for (piece, cells) in
                [(Piece::Settler, &tribe.settlers), (Piece::Village, &tribe.villages)]
            {
                let content = CellContent::Piece { seat, piece };
                things.extend(cells.iter().filter_map(locate).map(|cell| (cell, content)));
            }
        }
        let targets = |cells: &[pb::Cell]| {
            cells.iter().filter(|_| game.outcome.is_none()).filter_map(locate).collect()
        };
        Some(Self {
            game,
            status: words::status(game, state.phase()),
            things,
            settler_targets: targets(&state.settler_targets),
            village_targets: targets(&state.village_targets),
            standings: tribes().map(|(seat, tribe)| Standing::of(game, seat, tribe)).collect(),
            map,
        })
    }
}

impl Standing {
    fn of(game: &pb::Game, seat: usize, tribe: &pb::blue_lagoon_state::Tribe) -> Self {
        let score = game.scores.get(seat);
        let mut phases = Vec::new();
        if let Some(pb::score::Detail::BlueLagoon(detail)) = score.and_then(|it| it.detail.as_ref())
        {
            phases.extend(["Exploration", "Settlement"].into_iter().zip(detail.phases.clone()));
            phases.extend(
                detail
                    .current
                    .clone()
                    .filter(|_| phases.len() < 2)
                    .map(|now| ("If scored now", now)),
            );
        }
        Self {
            name: seat_name(game, seat as u32),
            out: game.seats.get(seat).is_some_and(|place| place.out),
            to_move: game.seats_to_move.contains(&(seat as u32)),
            settlers_left: tribe.settlers_left,
            villages_left: tribe.villages_left,
            claimed_items: tribe
                .items
                .iter()
                .copied()
                .filter_map(read_item)
                .fold(ClaimedItems::default(), ClaimedItems::with),
            total: score.map_or(0, |score| score.total),
            phases,
        }
    }

    /// Its supply in words, unless it has left.
    pub fn supply(&self) -> String {
        let count = |number, noun| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
        if self.out {
            return "has left the game".into();
        }
        format!(
            "{} and {} left",
            count(self.settlers_left, "settler"),
            count(self.villages_left, "village")
        )
    }
}
