//! What an engine provides: facts about its game, and sessions that call the rules.

use std::{fmt, ops::RangeInclusive};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{move_key::MoveKey, random::Random};
use crate::{api::BotLevel, games::names::printable, rules::RulesFailed};

/// What is true of every match of a custom game.
#[derive(Clone, Debug)]
pub struct About {
    pub name: String,
    pub title: String,
    pub version: String,
    pub seats: RangeInclusive<usize>,
    /// Nothing is secret, and the view is the state.
    pub is_open: bool,
    pub has: Parts,
    /// `CustomRules.contract`. It is 0 for a game in Rust too, whose parts cannot be mistaken.
    pub contract: u32,
    /// The goal and how to play.
    pub how_to_play: String,
    /// Each option's schema by its name. Null where `setup` takes any options.
    pub options: Value,
    pub is_cooperative: bool,
    /// The names of the warnings that `tidelog check` is to leave out.
    pub meant: Vec<String>,
}

/// What new games of a script are created under. Stored games may have 0: that of release 0.2.0.
pub const CONTRACT: u32 = 1;

/// Which of the optional parts a game has.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Parts {
    pub moves: bool,
    pub leave: bool,
    pub parse: bool,
    pub draw: bool,
    pub svg: bool,
    pub guess: bool,
    pub bot: bool,
    pub may_move: bool,
    pub phase: bool,
    pub timeout: bool,
    pub undoable: bool,
    pub eliminated: bool,
    pub winners: bool,
    pub teams: bool,
    pub upgrade: bool,
    /// Whether `{2}` in a picture stands for a name.
    pub names: bool,
}

/// The optional parts that take only the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    MayMove,
    Phase,
    Eliminated,
    Winners,
    Teams,
}

impl Question {
    pub fn part(self) -> &'static str {
        match self {
            Self::MayMove => "mayMove",
            Self::Phase => "phase",
            Self::Eliminated => "eliminated",
            Self::Winners => "winners",
            Self::Teams => "teams",
        }
    }
}

/// What a match of a custom game starts from.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Start {
    /// How many seats there are.
    pub seats: usize,
    /// The seat to start.
    pub first: usize,
    /// The creator's options: a JSON object, which may be empty.
    pub options: Value,
}

/// Why the rules gave no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The rules said no, in words for the caller.
    Refused(String),
    /// They broke down. `problem` and `stack` may hold secrets.
    Failed { part: &'static str, problem: String, stack: String },
}

impl Fault {
    pub fn failed(part: &'static str, problem: impl fmt::Display) -> Self {
        Self::Failed { part, problem: problem.to_string(), stack: String::new() }
    }

    pub fn no_move(seat: usize) -> Self {
        Self::failed("moves", format!("lists no move for seat {seat}, which is to move"))
    }

    /// For a part that has no right to refuse here.
    pub fn unless_refused(self, part: &'static str, when: &str) -> Self {
        match self {
            Self::Refused(why) => Self::failed(part, format!("refused {when}: {why}")),
            failed => failed,
        }
    }

    /// One line that says where and what, such as "dice.js:12:5: `play` threw TypeError: …".
    pub fn explain(&self, engine: &dyn Engine) -> String {
        printable(&match self {
            Self::Refused(why) => format!("{}: refused: {why}", engine.locate("", "")),
            Self::Failed { part, problem, stack } => {
                format!("{}: `{part}` {problem}", engine.locate(part, stack))
            }
        })
    }

    /// Tells the server's log, and leaves nothing for the caller to read.
    pub fn logged(self, engine: &dyn Engine) -> RulesFailed {
        let stack = if let Self::Failed { stack, .. } = &self { stack.as_str() } else { "" };
        let stack = engine.trace(stack);
        tracing::error!(rules = engine.about().name, stack, "{}", self.explain(engine));
        RulesFailed
    }
}

/// What a session is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// One move, view or picture. All of its calls share one limit of time.
    Call,
    /// Many moves, each with a limit of its own. Nothing from other sessions lingers in it, so the
    /// same calls always count as the same work.
    Search,
}

/// One version of a custom game's rules.
pub trait Engine: Send + Sync {
    fn about(&self) -> &About;

    /// Where the author should look: the line that a stack names, or else that of the part.
    fn locate(&self, part: &str, stack: &str) -> String;

    /// The stack in the author's own files and lines.
    fn trace(&self, stack: &str) -> String {
        stack.into()
    }

    fn session(&self, purpose: Purpose) -> Result<Box<dyn Session + '_>, Fault>;
}

/// Holds one state, on one thread. The methods are the parts of `docs/adding-a-game.md`, and only
/// those that the game has are called. Their answers are not checked yet.
pub trait Session {
    fn setup(&mut self, start: &Start, random: &mut Random) -> Result<(), Fault>;
    fn guess(&mut self, view: &Value, seat: usize, random: &mut Random) -> Result<(), Fault>;
    /// Takes a state as JSON text.
    fn load(&mut self, state: &str) -> Result<(), Fault>;
    fn state(&mut self) -> Result<Value, Fault>;
    /// `true` only if [`Self::state`] would give this. `false` proves nothing.
    fn holds(&mut self, state: &Value) -> bool {
        self.state().is_ok_and(|own| own == *state)
    }

    fn seats_to_move(&mut self) -> Result<Value, Fault>;
    fn moves(&mut self, seat: usize) -> Result<Value, Fault>;
    /// Like `moves`, but it may list only `chosen` if that is legal, to save writing the rest as JSON.
    fn moves_or_only(&mut self, seat: usize, _chosen: &Value) -> Result<Value, Fault> {
        self.moves(seat)
    }
    fn play(&mut self, seat: usize, chosen: &Value, random: &mut Random) -> Result<Value, Fault>;
    fn scores(&mut self) -> Result<Value, Fault>;
    fn ask(&mut self, question: Question) -> Result<Value, Fault>;
    fn undoable(&mut self, seat: usize, chosen: &Value) -> Result<bool, Fault>;
    fn leave(&mut self, seat: usize, random: &mut Random) -> Result<(), Fault>;
    fn timeout(&mut self, seats: &[usize], random: &mut Random) -> Result<(), Fault>;
    /// Like `load`, for the state of an older version. Every game has it.
    fn upgrade(&mut self, state: &str) -> Result<(), Fault>;
    fn view(&mut self, seat: Option<usize>) -> Result<Value, Fault>;

    fn parse(&mut self, text: &str, view: &Value, seat: usize) -> Result<Value, Fault>;
    /// A list with the `text` of each move.
    fn texts(&mut self, moves: &[Value]) -> Result<Value, Fault>;
    fn draw(&mut self, view: &Value, seat: Option<usize>) -> Result<Value, Fault>;
    fn svg(&mut self, view: &Value, seat: Option<usize>) -> Result<Value, Fault>;
    fn bot(
        &mut self,
        view: &Value,
        seat: usize,
        level: BotLevel,
        random: &mut Random,
    ) -> Result<Value, Fault>;

    // A search spends its time in the next three, so they make no move into JSON.

    /// Lists the seat's moves, and adds a key for each.
    fn list_keys(&mut self, seat: usize, keys: &mut Vec<MoveKey>) -> Result<(), Fault>;
    /// Makes one of the moves that were listed last, in that state or a copy of it. Returns a bit
    /// for each seat that is then to move and not eliminated, or `None` if that takes a closer look.
    fn play_listed(
        &mut self,
        seat: usize,
        at: usize,
        random: &mut Random,
    ) -> Result<Option<u16>, Fault>;
    /// The state as text for [`Self::load`].
    fn save(&mut self) -> Result<String, Fault>;

    /// The work so far, in an interpreter's steps. It is the same on every machine.
    fn work(&self) -> u64;
}
