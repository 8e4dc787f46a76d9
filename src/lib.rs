//! A headless game service that referees turn-based games over gRPC.
//!
//! - [`Server`] is the service: run it on a listener, or mount it on a tonic server of your own.
//! - [`referee`] is the rules alone, with no database and no async runtime.
//! - [`custom`] adds a game of your own, in JavaScript or in Rust.
//! - [`api`] holds the API's messages and generated clients.
//!
//! Without the default feature `server`, the crate is only `api` and `referee`.
//!
//! Inside, imports run one way:
//!
//! | Module | Job |
//! |---|---|
//! | `cli` | The `tidelog` command, with a file for each subcommand |
//! | `server` | What faces the network: services, `Play`, HTTP, admission and the listener |
//! | `runtime` | The service without its network: live games, the lobby, streams, timers and bots |
//! | `custom` | All about custom games: scripts, the Rust trait, their search and pictures |
//! | `games` | The built-in games, a folder each |
//! | `store` | What is stored, on SQLite or PostgreSQL |
//! | `tournaments` | A tournament's rules: entries, pairings and standings |
//! | `matches` | One match of any game: seating, clocks, proposals, outcome, forks and records |
//! | `rules` | What a game defines and uses: its traits, seats, chance and viewers |

#![forbid(unsafe_code)]
#![cfg_attr(
    not(feature = "server"),
    expect(dead_code, unused_imports, reason = "much of a match is only for the server")
)]

pub mod api;
#[cfg(feature = "server")]
pub mod cli;
mod codec;
#[cfg(feature = "server")]
pub mod custom;
mod entropy;
#[cfg(fuzzing)]
pub mod fuzzing;
#[cfg(all(test, feature = "server", not(fuzzing)))]
mod fuzzing;
mod games;
mod limits;
mod matches;
#[cfg(feature = "server")]
mod private_file;
pub mod referee;
mod registry;
mod rules;
#[cfg(feature = "server")]
mod runtime;
#[cfg(feature = "server")]
mod server;
#[cfg(all(test, feature = "server"))]
mod simulation;
#[cfg(feature = "server")]
mod store;
#[cfg(feature = "server")]
mod text_file;
#[cfg(feature = "server")]
mod tournaments;

#[cfg(feature = "server")]
pub use {
    limits::Quotas,
    runtime::Clock,
    server::{Config, Jwt, Server, ServerError, Tls, Webhook},
};
