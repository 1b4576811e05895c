//! From pictures to the bytes that turn one into the next.
//!
//! Ratatui's backend resets the style after every draw, spells the sixteen basic colours in the
//! 256-colour form, and under `NO_COLOR` loses bold and reverse. This does none of that.

use std::io::{self, Write};

use ratatui_core::buffer::{Buffer, Cell};
use ratatui_core::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

const ATTRIBUTES: [(Modifier, u8); 3] =
    [(Modifier::BOLD, 1), (Modifier::DIM, 2), (Modifier::REVERSED, 7)];
/// The terminal holds a change back until it is whole, if it knows how.
const BEGIN_UPDATE: &[u8] = b"\x1b[?2026h";
const END_UPDATE: &[u8] = b"\x1b[?2026l";

/// It remembers what it has painted. A new one starts by clearing the screen.
#[derive(Debug, Default)]
pub struct Painter {
    shown: Option<Buffer>,
    pen: Pen,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Pen {
    foreground: Color,
    background: Color,
    attributes: Modifier,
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
        let start = out.len();
        out.extend(BEGIN_UPDATE);
        let shown = self.shown.get_or_insert_with(|| {
            out.extend(b"\x1b[0m\x1b[2J");
            Buffer::empty(picture.area)
        });
        let width = usize::from(picture.area.width);
        for y in rows {
            let row = y * width..(y + 1) * width;
            let (old, new) = (&mut shown.content[row.clone()], &picture.content[row]);
            if old != new {
                self.pen.paint_row(y, old, new, out)?;
                old.clone_from_slice(new);
            }
        }
        if out.len() == start + BEGIN_UPDATE.len() {
            out.truncate(start);
        } else {
            out.extend(END_UPDATE);
        }
        Ok(())
    }
}

impl Pen {
    fn paint_row(
        &mut self,
        y: usize,
        old: &[Cell],
        new: &[Cell],
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        let is_wide = |cell: &Cell| cell.symbol().len() > 1 && cell.symbol().width() > 1;
        let mut cursor = None;
        for (x, cell) in new.iter().enumerate() {
            // A wide character covers the next cell too, which needs painting once it has gone.
            let (is_covered, was_covered) =
                x.checked_sub(1).map_or((false, false), |x| (is_wide(&new[x]), is_wide(&old[x])));
            if is_covered || (*cell == old[x] && !was_covered) {
                continue;
            }
            if cursor != Some(x) {
                write!(out, "\x1b[{};{}H", y + 1, x + 1)?;
            }
            self.change_for(cell, out)?;
            out.extend(cell.symbol().as_bytes());
            // Terminals disagree on the width of other text, so the next cell is addressed afresh.
            cursor = (!is_wide(cell) && cell.symbol().chars().count() == 1).then_some(x + 1);
        }
        Ok(())
    }

    fn change_for(&mut self, cell: &Cell, out: &mut Vec<u8>) -> io::Result<()> {
        let wanted = Self { foreground: cell.fg, background: cell.bg, attributes: cell.modifier };
        if *self == wanted {
            return Ok(());
        }
        out.extend(b"\x1b[");
        if !wanted.attributes.contains(self.attributes) {
            out.extend(b"0;");
            *self = Self::default();
        }
        for (_, code) in ATTRIBUTES
            .iter()
            .filter(|(attribute, _)| (wanted.attributes - self.attributes).contains(*attribute))
        {
            write!(out, "{code};")?;
        }
        for (base, old, new) in
            [(30, self.foreground, wanted.foreground), (40, self.background, wanted.background)]
        {
            match new {
                _ if new == old => {}
                Color::Indexed(index @ 0..8) => write!(out, "{};", base + index)?,
                Color::Indexed(index @ 8..16) => write!(out, "{};", base + 60 + index - 8)?,
                Color::Indexed(index) => write!(out, "{};5;{index};", base + 8)?,
                Color::Rgb(red, green, blue) => {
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
