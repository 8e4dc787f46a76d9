//! Points, tie-breaks and ranks.

use std::cmp::Reverse;

use super::{
    knockout,
    pairing::{Pairing, PairingResult, Seed},
};
use crate::api::tournament::Format;

/// Points are counted in halves and tie-breaks in quarters, so that equal means equal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub player: Seed,
    pub rank: u32,
    pub half_points: u32,
    pub tie_break_quarters: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

/// The best first. Players who share a rank come in the order of their seeds.
pub fn standings(
    format: Format,
    field: usize,
    pairings: &[Pairing],
    is_disqualified: impl Fn(Seed) -> bool,
) -> Vec<Standing> {
    let mut table = tally(format, field, pairings);
    if format == Format::Knockout {
        let reached = knockout::rounds_reached(field, pairings);
        for (standing, round) in table.iter_mut().zip(reached) {
            standing.tie_break_quarters = round.saturating_mul(4);
        }
    } else {
        for [one, other] in pairings.iter().filter_map(Pairing::half_points) {
            for ((player, earned), (opponent, _)) in [(one, other), (other, one)] {
                // Buchholz counts every opponent's points in full, and Sonneborn-Berger by the result.
                let weight = if format == Format::Swiss { 2 } else { earned };
                table[player].tie_break_quarters += weight * table[opponent].half_points;
            }
        }
    }
    let merit = |it: &Standing| {
        let half_points = if format == Format::Knockout { 0 } else { it.half_points };
        (!is_disqualified(it.player), half_points, it.tie_break_quarters)
    };
    table.sort_by_key(|standing| Reverse(merit(standing)));
    let mut above = 0;
    for level in table.chunk_by_mut(|one, other| merit(one) == merit(other)) {
        level.iter_mut().for_each(|standing| standing.rank = above + 1);
        above += level.len() as u32;
    }
    table
}

/// By seed, without ranks and tie-breaks.
pub fn tally(format: Format, field: usize, pairings: &[Pairing]) -> Vec<Standing> {
    let mut table =
        Vec::from_iter((0..field).map(|player| Standing { player, ..Standing::default() }));
    for pairing in pairings {
        if pairing.result == PairingResult::Bye && format == Format::Swiss {
            table[pairing.first].half_points += 2;
        }
        for (player, earned) in pairing.half_points().into_iter().flatten() {
            let standing = &mut table[player];
            standing.half_points += earned;
            match earned {
                0 => standing.losses += 1,
                1 => standing.draws += 1,
                _ => standing.wins += 1,
            }
        }
    }
    table
}
