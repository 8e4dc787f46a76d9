//! The bots that any custom game gets from its rules.

use serde_json::Value;

use super::root::Search;
use crate::{
    api::BotLevel::{self, Casual, Expert, Random as AtRandom, Strong},
    custom::{
        board::{Position, check_legal},
        engine::{About, Fault, Purpose, Random},
    },
    rules::Seat,
};

/// A search's work, in an interpreter's steps. A million take about 60 ms.
const CASUAL_WORK: u64 = 200_000;
const STRONG_WORK: u64 = 3_000_000;
const EXPERT_WORK: u64 = 8_000_000;
/// A playout is cut short when it has cost this part of the search, but may always cost the least.
const PASSES_AT_LEAST: u64 = 64;
const LEAST_PLAYOUT_WORK: u64 = 50_000;

/// The game's levels, and why it has no more.
pub fn offered(about: &About) -> (&'static [BotLevel], &'static str) {
    if about.has.bot || can_search(about) {
        (&[AtRandom, Casual, Strong, Expert], "")
    } else if about.has.moves {
        (&[AtRandom], "it has secrets, and its rules have no `guess` or `bot`")
    } else {
        (&[], "its rules have no `moves` or `bot`")
    }
}

pub fn can_search(about: &About) -> bool {
    about.has.moves && (about.is_open || about.has.guess)
}

/// A move of the best level that the game offers, up to this one.
pub fn choose(
    position: &Position,
    seat: Seat,
    level: BotLevel,
    random: &mut Random,
) -> Result<Value, Fault> {
    let about = position.engine.about();
    let mut rules = position.loaded(Purpose::Call)?;
    if about.has.bot {
        let legal = rules.moves(seat)?;
        let view = position.view(&mut rules, Some(seat))?;
        let chosen = rules.bot(&view, seat, level, random)?;
        let illegal = |_| Fault::failed("bot", format!("chose {chosen}, which `moves` lacks"));
        check_legal(&chosen, legal.as_deref()).map_err(illegal)?;
        return Ok(chosen);
    }
    let mut legal = rules.listed_moves(seat)?;
    if level == AtRandom || legal.len() == 1 || !can_search(about) {
        return Ok(legal.swap_remove(random.int(legal.len())));
    }
    let work = match level {
        Casual => CASUAL_WORK,
        Expert => EXPERT_WORK,
        _ => STRONG_WORK,
    };
    let playout_work = (work / PASSES_AT_LEAST).max(LEAST_PLAYOUT_WORK);
    let best = Search::new(position, rules, seat, &legal, playout_work, random)?.choose(work)?;
    Ok(legal.swap_remove(best))
}
