//! The well's own way of drawing: cell by cell, in signed coordinates.
//!
//! Pieces kick above the screen and sparks fly off its edges. Whatever falls outside is cut off.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::Widget;

use crate::ui::look::Look;

/// A rectangle of character cells. Unlike a `Rect`, it may reach beyond the top and the left of the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    /// An area in the middle of this one, and no larger.
    pub fn centred(self, width: i32, height: i32) -> Self {
        let width = width.min(self.width);
        let height = height.min(self.height);
        Self::new(
            self.x + (self.width - width) / 2,
            self.y + (self.height - height) / 2,
            width,
            height,
        )
    }

    pub fn inset(self, columns: i32, rows: i32) -> Self {
        Self::new(self.x + columns, self.y + rows, self.width - 2 * columns, self.height - 2 * rows)
    }

    /// Takes `rows` off the top, and returns them.
    pub fn cut_top(&mut self, rows: i32) -> Self {
        let cut = Self { height: rows.min(self.height).max(0), ..*self };
        self.y = cut.bottom();
        self.height -= cut.height;
        cut
    }

    pub fn cut_bottom(&mut self, rows: i32) -> Self {
        let height = rows.min(self.height).max(0);
        self.height -= height;
        Self { y: self.bottom(), height, ..*self }
    }

    pub fn contains(self, x: i32, y: i32) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        Self::new(rect.x.into(), rect.y.into(), rect.width.into(), rect.height.into())
    }
}

/// A buffer that can be drawn on anywhere, with the look to draw in.
pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub look: &'a Look,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, look: &'a Look) -> Self {
        Self { buffer, look }
    }

    /// `None` for a place that is off the screen.
    pub fn cell(&mut self, x: i32, y: i32) -> Option<&mut Cell> {
        self.buffer.cell_mut(Position::new(x.try_into().ok()?, y.try_into().ok()?))
    }

    /// `symbol` must be printable and one column wide.
    pub fn put(&mut self, x: i32, y: i32, symbol: char, style: Style) {
        if let Some(cell) = self.cell(x, y) {
            cell.set_char(symbol).set_style(style);
        }
    }

    pub fn fill(&mut self, area: Area, symbol: char, style: Style) {
        for position in self.clip(area).positions() {
            self.buffer[position].set_char(symbol).set_style(style);
        }
    }

    /// Keeps the symbols, and whatever `style` leaves open.
    pub fn set_style(&mut self, area: Area, style: Style) {
        self.buffer.set_style(self.clip(area), style);
    }

    pub fn render(&mut self, widget: impl Widget, area: Area) {
        widget.render(self.clip(area), self.buffer);
    }

    /// The part of `area` that is on the screen.
    pub fn clip(&self, area: Area) -> Rect {
        let screen = Area::from(self.buffer.area);
        let left = area.x.clamp(screen.x, screen.right());
        let top = area.y.clamp(screen.y, screen.bottom());
        let right = area.right().clamp(left, screen.right());
        let bottom = area.bottom().clamp(top, screen.bottom());
        Rect::new(left as u16, top as u16, (right - left) as u16, (bottom - top) as u16)
    }
}
