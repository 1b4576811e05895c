//! What anyone can see in a stack. None of it depends on the bot's weights.

use crate::bot::Field;
use crate::engine::Point;

/// A column this far below both neighbours takes only an I.
const PIT_DEPTH: u8 = 3;

/// How far column `x` lies below the lower of its neighbours.
pub fn depth(field: &Field, x: usize) -> u8 {
    let heights = field.heights();
    let neighbours = [x.wrapping_sub(1), x + 1].into_iter().filter_map(|x| heights.get(x));
    neighbours.min().map_or(0, |lower| lower.saturating_sub(heights[x]))
}

/// The columns that only an I can fill, besides one that may serve as the well.
pub fn spare_pits(field: &Field) -> usize {
    let pits = (0..field.width().into()).filter(|&x| depth(field, x) >= PIT_DEPTH);
    pits.count().saturating_sub(1)
}

/// The steps between neighbouring columns, leaving out the well.
pub fn roughness(field: &Field) -> u32 {
    let mut heights = field.heights().to_vec();
    heights.remove(field.well().column.into());
    heights.windows(2).map(|pair| u32::from(pair[0].abs_diff(pair[1]))).sum()
}

/// The cells over the highest hole, which must be cleared before it can be filled.
pub fn burden(field: &Field) -> u8 {
    let over = |y: usize, x: usize| field.heights()[x].saturating_sub(y as u8 + 1);
    let holes_of = |(y, row): (usize, &u16)| {
        let empty = (0..field.width().into()).filter(|x| row >> x & 1 == 0);
        empty.map(|x| over(y, x)).filter(|&cells| cells > 0).max()
    };
    field.rows().iter().enumerate().rev().find_map(holes_of).unwrap_or(0)
}

/// The cells that `piece` roofs over, which were open to the sky before.
pub fn covered(field: &Field, piece: [Point; 4]) -> Vec<Point> {
    let below = |cell: Point| {
        let floor = field.heights()[cell.x as usize] as i8;
        let column = (floor..cell.y).rev().map(move |y| Point::new(cell.x, y));
        column.take_while(move |below| !piece.contains(below))
    };
    piece.into_iter().flat_map(below).collect()
}

/// From 100 for an empty well to 0 for a full one. Six holes halve it, as do sixty steps.
pub fn worth(field: &Field, well_height: u8) -> u8 {
    let filled = (f64::from(field.height()) / f64::from(well_height)).min(1.0);
    let mess = f64::from(field.holes()) / 6.0 + f64::from(roughness(field)) / 60.0;
    (100.0 * (1.0 - filled * filled) / (1.0 + mess)).round() as u8
}
