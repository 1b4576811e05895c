//! Lists and forms: a cursor, and rows that scroll to keep it in view.

use std::cell::Cell;

use ratatui::style::Style;

use super::{page, shade};
use crate::ui::old::canvas::{Area, Canvas, Gesture};
use crate::ui::old::keyboard::Nav;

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

/// The chosen row of a list, and how far the list is scrolled.
#[derive(Clone, Debug, Default)]
pub struct Cursor {
    pub index: usize,
    /// The first row in view. Only drawing knows how many rows there is room for.
    first: Cell<usize>,
}

impl Cursor {
    pub fn at(index: usize) -> Self {
        Self { index, first: Cell::new(0) }
    }

    /// Moves in a list of `length`, and returns the key if it is not one that moves. A click on the
    /// chosen row is Enter.
    pub fn follow(&mut self, gesture: Gesture, length: usize) -> Option<Nav> {
        let last = length.saturating_sub(1);
        self.index = self.index.min(last);
        self.index = match gesture {
            Gesture::Row(index) if index == self.index => return Some(Nav::Confirm),
            Gesture::Row(index) => index.min(last),
            Gesture::Scroll(rows) => self.index.saturating_add_signed(rows as isize).min(last),
            Gesture::Key(
                nav @ (Nav::Up | Nav::Down | Nav::PageUp | Nav::PageDown | Nav::First | Nav::Last),
            ) => moved(self.index, nav, length),
            _ => return gesture.nav(),
        };
        None
    }

    /// Draws the rows that are in view, spaced out in a big window. `draw_row` gets the row after the
    /// cursor's margin, and its style. The list scrolls only as the cursor nears an edge, so that a
    /// clicked row stays under the mouse.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        area: Area,
        length: usize,
        mut draw_row: impl FnMut(&mut Canvas, usize, Area, Style),
    ) {
        let look = canvas.look;
        let is_airy = page::is_big(canvas.area()) && 2 * length as i32 - 1 <= area.height;
        let chosen = self.index.min(length.saturating_sub(1));
        let first = self.scroll_to(chosen, area.height.max(1) as usize, length);
        for (y, index) in (0..area.height).step_by(if is_airy { 2 } else { 1 }).zip(first..length) {
            let mut row = area.row(y);
            canvas.button(row, Gesture::Row(index));
            let margin = row.cut_left(2);
            if index == chosen {
                canvas.text(margin, "▸", look.accent);
                draw_row(canvas, index, row, look.accent);
                shade::highlight(canvas, area.row(y), look.accent);
                continue;
            }
            if y == 0 && first > 0 {
                canvas.text(margin, "↑", look.faint);
            } else if y + 1 == area.height && index + 1 < length {
                canvas.text(margin, "↓", look.faint);
            }
            draw_row(canvas, index, row, look.text);
        }
    }

    /// Returns the first of the `rows` in view.
    fn scroll_to(&self, chosen: usize, rows: usize, length: usize) -> usize {
        let margin = usize::from(rows > 2);
        let first = self.first.get().min(chosen.saturating_sub(margin));
        let first = first.max((chosen + margin + 1).saturating_sub(rows));
        self.first.set(first.min(length.saturating_sub(rows)));
        self.first.get()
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
    let after_left = canvas.text(row, "◂ ", look.accent);
    let after_value = canvas.text(after_left, value, look.strong);
    let rest = canvas.text(after_value, " ▸", look.accent);
    canvas.button(Area { x: row.x - 1, width: 3, ..row.row(0) }, Gesture::Key(Nav::Left));
    canvas.button(Area { width: 3, ..after_value.row(0) }, Gesture::Key(Nav::Right));
    rest
}
