//! T-spin slots, found by their pattern so that the search values one before the T is in sight.
//!
//! In the pictures `o` is the overhang that a slot is found from, and the way out is to the right.

use super::Field;
use crate::engine::Point;

/// A place where a T could spin in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    /// From the top row down.
    pub cells: [Point; 4],
}

impl Slot {
    /// The rows that the spin would clear.
    pub fn lines(self, field: &Field) -> usize {
        let bottom = self.cells[3].y;
        let mut rows = [0, 1, 2].map(|above| field.all_rows()[(bottom + above) as usize]);
        for cell in self.cells {
            rows[(cell.y - bottom) as usize] |= 1 << cell.x;
        }
        rows.into_iter().filter(|&row| row == field.full_row()).count()
    }
}

/// The kinds of slot that the rules reward and the T can turn into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SlotKinds {
    None,
    Roofed,
    RoofedAndTucked,
}

impl SlotKinds {
    /// The slot at `overhang`, from which two cells in the direction `way` are open to the sky.
    #[inline]
    pub fn beside(self, field: &Field, overhang: Point, way: i8) -> Option<Slot> {
        if self == Self::None {
            return None;
        }
        let cell = |along: i8, up: i8| overhang + Point::new(along * way, up);
        let is_blocked = |along, up| {
            let Point { x, y } = cell(along, up);
            let row = field
                .all_rows()
                .get(y as usize)
                .map_or(u32::MAX, |&row| (row | !field.full_row()).into());
            // Shifted so that there is a wall on each side.
            (row << 1 | 1 | u32::MAX << 17) >> (x + 1) & 1 == 1
        };
        if !is_blocked(0, 1) {
            return None;
        }
        // X..
        // o..
        // X.X
        if !is_blocked(1, -1) {
            let cells = [cell(0, 0), cell(1, 0), cell(2, 0), cell(1, -1)];
            return (is_blocked(0, -1) & is_blocked(2, -1)).then_some(Slot { cells });
        }
        // SRS's last kick takes a T that has slid under the roof two rows down:
        // .X..
        // Xo..
        // X.X
        // X..
        // X.X
        let is_free = |(along, up)| !is_blocked(along, up);
        let is_tucked = self == Self::RoofedAndTucked
            && [(0, -1), (1, -2), (0, -2), (0, -3)].into_iter().all(is_free)
            && is_blocked(-1, 0)
            && [(-1, -1), (-1, -3), (1, -3)].into_iter().filter(|&corner| is_free(corner)).count()
                < 2
            && (is_blocked(0, -4) || is_blocked(1, -3));
        is_tucked.then(|| Slot { cells: [cell(0, -1), cell(0, -2), cell(1, -2), cell(0, -3)] })
    }
}

/// Whether the column `x` is the foot of a slot: a row that lacks only that cell, with the three
/// cells above it open to the sky, and something beside them to hang a roof on.
pub(super) fn is_open_at(field: &Field, x: usize) -> bool {
    let heights = field.heights();
    let beside = |offset: isize| heights.get(x.wrapping_add_signed(offset)).copied();
    let (Some(left), Some(right)) = (beside(-1), beside(1)) else { return false };
    left == right
        && left > heights[x]
        && field.all_rows()[usize::from(left - 1)] | 1 << x == field.full_row()
        && beside(-2).max(beside(2)) > Some(left)
}
