//! Runs tournaments. Their rules are in [`crate::tournaments`]; start here at [`Director::settle`].
//!
//! Nothing that matters is only in memory. A game's result is stored in the commit that ends it, and
//! a commit that leaves work to do marks the tournament as due, for any server to find.

mod alarms;
mod commands;
mod create;
mod director;
mod games;
mod live;
mod reads;
mod watchers;

use std::sync::Arc;

pub use self::commands::TournamentCommands;
use self::{
    alarms::TournamentAlarms, create::Founding, director::Director, games::TournamentGames,
    live::TournamentCopies, reads::TournamentReads, watchers::TournamentWatchers,
};
use super::{
    accounts::{Profiles, Ratings},
    feed::FeedOrder,
    live::{Logs, Pipeline},
    lobby::Eligibility,
    support::{Tasks, TimeSource},
};
use crate::{matches::Registry, store::Store};

/// The parts of the room that others call.
pub struct Tournaments {
    pub founding: Founding,
    pub commands: Arc<TournamentCommands>,
    pub reads: TournamentReads,
    pub watchers: Arc<TournamentWatchers>,
    pub(super) alarms: Arc<TournamentAlarms>,
}

impl Tournaments {
    #[expect(clippy::too_many_arguments, reason = "a room is handed each room that it needs")]
    pub fn new(
        store: &Arc<Store>,
        registry: &Registry,
        pipeline: &Arc<Pipeline>,
        logs: &Arc<Logs>,
        profiles: &Arc<Profiles>,
        ratings: &Arc<Ratings>,
        eligibility: &Arc<Eligibility>,
        feed: &Arc<FeedOrder>,
        time: &TimeSource,
        tasks: &Tasks,
    ) -> Self {
        let copies = &Arc::new(TournamentCopies::new(store, profiles));
        let games = TournamentGames::new(registry, pipeline, logs, tasks);
        let director =
            &Arc::new(Director::new(store, registry, copies, games, ratings, feed, time));
        Self {
            founding: Founding::new(store, registry, copies, profiles, eligibility, time, tasks),
            commands: TournamentCommands::new(store, copies, director, eligibility, time, tasks)
                .into(),
            reads: TournamentReads::new(store, copies),
            watchers: TournamentWatchers::new(copies, tasks).into(),
            alarms: TournamentAlarms::new(store, copies, director, time, tasks).into(),
        }
    }
}
