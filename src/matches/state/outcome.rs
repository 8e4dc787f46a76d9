//! Ranks the seats when a game ends.

use super::Match;
use crate::{
    api::{self as pb, outcome::Reason},
    rules::{InvalidField, Seat, Seats},
};

impl pb::Outcome {
    /// The ranks and winners of these seats alone, numbered from 0.
    pub(crate) fn among(&self, seats: Seats) -> Self {
        let ranks = seats.iter().filter_map(|seat| self.ranks.get(seat.index())).copied().collect();
        let numbered = (0..).zip(seats.numbers());
        let winners = numbered.filter(|(_, seat)| self.winners.contains(seat)).map(|(at, _)| at);
        Self { reason: self.reason, ranks, winners: winners.collect(), ..Self::default() }
    }
}

fn ranked_first(ranks: &[u32]) -> Vec<u32> {
    (0..).zip(ranks).filter(|&(_, &rank)| rank == 1).map(|(seat, _)| seat).collect()
}

impl Match {
    pub(super) fn scores(&self) -> Vec<pb::Score> {
        let seats = self.seats().iter().filter(|_| self.board.has_scores());
        seats.map(|seat| self.board.score(seat)).collect()
    }

    /// Whether the game ends because its rules failed at a departure. Then nobody wins.
    fn is_given_up(&self, reason: Reason) -> bool {
        reason == Reason::Completed && !self.board.has_scores()
    }

    /// How release 0.2.0 wrote this end: missing scores as 0, and any first rank as a win.
    pub(super) fn end_as_released(&self, mut end: pb::event::Finished) -> pb::event::Finished {
        end.scores = self.seats().iter().map(|seat| self.board.score(seat)).collect();
        if let Some(outcome) = end.outcome.as_mut().filter(|it| self.is_given_up(it.reason())) {
            outcome.winners = ranked_first(&outcome.ranks);
        }
        end
    }

    /// Whether this is a rated game that has ended with a result.
    pub fn has_rated_result(&self) -> bool {
        let is_result = |outcome: &pb::Outcome| {
            let is_undecided = self.is_given_up(outcome.reason()) && outcome.winners.is_empty();
            outcome.reason() != Reason::Aborted && !is_undecided
        };
        self.is_rated() && self.outcome().is_some_and(is_result)
    }

    /// Whether a seat resigned or forfeited before its first move.
    pub fn has_no_show(&self) -> bool {
        self.seat_states.iter().any(|seat| seat.departure.is_some() && seat.moves == 0)
    }

    /// The seats whose ratings the result changes. A no-show says nothing of skill, so then only
    /// the seats that have moved are rated, against each other.
    pub fn rated_seats(&self) -> Seats {
        if !self.has_rated_result() {
            return Seats::NONE;
        }
        let seats = self.seats().filter(|seat| self.has_moved(seat) || !self.has_no_show());
        if seats.len() > 1 { seats } else { Seats::NONE }
    }

    /// Whether it was called off because its rules gave neither an end nor scores.
    pub fn was_aborted_by_its_rules(&self) -> bool {
        self.outcome().is_some_and(|outcome| outcome.reason() == Reason::Aborted)
            && self.seat_without_allowance().is_some()
    }

    pub fn has_moved(&self, seat: Seat) -> bool {
        self.seat_states[seat.index()].moves > 0
    }

    /// The seats whose ratings the game did change. Earlier releases rated more of them.
    pub fn seats_that_were_rated(&self) -> Seats {
        let changes = self.outcome().map_or(&[][..], |outcome| &outcome.rating_changes);
        self.seats().filter(|seat| {
            let change = changes.get(seat.index());
            change.is_some_and(|&change| change != 0.0 || self.rated_seats().contains(seat))
        })
    }

    /// The last event of a game that ends now, for this reason.
    pub(in crate::matches) fn finish(&self, reason: Reason) -> pb::event::Finished {
        let ranks = if reason == Reason::Aborted { Vec::new() } else { self.ranks(reason) };
        self.finish_ranked(reason, ranks)
    }

    /// The last event of a game that is given these ranks, by seat. No ranks abort it.
    pub(in crate::matches) fn adjudication(
        &self,
        ranks: &[u32],
    ) -> Result<pb::event::Finished, InvalidField> {
        let count = self.seat_states.len();
        let is_rank = |&rank: &u32| (1..=count).contains(&(rank as usize));
        let problem = if ranks.is_empty() {
            return Ok(self.finish(Reason::Aborted));
        } else if ranks.len() != count {
            format!("must be empty, or one for each of {count} seats")
        } else if !ranks.iter().all(is_rank) || !ranks.contains(&1) {
            format!("must be from 1 to {count}, and one of them 1")
        } else {
            // As in every outcome, the rank after two firsts is third.
            let rank = |own| 1 + ranks.iter().filter(|&other| other < own).count() as u32;
            return Ok(self.finish_ranked(Reason::Adjudicated, ranks.iter().map(rank).collect()));
        };
        Err(InvalidField::new("ranks", problem))
    }

    fn finish_ranked(&self, reason: Reason, ranks: Vec<u32>) -> pb::event::Finished {
        let nobody_wins =
            reason == Reason::DrawAgreed || self.remaining().is_empty() || self.is_given_up(reason);
        let winners = if nobody_wins { Vec::new() } else { ranked_first(&ranks) };
        let outcome = pb::Outcome { reason: reason.into(), winners, ranks, rating_changes: vec![] };
        pb::event::Finished { outcome: Some(outcome), scores: self.scores() }
    }

    fn ranks(&self, reason: Reason) -> Vec<u32> {
        // Seats that stayed rank above those that left, and later leavers above earlier ones.
        let standing = |seat: Seat| match self.seat_states[seat.index()].departure {
            Some(sequence) => (sequence, None),
            None => {
                (u32::MAX, (reason == Reason::Completed).then(|| self.board.state().merit(seat)))
            }
        };
        let standings: Vec<_> = self.seats().iter().map(standing).collect();
        let rank = |own| 1 + standings.iter().filter(|&other| other > own).count() as u32;
        standings.iter().map(rank).collect()
    }
}
