//! The trait for a game in Rust.

use std::{ops::RangeInclusive, time::Duration};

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

/// A named stretch of a game. A seat that stays to move in it has one turn, however many moves it makes.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Phase {
    name: String,
    seconds: Option<f64>,
    secret: bool,
}

impl Phase {
    /// The name is public.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), seconds: None, secret: false }
    }

    /// [`Game::timeout`] is called this long after the name changed. Meanwhile the seats' clocks stand still.
    pub fn lasting(self, time: Duration) -> Self {
        Self { seconds: Some(time.as_secs_f64()), ..self }
    }

    /// Each seat alone learns that it is to move, or has moved. It needs [`Self::lasting`].
    pub fn secret(self) -> Self {
        Self { secret: true, ..self }
    }
}

/// How well a bot is to play.
pub type Level = crate::api::BotLevel;

/// A game's rules, with the parts that a script has. Seats count from 0.
///
/// The rules must depend on nothing but their arguments. An optional part returns `None` or `false`
/// by default, and a game that has it never does. tidelog finds out which parts there are by trying
/// them on an opening position, so `setup` must accept the fewest seats with the default options.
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
    /// The fewest and the most, within 1 to 16.
    const SEATS: RangeInclusive<usize>;
    /// Whether nothing is secret. If so, the game has no [`Self::view`].
    const OPEN: bool = false;
    /// The goal and how to play, as up to 4,000 characters of plain text.
    const ABOUT: &str = "";
    /// Whether all seats play together. Then only [`Self::winners`] makes a winner, and nothing is rated.
    const COOPERATIVE: bool = false;
    /// The warnings of `tidelog check` that are meant, by the names that it gives them.
    const MEANT: &[&str] = &[];

    /// Each option's JSON Schema, by its name. By default `setup` gets any options unchecked.
    fn options(&self) -> Option<Value> {
        None
    }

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

    /// In place of [`Self::leave`], where a departure draws chance or says something.
    fn leave_with(&self, state: &mut Self::State, seat: usize, random: &mut Random) -> bool {
        self.leave(state, seat)
    }

    /// The seats that won a game that the rules have ended, which may be none. By default the highest
    /// scores win.
    fn winners(&self, state: &Self::State) -> Option<Vec<usize>> {
        None
    }

    /// Lists of seats, with each seat in one. They are secret until the end.
    fn teams(&self, state: &Self::State) -> Vec<Vec<usize>> {
        Vec::new()
    }

    /// The seats that the rules have put out. This is public.
    fn eliminated(&self, state: &Self::State) -> Vec<usize> {
        Vec::new()
    }

    /// The seats that may move though nobody waits for them.
    fn may_move(&self, state: &Self::State) -> Vec<usize> {
        Vec::new()
    }

    /// The phase that the game is in, if any.
    fn phase(&self, state: &Self::State) -> Option<Phase> {
        None
    }

    /// Leads to another phase or ends the game, once a phase's time is up. `late` were still to move.
    fn timeout(&self, state: &mut Self::State, late: &[usize], random: &mut Random) {}

    /// Whether this move, which is about to be made, shows nobody anything new.
    fn undoable(&self, state: &Self::State, seat: usize, chosen: &Self::Move) -> bool {
        false
    }

    /// Changes the JSON of an older version's state into this version's, for `UpgradeGames`.
    fn upgrade(&self, state: &mut Value) {}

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
