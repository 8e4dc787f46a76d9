//! The commands that look after a database.

pub mod backup;
pub mod copy;
pub mod prune;
pub mod verify;
