//! What `tidelog arena` measures of a custom game's bots.

use std::sync::Arc;

use super::bots::{choose, offered};
use crate::{
    api::BotLevel::{self, Casual, Expert, Random as AtRandom, Strong},
    custom::{
        board::Position,
        engine::{Engine, Fault, Purpose, Random, Start},
        options,
    },
    games::arena::{Round, Trial, Unit},
    limits::ALLOWANCE,
    rules::{GameState, Seat, Seats},
};

const PAIRS: [(BotLevel, BotLevel, &str); 5] = [
    (AtRandom, AtRandom, "RANDOM's wins against itself"),
    (Casual, AtRandom, "CASUAL's wins against RANDOM"),
    (Strong, AtRandom, "STRONG's wins against RANDOM"),
    (Strong, Casual, "STRONG's wins against CASUAL"),
    (Expert, Strong, "EXPERT's wins against STRONG"),
];

const TOGETHER: [(BotLevel, &str); 4] = [
    (AtRandom, "The score of RANDOMs together"),
    (Casual, "The score of CASUALs together"),
    (Strong, "The score of STRONGs together"),
    (Expert, "The score of EXPERTs together"),
];

pub fn trials(engine: &Arc<dyn Engine>) -> Vec<Trial> {
    if engine.about().is_cooperative { trials_of_scores(engine) } else { trials_of_wins(engine) }
}

fn trials_of_scores(engine: &Arc<dyn Engine>) -> Vec<Trial> {
    let levels = TOGETHER.into_iter().filter(|(own, _)| offered(engine.about()).0.contains(own));
    let trial = |(level, about): (BotLevel, _)| {
        let name = format!("{}/{level:?}", engine.about().name).to_lowercase();
        let engine = engine.clone();
        Trial::new(name, about, Unit::Mean("points"), 50, move |round| {
            let played = play_match(&engine, round, level, level);
            let (end, _) = played.map_err(|fault| round.fault(fault.explain(&*engine)))?;
            let total: f64 = end.scores.iter().copied().map(f64::from).sum();
            Ok(vec![total / end.scores.len() as f64])
        })
    };
    levels.map(trial).collect()
}

fn trials_of_wins(engine: &Arc<dyn Engine>) -> Vec<Trial> {
    let pairs = PAIRS.into_iter().filter(|(own, ..)| offered(engine.about()).0.contains(own));
    let trial = |(own, others, about): (BotLevel, BotLevel, _)| {
        let name = format!("{}/{own:?}-vs-{others:?}", engine.about().name).to_lowercase();
        let engine = engine.clone();
        Trial::new(name, about, Unit::Share, 200, move |round| {
            let played = play_match(&engine, round, own, others);
            let (end, side) = played.map_err(|fault| round.fault(fault.explain(&*engine)))?;
            let shares = end.shares_of_win();
            let total: f64 = side.iter().map(|seat| shares[seat.index()]).sum();
            Ok(vec![total / side.len() as f64])
        })
    };
    pairs.map(trial).collect()
}

/// The last position, and the seats of the level `own`: one seat, or one of the teams that the game
/// starts with. It is the next one in each game.
fn play_match(
    engine: &Arc<dyn Engine>,
    round: &mut Round,
    own: BotLevel,
    others: BotLevel,
) -> Result<(Position, Seats), Fault> {
    let range = &engine.about().seats;
    let seats = 2.clamp(*range.start(), *range.end());
    let random = &mut Random::new(round.chance("match"));
    let mut position = Position::new(
        engine.clone(),
        Start { seats, first: 0, options: options::defaults(&engine.about().options) },
    );
    let effect = position.set_up(&mut position.unloaded(Purpose::Call)?, random)?;
    position.advance(None, &effect.change)?;
    let mut sides = position.ending().teams;
    if sides.is_empty() {
        sides.extend(Seat::all(seats).map(Seats::from));
    }
    let side = sides[round.place(sides.len())];
    let most = ALLOWANCE.moves as usize * seats;
    for _ in 0..most {
        if position.is_over() {
            return Ok((position, side));
        }
        let Some(seat) = position.seats_to_move().first() else {
            let effect = position.time_out(&mut position.loaded(Purpose::Call)?, random)?;
            position.advance(None, &effect.change)?;
            continue;
        };
        let chosen = match side.contains(seat) {
            true => round.timed(|| choose(&position, seat, own, random)).0,
            false => choose(&position, seat, others, random),
        }?;
        random.take_log();
        let effect = position.play(&mut position.loaded(Purpose::Call)?, seat, &chosen, random)?;
        position.advance(Some(seat), &effect.change)?;
    }
    Err(Fault::failed("toMove", format!("has not ended the game after {most} moves")))
}
