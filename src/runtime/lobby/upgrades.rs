//! UpgradeGames. It does nothing to a game that has the loaded version, so a retry is safe.

use futures_util::{StreamExt, TryStreamExt, stream};

use super::Lobby;
use crate::{
    api::{self as pb, ErrorReason, event::RulesChanged, game::Status},
    limits::{MAX_NAMED_UPGRADES, MAX_PAGE_SIZE, RULES_THREADS_PER_CALLER},
    matches::{GameId, Refusal},
    runtime::live::{Action, Command, parse_game_id},
    store::{Filter, GameKey, Listed},
};

impl Lobby {
    pub async fn upgrade_games(
        &self,
        request: pb::UpgradeGamesRequest,
    ) -> Result<pb::UpgradeGamesResponse, Refusal> {
        let pb::UpgradeGamesRequest { custom_game: name, game_ids } = request;
        if name.is_empty() {
            return Err(Refusal::invalid("custom_game", "must name the game to upgrade"));
        }
        let (to, mut reply) = (&self.catalog.change_to_offered(&name)?, Default::default());
        if !game_ids.is_empty() {
            self.upgrade_each(self.check_named(&name, &game_ids).await?, to, &mut reply).await?;
            return Ok(reply);
        }
        let filter = Filter::running_games_of(&name, self.registry.kinds());
        let mut before = GameKey(i64::MAX);
        loop {
            let page = self.store.list(&filter, before, MAX_PAGE_SIZE).await?;
            let Some(last) = page.last() else { return Ok(reply) };
            before = last.key;
            let is_older = |it: &Listed| {
                it.summary.settings.as_ref().and_then(|it| it.rules_version()) != Some(&to.version)
            };
            let ids = page.into_iter().filter(is_older).map(|listed| listed.id).collect();
            self.upgrade_each(ids, to, &mut reply).await?;
        }
    }

    /// A wrong id refuses the call before any game is changed.
    async fn check_named(&self, name: &str, named: &[String]) -> Result<Vec<GameId>, Refusal> {
        if named.len() > MAX_NAMED_UPGRADES {
            let problem = format!("names more than the limit of {MAX_NAMED_UPGRADES} games");
            return Err(Refusal::invalid("game_ids", problem));
        }
        let mut ids = Vec::new();
        for (at, id) in named.iter().enumerate() {
            let id = parse_game_id(id)?;
            let game = self.games.load_without_rules(&id).await?.state;
            if game.kind().ladder.custom_game != name {
                return Err(Refusal::invalid(format!("game_ids[{at}]"), "is of another game"));
            }
            if game.status() == Status::Playing && !ids.contains(&id) {
                ids.push(id);
            }
        }
        Ok(ids)
    }

    async fn upgrade_each(
        &self,
        ids: Vec<GameId>,
        to: &RulesChanged,
        reply: &mut pb::UpgradeGamesResponse,
    ) -> Result<(), Refusal> {
        let upgrade = |id: GameId| async move {
            match self.pipeline.run(&id, Command::by_server(Action::Upgrade(to.clone()))).await {
                Err(refusal) if refusal.is(ErrorReason::TryAgain) => Err(refusal),
                outcome => Ok((id, outcome.map(|applied| !applied.events.is_empty()))),
            }
        };
        let mut outcomes = stream::iter(ids).map(upgrade).buffered(RULES_THREADS_PER_CALLER);
        while let Some((id, outcome)) = outcomes.try_next().await? {
            match outcome {
                Ok(is_upgraded) => reply.upgraded += u32::from(is_upgraded),
                Err(refusal) if refusal.is(ErrorReason::GameNotFound) => {}
                Err(refusal) => {
                    tracing::warn!(game = %id, "the game is not upgraded: {refusal}");
                    reply.failed_game_ids.push(id.to_string());
                }
            }
        }
        Ok(())
    }
}
