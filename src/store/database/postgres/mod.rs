//! What is particular to PostgreSQL.

mod grants;
pub mod hosts;
mod parameters;
pub mod readers;
pub mod schema;
pub mod script;
pub mod url;
#[cfg(test)]
mod url_tests;
