//! The moves that can still be taken back.

use std::{sync::Arc, time::Duration};

use prost::Message;

use crate::{
    api::{self as pb, event::Kind as EventKind},
    limits::{TAKEBACK_PAGE_BYTES, TAKEBACK_PAGES},
    matches::{Millis, kinds::board::Board},
    rules::{MalformedEvent, Seat},
};

/// An earlier board and the moves made since.
#[derive(Clone)]
pub struct TakebackHistory {
    base: Arc<dyn Board>,
    /// The board that the last takeback led to, and its sequence. The next need not start from `base`.
    rewound: Option<(u32, Arc<dyn Board>)>,
    /// Clones share them, so a move copies only the last. None is empty.
    pages: Vec<Arc<Page>>,
}

#[derive(Clone, PartialEq, Message)]
struct KeptMove {
    /// Of the position that it was played in.
    #[prost(uint32, tag = "1")]
    sequence: u32,
    #[prost(uint32, tag = "2")]
    seat: u32,
    #[prost(bool, tag = "3")]
    earned_increment: bool,
    /// Only its `kind`.
    #[prost(message, tag = "4")]
    event: Option<pb::Event>,
    #[prost(uint64, tag = "5")]
    millis_in_turn: u64,
}

/// What a move did to its seat's clock.
#[derive(Clone, Copy)]
pub struct Timing {
    pub earned_increment: bool,
    /// How much of its turn had gone.
    pub spent_in_turn: Millis,
}

/// Encoded moves, which take a twentieth of the memory of decoded ones.
#[derive(Clone)]
struct Page {
    first_sequence: u32,
    moves: Vec<u8>,
}

impl Page {
    /// Each move, with where it ends in `moves`.
    fn iter(&self) -> impl Iterator<Item = (KeptMove, usize)> {
        let mut rest = &self.moves[..];
        std::iter::from_fn(move || {
            let event = KeptMove::decode_length_delimited(&mut rest).ok()?;
            Some((event, self.moves.len() - rest.len()))
        })
    }
}

fn replay(
    board: &dyn Board,
    moves: impl Iterator<Item = KeptMove>,
    seats: usize,
) -> Result<Box<dyn Board>, MalformedEvent> {
    let mut board = board.duplicate();
    for kept in moves {
        let event_kind = kept.event.and_then(|event| event.kind).ok_or("a move was forgotten")?;
        board.evolve(Seat::new(kept.seat, seats), &event_kind)?;
    }
    Ok(board)
}

impl TakebackHistory {
    pub fn new(base: Box<dyn Board>) -> Self {
        Self { base: base.into(), rewound: None, pages: Vec::new() }
    }

    pub fn push(&mut self, played_in: u32, seat: Seat, event_kind: &EventKind, timing: Timing) {
        let event = Some(pb::Event { kind: Some(event_kind.clone()), ..pb::Event::default() });
        let millis_in_turn = Duration::from(timing.spent_in_turn).as_millis() as u64;
        let earned_increment = timing.earned_increment;
        let kept = KeptMove {
            sequence: played_in,
            seat: seat.number(),
            earned_increment,
            event,
            millis_in_turn,
        };
        let moves = kept.encode_length_delimited_to_vec();
        match self.pages.last_mut().filter(|page| page.moves.len() < TAKEBACK_PAGE_BYTES) {
            Some(page) => {
                let page = Arc::make_mut(page);
                page.moves.reserve_exact(moves.len());
                page.moves.extend(moves);
            }
            None => self.pages.push(Page { first_sequence: played_in, moves }.into()),
        }
    }

    /// Forgets all but the latest moves.
    pub fn trim(&mut self, seats: usize) -> Result<(), MalformedEvent> {
        let surplus = self.pages.len().saturating_sub(TAKEBACK_PAGES + 1);
        if surplus > 0 {
            let moves = self.pages[..surplus].iter().flat_map(|page| page.iter());
            self.base = replay(&*self.base, moves.map(|(event, _)| event), seats)?.into();
            self.pages.drain(..surplus);
            self.rewound.take_if(|(sequence, _)| *sequence <= self.pages[0].first_sequence);
        }
        Ok(())
    }

    pub fn move_bytes(&self) -> usize {
        self.pages.iter().map(|page| page.moves.len()).sum()
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        let rewound = self.rewound.as_ref().map_or(0, |(_, board)| board.bytes());
        self.base.bytes() + rewound + self.move_bytes()
    }

    /// The moves made since that position.
    fn since(&self, sequence: u32) -> impl Iterator<Item = KeptMove> {
        let pages = &self.pages[self.pages_before(sequence).saturating_sub(1)..];
        let moves = pages.iter().flat_map(|page| page.iter()).map(|(event, _)| event);
        moves.filter(move |event| event.sequence >= sequence)
    }

    /// How many pages begin before that position.
    fn pages_before(&self, sequence: u32) -> usize {
        self.pages.partition_point(|page| page.first_sequence < sequence)
    }

    /// The sequence of the position in which the seat made its last move.
    pub fn before_last_move(&self, seat: Seat) -> Option<u32> {
        self.pages.iter().rev().find_map(|page| {
            let own = page.iter().filter(|(event, _)| event.seat == seat.number());
            own.last().map(|(event, _)| event.sequence)
        })
    }

    /// Its seat, and the sequence of the position that it was made in.
    pub fn last_move(&self, seats: usize) -> Option<(Seat, u32)> {
        let (kept, _) = self.pages.last()?.iter().last()?;
        Some((Seat::new(kept.seat, seats)?, kept.sequence))
    }

    /// Each move made since that position.
    pub fn moves_since(&self, sequence: u32, seats: usize) -> impl Iterator<Item = (Seat, Timing)> {
        self.since(sequence).filter_map(move |kept| {
            let spent_in_turn = Duration::from_millis(kept.millis_in_turn).into();
            Some((
                Seat::new(kept.seat, seats)?,
                Timing { earned_increment: kept.earned_increment, spent_in_turn },
            ))
        })
    }

    /// Forgets the moves made since that position, and returns its board.
    pub fn rewind(
        &mut self,
        to_sequence: u32,
        seats: usize,
    ) -> Result<Box<dyn Board>, MalformedEvent> {
        self.pages.truncate(self.pages_before(to_sequence));
        if let Some(page) = self.pages.last_mut() {
            let kept = page.iter().take_while(|(event, _)| event.sequence < to_sequence).last();
            Arc::make_mut(page).moves.truncate(kept.map_or(0, |(_, end)| end));
        }
        let rewound = self.rewound.take().filter(|&(sequence, _)| sequence <= to_sequence);
        let (from, board) = rewound.unwrap_or_else(|| (0, self.base.clone()));
        let board = replay(&*board, self.since(from), seats)?;
        self.rewound = Some((to_sequence, board.duplicate().into()));
        Ok(board)
    }
}
