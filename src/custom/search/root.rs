//! One seat's search of one position: where its effort goes, and what it has learned of each move.

use serde_json::Value;

use super::{
    graph::Graph,
    playout::Playouts,
    simulation::Simulation,
    threats::{Evidence, loss_in_one},
    tree::Tree,
};
use crate::{
    custom::{
        board::Position,
        engine::{CheckedRules, Fault, Random},
    },
    limits::{MAX_LOSS_CHECK_CPU, MAX_WIN_CHECK_CPU},
    rules::Seat,
};

/// Where secrets or chance have a part, a move is a win in one if it wins so many times in a row.
const SURE_WINS: usize = 64;
/// The standard error of a win or a loss in one that was only sampled.
const SAMPLED_ERROR: f64 = 0.02;
/// The most work that goes into looking for losses in one, beyond the search's own.
const LOSS_CHECK_WORK: u64 = 8_000_000;
/// How much a first move is favoured for having been tried little.
const EXPLORATION: f64 = 0.7;
/// How much chance there is in a playout's choices. What was learned in one guess at the secrets
/// holds less well in the next.
const OPEN_BLUR: f32 = 0.2;
const SECRET_BLUR: f32 = 0.6;
/// The standard error of a value that rests only on playouts that were cut short.
const CUT_SHORT_ERROR: f64 = 0.4;
/// A search asks whether its choice is settled once in so many passes.
const PASSES_PER_CHECK: u32 = 64;

enum Method {
    Graph(Graph),
    Tree(Tree),
}

/// The seat's payoffs in the passes that began with one move.
#[derive(Clone, Default)]
struct Tally {
    passes: f64,
    mean: f64,
    /// The sum of their squared distances from the mean.
    squares: f64,
    cut_short: f64,
    ending: Option<Ending>,
    has_checked_answers: bool,
}

/// Of a move that ends the game, or lets the next one end it.
#[derive(Clone, Copy)]
struct Ending {
    payoff: f32,
    more_moves: u32,
    evidence: Evidence,
}

/// What a move is worth, from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub value: f64,
    /// The standard error. It is 0 for a value that is proved.
    pub error: f64,
}

pub struct Search<'a> {
    game: Simulation<'a>,
    playouts: Playouts,
    method: Method,
    seat: Seat,
    /// Not empty. A move is known by its place here.
    legal: &'a [Value],
    tallies: Vec<Tally>,
    passes: u32,
    loss_check_work: u64,
}

impl<'a> Search<'a> {
    /// Finds the moves that end the game. `loaded` holds the position, and gives only the seat's
    /// view: the search has a session of its own.
    pub fn new(
        position: &'a Position,
        mut loaded: CheckedRules,
        seat: Seat,
        legal: &'a [Value],
        playout_work: u64,
        random: &'a mut Random,
    ) -> Result<Self, Fault> {
        let view = position.view(&mut loaded, Some(seat))?;
        drop(loaded);
        let mut game = Simulation::new(position, seat, view, playout_work, random)?;
        game.start()?;
        let method = match game.is_open() && game.to_move == seat.into() {
            true => Method::Graph(Graph::new(seat, &mut game)?),
            false => Method::Tree(Tree::default()),
        };
        if matches!(&method, Method::Graph(graph) if graph.moves() != legal.len()) {
            return Err(Fault::failed("moves", "gave two different lists for one state"));
        }
        let blur = if matches!(method, Method::Graph(_)) { OPEN_BLUR } else { SECRET_BLUR };
        let mut search = Self {
            game,
            playouts: Playouts::new(position.start.seats, blur),
            method,
            seat,
            legal,
            tallies: vec![Tally::default(); legal.len()],
            passes: 0,
            loss_check_work: 0,
        };
        for at in 0..legal.len() {
            if search.game.processor_time() > MAX_WIN_CHECK_CPU {
                break;
            }
            search.tallies[at].ending = search.ending(at)?;
        }
        search.game.restart_time();
        Ok(search)
    }

    fn ending(&mut self, at: usize) -> Result<Option<Ending>, Fault> {
        for _ in 0..SURE_WINS {
            self.game.start()?;
            let may_differ = self.game.play(self.seat, &self.legal[at])? || !self.game.is_open();
            if !self.game.to_move.is_empty() || self.game.has_skipped_a_move {
                return Ok(None);
            }
            let outcome = self.game.outcome(None)?;
            let payoff = outcome.payoffs[self.seat.index()];
            if !may_differ {
                return Ok(Some(Ending { payoff, more_moves: 0, evidence: Evidence::Exact }));
            }
            let is_late = self.game.processor_time() > MAX_WIN_CHECK_CPU;
            if !outcome.is_over || !self.game.is_win(payoff) || is_late {
                return Ok(None);
            }
        }
        Ok(Some(Ending { payoff: 1.0, more_moves: 0, evidence: Evidence::Sampled }))
    }

    /// The move to make, after up to so much work.
    pub fn choose(mut self, work: u64) -> Result<usize, Fault> {
        let endings = self.tallies.iter().enumerate().filter_map(|(at, it)| Some((at, it.ending?)));
        let wins = endings.filter(|(_, ending)| self.game.is_win(ending.payoff));
        if let Some((win, _)) = wins.rev().max_by_key(|(_, ending)| ending.evidence) {
            return Ok(win);
        }
        let start = self.game.work();
        loop {
            let first = match &self.method {
                Method::Graph(graph) if graph.is_proved() => break,
                Method::Graph(_) => None,
                Method::Tree(_) => Some(self.most_promising().unwrap_or_default()),
            };
            self.pass(first)?;
            let spent = self.game.work() - start;
            let is_settled = self.passes.is_multiple_of(PASSES_PER_CHECK)
                && self.lead_in_passes() * spent as f64
                    > f64::from(self.passes) * work.saturating_sub(spent) as f64;
            if spent >= work || is_settled || self.game.is_out_of_time() {
                break;
            }
        }
        self.first_safe(Self::most_trusted)
    }

    /// Spends so much work on the passes that `pick` asks for, or less if it gives no move.
    pub fn spend(
        &mut self,
        work: u64,
        pick: impl Fn(&mut Self) -> Option<usize>,
    ) -> Result<(), Fault> {
        let end = self.game.work() + work;
        while self.game.work() < end
            && !self.game.is_out_of_time()
            && let Some(first) = pick(self)
        {
            self.pass(Some(first))?;
        }
        Ok(())
    }

    fn pass(&mut self, first: Option<usize>) -> Result<(), Fault> {
        let (game, playouts) = (&mut self.game, &mut self.playouts);
        let (first, outcome) = match &mut self.method {
            Method::Graph(graph) => graph.pass(first, game, playouts)?,
            Method::Tree(tree) => {
                let first = first.unwrap_or_default();
                game.start()?;
                let waiting = game.to_move.without(self.seat);
                game.play(self.seat, &self.legal[first])?;
                (first, tree.pass_after(first, waiting, game, playouts)?)
            }
        };
        playouts.learn(&outcome, game);
        game.charge(self.legal.len());
        self.passes += 1;
        let (tally, payoff) =
            (&mut self.tallies[first], f64::from(outcome.payoffs[self.seat.index()]));
        let distance = payoff - tally.mean;
        tally.passes += 1.0;
        tally.mean += distance / tally.passes;
        tally.squares += distance * (payoff - tally.mean);
        tally.cut_short += f64::from(outcome.is_cut_short);
        Ok(())
    }

    /// The move that `pick` likes best once it knows of the answers that would win on the spot.
    pub fn first_safe(&mut self, pick: impl Fn(&Self) -> usize) -> Result<usize, Fault> {
        loop {
            let at = pick(self);
            let is_known = self.tallies[at].has_checked_answers || self.proof(at).is_some();
            let (Method::Graph(graph), false) = (&mut self.method, is_known) else { return Ok(at) };
            let start = self.game.work();
            let end = start + LOSS_CHECK_WORK.saturating_sub(self.loss_check_work);
            let may_go_on =
                |game: &Simulation| game.work() < end && game.processor_time() < MAX_LOSS_CHECK_CPU;
            if !may_go_on(&self.game) {
                return Ok(at);
            }
            if graph.try_answers(at, &mut self.game, may_go_on)? {
                let loss = loss_in_one(&mut self.game, self.seat, &self.legal[at], may_go_on)?;
                self.tallies[at].ending =
                    loss.map(|evidence| Ending { payoff: 0.0, more_moves: 1, evidence });
            }
            self.loss_check_work += self.game.work() - start;
            self.tallies[at].has_checked_answers = true;
        }
    }

    /// The move's payoff if that is proved, and in how many more moves the game then ends.
    fn proof(&self, at: usize) -> Option<(f32, u32)> {
        match (self.tallies[at].ending, &self.method) {
            (Some(ending), _) => Some((ending.payoff, ending.more_moves)),
            (None, Method::Graph(graph)) => {
                graph.value(at, self.seat).and_then(|(payoff, length)| Some((payoff, length?)))
            }
            (None, Method::Tree(_)) => None,
        }
    }

    /// For a move that is not proved.
    fn payoff(&self, at: usize) -> f64 {
        match &self.method {
            Method::Graph(graph) => graph.value(at, self.seat).map_or(0.0, |it| it.0.into()),
            Method::Tree(_) => self.tallies[at].mean,
        }
    }

    /// Of the moves that are not proved, the one with the highest upper bound.
    pub fn most_promising(&mut self) -> Option<usize> {
        let (spread, log) = (f64::from(self.game.spread()), f64::from(self.passes + 1).ln());
        let mut best = None;
        for at in 0..self.legal.len() {
            let passes = self.tallies[at].passes;
            let bound = match passes > 0.0 {
                true => (false, self.payoff(at) / spread + EXPLORATION * (log / passes).sqrt()),
                false => (true, self.game.noise().into()),
            };
            if self.proof(at).is_none() && best.is_none_or(|(_, most)| bound > most) {
                best = Some((at, bound));
            }
        }
        best.map(|(at, _)| at)
    }

    /// The quickest win, or else the highest lower bound, or else the slowest loss.
    fn most_trusted(&self) -> usize {
        let spread = f64::from(self.game.spread());
        let rank = |at: usize| match (self.proof(at), self.tallies[at].passes) {
            (Some((payoff, length)), _) if self.game.is_win(payoff) => (3, -f64::from(length)),
            (Some((payoff, length)), _) if self.game.is_loss(payoff) => (0, f64::from(length)),
            (Some((payoff, _)), _) => (2, f64::from(payoff) / spread),
            (None, 0.0) => (1, 0.0),
            (None, passes) => (2, self.payoff(at) / spread - 1.0 / (passes + 1.0).sqrt()),
        };
        let ranks = (0..self.legal.len()).map(|at| (at, rank(at)));
        ranks.max_by(|(_, a), (_, b)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map_or(0, |it| it.0)
    }

    /// How many more passes the most trusted move has had than any other. A proved move gets
    /// passes for nothing, so it has no lead.
    fn lead_in_passes(&self) -> f64 {
        let best = self.most_trusted();
        let others = (0..self.legal.len()).filter(|&at| at != best && self.proof(at).is_none());
        let second = others.map(|at| self.tallies[at].passes).fold(0.0, f64::max);
        if self.proof(best).is_some() { 0.0 } else { self.tallies[best].passes - second }
    }

    /// For each legal move.
    pub fn estimates(&self) -> Vec<Estimate> {
        let (zero, span) = self.game.scale();
        let shown = |payoff: f64| ((payoff - f64::from(zero)) / f64::from(span)).clamp(0.0, 1.0);
        // Each move starts with one average pass, so that one lucky pass does not make it the best.
        let total: f64 = self.tallies.iter().map(|it| it.passes * shown(it.mean)).sum();
        let average = (total + 0.5) / f64::from(self.passes + 1);
        let estimate = |(at, tally): (usize, &Tally)| {
            if let Some((payoff, _)) = self.proof(at) {
                let is_sampled = tally.ending.is_some_and(|it| it.evidence == Evidence::Sampled);
                let error = if is_sampled { SAMPLED_ERROR } else { 0.0 };
                return Estimate { value: shown(payoff.into()), error };
            }
            let Tally { passes, squares, cut_short, .. } = *tally;
            // As if two more passes had been won and two lost, since a few that agree prove little.
            let variance = (squares / f64::from(span).powi(2) + 1.0) / (passes + 4.0);
            let blind = if self.game.has_one_score() { 1.0 } else { cut_short / passes.max(1.0) };
            Estimate {
                value: (passes * shown(self.payoff(at)) + average) / (passes + 1.0),
                error: (variance / (passes + 1.0)).sqrt() + CUT_SHORT_ERROR * blind,
            }
        };
        self.tallies.iter().enumerate().map(estimate).collect()
    }
}
