//! Rates a custom game's moves by the general bots' search, and says how far that can be trusted.

use serde_json::Value;

use super::root::{Estimate, Search};
use crate::{
    custom::{
        board::Position,
        engine::{Fault, Purpose, Random},
    },
    rules::{Chance, Grade, Judgement, Seat, ValuedMove},
};

/// One position's search, in an interpreter's steps: between CASUAL's and STRONG's.
const WORK: u64 = 1_200_000;
/// The only legal move loses nothing, so its value may be rough.
const FORCED_WORK: u64 = WORK / 8;
/// A playout that is cut short tells a judge nothing, so it may be long.
const PLAYOUT_WORK: u64 = WORK / 8;
/// A played move that does not look good gets the work again, up to so many times. That is more
/// than STRONG spends, and nearly all on two moves.
const MORE_ROUNDS: usize = 4;
/// Those rounds cannot make up for more noise than this, in shares of a win.
const HOPELESS_NOISE: f64 = 0.7;
/// The share of wins that a blunder gives away.
const BLUNDER_SHARE: f64 = 0.25;
/// So many standard errors count as noise.
const ERRORS: f64 = 2.5;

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
    let played = legal.iter().position(|chosen| Some(chosen) == played);
    let random = &mut Random::new(Chance::seeded(0));
    let mut search = Search::new(position, rules, seat, &legal, PLAYOUT_WORK, random)?;
    search.spend(if legal.len() == 1 { FORCED_WORK } else { WORK }, Search::most_promising)?;
    search.first_safe(|search| best(&search.estimates()))?;
    if let Some(played) = played {
        search.first_safe(|_| played)?;
        for _ in 0..MORE_ROUNDS {
            let estimates = search.estimates();
            let judgement = judgement(&estimates, 1, Some(played));
            // Once a draw or a win is proved, the rest is often within reach of a proof too.
            let is_near_the_end = estimates.iter().any(|it| it.error == 0.0 && it.value > 0.0);
            let is_good = judgement.grade() == Some(Grade::Good) && !is_near_the_end;
            if is_good || judgement.noise > HOPELESS_NOISE {
                break;
            }
            search.spend(WORK, |search| in_most_doubt(&search.estimates(), played))?;
        }
    }
    let judgement = judgement(&search.estimates(), wanted, played);
    Ok(judgement.map(|at| (legal[at].clone(), texts[at].clone())))
}

fn highest(moves: impl Iterator<Item = usize>, by: impl Fn(usize) -> f64) -> Option<usize> {
    moves.max_by(|&one, &other| by(one).total_cmp(&by(other)))
}

fn best(estimates: &[Estimate]) -> usize {
    highest(0..estimates.len(), |at| estimates[at].value).unwrap_or_default()
}

/// The most that `other` may be better by.
fn most_lead(other: Estimate, played: Estimate) -> f64 {
    let lead = other.value - played.value + ERRORS * other.error.hypot(played.error);
    // No value is above 1.
    lead.min(1.0 - played.value + ERRORS * played.error)
}

/// The played move or its strongest rival, whichever is known less well. `None` if both are proved.
fn in_most_doubt(estimates: &[Estimate], played: usize) -> Option<usize> {
    let others = (0..estimates.len()).filter(|&at| at != played);
    let rival = highest(others, |at| estimates[at].value + ERRORS * estimates[at].error)?;
    let is_beyond_doubt = |at: usize| estimates[at].error == 0.0;
    let has_sure_win = estimates.iter().any(|it| it.error == 0.0 && it.value == 1.0);
    let pair = [played, rival].into_iter().take(if has_sure_win { 1 } else { 2 });
    highest(pair.filter(|&at| !is_beyond_doubt(at)), |at| estimates[at].error)
}

fn judgement(estimates: &[Estimate], wanted: usize, played: Option<usize>) -> Judgement<usize> {
    let rated = estimates.iter().enumerate().map(|(chosen, estimate)| {
        let value = (1000.0 * estimate.value).round() / 1000.0;
        // 0 and 1 are kept for what is proved.
        let value = if estimate.error > 0.0 { value.clamp(0.001, 0.999) } else { value };
        ValuedMove { chosen, value }
    });
    let best = best(estimates);
    let judged = played.unwrap_or(best);
    let (own, top) = (estimates[judged], estimates[best]);
    let others = (0..estimates.len()).filter(|&at| at != judged);
    let most_loss = others.map(|at| most_lead(estimates[at], own)).fold(0.0, f64::max);
    let against_best = if judged == best { 0.0 } else { ERRORS * top.error.hypot(own.error) };
    let noise = against_best.max(most_loss - (top.value - own.value));
    Judgement {
        noise,
        is_uncertain: noise.max(ERRORS * top.error) >= BLUNDER_SHARE,
        ..Judgement::of_all(rated.collect(), wanted, played.as_ref(), BLUNDER_SHARE)
    }
}
