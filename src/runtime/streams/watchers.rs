//! WatchGame. A watcher is a cursor on the log: it gets each event once, in order, and a slow one
//! delays nobody.

use std::sync::Arc;

use async_stream::try_stream;
use futures_util::Stream;

use super::{
    cursor::Cursor,
    views::{View, Views},
};
use crate::{
    api::{self as pb, event::Kind as EventKind, viewpoint},
    matches::{GameId, Match, Refusal, Who},
    runtime::{
        live::{LiveGame, LiveGames, Logs, Pipeline, Published, Snapshot, read_for_stream},
        presence::{Attendance, Visit},
        presenter::Presenter,
        support::{Counted, Encoded, Signal, Tally},
    },
};

/// The number of `WatchGameResponse.game`.
const GAME_FIELD: u32 = 2;

/// The default is a heartbeat.
#[derive(Default)]
pub struct Watched {
    /// That of its event.
    pub sequence: Option<u32>,
    /// A `WatchGameResponse`.
    pub response: Encoded,
}

impl Watched {
    fn new(event: pb::Event, game: Option<Encoded>, text: String) -> Self {
        let sequence = Some(event.sequence);
        let rest = pb::WatchGameResponse { event: Some(event), game: None, text };
        let response = game.map_or_else(|| Encoded::of(&rest), |it| it.inside(&rest, GAME_FIELD));
        Self { sequence, response }
    }
}

pub struct Watchers {
    pipeline: Arc<Pipeline>,
    games: Arc<LiveGames>,
    logs: Arc<Logs>,
    views: Arc<Views>,
    presenter: Arc<Presenter>,
    attendance: Arc<Attendance>,
    watched: Tally<GameId>,
}

impl Watchers {
    pub fn new(
        pipeline: &Arc<Pipeline>,
        games: &Arc<LiveGames>,
        logs: &Arc<Logs>,
        views: &Arc<Views>,
        presenter: &Arc<Presenter>,
        attendance: &Arc<Attendance>,
    ) -> Self {
        Self {
            pipeline: pipeline.clone(),
            games: games.clone(),
            logs: logs.clone(),
            views: views.clone(),
            presenter: presenter.clone(),
            attendance: attendance.clone(),
            watched: Tally::default(),
        }
    }

    pub fn count(&self) -> u64 {
        self.watched.total()
    }

    pub(super) fn watched_games(&self) -> Vec<GameId> {
        self.watched.keys()
    }

    pub async fn watch_game(
        self: &Arc<Self>,
        who: &Who,
        request: pb::WatchGameRequest,
    ) -> Result<impl Stream<Item = Result<Watched, Refusal>> + Send + use<>, Refusal> {
        let (live, game) = self.pipeline.read(who, &request.game_id).await?;
        game.state.viewer_from(who, request.viewpoint.clone())?;
        let is_member = matches!(who, Who::Player(player) if game.state.is_member(player));
        let keeps_state = request.include_game || request.include_text;
        let mut watcher = Watcher {
            watchers: self.clone(),
            changes: live.audience.join(is_member),
            cursor: Cursor::after(&self.logs, &game, request.after_sequence, keeps_state).await?,
            rewinds: game.rewinds,
            who: who.clone(),
            own_seat: OwnSeat::named_in(&game.state, who, request.viewpoint.as_ref()),
            viewpoint: request.viewpoint,
            include_game: request.include_game,
            include_text: request.include_text,
            _last_view: None,
            _watching: self.watched.count_up_to(&live.id, 0),
            _visit: self.attendance.visit((live.id.clone(), who.player().cloned())),
            live,
        };
        Ok(try_stream! {
            while let Some(watched) = watcher.next().await? {
                yield watched;
            }
        })
    }
}

/// A viewpoint in a waiting game, as a place among the caller's seats. StartGame may number those anew.
struct OwnSeat {
    place: u8,
    seats_in_game: u8,
}

impl OwnSeat {
    fn named_in(game: &Match, who: &Who, from: Option<&pb::Viewpoint>) -> Option<Self> {
        let Some(viewpoint::Kind::Seat(number)) = from?.kind else { return None };
        let place = game.seats_of(who.player()?).iter().position(|seat| seat.number() == number)?;
        Some(Self { place: place as u8, seats_in_game: game.seats().len() as u8 })
    }

    /// `None` if no seat was removed.
    fn renumbered(self, game: &Match, who: &Who) -> Option<u32> {
        let seat = game.seats_of(who.player()?).iter().nth(self.place.into())?;
        (game.seats().len() != usize::from(self.seats_in_game)).then(|| seat.number())
    }
}

struct Watcher {
    watchers: Arc<Watchers>,
    live: Arc<LiveGame>,
    changes: Arc<Signal>,
    cursor: Cursor,
    /// Those of the game when the watch began.
    rewinds: u32,
    who: Who,
    viewpoint: Option<pb::Viewpoint>,
    own_seat: Option<OwnSeat>,
    include_game: bool,
    include_text: bool,
    /// Kept for the other watchers, if it is small.
    _last_view: Option<Arc<View>>,
    _watching: Option<Counted<GameId>>,
    _visit: Visit,
}

impl Watcher {
    async fn next(&mut self) -> Result<Option<Watched>, Refusal> {
        let Some((game, recent)) = self.wait().await? else { return Ok(None) };
        if game.state.first_seat().is_some() {
            // It may have started without an invited player.
            game.state.check_admits(&self.who)?;
            if let Some(seat) =
                self.own_seat.take().and_then(|it| it.renumbered(&game.state, &self.who))
            {
                self.viewpoint = Some(pb::Viewpoint::default().with_seat(seat));
            }
        }
        let is_plain = !self.include_game && !self.include_text && !game.state.is_finished();
        let Some(recent) = recent.as_ref().filter(|_| is_plain) else {
            return Box::pin(self.respond_in_full(&game, recent.as_ref())).await.map(Some);
        };
        // Asked anew for each event: the caller may have taken a seat since the last, or left one.
        let viewer = game.state.viewer_from(&self.who, self.viewpoint.clone())?;
        self.cursor.skip(recent);
        Ok(Some(Watched::new(recent.event(viewer), None, String::new())))
    }

    /// Waits until the log has the next event, and returns it too if it is still in memory.
    /// `None` once the game's last event has been sent.
    async fn wait(&mut self) -> Result<Option<(Snapshot, Option<Arc<Published>>)>, Refusal> {
        let wanted = self.cursor.sequence + 1;
        loop {
            let mark = self.changes.mark();
            {
                let latest = self.live.latest();
                let game = latest.snapshot.as_ref().ok_or_else(Refusal::game_not_found)?;
                if game.rewinds != self.rewinds {
                    return Err(Refusal::events_lost(game.state.sequence()));
                }
                if wanted <= game.state.sequence() {
                    return Ok(Some((game.clone(), latest.recent.get(wanted).cloned())));
                }
                if game.state.is_finished() {
                    return Ok(None);
                }
            }
            if self.live.is_stale() {
                let (games, live) = (self.watchers.games.clone(), self.live.clone());
                Box::pin(read_for_stream(async move { games.catch_up(&live).await })).await?;
            } else {
                self.changes.raised_since(mark).await;
            }
        }
    }

    /// For an event that must be read from the database, or may come with a position or words.
    async fn respond_in_full(
        &mut self,
        game: &Snapshot,
        recent: Option<&Arc<Published>>,
    ) -> Result<Watched, Refusal> {
        let viewer = game.state.viewer_from(&self.who, self.viewpoint.clone())?;
        let Watchers { logs, views, .. } = &*self.watchers;
        let event = match recent {
            Some(recent) => {
                self.cursor.skip(recent);
                recent.event(viewer)
            }
            None => {
                let event = self.cursor.read(logs, game, game.state.sequence()).await?;
                game.state.redact(event, viewer)
            }
        };
        let is_last = matches!(event.kind, Some(EventKind::Finished(_)));
        let state = self.cursor.state.as_ref().filter(|_| self.include_game);
        let mut shown = None;
        if let Some(state) = state.or(is_last.then_some(&game.state)) {
            let code = game.state.join_code_for(&self.who, self.viewpoint.as_ref());
            let (game, view) = views.show(&self.live, game, state, viewer, code).await?;
            (shown, self._last_view) = (Some(game), view);
        }
        let text = match self.cursor.state.as_ref().filter(|_| self.include_text) {
            Some(state) => self.watchers.presenter.tell(&event, state, game).await?,
            None => String::new(),
        };
        Ok(Watched::new(event, shown, text))
    }
}
