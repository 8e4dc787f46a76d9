//! Checks that the people in a new seat exist, are not suspended or blocked, and are within their quota.

use std::{collections::BTreeSet, sync::Arc};

use crate::{
    api::ErrorReason,
    limits::Quotas,
    matches::{Match, Occupant, PlayerId, Refusal, Registry, Setup},
    runtime::accounts::Profiles,
    store::{MAX_OPEN_INVITATIONS, Store},
};

pub struct Eligibility {
    store: Arc<Store>,
    registry: Registry,
    profiles: Arc<Profiles>,
    games_per_player: u32,
    tournaments_per_player: u32,
}

impl Eligibility {
    pub fn new(
        store: &Arc<Store>,
        registry: &Registry,
        profiles: &Arc<Profiles>,
        quotas: Quotas,
    ) -> Self {
        Self {
            store: store.clone(),
            registry: registry.clone(),
            profiles: profiles.clone(),
            games_per_player: quotas.games_per_player,
            tournaments_per_player: quotas.tournaments_per_player,
        }
    }

    pub async fn check_invitees(&self, seats: &[Occupant]) -> Result<(), Refusal> {
        for (seat, occupant) in seats.iter().enumerate() {
            if let Occupant::Invited(invitee) = occupant
                && self.profiles.get(invitee).await?.is_none()
            {
                return Err(Setup::no_invitee(seat));
            }
        }
        Ok(())
    }

    /// Checks that a new game's creator may send each of its invitations.
    pub async fn check_may_invite(&self, game: &Match) -> Result<(), Refusal> {
        for invitee in game.open_invitations() {
            if self.profiles.are_kept_apart(game.creator(), invitee).await? {
                return Err(Refusal::not_allowed(format!(
                    "you cannot invite the player {invitee}"
                )));
            }
            let kinds = self.registry.kinds();
            let open = self.store.count_invitations(game.creator(), invitee, &kinds).await?;
            if open >= MAX_OPEN_INVITATIONS {
                return Err(Refusal::limit(format!(
                    "you have the limit of {MAX_OPEN_INVITATIONS} open invitations to the player \
                     {invitee}; wait for an answer, or leave one of those games"
                )));
            }
        }
        Ok(())
    }

    /// Checks that no block stands between a newcomer and those who wait in a game, or made it.
    pub async fn check_may_meet(&self, newcomer: &PlayerId, game: &Match) -> Result<(), Refusal> {
        let is_there = |it: &&PlayerId| {
            *it != newcomer
                && game.involves(it)
                && (*it == game.creator() || !game.seats_of(it).is_empty())
        };
        let others = BTreeSet::from_iter(game.members().filter(is_there));
        for other in others {
            if self.profiles.are_kept_apart(newcomer, other).await? {
                return Err(Refusal::not_allowed("you cannot join this game"));
            }
        }
        Ok(())
    }

    pub async fn check_not_suspended(&self, player: &PlayerId) -> Result<(), Refusal> {
        self.profiles.check_not_suspended(player).await
    }

    /// Checks a new game's creator or, in a game of the back-end, each player that it seats.
    pub async fn check_new_game(&self, game: &Match) -> Result<(), Refusal> {
        if !game.creator().is_nobody() {
            self.check_may_sit(game.creator()).await?;
            return self.check_may_invite(game).await;
        }
        for (seat, occupant) in game.occupants().enumerate() {
            let Some(player) = occupant.player() else { continue };
            self.store.profile(player).await?.ok_or_else(|| Setup::no_player(seat))?;
            let of_seat = |why: Refusal| Refusal::new(why.reason(), format!("seat {seat}: {why}"));
            self.check_not_suspended(player).await.map_err(of_seat)?;
            self.check_may_sit(player).await.map_err(of_seat)?;
        }
        Ok(())
    }

    /// Checks that the player may have a part in one more tournament.
    pub async fn check_may_enter(&self, player: &PlayerId) -> Result<(), Refusal> {
        let limit = self.tournaments_per_player;
        if limit > 0 && self.store.count_tournaments(player).await? >= limit {
            return Err(Refusal::limit(format!(
                "you have the limit of {limit} unfinished tournaments; finish, leave or cancel one"
            )));
        }
        Ok(())
    }

    /// Checks that the player may have a part in one more game.
    pub async fn check_may_sit(&self, player: &PlayerId) -> Result<(), Refusal> {
        // Other servers cache an erased player's token for a moment. A game joined with it would
        // never be resigned.
        if self.store.is_shared() && self.store.profile(player).await?.is_none() {
            return Err(Refusal::new(ErrorReason::InvalidToken, "the token has been erased"));
        }
        let limit = self.games_per_player;
        if limit > 0 && self.store.count_unfinished(player, &self.registry.kinds()).await? >= limit
        {
            let message =
                format!("you have the limit of {limit} unfinished games; finish or leave one");
            return Err(Refusal::limit(message));
        }
        Ok(())
    }
}
