//! The search where seats have secrets or move at the same time: information set MCTS (Cowling,
//! Powley and Whitehouse, 2012).
//!
//! Secrets and chance differ from pass to pass while the tree, which knows only moves, stays. Seats
//! that move at the same time choose in one node, so that none sees another's choice.

use std::collections::HashMap;

use super::{
    playout::Playouts,
    simulation::{Outcome, Simulation},
};
use crate::{
    custom::engine::{Fault, MoveKey},
    rules::{Seat, Seats},
};

/// How much a move is favoured for having been tried little.
const EXPLORATION: f32 = 0.7;

/// How one seat's move has fared in one node.
#[derive(Clone, Copy, Default)]
struct Tally {
    visits: f32,
    mean: f32,
    times_legal: f32,
}

/// A node is a hash of the moves that lead to it.
#[derive(Default)]
pub struct Tree {
    /// By a hash of the node, the seat and the move.
    tallies: HashMap<u64, Tally>,
}

fn mix(hash: u64, more: u64) -> u64 {
    (hash.rotate_left(23) ^ more).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

fn edge(node: u64, seat: Seat, key: MoveKey) -> u64 {
    mix(mix(node, seat.number().into()), key)
}

impl Tree {
    /// Goes down from `node`, in which `waiting` have yet to choose, to an untried move, and plays on.
    pub fn pass(
        &mut self,
        node: u64,
        waiting: Seats,
        game: &mut Simulation,
        playouts: &mut Playouts,
    ) -> Result<Outcome, Fault> {
        self.pass_between(node, node, waiting, game, playouts)
    }

    /// The same after the searching seat has made its move number `first`. Of the seats that were
    /// to move with it, `waiting` have yet to.
    pub fn pass_after(
        &mut self,
        first: usize,
        waiting: Seats,
        game: &mut Simulation,
        playouts: &mut Playouts,
    ) -> Result<Outcome, Fault> {
        self.pass_between(0, mix(0, first as u64), waiting, game, playouts)
    }

    /// `next` is the node after the choices that have been made in `node` so far.
    fn pass_between(
        &mut self,
        mut node: u64,
        mut next: u64,
        mut waiting: Seats,
        game: &mut Simulation,
        playouts: &mut Playouts,
    ) -> Result<Outcome, Fault> {
        let (mut path, mut keys, mut is_new) = (Vec::new(), Vec::new(), false);
        while !is_new && !game.to_move.is_empty() {
            while let Some(seat) = waiting.filter(|seat| game.to_move.contains(seat)).first() {
                game.list(seat, &mut keys)?;
                let (chosen, is_untried) = self.select(node, seat, &keys, game, playouts);
                playouts.note(seat, keys[chosen]);
                game.play_listed(seat, chosen)?;
                path.push((seat, edge(node, seat, keys[chosen])));
                next = edge(next, seat, keys[chosen]);
                waiting = waiting.without(seat).filter(|seat| game.to_move.contains(seat));
                is_new |= is_untried;
            }
            (node, waiting) = (next, game.to_move);
        }
        let outcome = playouts.play_out(game)?;
        for (seat, edge) in path {
            let tally = self.tallies.entry(edge).or_default();
            tally.visits += 1.0;
            tally.mean += (outcome.payoffs[seat.index()] - tally.mean) / tally.visits;
        }
        Ok(outcome)
    }

    /// The most promising move, and whether it is untried here.
    fn select(
        &mut self,
        node: u64,
        seat: Seat,
        keys: &[MoveKey],
        game: &mut Simulation,
        playouts: &Playouts,
    ) -> (usize, bool) {
        game.charge(keys.len());
        let (mut best, mut most) = (0, (false, f32::MIN));
        for (at, &key) in keys.iter().enumerate() {
            let bound = match self.tallies.get_mut(&edge(node, seat, key)) {
                Some(tally) => {
                    tally.times_legal += 1.0;
                    let doubt = ((tally.times_legal + 1.0).ln() / tally.visits).sqrt();
                    (false, tally.mean / game.spread() + EXPLORATION * doubt)
                }
                None => (true, playouts.sampled_appeal(seat, key, game)),
            };
            if bound > most {
                (best, most) = (at, bound);
            }
        }
        (best, most.0)
    }
}
