//! DeletePlayer and DeleteGame.

use std::sync::Arc;

use super::{
    accounts::{Caller, Profiles, Sessions, player_not_found},
    chat::LiveChats,
    live::{Action, Command, Pipeline, parse_game_id},
    support::{AttemptError, Tasks, retry_on_conflict},
    tournaments::TournamentCommands,
};
use crate::{
    api::{self as pb, ErrorReason},
    matches::{Match, PlayerId, Refusal, Registry, Who, fork},
    store::{Store, Write, own_credential},
};

pub struct Erasure {
    pub(super) store: Arc<Store>,
    pub(super) registry: Registry,
    pub(super) pipeline: Arc<Pipeline>,
    pub(super) sessions: Arc<Sessions>,
    pub(super) profiles: Arc<Profiles>,
    pub(super) tournaments: Arc<TournamentCommands>,
    pub(super) chats: Arc<LiveChats>,
    pub(super) tasks: Tasks,
}

impl Erasure {
    /// Lets a player erase their own fork, and the operator any game.
    pub async fn check_may_delete(&self, caller: &Caller, game_id: &str) -> Result<(), Refusal> {
        if let Who::Player(player) = &caller.who {
            match self.pipeline.read(&caller.who, game_id).await {
                Ok((_, game)) if fork::is_own_fork(&game.state, player) => {
                    return self.profiles.check_not_suspended(player).await;
                }
                Err(refusal) if refusal.is(ErrorReason::TryAgain) => return Err(refusal),
                _ => {}
            }
        }
        caller.check_operator(
            "only the operator may erase a game, except a fork of your own in which you hold every \
             seat or play only bots",
        )
    }

    pub async fn delete_game(
        &self,
        request: pb::DeleteGameRequest,
    ) -> Result<pb::DeleteGameResponse, Refusal> {
        let (id, pipeline) = (parse_game_id(&request.game_id)?, self.pipeline.clone());
        self.tasks.detach(async move { retry_on_conflict(|| pipeline.erase(&id)).await }).await?;
        Ok(pb::DeleteGameResponse {})
    }

    pub async fn delete_player(
        self: &Arc<Self>,
        caller: &Caller,
        request: pb::DeletePlayerRequest,
    ) -> Result<pb::DeletePlayerResponse, Refusal> {
        let player = caller.own_or_as_operator(&request.player_id, "erase")?;
        let erasure = self.clone();
        let erase = self.tasks.detach(async move {
            // Games first: until the token is gone, a call that was cut short can be sent again.
            let rated = erasure.withdraw_from_all_games(&player).await?;
            let erased = retry_on_conflict(|| erasure.erase_account(&player, &rated)).await;
            erasure.profiles.invalidate(&player);
            erasure.chats.mark_all_stale();
            erased?;
            // Again, since the player may have joined a game meanwhile.
            erasure.withdraw_from_all_games(&player).await
        });
        erase.await?;
        Ok(pb::DeletePlayerResponse {})
    }

    /// The `rated` games still need the player's rating, to work out the others' changes.
    async fn erase_account(
        &self,
        player: &PlayerId,
        rated: &[Arc<Match>],
    ) -> Result<(), AttemptError> {
        self.store.profile(player).await?.ok_or_else(player_not_found)?;
        let tokens = self.store.tokens(player).await?;
        let write =
            rated.iter().fold(Write::default().if_no_token_but(player, &tokens), |write, game| {
                write.keep_rating(game.id(), &game.ladder(), player)
            });
        let ended = Vec::from_iter(tokens.iter().map(|it| it.hash).chain([own_credential(player)]));
        Ok(self.sessions.revoke(&ended, write.erase_player(player)).await?)
    }

    /// Returns the rated games that go on without the player.
    async fn withdraw_from_all_games(&self, player: &PlayerId) -> Result<Vec<Arc<Match>>, Refusal> {
        // First, or a resignation could end a round and have the player paired again.
        self.tournaments.withdraw_everywhere(player).await?;
        let mut rated = Vec::new();
        for id in self.store.all_unfinished_games(player, &self.registry.kinds()).await? {
            let by_search = self.store.came_by_search(&id, player).await?;
            let withdraw = Action::Withdraw { player: player.clone(), by_search };
            match self.pipeline.run(&id, Command::by_server(withdraw)).await {
                Err(refusal) if refusal.is(ErrorReason::TryAgain) => return Err(refusal),
                Ok(applied) if applied.state.is_rated() && !applied.state.is_finished() => {
                    rated.push(applied.state);
                }
                // A game that is damaged or gone must not keep a player from being erased.
                _ => {}
            }
        }
        Ok(rated)
    }
}
