//! What each viewer can tell apart. Finds what a seat would learn by spectating.

use serde_json::Value;

use super::{
    report::Doubt,
    variants::{Place, Variant, view},
};
use crate::{
    custom::{
        board::{Effect, Position},
        engine::{Fault, Purpose, Random},
    },
    rules::{GameState, Phase, Seat, Seats},
};

const ANYONE_MAY_WATCH: &str = "any player can watch as a spectator, so show one only what all see";

/// The states of this game's opening and of another.
pub struct Openings {
    pub own: Value,
    pub twin: Value,
}

impl Openings {
    pub fn chance_has_set(&self, place: &Place) -> bool {
        self.own.pointer(&place.pointer) != self.twin.pointer(&place.pointer)
    }

    /// For a place that a view lacks. Any other may be a count that its seats can keep themselves.
    pub fn is_secret(&self, place: &Place) -> bool {
        place.is_of_a_seat || self.chance_has_set(place)
    }
}

pub fn playing(position: &Position) -> Seats {
    Seats::from_iter(Seat::all(position.start.seats))
        .except(position.out.and(position.eliminated()))
}

pub fn seats_to_move(position: &Position) -> Result<Seats, Fault> {
    position.loaded(Purpose::Call)?.seats_to_move(position.out.and(position.eliminated()))
}

/// What everyone is told besides their view.
pub fn public(position: &Position) -> Result<(Seats, Option<Phase>, Seats), Fault> {
    let rules = &mut position.loaded(Purpose::Call)?;
    Ok((seats_to_move(position)?, rules.phase()?, rules.eliminated()?))
}

/// Refuses a spectator's view that tells two states apart where a seat's does not.
pub fn check_spectator(
    position: &Position,
    variants: &[Variant],
    openings: &Openings,
) -> Result<Vec<Doubt>, Fault> {
    let watched = view(position, None)?;
    let seen = playing(position).iter().map(|seat| Ok((seat, view(position, Some(seat))?)));
    let (seen, mut doubts) = (seen.collect::<Result<Vec<_>, Fault>>()?, Vec::new());
    for Variant { place, position: other } in variants {
        if !view(other, None).is_ok_and(|it| it != watched) || public(other) != public(position) {
            continue;
        }
        let is_blind = |(seat, own): &&(Seat, Value)| view(other, Some(*seat)).as_ref() == Ok(own);
        let Some((seat, _)) = seen.iter().find(is_blind) else { continue };
        let what = format!("it shows a spectator {}, and hides it from {seat}", place.words);
        if openings.is_secret(place) {
            return Err(Fault::failed("view", format!("leaks: {what}; {ANYONE_MAY_WATCH}")));
        }
        let name = format!("spectator:{}", place.field);
        doubts.push(Doubt::new(name, "view", format!("may leak: {what}; {ANYONE_MAY_WATCH}")));
    }
    Ok(doubts)
}

/// The same for a sealed choice: two moves that only a spectator can tell apart.
pub fn check_spectator_of_move(
    position: &Position,
    seat: Seat,
    chosen: &Value,
    effect: &Effect,
) -> Result<(), Fault> {
    let rules = &mut position.loaded(Purpose::Call)?;
    let another = rules.moves(seat)?.into_iter().flatten().find(|other| other != chosen);
    let random = &mut Random::replaying(effect.draws.clone());
    let otherwise = another.and_then(|another| position.play(rules, seat, &another, random).ok());
    let Some(otherwise) = otherwise else { return Ok(()) };
    let (one, other) =
        (Outcome::of(position, seat, effect)?, Outcome::of(position, seat, &otherwise)?);
    if one.position.is_over() || one.sight(None)? == other.sight(None)? {
        return Ok(());
    }
    for blind in playing(&one.position).without(seat).iter() {
        if one.sight(Some(blind))? == other.sight(Some(blind))? {
            let what =
                format!("it shows a spectator the move of {seat}, and hides it from {blind}");
            return Err(Fault::failed("view", format!("leaks: {what}; {ANYONE_MAY_WATCH}")));
        }
    }
    Ok(())
}

/// A move's effect, and the position after it.
pub struct Outcome<'a> {
    pub position: Position,
    effect: &'a Effect,
}

impl<'a> Outcome<'a> {
    pub fn of(before: &Position, seat: Seat, effect: &'a Effect) -> Result<Self, Fault> {
        let mut position = before.clone();
        position.advance(Some(seat), &effect.change)?;
        Ok(Self { position, effect })
    }

    /// All that a viewer learns of it: what is shown or told, and who is to move unless that is secret.
    pub fn sight(&self, seat: Option<Seat>) -> Result<(Value, Option<Seats>), Fault> {
        let Effect { announcement, lines, change, .. } = self.effect;
        let is_told =
            |to: &[u32]| to.is_empty() || seat.is_some_and(|it| to.contains(&it.number()));
        let lines = Vec::from_iter(lines.iter().filter(|it| is_told(&it.to)).map(|it| &it.text));
        let is_secret = self.position.phase().is_some_and(|phase| phase.is_secret);
        let to_move = (!is_secret).then_some(self.position.seats_to_move());
        let view = view(&self.position, seat)?;
        Ok((serde_json::json!([view, announcement, lines, change.phase]), to_move))
    }
}
