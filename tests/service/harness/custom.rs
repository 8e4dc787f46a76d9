//! Custom games: the examples, scripts written for one test, and their JSON.

use std::sync::LazyLock;

use prost::Message;
use prost_reflect::{DynamicMessage, ReflectMessage};
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
pub use serde_json::json;
use tidelog::custom::CustomGame;

use crate::proto::*;

pub const EXAMPLE_GAMES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/games");

#[path = "../../../examples/games/pig.rs"]
#[expect(dead_code, reason = "its `main`")]
mod pig;

/// The scripts and the game in Rust, which every test's server offers.
pub fn example_games() -> Vec<CustomGame> {
    static GAMES: LazyLock<Vec<CustomGame>> = LazyLock::new(|| {
        let scripts = CustomGame::load(EXAMPLE_GAMES).unwrap();
        scripts.into_iter().chain([CustomGame::new(pig::Pig).unwrap()]).collect()
    });
    GAMES.clone()
}

/// The text of an open game named `count`, in which the seats add 1 or 2 until the sum reaches 10.
/// `parts` add to it, or replace its own.
pub fn counting(parts: &str) -> String {
    format!(
        "const count = {{
  name: 'count', seats: [2, 4], open: true,
  setup: ({{ seats, first }}) => ({{ seats, sum: 0, turn: first, points: Array(seats).fill(0) }}),
  toMove: (state) => (state.sum < 10 ? [state.turn] : []),
  moves: () => [1, 2],
  play(state, seat, move) {{ state.sum += move; state.points[seat] += move; state.turn = (seat + 1) % state.seats; }},
  scores: (state) => state.points,
}};
export default {{ ...count,
{parts}
}};"
    )
}

pub fn script(text: &str) -> CustomGame {
    CustomGame::from_script("count.js", text).unwrap()
}

/// Seat 0 starts.
pub fn custom(name: &str) -> Settings {
    let rules = CustomRules { name: name.into(), ..Default::default() };
    let rules = Some(settings::Rules::Custom(rules));
    Settings { first_seat: Some(0), rules, ..Default::default() }
}

pub fn with_options(options: serde_json::Value, mut settings: Settings) -> Settings {
    if let (Some(settings::Rules::Custom(rules)), Some(prost_types::value::Kind::StructValue(it))) =
        (&mut settings.rules, to_wire(options).kind)
    {
        rules.options = Some(it);
    }
    settings
}

pub fn to_wire(value: serde_json::Value) -> prost_types::Value {
    let message = DynamicMessage::deserialize(prost_types::Value::default().descriptor(), value);
    prost_types::Value::decode(&*message.unwrap().encode_to_vec()).unwrap()
}

/// With whole numbers as integers, and null for no value.
pub fn from_wire(value: &Option<prost_types::Value>) -> serde_json::Value {
    let text = value.as_ref().map(|it| serde_json::to_string(&it.transcode_to_dynamic()).unwrap());
    let text = text.unwrap_or("null".into()) + " ";
    let whole =
        [",", "]", "}", " "].iter().fold(text, |text, end| text.replace(&format!(".0{end}"), end));
    serde_json::from_str(&whole).unwrap()
}

pub fn custom_move(value: prost_types::Value) -> r#move::Kind {
    r#move::Kind::Custom(CustomMove { value: Some(value) })
}

#[track_caller]
pub fn custom_state(game: &Game) -> &CustomState {
    match &game.state {
        Some(game::State::Custom(state)) => state,
        other => panic!("not a position of a custom game: {other:?}"),
    }
}

#[track_caller]
pub fn view_of(game: &Game) -> serde_json::Value {
    from_wire(&custom_state(game).view)
}

#[track_caller]
pub fn custom_event(event: &Event) -> &CustomEvent {
    match &event.kind {
        Some(event::Kind::Custom(event)) => event,
        other => panic!("not an event of a custom game: {other:?}"),
    }
}

#[track_caller]
pub fn version_of(game: &Game) -> &str {
    match &game.settings.as_ref().unwrap().rules {
        Some(settings::Rules::Custom(rules)) => &rules.version,
        other => panic!("not a custom game: {other:?}"),
    }
}

/// `game` must show the seat's legal moves.
pub fn random_choice(game: &Game, seat: usize, rng: &mut ChaCha8Rng) -> r#move::Kind {
    let own = custom_state(game).choices.iter().find(|choices| choices.seat as usize == seat);
    r#move::Kind::Custom(own.expect("the seat's choices").moves.choose(rng).unwrap().clone())
}
