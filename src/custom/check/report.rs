//! What `tidelog check` has found over many games.

use std::collections::BTreeMap;

use super::run::Playthrough;

/// A fault or a doubt, with the first game that showed it.
pub struct Finding {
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

/// Findings that begin alike, with their place and part, count as one.
fn note(findings: &mut Vec<Finding>, text: String, seed: u64, key: fn(&str) -> String) {
    match findings.iter_mut().find(|known| key(&known.text) == key(&text)) {
        Some(known) => known.games += 1,
        None => findings.push(Finding { text, seed, games: 1 }),
    }
}

impl Report {
    pub fn add(&mut self, seed: u64, game: Playthrough) {
        self.games += 1;
        if let Some(fault) = game.fault {
            note(&mut self.faults, fault, seed, |text| text.split('`').take(2).collect());
        }
        for doubt in game.doubts {
            note(&mut self.doubts, doubt, seed, |text| text.replace(char::is_numeric, ""));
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
