//! The messages that an event causes, and who takes them.

use std::time::Duration;

use futures_util::future::BoxFuture;

use crate::{
    api::{self as pb, event::Kind as EventKind},
    matches::{Occupant, Time},
    runtime::feed::FeedEvent,
};

pub struct WebhookMessage {
    /// The same for every attempt, from any server.
    pub id: String,
    /// Such as `turn.started`.
    pub kind: &'static str,
    pub seat: Option<u32>,
    pub data: pb::WatchAllGamesResponse,
}

pub enum Undelivered {
    Failed {
        /// For the log. It holds no secret.
        cause: String,
        /// How long the receiver has asked to be left alone.
        retry_after: Option<Duration>,
    },
    /// The receiver wants no more messages.
    Gone,
}

pub trait WebhookReceiver: Send + Sync {
    /// One attempt, which ends within a bounded time.
    fn deliver(&self, message: WebhookMessage, now: Time)
    -> BoxFuture<'_, Result<(), Undelivered>>;
}

impl WebhookMessage {
    /// The message for a tournament's announcement with this sequence.
    pub fn of_tournament(sequence: u32, data: pb::WatchAllGamesResponse) -> Option<Self> {
        let tournament = data.tournament.as_ref()?;
        let kind = match tournament.status() {
            pb::tournament::Status::Running => "tournament.round_started",
            _ => "tournament.finished",
        };
        Some(Self { id: format!("msg_{}_{sequence}_0", tournament.id), kind, seat: None, data })
    }
}

/// The type of each message and the seat that it is about, in the order of sending. A fork's
/// inherited events cause none: they are moves and departures, and nobody is to move after them.
pub fn messages_of(found: &FeedEvent) -> Vec<(&'static str, Option<u32>)> {
    let seats = || (0_u32..).zip(found.state.occupants());
    let event = found.event.build();
    let mut messages = match event.kind {
        Some(EventKind::Created(_)) => seats()
            .filter(|(_, occupant)| matches!(occupant, Occupant::Invited(_)))
            .map(|(seat, _)| ("player.invited", Some(seat)))
            .collect(),
        Some(EventKind::Started(_)) => vec![("game.started", None)],
        Some(EventKind::Proposed(_)) => vec![("proposal.made", event.seat)],
        Some(EventKind::Finished(_)) => vec![("game.finished", None)],
        _ => Vec::new(),
    };
    let people = found.state.turns_begun().filter(|it| found.state.occupant(it).player().is_some());
    messages.extend(people.iter().map(|seat| ("turn.started", Some(seat.number()))));
    messages
}
