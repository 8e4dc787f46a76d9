//! Entering a tournament, and leaving it.

use super::{
    pairing::Pairing,
    state::{Entrant, Tournament},
};
use crate::{
    api::{
        ErrorReason,
        tournament::{Format, Status},
    },
    limits::{MAX_ROUND_ROBIN_PLAYERS, MAX_TOURNAMENT_PLAYERS},
    matches::{PlayerId, Refusal},
};

pub(super) fn check_player_count(format: Format, players: usize) -> Result<(), Refusal> {
    let (what, limit) = match format {
        Format::RoundRobin => ("round robin", MAX_ROUND_ROBIN_PLAYERS),
        _ => ("tournament", MAX_TOURNAMENT_PLAYERS),
    };
    if players > limit {
        return Err(Refusal::limit(format!(
            "a {what} takes no more than the limit of {limit} players"
        )));
    }
    Ok(())
}

fn not_entered() -> Refusal {
    Refusal::new(ErrorReason::PlayerNotFound, "that player is not in this tournament")
}

impl Tournament {
    /// Whether the player has entered, and has not withdrawn.
    pub fn has_player(&self, player: &PlayerId) -> bool {
        self.place_of(player).is_some_and(|place| !self.entrants[place].is_withdrawn)
    }

    pub fn join(&mut self, player: &PlayerId) -> Result<(), Refusal> {
        if self.has_player(player) {
            return Ok(());
        }
        if self.status != Status::Open {
            self.check_takes_latecomer(player)?;
        }
        if !self.invited.is_empty() && !self.invited.contains(player) {
            return Err(Refusal::not_allowed("only the players whom its organiser named may join"));
        }
        check_player_count(self.format, self.entrants.len() + 1)?;
        self.entrants.push(Entrant::new(player));
        Ok(())
    }

    /// A latecomer gets the last seed, and is paired from the next round on.
    fn check_takes_latecomer(&self, player: &PlayerId) -> Result<(), Refusal> {
        let is_round_over = self.pairings.iter().all(Pairing::is_decided);
        let rounds_over = self.round.saturating_sub((!is_round_over).into());
        if self.status != Status::Running || self.format != Format::Swiss {
            Err(self.wrong_status())
        } else if self.place_of(player).is_some() {
            Err(Refusal::wrong_status("you have left this tournament, and cannot join it again"))
        } else if rounds_over >= self.rounds.div_ceil(2) || self.round >= self.rounds {
            Err(Refusal::wrong_status(
                "it is too late to join: half of the rounds are over, or the last has begun",
            ))
        } else {
            Ok(())
        }
    }

    /// Before the start it leaves no trace, and the player may join again.
    pub fn leave(&mut self, player: &PlayerId) -> Result<(), Refusal> {
        match (self.status, self.place_of(player)) {
            (Status::Open, _) => self.entrants.retain(|entrant| entrant.player != *player),
            (_, Some(place)) if self.entrants[place].is_withdrawn => {}
            (Status::Running, Some(place)) => self.entrants[place].is_withdrawn = true,
            (Status::Running, None) => return Err(not_entered()),
            _ => return Err(self.wrong_status()),
        }
        Ok(())
    }

    /// Withdraws the player and ranks them last. Before the start there are no ranks, so they only leave.
    pub fn disqualify(&mut self, player: &PlayerId) -> Result<(), Refusal> {
        if self.status == Status::Open {
            return self.leave(player);
        }
        let place = self.place_of(player).ok_or_else(not_entered)?;
        (self.entrants[place].is_withdrawn, self.entrants[place].is_disqualified) = (true, true);
        Ok(())
    }
}
