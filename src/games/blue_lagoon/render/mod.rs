//! Blue Lagoon in pictures and words.

mod words;

use super::BlueLagoon;
use crate::{
    domain::Depict,
    games::names::seat_name,
    proto::{self as pb, settings::Rules},
};

impl Depict for BlueLagoon {
    fn presets() -> Vec<(&'static str, Rules)> {
        vec![("blue-lagoon", Rules::BlueLagoon(pb::BlueLagoonRules::default()))]
    }

    fn text(game: &pb::Game) -> String {
        let line = |(seat, score): (u32, &pb::Score)| {
            format!("{}: {}\n", seat_name(game, seat), score.total)
        };
        (0..).zip(&game.scores).map(line).collect()
    }

    fn svg(_: &pb::Game, _: Option<&pb::Event>) -> String {
        r#"<svg xmlns="http://www.w3.org/2000/svg"/>"#.into()
    }

    fn describe(game: &pb::Game, event: &pb::Event) -> String {
        words::describe(game, event)
    }

    fn prompt(game: &pb::Game, _seat: u32) -> String {
        words::prompt(game)
    }

    fn help(game: &pb::Game) -> String {
        words::help(game)
    }
}
