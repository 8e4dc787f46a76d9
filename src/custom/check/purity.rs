//! Finds state that lives in a global: an interpreter that has seen nothing else answers otherwise.

use serde_json::Value;

use crate::{
    custom::{
        board::{Effect, Position},
        engine::{Fault, Purpose, Random},
    },
    rules::Seat,
};

fn ensure_same<T: PartialEq>(
    part: &'static str,
    first: &T,
    again: Result<T, Fault>,
) -> Result<(), Fault> {
    if again.is_ok_and(|again| again == *first) {
        return Ok(());
    }
    let problem = "answers otherwise after a restart, so something lives in a global; \
                   keep all that changes in the state";
    Err(Fault::failed(part, problem))
}

pub fn check_setup(position: &Position, effect: &Effect) -> Result<(), Fault> {
    let random = &mut Random::replaying(effect.draws.clone());
    ensure_same(
        "setup",
        effect,
        position.set_up(&mut position.unloaded(Purpose::Search)?, random),
    )?;
    // The first call may have been the interpreter's first too.
    let random = &mut Random::replaying(effect.draws.clone());
    ensure_same("setup", effect, position.set_up(&mut position.unloaded(Purpose::Call)?, random))
}

pub fn check_move(
    position: &Position,
    seat: Seat,
    chosen: &Value,
    effect: &Effect,
) -> Result<(), Fault> {
    let fresh = &mut position.loaded(Purpose::Search)?;
    ensure_same("moves", &position.loaded(Purpose::Call)?.moves(seat)?, fresh.moves(seat))?;
    let random = &mut Random::replaying(effect.draws.clone());
    ensure_same("play", effect, position.play(fresh, seat, chosen, random))
}

pub fn check_timeout(position: &Position, effect: &Effect) -> Result<(), Fault> {
    let random = &mut Random::replaying(effect.draws.clone());
    let again = position.time_out(&mut position.loaded(Purpose::Search)?, random);
    ensure_same("timeout", effect, again)
}

pub fn check_view(position: &Position, seat: Option<Seat>, view: &Value) -> Result<(), Fault> {
    ensure_same("view", view, position.loaded(Purpose::Search)?.view(seat))
}
