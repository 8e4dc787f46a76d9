//! Takes out of their waiting games the seekers who asked for `while_watching`, and have gone.

use std::sync::Arc;

use futures_util::{StreamExt, stream};

use super::damaged::DamagedGames;
use crate::{
    limits::{MAX_SEEKER_ABSENCE, POLL_INTERVAL, SERVER_COMMANDS_AT_ONCE},
    matches::Time,
    runtime::{
        live::{Action, Command, Pipeline},
        presence::{Attendance, Gossip},
        support::{Tasks, TimeSource},
    },
    store::{Store, StoreError, WatchingSeeker},
};

pub struct AbsentSeekers {
    store: Arc<Store>,
    pipeline: Arc<Pipeline>,
    attendance: Arc<Attendance>,
    gossip: Arc<Gossip>,
    time: TimeSource,
    /// Nobody could watch here before then.
    started: Time,
    damaged: DamagedGames,
}

impl AbsentSeekers {
    pub fn start(
        store: &Arc<Store>,
        pipeline: &Arc<Pipeline>,
        attendance: &Arc<Attendance>,
        gossip: &Arc<Gossip>,
        time: &TimeSource,
        tasks: &Tasks,
    ) {
        let seekers = Arc::new(Self {
            store: store.clone(),
            pipeline: pipeline.clone(),
            attendance: attendance.clone(),
            gossip: gossip.clone(),
            time: time.clone(),
            started: time.now(),
            damaged: DamagedGames::default(),
        });
        tasks.every(POLL_INTERVAL, "absent_seekers", &seekers, Self::remove_all);
    }

    async fn remove_all(self: Arc<Self>) -> Result<(), StoreError> {
        let seekers = self.store.watching_seekers().await?;
        if !seekers.is_empty() && self.gossip.knows_everyone() {
            let remove = |seeker| self.remove_if_absent(seeker);
            stream::iter(seekers).for_each_concurrent(SERVER_COMMANDS_AT_ONCE, remove).await;
        }
        Ok(())
    }

    async fn remove_if_absent(&self, seeker: WatchingSeeker) {
        let WatchingSeeker { game, player, since, by_search } = seeker;
        let limit = self.time.now() - MAX_SEEKER_ABSENCE.into();
        let may_wait = since.max(self.started) > limit
            || self.attendance.has_watched_since(&game, &player, limit);
        if !may_wait && !self.damaged.contains(&game) {
            let leave = Command::by_server(Action::StopWaiting { player, by_search });
            self.damaged.note(&game, &self.pipeline.run(&game, leave).await);
        }
    }
}
