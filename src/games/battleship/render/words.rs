//! Events, prompts and help as sentences.

use super::scene::{keys, kind_of, read_shots, settings_of, side_of};
use crate::{
    api::{self as pb, battleship_event::Kind},
    games::{
        battleship::{
            settings::{Naming, Settings, ShipId, Variant},
            shots::{Outcome, Shot},
            wording::{cell_text, counted, row_letter},
        },
        shared::{
            cell::Cells,
            names::{look_alikes, seat_name},
        },
    },
    rules::appearance::is_invisible,
};

pub fn describe(game: &pb::Game, event: &pb::Event) -> String {
    let (name, settings) = (seat_name(game, event.seat()), settings_of(game));
    let Some(Kind::ShotsFired(fired)) = kind_of(event) else {
        return format!("{name} places a fleet.");
    };
    let result = |shot: &Shot| match shot.outcome {
        Outcome::Miss => "miss".into(),
        Outcome::Hit(None) => "hit".into(),
        Outcome::Hit(Some(ship)) => format!("hit on {}", ship_name(&settings, ship)),
        Outcome::Sunk(ship) => format!("{} sunk", ship_name(&settings, ship)),
    };
    match read_shots(&settings, Some(&fired.shots)).as_slice() {
        [shot] => format!("{name} fires at {}: {}.", cell_text(shot.target), result(shot)),
        salvo => {
            let each = |shot: &Shot| format!("{} {}", cell_text(shot.target), result(shot));
            let results: Vec<_> = salvo.iter().map(each).collect();
            format!("{name} fires a salvo: {}.", results.join(", "))
        }
    }
}

/// The ship's name, with its letter on the board where the name alone would not tell which it is.
fn ship_name(settings: &Settings, ship: ShipId) -> String {
    let names: Vec<_> = settings.ships().map(|id| settings.name(id)).collect();
    let (name, key) = (settings.name(ship), keys(settings)[ship.index()]);
    if is_invisible(name) {
        format!("ship {key}")
    } else if look_alikes(&names)[ship.index()] {
        format!("{name} ({key})")
    } else {
        name.into()
    }
}

pub fn prompt(game: &pb::Game, seat: u32) -> String {
    let settings = settings_of(game);
    let Some(side) = side_of(game, seat).filter(|side| side.fleet.is_some()) else {
        return format!(
            "Place your fleet, like \"{}\", or just \"auto\"",
            example_fleet(&settings)
        );
    };
    let fired: Cells =
        read_shots(&settings, Some(&side.shots)).iter().map(|it| it.target).collect();
    let due = (side.shots_per_turn as usize).clamp(1, settings.ships().len());
    let example: Vec<_> = (settings.board() - fired).iter().take(due).map(cell_text).collect();
    format!("Fire {}, like \"{}\"", counted(due, "shot"), example.join(" "))
}

pub fn help(settings: &Settings) -> String {
    let each = |ship| format!("{} {}", settings.name(ship), settings.length(ship));
    let fleet = settings.ships().map(each).collect::<Vec<_>>().join(", ");
    let (last_row, side) = (row_letter(settings.side() - 1), settings.side());
    let example = example_fleet(settings);
    let turn = match settings.variant {
        Variant::Classic => "Fire one shot a turn, like \"B4\".",
        Variant::Salvo => "Fire one shot for each of your ships afloat, like \"A1 C4 E2\".",
    };
    let naming = match settings.naming {
        Naming::OnSinking => "A ship is named when it sinks.",
        Naming::OnHit => "Each hit names its ship.",
    };
    format!(
        "Sink the other fleet before yours is sunk. Each has {fleet}.\n\
         A cell is a row letter and a column number, from A1 to {last_row}{side}.\n\
         Place a ship by its name, its top or left cell, and h (across) or v (down).\n\
         Ships may touch. \"auto\" places all that you leave out: \"{example}\".\n\
         {turn} {naming}"
    )
}

fn example_fleet(settings: &Settings) -> String {
    let rows = settings.ships().zip(['A', 'C']);
    let ships: String = rows.map(|(id, row)| format!("{} {row}1 h, ", settings.name(id))).collect();
    ships + "auto"
}
