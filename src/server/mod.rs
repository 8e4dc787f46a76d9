//! What faces the network. It decides nothing about games.
//!
//! A request comes in by `listener`, and `http` makes a gRPC call of one that is none. `router` finds
//! its handler in `services`, which has `admission` let it in and then calls the runtime. `play` does
//! the same for each request on a Play stream. `messages` reads and writes the bytes for all of them.

mod admission;
mod config;
mod error;
mod http;
pub(crate) mod json;
mod lifecycle;
mod listener;
mod memory;
pub(crate) mod messages;
mod outbound;
pub(crate) mod play;
mod router;
mod services;
mod status;
#[cfg(test)]
mod tests;
mod webhooks;

pub use admission::Jwt;
pub use config::Config;
pub use error::ServerError;
pub use lifecycle::Server;
pub use listener::Tls;
pub use webhooks::Webhook;

pub(crate) use self::{
    admission::export_trouble_at_zero,
    http::{FrontEnd, StaticFiles},
    services::ServerCodec,
};
#[cfg(test)]
pub(crate) use self::{
    admission::{Api, Policy},
    messages::Encoding,
};
pub(crate) use crate::store::Access;
