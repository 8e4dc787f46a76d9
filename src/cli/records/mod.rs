//! Files of game records: reading and importing them, and writing them as JSON or CSV.

pub mod csv;
pub mod import;
pub mod lines;
pub mod output;
pub mod pace;
pub mod record_file;
