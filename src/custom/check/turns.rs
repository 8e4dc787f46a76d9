//! Finds a secret that who is to move gives away.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{
    report::Doubt,
    variants::{Place, Variant, view},
    viewers::{Openings, Outcome, playing, seats_to_move},
};
use crate::{
    custom::{
        board::{Effect, Position},
        engine::{Fault, Purpose, Random},
    },
    rules::{GameState, Seat},
};

/// In how many variants each move is made again.
const VARIANTS_PLAYED: usize = 16;

/// The secrets on which `toMove` has depended in one game, by field.
#[derive(Default)]
pub struct TellingTurns(BTreeMap<String, Suspect>);

struct Suspect {
    place: Place,
    is_in_a_view: bool,
    has_changed: bool,
}

impl TellingTurns {
    pub fn look(
        &mut self,
        position: &Position,
        variants: &[Variant],
        openings: &Openings,
    ) -> Result<(), Fault> {
        self.note_changes(position, openings)?;
        if position.phase().is_some_and(|phase| phase.is_secret) {
            return Ok(());
        }
        let watched = view(position, None)?;
        for variant in self.unsettled(variants, openings) {
            // That the game ends tells every secret anyway.
            let differs = seats_to_move(&variant.position)
                .is_ok_and(|it| !it.is_empty() && it != position.seats_to_move());
            if differs && view(&variant.position, None).as_ref() == Ok(&watched) {
                self.suspect(position, variant);
            }
        }
        Ok(())
    }

    /// The same for a turn that `play` works out, and keeps in the state.
    pub fn look_at_move(
        &mut self,
        position: &Position,
        (seat, chosen, effect): (Seat, &Value, &Effect),
        variants: &[Variant],
        openings: &Openings,
    ) -> Result<(), Fault> {
        let (shown, to_move) = Outcome::of(position, seat, effect)?.sight(None)?;
        let Some(to_move) = to_move.filter(|it| !it.is_empty()) else { return Ok(()) };
        let is_telling = |other: &Position| {
            let rules = &mut other.loaded(Purpose::Call)?;
            if rules.moves(seat)?.is_some_and(|legal| !legal.contains(chosen)) {
                return Ok(false);
            }
            let random = &mut Random::replaying(effect.draws.clone());
            let effect = other.play(rules, seat, chosen, random)?;
            if effect.change.to_move.is_empty() || effect.change.to_move == to_move.numbers() {
                return Ok(false);
            }
            Ok::<_, Fault>(
                Outcome::of(other, seat, &effect)?.sight(None)?.0 == shown
                    && view(other, None)? == view(position, None)?,
            )
        };
        let unsettled = self.unsettled(variants, openings);
        for variant in unsettled.iter().step_by(unsettled.len().div_ceil(VARIANTS_PLAYED).max(1)) {
            if is_telling(&variant.position) == Ok(true) {
                self.suspect(position, variant);
            }
        }
        Ok(())
    }

    /// The variants of what chance has set, unless it is known to be a telling secret.
    fn unsettled<'a>(&self, variants: &'a [Variant], openings: &Openings) -> Vec<&'a Variant> {
        let is_known = |place: &Place| self.0.get(&place.field).is_some_and(|it| it.is_in_a_view);
        variants
            .iter()
            .filter(|it| openings.chance_has_set(&it.place) && !is_known(&it.place))
            .collect()
    }

    fn suspect(&mut self, position: &Position, Variant { place, position: other }: &Variant) {
        let seeing =
            playing(position).filter(|seat| view(other, Some(seat)) != view(position, Some(seat)));
        // What every seat sees is no secret, whatever a spectator is shown.
        if seeing != playing(position) {
            let new = || Suspect { place: place.clone(), is_in_a_view: false, has_changed: false };
            self.0.entry(place.field.clone()).or_insert_with(new).is_in_a_view |=
                !seeing.is_empty();
        }
    }

    fn note_changes(&mut self, position: &Position, openings: &Openings) -> Result<(), Fault> {
        let state = position.state.value()?;
        for Suspect { place, has_changed, .. } in self.0.values_mut() {
            *has_changed |= state.pointer(&place.pointer) != openings.own.pointer(&place.pointer);
        }
        Ok(())
    }

    /// A role is dealt once and shown to its seat. A hand changes, and so does a plain `turn`.
    /// `last` is the game's last position.
    pub fn judge(&mut self, last: &Position, openings: &Openings) -> Result<Vec<Doubt>, Fault> {
        self.note_changes(last, openings)?;
        let mut doubts = Vec::new();
        for Suspect { place, is_in_a_view, has_changed } in self.0.values() {
            let dealt = openings.own.pointer(&place.pointer);
            let has_stayed = !has_changed;
            let is_plain = dealt.is_some_and(|it| !it.is_array() && !it.is_object());
            // A hand stays as it was dealt too, if its seat never gets to play.
            let is_role = is_plain || !place.is_of_a_seat && is_flat(dealt);
            let (name, words) = (format!("turn:{}", place.field), &place.words);
            let problem = format!(
                "everyone learns who is to move, and that depends on {words}, which a spectator's \
                 view hides; use a secret phase, as in phase: (state) => ({{ name, seconds, secret: \
                 true }}), or wait for every seat"
            );
            if has_stayed && *is_in_a_view && is_role {
                return Err(Fault::failed(
                    "toMove",
                    format!("gives a hidden role away: {problem}"),
                ));
            } else if has_stayed || place.is_of_a_seat || !is_plain {
                doubts.push(Doubt::new(name, "toMove", format!("may leak: {problem}")));
            }
        }
        Ok(doubts)
    }
}

/// Whether it is a list that holds no lists, as roles are and hands are not.
fn is_flat(value: Option<&Value>) -> bool {
    value.and_then(Value::as_array).is_some_and(|items| !items.iter().any(Value::is_array))
}
