use std::collections::BTreeMap;

use rand::RngExt;

use super::*;
use crate::games::battleship::{
    fleet::{Berth, Ship},
    placement::{check, complete, is_free},
    settings::ShipId,
};

#[test]
fn seats_place_in_either_order_and_then_the_first_seat_fires() {
    for (first, early) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        let state = Battleship::start(&Arc::new(classic()), 2, seat(first));
        let mut game = Match { state, chance: Chance::seeded(1) };
        assert_eq!(game.to_move(), [0, 1]);
        game.play(early, ROWS);
        assert_eq!(game.to_move(), [1 - early]);
        assert_eq!(game.seen_by(Viewer::SPECTATOR).phase(), pb::battleship_state::Phase::Placement);
        game.play(1 - early, "auto");
        assert_eq!(game.to_move(), [first]);
        assert_eq!(game.seen_by(Viewer::SPECTATOR).phase(), pb::battleship_state::Phase::Battle);
    }
}

#[test]
fn refusals_say_what_to_fix() {
    let cases = [
        ("Carrier C1 h, Cruiser A3 v, auto", "Cruiser overlaps Carrier at C3"),
        ("Carrier A7 h, auto", "Carrier runs off the board: it needs 5 cells from A7 to the right"),
        ("Destroyer J1 v, auto", "Destroyer runs off the board: it needs 2 cells from J1 down"),
        ("Carrier A1 h, carrier B1 h, auto", "Carrier is placed twice"),
        ("Carrier A1 h, Cruiser B1 h", "the fleet lacks Battleship, Submarine, Destroyer:"),
        ("Canoe A1 h, auto", "there is no ship \"Canoe\": the fleet is Carrier, Battleship,"),
        ("B7", "no shot is fired until both fleets are placed"),
    ];
    for (text, message) in cases {
        let refusal = Match::new(classic()).refusal(0, text);
        assert!(refusal.starts_with(message), "{refusal}");
    }
    assert!(Match::placed(classic(), ROWS).refusal(0, "auto").contains("already placed"));
}

#[test]
fn chance_places_only_the_ships_left_out() {
    let mut event = Match::new(classic()).play(0, "destroyer I10 v, auto");
    let ships = &fleet_in(&mut event).ships;
    let names: Vec<_> = ships.iter().map(|ship| &ship.name).collect();
    assert_eq!(names, ["Carrier", "Battleship", "Cruiser", "Submarine", "Destroyer"]);
    assert_eq!(ships[4].bow, Some(pb::Cell { row: 8, column: 9 }));
}

#[test]
fn every_whole_fleet_is_equally_likely() {
    // The long ship leaves the short one 12 berths from the middle row and 22 from an outer one.
    // Placing them one after the other would put it in each of its berths equally often.
    let settings = numbered(Variant::Classic, 5, &[5, 3]);
    let (chance, draws) = (&mut Chance::seeded(1), 20_000);
    let mut by_line = BTreeMap::new();
    for _ in 0..draws {
        let bow = complete(&settings, &[], true, chance).unwrap()[0].berth.bow();
        *by_line.entry(bow.row() + bow.column()).or_insert(0.0) += 1.0 / f64::from(draws);
    }
    let ways = [22.0, 17.0, 12.0, 17.0, 22.0];
    for (share, ways) in by_line.values().zip(ways) {
        assert!((share - ways / 90.0_f64).abs() < 0.01, "{by_line:?}");
    }
}

#[test]
fn the_densest_fleets_can_be_placed_at_random() {
    let fleets: [(u32, &[u32]); 5] = [
        (5, &[5, 5, 2]),
        (10, &[10; 5]),
        (12, &[12, 12, 7, 7, 7, 7, 7, 7, 5, 1]),
        (20, &[20; 10]),
        (26, &[26; 10]),
    ];
    for (side, lengths) in fleets {
        let settings = numbered(Variant::Classic, side, lengths);
        let [a, b] = [1, 2].map(|seed| complete(&settings, &[], true, &mut Chance::seeded(seed)));
        assert_ne!(a, b);
        for ships in [a, b] {
            assert_eq!(check(&settings, &ships.unwrap()), Ok(vec![]));
        }
    }
}

#[test]
fn a_placement_that_leaves_no_room_is_refused() {
    let mut game = Match::new(numbered(Variant::Classic, 6, &[6, 5, 5]));
    let refusal = game.refusal(0, "S1 A1 h, S2 B6 v, auto");
    assert!(refusal.starts_with("found no room for S0"), "{refusal}");
}

fn can_complete(settings: &Settings, ships: &[Ship], missing: &[ShipId]) -> bool {
    let Some((&id, later)) = missing.split_first() else { return true };
    Berth::all(settings.length(id), settings.side())
        .filter(|&berth| is_free(berth, ships))
        .any(|berth| can_complete(settings, &[ships, &[Ship { id, berth }]].concat(), later))
}

#[test]
fn a_partial_fleet_is_accepted_exactly_when_some_completion_exists() {
    let settings = numbered(Variant::Classic, 8, &[5, 5, 4, 8, 8, 2]);
    let (chance, mut refused) = (&mut Chance::seeded(1), 0);
    for _ in 0..200 {
        let mut ships = Vec::new();
        for id in settings.ships().take(3) {
            let length = settings.length(id);
            let berth = Berth::numbered(chance.random_range(0..Berth::count(length, 8)), length, 8);
            ships.extend(is_free(berth, &ships).then_some(Ship { id, berth }));
        }
        let possible = can_complete(&settings, &ships, &check(&settings, &ships).unwrap());
        assert_eq!(complete(&settings, &ships, true, chance).is_ok(), possible, "{ships:?}");
        refused += u32::from(!possible);
    }
    assert!((1..200).contains(&refused), "{refused}");
}
