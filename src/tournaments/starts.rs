//! Who starts a game, so that everyone starts about as often as not.

use super::pairing::{Pairing, Seed};

/// How many more games a player may start than not, or the other way round.
const MAX_BALANCE: i32 = 2;
const MAX_STREAK: i32 = 2;

/// One player's starts so far. Games that they started count up, and the others down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Starts {
    pub balance: i32,
    /// The last games, for as long as they were in the same seat.
    pub streak: i32,
}

/// What is wrong with seating two players, from the least to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unfairness {
    None,
    DueTheOtherSeat,
    ThirdInARow,
    Lopsided,
}

impl Starts {
    /// By seed.
    pub fn of_all(field: usize, pairings: &[Pairing]) -> Vec<Self> {
        let mut all = vec![Self::default(); field];
        for pairing in pairings {
            if let Some(second) = pairing.second {
                all[pairing.first] = all[pairing.first].after(1);
                all[second] = all[second].after(-1);
            }
        }
        all
    }

    fn after(self, step: i32) -> Self {
        let streak = if self.streak.signum() == step { self.streak + step } else { step };
        Self { balance: self.balance + step, streak }
    }

    fn unfairness(self, step: i32) -> Unfairness {
        let after = self.after(step);
        let leaning = if self.balance == 0 { self.streak } else { self.balance };
        if after.balance * step > MAX_BALANCE {
            Unfairness::Lopsided
        } else if after.streak.abs() > MAX_STREAK {
            Unfairness::ThirdInARow
        } else if leaning.signum() == step {
            Unfairness::DueTheOtherSeat
        } else {
            Unfairness::None
        }
    }
}

/// The fairer way to seat two players. Where both are as fair, `one` starts.
pub fn seat(starts: &[Starts], one: Seed, other: Seed) -> ([Seed; 2], Unfairness) {
    let judge = |[first, second]: [Seed; 2]| {
        ([first, second], starts[first].unfairness(1).max(starts[second].unfairness(-1)))
    };
    std::cmp::min_by_key(judge([one, other]), judge([other, one]), |&([first, _], unfairness)| {
        (unfairness, starts[first])
    })
}
