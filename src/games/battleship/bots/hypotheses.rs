//! A hypothesis is one way to explain the nameless hits, those whose ship was not announced: it
//! says which ships lie on them, and in which berths.

use rand::RngExt;

use super::evidence::Evidence;
use crate::{
    games::battleship::{fleet::Berth, settings::MAX_SHIPS},
    rules::Chance,
};

/// How much likelier a sample is to keep a hypothesis, for each hit that it already explains.
const PROMISE_PER_HIT: f64 = 4.0;

#[derive(Clone, Copy)]
pub struct Hypothesis {
    /// By ship: an index into its anchored berths, or none if it lies on no nameless hit.
    anchors: [Option<u16>; MAX_SHIPS],
    /// In proportion to the number of fleets that agree with this hypothesis.
    pub weight: f64,
    promise: f64,
}

impl Hypothesis {
    /// The ships on nameless hits, each with its index among its anchored berths, and that berth.
    pub fn anchored(&self, evidence: &Evidence) -> impl Iterator<Item = (usize, usize, Berth)> {
        let ships = self.anchors.iter().zip(&evidence.berths).enumerate();
        ships.filter_map(|(ship, (anchor, berths))| {
            anchor.map(|at| (ship, at.into(), berths.anchored[usize::from(at)]))
        })
    }

    pub fn is_loose(&self, ship: usize) -> bool {
        self.anchors[ship].is_none()
    }
}

/// One ship in one of its anchored berths.
struct Anchor {
    ship: usize,
    index: u16,
    berth: Berth,
    promise: f64,
}

/// Hypotheses that cover every nameless hit, with no two ships on one cell. Beyond `most`, a
/// weighted sample of that size is kept.
pub fn generate(evidence: &Evidence, most: usize, chance: &mut Chance) -> Vec<Hypothesis> {
    let anchors = anchors(evidence);
    let mut hypotheses = vec![Hypothesis { anchors: [None; MAX_SHIPS], weight: 1.0, promise: 1.0 }];
    let mut explain = |explains: &dyn Fn(usize, Berth) -> bool| {
        let ways: Vec<_> = anchors.iter().filter(|it| explains(it.ship, it.berth)).collect();
        let mut longer = Vec::new();
        for hypothesis in &hypotheses {
            if hypothesis.anchored(evidence).any(|(ship, _, berth)| explains(ship, berth)) {
                longer.push(*hypothesis);
            } else {
                longer.extend(ways.iter().filter_map(|way| continued(hypothesis, way, evidence)));
            }
        }
        hypotheses = sample(longer, most, chance);
    };
    // The ships that must lie on hits, as sunk ones do, have the fewest ways and go first.
    for (bound, _) in evidence.berths.iter().enumerate().filter(|(_, it)| it.loose.is_empty()) {
        explain(&|ship, _| ship == bound);
    }
    for &hit in &evidence.nameless {
        explain(&|_, berth| berth.covers(hit));
    }
    hypotheses
}

fn anchors(evidence: &Evidence) -> Vec<Anchor> {
    let mut anchors = Vec::new();
    for (ship, berths) in evidence.berths.iter().enumerate() {
        for (index, &berth) in (0..).zip(&berths.anchored) {
            let hits = berth.squares(evidence.side).filter(|&at| !evidence.open[at]);
            let promise = hits.map(|_| PROMISE_PER_HIT).product();
            anchors.push(Anchor { ship, index, berth, promise });
        }
    }
    anchors
}

fn continued(hypothesis: &Hypothesis, anchor: &Anchor, evidence: &Evidence) -> Option<Hypothesis> {
    let fits = hypothesis.is_loose(anchor.ship)
        && hypothesis.anchored(evidence).all(|(.., berth)| !berth.overlaps(anchor.berth));
    fits.then(|| {
        let mut hypothesis = *hypothesis;
        hypothesis.anchors[anchor.ship] = Some(anchor.index);
        // The ship had a choice of all its loose berths, and this hypothesis leaves it one berth.
        hypothesis.weight /= evidence.berths[anchor.ship].loose.len().max(1) as f64;
        hypothesis.promise *= anchor.promise;
        hypothesis
    })
}

/// Priority sampling: a hypothesis kept against the odds gains the weight of those that were
/// dropped.
fn sample(hypotheses: Vec<Hypothesis>, most: usize, chance: &mut Chance) -> Vec<Hypothesis> {
    if hypotheses.len() <= most {
        return hypotheses;
    }
    let worth = |hypothesis: &Hypothesis| hypothesis.weight * hypothesis.promise;
    let priorities: Vec<_> = hypotheses
        .iter()
        .map(|hypothesis| worth(hypothesis) / (1.0 - chance.random::<f64>()))
        .collect();
    let bar = *priorities.clone().select_nth_unstable_by(most, |a, b| b.total_cmp(a)).1;
    let kept = hypotheses.into_iter().zip(priorities).filter(|&(_, priority)| priority > bar);
    kept.map(|(it, _)| Hypothesis { weight: it.weight * (bar / worth(&it)).max(1.0), ..it })
        .collect()
}
