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
    rules::GameState,
};

const PAIRS: [(BotLevel, BotLevel, &str); 5] = [
    (AtRandom, AtRandom, "RANDOM's wins against itself"),
    (Casual, AtRandom, "CASUAL's wins against RANDOM"),
    (Strong, AtRandom, "STRONG's wins against RANDOM"),
    (Strong, Casual, "STRONG's wins against CASUAL"),
    (Expert, Strong, "EXPERT's wins against STRONG"),
];

pub fn trials(engine: &Arc<dyn Engine>) -> Vec<Trial> {
    let pairs = PAIRS.into_iter().filter(|(own, ..)| offered(engine.about()).0.contains(own));
    let trial = |(own, others, about): (BotLevel, BotLevel, _)| {
        let name = format!("{}/{own:?}-vs-{others:?}", engine.about().name).to_lowercase();
        let engine = engine.clone();
        Trial::new(name, about, Unit::Share, 200, move |round| {
            let share = play_match(&engine, round, own, others);
            Ok(vec![share.map_err(|fault| round.fault(fault.explain(&*engine)))?])
        })
    };
    pairs.map(trial).collect()
}

/// The share of the win of one bot among others. It moves round by a seat each game.
fn play_match(
    engine: &Arc<dyn Engine>,
    round: &mut Round,
    own: BotLevel,
    others: BotLevel,
) -> Result<f64, Fault> {
    let range = &engine.about().seats;
    let seats = 2.clamp(*range.start(), *range.end());
    let (place, random) = (round.place(seats), &mut Random::new(round.chance("match")));
    let mut position = Position::new(
        engine.clone(),
        Start { seats, first: 0, options: options::defaults(&engine.about().options) },
    );
    let effect = position.set_up(&mut position.unloaded(Purpose::Call)?, random)?;
    position.advance(None, &effect.change)?;
    let most = ALLOWANCE.moves as usize * seats;
    for _ in 0..most {
        if position.is_over() {
            return Ok(position.shares_of_win()[place]);
        }
        let Some(seat) = position.seats_to_move().first() else {
            let effect = position.time_out(&mut position.loaded(Purpose::Call)?, random)?;
            position.advance(None, &effect.change)?;
            continue;
        };
        let chosen = match seat.index() == place {
            true => round.timed(|| choose(&position, seat, own, random)).0,
            false => choose(&position, seat, others, random),
        }?;
        random.take_log();
        let effect = position.play(&mut position.loaded(Purpose::Call)?, seat, &chosen, random)?;
        position.advance(Some(seat), &effect.change)?;
    }
    Err(Fault::failed("toMove", format!("has not ended the game after {most} moves")))
}
