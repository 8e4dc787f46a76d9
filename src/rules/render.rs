//! How a game is shown to people.

use super::RulesFailed;
use crate::api as pb;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Text,
    Svg,
}

/// A move as a row of `tidelog export --format csv`.
#[derive(Default)]
pub struct MoveRow {
    /// As a person would type it.
    pub text: String,
    /// Where it was played, if that is one cell.
    pub cell: Option<pb::Cell>,
    /// What came of it, in a word or a few.
    pub result: String,
}

/// Pictures and words. They get only what a viewer was shown, so they can leak nothing. A client
/// passes whatever a server sent, so no input may panic them.
pub trait Render: Send + Sync {
    /// The names by which the terminal offers this game, each with its rules.
    fn presets(&self) -> Vec<(&str, pb::settings::Rules)>;

    /// The board and the scores, with ANSI colours that can be stripped without losing a fact.
    /// `game.state` is set.
    fn text(&self, game: &pb::Game) -> String;

    /// The position as an SVG document, with the latest move marked. `game.state` is set.
    fn svg(&self, game: &pb::Game, last_move: Option<&pb::Event>) -> String;

    /// The picture that a custom game's author draws in place of those two, if there is one.
    fn authors_picture(
        &self,
        _game: &pb::Game,
        _medium: Medium,
    ) -> Result<Option<String>, RulesFailed> {
        Ok(None)
    }

    /// The name of the phase, if it ends by the clock.
    fn timed_phase(&self, _game: &pb::Game) -> Option<String> {
        None
    }

    /// One of this game's own events as a sentence, such as "Ada fires at B7: miss."
    fn describe(&self, game: &pb::Game, event: &pb::Event) -> String;

    /// One of this game's moves as a row of a table. `game` has its settings, and no state.
    fn move_row(&self, _game: &pb::Game, _event: &pb::Event) -> MoveRow {
        MoveRow::default()
    }

    /// What `seat` is asked to type now, in a few words and with an example.
    fn prompt(&self, game: &pb::Game, seat: u32) -> String;

    /// The aim of the game and the notation of its moves, in a few lines.
    fn help(&self, game: &pb::Game) -> String;
}
