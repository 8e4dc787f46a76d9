//! Checks that a stored tournament could have come about by these rules.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    knockout,
    pairing::{Pairing, PairingResult},
    state::Tournament,
};
use crate::api::tournament::{Format, Status};

impl Tournament {
    /// The error says what is wrong.
    pub fn audit(&self) -> Result<(), String> {
        let rounds = Vec::from_iter(self.pairings.chunk_by(|one, other| one.round == other.round));
        if !rounds.iter().map(|pairings| pairings[0].round).eq(1..=self.round) {
            return Err(format!("its pairings are not those of {} rounds", self.round));
        }
        if self.status == Status::Finished && self.round != self.rounds {
            return Err("it has finished before its last round".into());
        }
        let (mut meetings, mut latest) = (BTreeMap::new(), BTreeMap::<_, &Pairing>::new());
        for (number, pairing) in (1..).zip(&self.pairings) {
            let is_replay_of = |earlier: &Pairing| {
                self.format == Format::Knockout
                    && earlier.result == PairingResult::Draw
                    && earlier.meeting() == pairing.meeting()
            };
            let mut before = pairing.players().filter_map(|player| latest.insert(player, pairing));
            let is_past = pairing.round < self.round || self.status == Status::Finished;
            let times: &mut u32 = meetings.entry(pairing.meeting()).or_default();
            *times += 1;
            let most_meetings = match (self.format, pairing.second) {
                (Format::Swiss, _) => 1,
                (Format::Knockout, None) => self.rounds,
                _ => 2,
            };
            let problem = if before.any(|it| it.round == pairing.round && !is_replay_of(it)) {
                "has a player who is paired twice in its round"
            } else if *times > most_meetings {
                "repeats an earlier one"
            } else if is_past && !pairing.is_decided() {
                "has no result, though its round is over"
            } else if pairing.second.is_none() != (pairing.result == PairingResult::Bye) {
                "has a result that does not fit its players"
            } else {
                continue;
            };
            return Err(format!("pairing {number} {problem}"));
        }
        if self.format == Format::Knockout {
            let meetings = |it: &[Pairing]| BTreeSet::from_iter(it.iter().map(Pairing::meeting));
            for (round, stored) in (1..).zip(rounds) {
                let due = knockout::pair(self.entrants.len(), &self.pairings, round);
                if meetings(stored) != meetings(&due) {
                    return Err(format!("round {round} is not the one that its bracket gives"));
                }
            }
        }
        Ok(())
    }
}
