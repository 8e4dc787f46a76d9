//! Jobs on a whole database: backup, copy, verify, and refiling after an upgrade.

mod backup;
mod connection;
mod copy;
mod grants;
mod partial;
mod refile;
mod verify;
mod verify_feed;
mod verify_tournaments;

pub use verify::Damage;
