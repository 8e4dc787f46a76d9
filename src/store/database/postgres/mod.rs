//! What is particular to PostgreSQL.

mod grants;
pub mod hosts;
mod open;
mod parameters;
pub mod readers;
mod schema;
pub mod script;
mod url;
#[cfg(test)]
mod url_tests;

pub use open::{is_url, open};
