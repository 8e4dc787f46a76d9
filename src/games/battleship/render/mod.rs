//! Battleship in words and pictures.

mod scene;
mod svg;
mod table;
mod text;
mod words;

use super::Battleship;
use crate::{
    api::{self as pb, battleship_rules::Variant},
    rules::{MoveRow, Render},
};

impl Render for Battleship {
    fn presets(&self) -> Vec<(&str, pb::settings::Rules)> {
        let rules = |variant: Variant| {
            let rules = pb::BattleshipRules { variant: variant.into(), ..Default::default() };
            pb::settings::Rules::Battleship(rules)
        };
        vec![("battleship", rules(Variant::Classic)), ("salvo", rules(Variant::Salvo))]
    }

    fn text(&self, game: &pb::Game) -> String {
        text::draw(game)
    }

    fn svg(&self, game: &pb::Game, last_move: Option<&pb::Event>) -> String {
        svg::draw(game, last_move)
    }

    fn describe(&self, game: &pb::Game, event: &pb::Event) -> String {
        words::describe(game, event)
    }

    fn move_row(&self, game: &pb::Game, event: &pb::Event) -> MoveRow {
        table::move_row(game, event).unwrap_or_default()
    }

    fn prompt(&self, game: &pb::Game, seat: u32) -> String {
        words::prompt(game, seat)
    }

    fn help(&self, game: &pb::Game) -> String {
        words::help(&scene::settings_of(game))
    }
}
