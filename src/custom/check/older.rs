//! The first moves of a game that is to be upgraded, under the older version of its rules.

use super::summary::can_play;
use crate::{
    api::BotLevel,
    custom::{
        board::Position,
        engine::{Fault, Purpose, Random},
        search::bots::choose,
    },
    rules::GameState,
};

const MOST_MOVES: usize = 40;

/// With no checks, and never to the game's end.
pub fn play_some(
    position: &mut Position,
    story: &mut Vec<String>,
    random: &mut Random,
) -> Result<(), Fault> {
    if position.is_over() || !can_play(&*position.engine) {
        return Ok(());
    }
    for _ in 0..random.int(MOST_MOVES) {
        let (before, seat) = (position.clone(), position.seats_to_move().first());
        let chosen =
            seat.map(|seat| choose(&before, seat, BotLevel::Random, random)).transpose()?;
        let rules = &mut before.loaded(Purpose::Call)?;
        random.take_log();
        let (line, effect) = match seat.zip(chosen) {
            Some((seat, chosen)) => (
                format!("{seat}: {}", rules.text(&chosen)?),
                before.play(rules, seat, &chosen, random)?,
            ),
            None => ("the phase times out".into(), before.time_out(rules, random)?),
        };
        if effect.change.ends_the_game() {
            break;
        }
        position.advance(seat, &effect.change)?;
        story.push(line);
    }
    Ok(())
}
