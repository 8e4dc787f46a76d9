//! AnalyzePosition and ReviewGame.

use std::{net::IpAddr, sync::Arc};

use async_stream::try_stream;
use futures_util::Stream;
use tokio::sync::Mutex;
use tokio_util::task::AbortOnDropHandle;

use super::{
    hints::hinted_seat,
    threads::{BotThreads, Purpose},
};
use crate::{
    api as pb,
    matches::{Match, PlayerId, Refusal, Registry, Review, Who, analyze},
    runtime::{
        accounts::Caller,
        live::{Logs, Pipeline, Snapshot},
        rules_runner::off_the_workers,
        support::Cache,
    },
};

/// Whom an analysis or a review is for.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Asker {
    Player(PlayerId),
    Address(Option<IpAddr>),
    Operator,
}

pub struct Reviews {
    registry: Registry,
    pipeline: Arc<Pipeline>,
    logs: Arc<Logs>,
    threads: Arc<BotThreads>,
    /// Each caller has one place in the queue, however many reviews they wait for.
    queue_places: Cache<Asker, Mutex<()>>,
}

impl Reviews {
    pub fn new(
        registry: &Registry,
        pipeline: &Arc<Pipeline>,
        logs: &Arc<Logs>,
        threads: &Arc<BotThreads>,
    ) -> Self {
        Self {
            registry: registry.clone(),
            pipeline: pipeline.clone(),
            logs: logs.clone(),
            threads: threads.clone(),
            queue_places: Cache::new(0),
        }
    }

    pub async fn analyze_position(
        &self,
        caller: &Caller,
        request: pb::AnalyzePositionRequest,
    ) -> Result<pb::AnalyzePositionResponse, Refusal> {
        let (_, game) = self.pipeline.read(&caller.who, &request.game_id).await?;
        if !game.state.is_finished() {
            let player = caller.player()?;
            // The request's seat is that of the analysed position, which may be another.
            let own =
                game.state.seats_of(player).filter(|it| game.state.seats_to_move().contains(it));
            hinted_seat(&game.state, player, own.first().map(|seat| seat.number()))?;
        }
        let position = self.playable_position(&game, request.at_sequence).await?;
        let viewer = game.state.viewer(&caller.who);
        self.place_of(caller).think(move || analyze(&position, viewer, &request)).await?
    }

    /// The last position in which a move could be made, up to the event asked for.
    async fn playable_position(&self, game: &Snapshot, at: u32) -> Result<Arc<Match>, Refusal> {
        let state = self.logs.state_at(game, game.state.sequence_or_last(at)?).await?;
        match state.last_playable() {
            Some(sequence) if sequence == state.sequence() => Ok(state),
            Some(sequence) => self.logs.state_at(game, sequence).await,
            None if at == 0 => Err(Refusal::wrong_status("the game ended before it started")),
            None => Err(Refusal::invalid(
                "at_sequence",
                "no move could be made yet; name a later event",
            )),
        }
    }

    pub async fn review_game(
        &self,
        caller: &Caller,
        request: pb::ReviewGameRequest,
    ) -> Result<impl Stream<Item = Result<pb::ReviewGameResponse, Refusal>> + Send + use<>, Refusal>
    {
        let (_, game) = self.pipeline.read(&caller.who, &request.game_id).await?;
        if !game.state.is_finished() {
            return Err(Refusal::wrong_status("a game can be reviewed once it is over"));
        }
        let log = self.logs.events(&game, 0, game.state.sequence()).await?;
        let (games, id) = (self.registry.clone(), game.state.id().clone());
        let mut review = off_the_workers(move || Review::new(&games, id, log)).await?;
        let place = self.place_of(caller);
        // A move at a time, so that others get in between, and a caller who has left costs no more.
        Ok(try_stream! {
            loop {
                let (next, rest) = place.think(move || (review.next(), review)).await?;
                review = rest;
                let Some(reviewed) = next.transpose()? else { break };
                let is_last = !reviewed.summaries.is_empty();
                yield reviewed;
                if is_last {
                    break;
                }
            }
        })
    }

    fn place_of(&self, caller: &Caller) -> QueuePlace {
        let asker = &match &caller.who {
            Who::Player(player) => Asker::Player(player.clone()),
            Who::Anonymous => Asker::Address(caller.address),
            Who::Operator => Asker::Operator,
        };
        let permit = self.queue_places.entry(asker, Default::default);
        QueuePlace { threads: self.threads.clone(), permit }
    }
}

struct QueuePlace {
    threads: Arc<BotThreads>,
    permit: Arc<Mutex<()>>,
}

impl QueuePlace {
    /// In a task, since a stream whose client stops reading is no longer polled, and would keep
    /// everyone else waiting.
    async fn think<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let (threads, permit) = (self.threads.clone(), self.permit.clone());
        let thinking = AbortOnDropHandle::new(tokio::spawn(async move {
            let _permit = permit.lock().await;
            threads.pool_for_reviews().run(work, Purpose::Review).await
        }));
        let thought = thinking.await.ok().flatten();
        thought.ok_or_else(|| Refusal::try_again("the position could not be judged"))
    }
}
