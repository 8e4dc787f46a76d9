//! A match's rules about its clocks.

mod gifts;
mod timeouts;
