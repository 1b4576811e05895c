//! A ratatui back end that says the same as the stock one in half the bytes, which `ssh` needs.
//!
//! A change of colour costs up to 38 bytes and a move of the cursor at most 10, so the changed
//! cells are sent colour by colour, not row by row. It also keeps the style from one draw to the
//! next, spells the sixteen basic colours in their short form, and writes nothing when nothing changed.

use std::convert::Infallible;
use std::fmt::Write;

use ratatui::backend::{Backend, ClearType, WindowSize};
use ratatui::buffer::{Cell, CellWidth};
use ratatui::layout::{Position, Size};
use ratatui::style::{Color, Modifier};

const ATTRIBUTES: [(Modifier, &str); 3] =
    [(Modifier::BOLD, "1;"), (Modifier::DIM, "2;"), (Modifier::REVERSED, "7;")];
const RESET_PEN: &str = "\x1b[0m";
const CLEAR_SCREEN: &str = "\x1b[2J";
/// Synchronized output: a terminal that has it shows what is between these two all at once.
const BEGIN_UPDATE: &str = "\x1b[?2026h";
const END_UPDATE: &str = "\x1b[?2026l";
/// A change of up to this many bytes arrives in one piece anyway.
const SMALL_UPDATE: usize = 256;

/// Turns changed cells into escape sequences, which its owner takes and sends.
#[derive(Debug)]
pub struct Painter {
    size: Size,
    output: String,
    /// What the output so far has left the terminal with.
    pen: Pen,
    /// `None` while it is not known.
    cursor: Option<Position>,
}

/// The colours and attributes that a terminal writes with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Pen {
    foreground: Color,
    background: Color,
    modifier: Modifier,
}

/// A cell to be sent.
struct Change<'a> {
    position: Position,
    cell: &'a Cell,
    pen: Pen,
}

impl Painter {
    /// The terminal's pen must be reset, and its screen blank or as ratatui last drew it.
    pub fn new(size: Size) -> Self {
        Self { size, output: String::new(), pen: Pen::default(), cursor: None }
    }

    pub fn clear_screen(&mut self) {
        self.reset_pen();
        self.output.push_str(CLEAR_SCREEN);
    }

    /// Leaves the terminal as a new painter expects it.
    pub fn reset_pen(&mut self) {
        self.output.push_str(RESET_PEN);
        self.pen = Pen::default();
    }

    /// What has been painted since this was last called.
    pub fn take_output(&mut self) -> String {
        let output = std::mem::take(&mut self.output);
        if output.len() > SMALL_UPDATE {
            [BEGIN_UPDATE, &output, END_UPDATE].concat()
        } else {
            output
        }
    }

    fn paint(&mut self, change: &Change) {
        if !self.pen.can_paint(change) {
            self.change_pen(change.pen);
        }
        if self.cursor != Some(change.position) {
            self.move_to(change.position);
        }
        let symbol = change.cell.symbol();
        self.output.push_str(symbol);
        // Terminals disagree on the width of wide and joined characters, and on where a full row leaves off.
        let next = Position::new(change.position.x + 1, change.position.y);
        let is_plain = symbol.chars().count() == 1 && change.cell.cell_width() == 1;
        self.cursor = (is_plain && next.x < self.size.width).then_some(next);
    }

    fn move_to(&mut self, to: Position) {
        match self.cursor {
            Some(from) if from.y == to.y && from.x < to.x => self.step(to.x - from.x, 'C'),
            Some(from) if from.y == to.y && from.x > to.x + 3 => self.step(from.x - to.x, 'D'),
            Some(from) if from.y <= to.y && (to.x..=to.x + 3).contains(&from.x) => {
                self.output.extend((to.x..from.x).map(|_| '\x08'));
                if from.y < to.y {
                    self.step(to.y - from.y, 'B');
                }
            }
            _ => self.write(format_args!("\x1b[{};{}H", to.y + 1, to.x + 1)),
        }
    }

    fn step(&mut self, count: u16, direction: char) {
        match count {
            1 => self.write(format_args!("\x1b[{direction}")),
            _ => self.write(format_args!("\x1b[{count}{direction}")),
        }
    }

    fn change_pen(&mut self, wanted: Pen) {
        self.output.push_str("\x1b[");
        if self.pen.is_best_reset_for(wanted) {
            self.output.push_str("0;");
            self.pen = Pen::default();
        }
        for (attribute, code) in ATTRIBUTES {
            if (wanted.modifier - self.pen.modifier).contains(attribute) {
                self.output.push_str(code);
            }
        }
        if wanted.foreground != self.pen.foreground {
            self.write_colour(30, wanted.foreground);
        }
        if wanted.background != self.pen.background {
            self.write_colour(40, wanted.background);
        }
        // The last semicolon gives way to the end of the sequence.
        self.output.pop();
        self.output.push('m');
        self.pen = wanted;
    }

    /// `base` is 30 for the foreground and 40 for the background. A `Look` has no colours by name.
    fn write_colour(&mut self, base: u8, colour: Color) {
        match colour {
            Color::Indexed(index @ 0..8) => self.write(format_args!("{};", base + index)),
            Color::Indexed(index @ 8..16) => self.write(format_args!("{};", base + 52 + index)),
            Color::Indexed(index) => self.write(format_args!("{};5;{index};", base + 8)),
            Color::Rgb(red, green, blue) => {
                self.write(format_args!("{};2;{red};{green};{blue};", base + 8))
            }
            _ => self.write(format_args!("{};", base + 9)),
        }
    }

    fn write(&mut self, text: std::fmt::Arguments) {
        // Writing to a string cannot fail.
        let _ = self.output.write_fmt(text);
    }
}

impl Pen {
    fn of(cell: &Cell) -> Self {
        let modifier = cell.modifier & (Modifier::BOLD | Modifier::DIM | Modifier::REVERSED);
        Self { foreground: cell.fg, background: cell.bg, modifier }
    }

    /// Any pen with the right background can paint a blank.
    fn can_paint(self, change: &Change) -> bool {
        let is_reversed = (self.modifier | change.pen.modifier).contains(Modifier::REVERSED);
        let is_blank = change.cell.symbol() == " " && !is_reversed;
        self == change.pen || (is_blank && self.background == change.pen.background)
    }

    /// A reset is the only way to drop an attribute, and the shortest way to drop a colour if the
    /// other colour changes anyway.
    fn is_best_reset_for(self, wanted: Self) -> bool {
        let colours = [(self.foreground, wanted.foreground), (self.background, wanted.background)];
        let drops_colour = colours.iter().any(|&(old, new)| old != new && new == Color::Reset);
        let keeps_colour = colours.iter().any(|&(old, new)| old == new && new != Color::Reset);
        !wanted.modifier.contains(self.modifier) || (drops_colour && !keeps_colour)
    }

    /// Brings equal pens together, and among the others those with the same background.
    fn sort_key(self) -> (u32, u16, u32) {
        let number = |colour| match colour {
            Color::Rgb(red, green, blue) => u32::from_be_bytes([2, red, green, blue]),
            Color::Indexed(index) => u32::from_be_bytes([1, 0, 0, index]),
            _ => 0,
        };
        (number(self.background), self.modifier.bits(), number(self.foreground))
    }
}

impl Backend for Painter {
    type Error = Infallible;

    fn draw<'a, I>(&mut self, content: I) -> Result<(), Infallible>
    where
        I: Iterator<Item = (u16, u16, &'a Cell)>,
    {
        let mut changes: Vec<Change> = Vec::new();
        for (x, y, cell) in content {
            let mut change = Change { position: Position::new(x, y), cell, pen: Pen::of(cell) };
            // The space between two words is sent with them, in their pen.
            if let Some(before) = changes.last()
                && before.position == Position::new(x.wrapping_sub(1), y)
                && before.pen.can_paint(&change)
            {
                change.pen = before.pen;
            }
            changes.push(change);
        }
        // A wide character wipes out whatever it overlaps, so with one the order must be kept.
        if changes.iter().all(|change| change.cell.cell_width() == 1) {
            changes.sort_by_key(|change| change.pen.sort_key());
        }
        for change in &changes {
            self.paint(change);
        }
        Ok(())
    }

    fn clear(&mut self) -> Result<(), Infallible> {
        self.clear_screen();
        Ok(())
    }

    /// The game fills the screen, so ratatui never asks for less than all of it.
    fn clear_region(&mut self, _: ClearType) -> Result<(), Infallible> {
        self.clear()
    }

    fn size(&self) -> Result<Size, Infallible> {
        Ok(self.size)
    }

    fn window_size(&mut self) -> Result<WindowSize, Infallible> {
        Ok(WindowSize { columns_rows: self.size, pixels: Size::ZERO })
    }

    /// The cursor stays hidden for as long as the game has the terminal.
    fn hide_cursor(&mut self) -> Result<(), Infallible> {
        Ok(())
    }

    fn show_cursor(&mut self) -> Result<(), Infallible> {
        Ok(())
    }

    fn get_cursor_position(&mut self) -> Result<Position, Infallible> {
        Ok(self.cursor.unwrap_or_default())
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, position: P) -> Result<(), Infallible> {
        let position = position.into();
        self.move_to(position);
        self.cursor = Some(position);
        Ok(())
    }

    /// The owner sends the output.
    fn flush(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}
