//! A story is one way to explain the nameless hits, those whose ship was not announced: it says
//! which ships lie on them, and in which berths.

use rand::RngExt;

use super::evidence::Evidence;
use crate::{
    games::battleship::{fleet::Berth, settings::MAX_SHIPS},
    rules::Chance,
};

/// How much likelier a sample is to keep a story, for each hit that it already explains.
const PROMISE_PER_HIT: f64 = 4.0;

#[derive(Clone, Copy)]
pub struct Story {
    /// By ship: an index into its anchored berths, or none if it lies on no nameless hit.
    anchors: [Option<u16>; MAX_SHIPS],
    /// In proportion to the number of fleets that agree with this story.
    pub weight: f64,
    promise: f64,
}

impl Story {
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

/// Stories that cover every nameless hit, with no two ships on one cell. Beyond `most`, a weighted
/// sample of that size is kept.
pub fn tell(evidence: &Evidence, most: usize, chance: &mut Chance) -> Vec<Story> {
    let anchors = anchors(evidence);
    let mut stories = vec![Story { anchors: [None; MAX_SHIPS], weight: 1.0, promise: 1.0 }];
    let mut explain = |explains: &dyn Fn(usize, Berth) -> bool| {
        let ways: Vec<_> = anchors.iter().filter(|it| explains(it.ship, it.berth)).collect();
        let mut longer = Vec::new();
        for story in &stories {
            if story.anchored(evidence).any(|(ship, _, berth)| explains(ship, berth)) {
                longer.push(*story);
            } else {
                longer.extend(ways.iter().filter_map(|way| continued(story, way, evidence)));
            }
        }
        stories = sample(longer, most, chance);
    };
    // The ships that must lie on hits, as sunk ones do, have the fewest ways and go first.
    for (bound, _) in evidence.berths.iter().enumerate().filter(|(_, it)| it.loose.is_empty()) {
        explain(&|ship, _| ship == bound);
    }
    for &hit in &evidence.nameless {
        explain(&|_, berth| berth.covers(hit));
    }
    stories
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

fn continued(story: &Story, anchor: &Anchor, evidence: &Evidence) -> Option<Story> {
    let fits = story.is_loose(anchor.ship)
        && story.anchored(evidence).all(|(.., berth)| !berth.overlaps(anchor.berth));
    fits.then(|| {
        let mut story = *story;
        story.anchors[anchor.ship] = Some(anchor.index);
        // The ship had a choice of all its loose berths, and this story leaves it one berth.
        story.weight /= evidence.berths[anchor.ship].loose.len().max(1) as f64;
        story.promise *= anchor.promise;
        story
    })
}

/// Priority sampling: a story kept against the odds gains the weight of those that were dropped.
fn sample(stories: Vec<Story>, most: usize, chance: &mut Chance) -> Vec<Story> {
    if stories.len() <= most {
        return stories;
    }
    let worth = |story: &Story| story.weight * story.promise;
    let priorities: Vec<_> =
        stories.iter().map(|story| worth(story) / (1.0 - chance.random::<f64>())).collect();
    let bar = *priorities.clone().select_nth_unstable_by(most, |a, b| b.total_cmp(a)).1;
    let kept = stories.into_iter().zip(priorities).filter(|&(_, priority)| priority > bar);
    kept.map(|(it, _)| Story { weight: it.weight * (bar / worth(&it)).max(1.0), ..it }).collect()
}
