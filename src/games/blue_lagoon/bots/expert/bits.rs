//! Sets of cells in as few words as the map needs.

use std::{
    array,
    ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign},
};

/// A cell's number in a [`Bits`]. The map tables give them out.
pub type CellIndex = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub const NONE: Self = Self([0; WORDS]);

    pub fn of(spot: CellIndex) -> Self {
        Self(array::from_fn(|at| u64::from(at == spot / 64) << (spot % 64)))
    }

    pub fn contains(self, spot: CellIndex) -> bool {
        self.0[spot / 64] >> (spot % 64) & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, BitOr::bitor) == 0
    }

    pub fn len(self) -> u32 {
        self.0.into_iter().map(u64::count_ones).sum()
    }

    pub fn first(self) -> Option<CellIndex> {
        let at = self.0.iter().position(|&word| word != 0)?;
        Some(at * 64 + self.0[at].trailing_zeros() as usize)
    }

    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(CellIndex)) {
        for (at, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                visit(at * 64 + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }

    /// With 1 to 63 added to every spot.
    pub fn raised(self, by: u32) -> Self {
        let carry = |at: usize| at.checked_sub(1).map_or(0, |below| self.0[below] >> (64 - by));
        Self(array::from_fn(|at| self.0[at] << by | carry(at)))
    }

    /// With 1 to 63 taken from every spot.
    pub fn lowered(self, by: u32) -> Self {
        let carry = |at: usize| self.0.get(at + 1).map_or(0, |above| above << (64 - by));
        Self(array::from_fn(|at| self.0[at] >> by | carry(at)))
    }
}

impl<const WORDS: usize> BitOr for Bits<WORDS> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl<const WORDS: usize> BitAnd for Bits<WORDS> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl<const WORDS: usize> Sub for Bits<WORDS> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|at| self.0[at] & !other.0[at]))
    }
}

impl<const WORDS: usize> BitOrAssign for Bits<WORDS> {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> SubAssign for Bits<WORDS> {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
