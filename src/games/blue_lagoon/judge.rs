//! Rates moves by the lead in points that they promise.

use super::{
    BlueLagoon,
    bots::{foresee_round, rate_moves},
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
        let worth = |after: &Position, promised: f32| {
            let in_hand = lead(position, seat, |seat| score_seat(after, seat).total());
            scored + IN_HAND * in_hand + (1.0 - IN_HAND) * f64::from(promised)
        };
        let rate = |(chosen, promised): (Move, f32)| {
            let mut after = position.clone();
            after.place(seat, chosen);
            (ValuedMove { chosen, value: worth(&after, promised) }, after.to_move().is_some())
        };
        let rated = Vec::from_iter(rate_moves(position, seat, LINES, chance).into_iter().map(rate));

        // The bot credits whoever is to move with much, so right after its own move every seat
        // seems behind. Over a whole round that evens out, and the values are moved to that level.
        let open = rated.iter().filter(|(_, goes_on)| *goes_on).map(|(rated, _)| rated);
        let bias = open.max_by(|a, b| a.value.total_cmp(&b.value)).map_or(0.0, |best| {
            let round = foresee_round(position, seat, best.chosen, chance);
            let total: f64 = round.iter().map(|(after, promised)| worth(after, *promised)).sum();
            best.value - total / round.len() as f64
        });
        let level = |(ValuedMove { chosen, value }, goes_on): (ValuedMove<Move>, bool)| {
            let value = if goes_on { value - bias } else { value };
            ValuedMove { chosen, value: (100.0 * value).round() / 100.0 }
        };
        let all = rated.into_iter().map(level).collect();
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
