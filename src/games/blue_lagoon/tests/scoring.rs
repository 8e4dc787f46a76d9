//! Each part of a phase's score.

use super::{
    super::{
        deal::ClaimedItems,
        phase_score::PhaseScore,
        position::Piece,
        scoring::{majority_points, resource_points, score_phase},
    },
    *,
};

/// The score of a seat that has settlers on these cells of the standard map.
fn score(cells: &[(u32, u32)]) -> PhaseScore {
    let mut position = Game::standard(2).state.position;
    for &(row, column) in cells {
        position.place(seat(0), Move { piece: Piece::Settler, cell: cell(row, column) });
    }
    score_phase(&position)[0]
}

#[test]
fn seven_islands_give_ten_and_eight_give_twenty() {
    let one_each = [(0, 1), (0, 6), (0, 10), (5, 0), (5, 5), (8, 8), (11, 1), (11, 11)];
    assert_eq!([6, 7, 8].map(|count| score(&one_each[..count]).islands), [0, 10, 20]);
    assert_eq!(score(&one_each).majorities, 62);
}

#[test]
fn links_count_the_islands_of_the_best_chain() {
    assert_eq!(score(&[(0, 4), (1, 5)]).links, 0);
    assert_eq!(score(&[(0, 3), (0, 5)]).links, 5);
    let short_over_two = [(0, 3), (0, 4), (0, 5)];
    let long_on_one = [(11, 1), (11, 2), (11, 3), (11, 4), (12, 4)];
    assert_eq!(score(&[&short_over_two[..], &long_on_one].concat()).links, 10);
}

#[test]
fn tied_majorities_are_split_and_rounded_down() {
    let shares = |pieces| [0, 1, 2, 3].map(|seat| majority_points(10, &pieces, seat));
    assert_eq!(shares([0, 0, 0, 0]), [0, 0, 0, 0]);
    assert_eq!(shares([1, 2, 0, 1]), [0, 10, 0, 0]);
    assert_eq!(shares([2, 2, 1, 2]), [3, 3, 0, 3]);
}

#[test]
fn resources_score_by_kind_with_a_bonus_for_all_four() {
    assert_eq!(
        [0, 1, 2, 3, 4, 6].map(|count| resource_points(ClaimedItems([count, 0, 0, 0, 0]))),
        [0, 0, 5, 10, 20, 20]
    );
    assert_eq!(resource_points(ClaimedItems([1, 1, 1, 0, 8])), 0);
    assert_eq!(resource_points(ClaimedItems([1, 2, 3, 4, 0])), 45);
}

#[test]
fn a_statuette_gives_four() {
    assert_eq!(score(&[(12, 2), (12, 8), (0, 0)]).statuettes, 8);
}
