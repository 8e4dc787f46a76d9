//! WatchPresence.

use std::sync::Arc;

use async_stream::try_stream;
use futures_util::Stream;
use tokio::time::sleep;

use super::attendance::{Attendance, Seen};
use crate::{
    api::{self as pb, watch_presence_response::Presence},
    limits::{PRESENCE_GRACE, PRESENCE_PAUSE},
    matches::{GameId, Match, Refusal, Who},
    runtime::{
        live::{LiveGames, parse_game_id, read_for_stream},
        support::{Tally, TimeSource},
    },
};

pub struct PresenceWatchers {
    games: Arc<LiveGames>,
    attendance: Arc<Attendance>,
    time: TimeSource,
    watched: Tally<GameId>,
}

impl PresenceWatchers {
    pub fn new(games: &Arc<LiveGames>, attendance: &Arc<Attendance>, time: &TimeSource) -> Self {
        let (games, attendance, time) = (games.clone(), attendance.clone(), time.clone());
        Self { games, attendance, time, watched: Tally::default() }
    }

    pub fn watched_games(&self) -> Vec<GameId> {
        self.watched.keys()
    }

    pub async fn watch_presence(
        self: &Arc<Self>,
        who: &Who,
        request: pb::WatchPresenceRequest,
    ) -> Result<
        impl Stream<Item = Result<pb::WatchPresenceResponse, Refusal>> + Send + use<>,
        Refusal,
    > {
        let (live, game) = self.games.load(&parse_game_id(&request.game_id)?).await?;
        game.state.check_admits(who)?;
        let (watchers, who, watching) =
            (self.clone(), who.clone(), self.watched.count_up_to(&live.id, 0));
        let (visits, seats) = (self.attendance.changes(&live.id), live.audience.join(false));
        Ok(try_stream! {
            let (_watching, mut sent) = (watching, None);
            loop {
                let marks = (visits.mark(), seats.mark());
                if live.is_stale() {
                    let (games, live) = (watchers.games.clone(), live.clone());
                    Box::pin(read_for_stream(async move { games.catch_up(&live).await })).await?;
                }
                let state = live.snapshot()?.state;
                state.check_admits(&who)?;
                let (presence, has_leaver) = watchers.presence_at(&state);
                drop(state);
                if sent.as_ref() != Some(&presence) {
                    sent = Some(presence.clone());
                    yield pb::WatchPresenceResponse { presence: Some(presence) };
                }
                sleep(PRESENCE_PAUSE).await;
                // Nothing signals that a leaver's grace has run out.
                if !has_leaver && !live.is_stale() {
                    tokio::select! {
                        () = visits.raised_since(marks.0) => {}
                        () = seats.raised_since(marks.1) => {}
                    }
                }
            }
        })
    }

    /// Also returns whether a seat is present only by its grace.
    fn presence_at(&self, game: &Match) -> (Presence, bool) {
        let seated = game.members().filter(|player| !game.seats_of(player).is_empty());
        let mut players = Vec::from_iter(seated.cloned());
        players.sort();
        players.dedup();
        let (mut spectators, seen) = self.attendance.roll_call(game.id(), &players);
        let since = self.time.now() - PRESENCE_GRACE.into();
        let mut seats = game.seats().filter(|seat| game.occupant(seat).bot().is_some());
        let mut has_leaver = false;
        for (player, seen) in players.iter().zip(seen) {
            let Some(seen) = seen.filter(|seen| seen.is_after(since)) else { continue };
            seats = seats.and(game.seats_of(player));
            spectators = spectators.saturating_sub((seen == Seen::Now).into());
            has_leaver |= seen != Seen::Now;
        }
        (Presence { seats: seats.numbers(), spectators }, has_leaver)
    }
}
