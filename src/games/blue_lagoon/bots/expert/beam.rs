//! A beam search over the bot's own moves, in which each rival makes the move that looks best.
//!
//! Lines are compared only after whole rounds, so that none gains by having had the last move.

use std::array;

use rand::seq::SliceRandom;

use super::{
    bits::Bits,
    board::{Board, Step},
    evaluation::Evaluator,
};
use crate::{
    games::blue_lagoon::position::{MAX_TRIBES, Piece},
    rules::Chance,
};

/// From how many of its moves the bot looks ahead.
const FIRST_MOVES: usize = 20;
/// How many of a seat's best moves are tried again on its next turn in a line.
const RETRIED: usize = 8;
/// How many of the moves just rated go to the top of its shortlist, and how long that is. Both
/// are more, since some cells will be taken by then.
const PROMOTED: usize = 10;
const REMEMBERED: usize = 24;
/// How many lines may come from one line, after the first move.
const BRANCHES: usize = 3;
/// How much of a line's worth is its lead after a move, and not what follows. What follows is
/// less sure, as rivals may answer otherwise.
const NEAR_SHARE: f32 = 0.3;

/// How many lines are played on after each round, and for how many rounds.
struct Effort {
    lines: usize,
    rounds: usize,
}

/// A round of two seats costs much less, and is easier to foresee.
const TWO_SEATS: Effort = Effort { lines: 48, rounds: 5 };
const MORE_SEATS: Effort = Effort { lines: 20, rounds: 4 };

#[derive(Clone, Copy)]
struct ValuedMove {
    step: Step,
    lead: f32,
}

/// What a seat found best when its moves were last rated.
#[derive(Clone)]
struct Shortlist<const WORDS: usize> {
    steps: Vec<Step>,
    /// The cells that were free then.
    free: Bits<WORDS>,
}

#[derive(Clone)]
struct Line<const WORDS: usize> {
    /// The move to make now.
    first: Step,
    board: Board<WORDS>,
    shortlists: [Shortlist<WORDS>; MAX_TRIBES],
    /// The bot's lead after its latest move.
    lead: f32,
    /// A blend of its leads after each of its moves.
    worth: f32,
}

pub fn best_step<const WORDS: usize>(
    evaluator: &Evaluator<WORDS>,
    board: &Board<WORDS>,
    seat: usize,
    chance: &mut Chance,
) -> Option<Step> {
    let rated: [Vec<ValuedMove>; MAX_TRIBES] = array::from_fn(|seat| {
        let mut steps = list(|piece| board.targets(evaluator.tables, seat, piece));
        steps.shuffle(chance);
        rate(evaluator, board, seat, steps)
    });
    let shortlists = rated.each_ref().map(|rated| Shortlist {
        steps: rated.iter().take(REMEMBERED).map(|it| it.step).collect(),
        free: board.free,
    });
    let start = |&ValuedMove { step, lead }| Line {
        first: step,
        board: board.after(evaluator.tables, seat, step),
        shortlists: shortlists.clone(),
        lead,
        worth: lead,
    };
    let mut beam: Vec<_> = rated.get(seat)?.iter().take(FIRST_MOVES).map(start).collect();
    let effort = if evaluator.tables.seats == 2 { TWO_SEATS } else { MORE_SEATS };
    let mut share = 1.0;
    for _ in 0..effort.rounds {
        // Once all lines start alike, the choice is made.
        if beam.iter().all(|line| line.first == beam[0].first) {
            break;
        }
        share *= 1.0 - NEAR_SHARE;
        let lines = beam.into_iter().flat_map(|line| line.play_round(evaluator, seat, share));
        beam = best_lines(lines.collect(), effort.lines);
    }
    beam.first().map(|line| line.first)
}

/// The best first, without those that only reach the same board in another order.
fn best_lines<const WORDS: usize>(mut lines: Vec<Line<WORDS>>, count: usize) -> Vec<Line<WORDS>> {
    lines.sort_by(|one, other| other.worth.total_cmp(&one.worth));
    let mut best: Vec<Line<WORDS>> = Vec::new();
    for line in lines {
        if best.len() < count && best.iter().all(|kept| kept.board != line.board) {
            best.push(line);
        }
    }
    best
}

impl<const WORDS: usize> Line<WORDS> {
    /// Has the rivals answer, and branches on the seat's next move. What that changes in its
    /// lead counts by `share`.
    fn play_round(mut self, evaluator: &Evaluator<WORDS>, seat: usize, share: f32) -> Vec<Self> {
        while let Some(mover) = self.board.mover {
            let rated = self.rate_likely_moves(evaluator, mover);
            if mover == seat {
                let branch = |it: &ValuedMove| Self {
                    board: self.board.after(evaluator.tables, seat, it.step),
                    ..self.clone().with_lead(it.lead, share)
                };
                return rated.iter().take(BRANCHES).map(branch).collect();
            }
            let Some(answer) = rated.first() else { break };
            self.board = self.board.after(evaluator.tables, mover, answer.step);
        }
        let lead = evaluator.lead(&self.board, seat);
        vec![self.with_lead(lead, share)]
    }

    fn with_lead(self, lead: f32, share: f32) -> Self {
        Self { lead, worth: self.worth + share * (lead - self.lead), ..self }
    }

    /// Rates the seat's shortlist and the moves beside the pieces placed since, and renews the
    /// shortlist.
    fn rate_likely_moves(&mut self, evaluator: &Evaluator<WORDS>, seat: usize) -> Vec<ValuedMove> {
        let (board, shortlist) = (&self.board, &mut self.shortlists[seat]);
        let targets = |piece| board.targets(evaluator.tables, seat, piece);
        shortlist.steps.retain(|step| targets(step.piece).contains(step.spot));
        let nearby = evaluator.tables.around(shortlist.free - board.free);
        let mut likely = list(|piece| {
            let listed = shortlist.steps.iter().take(RETRIED).filter(|step| step.piece == piece);
            listed.fold(nearby & targets(piece), |spots, step| spots | Bits::of(step.spot))
        });
        if likely.is_empty() {
            likely = list(targets);
        }
        let rated = rate(evaluator, board, seat, likely);
        let best: Vec<_> = rated.iter().take(PROMOTED).map(|it| it.step).collect();
        shortlist.steps.retain(|step| !best.contains(step));
        shortlist.steps.splice(..0, best);
        shortlist.steps.truncate(REMEMBERED);
        shortlist.free = board.free;
        rated
    }
}

/// The moves that put each piece on its `spots`.
fn list<const WORDS: usize>(spots: impl Fn(Piece) -> Bits<WORDS>) -> Vec<Step> {
    let mut steps = Vec::new();
    for piece in [Piece::Settler, Piece::Village] {
        spots(piece).for_each(|spot| steps.push(Step { piece, spot }));
    }
    steps
}

/// The best first.
fn rate<const WORDS: usize>(
    evaluator: &Evaluator<WORDS>,
    board: &Board<WORDS>,
    seat: usize,
    steps: Vec<Step>,
) -> Vec<ValuedMove> {
    let lead = |step| evaluator.lead(&board.after(evaluator.tables, seat, step), seat);
    let mut rated: Vec<_> =
        steps.into_iter().map(|step| ValuedMove { step, lead: lead(step) }).collect();
    rated.sort_by(|one, other| other.lead.total_cmp(&one.lead));
    rated
}
