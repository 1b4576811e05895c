//! A set of places in the well, packed so that one operation moves or tests them all.

use std::array::from_fn;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not, Shl, Shr};

/// Enough for the widest and highest well, with room above it for a piece to be kicked into.
pub(super) const MOST_WORDS: usize = 13;

/// Bit `y * width + x` stands for column `x` of row `y`. Fewer words hold fewer rows, and are faster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Plane<const WORDS: usize = MOST_WORDS>([u64; WORDS]);

impl<const WORDS: usize> Plane<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    /// Packs rows of `width` bits, from the floor up, as far as they fit.
    #[inline(always)]
    pub fn of_rows(rows: impl DoubleEndedIterator<Item = u16>, width: u32) -> Self {
        rows.rev().fold(Self::EMPTY, |above, row| {
            let mut plane = above << (width % 64);
            plane.0[0] |= u64::from(row);
            plane
        })
    }

    pub fn single(index: u32) -> Self {
        Self(from_fn(|word| u64::from(word as u32 == index / 64) << (index % 64)))
    }

    /// The lowest rows, in fewer words.
    #[inline(always)]
    pub fn cut<const FEWER: usize>(&self) -> Plane<FEWER> {
        Plane(from_fn(|word| self.0[word]))
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Moves every place by `bits`, towards the top if that is positive.
    #[inline(always)]
    pub fn moved(self, bits: i32) -> Self {
        if bits >= 0 { self << bits.unsigned_abs() } else { self >> bits.unsigned_abs() }
    }

    #[inline(always)]
    pub fn for_each_index(self, mut visit: impl FnMut(u32)) {
        for (mut word, first) in self.0.into_iter().zip((0..).step_by(64)) {
            while word != 0 {
                visit(first + word.trailing_zeros());
                word &= word - 1;
            }
        }
    }

    #[inline(always)]
    fn word(self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }
}

#[inline(always)]
fn joined(high: u64, low: u64) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}

impl<const WORDS: usize> Shl<u32> for Plane<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn shl(mut self, mut bits: u32) -> Self {
        while bits >= 64 {
            self = Self(from_fn(|i| self.word(i.wrapping_sub(1))));
            bits -= 64;
        }
        Self(from_fn(|i| (joined(self.0[i], self.word(i.wrapping_sub(1))) << bits >> 64) as u64))
    }
}

impl<const WORDS: usize> Shr<u32> for Plane<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn shr(mut self, mut bits: u32) -> Self {
        while bits >= 64 {
            self = Self(from_fn(|i| self.word(i + 1)));
            bits -= 64;
        }
        Self(from_fn(|i| (joined(self.word(i + 1), self.0[i]) >> bits) as u64))
    }
}

impl<const WORDS: usize> BitAnd for Plane<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] & other.0[i]))
    }
}

impl<const WORDS: usize> BitOr for Plane<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl<const WORDS: usize> Not for Plane<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(from_fn(|i| !self.0[i]))
    }
}

impl<const WORDS: usize> BitAndAssign for Plane<WORDS> {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<const WORDS: usize> BitOrAssign for Plane<WORDS> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
