//! What the fuzz targets and the fault simulation must know of each game.

use crate::api::{self as pb, battleship_rules::Variant, settings::Rules};

/// Rules for games that are quick to play, each with a number of seats.
pub fn small_games() -> Vec<(Rules, usize)> {
    let battleship = |variant: Variant| {
        let ship = |(name, length): (&str, u32)| pb::ShipClass { name: name.into(), length };
        Rules::Battleship(pb::BattleshipRules {
            variant: variant.into(),
            board_size: 5,
            fleet: [("Junk", 5), ("Dhow", 4), ("Sea Skiff", 3)].map(ship).into(),
            ..Default::default()
        })
    };
    let generator = pb::blue_lagoon_rules::Generator { rows: 9, islands: 3, seed: Some(1) };
    let lagoon = Rules::BlueLagoon(pb::BlueLagoonRules {
        board: Some(pb::blue_lagoon_rules::Board::Generate(generator)),
        ..Default::default()
    });
    vec![
        (battleship(Variant::Classic), 2),
        (battleship(Variant::Salvo), 2),
        (lagoon.clone(), 2),
        (lagoon, 3),
    ]
}

/// The same for the example scripts.
#[cfg(test)]
pub fn example_games() -> [(Rules, usize); 4] {
    let named = |name| Rules::Custom(pb::CustomRules::default().with_name(name));
    [("connect-four", 2), ("crazy-eights", 3), ("lighthouses", 2), ("quayside", 2)]
        .map(|(name, seats)| (named(name), seats))
}

/// Who keeps a secret.
#[cfg(test)]
pub enum SecretOwner {
    Seat(usize),
    /// No seat knows the secret. Only an exported record shows it.
    Server,
}

/// The secrets that these messages hold, read straight from the API's fields.
#[cfg(test)]
pub fn secrets_in(events: &[pb::Event], game: Option<&pb::Game>) -> Vec<SecretOwner> {
    use pb::{
        battleship_event::Kind::FleetPlaced, blue_lagoon_event::Kind::PhaseStarted, event::Kind,
    };

    let is_shown = |fleet: &pb::Fleet| !fleet.ships.is_empty() || !fleet.salt.is_empty();
    // The moves of Connect Four are numbers, and no secret.
    let is_card = |text: &String| text.contains(char::is_alphabetic);
    let in_event = |event: &pb::Event| match event.kind.as_ref()? {
        Kind::Created(created) => created.seed.map(|_| SecretOwner::Server),
        Kind::Battleship(pb::BattleshipEvent { kind: Some(FleetPlaced(fleet)) }) => {
            is_shown(fleet).then_some(SecretOwner::Seat(event.seat() as usize))
        }
        Kind::BlueLagoon(pb::BlueLagoonEvent { kind: Some(PhaseStarted(phase)) }) => {
            (phase.next_deal.is_some() || !phase.next_salt.is_empty())
                .then_some(SecretOwner::Server)
        }
        Kind::Custom(it) if !it.change.is_empty() || !it.draws.is_empty() => {
            Some(SecretOwner::Server)
        }
        Kind::Custom(it) => {
            is_card(&it.move_text).then_some(SecretOwner::Seat(event.seat() as usize))
        }
        _ => None,
    };
    let mut secrets: Vec<SecretOwner> = events.iter().filter_map(in_event).collect();
    let told_of = events.iter().flat_map(|event| seats_told_of(event, game));
    secrets.extend(told_of.map(|seat| SecretOwner::Seat(seat as usize)));
    if let Some(pb::game::State::Battleship(state)) = game.and_then(|game| game.state.as_ref()) {
        let shown = |&seat: &usize| state.sides[seat].fleet.as_ref().is_some_and(is_shown);
        secrets.extend((0..state.sides.len()).filter(shown).map(SecretOwner::Seat));
    }
    if let Some(pb::game::State::Custom(state)) = game.and_then(|game| game.state.as_ref()) {
        let seats = 0..game.map_or(0, |game| game.seats.len());
        secrets.extend(seats.filter(|_| state.state.is_some()).map(SecretOwner::Seat));
        let cards = state.choices.iter().filter(|choices| choices.texts.iter().any(is_card));
        let game = game.unwrap();
        let at_night = game.seats_to_move.iter().filter(|_| state.phase.starts_with("night"));
        let movers = at_night.chain(&game.seats_that_may_move).copied();
        let seats = cards.map(|choices| choices.seat).chain(state.seat).chain(movers);
        secrets.extend(seats.map(|seat| SecretOwner::Seat(seat as usize)));
    }
    secrets
}

/// The seats whose private line or secret turn an event shows, or the position after it. The
/// simulation's own game says when it is night, and has no line for several seats.
#[cfg(test)]
fn seats_told_of(event: &pb::Event, game: Option<&pb::Game>) -> Vec<u32> {
    let Some(pb::event::Kind::Custom(custom)) = &event.kind else { return Vec::new() };
    let says = |text: &str| custom.lines.iter().any(|line| line.text == text);
    let mut seats = Vec::from_iter(custom.lines.iter().flat_map(|line| line.to.clone()));
    seats.extend(event.seat.filter(|_| says("Something stirs.")));
    if says("It is night.") {
        let after = game.filter(|game| game.sequence == event.sequence);
        seats.extend(
            event.seats_to_move.iter().chain(after.iter().flat_map(|it| &it.seats_to_move)),
        );
    }
    seats
}
