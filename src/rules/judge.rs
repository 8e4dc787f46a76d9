//! What a game's moves are worth, for analysis and review.

use super::{Chance, Rules, Seat};

/// A move, and what it is worth to the seat that makes it. Higher is better.
#[derive(Clone, Debug, PartialEq)]
pub struct ValuedMove<M> {
    pub chosen: M,
    pub value: f64,
}

/// What a judge makes of one position.
#[derive(Clone, Debug, PartialEq)]
pub struct Judgement<M> {
    /// The best moves, the best first.
    pub best: Vec<ValuedMove<M>>,
    /// The move that was played, if the judge was asked about one.
    pub played: Option<ValuedMove<M>>,
    /// A move that is worth this much less than the best is a blunder. It is above 0.
    pub blunder: f64,
}

impl<M: Clone + PartialEq> Judgement<M> {
    /// The `wanted` best of all legal moves. Equals keep their order.
    pub fn of_all(
        mut all: Vec<ValuedMove<M>>,
        wanted: usize,
        played: Option<&M>,
        blunder: f64,
    ) -> Self {
        let played = all.iter().find(|rated| Some(&rated.chosen) == played).cloned();
        all.sort_by(|one, other| other.value.total_cmp(&one.value));
        all.truncate(wanted);
        Self { best: all, played, blunder }
    }
}

impl<M> Judgement<M> {
    /// The same judgement, with its moves in another form.
    pub fn map<N>(self, write: impl Fn(M) -> N) -> Judgement<N> {
        let write = |ValuedMove { chosen, value }| ValuedMove { chosen: write(chosen), value };
        Judgement {
            best: self.best.into_iter().map(write).collect(),
            played: self.played.map(write),
            blunder: self.blunder,
        }
    }
}

/// Rates moves from one seat's view and nothing else, so hindsight has no part in it. A game that
/// keeps the defaults has nothing to judge.
pub trait Judge: Rules {
    /// The `wanted` best moves of a seat that is to move, and what `played` is worth. No value may
    /// depend on `wanted` or `played`. `chance` gives the same numbers in every call.
    fn judge(
        _view: &Self::View,
        _seat: Seat,
        _wanted: usize,
        _played: Option<&Self::Move>,
        _chance: &mut Chance,
    ) -> Option<Judgement<Self::Move>> {
        None
    }

    /// The move that made this event, if it is one that is judged.
    fn move_of(_event: &Self::Event) -> Option<Self::Move> {
        None
    }

    /// What the move brought in, where its value is what it could expect to. The rest is luck.
    fn gain_of(_event: &Self::Event) -> Option<f64> {
        None
    }
}
