//! What `tidelog check` says of a game before it has played.

use crate::custom::{
    engine::{About, Engine},
    search::bots::offered,
};

/// Whether the game has a bot that can play it.
pub fn can_play(engine: &dyn Engine) -> bool {
    !offered(engine.about()).0.is_empty()
}

/// The optional parts that were found, so that a misspelt one is missed, and the bots they give.
pub fn summary(engine: &dyn Engine) -> String {
    let About { title, has, is_open, is_cooperative, options, how_to_play, contract, .. } =
        engine.about();
    // A game in Rust has those parts by default, and the compiler finds a misspelt one.
    let is_script = *contract > 0;
    let parts = [
        ("open", *is_open),
        ("view", !is_open),
        ("moves", has.moves),
        ("leave", has.leave),
        ("parse", has.parse),
        ("draw", has.draw),
        ("svg", has.svg),
        ("guess", has.guess),
        ("bot", has.bot),
        ("mayMove", is_script && has.may_move),
        ("phase", is_script && has.phase),
        ("timeout", is_script && has.timeout),
        ("undoable", is_script && has.undoable),
        ("eliminated", is_script && has.eliminated),
        ("teams", is_script && has.teams),
        ("upgrade", is_script && has.upgrade),
        ("winners", has.winners),
        ("cooperative", *is_cooperative),
        ("options", !options.is_null()),
        ("about", !how_to_play.is_empty()),
    ];
    let parts = Vec::from_iter(parts.into_iter().filter(|&(_, has)| has).map(|(part, _)| part));
    let bots = match offered(engine.about()) {
        ([], why) => format!("no bot, since {why}"),
        ([_], why) => format!("only the random bot, since {why}"),
        _ => "bots of every level".into(),
    };
    format!("{title} has {}. It gets {bots}.", parts.join(", "))
}
