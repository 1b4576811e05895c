//! Lists and forms: a cursor, and rows that scroll to keep it in view.

use std::cell::Cell;

use ratatui_core::style::Style;

use super::{page, shade};
use crate::ui::canvas::{Area, Canvas, Gesture};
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
        draw_row: impl FnMut(&mut Canvas, usize, Area, Style),
    ) {
        let is_airy = page::is_big(canvas.area()) && 2 * length as i32 - 1 <= area.height;
        let (rows, index) = (area.height.max(1) as usize, self.index.min(length.saturating_sub(1)));
        let margin = usize::from(rows > 2);
        let first = self.first.get().min(index.saturating_sub(margin));
        let first = first.max((index + margin + 1).saturating_sub(rows));
        self.first.set(first.min(length.saturating_sub(rows)));
        let pitch = if is_airy { 2 } else { 1 };
        let view = View { length, selected: Some(index), first: self.first.get(), pitch };
        view.draw(canvas, area, draw_row);
    }
}

/// As [`Cursor::draw`], for a list that keeps no cursor. The chosen row stays near the middle.
pub fn draw(
    canvas: &mut Canvas,
    area: Area,
    length: usize,
    selected: Option<usize>,
    draw_row: impl FnMut(&mut Canvas, usize, Area, Style),
) {
    let rows = area.height.max(0) as usize;
    let first = selected.unwrap_or(0).saturating_sub(rows / 2).min(length.saturating_sub(rows));
    View { length, selected, first, pitch: 1 }.draw(canvas, area, draw_row);
}

struct View {
    length: usize,
    selected: Option<usize>,
    first: usize,
    /// From one row of the list to the next, in rows of the screen.
    pitch: usize,
}

impl View {
    fn draw(
        &self,
        canvas: &mut Canvas,
        area: Area,
        mut draw_row: impl FnMut(&mut Canvas, usize, Area, Style),
    ) {
        let look = canvas.look;
        for (y, index) in (0..area.height).step_by(self.pitch).zip(self.first..self.length) {
            let mut row = area.row(y);
            canvas.button(row, Gesture::Row(index));
            let margin = row.cut_left(2);
            if self.selected == Some(index) {
                canvas.text(margin, "▸", look.accent);
                draw_row(canvas, index, row, look.accent);
                shade::highlight(canvas, area.row(y), look.accent);
                continue;
            }
            if y == 0 && self.first > 0 {
                canvas.text(margin, "↑", look.faint);
            } else if y + 1 == area.height && index + 1 < self.length {
                canvas.text(margin, "↓", look.faint);
            }
            draw_row(canvas, index, row, look.text);
        }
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
