//! The moves that can still be taken back.

use std::sync::Arc;

use prost::Message;

use crate::{
    api::{self as pb, event::Kind as EventKind},
    matches::kinds::board::Board,
    rules::{MalformedEvent, Seat},
};

/// An earlier board and the moves made since.
#[derive(Clone)]
pub struct TakebackHistory {
    base: Arc<dyn Board>,
    /// The moves as encoded events, which take a twentieth of the memory of decoded ones. Each has
    /// the sequence of the position that it was played in.
    moves: Vec<u8>,
}

impl TakebackHistory {
    pub fn new(base: Box<dyn Board>) -> Self {
        Self { base: base.into(), moves: Vec::new() }
    }

    pub fn push(&mut self, played_in: u32, seat: Seat, event_kind: &EventKind) {
        let (seat, kind) = (Some(seat.number()), Some(event_kind.clone()));
        let event = pb::Event { sequence: played_in, seat, kind, ..pb::Event::default() };
        let encoded = event.encode_length_delimited_to_vec();
        self.moves.reserve_exact(encoded.len());
        self.moves.extend(encoded);
    }

    pub fn bytes(&self) -> usize {
        self.moves.len()
    }

    /// Each move, with where it ends in `moves`.
    fn iter(&self) -> impl Iterator<Item = (pb::Event, usize)> {
        let mut rest = &self.moves[..];
        std::iter::from_fn(move || {
            let event = pb::Event::decode_length_delimited(&mut rest).ok()?;
            Some((event, self.moves.len() - rest.len()))
        })
    }

    /// The sequence of the position in which the seat made its last move.
    pub fn before_last_move(&self, seat: Seat) -> Option<u32> {
        let own = self.iter().filter(|(event, _)| event.seat == Some(seat.number()));
        own.last().map(|(event, _)| event.sequence)
    }

    /// The seat of each move made since that position.
    pub fn movers_since(&self, sequence: u32, seats: usize) -> impl Iterator<Item = Seat> {
        let since = self.iter().filter(move |(event, _)| event.sequence >= sequence);
        since.filter_map(move |(event, _)| Seat::new(event.seat?, seats))
    }

    /// Forgets the moves made since that position, and returns its board.
    pub fn rewind(
        &mut self,
        to_sequence: u32,
        seats: usize,
    ) -> Result<Box<dyn Board>, MalformedEvent> {
        let (mut board, mut kept) = (self.base.duplicate(), 0);
        for (event, end) in self.iter().take_while(|(event, _)| event.sequence < to_sequence) {
            let seat = event.seat.and_then(|number| Seat::new(number, seats));
            board.evolve(seat, event.kind.as_ref().ok_or("a move was forgotten")?)?;
            kept = end;
        }
        self.moves.truncate(kept);
        Ok(board)
    }
}
