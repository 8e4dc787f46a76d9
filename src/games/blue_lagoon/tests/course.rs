//! Turns, the end of a phase, the change of phase, and departures.

use super::{
    super::position::{Phase, Piece, Stage},
    *,
};
use crate::rules::Viewer;

/// With [`sorted_deal`], these claim all the resources and no statuette.
const ALL_RESOURCES: &str = "0,2 0,3 0,4 0,5 1,1 1,2 1,3 1,4 1,5 1,6 2,0 2,1 2,2 2,3 2,4 2,5 \
                             3,0 3,1 3,2 3,3 3,4 3,5 3,6 4,0";

#[test]
fn turns_go_round_from_the_first_seat() {
    let settings = Arc::new(Settings::new(Map::standard(), Variant::Standard));
    let mut game = Game { state: BlueLagoon::start(&settings, 3, seat(2)), log: Vec::new() };
    assert_eq!(game.to_move(), None);
    game.follow_up(0);
    for (expected, text) in [(2, "0,4"), (0, "0,8"), (1, "1,5"), (2, "1,9")] {
        assert_eq!(game.to_move(), Some(expected));
        game = game.play(text);
    }
}

#[test]
fn a_seat_that_cannot_move_is_skipped() {
    assert_eq!(pond(Variant::Standard, 3).play("0,0").to_move(), Some(0));
}

#[test]
fn the_last_resource_ends_a_phase_and_villages_off_the_circles_stay() {
    let moves = ALL_RESOURCES.replace("0,2", "v0,2");
    let game = pond(Variant::Standard, 2).play("0,0 v0,1").play(&moves);
    let (position, tribe) = (game.position(), &game.position().tribes[0]);
    assert_eq!(position.phase, Phase::Settlement);
    assert_eq!(tribe.total(), 5 + 7 + 4 * 20 + 10);
    assert_eq!(tribe.pieces, [cell(0, 1)].into_iter().collect());
    assert_eq!((tribe.villages(), position.occupied), (tribe.pieces, tribe.pieces));
    assert_eq!(
        (tribe.settlers_left, tribe.villages_left, tribe.claimed_items.items().count()),
        (30, 0, 0)
    );
    assert_eq!(position.items, sorted_deal().0.map(Some));
    assert_eq!(game.to_move(), Some(0), "seat 1 has no village to start from");
}

#[test]
fn settlement_without_villages_is_scored_at_once() {
    let game = pond(Variant::Standard, 2).play("0,0 0,1").play(ALL_RESOURCES);
    assert!(game.state.is_over());
    assert!(matches!(
        &game.log[game.log.len() - 3..],
        [
            (None, Event::PhaseScored { phase: Phase::Exploration, .. }),
            (None, Event::SettlementStarted(_)),
            (None, Event::PhaseScored { phase: Phase::Settlement, .. }),
        ]
    ));
}

#[test]
fn a_phase_ends_when_nobody_can_move() {
    let mut game = Game::standard(2);
    for tribe in &mut game.state.position.tribes {
        (tribe.settlers_left, tribe.villages_left) = (1, 1);
    }
    let game = game.play("0,4 12,6 v0,3");
    assert_eq!(game.position().phase, Phase::Exploration);
    let game = game.play("v12,5");
    assert_eq!((game.position().phase, game.to_move()), (Phase::Settlement, Some(0)));
}

#[test]
fn a_fresh_start_clears_the_board_and_explores_again() {
    let game = pond(Variant::FreshStart, 3).play("0,0 v0,1").play(ALL_RESOURCES);
    let (position, tribe) = (game.position(), &game.position().tribes[0]);
    assert_eq!((position.phase, game.to_move()), (Phase::Settlement, Some(1)));
    assert!(position.occupied.is_empty() && tribe.pieces.is_empty() && tribe.villages().is_empty());
    assert_eq!((tribe.settlers_left, tribe.villages_left, tribe.total()), (25, 5, 102));
    assert_eq!(position.targets(seat(0), Piece::Settler), position.map.water);

    let game = game.play("0,0 v0,1").play(ALL_RESOURCES);
    assert!(game.state.is_over());
    assert_eq!([0, 1].map(|it| game.state.merit(seat(it))), [(102, 0), (102, 24)]);
}

#[test]
fn a_departed_seat_is_skipped_and_its_pieces_stay() {
    let mut game = Game::standard(3).play("0,4 1,5 12,6 0,3");
    game.depart(0);
    assert_eq!(game.to_move(), Some(1));
    let mut game = game.play("1,4 12,5");
    assert_eq!(game.to_move(), Some(1));
    assert_eq!(super::super::scoring::score_phase(game.position())[1].majorities, 3);
    game.depart(1);
    assert_eq!(game.to_move(), Some(2));
}

#[test]
fn the_departure_of_the_only_seat_that_can_move_ends_the_phase() {
    let mut game = pond(Variant::FreshStart, 3).play("0,0");
    game.state.depart(seat(0));
    assert_eq!((game.position().stage, game.to_move()), (Stage::Ended, None));
    game.follow_up(0);
    assert_eq!((game.position().phase, game.to_move()), (Phase::Settlement, Some(1)));
}

#[test]
fn the_first_seat_may_depart_before_the_deal() {
    let mut game = Game::undealt(Settings::new(Map::standard(), Variant::Standard), 3);
    game.depart(0);
    assert_eq!(game.to_move(), Some(1));
}

#[test]
fn the_view_does_not_depend_on_the_settlement_deal() {
    let [one, other] = [1, 2].map(|seed| {
        let deals = vec![sorted_deal()];
        Game::new(Settings { map: Map::standard(), variant: Variant::Standard, deals }, 2, seed)
            .state
    });
    assert_ne!(one.settlement, other.settlement);
    assert_eq!(
        BlueLagoon::view(&one, Viewer::HINDSIGHT),
        BlueLagoon::view(&other, Viewer::HINDSIGHT)
    );
}

#[test]
fn events_in_any_order_and_from_any_seat_fold_without_a_panic() {
    use rand::{RngExt, seq::IndexedRandom};

    use crate::rules::Wire;

    let log = Game::standard(4).finish(1).log;
    let chance = &mut Chance::seeded(1);
    let mut game = Game::undealt(Settings::new(Map::standard(), Variant::Standard), 2);
    for _ in 0..1000 {
        game.apply(Seat::new(chance.random_range(0..5), 4), log.choose(chance).unwrap().1.clone());
        assert!(BlueLagoon::write_score(&game.state, seat(1)).total >= 0);
        assert!(game.to_move().is_none_or(|seat| seat < 2));
    }
}
