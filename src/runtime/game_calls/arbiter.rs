//! AdjudicateGame, AnnulGame, GiveTime and PauseGame.

use std::sync::Arc;

use prost::Message;

use crate::{
    api as pb,
    matches::{GameId, PlayerId, Refusal, Who},
    runtime::{
        accounts::{Caller, Ratings},
        live::{Action, Command, Pipeline, parse_game_id},
        presenter::Presenter,
        rules_runner,
        support::{AttemptError, Tasks, retry_on_conflict},
    },
    store::RequestKey,
};

pub struct Arbiter {
    pipeline: Arc<Pipeline>,
    ratings: Arc<Ratings>,
    presenter: Arc<Presenter>,
    tasks: Tasks,
}

/// The operator and the back-end each have request ids of their own, as a player has.
fn request_key(
    caller: &Caller,
    request_id: &str,
    method: &str,
    request: &impl Message,
) -> Result<Option<RequestKey>, Refusal> {
    match caller.role() {
        Some(role) => RequestKey::new(&PlayerId::logged(role), request_id, method, request),
        None => RequestKey::new(caller.player()?, request_id, method, request),
    }
}

/// Does nothing to a game that is annulled already, so a retry is safe.
async fn annul(pipeline: &Arc<Pipeline>, ratings: &Ratings, id: &str) -> Result<(), AttemptError> {
    let (live, game) = pipeline.read(&Who::Operator, id).await?;
    let problem = match game.state.outcome() {
        _ if game.is_annulled => return Ok(()),
        None => "a game can be annulled once it is over; AdjudicateGame with no ranks aborts it",
        Some(outcome) if outcome.rating_changes.is_empty() => {
            "this game changed no rating, so there is nothing to annul"
        }
        Some(outcome) => {
            let annulled = ratings.annul(&game.state, outcome).await;
            // The game's row may have changed, by this write or by another.
            live.mark_stale();
            return annulled;
        }
    };
    Err(Refusal::wrong_status(problem).into())
}

impl Arbiter {
    pub fn new(
        pipeline: &Arc<Pipeline>,
        ratings: &Arc<Ratings>,
        presenter: &Arc<Presenter>,
        tasks: &Tasks,
    ) -> Self {
        Self {
            pipeline: pipeline.clone(),
            ratings: ratings.clone(),
            presenter: presenter.clone(),
            tasks: tasks.clone(),
        }
    }

    pub async fn adjudicate_game(
        &self,
        caller: &Caller,
        request: pb::AdjudicateGameRequest,
    ) -> Result<pb::AdjudicateGameResponse, Refusal> {
        let key = request_key(caller, &request.request_id, "AdjudicateGame", &request)?;
        let (id, action) = (parse_game_id(&request.game_id)?, Action::Adjudicate(request.ranks));
        Ok(pb::AdjudicateGameResponse { game: Some(self.act(&caller.who, id, key, action).await?) })
    }

    pub async fn annul_game(
        &self,
        caller: &Caller,
        request: pb::AnnulGameRequest,
    ) -> Result<pb::AnnulGameResponse, Refusal> {
        let (pipeline, ratings) = (self.pipeline.clone(), self.ratings.clone());
        let id = request.game_id.clone();
        let annulment = async move { retry_on_conflict(|| annul(&pipeline, &ratings, &id)).await };
        self.tasks.detach(annulment).await?;
        let (_, game) = self.pipeline.read(&caller.who, &request.game_id).await?;
        let shown = rules_runner::show(&game.state, game.state.viewer(&caller.who)).await?;
        Ok(pb::AnnulGameResponse { game: Some(self.presenter.present(shown, &game).await?) })
    }

    pub async fn give_time(
        &self,
        caller: &Caller,
        request: pb::GiveTimeRequest,
    ) -> Result<pb::GiveTimeResponse, Refusal> {
        let key = request_key(caller, &request.request_id, "GiveTime", &request)?;
        let (id, action) = (parse_game_id(&request.game_id)?, Action::GiveTime(request));
        Ok(pb::GiveTimeResponse { game: Some(self.act(&caller.who, id, key, action).await?) })
    }

    pub async fn pause_game(
        &self,
        caller: &Caller,
        request: pb::PauseGameRequest,
    ) -> Result<pb::PauseGameResponse, Refusal> {
        let key = request_key(caller, &request.request_id, "PauseGame", &request)?;
        let (id, action) = (parse_game_id(&request.game_id)?, Action::Pause(request));
        Ok(pb::PauseGameResponse { game: Some(self.act(&caller.who, id, key, action).await?) })
    }

    async fn act(
        &self,
        who: &Who,
        id: GameId,
        key: Option<RequestKey>,
        action: Action,
    ) -> Result<pb::Game, Refusal> {
        let command = match who {
            Who::Player(player) => Command::by(player, action),
            _ => Command::by_server(action),
        };
        let state = self.pipeline.run(&id, command.keyed(key)).await?.state;
        self.presenter
            .complete(rules_runner::show(&state, state.viewer(who)).await?, None, None)
            .await
    }
}
