//! Looks for secrets that a view or a list of legal moves gives away, and holds `guess` to its view.

use serde_json::Value;

use super::report::Doubt;
use crate::{
    custom::{
        board::{Effect, Position},
        engine::{CheckedRules, Fault, Purpose, Random},
    },
    rules::{Chance, GameState, Seat},
};

/// A list this long that chance has set is probably a deck.
const DECK_CARDS: usize = 8;

fn viewer(seat: Option<Seat>) -> String {
    seat.map_or("a spectator".into(), |seat| seat.to_string())
}

fn holds(whole: &Value, part: &Value) -> bool {
    whole == part
        || whole.as_array().into_iter().flatten().any(|it| holds(it, part))
        || whole.as_object().into_iter().flatten().any(|(_, it)| holds(it, part))
}

fn fields(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

pub fn is_whole_state(view: &Value, state: &Value) -> bool {
    fields(state).all(|(key, value)| view.get(key) == Some(value)) || holds(view, state)
}

/// `twin` is the state of another opening.
pub fn check(
    position: &Position,
    seat: Option<Seat>,
    view: &Value,
    twin: &Value,
    seed: u64,
) -> Result<(), Fault> {
    let state = position.state.value()?;
    if position.is_over() {
        return Ok(());
    }
    let movers = position.seats_to_move().and(position.seats_that_may_move());
    let Some(seat) = seat.filter(|&seat| movers.contains(seat)) else { return Ok(()) };
    let rules = &mut position.loaded(Purpose::Search)?;
    let legal = rules.moves(seat)?;
    for (place, other) in with_one_part_of(&state, twin, position.start.seats) {
        // Such a state may be one that no game reaches, so a fault in it says nothing.
        let differs = || {
            let rules = &mut position.loaded(Purpose::Call)?;
            rules.session.load(&other.to_string())?;
            Ok::<_, Fault>(
                rules.view(Some(seat))? == *view
                    && rules.seats_to_move(position.out.and(position.eliminated()))?
                        == position.seats_to_move()
                    && (position.seats_to_move().contains(seat)
                        || rules.seats_that_may_move()?.contains(seat))
                    && !are_same(&rules.moves(seat)?, &legal),
            )
        };
        if differs() == Ok(true) {
            let problem = format!(
                "looks like a leak: the legal moves of {seat} depend on {place}, which its view \
                 does not show"
            );
            return Err(Fault::failed("moves", problem));
        }
    }
    if rules.about.has.guess && position.seats_to_move().contains(seat) {
        check_guess(rules, position, seat, view, seed)?;
        if !are_same(&rules.moves(seat)?, &legal) {
            let problem =
                format!("gives {seat} other legal moves than it has, under the same view");
            return Err(Fault::failed("guess", problem));
        }
    }
    Ok(())
}

pub fn has_keys_of(value: &Value, state: &Value) -> bool {
    value.is_object() && fields(state).all(|(key, _)| value.get(key).is_some())
}

/// Refuses a move that announces the state. Doubts one that the other seats of its turn can tell
/// from another, before they have moved.
pub fn check_move(
    position: &Position,
    seat: Seat,
    chosen: &Value,
    effect: &Effect,
) -> Result<Option<Doubt>, Fault> {
    let seen_after = |effect: &Effect, other: Seat| {
        let mut after = position.clone();
        let applied = after.apply(Some(seat), &effect.change.write(), false);
        let waits = applied.is_ok() && after.seats_to_move().contains(other);
        waits.then(|| after.loaded(Purpose::Call)?.view(Some(other))).transpose()
    };
    if has_keys_of(&effect.announcement, &position.state.value()?) {
        let problem = "looks like a leak: it returns the state, and what it returns is announced";
        return Err(Fault::failed("play", problem));
    }
    // There, a move is often shown to the mover's accomplices.
    let is_secret = position.phase().is_some_and(|phase| phase.is_secret);
    let rules = &mut position.loaded(Purpose::Call)?;
    let another = rules.moves(seat)?.into_iter().flatten().find(|other| other != chosen);
    let Some((other, another)) = position.seats_to_move().without(seat).first().zip(another) else {
        return Ok(None);
    };
    let random = &mut Random::replaying(effect.draws.clone());
    let Ok(otherwise) = position.play(rules, seat, &another, random) else { return Ok(None) };
    let part = match seen_after(effect, other)?.zip(seen_after(&otherwise, other)?) {
        Some(_) if told_to_all(effect) != told_to_all(&otherwise) => "play",
        Some((view, other_view)) if view != other_view && !is_secret => "view",
        _ => return Ok(None),
    };
    let problem = "may leak: it tells a move to a seat that has yet to move in the same turn";
    Ok(Some(Doubt::new("told-move", part, problem)))
}

fn told_to_all(effect: &Effect) -> (&Value, Vec<&str>) {
    let lines = effect.lines.iter().filter(|line| line.to.is_empty());
    (&effect.announcement, lines.map(|line| line.text.as_str()).collect())
}

/// Doubts a set-up that tells everyone more of what chance has set than a spectator's view does.
pub fn doubt_opening_lines(openings: [(&Position, &Effect); 2]) -> Result<Option<Doubt>, Fault> {
    let [(one, its), (other, others)] = openings;
    let seen = |position: &Position| position.loaded(Purpose::Call)?.view(None);
    let is_doubtful = told_to_all(its) != told_to_all(others) && seen(one)? == seen(other)?;
    let problem = "may leak: it says to everyone what chance has set, and no spectator's view shows; \
                   write say(text, { to: [seat] })";
    Ok(is_doubtful.then(|| Doubt::new("told-deal", "setup", problem)))
}

fn are_same(one: &Option<Vec<Value>>, other: &Option<Vec<Value>>) -> bool {
    let (Some(one), Some(other)) = (one, other) else { return true };
    one.len() == other.len() && one.iter().all(|chosen| other.contains(chosen))
}

/// Copies of the state, each with one field of the twin's, or one seat's item of a field.
fn with_one_part_of(state: &Value, twin: &Value, seats: usize) -> Vec<(String, Value)> {
    let mut copies = Vec::new();
    for (key, value) in fields(twin) {
        let by_seat = value.as_array().filter(|items| items.len() == seats).into_iter().flatten();
        let items = by_seat.enumerate().map(|(at, item)| (Some(at), item));
        for (at, part) in items.chain([(None, value)]) {
            let mut copy = state.clone();
            let field = copy.get_mut(key);
            let place = if let Some(at) = at { field.and_then(|it| it.get_mut(at)) } else { field };
            if let Some(place) = place.filter(|place| *place != part) {
                place.clone_from(part);
                let index = at.map(|at| format!("[{at}]")).unwrap_or_default();
                copies.push((format!("state.{key}{index}"), copy));
            }
        }
    }
    copies
}

/// Leaves the guessed state in `rules`.
fn check_guess(
    rules: &mut CheckedRules,
    position: &Position,
    seat: Seat,
    view: &Value,
    seed: u64,
) -> Result<(), Fault> {
    rules.session.guess(view, seat.index(), &mut Random::new(Chance::seeded(seed)))?;
    rules.state_after("guess")?;
    let seen = rules.view(Some(seat))?;
    if seen != *view {
        let differing = fields(view).find(|&(key, value)| seen.get(key) != Some(value));
        let place = differing.map(|(key, _)| format!(", in `{key}`")).unwrap_or_default();
        return Err(Fault::failed("guess", format!("disagrees with the view of {seat}{place}")));
    }
    if !rules.seats_to_move(position.out)?.contains(seat) {
        return Err(Fault::failed("guess", format!("disagrees with the turn: {seat} is to move")));
    }
    Ok(())
}

/// What chance has set in the opening, and a viewer sees though games usually hide it.
pub fn doubt_opening(position: &Position, twin: &Value) -> Result<Vec<Doubt>, Fault> {
    let (state, seats) = (position.state.value()?, position.start.seats);
    let by_chance = Vec::from_iter(fields(&state).filter(|&(key, it)| twin.get(key) != Some(it)));
    let mut shown = Vec::new();
    for seat in Seat::all(seats).map(Some).chain([None]) {
        let view = position.loaded(Purpose::Call)?.view(seat)?;
        let shows_all = by_chance.iter().all(|&(key, value)| view.get(key) == Some(value));
        for &(key, value) in &by_chance {
            let items = value.as_array().map_or(&[][..], Vec::as_slice);
            let is_by_seat = items.len() == seats && seats > 1;
            let is_others_hand = |&(at, item): &(usize, &Value)| {
                let is_hand = item.as_array().is_some_and(|cards| cards.len() > 1);
                // Partners may see each other's cards.
                let is_hand =
                    is_hand && !(position.engine.about().is_cooperative && seat.is_some());
                is_by_seat && is_hand && seat.map(Seat::index) != Some(at) && holds(&view, item)
            };
            let is_list = is_by_seat || items.len() >= DECK_CARDS;
            if shows_all && seat.is_none() || is_list && holds(&view, value) {
                shown.push((key, format!("all of state.{key}"), seat));
            } else if let Some((at, _)) = items.iter().enumerate().find(is_others_hand) {
                shown.push((key, format!("state.{key}[{at}]"), seat));
            }
        }
    }
    shown.sort_by_key(|&(key, ..)| key);
    shown.dedup_by_key(|&mut (key, ..)| key);
    let doubt = |(key, what, seat)| {
        let problem = format!("may leak: it shows {} {what}, which chance has set", viewer(seat));
        Doubt::new(format!("shown:{key}"), "view", problem)
    };
    Ok(shown.into_iter().map(doubt).collect())
}
