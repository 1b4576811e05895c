//! Block letters, five pixels high, for titles, callouts and the figures that count.
//!
//! At scale 1 a pixel is a half block. At scale `n` it is `n` columns by `n` half blocks.

use ratatui::buffer::Buffer;
use ratatui::layout::{Alignment, Position, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::shade;
use crate::ui::format::width_of;
use crate::ui::look::Look;

const PIXEL_ROWS: u16 = 5;

/// The rows of a letter's pixels, from the top.
type Glyph = [&'static str; PIXEL_ROWS as usize];

const GLYPHS: [(char, Glyph); 51] = [
    (' ', ["  ", "  ", "  ", "  ", "  "]),
    ('!', ["#", "#", "#", " ", "#"]),
    ('%', ["##  #", "## # ", "  #  ", " # ##", "#  ##"]),
    ('\'', ["#", "#", " ", " ", " "]),
    ('+', ["   ", " # ", "###", " # ", "   "]),
    (',', ["  ", "  ", "  ", " #", "# "]),
    ('-', ["   ", "   ", "###", "   ", "   "]),
    ('.', [" ", " ", " ", " ", "#"]),
    ('/', ["  #", "  #", " # ", "#  ", "#  "]),
    (':', [" ", "#", " ", "#", " "]),
    ('×', ["   ", "# #", " # ", "# #", "   "]),
    ('0', ["###", "# #", "# #", "# #", "###"]),
    ('1', ["## ", " # ", " # ", " # ", "###"]),
    ('2', ["###", "  #", "###", "#  ", "###"]),
    ('3', ["###", "  #", " ##", "  #", "###"]),
    ('4', ["# #", "# #", "###", "  #", "  #"]),
    ('5', ["###", "#  ", "###", "  #", "###"]),
    ('6', ["###", "#  ", "###", "# #", "###"]),
    ('7', ["###", "  #", "  #", " # ", " # "]),
    ('8', ["###", "# #", "###", "# #", "###"]),
    ('9', ["###", "# #", "###", "  #", "###"]),
    ('A', [" ## ", "#  #", "####", "#  #", "#  #"]),
    ('B', ["### ", "#  #", "### ", "#  #", "### "]),
    ('C', [" ###", "#   ", "#   ", "#   ", " ###"]),
    ('D', ["### ", "#  #", "#  #", "#  #", "### "]),
    ('E', ["###", "#  ", "## ", "#  ", "###"]),
    ('F', ["###", "#  ", "## ", "#  ", "#  "]),
    ('G', [" ###", "#   ", "# ##", "#  #", " ###"]),
    ('H', ["#  #", "#  #", "####", "#  #", "#  #"]),
    ('I', ["###", " # ", " # ", " # ", "###"]),
    ('J', ["  ##", "   #", "   #", "#  #", " ## "]),
    ('K', ["#  #", "# # ", "##  ", "# # ", "#  #"]),
    ('L', ["#  ", "#  ", "#  ", "#  ", "###"]),
    ('M', ["#   #", "## ##", "# # #", "#   #", "#   #"]),
    ('N', ["#  #", "## #", "# ##", "#  #", "#  #"]),
    ('O', [" ## ", "#  #", "#  #", "#  #", " ## "]),
    ('P', ["### ", "#  #", "### ", "#   ", "#   "]),
    ('Q', [" ## ", "#  #", "#  #", "# # ", " # #"]),
    ('R', ["### ", "#  #", "### ", "# # ", "#  #"]),
    ('S', [" ###", "#   ", " ## ", "   #", "### "]),
    ('T', ["###", " # ", " # ", " # ", " # "]),
    ('U', ["#  #", "#  #", "#  #", "#  #", " ## "]),
    ('V', ["#   #", "#   #", "#   #", " # # ", "  #  "]),
    ('W', ["#   #", "#   #", "# # #", "## ##", "#   #"]),
    ('X', ["#   #", " # # ", "  #  ", " # # ", "#   #"]),
    ('Y', ["# #", "# #", " # ", " # ", " # "]),
    ('Z', ["####", "   #", " ## ", "#   ", "####"]),
    ('?', ["## ", "  #", " # ", "   ", " # "]),
    ('_', ["   ", "   ", "   ", "   ", "###"]),
    ('~', ["    ", " # #", "# # ", "    ", "    "]),
    // The grades m1 to m9 rank below M.
    ('m', ["     ", "     ", "#### ", "# # #", "# # #"]),
];

/// A character cell of a line of block letters.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    /// The index of its letter in the text.
    pub letter: usize,
    /// Counted from the top, of the line's `rows`.
    pub row: u16,
    pub rows: u16,
}

/// A line in block letters, as large as fits, or else in plain ones. What lies between the strokes
/// is left as it is.
pub struct BigText<'a> {
    text: &'a str,
    is_ascii: bool,
    max_scale: u16,
    alignment: Alignment,
    style_of: Box<dyn Fn(Spot) -> Style + 'a>,
}

impl<'a> BigText<'a> {
    /// In the middle of its area, at scale 1.
    pub fn new(text: &'a str, look: &Look) -> Self {
        let style = look.strong;
        Self {
            text,
            is_ascii: look.is_ascii,
            max_scale: 1,
            alignment: Alignment::Center,
            style_of: Box::new(move |_| style),
        }
    }

    /// The rows that a line takes: 3, 5, 8, 10 and so on.
    pub const fn height(scale: u16) -> u16 {
        (PIXEL_ROWS * scale).div_ceil(2)
    }

    /// The columns that `text` takes.
    pub fn width(text: &str, scale: u16) -> u16 {
        let spaced: usize = text.chars().filter_map(glyph).map(|rows| rows[0].len() + 1).sum();
        (spaced.saturating_sub(1) * usize::from(scale)).try_into().unwrap_or(u16::MAX)
    }

    /// The pixels of `text` at scale 1. A letter that the font lacks is a question mark.
    pub fn pixels(text: &str) -> Vec<Position> {
        let mut pixels = Vec::new();
        let mut left = 0;
        for rows in text.chars().filter_map(|letter| glyph(letter).or(glyph('?'))) {
            for (y, row) in (0..).zip(rows) {
                let set = (left..).zip(row.bytes()).filter(|&(_, pixel)| pixel == b'#');
                pixels.extend(set.map(|(x, _)| Position::new(x, y)));
            }
            left += rows[0].len() as u16 + 1;
        }
        pixels
    }

    /// At 0 the letters are plain.
    pub fn max_scale(self, max_scale: u16) -> Self {
        Self { max_scale, ..self }
    }

    pub fn alignment(self, alignment: Alignment) -> Self {
        Self { alignment, ..self }
    }

    pub fn styled_by(self, style_of: impl Fn(Spot) -> Style + 'a) -> Self {
        Self { style_of: Box::new(style_of), ..self }
    }

    /// In one colour, lit from above.
    pub fn embossed(self, style: Style) -> Self {
        self.styled_by(move |spot| shade::embossed(style, spot.row, spot.rows))
    }

    /// The room that it takes in `area`, if it fits there in block letters.
    pub fn size_within(&self, area: Rect) -> Option<Size> {
        let scale = self.scale_within(area)?;
        Some(Size::new(Self::width(self.text, scale), Self::height(scale)))
    }

    /// There is none if the font lacks a letter. ASCII has no half blocks, and so only the even scales.
    fn scale_within(&self, area: Rect) -> Option<u16> {
        let has_every_letter = self.text.chars().all(|letter| glyph(letter).is_some());
        (1..=self.max_scale).rev().find(|&scale| {
            has_every_letter
                && (scale % 2 == 0 || !self.is_ascii)
                && Self::width(self.text, scale) <= area.width
                && Self::height(scale) <= area.height
        })
    }

    fn render_letter(
        &self,
        letter: usize,
        rows: &Glyph,
        scale: u16,
        area: Rect,
        buffer: &mut Buffer,
    ) {
        // At an odd scale the first half row is left empty, which sets the letters on the line.
        let is_set = |x: u16, half_row: u16| {
            let pixel = |y: u16| rows[usize::from(y / scale)].as_bytes()[usize::from(x / scale)];
            half_row.checked_sub(scale % 2).is_some_and(|y| pixel(y) == b'#')
        };
        for position in area.positions() {
            let x = position.x - area.x;
            let row = position.y - area.y;
            let symbol = match (is_set(x, 2 * row), is_set(x, 2 * row + 1)) {
                (true, true) => '█',
                (true, false) => '▀',
                (false, true) => '▄',
                (false, false) => continue,
            };
            if let Some(cell) = buffer.cell_mut(position) {
                cell.set_char(symbol).set_style((self.style_of)(Spot {
                    letter,
                    row,
                    rows: area.height,
                }));
            }
        }
    }

    /// Centred letters are spaced out if there is room.
    fn render_plain(&self, area: Rect, buffer: &mut Buffer) {
        let is_spaced =
            self.alignment == Alignment::Center && width_of(self.text) <= area.width.div_ceil(2);
        let mut line = Line::default().alignment(self.alignment);
        for (letter, symbol) in self.text.chars().enumerate() {
            let gap = if is_spaced && letter > 0 { " " } else { "" };
            let style = (self.style_of)(Spot { letter, row: 0, rows: 1 });
            line.push_span(Span::styled(format!("{gap}{symbol}"), style));
        }
        if let Some(row) = area.rows().nth(usize::from(area.height.saturating_sub(1) / 2)) {
            line.render(row, buffer);
        }
    }
}

impl Widget for &BigText<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Some(scale) = self.scale_within(area) else { return self.render_plain(area, buffer) };
        let height = BigText::height(scale);
        let spare_columns = area.width - BigText::width(self.text, scale);
        let mut x = match self.alignment {
            Alignment::Left => area.x,
            Alignment::Center => area.x + spare_columns / 2,
            Alignment::Right => area.x + spare_columns,
        };
        let y = area.y + (area.height - height) / 2;
        for (letter, rows) in self.text.chars().filter_map(glyph).enumerate() {
            let width = rows[0].len() as u16 * scale;
            self.render_letter(letter, rows, scale, Rect::new(x, y, width, height), buffer);
            x += width + scale;
        }
    }
}

fn glyph(letter: char) -> Option<&'static Glyph> {
    GLYPHS.iter().find(|(known, _)| *known == letter).map(|(_, glyph)| glyph)
}
