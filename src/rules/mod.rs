//! What a game defines, and all that a game's folder may import: seats, chance, viewers and the
//! traits. Nothing here does I/O or reads a clock.

pub mod appearance;
mod bots;
mod chance;
mod errors;
mod history;
mod judge;
mod play;
mod render;
mod seat;
mod viewer;
mod wire;

pub use bots::Bots;
pub use chance::{Chance, Entropy, Seed};
pub use errors::{IllegalEvent, IllegalMove, InvalidField, MalformedEvent, RulesFailed};
pub use history::History;
pub use judge::{Grade, Judge, Judgement, ValuedMove};
pub use play::{Ending, GameInfo, GameState, Merit, Phase, Rules};
pub use render::{Medium, MoveRow, Render};
pub use seat::{Seat, Seats};
pub use viewer::Viewer;
pub use wire::{Messages, Wire};

/// All that a built-in game implements.
pub trait BuiltInGame: Wire + Messages + History + Bots + Judge + Render {}

impl<G: Wire + Messages + History + Bots + Judge + Render> BuiltInGame for G {}
