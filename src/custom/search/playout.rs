//! Plays a game to its end, and learns from each such playout which moves to prefer in the next.
//!
//! It knows nothing of the game. It remembers how a move has fared wherever it was made, how it has
//! fared as an answer to the move before, and whether it has lately won on the spot.

use super::simulation::{Outcome, Simulation};
use crate::{
    custom::engine::{Fault, MoveKey},
    rules::Seat,
};

/// A playout that outlasts so many moves is judged by its scores.
const MOST_MOVES: usize = 500;
/// Of more moves than this, a playout weighs only a sample.
const SAMPLE: usize = 12;
/// Moves share the places of each table by their hashes. A clash only blurs a preference.
const PLACES: usize = 1 << 14;
/// Beyond so many results, older ones fade.
const MEMORY: f32 = 60.0;
/// The same for winning on the spot, which depends far more on the line that is being searched.
const WIN_MEMORY: f32 = 5.0;
/// The weights in a move's appeal, against 1 for its mean result.
const ANSWER_WEIGHT: f32 = 1.0;
const WIN_WEIGHT: f32 = 3.8;
const BLOCK_WEIGHT: f32 = 1.2;

#[derive(Clone, Copy, Default)]
struct Record {
    count: f32,
    /// How much better than usual its seat did.
    gain: f32,
    /// How often it won on the spot.
    wins: f32,
}

impl Record {
    fn add(&mut self, gain: f32, has_won: bool) {
        self.count = (self.count + 1.0).min(MEMORY);
        self.gain += (gain - self.gain) / (self.count + 2.0);
        self.wins += (f32::from(has_won) - self.wins) / self.count.min(WIN_MEMORY);
    }
}

/// A move of the present pass, by its places in the tables.
struct Made {
    seat: Seat,
    repeats: usize,
    record: usize,
    answer: usize,
}

pub struct Playouts {
    records: Vec<Record>,
    answers: Vec<Record>,
    /// How often each move has been made in this pass. The third disc in a column is another move
    /// than the first, and so is the third card that is drawn.
    repeats: Vec<u8>,
    made: Vec<Made>,
    /// By seat, the mean result.
    usual: Vec<f32>,
    passes: f32,
    /// The weight of chance in a move's appeal.
    blur: f32,
    keys: Vec<MoveKey>,
}

fn place(hash: u64) -> usize {
    (hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize % PLACES
}

impl Playouts {
    pub fn new(seats: usize, blur: f32) -> Self {
        Self {
            records: vec![Record::default(); PLACES],
            answers: vec![Record::default(); PLACES],
            repeats: vec![0; PLACES],
            made: Vec::new(),
            usual: vec![0.0; seats],
            passes: 0.0,
            blur,
            keys: Vec::new(),
        }
    }

    /// The move's places, and that of its record had the last mover made it.
    fn find(&self, seat: Seat, key: MoveKey) -> (Made, Option<usize>) {
        let repeats = place(key);
        let first = place(key ^ (u64::from(self.repeats[repeats]) << 32));
        let record = (first + seat.index()) % PLACES;
        let (before, rivals) = match self.made.last() {
            Some(last) if last.seat != seat => {
                (last.record, Some((first + last.seat.index()) % PLACES))
            }
            Some(last) => (last.record, None),
            None => (PLACES, None),
        };
        let answer = place(((before as u64) << 20) | record as u64);
        (Made { seat, repeats, record, answer }, rivals)
    }

    /// How good the move looks as the next of this pass: what it has gained, and how urgent it is
    /// because it wins or because a rival would win by it.
    pub fn appeal(&self, seat: Seat, key: MoveKey) -> (f32, f32) {
        let (made, rivals) = self.find(seat, key);
        let (own, answer) = (&self.records[made.record], &self.answers[made.answer]);
        let threat = rivals.map_or(0.0, |at| self.records[at].wins);
        (own.gain + ANSWER_WEIGHT * answer.gain, WIN_WEIGHT * own.wins + BLOCK_WEIGHT * threat)
    }

    /// Both as one number, blurred so that playouts differ.
    pub fn sampled_appeal(&self, seat: Seat, key: MoveKey, game: &mut Simulation) -> f32 {
        let (gain, urgency) = self.appeal(seat, key);
        gain + urgency + self.blur * game.noise()
    }

    /// Adds a move to the present pass.
    pub fn note(&mut self, seat: Seat, key: MoveKey) {
        let (made, _) = self.find(seat, key);
        self.repeats[made.repeats] = self.repeats[made.repeats].wrapping_add(1);
        self.made.push(made);
    }

    /// Plays on from the simulation's state.
    pub fn play_out(&mut self, game: &mut Simulation) -> Result<Outcome, Fault> {
        let (end, mut score_before) = (game.work() + game.playout_work, None);
        for count in 1..=MOST_MOVES {
            let Some(seat) = game.to_move.first() else { break };
            if game.work() >= end || count % 16 == 4 && game.is_out_of_time() {
                break;
            }
            score_before = game.shared_score();
            game.list(seat, &mut self.keys)?;
            let chosen = self.choose(seat, game);
            self.note(seat, self.keys[chosen]);
            game.play_listed(seat, chosen)?;
        }
        game.outcome(score_before)
    }

    fn choose(&self, seat: Seat, game: &mut Simulation) -> usize {
        let (count, mut best, mut most) = (self.keys.len(), 0, f32::MIN);
        for turn in 0..count.min(SAMPLE) {
            let at = if count > SAMPLE { (game.noise() * count as f32) as usize } else { turn };
            let appeal = self.sampled_appeal(seat, self.keys[at], game);
            if appeal > most {
                (best, most) = (at, appeal);
            }
        }
        best
    }

    /// Ends the pass.
    pub fn learn(&mut self, outcome: &Outcome, game: &Simulation) {
        self.passes = (self.passes + 1.0).min(MEMORY);
        for (usual, payoff) in self.usual.iter_mut().zip(&outcome.payoffs) {
            *usual += (payoff - *usual) / self.passes;
        }
        let (last, spread) = (self.made.len(), game.spread());
        for (number, made) in (1..).zip(self.made.drain(..)) {
            let payoff = outcome.payoffs[made.seat.index()];
            let gain = (payoff - self.usual[made.seat.index()]) / spread;
            let has_won = number == last && outcome.is_over && game.is_win(payoff);
            self.records[made.record].add(gain, has_won);
            self.answers[made.answer].add(gain, has_won);
            self.repeats[made.repeats] = 0;
        }
    }
}
