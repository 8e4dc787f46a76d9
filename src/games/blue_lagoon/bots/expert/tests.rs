//! The expert's fast board, checked against the rules.

use std::sync::Arc;

use super::{LARGE, MEDIUM, SMALL, board::Step, map_tables::words, *};
use crate::{
    games::{
        blue_lagoon::{
            BlueLagoon,
            deal::Deal,
            generator::generate,
            map::{Grid, Map, ROWS},
            position::Piece,
            scoring::score_phase,
            settings::Variant,
        },
        shared::cell::Cells,
    },
    rules::Bots,
};

/// Plays the phase at random on both a position and a board, which must agree throughout.
fn play_phase<const WORDS: usize>(position: &mut Position, chance: &mut Chance) {
    let tables = MapTables::<WORDS>::new(position);
    let mut board = Board::new(&tables, position);
    while let Some(seat) = position.to_move() {
        assert_eq!(board.mover, Some(seat.index()));
        for piece in [Piece::Settler, Piece::Village] {
            let targets = tables.bits(position.targets(seat, piece));
            assert_eq!(board.targets(&tables, seat.index(), piece), targets);
        }
        let chosen = BlueLagoon::random_move(position, seat, chance).unwrap();
        let spot = tables.bits(Cells::from_iter([chosen.cell])).first().unwrap();
        board = board.after(&tables, seat.index(), Step { piece: chosen.piece, spot });
        position.place(seat, chosen);
    }
    assert_eq!(board.mover, None);
    if !tables.villages_stay {
        let scores: Vec<_> = score_phase(position).iter().map(|it| it.total() as f32).collect();
        let evaluator = Evaluator::new(&tables, position, Seat::default());
        for board in [board, Board::new(&tables, position)] {
            assert_eq!(evaluator.points(&board)[..tables.seats], scores);
        }
    }
}

fn play_games<const WORDS: usize>(map: Arc<Map>) {
    let chance = &mut Chance::seeded(1);
    for (variant, seats) in
        [(Variant::Standard, 2), (Variant::FreshStart, 3), (Variant::Standard, 4)]
    {
        let mut position = Position::new(map.clone(), variant, seats, Seat::default());
        position.start_exploration(&Deal::shuffle(chance));
        play_phase::<WORDS>(&mut position, chance);
        position.start_settlement(&Deal::shuffle(chance));
        if let Some(fourth) = Seat::new(3, seats) {
            position.depart(fourth);
        }
        play_phase::<WORDS>(&mut position, chance);
    }
}

#[test]
fn a_board_moves_and_scores_as_the_rules_do() {
    let generated = |rows| Arc::new(generate(Grid { rows }, 9, 1).unwrap());
    play_games::<SMALL>(Map::standard());
    play_games::<SMALL>(generated(10));
    play_games::<MEDIUM>(generated(19));
    play_games::<LARGE>(generated(*ROWS.end()));
}

#[test]
fn every_grid_fits_and_has_the_neighbours_of_its_map() {
    for grid in ROWS.map(|rows| Grid { rows }) {
        assert!(words(grid) <= LARGE);
        let sea = Arc::new(Map::new(grid, Vec::new(), Cells::default()));
        let tables =
            MapTables::<LARGE>::new(&Position::new(sea, Variant::Standard, 2, Seat::default()));
        for cell in grid.cells() {
            let around = tables.around(tables.bits(Cells::from_iter([cell]))) & tables.water;
            assert_eq!(around, tables.bits(grid.neighbours(cell).chain([cell]).collect()));
        }
    }
}
