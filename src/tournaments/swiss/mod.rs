//! Players meet others on like points, and nobody twice. Each possible game has a cost, and a round
//! is the cheapest set of games that seats everyone. A bye is worth a point, so it comes before all
//! costs: it goes to the lowest score for which the round can be paired.

pub(super) mod matching;
mod unmet;

use std::{cmp::Reverse, collections::BTreeSet};

use self::{
    matching::{MAX_COST, Pair, all_pairs, cheapest},
    unmet::Unmet,
};
use super::{
    pairing::{Pairing, Seed},
    round_robin,
    standings::tally,
    starts::{Starts, Unfairness, seat},
};
use crate::{api::tournament::Format, limits::MAX_SWISS_ROUNDS};

/// For the square of a gap in half points. It outweighs the two below, over a dozen games.
const GAP_COST: u32 = 4096;
const OTHER_SEAT_COST: u32 = 256;
/// For each place that an opponent stands from the ideal one, up to this many.
const MAX_PLACE_COST: usize = 63;
/// Up to this size every possible game is weighed. The time grows with its cube.
const SMALL_FIELD: usize = 128;
/// In a larger field a player's first choices stand within so many places, and one more for each round.
const REACH: usize = 8;
/// Where those leave someone out, one in so many of all games is added, and only then the rest.
const SAMPLE_STEP: usize = 17;
/// How many changes to the best pairing are tried, where it would leave a later round none.
const SECOND_CHOICES: usize = 8;

/// The rounds that are played, if so many are asked for. 0 asks for enough to find one winner.
pub fn rounds(field: usize, asked: u32) -> u32 {
    let wanted = if asked == 0 { field.next_power_of_two().ilog2() } else { asked };
    wanted.min(round_robin::rounds(field)).min(MAX_SWISS_ROUNDS)
}

/// Pairs those who are `present`, the leaders first and a bye last. `None` if they cannot all be
/// paired without a second meeting or a second bye.
pub fn pair(
    field: usize,
    present: &[Seed],
    pairings: &[Pairing],
    (round, rounds): (u32, u32),
) -> Option<Vec<Pairing>> {
    if present.len() < 2 {
        return None;
    }
    let table = Table::new(field, present, pairings, round);
    let unmet = table.unmet(pairings);
    let rounds_left = unmet.fewest_opponents().min(rounds.saturating_sub(round) as usize + 1);
    let allows_later_rounds = |pairs: &Vec<Pair>| {
        unmet.clone().without(pairs).can_pair_rounds(rounds_left.saturating_sub(1))
    };

    let mut first_found = None;
    for allowed in table.bye_choices(&unmet) {
        let Some(best) = table.best(&allowed) else { continue };
        if allows_later_rounds(&best) {
            return Some(table.write(best));
        }
        // Gives up one game of the best, from the bottom of the table up.
        let others =
            best.iter().rev().filter_map(|&it| table.best(&allowed.clone().without(&[it])));
        let mut others = Vec::from_iter(others.take(SECOND_CHOICES));
        others.sort_by_key(|pairs| table.total_cost(pairs));
        let mut others = others.into_iter().chain(allowed.some_rounds(rounds_left));
        if let Some(pairs) = others.find(allows_later_rounds) {
            return Some(table.write(pairs));
        }
        first_found.get_or_insert(best);
    }
    let first_found = first_found?;
    Some(table.write(unmet.first_of(rounds_left).unwrap_or(first_found)))
}

/// Someone to be paired: a player, or in an odd field the bye.
#[derive(Clone, Copy)]
struct Entry {
    seed: Option<Seed>,
    /// With 2 added, so that the bye stands a point below every player.
    half_points: u32,
    /// By points and then by seed, from 0.
    place: usize,
    /// Half of the number of those on the same points. The top half meets the bottom half.
    half_group: usize,
}

/// The standings before a round. A [`Pair`] is two indexes into `entries`.
struct Table {
    round: u32,
    /// In the order of seeds, which no result changes.
    entries: Vec<Entry>,
    by_place: Vec<usize>,
    starts: Vec<Starts>,
}

impl Table {
    fn new(field: usize, present: &[Seed], pairings: &[Pairing], round: u32) -> Self {
        let points = tally(Format::Swiss, field, pairings);
        let entry = |seed, half_points| Entry { seed, half_points, place: 0, half_group: 0 };
        let mut entries: Vec<Entry> =
            present.iter().map(|&seed| entry(Some(seed), points[seed].half_points + 2)).collect();
        if entries.len() % 2 == 1 {
            let lowest = entries.iter().map(|it| it.half_points).min().unwrap_or(2);
            entries.push(entry(None, lowest - 2));
        }
        let points: Vec<u32> = entries.iter().map(|it| it.half_points).collect();
        let mut by_place = Vec::from_iter(0..entries.len());
        by_place.sort_by_key(|&at| Reverse(points[at]));
        let mut places = 0..;
        for group in by_place.chunk_by(|&one, &other| points[one] == points[other]) {
            for (&at, place) in group.iter().zip(&mut places) {
                (entries[at].place, entries[at].half_group) = (place, group.len() / 2);
            }
        }
        Self { round, entries, by_place, starts: Starts::of_all(field, pairings) }
    }

    fn unmet(&self, pairings: &[Pairing]) -> Unmet {
        let players = self.entries.partition_point(|entry| entry.seed.is_some());
        let index = |seed: Option<Seed>| match seed {
            Some(_) => self.entries[..players].binary_search_by_key(&seed, |it| it.seed).ok(),
            None => (players < self.entries.len()).then_some(players),
        };
        let met = pairings.iter().filter_map(|it| index(Some(it.first)).zip(index(it.second)));
        Unmet::new(self.entries.len()).without(&Vec::from_iter(met))
    }

    /// For each score from the lowest up, the games that are allowed if the bye goes to that score.
    /// An even field has one choice.
    fn bye_choices(&self, unmet: &Unmet) -> impl Iterator<Item = Unmet> {
        let bye = self.entries.iter().position(|entry| entry.seed.is_none());
        let byes =
            Vec::from_iter(bye.into_iter().flat_map(|bye| (0..bye).map(move |at| (at, bye))));
        let score = |&(player, _): &Pair| Some(self.entries[player].half_points);
        let mut scores = BTreeSet::from_iter(byes.iter().filter(|&&it| unmet.has(it)).map(score));
        scores.extend(bye.is_none().then_some(None));
        scores.into_iter().map(move |chosen| {
            let barred = Vec::from_iter(byes.iter().copied().filter(|it| score(it) != chosen));
            unmet.clone().without(&barred)
        })
    }

    /// Allows an unfair start only if there is no pairing without one.
    fn best(&self, unmet: &Unmet) -> Option<Vec<Pair>> {
        let count = self.entries.len();
        let among = |pairs: &mut dyn Iterator<Item = Pair>, worst| {
            let judged = pairs.filter(|&pair| unmet.has(pair)).map(|pair| (pair, self.judge(pair)));
            let allowed = judged.filter(|(_, (unfairness, _))| *unfairness <= worst);
            cheapest(count, allowed.map(|(pair, (_, cost))| (pair, cost)))
        };
        if count > SMALL_FIELD {
            let fairly = |pairs: &BTreeSet<Pair>| {
                among(&mut pairs.iter().copied(), Unfairness::DueTheOtherSeat)
            };
            let mut pairs = self.likely_pairs();
            let found = fairly(&pairs).or_else(|| {
                pairs.extend(all_pairs(count).step_by(SAMPLE_STEP));
                fairly(&pairs)
            });
            if found.is_some() {
                return found;
            }
        }
        let allowances =
            [Unfairness::DueTheOtherSeat, Unfairness::ThirdInARow, Unfairness::Lopsided];
        allowances.into_iter().find_map(|worst| among(&mut all_pairs(count), worst))
    }

    /// Each player with their neighbours in the table, and with those around their ideal opponent.
    fn likely_pairs(&self) -> BTreeSet<Pair> {
        let (reach, mut pairs) = (REACH + self.round as usize, BTreeSet::new());
        for (place, &one) in self.by_place.iter().enumerate() {
            let ideal = place + self.entries[one].half_group;
            let around_ideal = ideal.saturating_sub(reach).max(place + 1)..=ideal + reach;
            let places = (place + 1..=place + reach).chain(around_ideal);
            let others = places.filter_map(|place| self.by_place.get(place));
            pairs.extend(others.map(|&other| (one.min(other), one.max(other))));
        }
        pairs
    }

    fn in_order(&self, (one, other): Pair) -> [Entry; 2] {
        let (one, other) = (self.entries[one], self.entries[other]);
        if one.place < other.place { [one, other] } else { [other, one] }
    }

    fn judge(&self, pair: Pair) -> (Unfairness, u32) {
        let [upper, lower] = self.in_order(pair);
        let seated = upper.seed.zip(lower.seed).map(|(one, other)| seat(&self.starts, one, other));
        let unfairness = seated.map_or(Unfairness::None, |(_, unfairness)| unfairness);
        let gap = upper.half_points - lower.half_points;
        let ideal = if gap == 0 { upper.half_group } else { 1 };
        let misplaced = (lower.place - upper.place).abs_diff(ideal).min(MAX_PLACE_COST) as u32;
        let for_seats = match unfairness {
            Unfairness::None => 0,
            Unfairness::DueTheOtherSeat => OTHER_SEAT_COST,
            Unfairness::ThirdInARow => MAX_COST / 2,
            Unfairness::Lopsided => MAX_COST,
        };
        (unfairness, gap.min(16).pow(2) * GAP_COST + for_seats + misplaced)
    }

    fn total_cost(&self, pairs: &[Pair]) -> u64 {
        pairs.iter().map(|&pair| u64::from(self.judge(pair).1)).sum()
    }

    fn write(&self, pairs: Vec<Pair>) -> Vec<Pairing> {
        let mut games = Vec::from_iter(pairs.into_iter().map(|pair| self.in_order(pair)));
        games.sort_by_key(|[upper, lower]| (lower.seed.is_none(), upper.place));
        let write = |(board, [upper, lower]): (usize, [Entry; 2])| {
            let (upper, Some(lower)) = (upper.seed?, lower.seed) else {
                return Some(Pairing::new(self.round, upper.seed?, None));
            };
            // Where nothing else decides, the upper player starts on every other board.
            let (one, other) = if board % 2 == 0 { (upper, lower) } else { (lower, upper) };
            let ([first, second], _) = seat(&self.starts, one, other);
            Some(Pairing::new(self.round, first, Some(second)))
        };
        games.into_iter().enumerate().filter_map(write).collect()
    }
}
