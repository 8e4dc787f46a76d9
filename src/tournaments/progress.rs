//! From the start through the rounds to the end.

use std::collections::{BTreeSet, HashMap};

use super::{
    knockout,
    pairing::{Pairing, PairingResult, Seed},
    round_robin,
    state::Tournament,
    swiss,
};
use crate::{
    api::tournament::{Format, Status},
    matches::{PlayerId, Refusal, Time},
};

/// The entrants who cannot play.
#[derive(Default)]
pub struct Absences {
    /// They are withdrawn.
    pub erased: BTreeSet<PlayerId>,
    /// They miss the rounds that begin meanwhile.
    pub suspended: BTreeSet<PlayerId>,
}

impl Tournament {
    /// Seeds the field by rating, and equal ratings in the order of entering.
    fn seed(&mut self, ratings: &HashMap<PlayerId, f64>, now: Time) {
        let rating = |player| ratings.get(player).copied().unwrap_or_default();
        let mut entrants = Vec::from_iter(&self.entrants);
        entrants.sort_by(|one, other| rating(&other.player).total_cmp(&rating(&one.player)));
        self.entrants = entrants.into_iter().cloned().collect();
        let field = self.entrants.len();
        self.rounds = match self.format {
            Format::RoundRobin => round_robin::rounds(field) * self.rounds.clamp(1, 2),
            Format::Knockout => knockout::rounds(field),
            _ => swiss::rounds(field, self.rounds),
        };
        (self.status, self.start_time) = (Status::Running, Some(now));
    }

    /// Pairs the first round.
    pub fn start(
        &mut self,
        ratings: &HashMap<PlayerId, f64>,
        absences: &Absences,
        now: Time,
    ) -> Result<(), Refusal> {
        if self.status != Status::Open {
            return Err(self.wrong_status());
        }
        self.entrants.retain(|entrant| !absences.erased.contains(&entrant.player));
        if self.entrants.len() < 2 {
            let message =
                format!("a tournament needs two players, and has {}", self.entrants.len());
            return Err(Refusal::wrong_status(message));
        }
        self.seed(ratings, now);
        self.begin_round(absences, now);
        Ok(())
    }

    pub fn is_due_to_start(&self, now: Time) -> bool {
        self.status == Status::Open && self.start_time.is_some_and(|start| start <= now)
    }

    /// When it next does something that no game and no call brings about.
    pub fn alarm(&self) -> Option<Time> {
        if self.status == Status::Open { self.start_time } else { self.break_end }
    }

    pub fn cancel(&mut self, now: Time) -> Result<(), Refusal> {
        match self.status {
            Status::Finished => return Err(self.wrong_status()),
            Status::Cancelled => {}
            _ => self.end(Status::Cancelled, now),
        }
        Ok(())
    }

    /// Takes the next step, if one is due. None is while a pairing waits for its game.
    pub fn advance(&mut self, absences: &Absences, now: Time) {
        if self.status != Status::Running {
            return;
        }
        for entrant in &mut self.entrants {
            entrant.is_withdrawn |= absences.erased.contains(&entrant.player);
        }
        if self.format == Format::Knockout {
            self.pairings.extend(knockout::replays(&self.pairings, self.round));
        }
        self.forfeit(absences);
        if !self.pairings.iter().all(Pairing::is_decided) {
            self.break_end = None;
        }
        if self.pairings.iter().any(Pairing::awaits_its_game) {
            return;
        }
        if self.announcements < self.round {
            // Only now, so that whoever hears of the round finds its games.
            self.announcements = self.round;
        } else if self.pairings.iter().all(Pairing::is_decided) {
            self.end_round(absences, now);
        }
    }

    fn end_round(&mut self, absences: &Absences, now: Time) {
        let is_walkover = self.entrants.iter().filter(|it| !it.is_withdrawn).count() < 2;
        if self.round >= self.rounds {
            self.end(Status::Finished, now);
        } else if *self.break_end.get_or_insert(now + self.round_break) <= now || is_walkover {
            self.begin_round(absences, now);
        }
    }

    fn begin_round(&mut self, absences: &Absences, now: Time) {
        let (field, round) = (self.entrants.len(), self.round + 1);
        let paired = match self.format {
            Format::RoundRobin => round_robin::pair(field, round),
            Format::Knockout => knockout::pair(field, &self.pairings, round),
            _ => {
                let present = Vec::from_iter((0..field).filter(|&it| self.can_play(it, absences)));
                let staying =
                    Vec::from_iter((0..field).filter(|&it| !self.entrants[it].is_withdrawn));
                let pair = |seeds| swiss::pair(field, seeds, &self.pairings, (round, self.rounds));
                // A suspension may be lifted, so it costs a game and does not end the tournament.
                pair(&present).or_else(|| pair(&staying)).unwrap_or_default()
            }
        };
        if paired.is_empty() {
            // Nobody is left in a knockout, or those left in a Swiss have all met.
            self.rounds = self.round;
            return self.end(Status::Finished, now);
        }
        (self.round, self.update_time, self.break_end) = (round, Some(now), None);
        self.pairings.extend(paired);
        self.forfeit(absences);
    }

    fn can_play(&self, player: Seed, absences: &Absences) -> bool {
        let entrant = &self.entrants[player];
        !entrant.is_withdrawn && !absences.suspended.contains(&entrant.player)
    }

    /// Decides the pairings that have no game yet, and a player who cannot come.
    fn forfeit(&mut self, absences: &Absences) {
        let present =
            Vec::from_iter((0..self.entrants.len()).map(|it| self.can_play(it, absences)));
        for pairing in self.pairings.iter_mut().filter(|pairing| pairing.awaits_its_game()) {
            let second_is_present = pairing.second.is_some_and(|second| present[second]);
            pairing.result = match (present[pairing.first], second_is_present) {
                (true, true) => continue,
                (true, false) => PairingResult::FirstWins,
                (false, true) => PairingResult::SecondWins,
                (false, false) => PairingResult::BothLose,
            };
            pairing.is_forfeit = true;
        }
    }
}
