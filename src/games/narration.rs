//! Any event as a sentence.

use std::time::Duration;

use prost_types::Timestamp;

use super::{
    picture, presets,
    shared::names::{printable, seat_name},
};
use crate::{
    api::{self as pb, event::Kind as EventKind, proposal},
    matches::{Registry, Time},
};

/// `game` is the position after the event, or a later one.
pub fn tell(games: &Registry, game: &pb::Game, event: &pb::Event) -> String {
    let name = seat_name(game, event.seat());
    let may_have_undo =
        || games.kind_of(game).is_some_and(|it| it.capabilities.has_undo || !it.has_rules());
    let sentence = match &event.kind {
        Some(EventKind::Created(_)) => {
            format!("A game of {} is created.", presets::name_of(games, game))
        }
        Some(EventKind::Joined(_)) => format!("{name} takes seat {}.", event.seat()),
        Some(EventKind::Left(_)) => format!("Seat {} is given up.", event.seat()),
        Some(EventKind::RulesChanged(_)) => "The game goes on under changed rules.".into(),
        Some(EventKind::Reseated(_)) => "Nobody else is waited for.".into(),
        Some(EventKind::Started(started)) => {
            format!("The game starts, and {} goes first.", seat_name(game, started.first_seat))
        }
        Some(EventKind::Resigned(resigned)) if resigned.allowance_spent => {
            format!("{name} reaches the limit on one seat's moves, and is out.")
        }
        Some(EventKind::Resigned(_)) => format!("{name} resigns."),
        Some(EventKind::TimedOut(late)) if late.forfeited => format!("{name} runs out of time."),
        Some(EventKind::TimedOut(_)) => {
            format!("{name} runs out of time, and a bot makes the move.")
        }
        Some(EventKind::Proposed(it)) => format!("{name} {}.", offer(it.kind(), it.pause)),
        Some(EventKind::Paused(paused)) => {
            let until = paused.until.as_ref().and_then(Time::read).map(|until| until.0 / 1000);
            let until = Timestamp { seconds: until.unwrap_or_default(), nanos: 0 };
            match paused.rules_failed {
                true => {
                    format!("The rules have failed. The game waits for an upgrade until {until}.")
                }
                false => format!("The clocks stand still until {until}."),
            }
        }
        Some(EventKind::Resumed(_)) => "The pause is over.".into(),
        Some(EventKind::Answered(answer)) if answer.accepted => format!("{name} accepts."),
        Some(EventKind::Answered(_)) => format!("{name} declines."),
        Some(EventKind::TakenBack(back)) if !back.restarts_turn && may_have_undo() => {
            format!("{} undoes a move.", if event.seat.is_some() { &name } else { "Someone" })
        }
        Some(EventKind::TakenBack(back)) => {
            format!("The moves after event {} are taken back.", back.to_sequence)
        }
        Some(EventKind::TimeCredited(credited)) => {
            let credit = credited.credit.and_then(|credit| Duration::try_from(credit).ok());
            let seconds = credit.unwrap_or_default().as_secs_f64();
            format!("The clocks get back the {seconds:.1} s for which no server ran.")
        }
        Some(EventKind::TimeGiven(given)) => {
            let time = given.time.and_then(|time| Duration::try_from(time).ok());
            format!(
                "{name} is given {} more.",
                humantime::format_duration(time.unwrap_or_default())
            )
        }
        Some(EventKind::Finished(_)) => picture::standing(games, game),
        _ => match games.kind_of(game).filter(|_| event.kind.is_some()) {
            Some(kind) => kind.render.describe(game, event),
            None => "Something happens that this version does not know.".into(),
        },
    };
    printable(&sentence)
}

pub fn offer(kind: proposal::Kind, pause: Option<prost_types::Duration>) -> String {
    let words = match kind {
        proposal::Kind::Pause => {
            let pause = pause.and_then(|pause| Duration::try_from(pause).ok()).unwrap_or_default();
            return format!("asks for a pause of {}", humantime::format_duration(pause));
        }
        proposal::Kind::Resume => "asks to end the pause",
        proposal::Kind::Draw => "offers a draw",
        proposal::Kind::Abort => "asks to call the game off",
        proposal::Kind::Takeback => "asks to take a move back",
        proposal::Kind::Unspecified => "makes a proposal",
    };
    words.into()
}

/// Whether the board is worth drawing again after the event.
pub fn changes_board(event: &pb::Event) -> bool {
    event.is_on_board()
        || matches!(
            event.kind,
            Some(EventKind::Started(_) | EventKind::TakenBack(_) | EventKind::Finished(_))
        )
}
