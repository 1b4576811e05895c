//! T-spin slots, found by their pattern so that the search values one before the T is in sight.

use super::Field;
use crate::engine::Point;

/// A place where a T could spin in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub cells: [Point; 4],
}

/// The slot for a T that points down, with a roof on one side and the sky on the other:
///
/// ```text
/// X..
/// ...
/// X.X
/// ```
pub(super) fn roofed(field: &Field) -> Option<Slot> {
    let rows = field.all_rows();
    let is_filled = |x: usize, y: u8| rows[usize::from(y)] >> x & 1 == 1;
    field.heights().windows(3).enumerate().find_map(|(left, heights)| {
        let (open, roof) = (heights[0].min(heights[2]), heights[0].max(heights[2]));
        if !((heights[1] < open) & (roof >= open + 2)) {
            return None;
        }
        let side = if heights[0] == roof { left } else { left + 2 };
        let fits = is_filled(side, open - 1) & !is_filled(side, open) & is_filled(side, open + 1);
        let (x, y) = (left as i8 + 1, open as i8);
        fits.then(|| Slot { cells: [(x - 1, y), (x, y), (x + 1, y), (x, y - 1)].map(Point::from) })
    })
}

/// The slot that SRS's last kick reaches, two rows down and under a roof. Here the T slides in
/// from the right, and ends pointing right:
///
/// ```text
/// XX..
/// X...
/// X.X
/// X..
/// X.X
/// ```
pub(super) fn tucked(field: &Field) -> Option<Slot> {
    let (rows, heights) = (field.all_rows(), field.heights());
    let is_blocked =
        |x: i8, y: i8| !(0..heights.len() as i8).contains(&x) || rows[y as usize] >> x & 1 == 1;
    let slot_under = |x: i8, way: i8| {
        let ledge = heights[(x + way) as usize] as i8;
        let fits = (ledge - 3..=ledge).all(|y| !is_blocked(x, y))
            && is_blocked(x, ledge + 1)
            && !is_blocked(x + way, ledge - 2)
            && is_blocked(x - way, ledge)
            && heights.get((x + 2 * way) as usize).is_some_and(|&h| h as i8 <= ledge)
            && (ledge == 3 || is_blocked(x, ledge - 4) || is_blocked(x + way, ledge - 3));
        let corners = [(x - way, ledge - 1), (x - way, ledge - 3), (x + way, ledge - 3)];
        let y = ledge - 2;
        (fits && corners.into_iter().filter(|&(x, y)| is_blocked(x, y)).count() >= 2).then(|| {
            Slot { cells: [(x, y + 1), (x, y), (x + way, y), (x, y - 1)].map(Point::from) }
        })
    };
    heights.windows(2).zip(0..).find_map(|(pair, left)| {
        let (ledge, roof) = (pair[0].min(pair[1]), pair[0].max(pair[1]));
        // The T's nose goes under the ledge, so both columns are empty there.
        let nose_row = rows[usize::from(ledge.saturating_sub(2))];
        if !((ledge >= 3) & (roof >= ledge + 2) & (nose_row >> left & 3 == 0)) {
            return None;
        }
        if pair[0] == roof { slot_under(left, 1) } else { slot_under(left + 1, -1) }
    })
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
