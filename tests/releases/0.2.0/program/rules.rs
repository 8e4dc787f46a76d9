//! `tidelog::referee`, and the form of `tidelog::api`. `buf breaking` keeps the rest of its names.

use std::collections::HashSet;

use prost::Message;
use tidelog::{
    api::{self, BotLevel, Cell, ErrorReason, Event, Game, Move, Settings, event},
    referee::{Referee, Refusal},
};

use crate::{Outcome, is_cloned, is_error, is_message};

pub fn check() -> Outcome {
    is_cloned::<Referee>();
    is_error::<Refusal>();
    is_message::<Game>();
    is_message::<api::PlayRequest>();
    is_message::<api::Tournament>();
    let cell = Cell::default().with_row(1).with_column(2);
    assert_eq!(HashSet::from([cell, cell]).len(), 1);
    let files = prost_types::FileDescriptorSet::decode(api::DESCRIPTORS)?.file;
    assert!(files.iter().any(|file| file.name().ends_with("tournament_service.proto")));

    let mut settings =
        Settings::default().with_battleship(Default::default()).with_labels([("room", "7")]);
    settings.first_seat = Some(0);
    let mut referee = Referee::new(&settings, 2_usize, Some(7_u64))?;
    let events: Vec<Event> = referee.play(0, &Move::default().with_text("auto"))?;
    assert!(matches!(events[0].kind, Some(event::Kind::Battleship(_))));
    assert_eq!(referee.seats_to_move(), [1_u32]);
    referee.play(1, &referee.suggest(1, BotLevel::Expert)?)?;
    let game: Game = referee.game(Some(0))?;
    assert_eq!(game.status(), api::game::Status::Playing);
    assert!(referee.render(None)?.contains("Carrier"));

    let refusal = referee.play(0, &Move::default()).err().ok_or("that is no move")?;
    let told: (ErrorReason, Option<&str>, Option<u32>) =
        (refusal.reason(), refusal.field(), refusal.sequence());
    assert_eq!(told, (ErrorReason::InvalidField, Some("move"), None));
    Ok(())
}
