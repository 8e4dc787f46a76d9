//! What the clients have sent and been told, kept to be held against the logs at the end.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    sync::Mutex,
};

use futures_util::future::BoxFuture;

use super::requests::{Reply, Request};
use crate::{
    api::{self as pb, ErrorReason},
    matches::{PlayerId, Time, Who},
    runtime::{Undelivered, WebhookMessage, WebhookReceiver},
    simulation::world::transport::Transport,
};

/// How often each thing happened.
pub type Counts = BTreeMap<String, u64>;

#[derive(Debug)]
pub enum Outcome {
    Acknowledged(Box<Reply>),
    Refused,
    /// It got TRY_AGAIN, was cancelled, or met a crash.
    Unknown,
}

pub struct Command {
    pub player: PlayerId,
    pub request: Request,
    pub outcome: Outcome,
    /// Whether it has a request id.
    pub may_be_resent: bool,
    pub is_being_sent: bool,
    pub was_sent: bool,
}

#[derive(Clone)]
pub struct Visitor {
    pub id: PlayerId,
    /// The last name that was acknowledged, and those that were sent since.
    pub names: Vec<String>,
    /// The newest that the visitor was given. Using it ends the older ones.
    pub token: String,
    pub older_tokens: Vec<String>,
    pub may_be_erased: bool,
    pub is_erased: bool,
}

/// A person whom the back-end knows by an external id.
#[derive(Clone, Default)]
pub struct User {
    pub external_id: String,
    /// `None` before their first answer, and after their erasure.
    pub player: Option<PlayerId>,
    pub is_suspended: bool,
    /// A change got no answer, and so may land at any time.
    pub is_in_doubt: bool,
}

pub struct Watch {
    pub game_id: String,
    pub who: Who,
    pub include_game: bool,
    /// It falls behind what the server keeps in memory.
    pub is_slow: bool,
    /// `None` for `WatchGame`.
    pub transport: Option<Transport>,
    pub seen: RefCell<Vec<pb::Event>>,
    /// How the stream ended, other than by TRY_AGAIN.
    pub end: Cell<Option<Result<(), ErrorReason>>>,
}

#[derive(Clone)]
pub struct Message {
    pub author: PlayerId,
    /// Its text is no other message's.
    pub request: pb::SendMessageRequest,
    /// Not if it has only ever been refused.
    pub may_be_stored: bool,
    /// Known once it is acknowledged.
    pub number: Option<u32>,
    pub may_be_erased: bool,
    pub is_erased: bool,
}

#[derive(Default)]
pub struct ChatJournal {
    pub sent: RefCell<Vec<Message>>,
    /// What the operator and a spectator have read, in the game of the first message.
    pub heard: [RefCell<Vec<pb::ChatMessage>>; 2],
}

pub type FeedJournal = RefCell<Vec<pb::WatchAllGamesResponse>>;

/// Takes every webhook.
#[derive(Default)]
pub struct Webhooks(pub Mutex<Vec<WebhookMessage>>);

impl WebhookReceiver for Webhooks {
    fn deliver(&self, message: WebhookMessage, _: Time) -> BoxFuture<'_, Result<(), Undelivered>> {
        self.0.lock().unwrap().push(message);
        Box::pin(async { Ok(()) })
    }
}
