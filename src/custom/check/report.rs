//! What `tidelog check` has found over many games.

use std::collections::BTreeMap;

use crate::{
    custom::engine::{Engine, Fault},
    games::names::printable,
};

/// What may be a mistake, and may be meant.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Doubt {
    /// What the game's `meant` calls it.
    pub name: String,
    part: &'static str,
    problem: String,
}

impl Doubt {
    pub fn new(name: impl Into<String>, part: &'static str, problem: impl Into<String>) -> Self {
        Self { name: name.into(), part, problem: problem.into() }
    }

    /// Its name, and the line that tells of it.
    pub fn explain(self, engine: &dyn Engine) -> (String, String) {
        (printable(&self.name), Fault::failed(self.part, self.problem).explain(engine))
    }
}

/// One seeded game, whatever came of it.
#[derive(Default)]
pub struct Playthrough {
    /// Each move and departure, in words.
    pub story: Vec<String>,
    /// Each seat's share of the win, if seat 0 started and the game was played to its end.
    pub shares: Option<Vec<f64>>,
    /// What ended the game early.
    pub fault: Option<String>,
    /// What may be meant, by name.
    pub doubts: BTreeMap<String, String>,
}

/// A fault or a doubt, with the first game that showed it.
pub struct Finding {
    /// Findings with the same key count as one. A doubt's is its name, and a fault's its place and part.
    pub key: String,
    pub text: String,
    pub seed: u64,
    pub games: u32,
}

#[derive(Default)]
pub struct Report {
    pub games: u32,
    pub faults: Vec<Finding>,
    pub doubts: Vec<Finding>,
    /// By the number of seats: the length of each finished game, and each seat's wins.
    results: BTreeMap<usize, (Vec<usize>, Vec<f64>)>,
}

fn note(findings: &mut Vec<Finding>, key: String, text: String, seed: u64) {
    match findings.iter_mut().find(|known| known.key == key) {
        Some(known) => known.games += 1,
        None => findings.push(Finding { key, text, seed, games: 1 }),
    }
}

impl Report {
    pub fn add(&mut self, seed: u64, game: Playthrough) {
        self.games += 1;
        if let Some(fault) = game.fault {
            note(&mut self.faults, fault.split('`').take(2).collect(), fault, seed);
        }
        for (name, doubt) in game.doubts {
            note(&mut self.doubts, name, doubt, seed);
        }
        if let Some(shares) = game.shares {
            let empty = || (Vec::new(), vec![0.0; shares.len()]);
            let (lengths, wins) = self.results.entry(shares.len()).or_insert_with(empty);
            lengths.push(game.story.len());
            wins.iter_mut().zip(shares).for_each(|(wins, share)| *wins += share);
        }
    }

    pub fn faulty_games(&self) -> u32 {
        self.faults.iter().map(|fault| fault.games).sum()
    }

    /// A row for each number of seats. Empty if no game was finished.
    pub fn table(&self) -> String {
        let row = |(seats, (lengths, wins)): (&usize, &(Vec<usize>, Vec<f64>))| {
            let games = lengths.len();
            let mean = lengths.iter().sum::<usize>() as f64 / games as f64;
            let (least, most) = (lengths.iter().min(), lengths.iter().max());
            let moves = format!("{mean:.1} ({} to {})", least.unwrap_or(&0), most.unwrap_or(&0));
            let wins = wins.iter().map(|wins| format!("{:>3.0}%", 100.0 * wins / games as f64));
            format!("{seats:>5}  {games:>5}  {moves:<20}  {}\n", Vec::from_iter(wins).join(" "))
        };
        let heading =
            "SEATS  GAMES  MOVES A GAME          SHARE OF WINS, FROM SEAT 0, WHICH STARTS\n";
        let rows: String = self.results.iter().map(row).collect();
        if rows.is_empty() { rows } else { format!("{heading}{rows}") }
    }
}
