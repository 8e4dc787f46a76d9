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
    /// How far the played move's loss against the best may be off.
    pub noise: f64,
    /// The values mean nothing.
    pub is_uncertain: bool,
}

/// How good a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    /// `loss` and `noise` are shares of what a blunder loses. `None` if the noise may be all there is.
    pub fn of(loss: f64, noise: f64) -> Option<Self> {
        let reaches = |least: f64| loss >= least && loss - noise >= least / 2.0;
        if loss < 0.25 {
            (loss + noise < 1.0).then_some(Self::Good)
        } else if reaches(1.0) {
            Some(Self::Blunder)
        } else if reaches(0.5) {
            Some(Self::Mistake)
        } else {
            (loss > noise).then_some(Self::Inaccuracy)
        }
    }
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
        Self { best: all, played, blunder, noise: 0.0, is_uncertain: false }
    }
}

impl<M> Judgement<M> {
    /// What the played move gave away, as a share of what a blunder does.
    pub fn loss(&self) -> f64 {
        let lost = self.best.first().zip(self.played.as_ref()).map(|(a, b)| a.value - b.value);
        // Rounds off what sums of floats leave.
        (lost.unwrap_or(0.0).max(0.0) / self.blunder * 1e6).round() / 1e6
    }

    /// The played move's grade, if the judge can tell.
    pub fn grade(&self) -> Option<Grade> {
        Grade::of(self.loss(), self.noise / self.blunder)
    }

    /// The same judgement, with its moves in another form.
    pub fn map<N>(self, write: impl Fn(M) -> N) -> Judgement<N> {
        let write = |ValuedMove { chosen, value }| ValuedMove { chosen: write(chosen), value };
        Judgement {
            best: self.best.into_iter().map(write).collect(),
            played: self.played.map(write),
            blunder: self.blunder,
            noise: self.noise,
            is_uncertain: self.is_uncertain,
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

#[cfg(test)]
mod tests {
    use super::{Grade::*, *};

    #[test]
    fn a_grade_needs_a_loss_that_stands_out_from_the_noise() {
        for (loss, noise, grade) in [
            (0.24, 0.0, Some(Good)),
            (0.25, 0.0, Some(Inaccuracy)),
            (0.51, 0.0, Some(Mistake)),
            (1.0, 0.0, Some(Blunder)),
            (0.1, 0.8, Some(Good)),
            (0.0, 1.0, None),
            (0.3, 0.4, None),
            (2.0, 2.5, None),
            (2.0, 1.9, Some(Inaccuracy)),
            (2.0, 1.6, Some(Mistake)),
            (2.0, 1.5, Some(Blunder)),
        ] {
            assert_eq!(Grade::of(loss, noise), grade, "{loss} ± {noise}");
        }
    }
}
