//! What is particular to SQLite.

pub mod batch;
pub mod prunes;
#[cfg(test)]
mod tests;
pub mod wal;
