//! Opens a database, and puts its readers and its writer together.

pub mod postgres;
pub mod sqlite;
