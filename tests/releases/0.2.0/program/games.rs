//! `tidelog::custom`: a game with every part, one with only those that are needed, and a script.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use tidelog::custom::{CustomGame, Game, Level, LoadError, Random, Refusal, Start, Value, json};

use crate::{is_cloned, is_error};

const SCRIPT: &str = r#"export default {
  name: "once", seats: [1, 1], open: true,
  setup: ({ first, random }) => ({ turn: first, lot: random.shuffle([random.int(6)]) }),
  toMove: ({ turn }) => (turn === null ? [] : [turn]),
  play(state, seat, move) { if (move !== "go") throw new Refusal("say go"); state.turn = null; },
  scores: () => [0],
};"#;

pub fn load() -> Result<Vec<CustomGame>, LoadError> {
    is_cloned::<CustomGame>();
    is_cloned::<Start>();
    is_error::<LoadError>();
    is_error::<Refusal>();
    let missing: Result<Vec<CustomGame>, LoadError> = CustomGame::load("no such file.js");
    assert!(missing.is_err());
    let script = CustomGame::from_script("once.js", SCRIPT)?;
    assert_eq!((script.name(), script.version().len()), ("once", 64));
    Ok(vec![CustomGame::new(Guess)?, CustomGame::new(Bare)?, script])
}

#[derive(Serialize, Deserialize)]
pub struct Table {
    secret: usize,
    turn: usize,
    winner: Option<usize>,
}

/// The first to name the secret number wins.
pub struct Guess;

impl Game for Guess {
    type State = Table;
    type Move = usize;
    type View = (usize, Option<usize>);

    const NAME: &str = "guess";
    const TITLE: &str = "Guess";
    const VERSION: &str = "1";
    const SEATS: RangeInclusive<usize> = 2..=2;
    const OPEN: bool = false;

    fn setup(&self, start: &Start, random: &mut Random) -> Result<Table, Refusal> {
        let &Start { seats, first, ref options, .. } = start;
        if seats != 2 || *options != json!({}) {
            return Err(Refusal::new("it takes no options"));
        }
        let mut numbers = [0, 1, 2];
        random.shuffle(&mut numbers);
        Ok(Table { secret: numbers[0], turn: first, winner: None })
    }

    fn to_move(&self, table: &Table) -> Vec<usize> {
        Vec::from_iter(table.winner.is_none().then_some(table.turn))
    }

    fn play(
        &self,
        table: &mut Table,
        seat: usize,
        named: usize,
        _: &mut Random,
    ) -> Result<Value, Refusal> {
        (table.turn, table.winner) = (1 - seat, (named == table.secret).then_some(seat));
        Ok(json!(named))
    }

    fn scores(&self, table: &Table) -> Vec<i32> {
        [0, 1].map(|seat| i32::from(table.winner == Some(seat))).into()
    }

    fn view(&self, table: &Table, _: Option<usize>) -> Option<Self::View> {
        Some((table.turn, table.winner))
    }

    fn moves(&self, _: &Table, _: usize) -> Option<Vec<usize>> {
        Some(vec![0, 1, 2])
    }

    fn leave(&self, table: &mut Table, seat: usize) -> bool {
        table.winner = Some(1 - seat);
        true
    }

    fn parse(&self, text: &str, _: &Self::View, _: usize) -> Option<Result<usize, Refusal>> {
        Some(text.parse().map_err(|_| Refusal::new(String::from("type a number"))))
    }

    fn text(&self, named: &usize) -> Option<String> {
        Some(named.to_string())
    }

    fn draw(&self, (turn, _): &Self::View, _: Option<usize>) -> Option<String> {
        Some(format!("Seat {turn} guesses"))
    }

    fn svg(&self, _: &Self::View, _: Option<usize>) -> Option<String> {
        Some(r#"<svg viewBox="0 0 9 9"><rect width="9" height="9"/></svg>"#.into())
    }

    fn guess(&self, &(turn, winner): &Self::View, _: usize, random: &mut Random) -> Option<Table> {
        Some(Table { secret: random.int(3), turn, winner })
    }

    fn bot(&self, _: &Self::View, _: usize, level: Level, random: &mut Random) -> Option<usize> {
        Some(if level == Level::Expert { 0 } else { random.int(3) })
    }
}

/// A later release may need nothing more of a game than this.
struct Bare;

impl Game for Bare {
    type State = Value;
    type Move = ();
    type View = Value;

    const NAME: &str = "bare";
    const VERSION: &str = "1";
    const SEATS: RangeInclusive<usize> = 1..=1;
    const OPEN: bool = true;

    fn setup(&self, _: &Start, _: &mut Random) -> Result<Value, Refusal> {
        Ok(json!({ "over": false }))
    }

    fn to_move(&self, state: &Value) -> Vec<usize> {
        Vec::from_iter((state["over"] == false).then_some(0))
    }

    fn play(&self, state: &mut Value, _: usize, (): (), _: &mut Random) -> Result<Value, Refusal> {
        state["over"] = true.into();
        Ok(Value::Null)
    }

    fn scores(&self, _: &Value) -> Vec<i32> {
        vec![0]
    }
}
