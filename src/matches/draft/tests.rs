//! Rules whose follow-ups never end.

use std::sync::Arc;

use crate::{
    api::{self as pb, ErrorReason, event::Kind as EventKind, r#move::Kind as Move},
    matches::{
        BadEvent, Board, BotSearch, Capabilities, Draft, Kind, Occupant, Opening, PlayerId,
        Refusal, Registry, Setup, Time, ViewContext, WrittenMove,
    },
    registry::built_in,
    rules::{Chance, GameInfo, GameState, Judgement, MalformedEvent, Merit, Seat, Seats, Viewer},
};

fn any_game() -> Arc<Kind> {
    built_in().iter().next().unwrap().clone()
}

struct Endless;

impl GameState for Endless {
    fn seats_to_move(&self) -> Seats {
        Seats::NONE
    }

    fn is_over(&self) -> bool {
        false
    }

    fn merit(&self, _: Seat) -> Merit {
        unreachable!()
    }
}

#[rustfmt::skip]
impl Board for Endless {
    fn duplicate(&self) -> Box<dyn Board> { Box::new(Self) }
    fn restart(&self, _: usize, _: Seat) -> Box<dyn Board> { Box::new(Self) }
    fn rules(&self) -> pb::settings::Rules { any_game().render.presets().remove(0).1 }
    fn state(&self) -> &dyn GameState { self }
    fn state_mut(&mut self) -> &mut dyn GameState { self }
    fn follow_up(&self, _: &mut Chance) -> Result<Option<EventKind>, Refusal> { Ok(Some(EventKind::Custom(Default::default()))) }
    fn evolve(&mut self, _: Option<Seat>, _: &EventKind) -> Result<(), MalformedEvent> { Ok(()) }

    fn decide(&self, _: Seat, _: &Move, _: &mut Chance) -> Result<EventKind, Refusal> { unreachable!() }
    fn audit(&self, _: Option<Seat>, _: &EventKind) -> Result<(), BadEvent> { unreachable!() }
    fn redraw(&self, _: &EventKind, _: &mut Chance) -> Result<EventKind, MalformedEvent> { unreachable!() }
    fn score(&self, _: Seat) -> pb::Score { unreachable!() }
    fn view(&self, _: Viewer, _: ViewContext) -> Option<pb::game::State> { unreachable!() }
    fn bot_search(&self, _: Seat, _: pb::BotLevel) -> BotSearch { unreachable!() }
    fn judge(&self, _: Seat, _: usize, _: Option<&EventKind>) -> Result<Option<Judgement<WrittenMove>>, Refusal> { unreachable!() }
}

#[test]
fn follow_ups_that_never_end_are_a_failure_of_the_rules() {
    let like = any_game();
    let games = Registry::new(
        [Kind {
            id: like.id,
            info: GameInfo { seats: 1..=1, ..like.info.clone() },
            render: like.render.clone(),
            ladder: like.ladder.clone(),
            capabilities: Capabilities::BUILT_IN,
            messages: like.messages.clone(),
            set_up: Box::new(|_, _, _, _| {
                Ok(Opening { board: Box::new(Endless), is_scripted: false, is_standard: true })
            }),
        }],
        || [0; 32],
    );
    let (ada, settings) =
        (PlayerId::draw(), pb::Settings { rules: Some(Endless.rules()), ..Default::default() });
    let seats = vec![Occupant::Player(ada.clone())];
    let setup = Setup::inherited(&games, &ada, &settings, seats, Some(1)).unwrap();
    let started = Draft::create(&games, setup, Time::default()).unwrap().start(&[]);
    assert_eq!(started.unwrap_err().reason(), ErrorReason::RulesFailed);
}
