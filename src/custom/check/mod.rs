//! `tidelog check`: plays seeded games at random, and looks for what would trouble a real one.

mod clicks;
mod leaks;
mod purity;
mod report;
mod run;

pub use report::{Finding, Report};
pub use run::{can_play, play, summary};
