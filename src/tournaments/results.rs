//! A pairing's result: from its game, or from the organiser.

use super::{
    knockout,
    pairing::{Pairing, PairingResult},
    state::Tournament,
};
use crate::{
    api::{
        self as pb,
        outcome::Reason,
        tournament::{Format, Status},
    },
    matches::{Match, Refusal},
};

/// What a finished game means for its pairing.
#[derive(Clone, Copy)]
pub struct GameResult {
    /// `Unspecified` leaves the pairing to the organiser.
    pub result: PairingResult,
    pub is_forfeit: bool,
}

impl GameResult {
    /// `None` unless this is a tournament's game, and it is over.
    pub fn of(game: &Match) -> Option<Self> {
        let outcome = game.tournament().and(game.outcome())?;
        if game.was_aborted_by_its_rules() {
            return Some(Self { result: PairingResult::Unspecified, is_forfeit: false });
        }
        let result = result_of(outcome);
        let has_lost = match result {
            PairingResult::FirstWins => [false, true],
            PairingResult::SecondWins => [true, false],
            // A game that was called off is nobody's failure to come.
            PairingResult::BothLose => [game.remaining().is_empty(); 2],
            _ => [false; 2],
        };
        let mut seats = game.seats().iter().zip(has_lost);
        let is_forfeit = seats.any(|(seat, has_lost)| has_lost && !game.has_moved(seat));
        Some(Self { result, is_forfeit })
    }
}

/// It goes by the ranks, so whoever stays beats a leaver even where the game names no winner.
pub fn result_of(outcome: &pb::Outcome) -> PairingResult {
    match outcome.ranks[..] {
        [first, second] if first < second => PairingResult::FirstWins,
        [first, second] if first > second => PairingResult::SecondWins,
        [_, _] if outcome.reason() != Reason::Timeout => PairingResult::Draw,
        // It was aborted, or both ran out of time together.
        _ => PairingResult::BothLose,
    }
}

impl Tournament {
    pub fn set_result(&mut self, number: u32, result: PairingResult) -> Result<(), Refusal> {
        if matches!(result, PairingResult::Unspecified | PairingResult::Bye) {
            let problem = "must be first wins, second wins, draw or both lose";
            return Err(Refusal::invalid("result", problem));
        }
        if !matches!(self.status, Status::Running | Status::Finished) {
            return Err(self.wrong_status());
        }
        let count = self.pairings.len();
        let at = (number as usize).checked_sub(1).filter(|&at| at < count).ok_or_else(|| {
            let problem = format!("there is no pairing {number}, only 1 to {count}");
            Refusal::invalid("pairing_number", problem)
        })?;
        let pairing = &self.pairings[at];
        if pairing.second.is_none() {
            return Err(Refusal::invalid("pairing_number", "a bye has no result to set"));
        }
        let is_repeat = pairing.set_by_organiser && pairing.result == result;
        if self.format == Format::Knockout && !is_repeat {
            self.check_bracket_allows(at, result)?;
        }
        let pairing = &mut self.pairings[at];
        if pairing.result != result {
            (pairing.is_forfeit, pairing.higher_seed_goes_on) = (false, false);
        }
        (pairing.result, pairing.set_by_organiser) = (result, true);
        Ok(())
    }

    fn check_bracket_allows(&self, at: usize, result: PairingResult) -> Result<(), Refusal> {
        let pairing = &self.pairings[at];
        let is_same_tie = |other: &Pairing| other.meeting() == pairing.meeting();
        let is_replay = self.pairings[..at].iter().any(is_same_tie);
        // A knockout ends early where nobody goes on. A correction can then make one champion, not two.
        let winners = knockout::winners(&self.pairings, self.round);
        let has_other_winner = winners.iter().any(|&it| pairing.players().all(|own| own != it));
        if pairing.round < self.round {
            Err(Refusal::wrong_status("the winner's next game has begun, or has been forfeited"))
        } else if self.pairings[at + 1..].iter().any(is_same_tie) {
            Err(Refusal::wrong_status("this draw is being played again; decide that pairing"))
        } else if result == PairingResult::Draw && !is_replay && self.has_ended() {
            Err(Refusal::wrong_status("the tournament is over, so a draw cannot be played again"))
        } else if result != PairingResult::BothLose && has_other_winner && self.has_ended() {
            Err(Refusal::wrong_status("the tournament is over, so two winners cannot meet"))
        } else {
            Ok(())
        }
    }
}
