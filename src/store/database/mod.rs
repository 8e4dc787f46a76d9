//! How SQLite and PostgreSQL are reached: connections, the writer and migrations.

pub mod dialect;
pub mod failures;
#[cfg(test)]
pub mod faults;
pub mod migrations;
pub mod open;
pub mod postgres;
pub mod readers;
pub mod sql;
pub mod sqlite;
pub mod statement;
pub mod target;
pub mod transaction;
pub mod write;
pub mod writer;
