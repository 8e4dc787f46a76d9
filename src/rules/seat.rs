//! Seats, and sets of them.

use std::fmt;

use crate::limits::MAX_SEATS;

/// A player's place in a match, numbered from 0 in turn order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(u8);

impl Seat {
    /// The seat with this number, if a match of `count` seats has one.
    pub fn new(number: u32, count: usize) -> Option<Self> {
        ((number as usize) < count.min(MAX_SEATS)).then_some(Self(number as u8))
    }

    /// Every seat of a match of `count` seats, in turn order.
    pub fn all(count: usize) -> impl Iterator<Item = Self> + Clone {
        (0..count.min(MAX_SEATS) as u8).map(Self)
    }

    /// The seat whose turn follows this one's in a match of `count` seats.
    pub fn next(self, count: usize) -> Self {
        if self.index() + 1 < count { Self(self.0 + 1) } else { Self(0) }
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn number(self) -> u32 {
        self.0.into()
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "seat {}", self.0)
    }
}

/// A set of seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Seats(u16);

impl Seats {
    pub const NONE: Self = Self(0);

    /// `None` unless a match of `count` seats has them all.
    pub fn numbered(numbers: &[u32], count: usize) -> Option<Self> {
        numbers.iter().map(|&number| Seat::new(number, count)).collect()
    }

    pub fn contains(self, seat: Seat) -> bool {
        self.0 & (1 << seat.0) != 0
    }

    pub fn with(self, seat: Seat) -> Self {
        Self(self.0 | (1 << seat.0))
    }

    pub fn without(self, seat: Seat) -> Self {
        Self(self.0 & !(1 << seat.0))
    }

    pub fn and(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub fn except(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub fn filter(self, mut keep: impl FnMut(Seat) -> bool) -> Self {
        self.iter().filter(|&seat| keep(seat)).collect()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn first(self) -> Option<Seat> {
        (!self.is_empty()).then(|| Seat(self.0.trailing_zeros() as u8))
    }

    pub fn iter(self) -> impl Iterator<Item = Seat> + Clone {
        let end = u16::BITS - self.0.leading_zeros();
        Seat::all(end as usize).filter(move |&seat| self.contains(seat))
    }

    pub fn numbers(self) -> Vec<u32> {
        self.iter().map(Seat::number).collect()
    }

    /// Bit `n` stands for seat `n`.
    pub fn bits(self) -> u16 {
        self.0
    }

    /// `None` if a match of `count` seats lacks one of them.
    pub fn from_bits(bits: u16, count: usize) -> Option<Self> {
        (u32::from(bits) >> count == 0).then_some(Self(bits))
    }
}

impl From<Seat> for Seats {
    fn from(seat: Seat) -> Self {
        Self::NONE.with(seat)
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().fold(Self::NONE, Self::with)
    }
}
