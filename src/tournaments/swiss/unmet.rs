//! Who has not met whom, and whether that leaves enough rounds.
//!
//! The best pairing of a round can leave none for a later one: six players may be left as two
//! groups of three. That can happen only once they have met half of the field.

use super::matching::{Pair, all_pairs, cheapest};

/// The ways to pair a round that a search tries, before it goes back a round.
const TRIES_PER_ROUND: usize = 6;
/// The ways to pair the coming round that are tried with one score for the bye, before the next score.
const ARBITRARY_ROUNDS: usize = 24;
/// The pairings that one search may work out. A whole round robin takes little more than its rounds.
const TRIES_PER_SEARCH: usize = 200;

/// A graph with an edge between each two who may still meet.
#[derive(Clone)]
pub struct Unmet {
    count: usize,
    edges: Vec<bool>,
}

impl Unmet {
    pub fn new(count: usize) -> Self {
        Self { count, edges: vec![true; count * count] }
    }

    pub fn has(&self, (one, other): Pair) -> bool {
        self.edges[one * self.count + other]
    }

    pub fn without(mut self, pairs: &[Pair]) -> Self {
        for &(one, other) in pairs {
            self.edges[one * self.count + other] = false;
            self.edges[other * self.count + one] = false;
        }
        self
    }

    /// The fewest opponents that anyone has left.
    pub fn fewest_opponents(&self) -> usize {
        let opponents = |row: &[bool]| row.iter().filter(|&&is_unmet| is_unmet).count() - 1;
        self.edges.chunks(self.count.max(1)).map(opponents).min().unwrap_or(0)
    }

    pub fn can_pair_rounds(&self, rounds: usize) -> bool {
        self.can_pair(rounds, &mut { TRIES_PER_SEARCH })
    }

    /// The first of so many rounds that can all be paired. The search has no chance in it, so it
    /// finds one wherever [`Self::can_pair_rounds`] held a round earlier.
    pub fn first_of(&self, rounds: usize) -> Option<Vec<Pair>> {
        self.search(rounds, &mut { TRIES_PER_SEARCH })
    }

    fn can_pair(&self, rounds: usize, tries: &mut usize) -> bool {
        // By Dirac's theorem, everyone has a partner while each may still meet half of the field.
        rounds == 0
            || self.fewest_opponents() + 1 >= self.count / 2 + rounds
            || self.search(rounds, tries).is_some()
    }

    fn search(&self, rounds: usize, tries: &mut usize) -> Option<Vec<Pair>> {
        for round in self.some_rounds(rounds).take(TRIES_PER_ROUND) {
            *tries = tries.checked_sub(1)?;
            if self.clone().without(&round).can_pair(rounds.saturating_sub(1), tries) {
                return Some(round);
            }
        }
        None
    }

    /// Arbitrary ways to pair a round, always the same for one `salt`.
    pub fn some_rounds(&self, salt: usize) -> impl Iterator<Item = Vec<Pair>> {
        (0..ARBITRARY_ROUNDS).map_while(move |attempt| {
            let scramble = |(one, other): Pair| {
                let key = [one, other, salt, attempt].map(|number| number as u8);
                ((one, other), crc32fast::hash(&key).wrapping_mul(0x9e37_79b9) >> 28)
            };
            cheapest(self.count, all_pairs(self.count).filter(|&pair| self.has(pair)).map(scramble))
        })
    }
}
