//! What `tidelog arena` measures of reviews: bots play a whole match, which is then reviewed.

use super::arena::{BotFault, Round, Trial, Unit};
use crate::{
    api::{
        self as pb,
        BotLevel::{self, Casual, Random, Strong},
        review_game_response::Verdict,
    },
    matches::{Draft, Occupant, PlayerId, Refusal, Registry, Review, Setup, Time},
};

/// Games in each trial. A review may take seconds.
const GAMES: u32 = 20;

/// A game's review, and the time that it took.
struct Reviewed {
    moves: Vec<pb::ReviewGameResponse>,
    summaries: Vec<pb::review_game_response::Summary>,
    seconds: f64,
}

type Measure = fn(&Reviewed) -> f64;

/// The trials of every preset of these games. Those of a game with its own threads stand among
/// its others, under its name.
pub fn trials(games: &Registry) -> Vec<Trial> {
    let questions: [(_, _, _, _, Measure); 6] = [
        ("random", "RANDOM's accuracy", Random, "%", accuracy),
        ("casual", "CASUAL's accuracy", Casual, "%", accuracy),
        ("strong", "STRONG's accuracy", Strong, "%", accuracy),
        ("blunders", "STRONG's blunders among its moves", Strong, "%", blunders),
        ("uncertain", "The moves of STRONG that get no verdict", Strong, "%", uncertain),
        ("time", "The time to review a game of RANDOMs, the longest kind", Random, "s", |it| {
            it.seconds
        }),
    ];
    let mut trials = Vec::new();
    for kind in games.iter() {
        let seats = 2.clamp(*kind.info.seats.start(), *kind.info.seats.end());
        for (preset, rules) in kind.render.presets() {
            let settings = pb::Settings { rules: Some(rules), ..Default::default() };
            trials.extend(questions.map(|(question, about, level, unit, measure)| {
                let (games, settings) = (games.clone(), settings.clone());
                let name = match kind.capabilities.own_threads {
                    None => format!("review/{preset}-{question}"),
                    Some(_) => format!("{preset}/review-{question}"),
                };
                Trial::new(name, about, Unit::Mean(unit), GAMES, move |round| {
                    Ok(vec![measure(&review(round, &games, &settings, vec![level; seats])?)])
                })
            }));
        }
    }
    trials
}

fn accuracy(reviewed: &Reviewed) -> f64 {
    let judged = reviewed.summaries.iter().filter(|summary| summary.judged_moves > 0);
    judged.clone().map(|summary| summary.accuracy).sum::<f64>() / judged.count().max(1) as f64
}

fn blunders(reviewed: &Reviewed) -> f64 {
    percent(reviewed, Verdict::Blunder)
}

fn uncertain(reviewed: &Reviewed) -> f64 {
    percent(reviewed, Verdict::Uncertain)
}

fn percent(reviewed: &Reviewed, verdict: Verdict) -> f64 {
    let count = reviewed.moves.iter().filter(|it| it.verdict() == verdict).count();
    100.0 * count as f64 / reviewed.moves.len().max(1) as f64
}

fn review(
    round: &mut Round,
    games: &Registry,
    settings: &pb::Settings,
    levels: Vec<BotLevel>,
) -> Result<Reviewed, BotFault> {
    let seed = rand::RngExt::random(&mut round.chance("match"));
    let review = play(games, settings, levels, seed)
        .and_then(|log| Review::new(games, games.new_game_id(), log));
    let mut review = review.map_err(|refusal| round.fault(refusal))?;
    let mut reviewed = Reviewed { moves: Vec::new(), summaries: Vec::new(), seconds: 0.0 };
    while reviewed.summaries.is_empty() {
        let (next, time) = round.timed(|| review.next());
        reviewed.seconds += time.as_secs_f64();
        match next.transpose().map_err(|refusal| round.fault(refusal))? {
            Some(response) if response.summaries.is_empty() => reviewed.moves.push(response),
            Some(response) => reviewed.summaries = response.summaries,
            None => break,
        }
    }
    Ok(reviewed)
}

/// The log of a match of bots.
fn play(
    games: &Registry,
    settings: &pb::Settings,
    levels: Vec<BotLevel>,
    seed: u64,
) -> Result<Vec<crate::matches::PackedEvent>, Refusal> {
    let seats = levels.into_iter().map(Occupant::Bot).collect();
    let setup = Setup::new(games, &PlayerId::nobody(), settings, seats, Some(seed))?;
    let mut draft = Draft::create(games, setup, Time::default())?;
    draft.start(&[])?;
    while let Some((seat, level)) = draft.state().bot_to_move() {
        let (think, mut chance) = draft.state().bot_search(seat, level, "bot");
        let (chosen, _) = think(&mut chance).ok_or_else(|| Refusal::corrupt("no move is legal"))?;
        draft.play(seat, &chosen)?;
    }
    Ok(draft.log())
}
