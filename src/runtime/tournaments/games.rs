//! Starts and stops a tournament's games, through the pipeline.

use std::{collections::HashSet, sync::Arc};

use futures_util::future::join_all;

use crate::{
    api::{ErrorReason, tournament::Status},
    limits::TOURNAMENT_GAMES_AT_ONCE,
    matches::{Draft, GameId, Refusal, Registry, Setup},
    runtime::{
        live::{Action, Command, ExtraRow, Logs, Pipeline},
        support::{AttemptError, Tasks},
    },
    store::{GameMetadata, StoredTournament},
    tournaments::{Pairing, Tournament},
};

pub struct TournamentGames {
    pub(super) registry: Registry,
    pub(super) pipeline: Arc<Pipeline>,
    pub(super) logs: Arc<Logs>,
    pub(super) tasks: Tasks,
}

/// How a pairing's game must be ended, if it runs and may not go on.
fn reason_to_stop(state: &Tournament, pairing: &Pairing) -> Option<Action> {
    if !pairing.is_running {
        return None;
    }
    if pairing.is_decided() || state.status == Status::Cancelled {
        return Some(Action::Adjudicate(Vec::new()));
    }
    let leaver = pairing.players().map(|it| &state.entrants[it]).find(|it| it.is_withdrawn)?;
    Some(Action::Withdraw { player: leaver.player.clone(), by_search: false })
}

impl TournamentGames {
    /// It is refused by a server that lacks the tournament's rules.
    pub(super) async fn common_setup(&self, state: &Tournament) -> Result<Setup, Refusal> {
        let _version = self.logs.scripts.fetch_for(Some(&state.settings)).await?;
        state.common_setup(&self.registry)
    }

    /// Creates the games that pairings wait for, whatever their players' quotas. Returns whether
    /// there were any. Call it only in a detached task.
    pub(super) async fn start(
        &self,
        stored: &StoredTournament,
        common: &Setup,
    ) -> Result<bool, AttemptError> {
        let StoredTournament { key, state, .. } = stored;
        let waiting = (1..).zip(&state.pairings).filter(|(_, pairing)| pairing.awaits_its_game());
        let waiting = Vec::from_iter(waiting.filter(|_| state.status == Status::Running));
        let _version = self.logs.scripts.fetch_for(Some(&state.settings)).await?;
        for batch in waiting.chunks(TOURNAMENT_GAMES_AT_ONCE) {
            self.check_not_closing()?;
            let mut creating = Vec::new();
            for &(number, pairing) in batch {
                let setup = Setup { seats: state.seats_of(pairing), ..common.clone() };
                creating.push(self.create(setup, ExtraRow::GameOfPairing(*key, number)));
            }
            join_all(creating).await.into_iter().collect::<Result<(), _>>()?;
        }
        Ok(!waiting.is_empty())
    }

    async fn create(&self, setup: Setup, pairing: ExtraRow) -> Result<(), AttemptError> {
        let draft = Draft::create(&self.registry, setup, self.pipeline.now())?;
        self.pipeline.create(draft, GameMetadata::default(), &[pairing]).await.map(drop)
    }

    /// Ends the games that may not go on, unless they have been `tried`. Returns whether there were any.
    pub(super) async fn stop(
        &self,
        state: &Tournament,
        tried: &mut HashSet<GameId>,
    ) -> Result<bool, Refusal> {
        let to_stop = state.pairings.iter().filter_map(|pairing| {
            let action = reason_to_stop(state, pairing)?;
            Some((pairing.game.clone().filter(|game| tried.insert(game.clone()))?, action))
        });
        let mut to_stop = Vec::from_iter(to_stop);
        let has_any = !to_stop.is_empty();
        while !to_stop.is_empty() {
            self.check_not_closing()?;
            let mut ending = Vec::new();
            for (game, action) in to_stop.drain(..to_stop.len().min(TOURNAMENT_GAMES_AT_ONCE)) {
                ending.push(self.end(game, action));
            }
            join_all(ending).await.into_iter().collect::<Result<(), _>>()?;
        }
        Ok(has_any)
    }

    async fn end(&self, game: GameId, action: Action) -> Result<(), Refusal> {
        match self.pipeline.run(&game, Command::by_server(action)).await {
            Err(refusal) if refusal.is(ErrorReason::TryAgain) => Err(refusal),
            // It may have ended by itself. One that is damaged must not hold up the others.
            _ => Ok(()),
        }
    }

    /// The next server goes on from wherever this one stops.
    fn check_not_closing(&self) -> Result<(), Refusal> {
        match self.tasks.closing().is_cancelled() {
            true => Err(Refusal::try_again("the server is stopping")),
            false => Ok(()),
        }
    }
}
