//! WatchTournament. A watcher holds only the latest update, which it shares with the others.

use std::{sync::Arc, time::Duration};

use async_stream::try_stream;
use futures_util::Stream;
use tokio::time::sleep_until;

use super::live::{LiveTournament, LiveTournaments, Shown, Snapshot, parse_tournament_id};
use crate::{
    api as pb,
    limits::{MAX_TOURNAMENT_UPDATE_PAUSE, TOURNAMENT_UPDATE_PAUSE_PER_ROW},
    matches::{Refusal, Who},
    runtime::{
        live::read_for_stream,
        support::{Encoded, Signal},
    },
};

/// Reading a tournament from the database costs about as much as sending it to so many watchers.
const WATCHERS_PER_READ: u32 = 10;

pub struct TournamentWatchers {
    pub(super) live: Arc<LiveTournaments>,
}

impl TournamentWatchers {
    pub async fn watch_tournament(
        &self,
        who: &Who,
        request: pb::WatchTournamentRequest,
    ) -> Result<impl Stream<Item = Result<Encoded, Refusal>> + Send + use<>, Refusal> {
        let (id, tournaments) = (parse_tournament_id(&request.tournament_id)?, self.live.clone());
        let (live, watching) = (tournaments.entry(&id), tournaments.watched.count_up_to(&id, 0));
        let changes = live.copy.audience.join(false);
        let mut seen = tournaments.load_when_idle(&id).await?;
        seen.stored.state.check_admits(who)?;
        let mut sent = tournaments.show(&seen).await?;
        Ok(try_stream! {
            let _watching = watching;
            yield sent.response();
            while !seen.stored.state.has_ended() {
                sleep_until(seen.time + pause_after(&sent, tournaments.watched.count(&id))).await;
                let (next, shown) = next_version(&tournaments, &live, &changes, &seen).await?;
                seen = next;
                if !shown.is_same_as(&sent) {
                    sent = shown;
                    yield sent.response();
                }
            }
        })
    }
}

/// Every update is the whole tournament, so a large or popular one is sent less often.
fn pause_after(sent: &Shown, watchers: u32) -> Duration {
    let rows = (sent.rows as u32).saturating_mul(watchers + WATCHERS_PER_READ);
    (TOURNAMENT_UPDATE_PAUSE_PER_ROW * rows).min(MAX_TOURNAMENT_UPDATE_PAUSE)
}

/// Waits for a version other than the one `seen`. The first watcher to ask reads it for all.
async fn next_version(
    tournaments: &Arc<LiveTournaments>,
    live: &LiveTournament,
    changes: &Signal,
    seen: &Snapshot,
) -> Result<(Snapshot, Arc<Shown>), Refusal> {
    let version = seen.stored.version;
    loop {
        // In this order, so that a reload that ends in between is not missed.
        let (mark, is_stale) = (changes.mark(), live.copy.is_stale());
        let latest = live.copy.latest().clone();
        if !is_stale && latest.as_ref().is_some_and(|it| it.stored.version == version) {
            changes.raised_since(mark).await;
            continue;
        }
        let (tournaments, id) = (tournaments.clone(), seen.stored.state.id.clone());
        let read = read_for_stream(async move {
            let next = match latest.filter(|it| it.stored.version != version && !it.has_work) {
                Some(next) => next,
                None => tournaments.load_when_idle(&id).await?,
            };
            if next.stored.version == version {
                return Ok(None);
            }
            tournaments.show(&next).await.map(|shown| Some((next, shown)))
        });
        match read.await? {
            Some(Some(next)) => return Ok(next),
            Some(None) => changes.raised_since(mark).await,
            None => {}
        }
    }
}
