//! Your own games: a JavaScript file, or a type that implements [`Game`].
//!
//! Put them in [`Config::games`](crate::Config::games), or hand them to
//! [`cli::main_with`](crate::cli::main_with) to get the whole `tidelog` command with them in it.
//! `docs/adding-a-game.md` is the guide.

mod added;
mod catalog;
mod error;
mod files;
mod game;
mod rust;
mod script;

pub use added::CustomGame;
#[cfg(test)]
pub(crate) use catalog::examples;
pub(crate) use catalog::{Catalog, registry, with_stand_ins};
pub use error::LoadError;
pub use game::{Game, Level, Refusal};
/// An announcement or the options.
pub use serde_json::{Value, json};

pub use crate::games::custom::{Random, Start};
