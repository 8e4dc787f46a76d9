//! Runs tournaments. Their rules are in [`crate::tournaments`]; start here at [`Director::take_due_steps`].
//!
//! Nothing that matters is only in memory. A game's result is stored in the commit that ends it, and
//! a commit that leaves work to do marks the tournament as due, for any server to find.

mod commands;
mod create;
mod director;
mod games;
mod live;
mod reads;
mod watchers;

use std::sync::Arc;

use tokio::sync::Semaphore;

pub use self::{commands::TournamentCommands, director::Director, live::LiveTournaments};
use self::{
    create::CreateTournament, games::TournamentGames, reads::TournamentReads,
    watchers::TournamentWatchers,
};
use super::{
    accounts::{Profiles, Ratings},
    feed::FeedOrder,
    live::{Logs, Notifier, Pipeline},
    lobby::Eligibility,
    support::{Tally, Tasks, TimeSource},
};
use crate::{limits::TOURNAMENTS_AT_ONCE, matches::Registry, store::Store};

/// The parts that other modules call.
pub struct Tournaments {
    pub creation: CreateTournament,
    pub commands: Arc<TournamentCommands>,
    pub reads: TournamentReads,
    pub watchers: TournamentWatchers,
    pub(super) live: Arc<LiveTournaments>,
    pub(super) director: Arc<Director>,
}

impl Tournaments {
    #[expect(clippy::too_many_arguments, reason = "a module is handed each module that it needs")]
    pub fn new(
        store: &Arc<Store>,
        registry: &Registry,
        pipeline: &Arc<Pipeline>,
        logs: &Arc<Logs>,
        notifier: &Arc<Notifier>,
        profiles: &Arc<Profiles>,
        ratings: &Arc<Ratings>,
        eligibility: &Arc<Eligibility>,
        feed: &Arc<FeedOrder>,
        time: &TimeSource,
        tasks: &Tasks,
    ) -> Self {
        let live = Arc::new(LiveTournaments::new(store, notifier));
        let games = TournamentGames {
            registry: registry.clone(),
            pipeline: pipeline.clone(),
            logs: logs.clone(),
            tasks: tasks.clone(),
        };
        let director = Arc::new(Director {
            store: store.clone(),
            live: live.clone(),
            games,
            ratings: ratings.clone(),
            feed: feed.clone(),
            time: time.clone(),
            tasks: tasks.clone(),
            queued: Tally::default(),
            permits: Semaphore::new(TOURNAMENTS_AT_ONCE),
        });
        Self {
            creation: CreateTournament {
                store: store.clone(),
                registry: registry.clone(),
                live: live.clone(),
                profiles: profiles.clone(),
                eligibility: eligibility.clone(),
                time: time.clone(),
                tasks: tasks.clone(),
            },
            commands: Arc::new(TournamentCommands {
                store: store.clone(),
                live: live.clone(),
                director: director.clone(),
                eligibility: eligibility.clone(),
                time: time.clone(),
                tasks: tasks.clone(),
            }),
            reads: TournamentReads { store: store.clone(), live: live.clone() },
            watchers: TournamentWatchers { live: live.clone() },
            live,
            director,
        }
    }
}
