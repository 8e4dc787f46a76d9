//! How likely each ship is to lie in each berth.

use std::array;

use super::{
    evidence::Evidence,
    hypotheses::{self, Hypothesis},
};
use crate::{
    games::battleship::{
        fleet::{Berth, Orientation},
        settings::MAX_SHIPS,
    },
    rules::Chance,
};

/// The hypotheses that a belief rests on.
const MAX_HYPOTHESES: usize = 1_000;
/// Keeps rounding from ruling out a berth that the shots allow.
const MIN_CLEAR_ODDS: f32 = 1e-3;
/// The odds, before any shot, that the fleet was laid along the edges on purpose. They are low
/// enough to cost next to nothing against a random fleet, and a few finds there outweigh them.
const EDGE_ODDS: f32 = 1e-3;

#[derive(Clone, Copy)]
pub struct Guess {
    pub berth: Berth,
    pub likelihood: f32,
}

/// By ship, the berths that it may lie in. Each ship's likelihoods add up to 1.
pub type Belief = Vec<Vec<Guess>>;

type ByShip = [f32; MAX_SHIPS];

/// Works out the belief. Nameless hits are explained exactly, hypothesis by hypothesis. Overlaps
/// between other ships are estimated pair by pair, which is nearly as accurate as counting whole
/// fleets, and far cheaper.
pub fn form(evidence: &Evidence, lengths: &[u32], chance: &mut Chance) -> Option<Belief> {
    let evenly = |berths: &[Berth], total: f32| -> Vec<Guess> {
        berths
            .iter()
            .map(|&berth| Guess { berth, likelihood: total / berths.len() as f32 })
            .collect()
    };
    let mut loose: Belief = evidence.berths.iter().map(|it| evenly(&it.loose, 1.0)).collect();
    let mut belief: Belief = evidence.berths.iter().map(|it| evenly(&it.anchored, 0.0)).collect();

    let mut occupancy = Occupancy::new(evidence.side, &loose);
    let mut looseness = [1.0; MAX_SHIPS];
    if !evidence.nameless.is_empty() {
        let hypotheses = hypotheses::generate(evidence, MAX_HYPOTHESES, chance);
        looseness = weigh(&hypotheses, evidence, &occupancy, &mut belief)?;
        occupancy.scale(looseness);
        occupancy.add(&belief);
    }
    for (ship, guesses) in loose.iter_mut().enumerate() {
        for guess in guesses.iter_mut() {
            guess.likelihood = occupancy.clear_odds(guess.berth, |other| other != ship);
        }
        scale_to(guesses, looseness[ship]);
        belief[ship].append(guesses);
        belief[ship].retain(|guess| guess.likelihood > 0.0);
    }
    allow_for_edges(&mut belief, lengths, evidence.side as u32);
    Some(belief)
}

/// Shares the hypotheses out among the anchored berths. Returns how likely each ship is to be
/// loose.
fn weigh(
    hypotheses: &[Hypothesis],
    evidence: &Evidence,
    loose: &Occupancy,
    anchored: &mut Belief,
) -> Option<ByShip> {
    let pairs = loose.pairs(anchored.len());
    let weight = |hypothesis: &Hypothesis| {
        let both_loose =
            pairs.iter().filter(|&&(a, b, _)| hypothesis.is_loose(a) && hypothesis.is_loose(b));
        let apart: f64 = both_loose.map(|&(.., apart)| f64::from(apart)).product();
        let clear_odds =
            |(_, _, berth)| f64::from(loose.clear_odds(berth, |other| hypothesis.is_loose(other)));
        hypothesis.weight * apart * hypothesis.anchored(evidence).map(clear_odds).product::<f64>()
    };
    let weights: Vec<_> = hypotheses.iter().map(weight).collect();
    let total = Some(weights.iter().sum::<f64>()).filter(|total| total.is_normal())?;
    let mut looseness = [0.0; MAX_SHIPS];
    for (hypothesis, weight) in hypotheses.iter().zip(weights) {
        let share = (weight / total) as f32;
        for (ship, index, _) in hypothesis.anchored(evidence) {
            anchored[ship][index].likelihood += share;
        }
        (0..MAX_SHIPS).filter(|&it| hypothesis.is_loose(it)).for_each(|it| looseness[it] += share);
    }
    Some(looseness)
}

/// Leans each ship towards the edges, as far as the other ships seem to lie there.
fn allow_for_edges(belief: &mut Belief, lengths: &[u32], side: u32) {
    let fits = |berth: Berth| berth.hugs_edge(side);
    // Four of the rows and columns are edges. A ship of one cell is on them in either orientation.
    let by_chance = |&length| match length {
        1 => (4 * (side - 1)) as f32 / (side * side) as f32,
        _ => 2.0 / side as f32,
    };
    let by_chance: Vec<_> = lengths.iter().map(by_chance).collect();
    let support = |(guesses, by_chance): (&Vec<Guess>, &f32)| {
        guesses.iter().filter(|it| fits(it.berth)).map(|it| it.likelihood).sum::<f32>() / by_chance
    };
    let support: Vec<_> = belief.iter().zip(&by_chance).map(support).collect();
    for (ship, guesses) in belief.iter_mut().enumerate() {
        let others = support.iter().enumerate().filter(|&(other, _)| other != ship);
        let odds = EDGE_ODDS * others.map(|(_, support)| support).product::<f32>();
        for guess in guesses.iter_mut().filter(|it| fits(it.berth)) {
            guess.likelihood *= 1.0 + odds / by_chance[ship];
        }
        scale_to(guesses, 1.0);
    }
}

fn scale_to(guesses: &mut [Guess], total: f32) {
    let factor = total / guesses.iter().map(|guess| guess.likelihood).sum::<f32>();
    guesses.iter_mut().for_each(|guess| guess.likelihood *= factor);
}

/// How likely each ship is to cover each square, for estimating overlaps.
struct Occupancy {
    side: usize,
    /// By square, how likely each ship is to cover it.
    covering: Vec<ByShip>,
    /// By square and orientation, how likely each ship is to cover both it and the square before.
    continuing: Vec<[ByShip; 2]>,
}

impl Occupancy {
    fn new(side: usize, belief: &Belief) -> Self {
        let (none, squares) = ([0.0; MAX_SHIPS], side * side);
        let mut occupancy =
            Self { side, covering: vec![none; squares], continuing: vec![[none; 2]; squares] };
        occupancy.add(belief);
        occupancy
    }

    fn add(&mut self, belief: &Belief) {
        for (ship, guesses) in belief.iter().enumerate() {
            for &Guess { berth, likelihood } in guesses {
                let (squares, way) = (berth.squares(self.side), way(berth));
                squares.clone().for_each(|at| self.covering[at][ship] += likelihood);
                squares.skip(1).for_each(|at| self.continuing[at][way][ship] += likelihood);
            }
        }
    }

    fn scale(&mut self, factors: ByShip) {
        for ships in self.covering.iter_mut().chain(self.continuing.as_flattened_mut()) {
            *ships = array::from_fn(|ship| ships[ship] * factors[ship]);
        }
    }

    /// Each pair of ships, and how likely they are not to overlap.
    fn pairs(&self, ships: usize) -> Vec<(usize, usize, f32)> {
        let shared = |places: &[ByShip], ship: usize| {
            let used = places.iter().filter(|place| place[ship] > 0.0);
            used.fold([0.0; MAX_SHIPS], |sum: ByShip, place| {
                array::from_fn(|other| sum[other] + place[ship] * place[other])
            })
        };
        let pairs_with = |a| {
            let (covered, continued) =
                (shared(&self.covering, a), shared(self.continuing.as_flattened(), a));
            (0..a).map(move |b| (a, b, (1.0 - covered[b] + continued[b]).max(MIN_CLEAR_ODDS)))
        };
        (1..ships).flat_map(pairs_with).collect()
    }

    /// How likely it is that none of the ships that `count` overlaps the berth. An overlap is one
    /// run of squares, so it is counted once: at the square where it does not continue.
    fn clear_odds(&self, berth: Berth, counts: impl Fn(usize) -> bool) -> f32 {
        let mut clear = [1.0; MAX_SHIPS];
        for (step, at) in berth.squares(self.side).enumerate() {
            let counted =
                if step == 0 { &[0.0; MAX_SHIPS] } else { &self.continuing[at][way(berth)] };
            clear = array::from_fn(|ship| clear[ship] - self.covering[at][ship] + counted[ship]);
        }
        (0..MAX_SHIPS).filter(|&it| counts(it)).map(|it| clear[it].max(MIN_CLEAR_ODDS)).product()
    }
}

fn way(berth: Berth) -> usize {
    usize::from(berth.orientation() == Orientation::Vertical)
}
