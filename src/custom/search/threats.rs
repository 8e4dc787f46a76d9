//! Finds a loss in one that no graph can prove: across chance, by an optional move, or by waiting.

use serde_json::Value;

use super::simulation::Simulation;
use crate::{
    custom::engine::Fault,
    rules::{Seat, Seats},
};

/// Where chance has a part, a move is lost if an answer wins so many times in a row.
const SURE_LOSSES: usize = 32;

/// How it is known that a move ends the game as it does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    Sampled,
    Exact,
}

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    /// A seat's move, by its place in the list.
    Move(Seat, usize),
    Wait,
}

/// `Some` if the seat loses at once to an answer to its move. For an open game, since a rival who
/// knew a guess at the secrets would find wins that a real one cannot.
pub fn loss_in_one(
    game: &mut Simulation,
    seat: Seat,
    chosen: &Value,
    may_go_on: impl Fn(&Simulation) -> bool,
) -> Result<Option<Evidence>, Fault> {
    let mut last_threat = None;
    'samples: for _ in 0..SURE_LOSSES {
        game.start()?;
        let has_drawn = game.play_and_stop(seat, chosen)?;
        let ((awaited, answerers), state) = (game.answerers()?, game.save()?);
        let mut answers = Vec::new();
        for rival in answerers.without(seat).iter() {
            answers.extend((0..game.count_moves(rival)?).map(|at| Answer::Move(rival, at)));
        }
        if !awaited.is_empty() && !answerers.contains(seat) {
            answers.push(Answer::Wait);
        }
        answers.sort_by_key(|&answer| Some(answer) != last_threat);
        let mut listed_for = None;
        for answer in answers {
            if !may_go_on(game) {
                break;
            }
            let by = if let Answer::Move(rival, _) = answer { rival.into() } else { awaited };
            game.restore(&state, awaited)?;
            let Some(may_differ) = give(game, answer, awaited, &mut listed_for)? else { continue };
            if has_lost(game, seat, by)? {
                if !has_drawn && !may_differ {
                    return Ok(Some(Evidence::Exact));
                }
                // A fresh try, since among many gambles one wins by luck.
                game.restore(&state, awaited)?;
                give(game, answer, awaited, &mut listed_for)?;
                if has_lost(game, seat, by)? {
                    last_threat = Some(answer);
                    continue 'samples;
                }
            }
        }
        return Ok(None);
    }
    Ok(Some(Evidence::Sampled))
}

/// Returns whether the answer might have led elsewhere, or `None` if it cannot be given.
fn give(
    game: &mut Simulation,
    answer: Answer,
    awaited: Seats,
    listed_for: &mut Option<Seat>,
) -> Result<Option<bool>, Fault> {
    let Answer::Move(rival, at) = answer else {
        return Ok(game.time_out(awaited)?.then(|| game.has_drawn()));
    };
    if listed_for.replace(rival) != Some(rival) {
        game.count_moves(rival)?;
    }
    game.play_listed(rival, at).map(Some)
}

/// Whether the seat has lost, and those who answered have won. A partner's mistake is no threat.
fn has_lost(game: &mut Simulation, seat: Seat, by: Seats) -> Result<bool, Fault> {
    if !game.to_move.is_empty() || game.has_skipped_a_move {
        return Ok(false);
    }
    let outcome = game.outcome(None)?;
    let payoff = |seat: Seat| outcome.payoffs[seat.index()];
    Ok(outcome.is_over && game.is_loss(payoff(seat)) && by.iter().all(|it| game.is_win(payoff(it))))
}
