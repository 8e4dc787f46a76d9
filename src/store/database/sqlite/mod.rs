//! What is particular to SQLite.

pub mod prunes;
pub mod script;
#[cfg(test)]
mod tests;
pub mod wal;
