//! What lies under the surface of a stack, counted four rows at a time.

use super::Field;
use super::slots::{Slot, SlotKinds};
use crate::engine::{MAX_HEIGHT, Point};

/// Bit 0 of each of a word's four rows.
const EACH_ROW: u64 = 0x0001_0001_0001_0001;
const LAST_COLUMN: u64 = EACH_ROW << 15;

/// The gaps and holes of a stack. Each count is that of the feature with the same name.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Interior {
    pub gaps: i32,
    pub overhangs: i32,
    pub rows_with_holes: i32,
    pub cover: i32,
    /// The highest T-spin slot.
    pub slot: Option<Slot>,
}

impl Interior {
    pub fn of(field: &Field, sought: SlotKinds) -> Self {
        let full = u64::from(field.full_row()) * EACH_ROW;
        let gaps = |word: u64| (!word & (word << 1 | EACH_ROW) & full).count_ones() as i32 - 4;
        let mut interior = Self { gaps: field.words().map(gaps).sum(), ..Self::default() };
        if field.holes() == 0 {
            return interior;
        }

        let mut holes = [0; MAX_HEIGHT as usize / 4];
        let mut above = 0;
        for (index, word) in field.words().enumerate().rev() {
            let shadow = word | word >> 16;
            let shadow = shadow | shadow >> 32 | above;
            above = (shadow & 0xffff) * EACH_ROW;
            holes[index] = shadow & !word;
            interior.note_overhangs(field, index, holes[index], !shadow & full, sought);
        }
        let mut below = 0;
        for (word, holes) in field.words().zip(holes) {
            let buried = holes | holes << 16;
            let buried = buried | buried << 32 | below;
            below = (buried >> 48) * EACH_ROW;
            interior.cover += (word & buried).count_ones() as i32;
            interior.rows_with_holes += rows_with_any(holes);
        }
        interior
    }

    /// An overhang is a hole beside two cells that are `open` to the sky. Every slot has one.
    #[inline(always)]
    fn note_overhangs(
        &mut self,
        field: &Field,
        index: usize,
        holes: u64,
        open: u64,
        sought: SlotKinds,
    ) {
        let rightward = |cells: u64| cells << 1 & !EACH_ROW;
        let leftward = |cells: u64| cells >> 1 & !LAST_COLUMN;
        let open_at_right = leftward(open & leftward(open));
        let mut overhangs = holes & (rightward(open & rightward(open)) | open_at_right);
        while overhangs != 0 {
            let bit = overhangs.ilog2();
            overhangs ^= 1 << bit;
            self.overhangs += 1;
            if self.slot.is_none() {
                let hole = Point::new((bit % 16) as i8, (index as u32 * 4 + bit / 16) as i8);
                let way = if open_at_right >> bit & 1 == 1 { 1 } else { -1 };
                self.slot = sought.beside(field, hole, way);
            }
        }
    }
}

fn rows_with_any(cells: u64) -> i32 {
    // Adding carries into a row's last bit if any other is set, and multiplying sums those bits.
    let any = (((cells & !LAST_COLUMN) + !LAST_COLUMN) | cells) & LAST_COLUMN;
    ((any >> 15).wrapping_mul(EACH_ROW) >> 48) as i32
}
