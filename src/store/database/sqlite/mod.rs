//! What is particular to SQLite.

mod open;
pub mod prunes;
pub mod script;
#[cfg(test)]
mod tests;
pub mod wal;

pub use open::{beside, keep_servers_out, open};
