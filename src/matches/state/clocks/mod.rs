//! A match's rules about its clocks.

mod gifts;
pub mod pauses;
mod timeouts;
