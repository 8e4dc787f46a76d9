//! Each cell's chance of a hit, with all fleets that agree with the shots equally likely.
//!
//! It starts from the hypotheses that explain the hits, and adds the other ships one at a time.
//! While the fleets are few it lists them all. Beyond that it keeps a weighted sample.

use rand::RngExt;

use crate::{
    games::{
        battleship::{
            bots::{
                evidence::{Evidence, square},
                hypotheses,
            },
            fleet::Berth,
            settings::{MAX_SHIPS, Settings},
            shots::TargetGrid,
        },
        shared::cell::Cell,
    },
    rules::Chance,
};

/// Odds are whole thousandths, so that equal sums are equal.
pub const CERTAIN: u32 = 1000;
/// The fleets in a sample.
const FLEETS: usize = 20_000;
/// On a crowded board most berths are taken, so up to this many times as many are tried.
const MAX_EFFORT: usize = 64;
/// The hypotheses that are kept, times the berths that may go into them. It bounds the time.
const STORY_WORK: usize = 4_000_000;

/// Some ships of a fleet.
#[derive(Clone, Copy)]
struct Layout {
    /// By ship.
    berths: [Option<Berth>; MAX_SHIPS],
    /// In proportion to the whole fleets that it stands for, if its other ships could overlap.
    weight: f64,
}

pub struct Odds {
    side: usize,
    by_square: Vec<u32>,
}

impl Odds {
    /// `None` if no fleet was found that agrees with the shots.
    pub fn count(settings: &Settings, grid: &TargetGrid, chance: &mut Chance) -> Option<Self> {
        let evidence = Evidence::read(settings, grid);
        let mut layouts = explain_hits(&evidence, chance);
        // The ships with the fewest berths go first, since they could be crowded out.
        let mut ships: Vec<_> = evidence.berths.iter().map(|it| &it.loose).enumerate().collect();
        ships.sort_by_key(|(_, berths)| berths.len());
        for (ship, berths) in ships.into_iter().filter(|(_, berths)| !berths.is_empty()) {
            layouts = add_ship(&layouts, ship, berths, chance);
        }

        let (side, total) = (evidence.side, total_weight(&layouts));
        let mut covered = vec![0.0; side * side];
        for layout in &layouts {
            for berth in layout.berths.iter().flatten() {
                berth.squares(side).for_each(|at| covered[at] += layout.weight);
            }
        }
        let odds = |weight: f64| (weight / total * f64::from(CERTAIN)).round() as u32;
        total.is_normal().then(|| Self { side, by_square: covered.into_iter().map(odds).collect() })
    }

    pub fn of(&self, cell: Cell) -> u32 {
        self.by_square.get(square(cell, self.side)).copied().unwrap_or(0)
    }
}

fn total_weight(layouts: &[Layout]) -> f64 {
    layouts.iter().map(|layout| layout.weight).sum()
}

fn explain_hits(evidence: &Evidence, chance: &mut Chance) -> Vec<Layout> {
    let anchors: usize = evidence.berths.iter().map(|berths| berths.anchored.len()).sum();
    let hypotheses =
        hypotheses::generate(evidence, FLEETS.min(STORY_WORK / anchors.max(1)), chance);
    let layouts = hypotheses.iter().map(|hypothesis| {
        let mut berths = [None; MAX_SHIPS];
        hypothesis.anchored(evidence).for_each(|(ship, _, berth)| berths[ship] = Some(berth));
        Layout { berths, weight: hypothesis.weight }
    });
    layouts.collect()
}

/// Tries more berths until enough fit, or no more do.
fn add_ship(layouts: &[Layout], ship: usize, berths: &[Berth], chance: &mut Chance) -> Vec<Layout> {
    let (mut effort, mut fitting) = (1, try_berths(layouts, ship, berths, FLEETS, chance));
    while fitting.len() < FLEETS * 2 / 3 && effort < MAX_EFFORT {
        effort *= 4;
        let more = try_berths(layouts, ship, berths, effort * FLEETS, chance);
        if std::mem::replace(&mut fitting, more).len() == fitting.len() && !fitting.is_empty() {
            break;
        }
    }
    fitting
}

/// Shares about `tries` out among the layouts by their weight. Each spreads its tries evenly over
/// the berths from a random start, so that every berth is as likely to be tried as any other.
fn try_berths(
    layouts: &[Layout],
    ship: usize,
    berths: &[Berth],
    tries: usize,
    chance: &mut Chance,
) -> Vec<Layout> {
    let (count, tries_per_weight) = (berths.len(), tries as f64 / total_weight(layouts));
    let mut fitting = Vec::new();
    for layout in layouts {
        if layout.berths[ship].is_some() {
            fitting.push(*layout);
            continue;
        }
        let tries = ((layout.weight * tries_per_weight).round() as usize).clamp(1, count);
        let start = chance.random_range(0..count as u32) as usize;
        for nth in 0..tries {
            let berth = berths[(start + nth * count / tries) % count];
            if !layout.berths.iter().flatten().any(|other| other.overlaps(berth)) {
                let mut longer = Layout { weight: layout.weight / tries as f64, ..*layout };
                longer.berths[ship] = Some(berth);
                fitting.push(longer);
            }
        }
    }
    fitting
}
