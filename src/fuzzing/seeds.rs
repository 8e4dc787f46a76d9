//! Valid inputs, from games that are played for the purpose.

use std::{
    sync::{Arc, LazyLock},
    time::Duration,
};

use prost::Message;

use crate::{
    api::{self as pb, clock::OnTimeout, proposal::Kind, seat_request},
    games::samples::small_games,
    matches::{
        Draft, Match, Millis, Occupant, PlayerId, Refusal, Setup, Time, fork,
        record::FORMAT_VERSION,
    },
    registry::built_in,
};

const MINUTE: Duration = Duration::from_secs(60);

pub static PLAYER: LazyLock<PlayerId> = LazyLock::new(|| PlayerId::logged("ana"));
pub static POSITIONS: LazyLock<Vec<Arc<Match>>> = LazyLock::new(positions);

/// Has a bot move, if any seat may.
pub fn play_on(draft: &mut Draft, level: pb::BotLevel) -> Result<(), Refusal> {
    let Some(seat) = draft.state().seats_to_move().first() else { return Ok(()) };
    let (think, mut chance) = draft.state().bot_search(seat, level, "bot");
    let (chosen, _) = think(&mut chance).ok_or_else(|| Refusal::corrupt("no move is legal"))?;
    draft.play(seat, &chosen)
}

pub fn log_of(draft: &Draft) -> Vec<pb::Event> {
    draft.log().iter().map(|event| event.build()).collect()
}

/// The standard games and the small ones, with a clock and a label.
fn all_settings() -> impl Iterator<Item = (pb::Settings, usize)> {
    let games = built_in();
    let presets = games.iter().flat_map(|kind| kind.render.presets());
    let standard: Vec<_> = presets.map(|(_, rules)| (rules, 2)).collect();
    small_games().into_iter().chain(standard).map(|(rules, seats)| {
        let clock = pb::Clock {
            initial: Some(Millis::from(MINUTE * 10).into()),
            increment: Some(Millis::from(MINUTE).into()),
            per_move: Some(Millis::from(MINUTE).into()),
            on_timeout: OnTimeout::AutoMove.into(),
        };
        let (clock, labels) = (Some(clock), [("room".into(), "7".into())].into());
        (pb::Settings { rules: Some(rules), clock, labels, ..Default::default() }, seats)
    })
}

/// Someone comes and goes, and the player starts a game against bots.
fn start((settings, seats): (pb::Settings, usize)) -> Draft {
    let bots = std::iter::repeat_n(Occupant::Bot(pb::BotLevel::Random), seats - 2);
    let seats = [Occupant::Open, Occupant::Open].into_iter().chain(bots).collect();
    let setup = Setup::new(&built_in(), &PLAYER, &settings, seats, Some(1)).unwrap();
    let (mut draft, joiner) =
        (Draft::create(&built_in(), setup, Time(1)).unwrap(), PlayerId::logged("b"));
    draft.join(&joiner, None).unwrap();
    draft.leave(&joiner, None, false).unwrap();
    draft.join(&PLAYER, Some(0)).unwrap();
    draft.join(&PLAYER, Some(1)).unwrap();
    draft.start(&[]).unwrap();
    draft
}

fn after_moves(mut draft: Draft, moves: usize) -> Draft {
    (0..moves).for_each(|_| play_on(&mut draft, pb::BotLevel::Random).unwrap());
    draft
}

fn positions() -> Vec<Arc<Match>> {
    let early_and_later = |settings: (pb::Settings, usize)| {
        [0, 6].map(|moves| after_moves(start(settings.clone()), moves).state().clone())
    };
    all_settings().flat_map(early_and_later).collect()
}

pub fn moves() -> Vec<Vec<u8>> {
    let in_both_forms = |(position, state): (u8, &Arc<Match>)| {
        let seat = state.seats_to_move().first().unwrap();
        let (think, mut chance) = state.bot_search(seat, pb::BotLevel::Random, "hint");
        let (typed, text) = think(&mut chance).unwrap();
        [pb::Move { kind: Some(typed) }.encode_to_vec(), text.into()]
            .map(|written| [vec![position], written].concat())
    };
    (0..).zip(&*POSITIONS).flat_map(in_both_forms).collect()
}

/// Each game as it is asked for, and with its defaults filled in.
pub fn requests() -> Vec<Vec<u8>> {
    let short_and_full = |(settings, seats): (pb::Settings, usize)| {
        let full = start((settings.clone(), seats)).state().summary().settings;
        let own = pb::SeatRequest { occupant: Some(seat_request::Occupant::Caller(true)) };
        [Some(settings), full].map(|settings| {
            let seats = vec![own.clone(); seats];
            let request = pb::CreateGameRequest { settings, seats, ..Default::default() };
            pb::CreateGameRequest { seed: Some(1), ..request }.encode_to_vec()
        })
    };
    all_settings().flat_map(short_and_full).collect()
}

/// A short game with an event of every kind that its rules allow, and a fork of it.
fn eventful(settings: (pb::Settings, usize)) -> [Vec<pb::Event>; 2] {
    let mut early = after_moves(start(settings), 4);
    early.credit(MINUTE.into()).unwrap();
    let mut late = Draft::new(early.state().clone(), early.state().deadline().unwrap());
    late.time_out().unwrap();
    let kind =
        if late.state().kind().info.seats_keep_secrets { Kind::Draw } else { Kind::Takeback };
    let proposal = pb::ProposeRequest { seat: Some(0), kind: kind.into(), ..Default::default() };
    late.propose(&PLAYER, &proposal).unwrap();
    late.withdraw(&PLAYER, false).unwrap();
    let (state, log) = (late.state(), [log_of(&early), log_of(&late)].concat());
    let seats = vec![Occupant::Player(PLAYER.clone()); state.seats().len()];
    let packed = [early.log(), late.log()].concat();
    let mut fork =
        fork::fork(&built_in(), state, &packed, &PLAYER, seats, None, state.time()).unwrap();
    fork.start(&[]).unwrap();
    fork.withdraw(&PLAYER, false).unwrap();
    [log, log_of(&fork)]
}

fn finished_logs() -> impl Iterator<Item = Vec<pb::Event>> {
    let eventful = all_settings().take(small_games().len()).flat_map(eventful);
    eventful.chain(played_out().into_iter().map(|record| record.events))
}

/// Each small game, played to its end.
pub fn played_out() -> Vec<pb::GameRecord> {
    let play_out = |settings| record(log_of(&after_moves(start(settings), 1000)));
    all_settings().take(small_games().len()).map(play_out).collect()
}

fn record(events: Vec<pb::Event>) -> pb::GameRecord {
    pb::GameRecord { format_version: FORMAT_VERSION, events, ..Default::default() }
}

fn encode(events: Vec<pb::Event>) -> Vec<u8> {
    record(events).encode_to_vec()
}

pub fn records() -> Vec<Vec<u8>> {
    finished_logs().map(encode).collect()
}

/// Games that still run.
pub fn logs() -> Vec<Vec<u8>> {
    let unfinished = |mut log: Vec<pb::Event>| {
        let last_rest = log.iter().rposition(|event| !event.seats_to_move.is_empty());
        log.truncate(last_rest.unwrap() + 1);
        encode(log)
    };
    finished_logs().map(unfinished).collect()
}
