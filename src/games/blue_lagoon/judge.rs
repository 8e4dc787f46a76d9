//! Rates moves by the lead in points that they promise.

use super::{
    BlueLagoon,
    bots::rate_moves,
    position::{Move, Position},
    rules::Event,
    scoring::score_seat,
};
use crate::rules::{Chance, Judge, Judgement, Seat, ValuedMove};

/// From how many of the moves the judge looks a round ahead.
const LINES: usize = 12;
/// The weight of the lead if the phase ended now, against the lead that the strong bot foresees.
/// Only strong play makes all of that come true: by it alone, CASUAL looks no better than RANDOM.
const IN_HAND: f64 = 0.3;
/// The points of lead that a blunder gives away.
const BLUNDER_POINTS: f64 = 12.0;

impl Judge for BlueLagoon {
    fn judge(
        position: &Position,
        seat: Seat,
        wanted: usize,
        played: Option<&Move>,
        chance: &mut Chance,
    ) -> Option<Judgement<Move>> {
        let scored = lead(position, seat, |seat| position.tribes[seat].total());
        let rate = |(chosen, promised): (Move, f32)| {
            let mut after = position.clone();
            after.place(seat, chosen);
            let in_hand = lead(position, seat, |seat| score_seat(&after, seat).total());
            let value = scored + IN_HAND * in_hand + (1.0 - IN_HAND) * f64::from(promised);
            ValuedMove { chosen, value: (100.0 * value).round() / 100.0 }
        };
        let all = rate_moves(position, seat, LINES, chance).into_iter().map(rate).collect();
        Some(Judgement::of_all(all, wanted, played, BLUNDER_POINTS))
    }

    fn move_of(event: &Event) -> Option<Move> {
        let Event::PiecePlaced { placed, .. } = event else { return None };
        Some(*placed)
    }
}

/// The seat's points less those of its average rival.
fn lead(position: &Position, seat: Seat, points: impl Fn(usize) -> i32) -> f64 {
    let rivals = Seat::all(position.tribes.len())
        .filter(|&other| other != seat && !position.departed.contains(other));
    let theirs: i32 = rivals.clone().map(|rival| points(rival.index())).sum();
    f64::from(points(seat.index())) - f64::from(theirs) / rivals.count().max(1) as f64
}
