//! Your own games: a file in JavaScript or TypeScript, or a type that implements [`Game`].
//!
//! Put them in [`Config::games`](crate::Config::games), or hand them to
//! [`cli::main_with`](crate::cli::main_with) to get the whole `tidelog` command with them in it.
//! `docs/adding-a-game.md` is the guide.

// | Part | Job |
// |---|---|
// | `script/`, `rust/` | Run an author's rules, in JavaScript and in Rust |
// | `engine/` | What both of those provide, and the checks on their answers |
// | `board/` | The JSON board that all custom games share |
// | `search/` | Bots and reviews for any game that lists its moves |
// | `render/` | Pictures and words |
// | `wire/` | All that in the API's messages, as a match needs it |
// | `check/`, `dev/` | `tidelog check`, and the table of `tidelog dev` |
// | `options` | Checks a game's options against their schemas |
// | `reading` | Loads games from their files, and bundles those that need it |
// | `loaded`, `catalog` | One version of a game, and all that a program has |

pub(crate) mod board;
mod catalog;
pub(crate) mod check;
pub(crate) mod dev;
mod engine;
mod error;
pub(crate) mod json;
mod loaded;
pub(crate) mod options;
mod reading;
pub(crate) mod render;
mod rust;
pub(crate) mod script;
pub(crate) mod search;
pub(crate) mod wire;

#[cfg(test)]
pub(crate) use catalog::examples;
pub(crate) use catalog::{Catalog, registry, with_stand_ins};
pub use engine::{Random, Start};
pub use error::LoadError;
pub use loaded::CustomGame;
pub(crate) use reading::Reading;
pub use rust::{Game, Level, Phase, Refusal};
/// An announcement or the options.
pub use serde_json::{Value, json};
