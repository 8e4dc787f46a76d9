//! What there is to draw, checked once, so that no message from a server can panic a picture.

use crate::{
    api::{self as pb, battleship_event, battleship_state::Side},
    games::{
        battleship::{
            fleet::{Berth, Ship},
            settings::{Settings, ShipId, Variant},
            shots::{Outcome, Shot},
            wire::{read_rules, read_ship, read_shot},
            wording::counted,
        },
        shared::{
            cell::{Cell, Cells},
            names::seat_name,
        },
    },
};

pub struct Scene {
    pub settings: Settings,
    /// By seat.
    pub waters: [Waters; 2],
}

/// One seat's grid: its ships, and the shots that it took.
pub struct Waters {
    pub owner: String,
    /// "to fire", "wins" and the like, or nothing.
    pub status: &'static str,
    /// A summary of the shots that this seat has fired.
    pub score: String,
    /// The seat's ships. Empty while they are secret.
    pub ships: Vec<Ship>,
    pub shots: Vec<Shot>,
    /// The cells that each sunk ship must lie on, as anyone can work out from the shots.
    wrecks: Vec<(ShipId, Cells)>,
}

impl Scene {
    pub fn of(game: &pb::Game) -> Self {
        let settings = settings_of(game);
        let waters = [0, 1].map(|seat| {
            let fleet = side_of(game, seat).and_then(|side| side.fleet.as_ref());
            let ships = fleet.iter().flat_map(|fleet| &fleet.ships);
            let shots_by = |seat| read_shots(&settings, side_of(game, seat).map(|it| &it.shots));
            let (fired, taken) = (shots_by(seat), shots_by(1 - seat));
            let hits = fired.iter().filter(|shot| shot.outcome != Outcome::Miss).count();
            Waters {
                owner: seat_name(game, seat),
                status: status(game, seat),
                score: format!(
                    "scored {} in {}",
                    counted(hits, "hit"),
                    counted(fired.len(), "shot")
                ),
                ships: ships.filter_map(|ship| read_ship(&settings, ship).ok()).collect(),
                wrecks: wrecks(&settings, &taken),
                shots: taken,
            }
        });
        Self { settings, waters }
    }
}

impl Waters {
    pub fn outcome_at(&self, cell: Cell) -> Option<Outcome> {
        self.shots.iter().find(|shot| shot.target == cell).map(|shot| shot.outcome)
    }

    /// The ship that the viewer sees on this cell, or can know of.
    pub fn ship_at(&self, cell: Cell) -> Option<ShipId> {
        let seen = self.ships.iter().find(|ship| ship.berth.covers(cell)).map(|ship| ship.id);
        seen.or_else(|| match self.outcome_at(cell)? {
            Outcome::Miss => None,
            Outcome::Hit(None) => self.wrecks.iter().find(|it| it.1.contains(cell)).map(|it| it.0),
            Outcome::Hit(ship) => ship,
            Outcome::Sunk(ship) => Some(ship),
        })
    }

    pub fn is_sunk(&self, ship: ShipId) -> bool {
        self.shots.iter().any(|shot| shot.outcome == Outcome::Sunk(ship))
    }

    /// How many hits the viewer knows this ship to have taken.
    pub fn damage(&self, settings: &Settings, ship: ShipId) -> u32 {
        let length = settings.length(ship);
        let hits = self.shots.iter().filter(|shot| self.ship_at(shot.target) == Some(ship));
        if self.is_sunk(ship) { length } else { length.min(hits.count() as u32) }
    }
}

fn wrecks(settings: &Settings, shots: &[Shot]) -> Vec<(ShipId, Cells)> {
    let wreck = |ship| {
        let sinking = shots.iter().position(|shot| shot.outcome == Outcome::Sunk(ship))?;
        let nameless = shots[..sinking].iter().filter(|shot| shot.outcome == Outcome::Hit(None));
        let hits: Cells = nameless.chain([&shots[sinking]]).map(|shot| shot.target).collect();
        Berth::all(settings.length(ship), settings.side())
            .filter(|berth| berth.covers(shots[sinking].target))
            .map(|berth| berth.cells().collect::<Cells>())
            .filter(|&cells| (cells - hits).is_empty())
            .reduce(|a, b| a & b)
            .map(|cells| (ship, cells))
    };
    settings.ships().filter_map(wreck).collect()
}

/// A letter for each ship, from its name where one is free. X and O are left to hits and misses.
pub fn keys(settings: &Settings) -> Vec<char> {
    let mut keys = Vec::new();
    for ship in settings.ships() {
        let letters = settings.name(ship).chars().map(|c| c.to_ascii_uppercase()).chain('A'..='Z');
        let mut usable = letters.filter(|c| c.is_ascii_uppercase() && !"XO".contains(*c));
        keys.extend(usable.find(|c| !keys.contains(c)));
    }
    keys
}

pub fn settings_of(game: &pb::Game) -> Settings {
    let read = match game.settings.as_ref().and_then(|settings| settings.rules.as_ref()) {
        Some(pb::settings::Rules::Battleship(rules)) => read_rules(rules).ok(),
        _ => None,
    };
    read.unwrap_or_else(|| Settings::standard(Variant::Classic))
}

pub fn side_of(game: &pb::Game, seat: u32) -> Option<&Side> {
    match &game.state {
        Some(pb::game::State::Battleship(state)) => state.sides.get(seat as usize),
        _ => None,
    }
}

pub fn kind_of(event: &pb::Event) -> Option<&battleship_event::Kind> {
    match &event.kind {
        Some(pb::event::Kind::Battleship(event)) => event.kind.as_ref(),
        _ => None,
    }
}

/// The shots that are valid, and no more of them than the board has cells.
pub fn read_shots(settings: &Settings, shots: Option<&Vec<pb::Shot>>) -> Vec<Shot> {
    let shots = shots.into_iter().flatten().take(settings.board().len());
    shots.filter_map(|shot| read_shot(settings, shot).ok()).collect()
}

fn status(game: &pb::Game, seat: u32) -> &'static str {
    let placed = side_of(game, seat).is_some_and(|side| side.fleet.is_some());
    match &game.outcome {
        Some(outcome) if outcome.winners == [seat] => "wins",
        None if game.seats_to_move.contains(&seat) && placed => "to fire",
        None if game.seats_to_move.contains(&seat) => "to place",
        _ => "",
    }
}
