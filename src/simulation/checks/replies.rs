//! Holds what the clients were told against the logs.

use std::collections::HashSet;

use crate::{
    api::{self as pb, ErrorReason, event::Kind as EventKind, game::Status, settings::Visibility},
    matches::{Match, Occupant, PlayerId, Time, Who},
    rules::Viewer,
    simulation::world::{
        World,
        disk::{Disk, Log},
        journal::{Command, Outcome},
        requests::{CallKind, Reply},
    },
};

/// An event that only a command can have caused.
#[derive(Debug)]
struct CommandEffect<'a> {
    game: &'a str,
    sequence: u32,
    player: PlayerId,
    call_kind: CallKind,
    is_explained: bool,
}

pub fn check(world: &World, disk: &Disk) {
    let commands = world.commands.borrow();
    let deletions =
        || commands.iter().filter(|command| command.request.call_kind() == CallKind::Delete);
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
    let mut effects: Vec<CommandEffect> = unpaired.flat_map(effects_in).collect();
    for command in commands.iter() {
        let Outcome::Acknowledged(reply) = &command.outcome else { continue };
        let id = reply.game.as_ref().map(|game| game.id.as_str()).or(command.request.game());
        if let Some(log) = log_of(id.unwrap()) {
            check_reply(command, reply, log);
            claim(command, reply, log, &mut effects);
        }
    }
    check_unacknowledged(world, effects);
    check_rematches(disk);
    disk.logs.values().for_each(|log| check_timers(world, log));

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

fn effects_in(log: &Log) -> Vec<CommandEffect<'_>> {
    let (first, game) = (&log.states[0], log.state().id().as_str());
    let effect = |sequence, player, call_kind| CommandEffect {
        game,
        sequence,
        player,
        call_kind,
        is_explained: false,
    };
    let mut effects = vec![effect(1, first.creator().clone(), origin(first))];
    for (before, event) in log.states.iter().zip(&log.events[1..]) {
        // What follows by itself, or was copied from another game, is no command's.
        if !before.is_between_commands() || first.is_imported() {
            continue;
        }
        let occupant = event.seat.and_then(|seat| before.occupants().nth(seat as usize));
        let player = occupant.and_then(Occupant::person).cloned();
        let (player, call_kind) = match event.kind.as_ref().unwrap() {
            EventKind::Joined(joined) => {
                (Some(PlayerId::logged(&joined.player_id)), CallKind::Join)
            }
            EventKind::Left(_) => (player, CallKind::Leave),
            _ if before.status() != Status::Playing => continue,
            // The log does not say who made these calls.
            EventKind::TimeGiven(_) => (Some(PlayerId::nobody()), CallKind::GiveTime),
            EventKind::Finished(_) => (Some(PlayerId::nobody()), CallKind::Adjudicate),
            EventKind::RulesChanged(_) => (Some(PlayerId::nobody()), CallKind::Upgrade),
            EventKind::Paused(_) => (Some(PlayerId::nobody()), CallKind::Pause),
            EventKind::Resumed(_) if before.paused_until().map(Into::into) != event.time => {
                (Some(PlayerId::nobody()), CallKind::EndPause)
            }
            EventKind::TakenBack(_) => (player, CallKind::Undo),
            EventKind::Resigned(_) => (player, CallKind::Resign),
            EventKind::Proposed(_) => (player, CallKind::Propose),
            EventKind::Answered(_) => (player, CallKind::Answer),
            _ if event.is_on_board() => (player, CallKind::Move),
            _ => continue,
        };
        effects.extend(player.map(|player| effect(event.sequence, player, call_kind)));
    }
    effects
}

/// The call that made the game, from the state after its first event.
fn origin(first: &Match) -> CallKind {
    match first.summary().parent_id.is_empty() {
        _ if first.is_imported() => CallKind::Import,
        true if first.visibility() == Visibility::Public => CallKind::Find,
        true => CallKind::Create,
        false if first.occupants().any(|seat| *seat == Occupant::Open) => CallKind::Fork,
        false => CallKind::Rematch,
    }
}

fn could_have_caused(command: &Command, effect: &CommandEffect) -> bool {
    let call_kind = command.request.call_kind();
    (command.player == effect.player
        || call_kind == CallKind::GiveTime
        || call_kind.is_the_arbiters())
        && command.request.game().is_none_or(|game| game == effect.game)
        && (call_kind == effect.call_kind
            || effect.call_kind == CallKind::Join
                && matches!(call_kind, CallKind::Find | CallKind::Rematch))
}

fn check_reply(command: &Command, reply: &Reply, log: &Log) {
    let Some(game) = &reply.game else { return };
    let call_kind = command.request.call_kind();
    let state = log.states.get(game.sequence as usize - 1);
    let state = state.unwrap_or_else(|| panic!("an acknowledged {call_kind:?} is not in the log"));
    let player = Who::Player(command.player.clone());
    let viewer = state.viewer(if call_kind.is_the_arbiters() { &Who::Operator } else { &player });
    let logged = log.events[..game.sequence as usize].iter().rev().take(reply.events.len()).rev();
    let logged: Vec<_> = logged.map(|event| state.redact(event.clone(), viewer)).collect();
    let agrees = *game == state.show(viewer) && reply.events == logged;
    assert!(agrees, "the reply to a {call_kind:?} is not what the log holds");
    if matches!(call_kind, CallKind::Pause | CallKind::EndPause) {
        let is_paused = game.paused_until.is_some();
        assert_eq!(is_paused, call_kind == CallKind::Pause, "after a {call_kind:?}");
    }
}

/// Finds the acknowledged command's effect, which must be no other's.
fn claim(command: &Command, reply: &Reply, log: &Log, effects: &mut [CommandEffect]) {
    let call_kind = command.request.call_kind();
    let end = reply.game.as_ref().map_or(u32::MAX, |game| game.sequence);
    let effect = effects.iter_mut().rfind(|effect| {
        effect.game == log.state().id().as_str()
            && effect.sequence <= end
            && could_have_caused(command, effect)
            // Its reply does not say where it stands.
            && !(matches!(call_kind, CallKind::Leave | CallKind::Upgrade) && effect.is_explained)
    });
    let is_its_own =
        effect.is_some_and(|effect| !std::mem::replace(&mut effect.is_explained, true));
    let may_be_so_already = match call_kind {
        CallKind::Join | CallKind::Find | CallKind::Rematch | CallKind::EndPause => true,
        CallKind::Resign => reply.shows_eliminated(&command.player),
        _ => false,
    };
    assert!(is_its_own || may_be_so_already, "an acknowledged {call_kind:?} is not in the log");
}

/// Each effect that is left needs a command of its own whose outcome is unknown.
fn check_unacknowledged(world: &World, mut effects: Vec<CommandEffect>) {
    let (commands, visitors) = (world.commands.borrow(), world.visitors.borrow());
    let mut unknown: Vec<_> =
        commands.iter().filter(|command| matches!(command.outcome, Outcome::Unknown)).collect();
    // Several calls can cause a join, so joins choose last, and take a `JoinGame` first.
    effects.sort_by_key(|effect| effect.call_kind == CallKind::Join);
    unknown.sort_by_key(|command| command.request.game().is_none());
    for effect in effects.iter().filter(|effect| !effect.is_explained) {
        let is_by_erasure = matches!(effect.call_kind, CallKind::Leave | CallKind::Resign)
            && visitors.iter().any(|visitor| visitor.id == effect.player && visitor.may_be_erased);
        if !is_by_erasure {
            let cause = unknown.iter().position(|command| could_have_caused(command, effect));
            let cause = cause.unwrap_or_else(|| panic!("refused, or stored twice: {effect:?}"));
            unknown.remove(cause);
            world.count("stored without the client knowing");
        }
    }
}

/// No time runs out in a pause, and no phase's before its deadline.
fn check_timers(world: &World, log: &Log) {
    let steps = log.states.iter().zip(&log.events[1..]);
    for (before, event) in steps.filter(|(before, _)| before.status() == Status::Playing) {
        let is_optional = |seat| !before.seats_to_move().numbers().contains(&seat);
        match event.kind.as_ref().unwrap() {
            EventKind::Custom(it) if it.cause() == pb::custom_event::Cause::PhaseTimeout => {
                let time = event.time.as_ref().and_then(Time::read);
                let is_due = before.phase_deadline().is_some_and(|it| Some(it) <= time);
                assert!(is_due && before.paused_until().is_none(), "a phase timed out early");
                world.count("phase timeouts");
            }
            EventKind::TimedOut(_) => assert!(before.paused_until().is_none(), "a paused timeout"),
            EventKind::Paused(_) if event.seat.is_some() => world.count("agreed pauses"),
            EventKind::Resumed(_) if event.seat.is_some() => world.count("agreed ends of pauses"),
            EventKind::Custom(_) if before.is_between_commands() => {
                event.seat.filter(|&it| is_optional(it)).inspect(|_| world.count("optional moves"));
            }
            _ => {}
        }
    }
}

fn check_rematches(disk: &Disk) {
    let mut parents = HashSet::new();
    for log in disk.logs.values() {
        if origin(&log.states[0]) == CallKind::Rematch && log.state().first_seat().is_some() {
            assert!(parents.insert(log.state().summary().parent_id), "a game has two rematches");
        }
    }
}
