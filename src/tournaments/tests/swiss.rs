//! Swiss pairing, against a search of every possibility.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::{cases, play, players, worst_starts};
use crate::{
    api::tournament::Format,
    tournaments::{
        pairing::{Pairing, Seed},
        standings::tally,
        starts::{Starts, Unfairness, seat},
        swiss::{
            self,
            matching::{MAX_COST, all_pairs, cheapest},
        },
    },
};

/// The least cost of giving everyone a partner, where `cost` is `None` for those who cannot meet.
fn least_cost(left: &[usize], cost: &impl Fn(usize, usize) -> Option<u32>) -> Option<u32> {
    let Some((&one, others)) = left.split_first() else { return Some(0) };
    let with = |&other: &usize| {
        let rest = Vec::from_iter(others.iter().copied().filter(|&it| it != other));
        Some(cost(one, other)? + least_cost(&rest, cost)?)
    };
    others.iter().filter_map(with).min()
}

fn meetings(pairings: &[Pairing]) -> BTreeSet<(Seed, Option<Seed>)> {
    pairings.iter().map(Pairing::meeting).collect()
}

/// Whether `rounds` can be paired, by trying every way. `left` are still to be paired in the first,
/// and `None` is the bye.
fn can_pair(
    all: &[Option<Seed>],
    left: &[Option<Seed>],
    met: &mut BTreeSet<(Seed, Option<Seed>)>,
    rounds: u32,
) -> bool {
    let Some((&Some(one), others)) = left.split_first() else {
        return rounds <= 1 || can_pair(all, all, met, rounds - 1);
    };
    others.iter().any(|&other| {
        let rest = Vec::from_iter(others.iter().copied().filter(|&it| it != other));
        met.insert((one, other)) && {
            let is_possible = can_pair(all, &rest, met, rounds);
            met.remove(&(one, other));
            is_possible
        }
    })
}

/// The lowest score that can have the bye so that `rounds` can be paired, this one first.
fn lowest_bye(field: usize, present: &[Seed], before: &[Pairing], rounds: u32) -> Option<u32> {
    let all = Vec::from_iter(present.iter().copied().map(Some).chain([None]));
    let can_have_it = |&&player: &&Seed| {
        let rest =
            Vec::from_iter(all.iter().copied().filter(|it| it.is_some_and(|it| it != player)));
        let mut met = meetings(before);
        met.insert((player, None)) && can_pair(&all, &rest, &mut met, rounds)
    };
    let table = tally(Format::Swiss, field, before);
    present.iter().filter(can_have_it).map(|&player| table[player].half_points).min()
}

/// Plays every round, and hands `check` the pairings before it and its own.
fn run(field: usize, asked: u32, seed: u64, mut check: impl FnMut(&[Pairing], &[Pairing])) {
    let (all, rounds) = (Vec::from_iter(0..field), swiss::rounds(field, asked));
    let mut pairings = Vec::new();
    for round in 1..=rounds {
        let paired = swiss::pair(field, &all, &pairings, (round, rounds)).expect("a pairing");
        assert_eq!(players(&paired), all);
        check(&pairings, &paired);
        pairings.extend(paired);
        play(&mut pairings, seed);
    }
    assert_eq!(meetings(&pairings).len(), pairings.len(), "a second meeting, or a second bye");
}

#[test]
fn rounds_are_enough_for_one_winner_and_no_more_than_the_field_can_play() {
    let asked = [(2, 0), (5, 0), (8, 0), (1000, 0), (2, 9), (5, 9), (6, 9), (1000, u32::MAX)];
    assert_eq!(asked.map(|(field, asked)| swiss::rounds(field, asked)), [1, 3, 3, 10, 1, 5, 5, 50]);
}

#[test]
fn the_top_half_meets_the_bottom_half_and_the_last_seed_gets_the_bye() {
    let paired = swiss::pair(7, &[0, 1, 2, 3, 4, 5, 6], &[], (1, 3)).unwrap();
    let seats = Vec::from_iter(paired.iter().map(|it| (it.first, it.second)));
    assert_eq!(seats, [(0, Some(3)), (4, Some(1)), (2, Some(5)), (6, None)]);
}

#[test]
fn a_large_field_is_paired_on_like_points() {
    run(301, 5, 1, |before, paired| {
        let (table, after) = (tally(Format::Swiss, 301, before), [before, paired].concat());
        let gap = |it: &Pairing| {
            Some(table[it.first].half_points.abs_diff(table[it.second?].half_points))
        };
        let groups = BTreeSet::from_iter(table.iter().map(|it| it.half_points)).len();
        assert!(paired.iter().filter_map(gap).sum::<u32>() <= groups as u32);
        assert!(matches!(worst_starts(301, &after), (..=2, ..=2)));
    });
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn the_bye_goes_to_the_lowest_score_for_which_the_rounds_can_be_paired(
        field in 3..=12_usize,
        asked in 2..=8_u32,
        leavers in prop::collection::vec(0..60_usize, 8),
        seed: u64,
    ) {
        let (mut present, mut pairings) = (Vec::from_iter(0..field), Vec::new());
        let rounds = swiss::rounds(field, asked);
        for (round, leaver) in (1..=rounds).zip(leavers) {
            present.retain(|&player| player != leaver);
            let Some(paired) = swiss::pair(field, &present, &pairings, (round, rounds)) else { break };
            if let Some(bye) = paired.iter().find(|it| it.second.is_none()) {
                // After withdrawals, fewer rounds may be possible than were promised.
                let mut possible = (1..=rounds - round + 1).rev();
                let lowest = possible.find_map(|it| lowest_bye(field, &present, &pairings, it));
                let score = tally(Format::Swiss, field, &pairings)[bye.first].half_points;
                prop_assert_eq!(Some(score), lowest, "round {}", round);
            }
            pairings.extend(paired);
            play(&mut pairings, seed);
        }
    }
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn the_library_finds_the_cheapest_pairs(
        half in 1..=5_usize,
        costs in prop::collection::vec(prop::option::of(prop_oneof![0..4_u32, 0..=MAX_COST]), 100),
    ) {
        let (count, cost) = (2 * half, |one: usize, other: usize| costs[one * 10 + other]);
        let edges = all_pairs(count).filter_map(|(one, other)| Some(((one, other), cost(one, other)?)));
        let total = |pairs: Vec<_>| pairs.into_iter().map(|(one, other)| cost(one, other).unwrap()).sum();
        prop_assert_eq!(cheapest(count, edges).map(total), least_cost(&Vec::from_iter(0..count), &cost));
    }

    #[test]
    fn every_round_that_is_promised_is_paired(field in 2..=14_usize, asked in 0..16_u32, seed: u64) {
        run(field, asked, seed, |_, _| ());
    }

    #[test]
    fn starts_are_within_two_and_never_three_in_a_row(field in 8..=40_usize, seed: u64) {
        run(field, (field as u32 / 2).min(9), seed, |before, paired| {
            assert!(matches!(worst_starts(field, &[before, paired].concat()), (..=2, ..=2)));
        });
    }

    #[test]
    fn no_fair_pairing_has_smaller_gaps(half in 2..=5_usize, seed: u64) {
        let field = 2 * half;
        run(field, half as u32, seed, |before, paired| {
            let (table, starts) = (tally(Format::Swiss, field, before), Starts::of_all(field, before));
            let (met, all) = (meetings(before), Vec::from_iter(0..field));
            let cost = |one: Seed, other: Seed| {
                let is_fair = seat(&starts, one, other).1 <= Unfairness::DueTheOtherSeat;
                let gap = table[one].half_points.abs_diff(table[other].half_points);
                (is_fair && !met.contains(&(one, Some(other)))).then_some(gap * gap)
            };
            let own = meetings(paired).into_iter().map(|(one, other)| cost(one, other?)).sum();
            assert_eq!(least_cost(&all, &cost), own);
        });
    }

    #[test]
    fn after_withdrawals_a_pairing_is_found_wherever_there_is_one(
        leavers in prop::collection::vec(0..20_usize, 9),
        seed: u64,
    ) {
        const FIELD: usize = 10;
        let (mut present, mut pairings) = (Vec::from_iter(0..FIELD), Vec::new());
        for (round, leaver) in (1..).zip(leavers) {
            present.retain(|&player| player != leaver);
            let (met, bye) = (meetings(&pairings), (present.len() % 2 == 1).then_some(FIELD));
            let may_meet = |one, other| (!met.contains(&(one, Some(other).filter(|&it| it < FIELD)))).then_some(0);
            let exists = least_cost(&Vec::from_iter(present.iter().copied().chain(bye)), &may_meet);
            let paired = swiss::pair(FIELD, &present, &pairings, (round, 9));
            prop_assert_eq!(paired.is_some(), exists.is_some() && present.len() > 1);
            let Some(paired) = paired else { break };
            prop_assert_eq!(&players(&paired), &present);
            prop_assert!(met.is_disjoint(&meetings(&paired)));
            pairings.extend(paired);
            play(&mut pairings, seed);
        }
    }
}
