//! What a phase is worth to a seat.

use super::{
    deal::{ClaimedItems, Item},
    map::{MAX_ISLANDS, Map},
    phase_score::PhaseScore,
    position::{MAX_TRIBES, Position},
};
use crate::games::shared::cell::Cell;

pub const POINTS_PER_LINK: u16 = 5;
pub const POINTS_PER_STATUETTE: u16 = 4;
pub const POINTS_FOR_ALL_KINDS: u16 = 10;

/// How many pieces each seat has on one island.
pub type Presence = [u16; MAX_TRIBES];

/// The seats' pieces on each island.
pub fn presence(position: &Position) -> [Presence; MAX_ISLANDS] {
    let mut presence = [Presence::default(); MAX_ISLANDS];
    for (seat, tribe) in position.tribes.iter().enumerate() {
        for island in tribe.pieces.iter().filter_map(|cell| position.map.island_at(cell)) {
            presence[island][seat] += 1;
        }
    }
    presence
}

/// What the running phase would give each seat if it ended now.
pub fn score_phase(position: &Position) -> Vec<PhaseScore> {
    (0..position.tribes.len()).map(|seat| score_seat(position, seat)).collect()
}

pub fn score_seat(position: &Position, seat: usize) -> PhaseScore {
    let (map, tribe) = (&position.map, &position.tribes[seat]);
    let presence = presence(position);
    let chains = map.grid.groups(tribe.pieces);
    PhaseScore {
        islands: island_points(presence.iter().filter(|pieces| pieces[seat] > 0).count()),
        links: POINTS_PER_LINK * chains.map(|chain| islands_under(map, &chain)).max().unwrap_or(0),
        majorities: (map.islands.iter().zip(&presence))
            .map(|(island, pieces)| majority_points(island.points, pieces, seat))
            .sum(),
        resources: resource_points(tribe.claimed_items),
        statuettes: POINTS_PER_STATUETTE * u16::from(tribe.claimed_items.count(Item::Statuette)),
    }
}

/// How many islands a chain of pieces stands on.
pub fn islands_under(map: &Map, chain: &[Cell]) -> u16 {
    let islands = chain.iter().filter_map(|&cell| map.island_at(cell));
    islands.fold(0u32, |set, island| set | 1 << island).count_ones() as u16
}

/// The points for standing on this many islands.
pub fn island_points(islands: usize) -> u16 {
    match islands {
        8.. => 20,
        7 => 10,
        _ => 0,
    }
}

/// A seat's share of an island that is worth `points`.
pub fn majority_points(points: u16, pieces: &Presence, seat: usize) -> u16 {
    let own = pieces[seat];
    if own == 0 || pieces.iter().any(|&other| other > own) {
        return 0;
    }
    points / pieces.iter().filter(|&&other| other == own).count() as u16
}

/// The points for holding this many of one resource.
pub fn set_points(count: u8) -> u16 {
    match count {
        4.. => 20,
        3 => 10,
        2 => 5,
        _ => 0,
    }
}

pub fn resource_points(claimed_items: ClaimedItems) -> u16 {
    let counts = || {
        Item::ALL
            .into_iter()
            .filter(|item| item.is_resource())
            .map(|item| claimed_items.count(item))
    };
    let bonus = if counts().all(|count| count > 0) { POINTS_FOR_ALL_KINDS } else { 0 };
    counts().map(set_points).sum::<u16>() + bonus
}
