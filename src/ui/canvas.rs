//! Drawing on a buffer of any size. Whatever falls outside it is cut off.

use ratatui_core::buffer::{Buffer, Cell};
use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::Look;
use super::keyboard::Nav;

/// A rectangle of character cells. It is signed, so that a layout may overflow a small screen.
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
        let (width, height) = (width.min(self.width), height.min(self.height));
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

    /// One of its rows. A row that it does not have has no width.
    pub fn row(self, index: i32) -> Self {
        let width = if (0..self.height).contains(&index) { self.width } else { 0 };
        Self::new(self.x, self.y + index, width, 1)
    }

    pub fn last_row(self) -> Self {
        self.row(self.height - 1)
    }

    /// Takes `rows` off the top, and returns them.
    pub fn cut_top(&mut self, rows: i32) -> Self {
        let cut = Self { height: rows.min(self.height).max(0), ..*self };
        (self.y, self.height) = (cut.bottom(), self.height - cut.height);
        cut
    }

    pub fn cut_bottom(&mut self, rows: i32) -> Self {
        let height = rows.min(self.height).max(0);
        self.height -= height;
        Self { y: self.bottom(), height, ..*self }
    }

    pub fn cut_left(&mut self, columns: i32) -> Self {
        let cut = Self { width: columns.min(self.width).max(0), ..*self };
        (self.x, self.width) = (cut.right(), self.width - cut.width);
        cut
    }

    pub fn cut_right(&mut self, columns: i32) -> Self {
        let width = columns.min(self.width).max(0);
        self.width -= width;
        Self { x: self.right(), width, ..*self }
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

/// What a key, a click or the wheel asks of a screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Nothing,
    /// A key, or a button that stands for one.
    Key(Nav),
    /// A click on a row of a list, or on a bar of a chart.
    Row(usize),
    Tab(usize),
    /// The wheel, by rows. Down is positive.
    Scroll(i32),
}

impl Gesture {
    /// The key that does the same, if there is one.
    pub fn nav(self) -> Option<Nav> {
        match self {
            Self::Key(nav) => Some(nav),
            Self::Scroll(rows) => Some(if rows < 0 { Nav::Up } else { Nav::Down }),
            _ => None,
        }
    }
}

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub look: &'a Look,
    /// While a click is being read: its place, and the latest button drawn there.
    pointer: Option<((i32, i32), Gesture)>,
}

impl<'a> Canvas<'a> {
    /// Empties `buffer` to the theme's background.
    pub fn new(buffer: &'a mut Buffer, look: &'a Look) -> Self {
        let mut blank = Cell::EMPTY;
        blank.set_style(look.text);
        buffer.content.fill(blank);
        Self::over(buffer, look)
    }

    /// Keeps what `buffer` shows.
    pub fn over(buffer: &'a mut Buffer, look: &'a Look) -> Self {
        Self { buffer, look, pointer: None }
    }

    pub fn area(&self) -> Area {
        self.buffer.area.into()
    }

    /// Starts to look for the button at this place.
    pub fn point_at(&mut self, x: i32, y: i32) {
        self.pointer = Some(((x, y), Gesture::Nothing));
    }

    pub fn pointed_at(&self) -> Gesture {
        self.pointer.map_or(Gesture::Nothing, |pointer| pointer.1)
    }

    /// Says what a click in `area` means. A later button covers an earlier one.
    pub fn button(&mut self, area: Area, gesture: Gesture) {
        if let Some(((x, y), found)) = &mut self.pointer
            && area.contains(*x, *y)
        {
            *found = gesture;
        }
    }

    /// Where `text` has been drawn in `area`, if it is on the row of a click that is being read.
    pub fn find_under_pointer(&self, area: Area, text: &str) -> Option<Area> {
        let y = self.pointer?.0.1;
        let row = self.clipped(area.row(y - area.y));
        let drawn: String = row.positions().map(|at| self.buffer[at].symbol()).collect();
        let x = i32::from(row.x) + drawn[..drawn.find(text)?].chars().count() as i32;
        Some(Area::new(x, y, width_of(text), 1))
    }

    /// Changes the colours of what has been drawn.
    pub fn restyle(&mut self, area: Area, change: impl Fn(&mut Cell)) {
        self.clipped(area).positions().for_each(|position| change(&mut self.buffer[position]));
    }

    pub fn clear(&mut self, area: Area) {
        self.button(area, Gesture::Nothing);
        for position in self.clipped(area).positions() {
            self.buffer[position].reset();
            self.buffer[position].set_style(self.look.text);
        }
    }

    /// `symbol` must be printable and one column wide.
    pub fn put(&mut self, x: i32, y: i32, symbol: char, style: Style) {
        if self.area().contains(x, y) {
            self.buffer[(x as u16, y as u16)].set_char(symbol).set_style(style);
        }
    }

    pub fn fill(&mut self, area: Area, symbol: char, style: Style) {
        for position in self.clipped(area).positions() {
            self.buffer[position].set_char(symbol).set_style(style);
        }
    }

    /// Writes on the top row of `area`, and returns what is left of that row.
    pub fn text(&mut self, mut area: Area, text: &str, style: Style) -> Area {
        let row = self.clipped(area.row(0));
        let width = width_of(text);
        if !row.is_empty() {
            // Nearly all text is plain, and splitting it into graphemes was most of a drawing's time.
            if is_plain(text) {
                row.positions()
                    .zip(text.chars())
                    .for_each(|(at, c)| _ = self.buffer[at].set_char(c).set_style(style));
            } else {
                self.buffer.set_stringn(row.x, row.y, text, row.width.into(), style);
            }
            if width > row.width.into() {
                self.put(i32::from(row.right()) - 1, area.y, '…', style);
            }
        }
        area.cut_left(width);
        area
    }

    pub fn right_aligned(&mut self, mut area: Area, text: &str, style: Style) {
        self.text(area.cut_right(width_of(text)), text, style);
    }

    pub fn centred(&mut self, area: Area, text: &str, style: Style) {
        self.text(area.row(0).centred(width_of(text), 1), text, style);
    }

    /// Writes `text` over as many rows as it needs, and takes them off the top of `area`.
    pub fn paragraph(&mut self, area: &mut Area, text: &str, style: Style) {
        for line in wrap(text, area.width) {
            self.text(area.cut_top(1), line, style);
        }
    }

    /// Draws a box along the edge of `area`, and returns its inside.
    pub fn frame(&mut self, area: Area, title: &str, style: Style) -> Area {
        let whole = Area::from(self.clipped(area));
        for (row, [left, right]) in [(whole.row(0), ['╭', '╮']), (whole.last_row(), ['╰', '╯'])]
        {
            self.fill(row, '─', style);
            self.fill(Area { width: row.width.min(1), ..row }, left, style);
            self.fill(Area { x: row.right() - 1, width: row.width.min(1), ..row }, right, style);
        }
        let mut sides = whole.inset(0, 1);
        self.fill(sides.cut_left(1), '│', style);
        self.fill(sides.cut_right(1), '│', style);
        if !title.is_empty() {
            self.text(whole.row(0).inset(1, 0), &format!(" {title} "), self.look.faint);
        }
        area.inset(1, 1)
    }

    fn clipped(&self, area: Area) -> Rect {
        let screen = self.area();
        let (left, top) = (area.x.clamp(0, screen.width), area.y.clamp(0, screen.height));
        let (right, bottom) =
            (area.right().clamp(left, screen.width), area.bottom().clamp(top, screen.height));
        Rect::new(left as u16, top as u16, (right - left) as u16, (bottom - top) as u16)
    }
}

fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| (b' '..=b'~').contains(&byte))
}

pub fn width_of(text: &str) -> i32 {
    if is_plain(text) { text.len() } else { text.width() }.min(u16::MAX.into()) as i32
}

/// Breaks `text` at spaces, or within a word that is longer than a line.
///
/// Ratatui's own wrapping can panic on double-width text in a narrow area.
pub fn wrap(mut text: &str, width: i32) -> Vec<&str> {
    let mut lines = Vec::new();
    while !text.is_empty() {
        let mut used = 0;
        let overflows = |&(at, c): &(usize, char)| {
            used += c.width().unwrap_or(0) as i32;
            used > width && at > 0
        };
        let end = match text.char_indices().find(overflows) {
            None => text.len(),
            Some((at, ' ')) => at,
            Some((at, _)) => text[..at].rfind(' ').filter(|&space| space > 0).unwrap_or(at),
        };
        lines.push(&text[..end]);
        text = text[end..].trim_start();
    }
    lines
}
