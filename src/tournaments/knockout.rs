//! A bracket in which the top seeds meet last, and get the byes.

use std::collections::BTreeSet;

use super::{
    pairing::{Pairing, PairingResult, Seed},
    starts::{Starts, seat},
};

/// Two players' games in one round: a first, and a replay if that was drawn.
struct Tie<'a> {
    last: &'a Pairing,
    is_replayed: bool,
}

impl Tie<'_> {
    fn needs_replay(&self) -> bool {
        self.last.result == PairingResult::Draw && !self.is_replayed
    }

    fn winner(&self) -> Option<Seed> {
        match self.last.result {
            _ if self.needs_replay() => None,
            PairingResult::Unspecified => None,
            PairingResult::FirstWins | PairingResult::Bye => Some(self.last.first),
            PairingResult::SecondWins => self.last.second,
            PairingResult::BothLose if !self.last.higher_seed_goes_on => None,
            PairingResult::Draw | PairingResult::BothLose => self.last.players().min(),
        }
    }
}

/// From the top of the bracket down.
fn ties(pairings: &[Pairing], round: u32) -> Vec<Tie<'_>> {
    let mut ties: Vec<Tie> = Vec::new();
    for last in pairings.iter().filter(|pairing| pairing.round == round) {
        match ties.iter_mut().find(|tie| tie.last.meeting() == last.meeting()) {
            Some(tie) => *tie = Tie { last, is_replayed: true },
            None => ties.push(Tie { last, is_replayed: false }),
        }
    }
    ties
}

pub fn rounds(field: usize) -> u32 {
    field.next_power_of_two().ilog2()
}

/// The seeds from the top of the bracket down. Those beyond the field stand for byes.
fn bracket(field: usize) -> Vec<Seed> {
    (1..=rounds(field)).fold(vec![0], |seeds, round| {
        seeds.into_iter().flat_map(|seed| [seed, (1 << round) - 1 - seed]).collect()
    })
}

/// Those who go on from a round, as far as it is decided.
pub fn winners(pairings: &[Pairing], round: u32) -> Vec<Seed> {
    ties(pairings, round).iter().filter_map(Tie::winner).collect()
}

/// Every tie of the round before must be decided. A player whose opponent's place is empty has a bye.
pub fn pair(field: usize, pairings: &[Pairing], round: u32) -> Vec<Pairing> {
    let left = match round {
        0 | 1 => BTreeSet::from_iter(0..field),
        _ => BTreeSet::from_iter(winners(pairings, round - 1)),
    };
    let starts = Starts::of_all(field, pairings);
    // A tie of round 3 is between the two who are left of 8 neighbours in the bracket.
    let pair = |neighbours: &[Seed]| {
        let mut players = neighbours.iter().copied().filter(|seed| left.contains(seed));
        let one = players.next()?;
        let Some(other) = players.next() else { return Some(Pairing::new(round, one, None)) };
        let ([first, second], _) = seat(&starts, one.min(other), one.max(other));
        Some(Pairing::new(round, first, Some(second)))
    };
    bracket(field).chunks(2_usize.saturating_pow(round)).filter_map(pair).collect()
}

/// The replays that the round's draws still need.
pub fn replays(pairings: &[Pairing], round: u32) -> Vec<Pairing> {
    let drawn = ties(pairings, round).into_iter().filter(Tie::needs_replay);
    drawn
        .filter_map(|tie| Some(Pairing::new(round, tie.last.second?, Some(tie.last.first))))
        .collect()
}

/// By seed, the round that each player has got to. The champion's is the one after the final.
pub fn rounds_reached(field: usize, pairings: &[Pairing]) -> Vec<u32> {
    let (mut reached, mut last_round) = (vec![0; field], 0);
    for pairing in pairings {
        pairing.players().for_each(|player| reached[player] = pairing.round);
        last_round = pairing.round;
    }
    for winner in winners(pairings, last_round) {
        reached[winner] = last_round.saturating_add(1);
    }
    reached
}
