//! Drawing on a picture of any size. Whatever falls outside it is cut off.

use std::ops::Range;

use ratatui::buffer::CellWidth;
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::Span;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::Look;
use super::keyboard::Nav;
use super::picture::{BLANK, Brush, Pen, Picture, Symbol};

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

impl From<(u16, u16)> for Area {
    /// A screen of that size.
    fn from((width, height): (u16, u16)) -> Self {
        Self::new(0, 0, width.into(), height.into())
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

/// What has been drawn at one place.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub symbol: char,
    pub fg: Color,
    pub bg: Color,
    pub modifier: Modifier,
}

pub struct Canvas<'a> {
    picture: &'a mut Picture,
    pub look: &'a Look,
    /// While a click is being read: its place, and the latest button drawn there.
    pointer: Option<((i32, i32), Gesture)>,
}

impl<'a> Canvas<'a> {
    /// Empties `picture` to the theme's background.
    pub fn new(picture: &'a mut Picture, look: &'a Look) -> Self {
        picture.clear(Brush::from(look.text).over(Pen::default()));
        Self::over(picture, look)
    }

    /// Keeps what `picture` shows.
    pub fn over(picture: &'a mut Picture, look: &'a Look) -> Self {
        Self { picture, look, pointer: None }
    }

    pub fn area(&self) -> Area {
        self.picture.size().into()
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
        let drawn: String = self.rows(row).flatten().map(|at| self.picture.character(at)).collect();
        let x = row.x + drawn[..drawn.find(text)?].chars().count() as i32;
        Some(Area::new(x, y, width_of(text), 1))
    }

    /// What has been drawn at a place, if that is on the screen.
    pub fn symbol_at(&self, x: i32, y: i32) -> Option<char> {
        self.index(x, y).map(|at| self.picture.character(at))
    }

    /// Changes what has been drawn, cell by cell.
    pub fn restyle(&mut self, area: Area, change: impl Fn(&mut Cell)) {
        for at in self.rows(area).flatten() {
            let (symbol, pen) = (self.picture.character(at), Pen(self.picture.pens[at]));
            let (fg, bg) = (pen.foreground().into(), pen.background().into());
            let mut cell = Cell { symbol, fg, bg, modifier: pen.modifier() };
            change(&mut cell);
            self.picture.pens[at] = Pen::new(cell.fg.into(), cell.bg.into(), cell.modifier).0;
            if cell.symbol != symbol {
                self.picture.symbols[at] = cell.symbol.into();
            }
        }
    }

    /// Keeps the symbols, and whatever `style` leaves open.
    pub fn set_style(&mut self, area: Area, style: Style) {
        let brush = Brush::from(style);
        for row in self.rows(area) {
            self.picture.pens[row].iter_mut().for_each(|pen| *pen = brush.over(Pen(*pen)).0);
        }
    }

    pub fn clear(&mut self, area: Area) {
        self.button(area, Gesture::Nothing);
        let Pen(pen) = Brush::from(self.look.text).over(Pen::default());
        for row in self.rows(area) {
            self.picture.symbols[row.clone()].fill(BLANK);
            self.picture.pens[row].fill(pen);
        }
    }

    /// `symbol` must be printable and one column wide.
    #[inline]
    pub fn put(&mut self, x: i32, y: i32, symbol: char, style: impl Into<Brush>) {
        if let Some(at) = self.index(x, y) {
            self.set(at, symbol.into(), style.into());
        }
    }

    pub fn fill(&mut self, area: Area, symbol: char, style: impl Into<Brush>) {
        let brush = style.into();
        self.rows(area).for_each(|row| self.set_row(row, std::iter::repeat(symbol), brush));
    }

    /// Writes on the top row of `area`, and returns what is left of that row.
    pub fn text(&mut self, area: Area, text: &str, style: Style) -> Area {
        self.measured_text(area, (text, width_of(text)), style)
    }

    fn measured_text(&mut self, mut area: Area, (text, width): (&str, i32), style: Style) -> Area {
        if let Some(row) = self.rows(area.row(0)).next().filter(|row| !row.is_empty()) {
            let brush = style.into();
            // Nearly all text is simple, and splitting it into graphemes takes many times as long.
            if text.chars().all(is_simple) {
                self.set_row(row.clone(), text.chars(), brush);
            } else {
                self.set_graphemes(row.clone(), text, brush);
            }
            if width as usize > row.len() {
                self.set(row.end - 1, '…'.into(), brush);
            }
        }
        area.cut_left(width);
        area
    }

    pub fn right_aligned(&mut self, mut area: Area, text: &str, style: Style) {
        let width = width_of(text);
        self.measured_text(area.cut_right(width), (text, width), style);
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
        let (whole, brush) = (self.clipped(area), Brush::from(style));
        if whole.width > 0 && whole.height > 0 {
            for (row, [left, right]) in [(whole.row(0), ['╭', '╮']), (whole.last_row(), ['╰', '╯'])]
            {
                self.fill(row, '─', brush);
                self.put(row.x, row.y, left, brush);
                self.put(row.right() - 1, row.y, right, brush);
            }
            for y in whole.y + 1..whole.bottom() - 1 {
                self.put(whole.x, y, '│', brush);
                self.put(whole.right() - 1, y, '│', brush);
            }
        }
        if !title.is_empty() {
            self.text(whole.row(0).inset(1, 0), &[" ", title, " "].concat(), self.look.faint);
        }
        area.inset(1, 1)
    }

    fn set(&mut self, at: usize, symbol: Symbol, brush: Brush) {
        self.picture.symbols[at] = symbol;
        self.picture.pens[at] = brush.over(Pen(self.picture.pens[at])).0;
    }

    fn set_row(&mut self, row: Range<usize>, text: impl Iterator<Item = char>, brush: Brush) {
        let cells = self.picture.symbols[row.clone()].iter_mut().zip(&mut self.picture.pens[row]);
        for ((symbol, pen), character) in cells.zip(text) {
            (*symbol, *pen) = (character.into(), brush.over(Pen(*pen)).0);
        }
    }

    fn set_graphemes(&mut self, mut row: Range<usize>, text: &str, brush: Brush) {
        for grapheme in Span::raw(text).styled_graphemes(Style::new()).map(|it| it.symbol) {
            let width = usize::from(grapheme.cell_width());
            if width > row.len() {
                return;
            } else if width > 0 {
                let symbol = self.picture.symbol_for(grapheme, width > 1);
                self.set(row.start, symbol, brush);
                let covered = row.start + 1..row.start + width;
                self.picture.symbols[covered.clone()].fill(BLANK);
                self.picture.pens[covered].fill(Pen::default().0);
                row.start += width;
            }
        }
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        // Negative numbers become too large.
        let ((width, height), x, y) = (self.picture.size(), x as usize, y as usize);
        (x < width.into() && y < height.into()).then(|| y * usize::from(width) + x)
    }

    /// The cells of each row of `area` that are on the screen.
    fn rows(&self, area: Area) -> impl Iterator<Item = Range<usize>> + use<> {
        let (area, width) = (self.clipped(area), self.area().width);
        (area.y..area.bottom())
            .map(move |y| (y * width + area.x) as usize..(y * width + area.right()) as usize)
    }

    fn clipped(&self, area: Area) -> Area {
        let screen = self.area();
        let (left, top) = (area.x.clamp(0, screen.width), area.y.clamp(0, screen.height));
        let (right, bottom) =
            (area.right().clamp(left, screen.width), area.bottom().clamp(top, screen.height));
        Area::new(left, top, right - left, bottom - top)
    }
}

/// Whether a character is known to take one column, and to join none like it: ASCII, a few signs,
/// arrows, lines, blocks and shapes.
fn is_simple(character: char) -> bool {
    matches!(character, ' '..='~' | '·' | '×' | '…' | '−' | '←'..='↓' | '─'..='◯')
}

pub fn width_of(text: &str) -> i32 {
    let simple = text.chars().try_fold(0, |width, it| is_simple(it).then_some(width + 1));
    simple.unwrap_or_else(|| text.width()).min(u16::MAX.into()) as i32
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn simple_characters_are_narrow_and_stand_alone() {
        let text: String = ('\0'..=char::MAX).filter(|&it| is_simple(it)).collect();
        let span = Span::raw(&text);
        let widths = span.styled_graphemes(Style::new()).map(|it| it.symbol.cell_width());
        assert_eq!(widths.collect::<Vec<_>>(), vec![1; text.chars().count()]);
        assert_eq!(text.width(), text.chars().count());
    }
}
