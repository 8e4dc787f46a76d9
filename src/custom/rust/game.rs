//! The trait for a game in Rust.

use std::ops::RangeInclusive;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::custom::engine::{Random, Start};

/// The rules say no. The caller reads why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub(super) String);

impl Refusal {
    /// `why` tells the player what to do instead.
    pub fn new(why: impl Into<String>) -> Self {
        Self(why.into())
    }
}

/// How well a bot is to play.
pub type Level = crate::api::BotLevel;

/// A game's rules, with the parts that a script has. Seats count from 0.
///
/// The rules must depend on nothing but their arguments. An optional part returns `None` or `false`
/// by default, and a game that has it never does. tidelog finds out which parts there are by trying
/// them on an opening position, so `setup` must accept the fewest seats with no options.
///
/// A panic refuses that one call with `RULES_FAILED`.
#[expect(unused_variables, reason = "the defaults name their arguments for the reader")]
pub trait Game: Send + Sync + 'static {
    /// A position with all its secrets. As JSON it is an object.
    type State: Serialize + DeserializeOwned;
    /// What a player sends.
    type Move: Serialize + DeserializeOwned;
    /// All that one viewer may know. In an open game, make it the state.
    type View: Serialize + DeserializeOwned;

    /// Up to 40 of `a-z`, `0-9` and `-`.
    const NAME: &str;
    /// For people.
    const TITLE: &str = Self::NAME;
    /// Change it whenever the rules change. Games of another version wait for a server that has it.
    const VERSION: &str;
    /// The fewest and the most, within 1 to 8.
    const SEATS: RangeInclusive<usize>;
    /// Whether nothing is secret. If so, the game has no [`Self::view`].
    const OPEN: bool = false;

    /// The first state. A refusal is about the options.
    fn setup(&self, start: &Start, random: &mut Random) -> Result<Self::State, Refusal>;

    /// The seats that may move: several for simultaneous turns, and none once the game is over.
    fn to_move(&self, state: &Self::State) -> Vec<usize>;

    /// Makes a move, and returns what is announced to everyone. A refusal leaves the game as it
    /// was, and must come before any draw of chance.
    fn play(
        &self,
        state: &mut Self::State,
        seat: usize,
        chosen: Self::Move,
        random: &mut Random,
    ) -> Result<Value, Refusal>;

    /// A number for each seat. At the end the highest wins, and equals share a rank.
    fn scores(&self, state: &Self::State) -> Vec<i32>;

    /// All that `seat`, or with `None` a spectator, may know. Needed unless the game is open.
    fn view(&self, state: &Self::State, seat: Option<usize>) -> Option<Self::View> {
        None
    }

    /// Every legal move of a seat that is to move. No other move then reaches [`Self::play`].
    fn moves(&self, state: &Self::State, seat: usize) -> Option<Vec<Self::Move>> {
        None
    }

    /// Takes a seat out, so that the others play on, and returns `true`.
    fn leave(&self, state: &mut Self::State, seat: usize) -> bool {
        false
    }

    /// The move that a person typed.
    fn parse(
        &self,
        text: &str,
        view: &Self::View,
        seat: usize,
    ) -> Option<Result<Self::Move, Refusal>> {
        None
    }

    /// A move as a person types it. By default a string as it is, and otherwise its JSON.
    fn text(&self, chosen: &Self::Move) -> Option<String> {
        None
    }

    /// The position as plain text.
    fn draw(&self, view: &Self::View, seat: Option<usize>) -> Option<String> {
        None
    }

    /// The position as SVG.
    fn svg(&self, view: &Self::View, seat: Option<usize>) -> Option<String> {
        None
    }

    /// A whole state that agrees with the view, so that bots can search a game with secrets.
    fn guess(&self, view: &Self::View, seat: usize, random: &mut Random) -> Option<Self::State> {
        None
    }

    /// A move, in place of the general bots'.
    fn bot(
        &self,
        view: &Self::View,
        seat: usize,
        level: Level,
        random: &mut Random,
    ) -> Option<Self::Move> {
        None
    }
}
