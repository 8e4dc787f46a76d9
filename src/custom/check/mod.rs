//! `tidelog check`: plays seeded games at random, and looks for what would trouble a real one.

mod clicks;
mod leaks;
mod older;
mod parts;
mod purity;
mod report;
mod run;
mod summary;
mod turns;
mod variants;
mod viewers;

pub use report::{Finding, Report};
pub use run::play;
pub use summary::{can_play, summary};
