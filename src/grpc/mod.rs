//! The gRPC face of the runtime: services, authentication, quotas and errors. It decides nothing
//! about games.

mod api;
mod auth;
mod config;
mod connections;
mod game_service;
mod jwt;
mod player_service;
mod rates;
mod server;
mod status;
mod streams;
mod tls;
mod web;

pub use config::Config;
pub use jwt::Jwt;
pub use server::{Server, ServerError};
pub use tls::Tls;

pub(crate) use crate::store::Access;
