//! How a command calls the service: on a running server, or in this process on a database.

pub mod backoff;
pub mod client;
pub mod connection;
pub mod filters;
pub mod keyring;
pub mod pages;
pub mod remote;
