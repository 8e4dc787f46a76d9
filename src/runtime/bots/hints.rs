//! SuggestMove.

use std::sync::Arc;

use super::threads::{BotThreads, Purpose};
use crate::{
    api as pb,
    matches::{Match, PlayerId, Refusal, Who, read_bot_level},
    rules::Seat,
    runtime::live::Pipeline,
};

/// The seat for which the player may have help now. Hints and analyses both ask here.
pub(super) fn hinted_seat(
    game: &Match,
    player: &PlayerId,
    named: Option<u32>,
) -> Result<Seat, Refusal> {
    if game.is_rated() && !game.seats_of(player).is_empty() {
        return Err(Refusal::not_allowed("there are no hints in a rated game"));
    }
    if game.tournament().is_some() && !game.seats_of(player).is_empty() {
        return Err(Refusal::not_allowed("there are no hints in a tournament"));
    }
    game.moving_seat(player, named)
}

pub struct Hints {
    pipeline: Arc<Pipeline>,
    threads: Arc<BotThreads>,
}

impl Hints {
    pub fn new(pipeline: &Arc<Pipeline>, threads: &Arc<BotThreads>) -> Self {
        Self { pipeline: pipeline.clone(), threads: threads.clone() }
    }

    pub async fn suggest_move(
        &self,
        player: &PlayerId,
        request: pb::SuggestMoveRequest,
    ) -> Result<pb::SuggestMoveResponse, Refusal> {
        let level = match request.level {
            0 => pb::BotLevel::Strong,
            level => read_bot_level(level).ok_or_else(|| {
                Refusal::invalid("level", "must be random, casual, strong or expert")
            })?,
        };
        let (_, game) = self.pipeline.read(&Who::Player(player.clone()), &request.game_id).await?;
        let seat = hinted_seat(&game.state, player, request.seat)?;
        // With no level named, the game's best will do.
        let needed = if request.level == 0 { pb::BotLevel::Random } else { level };
        game.state.kind().check_bot("level", needed)?;
        let queue_place = self.threads.queue_place(player, &game.state, level, Purpose::Hint);
        let _queued = queue_place.lock().await;
        let (chosen, text) = self.threads.think(&game.state, seat, level, Purpose::Hint).await?;
        Ok(pb::SuggestMoveResponse { r#move: Some(pb::Move { kind: Some(chosen) }), text })
    }
}
