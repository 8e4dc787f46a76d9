//! Monte Carlo tree search for any custom game that lists its moves.
//!
//! Each pass starts from a state that agrees with the searching seat's view, so secrets and chance
//! differ from pass to pass while the tree, which knows only moves, stays. That is information set
//! MCTS (Cowling, Powley and Whitehouse, 2012). Each seat plays for its own share of the win. Seats
//! that move at the same time choose in one node, so that none sees another's choice.

use std::collections::HashMap;

use serde_json::Value;

use crate::{
    custom::{
        board::Position,
        engine::{CheckedRules, Fault, Purpose, Random},
    },
    rules::{Seat, Seats},
};

/// How much UCB favours moves that have been tried little.
const EXPLORATION: f64 = 0.8;
/// A playout goes on in stretches of so many moves, and is judged by its scores if it outlasts them.
const STRETCHES: [u32; 6] = [4, 12, 32, 64, 128, 256];
/// A playout is also cut short when it has cost this part of the search, or at least [`LEAST_CUT`].
const PASSES_AT_LEAST: u64 = 64;
const LEAST_CUT: u64 = 50_000;

/// All that a search is told. It never gets the true state of a game with secrets.
struct Knowledge<'a> {
    seat: Seat,
    view: Value,
    /// Not empty.
    legal: &'a [Value],
    /// The seats that have left.
    out: Seats,
}

/// How one seat's move has fared in one node.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub visits: u32,
    /// A shared victory counts as that share of a win.
    pub wins: f64,
    times_legal: u32,
}

impl Tally {
    /// From 0 to 1.
    pub fn share_of_wins(&self) -> f64 {
        self.wins / f64::from(self.visits.max(1))
    }

    /// The most visited move is the best, and wins break ties.
    pub fn rank(&self) -> f64 {
        f64::from(self.visits) + self.share_of_wins() / 2.0
    }

    fn upper_bound(&self) -> f64 {
        if self.visits == 0 {
            return f64::INFINITY;
        }
        let uncertainty = (f64::from(self.times_legal).ln() / f64::from(self.visits)).sqrt();
        self.share_of_wins() + EXPLORATION * uncertainty
    }
}

#[derive(Default)]
struct Node {
    /// For each seat, its moves' places in [`Tree::tallies`].
    moves: HashMap<Seat, HashMap<Value, usize>>,
    /// By the moves that lead there.
    children: HashMap<Vec<usize>, usize>,
}

struct Tree<'a> {
    knowledge: &'a Knowledge<'a>,
    nodes: Vec<Node>,
    tallies: Vec<Tally>,
}

/// Searches for so much work, and returns a tally for each legal move. `loaded` holds the position,
/// and gives only the seat's view: the search itself has a session of its own.
pub fn search(
    position: &Position,
    mut loaded: CheckedRules,
    seat: Seat,
    legal: &[Value],
    work: u64,
    random: &mut Random,
) -> Result<Vec<Tally>, Fault> {
    let view = position.view(&mut loaded, Some(seat))?;
    drop(loaded);
    let knowledge = &Knowledge { seat, view, legal, out: position.out };
    let rules = &mut position.unloaded(Purpose::Search)?;
    let mut tree = Tree { knowledge, nodes: vec![Node::default()], tallies: Vec::new() };
    let (end, state) = (rules.session.work() + work, knowledge.view.to_string());
    loop {
        if rules.about.is_open {
            rules.session.load(&state)?;
        } else {
            rules.session.guess(&knowledge.view, knowledge.seat.index(), random)?;
        }
        let cut = (work / PASSES_AT_LEAST).max(LEAST_CUT);
        let passed = tree.pass(rules, cut, random);
        passed.map_err(|fault| fault.unless_refused("play", "a move that `moves` lists"))?;
        random.take_log();
        if rules.session.work() >= end || rules.session.is_out_of_time() {
            break;
        }
    }
    let own = tree.nodes[0].moves.remove(&knowledge.seat).unwrap_or_default();
    let tally = |chosen| own.get(chosen).map(|&at| tree.tallies[at]).unwrap_or_default();
    Ok(knowledge.legal.iter().map(tally).collect())
}

impl Tree<'_> {
    /// Goes down the tree to an untried move, plays on at random, and credits the moves on the way.
    fn pass(
        &mut self,
        rules: &mut CheckedRules,
        cut: u64,
        random: &mut Random,
    ) -> Result<(), Fault> {
        let Knowledge { seat: searcher, out, .. } = *self.knowledge;
        let (mut node, mut path) = (0, Vec::new());
        let mut to_move = rules.seats_to_move(out)?.with(searcher);
        loop {
            let (mut waiting, turn_began) = (to_move, path.len());
            while let Some(next) = waiting.first() {
                let (seat, listed) = match path.is_empty() {
                    true => (searcher, self.knowledge.legal.to_vec()),
                    false => (next, rules.moves(next)?.unwrap_or_default()),
                };
                let (tally, chosen) = self.select(node, seat, &listed, random)?;
                rules.session.play(seat.index(), chosen, random)?;
                path.push((seat, tally));
                to_move = rules.seats_to_move(out)?;
                waiting = waiting.without(seat).filter(|seat| to_move.contains(seat));
            }
            let turn = Vec::from_iter(path[turn_began..].iter().map(|&(_, tally)| tally));
            if to_move.is_empty() || turn.iter().any(|&tally| self.tallies[tally].visits == 0) {
                break;
            }
            let fresh = self.nodes.len();
            node = *self.nodes[node].children.entry(turn).or_insert(fresh);
            if node == fresh {
                self.nodes.push(Node::default());
            }
        }
        let shares = play_out(rules, to_move.is_empty(), out, cut, random)?;
        for (seat, tally) in path {
            self.tallies[tally].visits += 1;
            self.tallies[tally].wins += shares.get(seat.index()).unwrap_or(&0.5);
        }
        Ok(())
    }

    /// The most promising move, and the place of its tally.
    fn select<'m>(
        &mut self,
        node: usize,
        seat: Seat,
        listed: &'m [Value],
        random: &mut Random,
    ) -> Result<(usize, &'m Value), Fault> {
        let known = self.nodes[node].moves.entry(seat).or_default();
        let (mut best, mut most) = (Vec::new(), f64::MIN);
        for chosen in listed {
            let at = known.get(chosen).copied().unwrap_or_else(|| {
                known.insert(chosen.clone(), self.tallies.len());
                self.tallies.push(Tally::default());
                self.tallies.len() - 1
            });
            self.tallies[at].times_legal += 1;
            let bound = self.tallies[at].upper_bound();
            if bound > most {
                most = bound;
                best.clear();
            }
            if bound == most {
                best.push((at, chosen));
            }
        }
        if best.is_empty() {
            return Err(Fault::no_move(seat.index()));
        }
        Ok(best[random.int(best.len())])
    }
}

/// Each seat's share of the win. Empty if the game goes on, and its rules give no scores yet.
fn play_out(
    rules: &mut CheckedRules,
    mut is_over: bool,
    out: Seats,
    cut: u64,
    random: &mut Random,
) -> Result<Vec<f64>, Fault> {
    let end = rules.session.work() + cut;
    for moves in STRETCHES {
        if !is_over && rules.session.work() < end && !rules.session.is_out_of_time() {
            is_over = rules.session.play_out(moves, out, random)?;
        }
    }
    match rules.scores() {
        Err(_) if !is_over => Ok(Vec::new()),
        scores => Ok(shares_of_win(&scores?, out)),
    }
}

/// By seat. The highest score of those who stayed wins, and equals share.
pub fn shares_of_win(scores: &[i32], out: Seats) -> Vec<f64> {
    let staying = |(seat, &score): (Seat, &i32)| (!out.contains(seat)).then_some(score);
    let scores = Vec::from_iter(Seat::all(scores.len()).zip(scores).map(staying));
    let highest = scores.iter().max();
    let winners = scores.iter().filter(|&score| Some(score) == highest).count() as f64;
    scores.iter().map(|score| if Some(score) == highest { 1.0 / winners } else { 0.0 }).collect()
}
