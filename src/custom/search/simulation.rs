//! The copy of a game in which a search tries moves. It never holds the true state of a game with secrets.

use std::{rc::Rc, time::Duration};

use cpu_time::ThreadTime;
use serde_json::Value;

use crate::{
    custom::{
        board::{Position, shares_of_win},
        engine::{CheckedRules, Fault, MoveKey, Purpose, Random},
    },
    limits::MAX_SEARCH_CPU,
    rules::{Seat, Seats},
};

/// After so many timeouts in a row, or a playout's work, a game is judged by its scores.
const MOST_TIMEOUTS: usize = 100;
/// What winning adds to a co-operative score. It only breaks ties.
const WIN_BONUS: f32 = 0.5;

/// By seat: its share of the win, or in a co-operative game the score.
pub type Payoffs = Vec<f32>;

/// How a pass has ended.
pub struct Outcome {
    pub payoffs: Payoffs,
    /// Whether the pass's last move ended the game.
    pub is_over: bool,
    /// The payoffs are only a guess from the scores before the end.
    pub is_cut_short: bool,
}

enum Knowledge {
    /// An open game's state.
    State(String),
    /// A seat's view, from which a state is guessed anew for each pass.
    View(Value, Seat),
}

pub struct Simulation<'a> {
    rules: CheckedRules<'a>,
    random: &'a mut Random,
    knowledge: Knowledge,
    seats: usize,
    /// The seats that have left.
    out: Seats,
    /// Empty where no pass can go on.
    pub to_move: Seats,
    /// Nobody is to move, and yet timeouts do not end the game.
    is_stalled: bool,
    /// Since the last start or restore, a phase has timed out in which a seat might have moved.
    pub has_skipped_a_move: bool,
    /// The lowest and highest score that a co-operative game has ended with.
    range: Option<(f32, f32)>,
    /// A playout is cut short when it has cost this much.
    pub playout_work: u64,
    own_work: u64,
    noise: u64,
    began: ThreadTime,
}

impl<'a> Simulation<'a> {
    /// `view` is the seat's view of the position.
    pub fn new(
        position: &'a Position,
        seat: Seat,
        view: Value,
        playout_work: u64,
        random: &'a mut Random,
    ) -> Result<Self, Fault> {
        let rules = position.unloaded(Purpose::Search)?;
        Ok(Self {
            knowledge: match rules.about.is_open {
                true => Knowledge::State(view.to_string()),
                false => Knowledge::View(view, seat),
            },
            noise: random.int(u32::MAX as usize) as u64,
            rules,
            random,
            seats: position.start.seats,
            out: position.out,
            to_move: Seats::NONE,
            is_stalled: false,
            has_skipped_a_move: false,
            range: None,
            playout_work,
            own_work: 0,
            began: ThreadTime::now(),
        })
    }

    pub fn is_open(&self) -> bool {
        self.rules.about.is_open
    }

    pub fn is_cooperative(&self) -> bool {
        self.rules.about.is_cooperative
    }

    /// Goes to the position that is searched, or to a new guess at it.
    pub fn start(&mut self) -> Result<(), Fault> {
        match &self.knowledge {
            Knowledge::State(state) => self.rules.session.load(state)?,
            Knowledge::View(view, seat) => {
                self.rules.session.guess(view, seat.index(), self.random)?
            }
        }
        self.random.take_log();
        (self.to_move, self.is_stalled) = (self.ask_who_moves()?, false);
        self.has_skipped_a_move = false;
        Ok(())
    }

    pub fn save(&mut self) -> Result<Rc<str>, Fault> {
        Ok(self.rules.session.save()?.into())
    }

    pub fn restore(&mut self, state: &str, to_move: Seats) -> Result<(), Fault> {
        (self.to_move, self.is_stalled, self.has_skipped_a_move) = (to_move, false, false);
        self.rules.session.load(state)
    }

    /// Gives a key for each of the seat's moves, of which there is at least one.
    pub fn list(&mut self, seat: Seat, keys: &mut Vec<MoveKey>) -> Result<(), Fault> {
        keys.clear();
        self.rules.session.list_keys(seat.index(), keys)?;
        if keys.is_empty() { Err(Fault::no_move(seat.index())) } else { Ok(()) }
    }

    /// Makes one of the moves that were listed last. Returns whether it might have led elsewhere.
    pub fn play_listed(&mut self, seat: Seat, at: usize) -> Result<bool, Fault> {
        let named = self.rules.session.play_listed(seat.index(), at, self.random);
        let named = named.map_err(refused_its_own_move)?;
        let named = named.and_then(|bits| Seats::from_bits(bits, self.seats));
        self.to_move = named.unwrap_or_default().except(self.out);
        let is_plain_end = named == Some(Seats::NONE) && !self.rules.about.has.phase;
        let has_waited = self.to_move.is_empty() && !is_plain_end && self.wait_for_a_mover()?;
        Ok(self.has_drawn() || has_waited)
    }

    /// The same for a move that the true position lists.
    pub fn play(&mut self, seat: Seat, chosen: &Value) -> Result<bool, Fault> {
        let has_drawn = self.play_and_stop(seat, chosen)?;
        let has_waited = self.wait_for_a_mover()?;
        Ok(self.has_drawn() || has_drawn || has_waited)
    }

    /// Only makes the move, and leaves `to_move` as it was. Returns whether it drew chance.
    pub fn play_and_stop(&mut self, seat: Seat, chosen: &Value) -> Result<bool, Fault> {
        self.rules.session.play(seat.index(), chosen, self.random).map_err(refused_its_own_move)?;
        Ok(self.has_drawn())
    }

    /// The seats that are waited for, and with them those that may move.
    pub fn answerers(&mut self) -> Result<(Seats, Seats), Fault> {
        let (awaited, gone) = (self.ask_who_moves()?, self.out.and(self.rules.eliminated()?));
        let is_over = awaited.is_empty() && !self.rules.is_timed()?;
        let optional = if is_over { Seats::NONE } else { self.rules.seats_that_may_move()? };
        Ok((awaited, awaited.and(optional).except(gone)))
    }

    /// Lists a seat's moves, of which there may be none.
    pub fn count_moves(&mut self, seat: Seat) -> Result<usize, Fault> {
        let mut keys = Vec::new();
        self.rules.session.list_keys(seat.index(), &mut keys).map(|()| keys.len())
    }

    /// Lets the phase's time run out on these seats. Returns whether it has a time.
    pub fn time_out(&mut self, late: Seats) -> Result<bool, Fault> {
        let is_timed = self.rules.is_timed()?;
        if is_timed {
            let late = Vec::from_iter(late.iter().map(Seat::index));
            self.rules.session.timeout(&late, self.random)?;
            self.wait_for_a_mover()?;
        }
        Ok(is_timed)
    }

    pub fn has_drawn(&mut self) -> bool {
        !self.random.take_log().0.is_empty()
    }

    /// A pass makes no optional move and lets no seat be late, so it proves nothing where one could.
    pub fn has_other_choices(&mut self) -> Result<bool, Fault> {
        Ok(!self.to_move.is_empty()
            && (!self.rules.seats_that_may_move()?.except(self.to_move).is_empty()
                || self.rules.is_timed()?))
    }

    fn ask_who_moves(&mut self) -> Result<Seats, Fault> {
        let eliminated = self.rules.eliminated()?;
        self.rules.seats_to_move(self.out.and(eliminated))
    }

    /// Lets the time run out in each phase that waits for nobody. Returns whether there was one.
    fn wait_for_a_mover(&mut self) -> Result<bool, Fault> {
        let end = self.work() + self.playout_work;
        for timeouts in 0..MOST_TIMEOUTS {
            self.to_move = self.ask_who_moves()?;
            if !self.to_move.is_empty() || !self.rules.is_timed()? {
                return Ok(timeouts > 0);
            }
            if timeouts > 0 && (self.work() >= end || self.is_out_of_time()) {
                break;
            }
            self.has_skipped_a_move |= !self.rules.seats_that_may_move()?.is_empty();
            self.rules.session.timeout(&[], self.random)?;
        }
        self.is_stalled = true;
        Ok(true)
    }

    /// A co-operative game's score, if its rules give one now.
    pub fn shared_score(&mut self) -> Option<f32> {
        let scores = self.rules.about.is_cooperative.then(|| self.rules.scores().ok())??;
        Some(self.mean(&scores))
    }

    fn mean(&self, scores: &[i32]) -> f32 {
        let staying = Seats::from_iter(Seat::all(self.seats)).except(self.out);
        let total: f64 = staying.iter().map(|seat| f64::from(scores[seat.index()])).sum();
        (total / staying.len().max(1) as f64) as f32
    }

    /// What the state is worth. `score_before` is [`Self::shared_score`] before a playout's last move.
    pub fn outcome(&mut self, score_before: Option<f32>) -> Result<Outcome, Fault> {
        let is_over = self.to_move.is_empty() && !self.is_stalled;
        let mut is_softened = false;
        let payoffs = match self.rules.scores() {
            Err(_) if !is_over => self.even_payoffs(),
            scores if self.rules.about.is_cooperative => {
                let is_won = is_over && self.rules.winners()?.is_some_and(|it| !it.is_empty());
                let mut score = self.mean(&scores?) + if is_won { WIN_BONUS } else { 0.0 };
                // Where one slip loses every point, all playouts would end at 0 and teach nothing.
                if let Some(before) = score_before.filter(|&before| before > score) {
                    (score, is_softened) = (score.midpoint(before), true);
                }
                let (low, high) = self.range.unwrap_or((score, score));
                self.range = Some((low.min(score), high.max(score)));
                vec![score; self.seats]
            }
            scores => self.shares(scores?, is_over)?,
        };
        Ok(Outcome { payoffs, is_over, is_cut_short: !is_over || is_softened })
    }

    fn shares(&mut self, mut scores: Vec<i32>, is_over: bool) -> Result<Payoffs, Fault> {
        let (mut winners, teams) = match is_over {
            true => (self.rules.winners()?, self.rules.teams()?),
            false => (None, self.rules.teams().unwrap_or_default()),
        };
        // Where all win, or none, nobody has beaten anyone by it. That is better than to lose.
        if winners.is_some_and(|winners| winners.and(self.out).len() == self.seats) {
            scores.fill(0);
            winners = None;
        }
        let shares = shares_of_win(&scores, winners.filter(|it| !it.is_empty()), &teams, self.out);
        Ok(shares.into_iter().map(|share| share as f32).collect())
    }

    /// For a state of which nothing is known.
    pub fn even_payoffs(&self) -> Payoffs {
        let even = match self.rules.about.is_cooperative {
            true => self.range.map_or(0.0, |(low, high)| low.midpoint(high)),
            false => 1.0 / self.seats as f32,
        };
        vec![even; self.seats]
    }

    /// Whether no payoff can be higher.
    pub fn is_win(&self, payoff: f32) -> bool {
        !self.rules.about.is_cooperative && payoff >= 1.0
    }

    /// Whether none can be lower.
    pub fn is_loss(&self, payoff: f32) -> bool {
        !self.rules.about.is_cooperative && payoff <= 0.0
    }

    /// How far payoffs lie apart. It is above 0.
    pub fn spread(&self) -> f32 {
        self.range.filter(|(low, high)| low < high).map_or(1.0, |(low, high)| high - low)
    }

    /// The payoff that is shown as 0, and how much higher the one is that is shown as 1.
    pub fn scale(&self) -> (f32, f32) {
        let (low, high) = self.range.unwrap_or((0.0, 1.0));
        if low < high { (low, high - low) } else { (low - 0.5, 1.0) }
    }

    /// Whether a co-operative game has had one score whatever was tried.
    pub fn has_one_score(&self) -> bool {
        self.range.is_some_and(|(low, high)| low == high)
    }

    /// From 0 up to 1, for the search's own choices, which must not count as the game's chance.
    pub fn noise(&mut self) -> f32 {
        // Knuth's linear congruential generator: a search draws several numbers for each move.
        self.noise = self.noise.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.noise >> 48) as f32 / 65536.0
    }

    /// Counts work that the search has done without the rules.
    pub fn charge(&mut self, work: usize) {
        self.own_work += work as u64;
    }

    /// In an interpreter's steps. It is the same on every machine.
    pub fn work(&self) -> u64 {
        self.rules.session.work() + self.own_work
    }

    pub fn restart_time(&mut self) {
        self.began = ThreadTime::now();
    }

    pub fn processor_time(&self) -> Duration {
        self.began.elapsed()
    }

    /// Whether the search has cost far more time than its work says.
    pub fn is_out_of_time(&self) -> bool {
        self.processor_time() > MAX_SEARCH_CPU
    }
}

fn refused_its_own_move(fault: Fault) -> Fault {
    fault.unless_refused("play", "a move that `moves` lists")
}
