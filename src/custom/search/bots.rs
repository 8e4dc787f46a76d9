//! The bots that any custom game gets from its rules.

use serde_json::Value;

use super::tree::{Knowledge, search};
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
    let mut guest = position.loaded(Purpose::Call)?;
    let legal = guest.moves(seat)?;
    if about.has.bot {
        let view = position.view(&mut guest, Some(seat))?;
        let chosen = guest.bot(&view, seat, level, random)?;
        let illegal = |_| Fault::failed("bot", format!("chose {chosen}, which `moves` lacks"));
        check_legal(&chosen, legal.as_deref()).map_err(illegal)?;
        return Ok(chosen);
    }
    let legal = legal.filter(|legal| !legal.is_empty());
    let mut legal = legal.ok_or_else(|| Fault::no_move(seat.index()))?;
    if level == AtRandom || legal.len() == 1 || !can_search(about) {
        return Ok(legal.swap_remove(random.int(legal.len())));
    }
    let view = position.view(&mut guest, Some(seat))?;
    drop(guest);
    let work = match level {
        Casual => CASUAL_WORK,
        Expert => EXPERT_WORK,
        _ => STRONG_WORK,
    };
    let knowledge = Knowledge { seat, view, legal, out: position.out };
    let tallies = search(&mut position.guest(Purpose::Search)?, &knowledge, work, random)?;
    let best = (0..).zip(tallies).max_by(|(_, a), (_, b)| a.rank().total_cmp(&b.rank()));
    Ok(knowledge.legal[best.map_or(0, |(at, _)| at)].clone())
}
