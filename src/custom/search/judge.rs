//! Rates a custom game's moves by their share of the wins in the general bots' search.

use serde_json::Value;

use super::tree::{Tally, search};
use crate::{
    custom::{
        board::Position,
        engine::{Fault, Purpose, Random},
    },
    rules::{Chance, Judgement, Seat, ValuedMove},
};

/// One position's search, in an interpreter's steps: between CASUAL's and STRONG's.
const WORK: u64 = 1_200_000;
/// The only legal move loses nothing, so its value may be rough.
const FORCED_WORK: u64 = WORK / 8;
/// The share of wins that a blunder gives away.
const BLUNDER_SHARE: f64 = 0.25;
/// Each move starts with so many average passes, so that one lucky pass does not make it the best.
const PRIOR_PASSES: f64 = 2.0;

/// For a game that can be searched. Each move comes with its text.
pub fn judge(
    position: &Position,
    seat: Seat,
    wanted: usize,
    played: Option<&Value>,
) -> Result<Judgement<(Value, String)>, Fault> {
    let mut rules = position.loaded(Purpose::Call)?;
    let legal = rules.listed_moves(seat)?;
    let texts = rules.texts(&legal)?;
    let work = if legal.len() == 1 { FORCED_WORK } else { WORK };
    let random = &mut Random::new(Chance::seeded(0));
    let tallies = search(position, rules, seat, &legal, work, random)?;
    let all: Vec<_> = (legal.into_iter().zip(texts).zip(values(&tallies)))
        .map(|(chosen, value)| ValuedMove { chosen, value })
        .collect();
    let played = all.iter().map(|rated| &rated.chosen).find(|it| Some(&it.0) == played).cloned();
    Ok(Judgement::of_all(all, wanted, played.as_ref(), BLUNDER_SHARE))
}

fn values(tallies: &[Tally]) -> impl Iterator<Item = f64> {
    let wins: f64 = tallies.iter().map(|tally| tally.wins).sum();
    let passes: u32 = tallies.iter().map(|tally| tally.visits).sum();
    let prior_wins = PRIOR_PASSES * wins / f64::from(passes.max(1));
    tallies.iter().map(move |tally| {
        let share = (tally.wins + prior_wins) / (f64::from(tally.visits) + PRIOR_PASSES);
        (1000.0 * share).round() / 1000.0
    })
}
