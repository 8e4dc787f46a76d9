//! MakeMove, UndoMove, Resign, Propose and AnswerProposal: each becomes a command for the pipeline.

use std::sync::Arc;

use crate::{
    api as pb,
    matches::{Draft, GameId, PlayerId, Refusal, Who},
    runtime::{
        live::{Action, Command, Pipeline, parse_game_id},
        presenter::Presenter,
        rules_runner,
    },
    store::RequestKey,
};

pub struct Actions {
    pipeline: Arc<Pipeline>,
    presenter: Arc<Presenter>,
}

impl Actions {
    pub fn new(pipeline: &Arc<Pipeline>, presenter: &Arc<Presenter>) -> Self {
        Self { pipeline: pipeline.clone(), presenter: presenter.clone() }
    }

    pub async fn make_move(
        &self,
        player: &PlayerId,
        request: pb::MakeMoveRequest,
    ) -> Result<pb::MakeMoveResponse, Refusal> {
        if request.validate_only {
            return Box::pin(self.validate_move(player, request)).await;
        }
        let (id, include_game) = (parse_game_id(&request.game_id)?, request.include_game);
        let key = RequestKey::new(player, &request.request_id, "MakeMove", &request)?;
        let command = Command::by(player, Action::Move(player.clone(), request)).keyed(key);
        let applied = self.pipeline.run(&id, command).await?;
        let state = &applied.state;
        let game = match include_game {
            true => Some(Box::pin(self.presenter.reply_to(player, state, None)).await?),
            false => None,
        };
        let viewer = state.viewer(&Who::Player(player.clone()));
        let events = applied.events.into_iter().map(|event| state.redact(event, viewer)).collect();
        Ok(pb::MakeMoveResponse { events, game })
    }

    async fn validate_move(
        &self,
        player: &PlayerId,
        request: pb::MakeMoveRequest,
    ) -> Result<pb::MakeMoveResponse, Refusal> {
        let (_, game) = self.pipeline.read(&Who::Player(player.clone()), &request.game_id).await?;
        let (player, arrival) = (player.clone(), game.state.sequence());
        let draft = &mut Draft::new(game.state, self.pipeline.now());
        rules_runner::draft(draft, move |draft| draft.make_move(&player, &request, arrival))
            .await?;
        Ok(pb::MakeMoveResponse::default())
    }

    pub async fn undo_move(
        &self,
        player: &PlayerId,
        request: pb::UndoMoveRequest,
    ) -> Result<pb::UndoMoveResponse, Refusal> {
        let key = RequestKey::new(player, &request.request_id, "UndoMove", &request)?;
        let id = parse_game_id(&request.game_id)?;
        let action = Action::Undo { player: player.clone(), seat: request.seat };
        Ok(pb::UndoMoveResponse { game: Some(self.act(player, id, key, action).await?) })
    }

    pub async fn resign(
        &self,
        player: &PlayerId,
        request: pb::ResignRequest,
    ) -> Result<pb::ResignResponse, Refusal> {
        let key = RequestKey::new(player, &request.request_id, "Resign", &request)?;
        let id = parse_game_id(&request.game_id)?;
        let action = Action::Resign { player: player.clone(), seat: request.seat };
        Ok(pb::ResignResponse { game: Some(self.act(player, id, key, action).await?) })
    }

    pub async fn propose(
        &self,
        player: &PlayerId,
        request: pb::ProposeRequest,
    ) -> Result<pb::ProposeResponse, Refusal> {
        let key = RequestKey::new(player, &request.request_id, "Propose", &request)?;
        let id = parse_game_id(&request.game_id)?;
        let action = Action::Propose(player.clone(), request);
        Ok(pb::ProposeResponse { game: Some(self.act(player, id, key, action).await?) })
    }

    pub async fn answer_proposal(
        &self,
        player: &PlayerId,
        request: pb::AnswerProposalRequest,
    ) -> Result<pb::AnswerProposalResponse, Refusal> {
        let key = RequestKey::new(player, &request.request_id, "AnswerProposal", &request)?;
        let id = parse_game_id(&request.game_id)?;
        let action = Action::Answer(player.clone(), request);
        Ok(pb::AnswerProposalResponse { game: Some(self.act(player, id, key, action).await?) })
    }

    /// Runs the action, and shows the player the game after it.
    async fn act(
        &self,
        player: &PlayerId,
        id: GameId,
        key: Option<RequestKey>,
        action: Action,
    ) -> Result<pb::Game, Refusal> {
        let applied = self.pipeline.run(&id, Command::by(player, action).keyed(key)).await?;
        self.presenter.reply_to(player, &applied.state, None).await
    }
}
