//! Measures the bots without a server. Each game lists its trials, and this plays them.

mod statistics;

use std::{
    num::NonZeroUsize,
    panic::resume_unwind,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    thread,
    time::Duration,
};

use self::statistics::{highest_column, interval, mean};
use crate::rules::{Bots, Chance, GameState, Rules, Seat, Seed, Viewer};

/// What is worth measuring about a game's bots.
pub trait Trials: Bots {
    fn trials() -> Vec<Trial>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Random,
    Casual,
    Strong,
    Expert,
}

/// What a trial's figure counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// A share of the games, from 0 to 1.
    Share,
    /// The mean number of these in a game.
    Mean(&'static str),
}

/// A bot had no move, or chose one that the rules forbid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a bot failed in game {game}: {problem}")]
pub struct BotFault {
    game: u32,
    problem: String,
}

type Play = dyn Fn(&mut Round) -> Result<Vec<f64>, BotFault> + Send + Sync;

/// One question about the bots, answered by playing many games.
pub struct Trial {
    /// Such as `salvo/strong-vs-casual`.
    pub name: String,
    /// What the figure is, in a few words.
    pub about: &'static str,
    pub unit: Unit,
    /// How many games to play, unless told otherwise.
    pub games: u32,
    play: Box<Play>,
}

/// How to run a trial.
#[derive(Clone, Copy)]
pub struct Conditions {
    pub games: u32,
    pub seed: u64,
    /// The number of threads affects only the measured times.
    pub threads: NonZeroUsize,
    /// Times the moves. It is read before and after each, on the thread that thinks.
    pub clock: fn() -> Duration,
}

/// The result of a trial.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub figure: f64,
    /// The 95% confidence interval. One game gives none for a mean.
    pub interval: Option<(f64, f64)>,
    /// The thinking time of the bot on trial.
    pub median_move: Duration,
    pub worst_move: Duration,
}

impl Trial {
    /// `play` plays one game and returns what it measured. Where it returns several numbers, such
    /// as one for each cell, the figure is the highest of their means.
    pub fn new(
        name: impl Into<String>,
        about: &'static str,
        unit: Unit,
        games: u32,
        play: impl Fn(&mut Round) -> Result<Vec<f64>, BotFault> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), about, unit, games, play: Box::new(play) }
    }

    /// How often `levels[0]` beats the others, one to a seat. Seat 0 starts, and the bots move
    /// round by a seat each game. A shared victory counts as that share of a win.
    pub fn of_matches<G: Bots>(
        name: &'static str,
        about: &'static str,
        games: u32,
        levels: &'static [Level],
        settings: impl Fn(&mut Chance) -> Arc<G::Settings> + Send + Sync + 'static,
    ) -> Self {
        Self::new(name, about, Unit::Share, games, move |round| {
            let settings = settings(&mut round.chance("settings"));
            Ok(vec![round.play_match::<G>(&settings, levels)?])
        })
    }

    /// The time that a whole game of two RANDOM bots takes, which is mostly that of the rules.
    pub fn of_speed<G: Bots>(name: &'static str, games: u32, settings: Arc<G::Settings>) -> Self {
        let about = "The time of a whole game at random";
        Self::new(name, about, Unit::Mean("µs"), games, move |round| {
            let (start, chance) = ((round.clock)(), &mut round.chance("match"));
            let mut state = G::start(&settings, 2, Seat::default());
            follow_up::<G>(&mut state, chance);
            while let Some(seat) = state.seats_to_move().first() {
                let chosen = G::random_move(&G::view(&state, Viewer::seat(seat)), seat, chance);
                round.make_move::<G>(&mut state, seat, chosen, chance)?;
            }
            Ok(vec![(round.clock)().saturating_sub(start).as_secs_f64() * 1e6])
        })
    }

    /// Plays the games, and calls `progress` after each.
    pub fn run(
        &self,
        conditions: Conditions,
        progress: impl Fn() + Sync,
    ) -> Result<Finding, BotFault> {
        let Conditions { games, seed, threads, clock } = conditions;
        let next = AtomicU32::new(0);
        let take = || next.try_update(Ordering::Relaxed, Ordering::Relaxed, |n| n.checked_add(1));
        let work = || {
            let mut played = Vec::new();
            while let Some(game) = take().ok().filter(|&game| game < games) {
                let mut round = Round { game, seed, clock, times: Vec::new() };
                played.push((game, (self.play)(&mut round)?, round.times));
                progress();
            }
            Ok(played)
        };
        let shares: Result<Vec<_>, BotFault> = thread::scope(|scope| {
            let workers: Vec<_> = (0..threads.get()).map(|_| scope.spawn(work)).collect();
            workers.into_iter().map(|it| it.join().unwrap_or_else(|it| resume_unwind(it))).collect()
        });
        let mut played: Vec<_> = shares?.into_iter().flatten().collect();
        // Sums of floats depend on their order.
        played.sort_by_key(|&(game, ..)| game);
        let (numbers, times): (Vec<_>, Vec<_>) = played.into_iter().map(|it| (it.1, it.2)).unzip();
        let (sample, mut times) = (highest_column(&numbers), times.concat());
        times.sort_unstable();
        Ok(Finding {
            figure: mean(&sample),
            interval: interval(self.unit, &sample),
            median_move: times.get(times.len() / 2).copied().unwrap_or_default(),
            worst_move: times.last().copied().unwrap_or_default(),
        })
    }
}

/// One game of a trial.
pub struct Round {
    game: u32,
    seed: u64,
    clock: fn() -> Duration,
    times: Vec<Duration>,
}

impl Round {
    /// The same numbers for this game and purpose in every trial, so that trials compare fairly.
    pub fn chance(&self, purpose: &'static str) -> Chance {
        Chance::new(Seed::Fixed(self.seed), purpose, self.game.into())
    }

    /// The seat of the bot on trial, which moves round by one each game.
    pub fn place(&self, seats: usize) -> usize {
        self.game as usize % seats
    }

    /// Has the bot on trial move for `seat`, and times its thinking.
    pub fn take_turn<G: Bots>(
        &mut self,
        state: &mut G::State,
        seat: Seat,
        level: Level,
        chance: &mut Chance,
    ) -> Result<(), BotFault> {
        let view = G::view(state, Viewer::seat(seat));
        let (chosen, _) = self.timed(|| choose::<G>(level, &view, seat, chance));
        self.make_move::<G>(state, seat, chosen, chance)
    }

    /// Counts the time of `think` as that of one move.
    pub fn timed<T>(&mut self, think: impl FnOnce() -> T) -> (T, Duration) {
        let start = (self.clock)();
        let (thought, time) = (think(), (self.clock)().saturating_sub(start));
        self.times.push(time);
        (thought, time)
    }

    pub fn fault(&self, problem: impl ToString) -> BotFault {
        BotFault { game: self.game, problem: problem.to_string() }
    }

    /// Makes a move, and all that follows from it.
    pub fn make_move<G: Rules>(
        &self,
        state: &mut G::State,
        seat: Seat,
        chosen: Option<G::Move>,
        chance: &mut Chance,
    ) -> Result<(), BotFault> {
        let chosen = chosen.ok_or_else(|| self.fault(format!("{seat} found no move")))?;
        let event = G::decide(state, seat, &chosen, chance).map_err(|why| self.fault(why))?;
        G::evolve(state, Some(seat), &event);
        follow_up::<G>(state, chance);
        Ok(())
    }

    fn play_match<G: Bots>(
        &mut self,
        settings: &Arc<G::Settings>,
        levels: &[Level],
    ) -> Result<f64, BotFault> {
        let (seats, chance) = (levels.len(), &mut self.chance("match"));
        let place = self.place(seats);
        let mut state = G::start(settings, seats, Seat::default());
        follow_up::<G>(&mut state, chance);
        while let Some(seat) = state.seats_to_move().first() {
            let level = levels[(seat.index() + seats - place) % seats];
            if seat.index() == place {
                self.take_turn::<G>(&mut state, seat, level, chance)?;
            } else {
                let chosen = choose::<G>(level, &G::view(&state, Viewer::seat(seat)), seat, chance);
                self.make_move::<G>(&mut state, seat, chosen, chance)?;
            }
        }
        let merits: Vec<_> = Seat::all(seats).map(|seat| state.merit(seat)).collect();
        let level_with = merits.iter().filter(|&&merit| merit == merits[place]).count();
        let beaten = merits.iter().any(|&merit| merit > merits[place]);
        Ok(if beaten { 0.0 } else { 1.0 / level_with as f64 })
    }
}

fn choose<G: Bots>(
    level: Level,
    view: &G::View,
    seat: Seat,
    chance: &mut Chance,
) -> Option<G::Move> {
    match level {
        Level::Random => G::random_move(view, seat, chance),
        Level::Casual => G::casual_move(view, seat, chance),
        Level::Strong => G::strong_move(view, seat, chance),
        Level::Expert => G::expert_move(view, seat, chance),
    }
}

fn follow_up<G: Rules>(state: &mut G::State, chance: &mut Chance) {
    while let Some(event) = G::follow_up(state, chance) {
        G::evolve(state, None, &event);
    }
}

#[cfg(test)]
impl Trial {
    /// The figure of a few seeded games, for a test.
    pub fn figure(&self, games: u32) -> f64 {
        let conditions =
            Conditions { games, seed: 1, threads: NonZeroUsize::MIN, clock: Duration::default };
        self.run(conditions, || ()).expect("bots make legal moves").figure
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn the_seed_changes_a_finding_and_the_threads_do_not() {
        let trial = Trial::new("dice", "", Unit::Mean("pips"), 0, |round| {
            Ok(vec![0.0, round.chance("roll").random()])
        });
        let run = |seed, threads| {
            let threads = NonZeroUsize::new(threads).unwrap();
            trial.run(Conditions { games: 200, seed, threads, clock: Duration::default }, || ())
        };
        assert_eq!(run(1, 1), run(1, 3));
        assert_ne!(run(1, 1), run(2, 1));
        assert!((0.4..0.6).contains(&run(1, 1).unwrap().figure));
    }
}
