//! How players come to a game: creating, joining, finding, rematching and listing, and ladders.

mod creation;
mod eligibility;
mod gaps;
mod invitations;
mod ladders;
mod lists;
mod matchmaking;
mod pager;
mod pools;
mod rematches;
mod seating;
mod sweep;
mod upgrades;

use std::sync::Arc;

pub use eligibility::Eligibility;
pub use invitations::Invitations;
pub use ladders::ladder_named_in;
pub use pager::Pager;

use super::{
    accounts::Ratings,
    live::{LiveGames, Logs, Pipeline, Retries},
    presenter::Presenter,
    support::{ShardedLock, Tasks},
};
use crate::{
    custom::Catalog,
    matches::Registry,
    store::{Store, StoreError},
};

/// Each file of this module adds its calls to it.
pub struct Lobby {
    pub(super) store: Arc<Store>,
    pub(super) registry: Registry,
    pub(super) catalog: Arc<Catalog>,
    pub(super) pipeline: Arc<Pipeline>,
    pub(super) games: Arc<LiveGames>,
    pub(super) logs: Arc<Logs>,
    pub(super) retries: Arc<Retries>,
    pub(super) ratings: Arc<Ratings>,
    pub(super) eligibility: Arc<Eligibility>,
    pub(super) presenter: Arc<Presenter>,
    pub(super) tasks: Tasks,
    /// Lets one seeker at a time search a pool. The database would catch a race, but a crowd would
    /// keep losing it.
    pub(super) pools: ShardedLock,
}

impl Lobby {
    /// New games are of these from now on. Those that exist keep their versions.
    pub async fn offer(&self, games: &Catalog) -> Result<(), StoreError> {
        self.logs.scripts.offer(games).await
    }
}
