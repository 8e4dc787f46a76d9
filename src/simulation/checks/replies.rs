//! Holds what the clients were told against the logs.

use std::collections::HashSet;

use crate::{
    api::{self as pb, ErrorReason, event::Kind as Fact, game::Status, settings::Visibility},
    matches::{Match, Occupant, PlayerId, Who},
    rules::Viewer,
    simulation::world::{
        World,
        disk::{Disk, Log},
        journal::{Command, Outcome},
        requests::{Reply, Verb},
    },
};

/// An event that only a command can have caused.
#[derive(Debug)]
struct Trace<'a> {
    game: &'a str,
    sequence: u32,
    player: PlayerId,
    verb: Verb,
    is_explained: bool,
}

pub fn check(world: &World, disk: &Disk) {
    let commands = world.commands.borrow();
    let deletions = || commands.iter().filter(|command| command.request.verb() == Verb::Delete);
    // `None` if the game was rightly erased.
    let log_of = |id: &str| {
        let outcomes =
            || deletions().filter(|it| it.request.game() == Some(id)).map(|it| &it.outcome);
        let log = disk.logs.get(id);
        match log {
            Some(_) => assert!(
                !outcomes().any(|it| matches!(it, Outcome::Acknowledged(_))),
                "an erased game is back"
            ),
            None => assert!(outcomes().any(|it| !matches!(it, Outcome::Refused)), "a game is lost"),
        }
        log
    };

    // No client plays in a tournament's games, and `tournaments::check` sees to those.
    let unpaired = disk.logs.values().filter(|log| log.state().tournament().is_none());
    let mut traces: Vec<Trace> = unpaired.flat_map(traces_in).collect();
    for command in commands.iter() {
        let Outcome::Acknowledged(reply) = &command.outcome else { continue };
        let id = reply.game.as_ref().map(|game| game.id.as_str()).or(command.request.game());
        if let Some(log) = log_of(id.unwrap()) {
            check_reply(command, reply, log);
            claim(command, reply, log, &mut traces);
        }
    }
    explain_the_rest(world, traces);
    check_rematches(disk);

    for watch in world.watches.borrow().iter() {
        let Some(log) = log_of(&watch.game_id) else { continue };
        let public = |events: &[pb::Event]| -> Vec<pb::Event> {
            events.iter().map(|it| log.state().redact(it.clone(), Viewer::SPECTATOR)).collect()
        };
        let (seen, end) = (watch.seen.borrow(), watch.end.get().unwrap());
        let is_shut_out = log.state().visibility() == Visibility::Private
            && end == Err(ErrorReason::GameNotFound);
        let due = if is_shut_out { seen.len().min(log.events.len()) } else { log.events.len() };
        assert!(public(&seen) == public(&log.events[..due]), "a watcher did not see the log");
        assert!(is_shut_out || end.is_ok(), "a stream ended with {end:?}");
        world.count("streams checked");
    }
    for outcome in disk.logs.values().filter_map(|log| log.state().outcome()) {
        world.count(format!("games ended as {:?}", outcome.reason()));
    }
}

fn traces_in(log: &Log) -> Vec<Trace<'_>> {
    let (first, game) = (&log.states[0], log.state().id().as_str());
    let trace =
        |sequence, player, verb| Trace { game, sequence, player, verb, is_explained: false };
    let mut traces = vec![trace(1, first.creator().clone(), origin(first))];
    for (before, event) in log.states.iter().zip(&log.events[1..]) {
        // What follows by itself, or was copied from another game, is no command's.
        if !before.is_at_rest() || first.is_imported() {
            continue;
        }
        let occupant = event.seat.and_then(|seat| before.occupants().nth(seat as usize));
        let player = occupant.and_then(Occupant::person).cloned();
        let (player, verb) = match event.kind.as_ref().unwrap() {
            Fact::Joined(joined) => (Some(PlayerId::logged(&joined.player_id)), Verb::Join),
            Fact::Left(_) => (player, Verb::Leave),
            _ if before.status() != Status::Playing => continue,
            // The log does not say who made these calls.
            Fact::TimeGiven(_) => (Some(PlayerId::nobody()), Verb::GiveTime),
            Fact::Finished(_) => (Some(PlayerId::nobody()), Verb::Adjudicate),
            Fact::Resigned(_) => (player, Verb::Resign),
            Fact::Proposed(_) => (player, Verb::Propose),
            Fact::Answered(_) => (player, Verb::Answer),
            _ if event.is_on_board() => (player, Verb::Move),
            _ => continue,
        };
        traces.extend(player.map(|player| trace(event.sequence, player, verb)));
    }
    traces
}

/// The call that made the game, from the state after its first event.
fn origin(first: &Match) -> Verb {
    match first.summary().parent_id.is_empty() {
        _ if first.is_imported() => Verb::Import,
        true if first.visibility() == Visibility::Public => Verb::Find,
        true => Verb::Create,
        false if first.occupants().any(|seat| *seat == Occupant::Open) => Verb::Fork,
        false => Verb::Rematch,
    }
}

fn could_leave(command: &Command, trace: &Trace) -> bool {
    let verb = command.request.verb();
    (command.player == trace.player || matches!(verb, Verb::GiveTime | Verb::Adjudicate))
        && command.request.game().is_none_or(|game| game == trace.game)
        && (verb == trace.verb
            || trace.verb == Verb::Join && matches!(verb, Verb::Find | Verb::Rematch))
}

fn check_reply(command: &Command, reply: &Reply, log: &Log) {
    let Some(game) = &reply.game else { return };
    let verb = command.request.verb();
    let state = log.states.get(game.sequence as usize - 1);
    let state = state.unwrap_or_else(|| panic!("an acknowledged {verb:?} is not in the log"));
    let player = Who::Player(command.player.clone());
    let viewer = state.viewer(if verb == Verb::Adjudicate { &Who::Operator } else { &player });
    let logged = log.events[..game.sequence as usize].iter().rev().take(reply.events.len()).rev();
    let logged: Vec<_> = logged.map(|event| state.redact(event.clone(), viewer)).collect();
    let agrees = *game == state.show(viewer) && reply.events == logged;
    assert!(agrees, "the reply to a {verb:?} is not what the log holds");
}

/// Finds the acknowledged command's trace, which must be no other's.
fn claim(command: &Command, reply: &Reply, log: &Log, traces: &mut [Trace]) {
    let verb = command.request.verb();
    let end = reply.game.as_ref().map_or(u32::MAX, |game| game.sequence);
    let trace = traces.iter_mut().rfind(|trace| {
        trace.game == log.state().id().as_str()
            && trace.sequence <= end
            && could_leave(command, trace)
            // Its reply does not say where it stands.
            && !(verb == Verb::Leave && trace.is_explained)
    });
    let is_its_own = trace.is_some_and(|trace| !std::mem::replace(&mut trace.is_explained, true));
    let may_be_seated_already = matches!(verb, Verb::Join | Verb::Find | Verb::Rematch);
    assert!(is_its_own || may_be_seated_already, "an acknowledged {verb:?} is not in the log");
}

/// Each trace that is left needs a command of its own whose outcome is unknown.
fn explain_the_rest(world: &World, mut traces: Vec<Trace>) {
    let (commands, guests) = (world.commands.borrow(), world.guests.borrow());
    let mut unknown: Vec<_> =
        commands.iter().filter(|command| matches!(command.outcome, Outcome::Unknown)).collect();
    // Several calls can cause a join, so joins choose last, and take a `JoinGame` first.
    traces.sort_by_key(|trace| trace.verb == Verb::Join);
    unknown.sort_by_key(|command| command.request.game().is_none());
    for trace in traces.iter().filter(|trace| !trace.is_explained) {
        let is_by_erasure = matches!(trace.verb, Verb::Leave | Verb::Resign)
            && guests.iter().any(|guest| guest.id == trace.player && guest.may_be_erased);
        if !is_by_erasure {
            let cause = unknown.iter().position(|command| could_leave(command, trace));
            let cause = cause.unwrap_or_else(|| panic!("refused, or stored twice: {trace:?}"));
            unknown.remove(cause);
            world.count("stored without the client knowing");
        }
    }
}

fn check_rematches(disk: &Disk) {
    let mut parents = HashSet::new();
    for log in disk.logs.values() {
        if origin(&log.states[0]) == Verb::Rematch && log.state().first_seat().is_some() {
            assert!(parents.insert(log.state().summary().parent_id), "a game has two rematches");
        }
    }
}
