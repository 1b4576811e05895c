//! From pictures to the bytes that turn one into the next.
//!
//! A change of colour costs up to 38 bytes and a move of the cursor at most 10, so the changed
//! cells are sent colour by colour, not row by row.
//!
//! Ratatui's backend resets the style after every draw, spells the sixteen basic colours in the
//! 256-colour form, and under `NO_COLOR` loses bold and reverse. This does none of that.

use std::ops::Range;

use ratatui::style::{Color, Modifier};

use super::picture::{BLANK, CLUSTER, Ink, Pen, Picture, Symbol, WIDE};

const ATTRIBUTES: [(Modifier, &[u8; 2]); 3] =
    [(Modifier::BOLD, b"1;"), (Modifier::DIM, b"2;"), (Modifier::REVERSED, b"7;")];
const RESET_PEN: &[u8] = b"\x1b[0m";
const CLEAR_SCREEN: &[u8] = b"\x1b[2J";
/// The terminal holds a change back until it is whole, if it knows how.
const BEGIN_UPDATE: &[u8] = b"\x1b[?2026h";
const END_UPDATE: &[u8] = b"\x1b[?2026l";
/// A change of up to this many bytes arrives in one piece anyway.
const SMALL_UPDATE: usize = 256;
/// The cells that are compared at once, in the search for those that have changed.
const STRIDE: usize = 8;

/// It remembers what it has painted. A new one starts by clearing the screen.
#[derive(Clone, Debug, Default)]
pub struct Painter {
    shown: Option<Picture>,
    terminal: Terminal,
    runs: Vec<Run>,
}

/// What earlier bytes have left for the next ones.
#[derive(Clone, Debug, Default)]
struct Terminal {
    pen: Pen,
    /// The column and the row, while they are known.
    cursor: Option<(usize, usize)>,
}

/// Changed cells that follow one another in a row, and that one pen can paint.
#[derive(Clone, Copy, Debug)]
struct Run {
    pen: Pen,
    y: u16,
    x: u16,
    length: u16,
    is_blank: bool,
    /// A wide character wipes out whatever it overlaps, so a row with one is painted from the left.
    keeps_order: bool,
}

impl Painter {
    /// Goes on from a screen on which another painter has left `shown`, and has then stopped.
    pub fn over(shown: Picture) -> Self {
        Self { shown: Some(shown), ..Self::default() }
    }

    /// Leaves the terminal as [`Painter::over`] expects it.
    pub fn stop(&mut self, out: &mut Vec<u8>) {
        out.extend(RESET_PEN);
        self.terminal = Terminal::default();
    }

    /// Adds nothing to `out` if nothing has changed. Every picture must be of the same size.
    pub fn paint(&mut self, picture: &Picture, out: &mut Vec<u8>) {
        self.paint_rows(picture, 0..picture.size().1.into(), out);
    }

    /// Leaves the other rows as they are shown.
    pub(super) fn paint_rows(
        &mut self,
        picture: &Picture,
        rows: impl IntoIterator<Item = usize>,
        out: &mut Vec<u8>,
    ) {
        let (start, is_first) = (out.len(), self.shown.is_none());
        let shown = self.shown.get_or_insert_with(|| {
            out.extend([RESET_PEN, CLEAR_SCREEN].concat());
            Picture::new(picture.size())
        });
        if shown.clusters != picture.clusters {
            // Their places mean something else now, so they are given one that nothing has.
            let clusters = shown.symbols.iter_mut().filter(|symbol| **symbol & CLUSTER != 0);
            clusters.for_each(|symbol| *symbol |= !WIDE);
            shown.clusters.clone_from(&picture.clusters);
        }
        rows.into_iter().for_each(|y| find_runs(y, shown, picture, &mut self.runs));
        self.runs.sort_by_key(|run| if run.keeps_order { 0 } else { run.pen.0 + 1 });
        self.runs.drain(..).for_each(|run| self.terminal.paint(run, picture, out));
        if is_first || out.len() - start > SMALL_UPDATE {
            out.splice(start..start, BEGIN_UPDATE.iter().copied());
            out.extend(END_UPDATE);
        }
    }
}

/// Adds the changes in row `y` to `runs`, and takes them for shown.
fn find_runs(y: usize, shown: &mut Picture, picture: &Picture, runs: &mut Vec<Run>) {
    let row = picture.row(y);
    let (symbols, pens) = (&picture.symbols[row.clone()], &picture.pens[row.clone()]);
    let (old_symbols, old_pens) = (&mut shown.symbols[row.clone()], &mut shown.pens[row]);
    if symbols == old_symbols && pens == old_pens {
        return;
    }
    let has_wide = symbols.iter().zip(&*old_symbols).fold(0, |all, (a, b)| all | a | b) & WIDE != 0;
    let first = runs.len();
    let mut add_changes = |columns: Range<usize>| {
        for x in columns {
            // A wide character covers the next cell too, which needs painting once it has gone.
            let is_covered_in = |row: &[Symbol]| has_wide && x > 0 && row[x - 1] & WIDE != 0;
            let (pen, is_blank) = as_seen(symbols[x], Pen(pens[x]));
            let is_changed = symbols[x] != old_symbols[x]
                || pens[x] != old_pens[x] && pen != as_seen(symbols[x], Pen(old_pens[x])).0;
            if (is_changed || is_covered_in(old_symbols)) && !is_covered_in(symbols) {
                let (x, y) = (x as u16, y as u16);
                let run = Run { pen, y, x, length: 1, is_blank, keeps_order: has_wide };
                if !runs[first..].last_mut().is_some_and(|last| last.absorb(run)) {
                    runs.push(run);
                }
            }
        }
    };
    let symbol_strides = symbols.as_chunks::<STRIDE>().0.iter().zip(old_symbols.as_chunks().0);
    let pen_strides = pens.as_chunks::<STRIDE>().0.iter().zip(old_pens.as_chunks().0);
    for (index, (symbols, pens)) in symbol_strides.zip(pen_strides).enumerate() {
        if has_wide || differ(symbols) || differ(pens) {
            add_changes(index * STRIDE..(index + 1) * STRIDE);
        }
    }
    add_changes(symbols.len() / STRIDE * STRIDE..symbols.len());
    old_symbols.copy_from_slice(symbols);
    old_pens.copy_from_slice(pens);
}

/// With no branch, so that it becomes a few vector instructions.
fn differ<T: Copy + Into<u64>>((new, old): (&[T; STRIDE], &[T; STRIDE])) -> bool {
    new.iter().zip(old).fold(0, |bits, (&new, &old)| bits | new.into() ^ old.into()) != 0
}

/// What shows of a cell's pen, and whether it is a blank, which shows only its background.
fn as_seen(symbol: Symbol, pen: Pen) -> (Pen, bool) {
    match symbol == BLANK && !pen.modifier().contains(Modifier::REVERSED) {
        true => (Pen::new(Ink::DEFAULT, pen.background(), Modifier::empty()), true),
        false => (pen, false),
    }
}

/// Whether a blank from `pen` looks like one from `wanted`.
fn can_blank(pen: Pen, wanted: Pen) -> bool {
    pen.background() == wanted.background() && !pen.modifier().contains(Modifier::REVERSED)
}

impl Run {
    /// Returns whether `next` could be made part of this run.
    fn absorb(&mut self, next: Self) -> bool {
        let can_absorb = self.x + self.length == next.x
            && (self.pen == next.pen
                || (next.is_blank && can_blank(self.pen, next.pen))
                || (self.is_blank && can_blank(next.pen, self.pen)));
        if can_absorb {
            self.length += next.length;
            if self.is_blank {
                (self.pen, self.is_blank) = (next.pen, next.is_blank);
            }
        }
        can_absorb
    }
}

impl Terminal {
    fn paint(&mut self, run: Run, picture: &Picture, out: &mut Vec<u8>) {
        if self.pen != run.pen && !(run.is_blank && can_blank(self.pen, run.pen)) {
            self.change_pen(run.pen, out);
        }
        let (y, row) = (run.y.into(), picture.row(run.y.into()));
        for x in (run.x..run.x + run.length).map(usize::from) {
            if self.cursor != Some((x, y)) {
                self.move_to(x, y, out);
            }
            // A call to copy these few bytes would take longer.
            picture.text(row.start + x, &mut [0; 4]).bytes().for_each(|byte| out.push(byte));
            // Terminals disagree on the width of a cluster, and on where a full row leaves off.
            let is_plain = picture.symbols[row.start + x] & CLUSTER == 0;
            self.cursor = (is_plain && x + 1 < row.len()).then_some((x + 1, y));
        }
    }

    fn move_to(&self, x: usize, y: usize, out: &mut Vec<u8>) {
        let step = |out: &mut Vec<u8>, count: usize, direction: u8| {
            out.extend(b"\x1b[");
            if count == 1 { out.push(direction) } else { push_number(out, count, direction) }
        };
        match self.cursor {
            Some((from, row)) if row == y && from < x => step(out, x - from, b'C'),
            Some((from, row)) if row == y && from > x + 3 => step(out, from - x, b'D'),
            Some((from, row)) if row <= y && (x..=x + 3).contains(&from) => {
                (x..from).for_each(|_| out.push(b'\x08'));
                if row < y {
                    step(out, y - row, b'B');
                }
            }
            _ => {
                out.extend(b"\x1b[");
                push_number(out, y + 1, b';');
                push_number(out, x + 1, b'H');
            }
        }
    }

    fn change_pen(&mut self, wanted: Pen, out: &mut Vec<u8>) {
        out.extend(b"\x1b[");
        // Starting afresh is the only way to drop an attribute, and the shortest to drop a colour.
        let keeps = |(old, new): (Ink, Ink)| old == new && new != Ink::DEFAULT;
        let drops = |(old, new): (Ink, Ink)| old != new && new == Ink::DEFAULT;
        let inks = |pen: Pen| {
            [(pen.foreground(), wanted.foreground()), (pen.background(), wanted.background())]
        };
        let [front, back] = inks(self.pen);
        if !wanted.modifier().contains(self.pen.modifier())
            || ((drops(front) || drops(back)) && !(keeps(front) || keeps(back)))
        {
            out.extend(b"0;");
            self.pen = Pen::default();
        }
        for (attribute, code) in ATTRIBUTES {
            if (wanted.modifier() - self.pen.modifier()).contains(attribute) {
                out.extend(code);
            }
        }
        for (base, (old, new)) in [30, 40].into_iter().zip(inks(self.pen)) {
            let mut push = |numbers: &[u8]| {
                numbers.iter().for_each(|&number| push_number(out, number.into(), b';'))
            };
            match new.into() {
                _ if new == old => {}
                Color::Indexed(index @ 0..8) => push(&[base + index]),
                Color::Indexed(index @ 8..16) => push(&[base + 60 + index - 8]),
                Color::Indexed(index) => push(&[base + 8, 5, index]),
                Color::Rgb(red, green, blue) => push(&[base + 8, 2, red, green, blue]),
                _ => push(&[base + 9]),
            }
        }
        out.pop();
        out.push(b'm');
        self.pen = wanted;
    }
}

/// `write!` would take most of a painting's time.
fn push_number(out: &mut Vec<u8>, number: usize, end: u8) {
    let digit = |unit: usize| b'0' + (number / unit % 10) as u8;
    match number {
        ..10 => out.extend([digit(1), end]),
        10..100 => out.extend([digit(10), digit(1), end]),
        100..1000 => out.extend([digit(100), digit(10), digit(1), end]),
        _ => out.extend(number.to_string().bytes().chain([end])),
    }
}

#[cfg(test)]
mod tests {
    use ratatui::style::Style;

    use super::*;
    use crate::store::{Settings, Theme};
    use crate::ui::canvas::Canvas;
    use crate::ui::{Capabilities, Depth, Look};

    #[test]
    fn wide_and_joined_characters_come_and_go() {
        let capabilities = Capabilities { depth: Depth::True, has_unicode: true };
        let look = Look::new(&Settings::default(), &Theme::built_in(), capabilities);
        let (mut painter, mut picture) = (Painter::default(), Picture::new((10, 1)));
        let mut terminal = vt100::Parser::new(1.try_into().unwrap(), 10.try_into().unwrap(), 0);
        let joined = ["ab漢e\u{301}字", "ab漢e\u{300}字"];
        for line in ["a漢字b", "a字漢b", joined[0], joined[1], "漢c字", "abcdefgh", " 字 "] {
            let mut canvas = Canvas::new(&mut picture, &look);
            let mut row = canvas.area();
            canvas.text(row, line, Style::new());
            for colour in (190..200).rev() {
                canvas.set_style(row.cut_left(1), Style::new().fg(Color::Indexed(colour)));
            }
            let mut bytes = Vec::new();
            painter.paint(&picture, &mut bytes);
            terminal.process(&bytes);
            assert_eq!(terminal.screen().contents().trim_end(), line.trim_end());
        }
    }
}
