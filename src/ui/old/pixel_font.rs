//! Large letters, five pixels high, for titles, callouts and the figures that count.
//!
//! At scale 1 a pixel is a half block. At scale `n` it is `n` columns by `n` half blocks.

use ratatui::style::Style;

use super::shade;
use crate::ui::old::canvas::{Area, Canvas, width_of};

/// The rows of a line at scale 1.
pub const HEIGHT: i32 = height(1);
const PIXEL_ROWS: i32 = 5;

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

/// A character cell of a line of large letters.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    /// The index of its letter in the text.
    pub letter: usize,
    /// Counted from the top, of the line's `rows`.
    pub row: i32,
    pub rows: i32,
}

fn glyph(letter: char) -> Option<&'static Glyph> {
    GLYPHS.iter().find(|glyph| glyph.0 == letter).map(|glyph| &glyph.1)
}

/// The rows that a line takes: 3, 5, 8, 10 and so on.
pub const fn height(scale: i32) -> i32 {
    (PIXEL_ROWS * scale + 1) / 2
}

/// The columns that `text` takes.
pub fn width(text: &str, scale: i32) -> i32 {
    let spaced: i32 = text.chars().filter_map(glyph).map(|rows| rows[0].len() as i32 + 1).sum();
    (spaced - 1).max(0) * scale
}

/// The largest scale up to `most` at which `text` fits `area`. There is none if the font lacks one
/// of its letters. ASCII has no half blocks, and so only the even scales.
pub fn fitting_scale(canvas: &Canvas, area: Area, text: &str, most: i32) -> Option<i32> {
    let fits = |&scale: &i32| {
        (scale % 2 == 0 || !canvas.look.is_ascii)
            && width(text, scale) <= area.width
            && height(scale) <= area.height
    };
    (1..=most).rev().find(fits).filter(|_| text.chars().all(|letter| glyph(letter).is_some()))
}

/// Draws `text` in the middle of `area`, as large as fits up to scale `most`, or else in plain
/// letters. What lies between the strokes is left as it is.
pub fn draw_scaled(
    canvas: &mut Canvas,
    area: Area,
    text: &str,
    most: i32,
    style_of: impl Fn(Spot) -> Style,
) {
    let Some(scale) = fitting_scale(canvas, area, text, most) else {
        return draw_plain(canvas, area, text, style_of);
    };
    let mut line = area.centred(width(text, scale), height(scale));
    for (letter, rows) in text.chars().filter_map(glyph).enumerate() {
        let columns = rows[0].len() as i32 * scale;
        let place = line.cut_left(columns + scale);
        // At an odd scale the first half row is left empty, which sets the letters on the line.
        let is_set = |x: i32, half_row: i32| {
            let y = half_row - scale % 2;
            y >= 0 && rows[(y / scale) as usize].as_bytes()[(x / scale) as usize] == b'#'
        };
        for (x, y) in (0..columns).flat_map(|x| (0..place.height).map(move |y| (x, y))) {
            let symbol = match (is_set(x, 2 * y), is_set(x, 2 * y + 1)) {
                (true, true) => '█',
                (true, false) => '▀',
                (false, true) => '▄',
                (false, false) => continue,
            };
            canvas.put(
                place.x + x,
                place.y + y,
                symbol,
                style_of(Spot { letter, row: y, rows: place.height }),
            );
        }
    }
}

/// Draws `text` in one colour, lit from above, at the top left of `area`. Returns the
/// room that it took, or `None` if it does not fit in large letters.
pub fn headline(
    canvas: &mut Canvas,
    area: Area,
    text: &str,
    most: i32,
    style: Style,
) -> Option<Area> {
    let scale = fitting_scale(canvas, area, text, most)?;
    let place = Area { width: width(text, scale), height: height(scale), ..area };
    draw_scaled(canvas, place, text, scale, |spot| shade::embossed(style, spot.row, spot.rows));
    Some(place)
}

/// The letters are spaced out if there is room.
fn draw_plain(canvas: &mut Canvas, area: Area, text: &str, style_of: impl Fn(Spot) -> Style) {
    let gaps = text.chars().count() as i32 - 1;
    let gap = i32::from(width_of(text) + gaps <= area.width);
    let mut row = area.centred(width_of(text) + gap * gaps, 1);
    for (letter, symbol) in text.chars().enumerate() {
        row = canvas.text(row, &symbol.to_string(), style_of(Spot { letter, row: 0, rows: 1 }));
        row.cut_left(gap);
    }
}
