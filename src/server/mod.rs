//! What faces the network: the gRPC services, plain HTTP, authentication, quotas and errors. It decides nothing
//! about games.

mod acts;
mod addresses;
mod auth;
mod calls;
mod closing;
mod config;
mod connections;
mod deadline;
mod error;
mod game_service;
pub(crate) mod json;
mod jwt;
mod lifecycle;
mod meter;
mod outbound;
mod plain_http;
mod play_stream;
mod player_service;
mod rates;
mod shares;
mod shortcut;
mod status;
mod streams;
mod tls;
mod tournament_service;
mod web;
mod webhooks;

pub use config::Config;
pub use error::ServerError;
pub use jwt::Jwt;
pub use lifecycle::Server;
pub use tls::Tls;
pub use webhooks::Webhook;

pub(crate) use self::meter::export_trouble_at_zero;
pub(crate) use crate::store::Access;
