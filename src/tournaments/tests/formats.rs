//! Round robins, knockouts and standings.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::{cases, play, players, worst_starts};
use crate::{
    api::tournament::Format,
    limits::MAX_ROUND_ROBIN_PLAYERS,
    tournaments::{
        knockout,
        pairing::{Pairing, PairingResult},
        round_robin,
        standings::standings,
    },
};

#[test]
fn in_a_round_robin_all_meet_once_in_each_seat_and_share_the_starts() {
    for field in 2..=MAX_ROUND_ROBIN_PLAYERS {
        let (rounds, mut pairings) = (round_robin::rounds(field), Vec::new());
        for round in 1..=2 * rounds {
            let paired = round_robin::pair(field, round);
            assert_eq!(players(&paired), Vec::from_iter(0..field));
            pairings.extend(paired);
            if round <= rounds + 3 {
                let (balance, streak) = worst_starts(field, &pairings);
                assert!(streak <= 2 && (balance <= 1 || round > rounds), "{field}, round {round}");
            }
            if round == rounds {
                let meetings = BTreeSet::from_iter(pairings.iter().map(Pairing::meeting));
                assert_eq!(meetings.len(), field * (field - 1) / 2 + field % 2 * field);
            }
        }
        let games =
            BTreeSet::from_iter(pairings.iter().filter_map(|it| Some((it.first, it.second?))));
        assert_eq!((games.len(), worst_starts(field, &pairings).0), (field * (field - 1), 0));
    }
}

#[test]
fn a_bracket_keeps_the_top_seeds_apart_and_gives_them_the_byes() {
    let meetings = Vec::from_iter(knockout::pair(6, &[], 1).iter().map(Pairing::meeting));
    assert_eq!(meetings, [(0, None), (3, Some(4)), (1, None), (2, Some(5))]);
}

#[test]
fn tie_breaks_are_sonneborn_berger_and_buchholz() {
    use PairingResult::{Draw, FirstWins, SecondWins};
    let games = [(0, 1, FirstWins), (2, 3, Draw), (0, 2, SecondWins), (1, 3, FirstWins)];
    let game = |(first, second, result)| Pairing { result, ..Pairing::new(1, first, Some(second)) };
    let pairings = [&games.map(game)[..], &[Pairing::new(1, 4, None)]].concat();
    let table = |format| {
        let rows = standings(format, 5, &pairings, |_| false).into_iter();
        Vec::from_iter(rows.map(|it| (it.rank, it.player, it.half_points, it.tie_break_quarters)))
    };
    let by_results = [(1, 2, 3, 5), (2, 0, 2, 4), (3, 1, 2, 2), (4, 3, 1, 3), (5, 4, 0, 0)];
    assert_eq!(table(Format::RoundRobin), by_results);
    let by_opponents = [(1, 2, 3, 6), (2, 0, 2, 10), (3, 1, 2, 6), (4, 4, 2, 0), (5, 3, 1, 10)];
    assert_eq!(table(Format::Swiss), by_opponents);
}

fn play_without_double_losses(pairings: &mut [Pairing], seed: u64) {
    play(pairings, seed);
    for pairing in pairings.iter_mut().filter(|it| it.result == PairingResult::BothLose) {
        pairing.result = PairingResult::SecondWins;
    }
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn a_knockout_halves_the_field_down_to_one_champion(field in 2..70_usize, seed: u64) {
        let (rounds, mut pairings) = (knockout::rounds(field), Vec::new());
        for round in 1..=rounds {
            let paired = knockout::pair(field, &pairings, round);
            prop_assert_eq!(paired.len(), 1 << (rounds - round));
            prop_assert!(round == 1 || paired.iter().all(|it| it.second.is_some()));
            pairings.extend(paired);
            play_without_double_losses(&mut pairings, seed);
            let drawn = pairings.iter().filter(|it| it.round == round && it.result == PairingResult::Draw);
            let swapped = Vec::from_iter(drawn.map(|it| Pairing::new(round, it.second.unwrap(), Some(it.first))));
            prop_assert_eq!(&knockout::replays(&pairings, round), &swapped);
            pairings.extend(swapped);
            play_without_double_losses(&mut pairings, seed);
            prop_assert_eq!(knockout::replays(&pairings, round), []);
        }
        // One first, one second, two thirds, four fifths, and so on.
        for (above, standing) in standings(Format::Knockout, field, &pairings, |_| false).iter().enumerate() {
            prop_assert_eq!(standing.rank, above.checked_ilog2().map_or(1, |power| (1 << power) + 1));
        }
    }

    #[test]
    fn where_both_lose_their_place_in_the_bracket_stays_empty(field in 2..40_usize, seed: u64) {
        let mut pairings = knockout::pair(field, &[], 1);
        let mut places = Vec::from_iter(pairings.iter().map(|it| Vec::from_iter(it.players())));
        for round in 1..knockout::rounds(field) {
            play(&mut pairings, seed);
            pairings.extend(knockout::replays(&pairings, round));
            play(&mut pairings, seed);
            let goes_on = |&player: &usize| {
                let last = pairings.iter().rfind(|it| it.players().any(|it| it == player)).unwrap();
                match last.result {
                    PairingResult::BothLose => false,
                    PairingResult::Draw => last.meeting().0 == player,
                    result => (result == PairingResult::SecondWins) != (last.first == player),
                }
            };
            places = places.chunks(2).map(|two| two.concat().into_iter().filter(goes_on).collect()).collect();
            places.iter_mut().for_each(|tie| tie.sort_unstable());
            let paired = knockout::pair(field, &pairings, round + 1);
            let due = places.iter().filter_map(|tie| Some((*tie.first()?, tie.get(1).copied())));
            prop_assert_eq!(Vec::from_iter(paired.iter().map(Pairing::meeting)), Vec::from_iter(due));
            pairings.extend(paired);
        }
    }

    #[test]
    fn standings_count_every_result_and_ignore_their_order(field in 2..12_usize, seed: u64) {
        let rounds = round_robin::rounds(field);
        let mut pairings = Vec::from_iter((1..=rounds).flat_map(|it| round_robin::pair(field, it)));
        play(&mut pairings, seed);
        let table = standings(Format::RoundRobin, field, &pairings, |_| false);
        for own in &table {
            prop_assert_eq!(own.wins + own.draws + own.losses, field as u32 - 1);
            prop_assert_eq!(own.half_points, 2 * own.wins + own.draws);
            let merit = (own.half_points, own.tie_break_quarters);
            let above = table.iter().filter(|it| (it.half_points, it.tie_break_quarters) > merit);
            prop_assert_eq!(own.rank as usize, above.count() + 1);
        }
        pairings.reverse();
        prop_assert_eq!(standings(Format::RoundRobin, field, &pairings, |_| false), table);
    }
}
