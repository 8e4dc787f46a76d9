use super::*;
use crate::{
    games::{
        battleship::{
            fleet::{Berth, Fleet, Ship},
            placement::is_free,
            shots::Shot,
        },
        shared::{
            cell::{Cell, Cells},
            commitment::Salt,
        },
    },
    rules::{Bots, Judge, Judgement, ValuedMove},
};

fn judge(game: &Match, wanted: usize) -> Judgement<Move> {
    let view = Battleship::view(&game.state, Viewer::seat(seat(0)));
    Battleship::judge(&view, seat(0), wanted, None, &mut Chance::seeded(0)).unwrap()
}

fn targets(rated: &ValuedMove<Move>) -> &[Cell] {
    let Move::Fire(targets) = &rated.chosen else { panic!("{rated:?} is no shot") };
    targets
}

/// Every fleet that begins with `ships`, and has none of them on a cell that is `clear`.
fn fleets(settings: &Settings, clear: Cells, ships: Vec<Ship>) -> Vec<Vec<Ship>> {
    let Some(id) = settings.ships().nth(ships.len()) else { return vec![ships] };
    let berths = Berth::all(settings.length(id), settings.side())
        .filter(|&it| is_free(it, &ships) && !it.cells().any(|cell| clear.contains(cell)));
    let with = |berth| [&ships[..], &[Ship { id, berth }]].concat();
    berths.flat_map(|berth| fleets(settings, clear, with(berth))).collect()
}

/// The slow, obvious count: fires seat 0's shots at every fleet, and keeps those that answer alike.
fn counted_odds(game: &Match) -> impl Fn(Cell) -> f64 + use<> {
    let (settings, shots) = (&game.state.settings, game.state.side(seat(0)).target_grid.shots());
    let real = game.state.side(seat(1)).fleet.as_ref().unwrap();
    let misses = shots.iter().map(|shot| shot.target).filter(|&it| real.ship_at(it).is_none());
    let salt = Salt::draw(&mut Chance::seeded(0));
    let answers_alike = |fleet: &Fleet| {
        let mut fired = Cells::default();
        shots.iter().all(|shot| {
            fired.insert(shot.target);
            Shot::fire(shot.target, fleet, &fired, settings.naming) == *shot
        })
    };
    let (mut agreeing, mut covering) = (0.0, vec![0.0; Cell::COUNT]);
    for ships in fleets(settings, misses.collect(), Vec::new()) {
        let fleet = Fleet { ships, salt, commitment: real.commitment.clone() };
        if answers_alike(&fleet) {
            agreeing += 1.0;
            let cells = fleet.ships.iter().flat_map(|ship| ship.berth.cells());
            cells.for_each(|cell| covering[cell.index()] += 1.0);
        }
    }
    move |cell| covering[cell.index()] / agreeing
}

/// Seat 0 makes a random move, and seat 1 lets it go unanswered.
fn fire_at_random(game: &mut Match) {
    let view = Battleship::view(&game.state, Viewer::seat(seat(0)));
    let chosen = Battleship::random_move(&view, seat(0), &mut game.chance).unwrap();
    let event = Battleship::decide(&game.state, seat(0), &chosen, &mut game.chance).unwrap();
    Battleship::evolve(&mut game.state, Some(seat(0)), &event);
}

#[test]
fn the_odds_are_those_of_a_count_of_all_fleets() {
    // Each with its first shots, which leave too many fleets to count in a test.
    let games = [
        (numbered(Variant::Classic, 5, &[4, 3, 3, 2]), 1),
        (named(numbered(Variant::Classic, 6, &[3, 2, 2]), Naming::OnHit), 2),
        (numbered(Variant::Classic, 5, &[2, 2, 1]), 5),
    ];
    for (settings, unchecked) in games {
        let mut game = Match::placed(settings, "auto");
        for shots in 0.. {
            if game.state.is_over() {
                break;
            } else if shots >= unchecked && (shots - unchecked) % 4 == 0 {
                let (odds, best) = (counted_odds(&game), judge(&game, 1000).best);
                assert_eq!(best.len(), game.state.settings.board().len() - shots);
                for rated in best {
                    let counted = odds(targets(&rated)[0]);
                    assert!((rated.value - counted).abs() <= 0.02, "{rated:?}, not {counted}");
                }
            }
            fire_at_random(&mut game);
        }
    }
}

#[test]
fn the_standard_fleet_is_expected_to_cover_its_17_cells_and_the_centre_most() {
    let best = judge(&Match::placed(classic(), ROWS), 1000).best;
    assert!((best.iter().map(|rated| rated.value).sum::<f64>() - 17.0).abs() < 0.05);
    let [first, last] = [&best[0], &best[99]].map(|rated| targets(rated)[0]);
    assert!([first.row(), first.column()].iter().all(|line| (3..=6).contains(line)), "{first:?}");
    assert!([last.row(), last.column()].iter().all(|line| [0, 9].contains(line)), "{last:?}");
}

#[test]
fn salvos_come_best_first_each_once_and_worth_their_cells() {
    let mut game = Match::placed(numbered(Variant::Salvo, 5, &[3, 2]), "auto");
    fire_at_random(&mut game);
    let (odds, best) = (counted_odds(&game), judge(&game, 1000).best);
    let salvos = best.iter().map(|rated| targets(rated).iter().copied().collect::<Cells>());
    assert_eq!((best.len(), salvos.collect::<std::collections::HashSet<_>>().len()), (253, 253));
    assert!(best.is_sorted_by(|better, worse| better.value >= worse.value));
    for rated in &best {
        let counted: f64 = targets(rated).iter().map(|&cell| odds(cell)).sum();
        assert!((rated.value - counted).abs() <= 0.02, "{rated:?}, not {counted}");
    }
    assert_eq!(judge(&game, 7).best, best[..7]);
}
