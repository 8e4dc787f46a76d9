//! A headless game service that referees turn-based games over gRPC.
//!
//! - [`Server`] is the service: run it on a listener, or mount it on a tonic server of your own.
//! - [`referee`] is the rules alone, with no database and no async runtime.
//! - [`custom`] adds a game of your own, in JavaScript or in Rust.
//! - [`api`] holds the API's messages and generated clients.
//!
//! Inside, imports run one way:
//!
//! | Module | Job |
//! |---|---|
//! | `cli` | The `tidelog` command, one file a subcommand |
//! | `server` | tonic services, authentication, quotas and errors |
//! | `runtime` | Live games: ordering, commits, watchers, timers and bot turns |
//! | `custom` | Runs an author's rules: QuickJS, or a Rust trait |
//! | `games` | The registry, and one folder a game |
//! | `store` | The log, players and listings, on SQLite or PostgreSQL |
//! | `tournaments` | A tournament's rules: entries, pairings and standings |
//! | `matches` | One match of any game: seating, clocks, proposals, outcome, forks and records |
//! | `rules` | What a game defines and uses: its traits, seats, chance and viewers |

#![forbid(unsafe_code)]

pub mod api;
pub mod cli;
mod codec;
pub mod custom;
mod entropy;
#[cfg(fuzzing)]
pub mod fuzzing;
#[cfg(all(test, not(fuzzing)))]
mod fuzzing;
mod games;
mod limits;
mod matches;
mod private_file;
pub mod referee;
mod registry;
mod rules;
mod runtime;
mod server;
#[cfg(test)]
mod simulation;
mod store;
mod text_file;
mod tournaments;

pub use limits::Quotas;
pub use runtime::Clock;
pub use server::{Config, Jwt, Server, ServerError, Tls, Webhook};
