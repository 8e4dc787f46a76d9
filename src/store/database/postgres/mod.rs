//! What is particular to PostgreSQL.

pub mod batch;
pub mod grants;
pub mod hosts;
mod parameters;
pub mod readers;
pub mod schema;
pub mod url;
#[cfg(test)]
mod url_tests;
