//! The strong bot's search. It rates every move, and then looks a round ahead from the best few.

use super::{
    moves::{after, shuffled_moves},
    outlook::{BySeat, expected_points},
    routes::MapTables,
    villages,
};
use crate::{
    games::{
        blue_lagoon::position::{Move, Piece, Position},
        shared::cell::Cells,
    },
    rules::{Chance, Seat},
};

/// From how many of its moves the bot looks ahead.
const LINES: usize = 5;
/// How many of each seat's best moves in the present position are tried again later in a line.
const SHORTLIST: usize = 8;
/// How much of a line's worth is that of its first move. It tips the choice towards
/// points now over points later.
const FIRST_MOVE_SHARE: f32 = 0.3;

struct Node {
    position: Position,
    /// [`villages::built_points`], kept from the parent unless a village was built.
    built: BySeat,
}

impl Node {
    fn after(&self, seat: Seat, chosen: Move) -> Self {
        let position = after(&self.position, seat, chosen);
        let built = match chosen.piece {
            Piece::Settler => self.built,
            Piece::Village => villages::built_points(&position),
        };
        Self { position, built }
    }

    /// The seat's moves by its lead right after each, the best first.
    fn ranked_moves(&self, tables: &MapTables, seat: Seat, chance: &mut Chance) -> Vec<ValuedMove> {
        let rate =
            |chosen| ValuedMove { chosen, lead: self.after(seat, chosen).lead(tables, seat) };
        let mut moves: Vec<_> =
            shuffled_moves(&self.position, seat, chance).into_iter().map(rate).collect();
        moves.sort_by(|one, other| other.lead.total_cmp(&one.lead));
        moves
    }

    /// How far ahead of its average rival the seat can expect to get from here on.
    fn lead(&self, tables: &MapTables, seat: Seat) -> f32 {
        let position = &self.position;
        let phase = expected_points(tables, position);
        let points = |seat: Seat| {
            phase[seat.index()]
                + self.built[seat.index()]
                + villages::unbuilt_points(position, seat)
        };
        let rivals = Seat::all(position.tribes.len())
            .filter(|&other| other != seat && !position.departed.contains(other));
        points(seat) - rivals.clone().map(points).sum::<f32>() / rivals.count().max(1) as f32
    }
}

#[derive(Clone, Copy)]
struct ValuedMove {
    chosen: Move,
    lead: f32,
}

fn best(moves: impl Iterator<Item = ValuedMove>) -> Option<ValuedMove> {
    moves.max_by(|one, other| one.lead.total_cmp(&other.lead))
}

struct Search {
    tables: MapTables,
    root: Node,
    /// By seat: its best moves if it were to move now, the best first.
    shortlists: Vec<Vec<ValuedMove>>,
}

pub fn best_move(position: &Position, seat: Seat, chance: &mut Chance) -> Option<Move> {
    let search = Search::new(position, chance);
    let firsts = search.shortlists.get(seat.index())?.iter().take(LINES);
    best(firsts.map(|&first| search.line(seat, first))).map(|line| line.chosen)
}

/// Every legal move, with the lead that it promises from here on. Only the `lines` that look best
/// are followed for a round, and the others are taken to gain or lose by it as those do on average.
pub fn rate_moves(
    position: &Position,
    seat: Seat,
    lines: usize,
    chance: &mut Chance,
) -> Vec<(Move, f32)> {
    let search = Search::new(position, chance);
    let mut moves = search.root.ranked_moves(&search.tables, seat, chance);
    let lines = lines.min(moves.len());
    let (followed, others) = moves.split_at_mut(lines);
    let mut change = 0.0;
    for first in followed {
        let line = search.line(seat, *first);
        change += (line.lead - first.lead) / lines as f32;
        *first = line;
    }
    others.iter_mut().for_each(|other| other.lead += change);
    moves.into_iter().map(|rated| (rated.chosen, rated.lead)).collect()
}

/// The position after this move and after each rival's best answer, with the seat's lead from there on.
pub fn foresee_round(
    position: &Position,
    seat: Seat,
    first: Move,
    chance: &mut Chance,
) -> Vec<(Position, f32)> {
    let tables = MapTables::new(&position.map);
    let root = Node { position: position.clone(), built: villages::built_points(position) };
    let mut round = vec![root.after(seat, first)];
    while round.len() < position.tribes.len()
        && let Some(node) = round.last()
        && let Some(mover) = node.position.to_move().filter(|&mover| mover != seat)
        && let Some(answer) = node.ranked_moves(&tables, mover, chance).first()
    {
        round.push(node.after(mover, answer.chosen));
    }
    round.into_iter().map(|node| (node.position.clone(), node.lead(&tables, seat))).collect()
}

impl Search {
    fn new(position: &Position, chance: &mut Chance) -> Self {
        let tables = MapTables::new(&position.map);
        let root = Node { position: position.clone(), built: villages::built_points(position) };
        let shortlist = |seat| {
            let mut moves = root.ranked_moves(&tables, seat, chance);
            moves.truncate(SHORTLIST);
            moves
        };
        let shortlists = Seat::all(position.tribes.len()).map(shortlist).collect();
        Self { tables, root, shortlists }
    }

    /// The move, rated by the round that follows it too.
    fn line(&self, seat: Seat, first: ValuedMove) -> ValuedMove {
        let later = self.play_round(seat, first.chosen);
        ValuedMove { lead: later + FIRST_MOVE_SHARE * (first.lead - later), ..first }
    }

    /// The seat's lead after this move, each rival's best answer, and its own best next move.
    fn play_round(&self, seat: Seat, first: Move) -> f32 {
        let mut node = self.root.after(seat, first);
        // A round has one move for each seat, also where this one is skipped.
        for _ in 0..self.shortlists.len() {
            let Some(mover) = node.position.to_move() else { break };
            let Some(answer) = self.best_answer(&node, mover) else { break };
            if mover == seat {
                return answer.lead;
            }
            node = node.after(mover, answer.chosen);
        }
        node.lead(&self.tables, seat)
    }

    /// The best among the seat's shortlist and the moves beside the pieces that the line has placed.
    fn best_answer(&self, node: &Node, seat: Seat) -> Option<ValuedMove> {
        let position = &node.position;
        let placed = position.occupied - self.root.position.occupied;
        let nearby = placed.iter().flat_map(|cell| position.map.grid.neighbours(cell)).collect();
        let moves = [Piece::Settler, Piece::Village].into_iter().flat_map(|piece| {
            let listed = self.shortlists[seat.index()].iter().map(|rated| rated.chosen);
            let listed: Cells = listed.filter(|it| it.piece == piece).map(|it| it.cell).collect();
            let cells = (listed | nearby) & position.targets(seat, piece);
            cells.iter().map(move |cell| Move { piece, cell })
        });
        best(moves.map(|chosen| ValuedMove {
            chosen,
            lead: node.after(seat, chosen).lead(&self.tables, seat),
        }))
    }
}
