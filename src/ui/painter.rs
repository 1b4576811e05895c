//! From pictures to the bytes that turn one into the next.
//!
//! A change of colour costs up to 38 bytes and a move of the cursor at most 10, so the changed
//! cells are sent colour by colour, not row by row.
//!
//! Ratatui's backend resets the style after every draw, spells the sixteen basic colours in the
//! 256-colour form, and under `NO_COLOR` loses bold and reverse. This does none of that.

use std::hash::BuildHasher;
use std::io::{self, Write};

use foldhash::fast::FixedState;
use ratatui_core::buffer::{Buffer, Cell};
use ratatui_core::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

const ATTRIBUTES: [(Modifier, u8); 3] =
    [(Modifier::BOLD, 1), (Modifier::DIM, 2), (Modifier::REVERSED, 7)];
/// The terminal holds a change back until it is whole, if it knows how.
const BEGIN_UPDATE: &[u8] = b"\x1b[?2026h";
const END_UPDATE: &[u8] = b"\x1b[?2026l";
/// A change of up to this many bytes arrives in one piece anyway.
const SMALL_UPDATE: usize = 256;

/// It remembers what it has painted. A new one starts by clearing the screen.
#[derive(Debug, Default)]
pub struct Painter {
    shown: Vec<Shown>,
    has_cleared: bool,
    pen: Pen,
    /// The column and the row, while they are known.
    cursor: Option<(usize, usize)>,
    runs: Vec<Run>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Pen {
    background: Ink,
    attributes: u16,
    foreground: Ink,
}

/// A colour as one number, which is quicker to compare: a byte for its kind, and three for its value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Ink(u32);

/// A cell as it is on the screen, in a form that is quick to compare.
#[derive(Clone, Copy, Debug)]
struct Shown {
    symbol: u64,
    pen: Pen,
    /// Whether every terminal agrees that it is one column wide.
    is_plain: bool,
    is_wide: bool,
}

/// Changed cells that follow one another in a row, and that one pen can paint.
#[derive(Clone, Copy, Debug)]
struct Run {
    pen: Pen,
    y: usize,
    x: usize,
    length: usize,
    is_blank: bool,
    /// A wide character wipes out whatever it overlaps, so a row with one is painted from the left.
    keeps_order: bool,
}

impl Painter {
    /// Adds nothing to `out` if nothing has changed. Every picture must be of the same size.
    pub fn paint(&mut self, picture: &Buffer, out: &mut Vec<u8>) -> io::Result<()> {
        self.paint_rows(picture, 0..picture.area.height.into(), out)
    }

    /// Leaves the other rows as they are shown.
    pub fn paint_rows(
        &mut self,
        picture: &Buffer,
        rows: impl IntoIterator<Item = usize>,
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        let (start, width) = (out.len(), usize::from(picture.area.width));
        let is_first = !std::mem::replace(&mut self.has_cleared, true);
        if is_first {
            out.extend(b"\x1b[0m\x1b[2J");
            self.shown = vec![Shown::BLANK; picture.content.len()];
        }
        let mut runs = std::mem::take(&mut self.runs);
        for y in rows {
            let row = y * width..(y + 1) * width;
            find_runs(y, &mut self.shown[row.clone()], &picture.content[row], &mut runs);
        }
        runs.sort_by_key(|run| (!run.keeps_order).then_some(run.pen));
        for run in runs.drain(..) {
            self.paint_run(run, picture, out)?;
        }
        self.runs = runs;
        if is_first || out.len() - start > SMALL_UPDATE {
            out.splice(start..start, BEGIN_UPDATE.iter().copied());
            out.extend(END_UPDATE);
        }
        Ok(())
    }

    fn paint_run(&mut self, run: Run, picture: &Buffer, out: &mut Vec<u8>) -> io::Result<()> {
        if !(run.is_blank && self.pen.can_blank(run.pen.background)) {
            self.pen.change_to(run.pen, out)?;
        }
        let width = usize::from(picture.area.width);
        for x in run.x..run.x + run.length {
            self.move_to(x, run.y, out)?;
            let index = run.y * width + x;
            out.extend(picture.content[index].symbol().as_bytes());
            // Terminals disagree on the width of other text, and on where a full row leaves off.
            self.cursor = (self.shown[index].is_plain && x + 1 < width).then_some((x + 1, run.y));
        }
        Ok(())
    }

    fn move_to(&self, x: usize, y: usize, out: &mut Vec<u8>) -> io::Result<()> {
        let step = |out: &mut Vec<u8>, count: usize, direction: char| match count {
            1 => write!(out, "\x1b[{direction}"),
            _ => write!(out, "\x1b[{count}{direction}"),
        };
        match self.cursor {
            Some(cursor) if cursor == (x, y) => Ok(()),
            Some((from, row)) if row == y && from < x => step(out, x - from, 'C'),
            Some((from, row)) if row == y && from > x + 3 => step(out, from - x, 'D'),
            Some((from, row)) if row <= y && (x..=x + 3).contains(&from) => {
                out.extend(std::iter::repeat_n(b'\x08', from - x));
                if row < y { step(out, y - row, 'B') } else { Ok(()) }
            }
            _ => write!(out, "\x1b[{};{}H", y + 1, x + 1),
        }
    }
}

/// Adds the changes in row `y` to `runs`, and takes them for shown.
fn find_runs(y: usize, shown: &mut [Shown], cells: &[Cell], runs: &mut Vec<Run>) {
    let first = runs.len();
    let (mut is_covered, mut was_covered, mut has_wide) = (false, false, false);
    for (x, (shown, cell)) in shown.iter_mut().zip(cells).enumerate() {
        let text = cell.symbol();
        let symbol = packed(text);
        let is_blank = symbol == Shown::BLANK.symbol && !cell.modifier.contains(Modifier::REVERSED);
        let (pen, was_wide) = (Pen::for_cell(cell, is_blank), shown.is_wide);
        // A wide character covers the next cell too, which needs painting once it has gone.
        if shown.symbol != symbol || shown.pen != pen || was_covered {
            *shown = Shown::new(text, pen);
            if !is_covered {
                let run = Run { pen, y, x, length: 1, is_blank, keeps_order: false };
                if !runs[first..].last_mut().is_some_and(|last| last.absorb(run)) {
                    runs.push(run);
                }
            }
        }
        (is_covered, was_covered) = (shown.is_wide, was_wide);
        has_wide |= is_covered || was_covered;
    }
    runs[first..].iter_mut().for_each(|run| run.keeps_order = has_wide);
}

/// The bytes of a symbol, or the hash of a longer one than a game has.
fn packed(symbol: &str) -> u64 {
    match *symbol.as_bytes() {
        [byte] => byte.into(),
        [first, second] => u32::from_le_bytes([first, second, 0, 0]).into(),
        [first, second, third] => u32::from_le_bytes([first, second, third, 0]).into(),
        _ => FixedState::default().hash_one(symbol),
    }
}

impl Shown {
    const BLANK: Self = Self {
        symbol: b' ' as u64,
        pen: Pen { background: Ink::DEFAULT, attributes: 0, foreground: Ink::DEFAULT },
        is_plain: true,
        is_wide: false,
    };

    // Few cells change, and the loop over the rest is quicker without this in it.
    #[cold]
    fn new(text: &str, pen: Pen) -> Self {
        let is_wide = text.len() > 1 && text.width() > 1;
        let is_plain = !is_wide && text.chars().count() == 1;
        Self { symbol: packed(text), pen, is_plain, is_wide }
    }
}

impl Run {
    /// Returns whether `next` could be made part of this run.
    fn absorb(&mut self, next: Self) -> bool {
        let shares_pen = self.pen == next.pen
            || (next.is_blank && self.pen.can_blank(next.pen.background))
            || (self.is_blank && next.pen.can_blank(self.pen.background));
        let can_absorb = shares_pen && self.x + self.length == next.x;
        if can_absorb {
            self.length += next.length;
            if self.is_blank {
                (self.pen, self.is_blank) = (next.pen, next.is_blank);
            }
        }
        can_absorb
    }
}

impl Pen {
    /// A blank shows only its background.
    fn for_cell(cell: &Cell, is_blank: bool) -> Self {
        let background = cell.bg.into();
        if is_blank {
            return Self { background, ..Self::default() };
        }
        Self { background, attributes: cell.modifier.bits(), foreground: cell.fg.into() }
    }

    fn can_blank(self, background: Ink) -> bool {
        self.background == background && self.attributes & Modifier::REVERSED.bits() == 0
    }

    fn change_to(&mut self, wanted: Self, out: &mut Vec<u8>) -> io::Result<()> {
        if *self == wanted {
            return Ok(());
        }
        out.extend(b"\x1b[");
        // Starting afresh is the only way to drop an attribute, and the shortest to drop a colour.
        let keeps = |old: Ink, new: Ink| old == new && new != Ink::DEFAULT;
        let drops = |old: Ink, new: Ink| old != new && new == Ink::DEFAULT;
        let inks = [(self.foreground, wanted.foreground), (self.background, wanted.background)];
        if self.attributes & !wanted.attributes != 0
            || (inks.iter().any(|&(old, new)| drops(old, new))
                && !inks.iter().any(|&(old, new)| keeps(old, new)))
        {
            out.extend(b"0;");
            *self = Self::default();
        }
        for (attribute, code) in ATTRIBUTES {
            if wanted.attributes & !self.attributes & attribute.bits() != 0 {
                write!(out, "{code};")?;
            }
        }
        for (base, old, new) in
            [(30, self.foreground, wanted.foreground), (40, self.background, wanted.background)]
        {
            match new.0.to_be_bytes() {
                _ if new == old => {}
                [Ink::INDEXED, .., index @ 0..8] => write!(out, "{};", base + index)?,
                [Ink::INDEXED, .., index @ 8..16] => write!(out, "{};", base + 60 + index - 8)?,
                [Ink::INDEXED, .., index] => write!(out, "{};5;{index};", base + 8)?,
                [Ink::RGB, red, green, blue] => {
                    write!(out, "{};2;{red};{green};{blue};", base + 8)?
                }
                _ => write!(out, "{};", base + 9)?,
            }
        }
        out.pop();
        out.push(b'm');
        *self = wanted;
        Ok(())
    }
}

impl Ink {
    const DEFAULT: Self = Self(0);
    const INDEXED: u8 = 1;
    const RGB: u8 = 2;
}

impl From<Color> for Ink {
    fn from(colour: Color) -> Self {
        Self(u32::from_be_bytes(match colour {
            Color::Indexed(index) => [Self::INDEXED, 0, 0, index],
            Color::Rgb(red, green, blue) => [Self::RGB, red, green, blue],
            _ => [0; 4],
        }))
    }
}
