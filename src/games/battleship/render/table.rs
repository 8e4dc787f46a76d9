//! Moves as rows of a table.

use super::scene::{kind_of, read_shots, settings_of};
use crate::{
    api::{self as pb, battleship_event::Kind},
    games::battleship::{
        notation,
        rules::Move,
        shots::{Outcome, Shot},
        wire::read_ship,
    },
    rules::MoveRow,
};

pub fn move_row(game: &pb::Game, event: &pb::Event) -> Option<MoveRow> {
    let settings = settings_of(game);
    Some(match kind_of(event)? {
        Kind::FleetPlaced(fleet) => {
            let ships = fleet.ships.iter().filter_map(|ship| read_ship(&settings, ship).ok());
            let placed = Move::PlaceFleet { ships: ships.collect(), fill_randomly: false };
            MoveRow { text: notation::write(&settings, &placed), ..Default::default() }
        }
        Kind::ShotsFired(fired) => {
            let shots = read_shots(&settings, Some(&fired.shots));
            let targets = Move::Fire(shots.iter().map(|shot| shot.target).collect());
            let result = |shot: &Shot| match shot.outcome {
                Outcome::Miss => "miss",
                Outcome::Hit(_) => "hit",
                Outcome::Sunk(_) => "sunk",
            };
            MoveRow {
                text: notation::write(&settings, &targets),
                cell: shots.first().filter(|_| shots.len() == 1).map(|shot| shot.target.into()),
                result: shots.iter().map(result).collect::<Vec<_>>().join(" "),
            }
        }
    })
}
