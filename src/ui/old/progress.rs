//! Showing how far long work has come.

use super::{hints, page};
use crate::ui::format;
use crate::ui::old::canvas::{Area, Canvas};

pub fn bar(canvas: &mut Canvas, mut row: Area, (done, total): (usize, usize)) {
    let filled = row.width.max(0) as usize * done / total.max(1);
    canvas.fill(row.cut_left(filled as i32), '━', canvas.look.accent);
    canvas.fill(row, '─', canvas.look.frame);
}

/// A box over the screen. Work that does not count its steps has no bar.
pub fn dialog(canvas: &mut Canvas, label: &str, (done, total): (usize, usize)) {
    let mut inside = page::dialog(canvas, canvas.area(), "", 32, 4);
    canvas.centred(inside.cut_top(1), &format!("{label}…"), canvas.look.strong);
    hints::row(canvas, inside.cut_bottom(1), &[("esc", "stop waiting")]);
    if total > 0 {
        bar(canvas, inside.cut_top(1), (done, total));
        let count =
            format!("{} of {}", format::grouped(done as u64), format::grouped(total as u64));
        canvas.centred(inside, &count, canvas.look.faint);
    }
}
