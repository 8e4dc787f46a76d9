//! Moves, settings, records and stored logs.

use std::sync::LazyLock;

use prost::Message;

use super::{
    Target,
    seeds::{self, PLAYER, POSITIONS, log_of, play_on},
};
use crate::{
    api::{self as pb, ErrorReason, r#move::Kind as Move},
    custom::with_stand_ins,
    games::picture,
    matches::{Draft, GameId, Match, Millis, Occupant, Refusal, Setup, Time, fork, record},
    rules::Viewer,
};

/// A byte that picks a position, and a move: as text, and also as a `Move` message.
pub const NOTATION: Target = Target { check: notation, seeds: seeds::moves };
/// A `CreateGameRequest`.
pub const SETTINGS: Target = Target { check: settings, seeds: seeds::requests };
/// A `GameRecord` to import.
pub const RECORD: Target = Target { check: import, seeds: seeds::records };
/// A `GameRecord` whose events stand for stored rows with good checksums.
pub const STORED_EVENTS: Target = Target { check: stored_events, seeds: seeds::logs };

static GAME: LazyLock<GameId> = LazyLock::new(GameId::draw);

fn notation(input: &[u8]) -> Option<()> {
    let (&position, written) = input.split_first()?;
    let state = &POSITIONS[usize::from(position) % POSITIONS.len()];
    let play = |chosen| {
        let mut draft = Draft::new(state.clone(), state.time());
        unless_refused(draft.play(state.seats_to_move().first().unwrap(), &chosen))?;
        audit(state, &draft);
        Some(())
    };
    let as_text = play(Move::Text(String::from_utf8_lossy(written).into()));
    let typed = pb::Move::decode(written).ok().and_then(|chosen| play(chosen.kind?));
    as_text.or(typed)
}

fn settings(input: &[u8]) -> Option<()> {
    let request = pb::CreateGameRequest::decode(input).ok()?;
    let seats = unless_refused(Setup::read_seats(&request.seats, &PLAYER))?;
    let settings = request.settings.unwrap_or_default();
    let setup =
        unless_refused(Setup::new(&with_stand_ins(), &PLAYER, &settings, seats, request.seed))?;
    let mut draft = Draft::create(&with_stand_ins(), setup, Time::default()).unwrap();
    let opening = draft.state().clone();
    if draft.is_ready() {
        draft.start(&[]).unwrap();
    }
    for _ in 0..4 {
        play_on(&mut draft, pb::BotLevel::Casual).unwrap();
    }
    audit(&opening, &draft);
    look_at(draft.state(), &log_of(&draft));
    Some(())
}

fn import(input: &[u8]) -> Option<()> {
    let record = pb::GameRecord::decode(input).ok()?;
    let (draft, _) = unless_refused(record::import(&with_stand_ins(), record, &PLAYER))?;
    let (state, log) = (draft.state(), log_of(&draft));
    look_at(state, &log);
    // A fork is the one way in which a record's events reach a game that is played.
    let seats = vec![Occupant::Player(PLAYER.clone()); state.seats().len()];
    let fork =
        fork::fork(&with_stand_ins(), state, &draft.log(), &PLAYER, seats, None, state.time());
    if let Some(mut fork) = unless_refused(fork) {
        fork.start(&[]).unwrap();
        play_on(&mut fork, pb::BotLevel::Random).unwrap();
        record::audit(&with_stand_ins(), GAME.clone(), &fork.log()).unwrap();
    }
    Some(())
}

/// Loading a game does not hold its events to the rules, so nonsense may get this far. It may
/// then be refused at any step, but must not panic or go on for ever.
fn stored_events(input: &[u8]) -> Option<()> {
    let log = pb::GameRecord::decode(input).ok()?.events;
    let mut state = Match::open(&with_stand_ins(), GAME.clone(), log.first()?).ok()?;
    log[1..].iter().try_for_each(|event| state.apply(event)).ok()?;
    look_at(&state, &log);
    let now = state.deadline().unwrap_or_default();
    let mut draft = Draft::new(state.is_between_commands().then(|| state.into())?, now);
    draft.credit(Millis::ZERO).ok()?;
    draft.time_out().ok()?;
    play_on(&mut draft, pb::BotLevel::Casual).ok()?;
    draft.withdraw(&PLAYER, false).ok()
}

/// Input may be refused, but never by blaming the server's own log.
fn unless_refused<T>(outcome: Result<T, Refusal>) -> Option<T> {
    outcome.inspect_err(|refusal| assert!(!refusal.is(ErrorReason::CorruptLog), "{refusal}")).ok()
}

/// Audits the draft's events after `before`: what the server writes must pass its own checks.
fn audit(before: &Match, draft: &Draft) {
    let mut state = before.clone();
    for step in draft.steps().iter().filter(|step| step.event.sequence > before.sequence()) {
        state.audit_and_apply(&step.event).unwrap();
    }
}

fn look_at(state: &Match, log: &[pb::Event]) {
    let viewer = state.seats().first().map_or(Viewer::SPECTATOR, Viewer::seat);
    let game = state.show(viewer);
    let mut is_last_move = picture::last_move_finder();
    let last_move = log.iter().rev().find(|event| is_last_move(event));
    let last_move = last_move.map(|event| state.redact(event.clone(), viewer));
    let drawn = [
        picture::plain_text(&with_stand_ins(), &game),
        picture::svg(&with_stand_ins(), &game, last_move.as_ref()),
    ]
    .concat();
    assert!(!drawn.contains(|c: char| c.is_control() && c != '\n'), "{drawn:?}");
}
