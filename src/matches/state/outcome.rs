//! How a game ends, and whose ratings that changes.

use super::Match;
use crate::{
    api::{self as pb, outcome::Reason},
    rules::{InvalidField, Seat, Seats},
};

impl pb::Outcome {
    /// The ranks, winners and teams of these seats alone, numbered from 0.
    pub(crate) fn among(&self, seats: Seats) -> Self {
        let ranks = seats.iter().filter_map(|seat| self.ranks.get(seat.index())).copied().collect();
        let renumber = |numbers: &[u32]| {
            let kept = (0..).zip(seats.numbers()).filter(|(_, seat)| numbers.contains(seat));
            Vec::from_iter(kept.map(|(at, _)| at))
        };
        let teams =
            self.teams.iter().map(|team| pb::outcome::Team { seats: renumber(&team.seats) });
        let (winners, teams) = (renumber(&self.winners), teams.collect());
        Self { reason: self.reason, ranks, winners, teams, ..Self::default() }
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
        // An upgrade may have made it co-operative.
        self.is_rated()
            && !self.kind().capabilities.is_cooperative
            && self.outcome().is_some_and(is_result)
    }

    /// Whether a seat resigned or forfeited before its first move.
    pub fn has_no_show(&self) -> bool {
        self.seat_states.iter().any(|seat| seat.departure.is_some() && !seat.has_taken_part())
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

    /// Whether it was called off because its rules failed, or gave neither an end nor scores.
    pub fn was_aborted_by_its_rules(&self) -> bool {
        self.outcome().is_some_and(|outcome| outcome.reason() == Reason::Aborted)
            && (self.has_spent_an_allowance() || self.is_paused_by_its_rules())
    }

    pub fn has_moved(&self, seat: Seat) -> bool {
        self.seat_states[seat.index()].has_taken_part()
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
        let nobody_wins = self.is_given_up(reason) || !self.has_winners(reason);
        let team = |team: &Seats| pb::outcome::Team { seats: team.numbers() };
        let outcome = pb::Outcome {
            reason: reason.into(),
            winners: if nobody_wins { Vec::new() } else { ranked_first(&ranks) },
            ranks,
            rating_changes: Vec::new(),
            teams: self.board.state().ending().teams.iter().map(team).collect(),
        };
        pb::event::Finished { outcome: Some(outcome), scores: self.scores() }
    }
}
