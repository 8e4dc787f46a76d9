//! ReplayGame: a stream of a game's past events, each with the position after it.

use std::sync::Arc;

use async_stream::try_stream;
use futures_util::Stream;

use super::{cursor::Cursor, views::Views};
use crate::{
    api as pb,
    matches::{Refusal, Who},
    runtime::{
        live::{Logs, Pipeline},
        presenter::Presenter,
        support::Encoded,
    },
};

/// The number of `ReplayGameResponse.game`.
const GAME_FIELD: u32 = 2;

pub struct Replays {
    pipeline: Arc<Pipeline>,
    logs: Arc<Logs>,
    views: Arc<Views>,
    presenter: Arc<Presenter>,
}

impl Replays {
    pub fn new(
        pipeline: &Arc<Pipeline>,
        logs: &Arc<Logs>,
        views: &Arc<Views>,
        presenter: &Arc<Presenter>,
    ) -> Self {
        Self {
            pipeline: pipeline.clone(),
            logs: logs.clone(),
            views: views.clone(),
            presenter: presenter.clone(),
        }
    }

    /// Each reply is a `ReplayGameResponse`.
    pub async fn replay_game(
        &self,
        who: &Who,
        request: pb::ReplayGameRequest,
    ) -> Result<impl Stream<Item = Result<Encoded, Refusal>> + Send + use<>, Refusal> {
        let (live, game) = self.pipeline.read(who, &request.game_id).await?;
        let viewer = game.state.viewer_from(who, request.viewpoint)?;
        let last = game.state.sequence_or_last(request.to_sequence)?;
        let (include_game, include_text) = (!request.events_only, request.include_text);
        let keeps_state = include_game || include_text;
        let mut cursor =
            Cursor::after(&self.logs, &game, request.after_sequence, keeps_state).await?;
        if request.after_sequence > last {
            return Err(Refusal::invalid("to_sequence", "must not come before `after_sequence`"));
        }
        let (logs, views, presenter) =
            (self.logs.clone(), self.views.clone(), self.presenter.clone());
        Ok(try_stream! {
            while cursor.sequence < last {
                let event = game.state.redact(cursor.read(&logs, &game, last).await?, viewer);
                let shown = match cursor.state.as_ref().filter(|_| include_game) {
                    Some(state) => Some(views.show(&live, &game, state, viewer, String::new()).await?.0),
                    None => None,
                };
                let text = match cursor.state.as_ref().filter(|_| include_text) {
                    Some(state) => presenter.tell(&event, state, &game).await?,
                    None => String::new(),
                };
                let rest = pb::ReplayGameResponse { event: Some(event), game: None, text };
                yield shown.map_or_else(|| Encoded::of(&rest), |it| it.inside(&rest, GAME_FIELD));
            }
        })
    }
}
