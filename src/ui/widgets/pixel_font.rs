//! Large letters, five half blocks high, for the title, the countdown and the grade.

use ratatui_core::style::Style;

use crate::ui::canvas::{Area, Canvas};

pub const HEIGHT: i32 = 3;

const LETTERS: [(char, [&str; 5]); 23] = [
    ('-', ["   ", "   ", "###", "   ", "   "]),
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
    ('A', [" ### ", "#   #", "#####", "#   #", "#   #"]),
    ('C', [" ####", "#    ", "#    ", "#    ", " ####"]),
    ('G', [" ###", "#   ", "# ##", "#  #", " ###"]),
    ('I', ["###", " # ", " # ", " # ", "###"]),
    ('K', ["#   #", "#  # ", "###  ", "#  # ", "#   #"]),
    ('L', ["#   ", "#   ", "#   ", "#   ", "####"]),
    ('M', ["#   #", "## ##", "# # #", "#   #", "#   #"]),
    ('O', [" ## ", "#  #", "#  #", "#  #", " ## "]),
    ('V', ["#   #", "#   #", "#   #", " # # ", "  #  "]),
    ('m', ["     ", "     ", "#### ", "# # #", "# # #"]),
    ('S', [" ###", "#   ", " ## ", "   #", "### "]),
    ('W', ["#   #", "#   #", "# # #", "## ##", "#   #"]),
];

fn letters(text: &str) -> impl Iterator<Item = [&'static str; 5]> {
    text.chars().filter_map(|c| LETTERS.iter().find(|letter| letter.0 == c)).map(|letter| letter.1)
}

/// Draws `text` in the middle of `area`, with a style for each letter. ASCII gets plain letters.
pub fn draw(canvas: &mut Canvas, area: Area, text: &str, style_of: impl Fn(usize) -> Style) {
    let width = letters(text).map(|rows| rows[0].len() as i32 + 1).sum::<i32>() - 1;
    if canvas.look.is_ascii || width > area.width || area.height < HEIGHT {
        let mut row = area.centred(text.len() as i32 * 2 - 1, 1);
        for (index, letter) in text.chars().enumerate() {
            canvas.text(row.cut_left(2), &letter.to_string(), style_of(index));
        }
        return;
    }
    let mut area = area.centred(width, HEIGHT);
    for (index, rows) in letters(text).enumerate() {
        let letter = area.cut_left(rows[0].len() as i32 + 1);
        // The first half row is left empty, which sets the letters on the line.
        let is_set = |x: usize, half_row: i32| {
            half_row > 0 && rows[half_row as usize - 1].as_bytes()[x] == b'#'
        };
        for (x, y) in (0..rows[0].len()).flat_map(|x| (0..HEIGHT).map(move |y| (x, y))) {
            let symbol = match (is_set(x, 2 * y), is_set(x, 2 * y + 1)) {
                (true, true) => '█',
                (true, false) => '▀',
                (false, true) => '▄',
                (false, false) => ' ',
            };
            canvas.put(letter.x + x as i32, letter.y + y, symbol, style_of(index));
        }
    }
}
