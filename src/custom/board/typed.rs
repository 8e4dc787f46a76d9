//! Reads a custom game's move as a person types it.

use serde_json::Value;

use super::{position::Position, wording::some_of};
use crate::{
    custom::{
        engine::{CheckedRules, Fault},
        json::normalise,
    },
    games::names::quoted,
    rules::Seat,
};

/// `rules` hold the position. The move may still be illegal.
pub fn read(
    position: &Position,
    rules: &mut CheckedRules,
    seat: Seat,
    text: &str,
    legal: Option<&[Value]>,
) -> Result<Value, Fault> {
    let mut chosen = if rules.about.has.parse {
        let view = position.view(rules, Some(seat))?;
        rules.session.parse(text, &view, seat.index())?
    } else if let Some(legal) = legal {
        legal[find(text.trim(), &rules.texts(legal)?)?].clone()
    } else {
        serde_json::from_str(text).unwrap_or_else(|_| text.trim().into())
    };
    normalise(&mut chosen);
    Ok(chosen)
}

fn find(typed: &str, texts: &[String]) -> Result<usize, Fault> {
    if let Some(exact) = texts.iter().position(|text| text.trim() == typed) {
        return Ok(exact);
    }
    let lower = typed.to_lowercase();
    let fitting =
        Vec::from_iter((0..).zip(texts).filter(|(_, it)| it.trim().to_lowercase() == lower));
    Err(Fault::Refused(match fitting[..] {
        [(only, _)] => return Ok(only),
        [] => format!("{} is not a legal move; type one of {}", quoted(typed), some_of(texts)),
        _ => {
            let texts = Vec::from_iter(fitting.iter().map(|&(_, text)| text.clone()));
            format!("{} could be any of {}; mind the capitals", quoted(typed), some_of(&texts))
        }
    }))
}
