//! What a screen shows: a symbol and a pen for each cell.
//!
//! A picture is emptied, drawn and compared many times a second. So its cells are two arrays of
//! plain numbers, in which all of that takes a fraction of the time that ratatui's buffer needs.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};

/// A character or, for a wide one and for several that join, a place in `Picture::clusters`.
pub(super) type Symbol = u32;
pub(super) const BLANK: Symbol = ' ' as Symbol;
/// The flags of a symbol. The rest of its bits are the character or the place.
pub(super) const CLUSTER: Symbol = 1 << 30;
pub(super) const WIDE: Symbol = 1 << 31;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    size: (u16, u16),
    pub(super) symbols: Vec<Symbol>,
    /// The bits of each [`Pen`]. As numbers, whole rows are compared at once.
    pub(super) pens: Vec<u64>,
    pub(super) clusters: Vec<String>,
}

impl Picture {
    pub fn new(size: (u16, u16)) -> Self {
        let cells = usize::from(size.0) * usize::from(size.1);
        Self { size, symbols: vec![BLANK; cells], pens: vec![0; cells], clusters: Vec::new() }
    }

    /// The columns and the rows.
    pub fn size(&self) -> (u16, u16) {
        self.size
    }

    /// Where a row is among the cells.
    pub(super) fn row(&self, y: usize) -> Range<usize> {
        let width = usize::from(self.size.0);
        y * width..(y + 1) * width
    }

    pub(super) fn clear(&mut self, pen: Pen) {
        self.symbols.fill(BLANK);
        self.pens.fill(pen.0);
        self.clusters.clear();
    }

    /// The symbol for one grapheme, which holds until the picture is cleared.
    pub(super) fn symbol_for(&mut self, grapheme: &str, is_wide: bool) -> Symbol {
        match grapheme.parse::<char>() {
            Ok(character) if !is_wide => character.into(),
            _ => {
                self.clusters.push(grapheme.into());
                (self.clusters.len() - 1) as Symbol | CLUSTER | if is_wide { WIDE } else { 0 }
            }
        }
    }

    /// The text of a cell. `room` holds it if it is one character.
    pub(super) fn text<'a>(&'a self, cell: usize, room: &'a mut [u8; 4]) -> &'a str {
        match char::from_u32(self.symbols[cell]) {
            Some(character) => character.encode_utf8(room),
            None => &self.clusters[(self.symbols[cell] & !(CLUSTER | WIDE)) as usize],
        }
    }

    /// The character of a cell, or the first of several.
    pub(super) fn character(&self, cell: usize) -> char {
        char::from_u32(self.symbols[cell])
            .or_else(|| self.text(cell, &mut [0; 4]).chars().next())
            .unwrap_or(' ')
    }

    /// For looking at the cells one by one.
    pub fn to_buffer(&self) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, self.size.0, self.size.1));
        for (index, cell) in buffer.content.iter_mut().enumerate() {
            let pen = Pen(self.pens[index]);
            if self.symbols[index] != BLANK {
                cell.set_symbol(self.text(index, &mut [0; 4]));
            }
            (cell.fg, cell.bg) = (pen.foreground().into(), pen.background().into());
            cell.modifier = pen.modifier();
        }
        buffer
    }
}

/// From the highest bits: a background, a modifier and a foreground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pen(pub u64);

impl Pen {
    const MODIFIER_AT: u32 = Ink::BITS;
    const BACKGROUND_AT: u32 = u64::BITS - Ink::BITS;

    pub fn new(foreground: Ink, background: Ink, modifier: Modifier) -> Self {
        Self(
            u64::from(background.0) << Self::BACKGROUND_AT
                | u64::from(modifier.bits()) << Self::MODIFIER_AT
                | u64::from(foreground.0),
        )
    }

    pub fn foreground(self) -> Ink {
        Ink(self.0 as u32 & Ink::EVERY_BIT.0)
    }

    pub fn background(self) -> Ink {
        Ink((self.0 >> Self::BACKGROUND_AT) as u32)
    }

    pub fn modifier(self) -> Modifier {
        Modifier::from_bits_truncate((self.0 >> Self::MODIFIER_AT) as u16)
    }
}

/// A style as a change of pen: what the style leaves open stays as it is.
#[derive(Clone, Copy, Debug)]
pub struct Brush {
    kept: u64,
    added: u64,
}

impl Brush {
    pub(super) fn over(self, Pen(pen): Pen) -> Pen {
        Pen(pen & self.kept | self.added)
    }
}

impl From<Style> for Brush {
    #[inline]
    fn from(Style { fg, bg, add_modifier, sub_modifier, .. }: Style) -> Self {
        let replaced = |colour: Option<Color>| colour.map_or(Ink::DEFAULT, |_| Ink::EVERY_BIT);
        let ink = |colour: Option<Color>| colour.map_or(Ink::DEFAULT, Ink::from);
        Self {
            kept: !Pen::new(replaced(fg), replaced(bg), sub_modifier).0,
            added: Pen::new(ink(fg), ink(bg), add_modifier - sub_modifier).0,
        }
    }
}

/// A colour as a number: two bits for its kind, and three bytes for its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ink(u32);

impl Ink {
    pub const DEFAULT: Self = Self(0);
    const BITS: u32 = 26;
    const EVERY_BIT: Self = Self((1 << Self::BITS) - 1);
    const INDEXED: u8 = 1;
    const RGB: u8 = 2;
}

impl From<Color> for Ink {
    /// A [`Look`](super::Look) has no colours by name.
    fn from(colour: Color) -> Self {
        Self(u32::from_be_bytes(match colour {
            Color::Rgb(red, green, blue) => [Self::RGB, red, green, blue],
            Color::Indexed(index) => [Self::INDEXED, 0, 0, index],
            _ => [0; 4],
        }))
    }
}

impl From<Ink> for Color {
    fn from(ink: Ink) -> Self {
        match ink.0.to_be_bytes() {
            [Ink::RGB, red, green, blue] => Self::Rgb(red, green, blue),
            [Ink::INDEXED, .., index] => Self::Indexed(index),
            _ => Self::Reset,
        }
    }
}
