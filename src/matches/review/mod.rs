//! Judges each move of a finished match against the best one found, and sums up each seat.

pub mod analysis;

use std::{collections::BTreeSet, vec};

use super::{GameId, Match, PackedEvent, Refusal, Registry};
use crate::{
    api::{
        self as pb,
        event::Kind as EventKind,
        review_game_response::{Summary, Verdict},
    },
    rules::{Grade, Judgement, Seat},
};

/// The responses of a review, a move at a time and last the summaries. Each takes a while to think.
pub struct Review {
    state: Match,
    log: vec::IntoIter<PackedEvent>,
    /// The moves that were taken back, which are no part of the game.
    undone: BTreeSet<u32>,
    /// By seat, until the review has ended.
    tallies: Option<Vec<SeatTally>>,
}

/// One seat's moves so far.
#[derive(Clone, Default)]
struct SeatTally {
    /// The sum of the judged moves' losses, each as a share of a blunder's and at most 1.
    lost: f64,
    summary: Summary,
}

impl Review {
    /// `log` is the whole log of a finished match, with its secrets.
    pub fn new(games: &Registry, id: GameId, log: Vec<PackedEvent>) -> Result<Self, Refusal> {
        let takebacks = log.iter().map(PackedEvent::build).filter_map(|event| match &event.kind {
            Some(EventKind::TakenBack(taken_back)) => {
                Some((taken_back.to_sequence, event.sequence))
            }
            _ => None,
        });
        super::record::check_has_rules(games, &log)?;
        let last = log.len() as u32;
        let undone = takebacks.flat_map(|(to, at)| (to..at.min(last)).skip(1)).collect();
        let mut log = log.into_iter();
        let first = log.next().ok_or_else(|| Refusal::corrupt("it has no events"))?.build();
        let state = Match::open(games, id, &first).map_err(|_| damaged(&first))?;
        let tallies = Some(vec![SeatTally::default(); state.seats().len()]);
        Ok(Self { state, log, undone, tallies })
    }

    fn next_move(
        &mut self,
        tallies: &mut [SeatTally],
    ) -> Result<Option<pb::ReviewGameResponse>, Refusal> {
        while let Some(event) = self.log.next().map(|event| event.build()) {
            let reviewed = self.judge(&event, tallies)?;
            self.state.apply(&event).map_err(|_| damaged(&event))?;
            if reviewed.is_some() {
                return Ok(reviewed);
            }
        }
        Ok(None)
    }

    /// Judges an event in the position before it, if it is a move.
    fn judge(
        &self,
        event: &pb::Event,
        tallies: &mut [SeatTally],
    ) -> Result<Option<pb::ReviewGameResponse>, Refusal> {
        let counts = event.is_on_board() && !self.undone.contains(&event.sequence);
        let seat = event.seat.and_then(|number| Seat::new(number, tallies.len()));
        let (Some(seat), Some(event_kind), true) = (seat, &event.kind, counts) else {
            return Ok(None);
        };
        let board = self.state.board();
        let Some(judgement) = board.judge(seat, 2, Some(event_kind))? else { return Ok(None) };
        let (grade, loss) = (judgement.grade(), judgement.loss());
        let Judgement { best, played: Some(played), .. } = judgement else { return Ok(None) };
        let seat_tally = &mut tallies[seat.index()];
        let verdict = seat_tally.add(grade, loss, best.len() > 1);
        if let Some(gain) = board.gain(event_kind) {
            *seat_tally.summary.luck.get_or_insert_default() += gain - played.value;
        }
        // Among equals, the move that was played is the best.
        let best = best.into_iter().find(|best| best.value > played.value);
        let best = best.unwrap_or_else(|| played.clone());
        Ok(Some(pb::ReviewGameResponse {
            sequence: event.sequence,
            seat: seat.number(),
            played: Some(played.into()),
            best: Some(best.into()),
            verdict: verdict.into(),
            summaries: Vec::new(),
        }))
    }
}

/// Only `tidelog verify` tells the cause, since it may quote a secret.
fn damaged(event: &pb::Event) -> Refusal {
    Refusal::corrupt(format!("it makes no sense at event {}", event.sequence))
}

impl Iterator for Review {
    type Item = Result<pb::ReviewGameResponse, Refusal>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut tallies = self.tallies.take()?;
        Some(self.next_move(&mut tallies).map(|reviewed| {
            // StartGame may have removed some.
            let seats = self.state.seats().len();
            match reviewed {
                Some(reviewed) => {
                    self.tallies = Some(tallies);
                    reviewed
                }
                None => pb::ReviewGameResponse::default()
                    .with_summaries(tallies.into_iter().take(seats).map(SeatTally::sum_up)),
            }
        }))
    }
}

impl SeatTally {
    /// `loss` is a share of a blunder's. Forced moves would flatter the accuracy, and do not count.
    fn add(&mut self, grade: Option<Grade>, loss: f64, had_choice: bool) -> Verdict {
        let Some(grade) = grade else { return Verdict::Uncertain };
        let summary = &mut self.summary;
        summary.judged_moves += u32::from(had_choice);
        summary.inaccuracies += u32::from(grade == Grade::Inaccuracy);
        summary.mistakes += u32::from(grade == Grade::Mistake);
        summary.blunders += u32::from(grade == Grade::Blunder);
        self.lost += loss.min(1.0);
        match grade {
            Grade::Good => Verdict::Good,
            Grade::Inaccuracy => Verdict::Inaccuracy,
            Grade::Mistake => Verdict::Mistake,
            Grade::Blunder => Verdict::Blunder,
        }
    }

    fn sum_up(self) -> Summary {
        let mean_loss = self.lost / f64::from(self.summary.judged_moves.max(1));
        Summary {
            accuracy: rounded(100.0 * (1.0 - mean_loss), 2),
            luck: self.summary.luck.map(|luck| rounded(luck, 3)),
            ..self.summary
        }
    }
}

/// Rounds off the noise that sums of floats leave.
fn rounded(number: f64, decimals: u32) -> f64 {
    let scale = f64::from(10u32.pow(decimals));
    (number * scale).round() / scale
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verdicts_and_accuracy_follow_the_loss_and_one_move_costs_at_most_a_blunder() {
        use Verdict::*;

        let mut seat_tally = SeatTally::default();
        let verdicts = [0.0, 0.24, 0.25, 0.51, 1.0, 9.0]
            .map(|loss| seat_tally.add(Grade::of(loss, 0.0), loss, true));
        assert_eq!(verdicts, [Good, Good, Inaccuracy, Mistake, Blunder, Blunder]);
        assert_eq!(seat_tally.add(None, 0.9, true), Uncertain);
        let expected = Summary {
            accuracy: 50.0,
            inaccuracies: 1,
            mistakes: 1,
            blunders: 2,
            luck: None,
            judged_moves: 6,
        };
        assert_eq!(seat_tally.sum_up(), expected);
    }
}
