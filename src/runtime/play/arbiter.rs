//! AdjudicateGame and GiveTime.

use std::sync::Arc;

use prost::Message;

use crate::{
    api as pb,
    matches::{GameId, PlayerId, Refusal, Who},
    runtime::{
        accounts::Caller,
        live::{Action, Command, Pipeline, parse_game_id},
        presenter::Presenter,
        rules_runner,
    },
    store::RequestKey,
};

pub struct Arbiter {
    pipeline: Arc<Pipeline>,
    presenter: Arc<Presenter>,
}

/// The operator and the back-end each have request ids of their own, as a player has.
fn request_key(
    caller: &Caller,
    request_id: &str,
    method: &str,
    request: &impl Message,
) -> Result<Option<RequestKey>, Refusal> {
    match caller.office() {
        Some(office) => RequestKey::new(&PlayerId::logged(office), request_id, method, request),
        None => RequestKey::new(caller.player()?, request_id, method, request),
    }
}

impl Arbiter {
    pub fn new(pipeline: &Arc<Pipeline>, presenter: &Arc<Presenter>) -> Self {
        Self { pipeline: pipeline.clone(), presenter: presenter.clone() }
    }

    pub async fn adjudicate_game(
        &self,
        caller: &Caller,
        request: pb::AdjudicateGameRequest,
    ) -> Result<pb::AdjudicateGameResponse, Refusal> {
        caller.check_operator("only the operator and the back-end adjudicate a game")?;
        let key = request_key(caller, &request.request_id, "AdjudicateGame", &request)?;
        let (id, action) = (parse_game_id(&request.game_id)?, Action::Adjudicate(request.ranks));
        Ok(pb::AdjudicateGameResponse { game: Some(self.act(&caller.who, id, key, action).await?) })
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
