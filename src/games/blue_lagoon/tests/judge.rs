use super::*;
use crate::{
    games::blue_lagoon::position::{Phase, Piece},
    rules::{Judge, Judgement},
};

fn judge(game: &Game, played: Option<&Move>) -> Judgement<Move> {
    let seat = game.position().to_move().unwrap();
    BlueLagoon::judge(game.position(), seat, 1000, played, &mut Chance::seeded(0)).unwrap()
}

#[test]
fn every_legal_move_is_rated_once_and_the_same_whichever_was_played() {
    let game = Game::standard(2).play("0,4 0,8 0,5 0,9");
    let (best, position) = (judge(&game, None).best, game.position());
    for piece in [Piece::Settler, Piece::Village] {
        let rated = best.iter().filter(|rated| rated.chosen.piece == piece);
        let mut cells: Vec<_> = rated.map(|rated| rated.chosen.cell).collect();
        cells.sort();
        assert_eq!(cells, Vec::from_iter(position.targets(seat(0), piece).iter()));
    }
    let worst = best.last().unwrap();
    let again = judge(&game, Some(&worst.chosen));
    assert_eq!((again.played.as_ref(), &again.best), (Some(worst), &best));
}

#[test]
fn the_last_move_is_worth_the_final_lead_over_the_average_rival() {
    for seats in [2, 3] {
        let (end, mut game) = (Game::standard(seats).finish(1), Game::standard(seats));
        let last = end.log.iter().rposition(|(seat, _)| seat.is_some()).unwrap();
        end.log[1..last].iter().for_each(|(seat, event)| game.apply(*seat, event.clone()));
        assert_eq!(game.position().phase, Phase::Settlement);

        let (mover, event) = &end.log[last];
        let value = judge(&game, BlueLagoon::move_of(event).as_ref()).played.unwrap().value;
        let totals = end.position().tribes.iter().map(|tribe| f64::from(tribe.total()));
        let own = totals.clone().nth(mover.unwrap().index()).unwrap();
        assert_eq!(value, own - (totals.sum::<f64>() - own) / (seats - 1) as f64);
    }
}

#[test]
fn strong_loses_far_less_than_the_levels_below() {
    let bots = [BlueLagoon::random_move as Bot, BlueLagoon::casual_move, BlueLagoon::strong_move];
    let mut losses = [0.0; 3];
    for events in [10, 30, 50, 80, 95, 110] {
        let game = Game::standard(2).run(&[bots[1]; 2], 1, |game| game.log.len() >= events);
        let (Judgement { best, blunder, .. }, position) = (judge(&game, None), game.position());
        for (bot, loss) in bots.iter().zip(&mut losses) {
            let chosen = bot(position, position.to_move().unwrap(), &mut Chance::seeded(1));
            let played = best.iter().find(|rated| Some(rated.chosen) == chosen).unwrap();
            *loss += (best[0].value - played.value) / blunder;
        }
    }
    let [random, casual, strong] = losses;
    assert!(strong < 1.0 && 2.0 * strong < casual.min(random), "{losses:?}");
}

#[test]
fn with_two_seats_ones_lead_is_the_others_deficit() {
    let bots = [BlueLagoon::strong_move as Bot; 2];
    let mut game = Game::standard(2);
    let values = Vec::from_iter((0..10).map(|_| {
        let (value, events) = (judge(&game, None).best[0].value, game.log.len());
        game = game.clone().run(&bots, 1, |game| game.log.len() > events);
        value
    }));
    let sums = Vec::from_iter(values.windows(2).map(|pair| pair[0] + pair[1]));
    let mean = sums.iter().sum::<f64>() / sums.len() as f64;
    // Each value sees a move further than the last. On average that is less than an inaccuracy.
    assert!(mean.abs() < 3.0 && sums.iter().all(|sum| sum.abs() < 12.0), "{values:?}");
}
