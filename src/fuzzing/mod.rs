//! What the targets in `.fuzz/` do with an input. Each panics if it finds a fault.
//!
//! The module exists only under `cargo fuzz` and `cargo test`, and is no part of the library.

mod custom;
mod games;
mod network;
pub(crate) mod seeds;
#[cfg(test)]
mod tests;
mod texts;

pub use custom::{EDITS, SVG};
pub use games::{NOTATION, RECORD, SETTINGS, STORED_EVENTS};
pub use network::{CONNECT, SOCKET};
pub use texts::{POSTGRES_URL, RECORD_FILE, SHORT_TEXT};

/// One kind of input.
pub struct Target {
    check: fn(&[u8]) -> Option<()>,
    seeds: fn() -> Vec<Vec<u8>>,
}

impl Target {
    /// Returns whether the input was accepted.
    pub fn run(&self, input: &[u8]) -> bool {
        (self.check)(input).is_some()
    }

    /// Writes valid inputs into a folder, for the fuzzer to start from.
    #[cfg(fuzzing)]
    pub fn sow(&self, corpus: &str) {
        std::fs::create_dir_all(corpus).unwrap();
        for (number, seed) in (self.seeds)().iter().enumerate() {
            std::fs::write(format!("{corpus}/seed-{number}"), seed).unwrap();
        }
    }
}
