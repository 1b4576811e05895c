use super::keyboard::Nav;
use crate::ui::input::Hotspot;
pub use crate::ui::widgets::well::canvas::{Area, Canvas};
use crossterm::event::KeyCode;
use ratatui::style::{Color, Modifier, Style};
use unicode_width::UnicodeWidthChar;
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

impl Canvas<'_> {
    pub fn area(&self) -> Area {
        self.buffer.area.into()
    }
    pub fn button(&mut self, area: Area, gesture: Gesture) {
        let hotspot = match gesture {
            Gesture::Row(row) => Hotspot::Row(row),
            Gesture::Tab(tab) => Hotspot::Tab(tab),
            Gesture::Key(nav) => Hotspot::Key(match nav {
                Nav::Up => KeyCode::Up,
                Nav::Down => KeyCode::Down,
                Nav::Left => KeyCode::Left,
                Nav::Right => KeyCode::Right,
                Nav::Next => KeyCode::Tab,
                Nav::Confirm => KeyCode::Enter,
                Nav::Delete => KeyCode::Delete,
                Nav::Letter(letter) => KeyCode::Char(letter),
                _ => KeyCode::Esc,
            }),
            _ => Hotspot::Cover,
        };
        if let Some(hotspots) = self.old_hotspots {
            hotspots.add(self.clip(area), hotspot);
        }
    }
    pub fn find_under_pointer(&self, area: Area, text: &str) -> Option<Area> {
        self.clip(area).rows().find_map(|row| {
            let drawn: String =
                row.positions().filter_map(|at| self.buffer[at].symbol().chars().next()).collect();
            let x = i32::from(row.x) + drawn[..drawn.find(text)?].chars().count() as i32;
            Some(Area::new(x, row.y.into(), width_of(text), 1))
        })
    }
    pub fn restyle(&mut self, area: Area, change: impl Fn(&mut Cell)) {
        for at in self.clip(area).positions() {
            let real = &mut self.buffer[at];
            let symbol = real.symbol().chars().next().unwrap_or(' ');
            let mut cell = Cell { symbol, fg: real.fg, bg: real.bg, modifier: real.modifier };
            change(&mut cell);
            (real.fg, real.bg, real.modifier) = (cell.fg, cell.bg, cell.modifier);
            if cell.symbol != symbol {
                real.set_char(cell.symbol);
            }
        }
    }
    pub fn clear(&mut self, area: Area) {
        self.button(area, Gesture::Nothing);
        crate::ui::widgets::text::clear(self.clip(area), self.buffer, self.look);
    }
    /// Writes on the top row of `area`, and returns what is left of that row.
    pub fn text(&mut self, area: Area, text: &str, style: Style) -> Area {
        self.measured_text(area, (text, width_of(text)), style)
    }

    fn measured_text(&mut self, mut area: Area, (text, width): (&str, i32), style: Style) -> Area {
        let row = self.clip(area.row(0));
        if !row.is_empty() {
            self.buffer.set_stringn(
                row.x,
                row.y,
                crate::ui::widgets::text::shortened(text, row.width),
                row.width.into(),
                style,
            );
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
        let (whole, brush) = (Area::from(self.clip(area)), style);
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
}
pub fn width_of(text: &str) -> i32 {
    crate::ui::format::width_of(text).into()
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
