//! The search of an open game: Monte Carlo graph search that proves what it can.
//!
//! A node is a state, and keeps it. So a pass walks down without asking the rules, and lines that
//! meet share what is known. A node's value is worked out afresh from its children's, so a move
//! that has been refuted stops counting at once.

use std::{collections::HashMap, rc::Rc};

use super::{
    playout::Playouts,
    simulation::{Outcome, Payoffs, Simulation},
    tree::Tree,
};
use crate::{
    custom::engine::{Fault, MoveKey},
    rules::{Seat, Seats},
};

/// How much a move is favoured for having been tried little.
const EXPLORATION: f32 = 0.25;
/// A shared score rises along whichever line is searched most, which would bury a better first move.
const COOPERATIVE_EXPLORATION: f32 = 1.2;
/// What playouts say of a move counts as so many visits.
const PRIOR_VISITS: f32 = 5.0;
/// What passing through a node costs beyond a step for each of its moves.
const WORK_PER_NODE: usize = 2;
const ROOT: usize = 0;

struct Edge {
    key: MoveKey,
    visits: u32,
    child: Option<usize>,
}

enum Kind {
    /// One seat is to move. Its moves are listed at the second visit.
    Turn {
        seat: Seat,
        state: Rc<str>,
        edges: Vec<Edge>,
    },
    /// Several are, and must not see each other's choice. A [`Tree`] goes on from here.
    Together {
        to_move: Seats,
        state: Rc<str>,
    },
    /// A move that may lead to several states. It is played again at each visit.
    Chance,
    Over,
}

struct Node {
    kind: Kind,
    visits: u32,
    value: Payoffs,
    /// Once the value is proved: in how many moves the game ends.
    proof: Option<u32>,
}

pub struct Graph {
    nodes: Vec<Node>,
    /// By the number of moves that lead there too, so that there is no cycle.
    by_state: HashMap<(usize, Rc<str>), usize>,
    tree: Tree,
    /// A threat that answers one first move answers most, so it is tried first.
    last_refutation: Option<MoveKey>,
}

impl Graph {
    /// The simulation is at its start, where only `seat` is to move.
    pub fn new(seat: Seat, game: &mut Simulation) -> Result<Self, Fault> {
        let kind = Kind::Turn { seat, state: game.save()?, edges: Vec::new() };
        let root = Node { kind, visits: 0, value: game.even_payoffs(), proof: None };
        let mut graph = Self {
            nodes: vec![root],
            by_state: HashMap::new(),
            tree: Tree::default(),
            last_refutation: None,
        };
        graph.list(ROOT, game)?;
        Ok(graph)
    }

    pub fn moves(&self) -> usize {
        self.edges(ROOT).len()
    }

    pub fn is_proved(&self) -> bool {
        self.nodes[ROOT].proof.is_some()
    }

    /// What a first move is worth to the seat, and its proof. `None` if nothing is known.
    pub fn value(&self, first: usize, seat: Seat) -> Option<(f32, Option<u32>)> {
        let child = &self.nodes[self.edges(ROOT)[first].child?];
        (child.visits > 0 || child.proof.is_some())
            .then(|| (child.value[seat.index()], child.proof))
    }

    /// Goes down to a new state, by the move `first` if one is given, and plays on from there.
    /// Returns the first move too.
    pub fn pass(
        &mut self,
        mut first: Option<usize>,
        game: &mut Simulation,
        playouts: &mut Playouts,
    ) -> Result<(usize, Outcome), Fault> {
        let (mut node, mut path, mut depth) = (ROOT, Vec::new(), 0);
        // Whether the simulation is in the node's state.
        let mut is_there = false;
        let outcome = loop {
            path.push(node);
            let Node { kind, visits, value, proof } = &self.nodes[node];
            let seat = match kind {
                Kind::Turn { seat, .. } if node == ROOT => *seat,
                Kind::Turn { seat, .. } if proof.is_none() && *visits > 0 => *seat,
                Kind::Turn { seat, state, .. } if proof.is_none() => {
                    if !is_there {
                        game.restore(state, (*seat).into())?;
                    }
                    break playouts.play_out(game)?;
                }
                Kind::Together { to_move, state } => {
                    game.restore(state, *to_move)?;
                    break self.tree.pass(node as u64, *to_move, game, playouts)?;
                }
                _ => {
                    let (is_over, is_cut_short) = (matches!(kind, Kind::Over), proof.is_none());
                    break Outcome { payoffs: value.clone(), is_over, is_cut_short };
                }
            };
            let is_listed = self.edges(node).is_empty();
            if is_listed {
                self.list(node, game)?;
            }
            let given = first.filter(|_| node == ROOT);
            let chosen = given.unwrap_or_else(|| self.select(node, seat, game, playouts));
            first.get_or_insert(chosen);
            let Kind::Turn { edges, .. } = &mut self.nodes[node].kind else { continue };
            edges[chosen].visits += 1;
            playouts.note(seat, edges[chosen].key);
            game.charge(WORK_PER_NODE + edges.len());
            depth += 1;
            let known = edges[chosen].child;
            let known = known.filter(|&it| !matches!(self.nodes[it].kind, Kind::Chance));
            is_there = known.is_none();
            node = match known {
                Some(child) => child,
                None => {
                    if !is_listed {
                        self.list(node, game)?;
                    }
                    let may_differ = game.play_listed(seat, chosen)? || game.has_other_choices()?;
                    let child = self.node_here(depth, game)?;
                    path.extend(self.link(node, chosen, child, may_differ, game));
                    child
                }
            };
        };
        for &node in path.iter().rev() {
            self.nodes[node].visits += 1;
            self.update(node, &outcome.payoffs, game);
        }
        Ok((first.unwrap_or_default(), outcome))
    }

    /// Looks for an answer to a first move that wins on the spot, as long as `may_go_on`. Returns
    /// whether there are answers that a graph cannot judge, as where chance has a part.
    pub fn try_answers(
        &mut self,
        first: usize,
        game: &mut Simulation,
        may_go_on: impl Fn(&Simulation) -> bool,
    ) -> Result<bool, Fault> {
        if self.edges(ROOT)[first].child.is_none()
            && let Some(seat) = self.list(ROOT, game)?
        {
            let may_differ = game.play_listed(seat, first)? || game.has_other_choices()?;
            let child = self.node_here(1, game)?;
            self.link(ROOT, first, child, may_differ, game);
        }
        let Some(node) = self.edges(ROOT)[first].child else { return Ok(false) };
        let Kind::Turn { seat, state, .. } = &self.nodes[node].kind else {
            return Ok(!matches!(self.nodes[node].kind, Kind::Over));
        };
        let (seat, state) = (*seat, state.clone());
        self.list(node, game)?;
        let edges = self.edges(node);
        let mut untried = Vec::from_iter((0..edges.len()).filter(|&at| edges[at].child.is_none()));
        let mut children = edges.iter().filter_map(|edge| edge.child);
        let mut has_more = children.any(|child| matches!(self.nodes[child].kind, Kind::Chance));
        untried.sort_by_key(|&at| Some(edges[at].key) != self.last_refutation);
        for at in untried {
            if self.nodes[node].proof.is_some() || !may_go_on(game) {
                break;
            }
            game.restore(&state, seat.into())?;
            let may_differ = game.play_listed(seat, at)?;
            has_more |= may_differ && game.to_move.is_empty();
            if !may_differ && game.to_move.is_empty() {
                let child = self.node_here(2, game)?;
                self.link(node, at, child, false, game);
                self.prove(node, game);
                self.last_refutation = Some(self.edges(node)[at].key);
            }
        }
        Ok(has_more && self.nodes[node].proof.is_none())
    }

    fn edges(&self, node: usize) -> &[Edge] {
        if let Kind::Turn { edges, .. } = &self.nodes[node].kind { edges } else { &[] }
    }

    /// Takes the simulation to the node, and lists its moves. Returns whose they are.
    fn list(&mut self, node: usize, game: &mut Simulation) -> Result<Option<Seat>, Fault> {
        let Kind::Turn { seat, state, edges } = &mut self.nodes[node].kind else { return Ok(None) };
        let mut keys = Vec::new();
        game.restore(state, (*seat).into())?;
        game.list(*seat, &mut keys)?;
        if edges.is_empty() {
            edges.extend(keys.into_iter().map(|key| Edge { key, visits: 0, child: None }));
        }
        Ok(Some(*seat))
    }

    /// The node of the simulation's state.
    fn node_here(&mut self, depth: usize, game: &mut Simulation) -> Result<usize, Fault> {
        let Some(seat) = game.to_move.first() else {
            let Outcome { payoffs, is_over, .. } = game.outcome(None)?;
            return Ok(self.add(Kind::Over, payoffs, is_over.then_some(0)));
        };
        let (state, fresh) = (game.save()?, self.nodes.len());
        let node = *self.by_state.entry((depth, state.clone())).or_insert(fresh);
        if node == fresh {
            let kind = match game.to_move {
                to_move if to_move.len() > 1 => Kind::Together { to_move, state },
                _ => Kind::Turn { seat, state, edges: Vec::new() },
            };
            self.add(kind, game.even_payoffs(), None);
        }
        Ok(node)
    }

    fn add(&mut self, kind: Kind, value: Payoffs, proof: Option<u32>) -> usize {
        self.nodes.push(Node { kind, visits: 0, value, proof });
        self.nodes.len() - 1
    }

    /// Records where a move has led. Returns the node of chance that stands between, if any.
    fn link(
        &mut self,
        node: usize,
        chosen: usize,
        child: usize,
        may_differ: bool,
        game: &Simulation,
    ) -> Option<usize> {
        let known = self.edges(node)[chosen].child;
        let chance =
            known.or_else(|| may_differ.then(|| self.add(Kind::Chance, game.even_payoffs(), None)));
        if let Kind::Turn { edges, .. } = &mut self.nodes[node].kind {
            edges[chosen].child = chance.or(Some(child));
        }
        chance
    }

    /// The most promising move.
    fn select(&self, node: usize, seat: Seat, game: &mut Simulation, playouts: &Playouts) -> usize {
        let Node { visits, value, .. } = &self.nodes[node];
        let (own, spread) = (value[seat.index()], game.spread());
        let exploration = if game.is_cooperative() { COOPERATIVE_EXPLORATION } else { EXPLORATION };
        let reach = exploration * (*visits as f32 + 1.0).ln().sqrt();
        let (mut best, mut most) = (0, f32::MIN);
        for (at, edge) in self.edges(node).iter().enumerate() {
            let child = edge.child.map(|child| &self.nodes[child]);
            let gain = child.map_or(0.0, |child| (child.value[seat.index()] - own) / spread);
            let bound = match child {
                // More passes teach nothing about a proved first move. A safe one would get them all,
                // once a better gamble had been unlucky.
                Some(Node { proof: Some(_), value, .. })
                    if node == ROOT || game.is_loss(value[seat.index()]) =>
                {
                    continue;
                }
                Some(Node { proof: Some(_), .. }) => gain,
                _ => {
                    let (prior, urgency) = playouts.appeal(seat, edge.key);
                    let seen = child.map_or(0.0, |child| child.visits as f32);
                    let tries = edge.visits as f32 + 1.0;
                    (seen * gain + PRIOR_VISITS * prior) / (seen + PRIOR_VISITS)
                        + reach / tries.sqrt()
                        + if seen == 0.0 { urgency + 0.01 * game.noise() } else { 0.0 }
                }
            };
            if bound > most {
                (best, most) = (at, bound);
            }
        }
        best
    }

    /// Proves the node's value, if one move is proved to win or all are proved.
    fn prove(&mut self, node: usize, game: &Simulation) {
        let Kind::Turn { seat, edges, .. } = &self.nodes[node].kind else { return };
        let own = |child: &Node| child.value[seat.index()];
        let children = edges.iter().filter_map(|edge| Some(&self.nodes[edge.child?]));
        let proved = children.filter(|child| child.proof.is_some());
        let (count, most) =
            proved.clone().fold((0, f32::MIN), |(count, most), it| (count + 1, most.max(own(it))));
        if count == 0 || count < edges.len() && !game.is_win(most) {
            return;
        }
        // Among three seats, moves that are alike to the mover may not be so to the others.
        let best = Vec::from_iter(proved.filter(|child| own(child) == most));
        let mean = |at: usize| {
            (best.iter().map(|it| f64::from(it.value[at])).sum::<f64>() / best.len() as f64) as f32
        };
        let value = (0..best[0].value.len()).map(mean).collect();
        let lengths = best.iter().filter_map(|child| child.proof);
        let length = if game.is_win(most) { lengths.min() } else { lengths.max() };
        (self.nodes[node].value, self.nodes[node].proof) = (value, length.map(|it| it + 1));
    }

    /// Brings the node's value up to date after a pass through it.
    fn update(&mut self, node: usize, payoffs: &Payoffs, game: &Simulation) {
        self.prove(node, game);
        if self.nodes[node].proof.is_some() {
            return;
        }
        let mut value = std::mem::take(&mut self.nodes[node].value);
        let (mut weights, visits) = (0.0, self.nodes[node].visits as f32);
        if let Kind::Turn { seat, edges, .. } = &self.nodes[node].kind {
            let own = value[seat.index()];
            for edge in edges {
                let Some(child) = edge.child.map(|child| &self.nodes[child]) else { continue };
                let is_refuted = child.proof.is_some() && {
                    let worth = child.value[seat.index()];
                    game.is_loss(worth) || worth < own - game.spread() / 8.0
                };
                if edge.visits > 0 && !is_refuted {
                    // The moves that the search prefers count for more than their share.
                    let weight = edge.visits as f32 * (edge.visits as f32).sqrt();
                    weights += weight;
                    // The old value counts as one visit, which steadies a young node.
                    let share = weight / (weights + 1.0);
                    value
                        .iter_mut()
                        .zip(&child.value)
                        .for_each(|(it, to)| *it += share * (to - *it));
                }
            }
        }
        if self.edges(node).is_empty() || visits == 1.0 {
            value.iter_mut().zip(payoffs).for_each(|(it, payoff)| *it += (payoff - *it) / visits);
        }
        self.nodes[node].value = value;
    }
}
