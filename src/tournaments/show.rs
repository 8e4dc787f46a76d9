//! A tournament as the API shows it.

use std::collections::HashMap;

use super::{pairing::Pairing, standings::standings, state::Tournament};
use crate::{api as pb, matches::PlayerId};

impl Tournament {
    /// Without standings and pairings.
    pub fn summary(&self) -> pb::Tournament {
        pb::Tournament {
            id: self.id.to_string(),
            name: self.name.clone(),
            format: self.format.into(),
            status: self.status.into(),
            settings: Some(self.settings.clone()),
            organiser_id: self.organiser.to_string(),
            round: self.round,
            rounds: self.rounds,
            start_time: self.start_time.map(Into::into),
            update_time: self.update_time.map(Into::into),
            next_round_time: self.break_end.map(Into::into),
            ..pb::Tournament::default()
        }
    }

    /// An erased player is not among the `names`.
    pub fn show(&self, names: &HashMap<PlayerId, String>) -> pb::Tournament {
        let is_disqualified = |seed: usize| self.entrants[seed].is_disqualified;
        let table = standings(self.format, self.entrants.len(), &self.pairings, is_disqualified);
        let standings = table.into_iter().map(|standing| {
            let entrant = &self.entrants[standing.player];
            pb::Standing {
                rank: standing.rank,
                player_id: entrant.player.to_string(),
                name: names.get(&entrant.player).cloned().unwrap_or_default(),
                points: f64::from(standing.half_points) / 2.0,
                tie_break: f64::from(standing.tie_break_quarters) / 4.0,
                wins: standing.wins,
                draws: standing.draws,
                losses: standing.losses,
                withdrawn: entrant.is_withdrawn,
                disqualified: entrant.is_disqualified,
                seed: if self.round > 0 { standing.player as u32 + 1 } else { 0 },
            }
        });
        let pairings = (1..).zip(&self.pairings).map(|(number, it)| self.show_pairing(number, it));
        pb::Tournament {
            standings: standings.collect(),
            pairings: pairings.collect(),
            ..self.summary()
        }
    }

    fn show_pairing(&self, number: u32, pairing: &Pairing) -> pb::Pairing {
        pb::Pairing {
            number,
            round: pairing.round,
            player_ids: pairing.players().map(|it| self.entrants[it].player.to_string()).collect(),
            game_id: pairing.game.as_ref().map(ToString::to_string).unwrap_or_default(),
            result: pairing.result.into(),
            set_by_organiser: pairing.set_by_organiser,
            forfeit: pairing.is_forfeit,
        }
    }
}
