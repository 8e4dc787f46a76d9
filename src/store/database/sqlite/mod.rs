//! What is particular to SQLite.

pub mod batch;
pub mod prunes;
pub mod readers;
#[cfg(test)]
mod tests;
pub mod wal;
