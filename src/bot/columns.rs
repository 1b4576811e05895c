//! A small number for each column, with arithmetic on all sixteen at once.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr};

use wide::{u8x16, u16x8};

/// The height that stands for a wall.
const WALL: u8 = u8::MAX;

/// A number for each of sixteen columns, such as its height, in one vector register.
#[derive(Clone, Copy, Debug)]
pub(super) struct Columns(u8x16);

impl From<[u8; 16]> for Columns {
    #[inline(always)]
    fn from(numbers: [u8; 16]) -> Self {
        Self(numbers.into())
    }
}

impl Columns {
    #[inline(always)]
    pub fn all(number: u8) -> Self {
        Self(u8x16::splat(number))
    }

    /// A wall in column `first` and those after it, and zero before.
    #[inline(always)]
    pub fn from_column(first: u8) -> Self {
        let numbers = u8x16::from(from_fn::<_, 16, _>(|x| x as u8));
        Self(numbers.max(u8x16::splat(first)).simd_eq(numbers))
    }

    #[inline(always)]
    pub fn at(self, column: u8) -> u8 {
        self.0.to_array()[usize::from(column % 16)]
    }

    #[inline(always)]
    pub fn sum(self) -> u16 {
        let pairs: u16x8 = wide::bytemuck::cast(self.0);
        ((pairs >> 8u32) + (pairs & u16x8::splat(0xff))).reduce_add()
    }

    #[inline(always)]
    pub fn min(self) -> u8 {
        self.0.reduce_min()
    }

    /// The rightmost column that holds `number`, or else 0.
    #[inline(always)]
    pub fn last_equal_to(self, number: u8) -> u8 {
        (self.0.simd_eq(u8x16::splat(number)).to_bitmask() | 1).ilog2() as u8
    }

    #[inline(always)]
    pub fn lower(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    /// How far each is above `other`'s, or zero.
    #[inline(always)]
    pub fn excess(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    /// With zero from column `end` on.
    #[inline(always)]
    pub fn before(self, end: u8) -> Self {
        self.excess(Self::from_column(end))
    }

    /// With `column` removed. Those to its right move left, and the last becomes a wall.
    #[inline(always)]
    pub fn without(self, column: u8) -> Self {
        self.before(column) | (self.right_neighbours() & Self::from_column(column))
    }

    #[inline(always)]
    pub fn left_neighbours(self) -> Self {
        (u128::from_le_bytes(self.0.to_array()) << 8 | u128::from(WALL)).to_le_bytes().into()
    }

    #[inline(always)]
    pub fn right_neighbours(self) -> Self {
        (u128::from_le_bytes(self.0.to_array()) >> 8 | u128::from(WALL) << 120).to_le_bytes().into()
    }
}

impl BitOr for Columns {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Columns {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
