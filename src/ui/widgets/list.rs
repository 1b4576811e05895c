//! Lists and forms: a cursor, and rows that scroll to keep it in view.

use ratatui_core::style::Style;

use crate::ui::canvas::{Area, Canvas};
use crate::ui::keyboard::Nav;

const PAGE: usize = 10;
/// Where a form's values begin.
pub const VALUE_COLUMN: i32 = 19;

/// `index` after `nav`, in a list of `length`. Up and down wrap around.
pub fn moved(index: usize, nav: Nav, length: usize) -> usize {
    let last = length.saturating_sub(1);
    match nav {
        Nav::Up => cycled(index, -1, length),
        Nav::Down => cycled(index, 1, length),
        Nav::PageUp => index.saturating_sub(PAGE),
        Nav::PageDown => (index + PAGE).min(last),
        Nav::First => 0,
        Nav::Last => last,
        _ => index.min(last),
    }
}

pub fn cycled(index: usize, by: i32, length: usize) -> usize {
    (index as isize + by as isize).rem_euclid(length.max(1) as isize) as usize
}

/// The choice `by` places from `current`, wrapping around. The first, if `current` is not among them.
pub fn next_choice<T: Clone + PartialEq>(choices: &[T], current: &T, by: i32) -> T {
    let index = choices.iter().position(|choice| choice == current);
    choices[index.map_or(0, |index| cycled(index, by, choices.len()))].clone()
}

/// Which way a key turns a value: back for left, and on for any other.
pub fn step_of(nav: Nav) -> i32 {
    if nav == Nav::Left { -1 } else { 1 }
}

/// Draws the rows that are in view. `draw_row` gets the row after the cursor's margin, and its style.
pub fn draw(
    canvas: &mut Canvas,
    area: Area,
    length: usize,
    selected: Option<usize>,
    mut draw_row: impl FnMut(&mut Canvas, usize, Area, Style),
) {
    let look = canvas.look;
    let rows = area.height.max(0) as usize;
    let first = selected.unwrap_or(0).saturating_sub(rows / 2).min(length.saturating_sub(rows));
    for (offset, index) in (first..length).take(rows).enumerate() {
        let mut row = area.row(offset as i32);
        let margin = row.cut_left(2);
        let is_selected = selected == Some(index);
        if is_selected {
            canvas.text(margin, "▸", look.accent);
        } else if offset == 0 && first > 0 {
            canvas.text(margin, "↑", look.faint);
        } else if offset + 1 == rows && index + 1 < length {
            canvas.text(margin, "↓", look.faint);
        }
        draw_row(canvas, index, row, if is_selected { look.accent } else { look.text });
    }
}

/// A form's label and value. The selected value shows that it can be turned.
pub fn field(
    canvas: &mut Canvas,
    mut row: Area,
    label: &str,
    value: &str,
    style: Style,
    can_turn: bool,
) {
    let look = canvas.look;
    canvas.text(row.cut_left(VALUE_COLUMN - 2), label, style);
    if can_turn && style == look.accent {
        choice(canvas, row, value);
    } else {
        row.cut_left(2);
        canvas.text(row, value, look.strong);
    }
}

/// A value that left and right turn. Returns the rest of the row.
pub fn choice(canvas: &mut Canvas, row: Area, value: &str) -> Area {
    let look = canvas.look;
    [("◂ ", look.accent), (value, look.strong), (" ▸", look.accent)]
        .into_iter()
        .fold(row, |row, (text, style)| canvas.text(row, text, style))
}
