//! What every test starts from: `use crate::harness::*`.
//!
//! ```text
//! let service = Service::start().await;
//! let (matchup, [ada, ben]) = service.matchup(classic()).await;
//! ada.play(&matchup.id, "auto").await.unwrap();
//! ada.play(&matchup.id, "B7").await.refused(ErrorReason::NotYourTurn);
//! ben.call(GetGameRequest { game_id: matchup.id, at_sequence: 1, ..default() }).await.unwrap();
//! ```

mod acting;
mod certificates;
mod client;
mod club;
mod command;
mod custom;
mod database;
mod games;
mod matchup;
mod play_stream;
#[cfg(unix)]
mod postgres;
mod probe;
mod process;
mod proxy;
mod receiver;
mod refusal;
mod rpc;
mod service;
mod socket;
mod tournaments;

use std::time::Duration;

pub use acting::*;
pub use certificates::*;
pub use client::*;
pub use club::*;
pub use command::*;
pub use custom::*;
pub use database::*;
pub use games::*;
pub use matchup::*;
pub use play_stream::*;
#[cfg(unix)]
pub use postgres::*;
pub use probe::*;
pub use process::*;
pub use proxy::*;
pub use receiver::*;
pub use refusal::*;
pub use rpc::*;
pub use service::*;
pub use socket::*;
pub use tournaments::*;

pub use crate::{
    over_each_transport,
    proto::{game::Status, outcome::Reason, settings::Visibility, *},
};

/// How long anything may take before it counts as a hang. No passing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// Fills the rest of a message: `GetGameRequest { game_id, ..default() }`.
pub fn default<T: Default>() -> T {
    T::default()
}

/// Turns a hang into a failure that says what was awaited.
pub async fn patiently<T>(what: &str, future: impl Future<Output = T>) -> T {
    tokio::time::timeout(PATIENCE, future).await.unwrap_or_else(|_| panic!("{what} never came"))
}

/// A length of time, as the API writes it.
pub fn seconds(seconds: i64) -> Option<prost_types::Duration> {
    Some(prost_types::Duration { seconds, nanos: 0 })
}

/// The kinds of some events, such as `"Created Joined Started Battleship"`.
pub fn story<'a>(events: impl IntoIterator<Item = &'a Event>) -> String {
    let name = |event: &Event| {
        let kind = format!("{:?}", event.kind.as_ref().expect("every event has a kind"));
        kind.chars().take_while(char::is_ascii_alphabetic).collect::<String>()
    };
    events.into_iter().map(name).collect::<Vec<_>>().join(" ")
}

/// How a finished game ended, and who won it.
#[track_caller]
pub fn ending(game: &Game) -> (Reason, Vec<u32>) {
    let outcome = game.outcome.as_ref().expect("the game is finished");
    (outcome.reason(), outcome.winners.clone())
}
