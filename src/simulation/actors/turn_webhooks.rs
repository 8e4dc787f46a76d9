//! Holds the webhooks that tell of turns against a log.

use crate::{
    api::{self as pb, game::Status},
    matches::Match,
    rules::{Seat, Viewer},
    runtime::WebhookMessage,
    simulation::world::{World, disk::Log},
};

/// Empty if there is none.
fn phase_of(state: &Match) -> String {
    if state.kind().id != pb::GameKind::Custom || !state.is_between_commands() {
        return String::new();
    }
    match state.show(Viewer::SPECTATOR).state {
        Some(pb::game::State::Custom(state)) => state.phase,
        _ => String::new(),
    }
}

/// `got` are the game's messages, without repeats.
pub fn check(world: &World, log: &Log, got: &[&WebhookMessage]) {
    let id = log.state().id();
    let times_told = |seat: Seat, from: u32, to: u32| {
        let tells = |it: &&&WebhookMessage| {
            (it.kind, it.seat) == ("turn.started", Some(seat.number()))
                && (from..=to).contains(&it.data.event.as_ref().unwrap().sequence)
        };
        got.iter().filter(tells).count()
    };
    let at_rest = |it: &&Match| it.status() == Status::Playing && it.is_between_commands();
    let rests = Vec::from_iter(log.states.iter().filter(at_rest).map(|it| (it, phase_of(it))));
    for (at, (state, phase)) in rests.iter().enumerate() {
        let (now, is_secret) = (state.sequence(), phase.starts_with("night"));
        let is_person = |seat| state.occupant(seat).player().is_some();
        let earlier = || rests[..=at].iter().rev().take_while(|(_, other)| other == phase);
        if is_secret {
            let began = earlier().last().unwrap().0.sequence();
            for seat in state.active().filter(is_person).iter() {
                let told = [began, now].map(|to| times_told(seat, began, to));
                assert_eq!(told, [1, 1], "the webhooks of {id} single out {seat} by event {now}");
                world.count("secret phases checked in webhooks");
            }
            continue;
        }
        for seat in state.seats_to_move().filter(is_person).iter() {
            if phase.is_empty() {
                let is_own = |it: &&pb::Event| it.is_on_board() && it.seat == Some(seat.number());
                let last_move = log.events[..now as usize].iter().rfind(is_own);
                let told = times_told(seat, last_move.map_or(0, |it| it.sequence), now);
                assert!(told > 0, "{seat} of {id} was not told of its turn by event {now}");
            } else {
                let turn = earlier().take_while(|(it, _)| it.seats_to_move().contains(seat));
                let told = times_told(seat, turn.last().unwrap().0.sequence(), now);
                assert_eq!(told, 1, "{seat} of {id} has one turn in its phase, at event {now}");
            }
            world.count("turns checked in webhooks");
        }
    }
}
