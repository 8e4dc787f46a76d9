//! How SQLite and PostgreSQL are reached: connections, the writer and migrations.

pub mod dialect;
pub mod failures;
#[cfg(test)]
pub mod faults;
pub mod migrations;
pub mod postgres;
mod postgres_grants;
pub mod postgres_hosts;
mod postgres_parameters;
mod postgres_readers;
mod postgres_schema;
mod postgres_script;
mod postgres_url;
#[cfg(test)]
mod postgres_url_tests;
pub mod readers;
pub mod sql;
pub mod sqlite;
mod sqlite_prunes;
mod sqlite_script;
#[cfg(test)]
mod sqlite_tests;
pub mod statement;
pub mod transaction;
mod wal;
pub mod write;
pub mod writer;
