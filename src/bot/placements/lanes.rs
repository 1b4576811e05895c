//! Flooding several low stacks at once, one in each lane of the processor's widest vectors.
//!
//! The flood is compiled for each width, and the width is chosen when the program runs: two stacks
//! with SSE2 or NEON, four with AVX2 and eight with AVX-512.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not, Shl, Shr};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::flood::Flood;
use super::plane::{BLOCK_BITS, Distance, Mask, Places, split_by_parity};
use super::{Fall, Generator, Placement};
use crate::bot::Field;
use crate::engine::{Dealt, Point};

/// A multiple of every vector's lanes.
const BATCH: usize = 64;

/// Adds up the placements of one piece, in free fall, over many stacks.
pub struct Counter<'a> {
    generator: &'a Generator,
    dealt: Dealt,
    /// The highest stack that is open to the sky and fits in a lane, if any does.
    lane_height: Option<u8>,
    /// A bit at the start of each row of a block.
    first_column: u128,
    /// The two words of each stack that waits to be flooded.
    low: [u64; BATCH],
    high: [u64; BATCH],
    waiting: usize,
    highest: u8,
    total: u64,
}

impl<'a> Counter<'a> {
    pub fn new(generator: &'a Generator, dealt: Dealt) -> Self {
        let Generator { width, floor_kicks, .. } = *generator;
        let clearance = generator.pieces[dealt.kind as usize].clearance;
        let fits =
            |&height: &u8| generator.bits(height, dealt.kind, Fall::Free, false) <= BLOCK_BITS;
        Self {
            generator,
            dealt,
            lane_height: (0..=clearance)
                .map(|height| height as u8)
                .rfind(fits)
                .filter(|_| floor_kicks.is_none()),
            first_column: (0..BLOCK_BITS / width).fold(0, |column, y| column | 1 << (y * width)),
            low: [0; BATCH],
            high: [0; BATCH],
            waiting: 0,
            highest: 0,
            total: 0,
        }
    }

    /// Counts on each stack that one of `placements` leaves of `field`.
    pub fn add_after(&mut self, field: &Field, placements: &[Placement]) {
        let width = self.generator.width;
        let before = field.rows().iter().rfold(0, |above, &row| above << width | u128::from(row));
        let last_column = self.first_column << (width - 1);
        for &Placement { cells, .. } in placements {
            let height = field.height().max(cells[0].y as u8 + 1);
            if Some(height) <= self.lane_height {
                let bottom = cells[3].y;
                let bit = |cell: &Point| 1 << ((cell.y - bottom) as u32 * width + cell.x as u32);
                let piece: u64 = cells.iter().map(bit).sum();
                let stack = before | u128::from(piece) << (bottom as u32 * width);
                // One added to each row carries into its last column only if the rest is filled.
                if ((stack & !last_column) + self.first_column) & stack & last_column == 0 {
                    self.queue(stack, height);
                    continue;
                }
            }
            let mut after = *field;
            after.place_fitting(cells);
            self.total += u64::from(self.generator.count(&after, self.dealt, Fall::Free));
        }
    }

    pub fn total(mut self) -> u64 {
        self.flood();
        self.total
    }

    #[inline]
    fn queue(&mut self, stack: u128, height: u8) {
        (self.low[self.waiting], self.high[self.waiting]) = (stack as u64, (stack >> 64) as u64);
        self.highest = self.highest.max(height);
        self.waiting += 1;
        if self.waiting == BATCH {
            self.flood();
        }
    }

    fn flood(&mut self) {
        self.total += dispatch!(Level::new(), simd => self.count(simd));
        (self.waiting, self.highest) = (0, 0);
    }

    #[inline(always)]
    fn count<S: Simd>(&self, simd: S) -> u64 {
        let piece = &self.generator.pieces[self.dealt.kind as usize];
        let mut total = 0;
        for first in (0..self.waiting).step_by(S::u64s::LEN) {
            let low = S::u64s::from_slice(simd, &self.low[first..][..S::u64s::LEN]);
            let high = S::u64s::from_slice(simd, &self.high[first..][..S::u64s::LEN]);
            let [even, odd] = split_by_parity(low, high);
            let mut flood = Flood::new(piece, Lanes { simd, even, odd }, Fall::Free);
            flood.start_from_the_sky(self.highest);
            flood.spread(&mut ());
            let [a, b, c, d] = flood.distinct_landings();
            let counts = a.counts() + b.counts() + c.counts() + d.counts();
            // The last lanes may hold no stack of this batch.
            total += counts.as_slice().iter().take(self.waiting - first).sum::<u64>();
        }
        total
    }
}

/// A plane of 128 bits in each lane. One vector has the even bits and one the odd, so that a shift
/// has no bits to carry from word to word.
#[derive(Clone, Copy)]
struct Lanes<S: Simd> {
    simd: S,
    even: S::u64s,
    odd: S::u64s,
}

impl<S: Simd> Lanes<S> {
    /// The number of places in each lane.
    #[inline(always)]
    fn counts(self) -> S::u64s {
        self.even.count_ones() + self.odd.count_ones()
    }
}

impl<S: Simd> Places for Lanes<S> {
    #[inline(always)]
    fn emptied(self) -> Self {
        let zero = S::u64s::splat(self.simd, 0);
        Self { even: zero, odd: zero, ..self }
    }

    #[inline(always)]
    fn any(self) -> bool {
        (self.even | self.odd).simd_eq(self.emptied().even).any_false()
    }

    #[inline(always)]
    fn where_any(self, others: Self) -> Self {
        let zero = self.emptied().even;
        let is_empty = (others.even | others.odd).simd_eq(zero);
        Self {
            even: is_empty.select(zero, self.even),
            odd: is_empty.select(zero, self.odd),
            ..self
        }
    }

    #[inline(always)]
    fn within(self, mask: &Mask) -> Self {
        Self { even: self.even & mask.by_parity[0], odd: self.odd & mask.by_parity[1], ..self }
    }
}

impl<S: Simd> Shl<Distance> for Lanes<S> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, Distance { bits, .. }: Distance) -> Self {
        let by = bits / 2;
        if bits % 2 == 0 {
            Self { even: self.even << by, odd: self.odd << by, ..self }
        } else {
            Self { even: self.odd << (by + 1), odd: self.even << by, ..self }
        }
    }
}

impl<S: Simd> Shr<Distance> for Lanes<S> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, Distance { bits, .. }: Distance) -> Self {
        let by = bits / 2;
        if bits % 2 == 0 {
            Self { even: self.even >> by, odd: self.odd >> by, ..self }
        } else {
            Self { even: self.odd >> by, odd: self.even >> (by + 1), ..self }
        }
    }
}

impl<S: Simd> BitAnd for Lanes<S> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self { even: self.even & other.even, odd: self.odd & other.odd, ..self }
    }
}

impl<S: Simd> BitOr for Lanes<S> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self { even: self.even | other.even, odd: self.odd | other.odd, ..self }
    }
}

impl<S: Simd> Not for Lanes<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self { even: !self.even, odd: !self.odd, ..self }
    }
}

impl<S: Simd> BitAndAssign for Lanes<S> {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<S: Simd> BitOrAssign for Lanes<S> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
