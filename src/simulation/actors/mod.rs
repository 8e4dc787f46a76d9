//! Those who call the server while it fails, and note what they are told.

pub mod accounts;
pub mod backend_users;
pub mod chat;
pub mod commands;
pub mod feed;
pub mod play_stream;
pub mod players;
mod socket;
pub mod tournaments;
mod turn_webhooks;
pub mod watchers;
