//! A set of places in the well, packed so that one operation moves or tests them all.

use std::array::from_fn;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not, Shl, Shr};

use wide::u64x2;

/// A block is what one vector register holds on any 64-bit processor.
pub(super) const BLOCK_BITS: u32 = 128;
/// Enough for the widest and highest well, with room above it for a piece to be kicked into.
pub(super) const MAX_BLOCKS: usize = 7;
/// Planes of up to this many blocks move by 64 bits at most, which saves a branch.
pub(super) const MAX_SHORT_BLOCKS: usize = 2;

/// A set of places, in which bit `y * width + x` stands for column `x` of row `y`. Fewer blocks hold
/// fewer rows, and are faster.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plane<const BLOCKS: usize = MAX_BLOCKS>([u64x2; BLOCKS]);

impl<const BLOCKS: usize> Plane<BLOCKS> {
    pub const EMPTY: Self = Self([u64x2::ZERO; BLOCKS]);

    /// Packs rows that are `a_row` apart, from the floor up, as far as they fit.
    #[inline(always)]
    pub fn of_rows(rows: impl DoubleEndedIterator<Item = u16>, a_row: Distance) -> Self {
        rows.rev().fold(Self::EMPTY, |above, row| {
            let mut plane = above << a_row;
            plane.0[0] |= u64x2::from([row.into(), 0]);
            plane
        })
    }

    pub fn single(index: u32) -> Self {
        let word = |number: usize| u64::from(number as u32 == index / 64) << (index % 64);
        Self(from_fn(|block| [word(2 * block), word(2 * block + 1)].into()))
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.iter().fold(u64x2::ZERO, |all, &block| all | block) != u64x2::ZERO
    }

    /// Those of its places that are in `mask`, a plane of the largest size.
    #[inline(always)]
    pub fn within(self, mask: &Plane) -> Self {
        Self(from_fn(|block| self.0[block] & mask.0[block]))
    }

    #[inline(always)]
    pub fn for_each_index(self, mut visit: impl FnMut(u32)) {
        for number in 0..2 * BLOCKS {
            let mut word = self.word(number);
            while word != 0 {
                visit(number as u32 * 64 + word.trailing_zeros());
                word &= word - 1;
            }
        }
    }

    #[inline(always)]
    fn word(self, number: usize) -> u64 {
        self.0.get(number / 2).map_or(0, |block| block.to_array()[number % 2])
    }

    #[inline(always)]
    fn a_word_up(self) -> Self {
        Self(from_fn(|i| [self.word((2 * i).wrapping_sub(1)), self.word(2 * i)].into()))
    }

    #[inline(always)]
    fn a_word_down(self) -> Self {
        Self(from_fn(|i| [self.word(2 * i + 1), self.word(2 * i + 2)].into()))
    }
}

/// A number of bits to move a plane by, worked out beforehand into what the shifts need.
#[derive(Clone, Copy, Debug)]
pub(super) struct Distance {
    bits: u32,
    /// The bits of a word that a shift by `bits` keeps.
    rest: u32,
    /// The whole words to shift by, before the bits. Short planes ignore them.
    words: u32,
}

impl Distance {
    pub const ONE: Self = Self::new(1);

    pub const fn new(bits: u32) -> Self {
        let words = bits.saturating_sub(1) / 64;
        let bits = bits - 64 * words;
        Self { bits, rest: 64 - bits, words }
    }
}

impl<const BLOCKS: usize> Shl<Distance> for Plane<BLOCKS> {
    type Output = Self;

    #[inline(always)]
    fn shl(mut self, by: Distance) -> Self {
        if BLOCKS > MAX_SHORT_BLOCKS {
            for _ in 0..by.words {
                self = self.a_word_up();
            }
        }
        let carried = self.a_word_up().0.map(|block| block.unbounded_shr_scalar(by.rest));
        Self(self.0.map(|block| block.unbounded_shl_scalar(by.bits))).bitor(Self(carried))
    }
}

impl<const BLOCKS: usize> Shr<Distance> for Plane<BLOCKS> {
    type Output = Self;

    #[inline(always)]
    fn shr(mut self, by: Distance) -> Self {
        if BLOCKS > MAX_SHORT_BLOCKS {
            for _ in 0..by.words {
                self = self.a_word_down();
            }
        }
        let carried = self.a_word_down().0.map(|block| block.unbounded_shl_scalar(by.rest));
        Self(self.0.map(|block| block.unbounded_shr_scalar(by.bits))).bitor(Self(carried))
    }
}

impl<const BLOCKS: usize> BitAnd for Plane<BLOCKS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] & other.0[i]))
    }
}

impl<const BLOCKS: usize> BitOr for Plane<BLOCKS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl<const BLOCKS: usize> Not for Plane<BLOCKS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(from_fn(|i| !self.0[i]))
    }
}

impl<const BLOCKS: usize> BitAndAssign for Plane<BLOCKS> {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<const BLOCKS: usize> BitOrAssign for Plane<BLOCKS> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
