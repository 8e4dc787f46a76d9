//! Where pieces may go, and how moves are written.

use super::{
    super::{
        map::{Grid, distance},
        notation::move_text,
        position::{Phase, Piece},
    },
    *,
};

#[test]
fn the_standard_map_has_its_islands_and_stone_circles() {
    let map = Map::standard();
    let islands: Vec<_> = map.islands.iter().map(|it| (it.points, it.cells.len())).collect();
    assert_eq!(islands, [(6, 11), (6, 11), (6, 11), (8, 15), (8, 14), (8, 14), (10, 20), (10, 20)]);
    assert_eq!((map.grid.rows, map.water.len(), map.stone_circles.len()), (13, 46, 32));
}

#[test]
fn neighbours_slant_with_the_row() {
    let grid = Grid { rows: 13 };
    let around = |row, column| {
        let mut cells: Vec<_> =
            grid.neighbours(cell(row, column)).map(|it| (it.row(), it.column())).collect();
        cells.sort();
        cells
    };
    assert_eq!(around(2, 2), [(1, 2), (1, 3), (2, 1), (2, 3), (3, 2), (3, 3)]);
    assert_eq!(around(3, 2), [(2, 1), (2, 2), (3, 1), (3, 3), (4, 1), (4, 2)]);
    assert_eq!(around(0, 0), [(0, 1), (1, 0), (1, 1)]);
    assert_eq!(around(1, 12), [(0, 11), (1, 11), (2, 11)]);
    for from in grid.cells() {
        let next: Vec<_> = grid
            .cells()
            .filter(|&to| distance(from, to) == 1)
            .map(|it| (it.row(), it.column()))
            .collect();
        assert_eq!(next, around(from.row(), from.column()));
    }
}

#[test]
fn supplies_depend_on_the_number_of_seats() {
    for (seats, settlers) in [(2, 30), (3, 25), (4, 20)] {
        let tribe = Game::standard(seats).position().tribes[seats - 1].clone();
        assert_eq!((tribe.settlers_left, tribe.villages_left), (settlers, 5));
    }
}

#[test]
fn exploration_starts_on_any_water_and_spreads_to_land() {
    let game = Game::standard(2);
    assert_eq!(game.position().targets(seat(0), Piece::Settler), Map::standard().water);
    assert!(game.position().targets(seat(0), Piece::Village).is_empty());

    let game = game.play("0,4 12,6");
    let land = [cell(0, 3), cell(0, 5), cell(1, 4)].into_iter().collect();
    let water = Map::standard().water - game.position().occupied;
    assert_eq!(game.position().targets(seat(0), Piece::Village), land);
    assert_eq!(game.position().targets(seat(0), Piece::Settler), land | water);
}

#[test]
fn a_piece_claims_the_item_under_it() {
    let game = Game::standard(2).play("0,4 12,6 v0,5");
    assert!(matches!(game.log[3].1, Event::PiecePlaced { claimed: Some(Item::Coconut), .. }));
    assert_eq!(
        game.position().tribes[0].claimed_items.items().collect::<Vec<_>>(),
        [Item::Coconut]
    );
    assert_eq!(game.position().item_at(cell(0, 5)), None);
}

#[test]
fn a_refusal_names_the_rule() {
    let mut game = Game::standard(2).play("0,4 12,6");
    for (text, reason) in [
        ("0,4", "0,4 is taken"),
        ("12,6", "12,6 is taken"),
        ("12,5", "12,5 is land that is not next to any of your pieces"),
        ("v 12,5", "12,5 is not next to any of your pieces"),
        ("v 1,5", "1,5 is water"),
    ] {
        assert!(game.attempt(text).unwrap_err().starts_with(reason), "{text}");
    }
    let mut game = game.play("v0,3 12,5 v0,2 12,4 v0,1 12,3 v1,1 12,2 v1,2 12,1");
    assert!(game.attempt("v 1,3").unwrap_err().contains("no villages left"));
    game.state.position.tribes[0].settlers_left = 0;
    assert!(game.attempt("1,3").unwrap_err().contains("no settlers left"));
}

#[test]
fn settlement_has_no_villages_and_no_open_water() {
    let mut game =
        Game::standard(2).at_random(1, |game| game.position().phase == Phase::Settlement);
    let targets = game.position().targets(game.position().to_move().unwrap(), Piece::Settler);
    let village = Move { piece: Piece::Village, cell: targets.nth(0).unwrap() };
    assert!(game.make(village).unwrap_err().contains("only in exploration"));
    let far_water = (Map::standard().water - targets).nth(0).unwrap();
    let settler = Move { piece: Piece::Settler, cell: far_water };
    assert!(game.make(settler).unwrap_err().contains("even on water"));
}

#[test]
fn every_spelling_of_a_move_is_read() {
    let read = |text| move_text(parse_move(Grid { rows: 13 }, text).unwrap());
    for text in ["settler 4,2", "S 4,2", "s4,2", "4,2", "4 2", " 4, 2\n", "(4,2)", "SETTLER (4, 2)"]
    {
        assert_eq!(read(text), "settler 4,2");
    }
    for text in ["village 4,2", "v 4,2", "T 4,2", "t 4 2", "Village  ( 4 , 2 )"] {
        assert_eq!(read(text), "village 4,2");
    }
}

#[test]
fn a_move_is_read_through_what_is_added_to_it() {
    let settlers = [
        "4,2. ¦ “4,2” ¦ ４，２ ¦ ٤،٢ ¦ 4.2 ¦ 4. 2 ¦ 4-2 ¦ 4–2 ¦ 4/2 ¦ 4;2 ¦ [4, 2] ¦ 4\u{200B},2",
        "Move: 4,2 ¦ Move 12: 4,2 ¦ 7. 4,2 ¦ - 4,2 ¦ **4,2** 🌴 ¦ 4,2 (3 points) ¦ 4,2 (3)",
        "row 4, column 2 ¦ col 2 row 4 ¦ r4c2 ¦ I place a settler at 4,2! ¦ ~~v 5,5~~ 4,2",
    ];
    let villages = [
        "Village: 4,2 ¦ village at (4, 2). ¦ 4,2 village ¦ 4,2 (village) ¦ 4,2v ¦ ｖ４，２",
        "🏠 4,2 ¦ ▲4,2 ¦ :house: 4,2 ¦ /village 4 2 ¦ village → 4,2 ¦ v (4,2) (at last) ¦ 4. 2 v",
    ];
    for (written, spellings) in [("settler 4,2", &settlers[..]), ("village 4,2", &villages[..])] {
        for text in spellings.iter().flat_map(|line| line.split(" ¦ ")) {
            let read = parse_move(Grid { rows: 13 }, text).map(move_text);
            assert_eq!(read.as_deref(), Ok(written), "{text:?}");
        }
    }
}

#[test]
fn two_meanings_are_both_named() {
    for (text, other) in [
        ("4,2 or 5,3", "settler 5,3"),
        ("4,2 → 4,3", "settler 4,3"),
        ("4,2 (no, 5,3)", "settler 5,3"),
        ("settler or village 4,2", "village 4,2"),
        ("4,2 (next to my village)", "village 4,2"),
        ("4,2 (vilage)", "village 4,2"),
        ("settler 4,2 ~~ village", "village 4,2"),
        ("4,2 (column first)", "settler 2,4"),
    ] {
        let refusal = parse_move(Grid { rows: 13 }, text).unwrap_err().0;
        assert!(refusal.contains(&format!("\"settler 4,2\", or \"{other}\"")), "{text}: {refusal}");
    }
}

#[test]
fn what_is_not_understood_is_never_dropped() {
    for text in ["Vilage: 4,2", "not 4,2", "4,1²", "4,−2", "\u{202E}2,4", "col 2, 4", "x=2 y=4"]
    {
        assert!(parse_move(Grid { rows: 13 }, text).is_err(), "{text}");
    }
}

#[test]
fn a_misspelt_move_is_told_the_form() {
    let refusal = |text| parse_move(Grid { rows: 13 }, text).unwrap_err().0;
    for text in
        ["", "v", "4", "4,", "4,2,1", "-4,2", "+4,2", "(4,2", "B7", "é 4,2", "99999999999,1"]
    {
        assert!(refusal(text).contains("settler 4,2"), "{text}");
    }
    assert_eq!(refusal("0,12"), "0,12 is off the board: row 0 has columns 0 to 11");
    assert_eq!(refusal("13,0"), "13,0 is off the board: the rows are 0 to 12");
}
