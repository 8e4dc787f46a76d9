//! Finds a picture on which no click can work.

use roxmltree::Document;

use super::report::Doubt;
use crate::{
    custom::{
        board::{Position, check_legal, typed},
        engine::{Fault, Purpose},
        render::Pictures,
    },
    rules::{Medium, Seat},
};

/// For a seat that can move. A picture may well offer some moves that are not legal just now.
pub fn doubt(position: &Position, seat: Seat) -> Result<Option<Doubt>, Fault> {
    let rules = &mut position.loaded(Purpose::Call)?;
    let (view, legal) = (position.view(rules, Some(seat))?, rules.moves(seat)?);
    let pictures = Pictures(position.engine.clone());
    let svg = pictures.draw(&view, Some(seat.index()), Medium::Svg, &Default::default())?;
    let Some(Ok(document)) = svg.as_deref().map(Document::parse) else { return Ok(None) };
    let texts = Vec::from_iter(document.descendants().filter_map(|it| it.attribute("data-move")));
    let works = |text: &&str| {
        let chosen = typed::read(position, rules, seat, text, legal.as_deref());
        chosen.and_then(|chosen| check_legal(&chosen, legal.as_deref())).is_ok()
    };
    let Some(first) = texts.first().filter(|_| !texts.iter().any(works)) else { return Ok(None) };
    let problem =
        format!("has `data-move`s, such as {first:?}, of which none is a legal move's text");
    Ok(Some(Doubt::new("clicks", "svg", problem)))
}
