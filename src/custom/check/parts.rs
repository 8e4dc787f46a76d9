//! Tries the optional parts beside the game that is being played, which may seldom reach them.

use serde_json::Value;

use super::{
    purity,
    report::Doubt,
    variants::{Variant, view},
    viewers::{Openings, Outcome, public},
};
use crate::{
    custom::{
        board::{Effect, Position},
        engine::{Fault, Purpose, Random},
    },
    rules::{Chance, GameState, Seat, Seats},
};

/// How many of a seat's moves are tried in one position.
const MOVES_TRIED: usize = 16;

pub fn try_timeout(position: &Position, seed: u64) -> Result<(), Fault> {
    let random = &mut Random::new(Chance::seeded(seed));
    let effect = position.time_out(&mut position.loaded(Purpose::Call)?, random)?;
    purity::check_timeout(position, &effect)
}

/// Each seat that may move makes one of its moves, if it has any.
pub fn try_optional_moves(position: &Position, seed: u64) -> Result<(), Fault> {
    let random = &mut Random::new(Chance::seeded(seed));
    for seat in position.seats_that_may_move().except(position.out).iter() {
        let rules = &mut position.loaded(Purpose::Call)?;
        let Some(legal) = rules.moves(seat)?.filter(|legal| !legal.is_empty()) else { continue };
        let chosen = &legal[random.int(legal.len())];
        random.take_log();
        position.play(rules, seat, chosen, random).map_err(|fault| {
            let when = format!("the move {chosen}, which `moves` lists for {seat} of `mayMove`");
            fault.unless_refused("play", &when)
        })?;
    }
    Ok(())
}

/// Any edit makes a new version, so `upgrade` also gets states that need none.
pub fn try_upgrade(position: &Position) -> Result<Option<Doubt>, Fault> {
    let problem = "changes a state of this very version, and will do so again after each later \
                   edit; change only what an older state lacks";
    let has_changed =
        !position.taken_over_by(position.engine.clone()).upgrade()?.change.edits.is_empty();
    Ok(has_changed.then(|| Doubt::new("upgrade", "upgrade", problem)))
}

/// For a move that can be undone. It is made again in states that a viewer could not tell from this one.
pub fn check_undo(
    position: &Position,
    (seat, chosen, effect): (Seat, &Value, &Effect),
    variants: &[Variant],
    openings: &Openings,
) -> Result<Option<Doubt>, Fault> {
    let outcome = Outcome::of(position, seat, effect)?;
    let secrets = variants.iter().filter(|variant| openings.is_secret(&variant.place));
    let shown_to = |viewer: Option<Seat>| {
        let (before, after) = (view(position, viewer)?, outcome.sight(viewer)?);
        let looks_the_same = |other: &Position, chosen: &Value| {
            let random = &mut Random::replaying(Vec::new());
            let effect = other.play(&mut other.loaded(Purpose::Call)?, seat, chosen, random)?;
            Ok::<_, Fault>(Outcome::of(other, seat, &effect)?.sight(viewer)? == after)
        };
        let differs = |other: &Position| {
            if view(other, viewer)? != before || public(other)? != public(position)? {
                return Ok(false);
            }
            let legal = other.loaded(Purpose::Call)?.moves(seat)?;
            if legal.as_ref().is_none_or(|it| it.contains(chosen)) && looks_the_same(other, chosen)?
            {
                return Ok(false);
            }
            // A spectator is not shown the move, so any other may have had this effect.
            let others = legal.filter(|_| viewer.is_none()).unwrap_or_default();
            let is_explained = others.len() > MOVES_TRIED
                || others.iter().any(|another| looks_the_same(other, another) != Ok(false));
            Ok::<_, Fault>(!is_explained)
        };
        let telling = secrets.clone().find(|variant| differs(&variant.position) == Ok(true));
        Ok::<_, Fault>(telling.map(|variant| &variant.place))
    };
    if let Some(place) = shown_to(Some(seat))? {
        let problem = format!(
            "allows {chosen}, which shows {seat} something of {}, so it can look and take the move back",
            place.words
        );
        return Err(Fault::failed("undoable", problem));
    }
    Ok(shown_to(None)?.map(|place| {
        let problem = format!("allows a move that shows everyone something of {}", place.words);
        Doubt::new(format!("undo:{}", place.field), "undoable", problem)
    }))
}

/// For a game that its rules have ended.
pub fn doubt_teams(position: &Position) -> Option<Doubt> {
    let ending = position.ending();
    let winners = ending.winners?;
    let staying = |team: &Seats| team.except(position.out.and(position.eliminated()));
    let is_split = |team: Seats| team.except(winners) != team && !team.except(winners).is_empty();
    let problem = "names only a part of a team, whose other seats then win too";
    let has_split = ending.teams.iter().map(staying).any(is_split);
    has_split.then(|| Doubt::new("split-team", "winners", problem))
}
